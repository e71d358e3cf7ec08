"""Mends how a test does something, and never what it asserts."""
