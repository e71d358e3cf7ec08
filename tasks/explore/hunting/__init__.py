"""Looks for defects that need no requirement to be seen, reduces them, and plays them again."""

from .hunt import BUDGET_S, hunt
from .regression import RegressionTest
from .replaying import replay, replay_of_test

__all__ = ["BUDGET_S", "RegressionTest", "hunt", "replay", "replay_of_test"]
