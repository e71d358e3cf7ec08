"""Explaining, reviewing and proposing."""
