"""Runs the suite, and gives each requirement its determination."""

from .execution import run_suite

__all__ = ["run_suite"]
