"""Heals the suite that Surveyor wrote. Only page objects and their data change; no test file does."""

from .bench import Means
from .healing import BUDGET_S, heal

__all__ = ["BUDGET_S", "Means", "heal"]
