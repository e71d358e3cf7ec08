"""Charters, and cleaning up."""
