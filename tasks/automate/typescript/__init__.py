"""The same scenarios as an `@playwright/test` suite, translated from the tests that were proved."""

from .checking import Checked, check
from .suite import FOLDER, Translation, keep_in_step, write_suite

__all__ = ["FOLDER", "Checked", "Translation", "check", "keep_in_step", "write_suite"]
