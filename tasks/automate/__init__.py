"""Writes a test for each scenario, and keeps those that are seen to fail when they should."""

from .automation import automate

__all__ = ["automate"]
