"""The continuous loop: from a change to its impact, its gaps, proposed tests, a run and a pull request."""

from .loop import Turn
from .terms import Terms

__all__ = ["Terms", "Turn"]
