"""Findings: replaying them, and keeping them as tests."""
