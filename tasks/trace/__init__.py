"""Ties each requirement to all that is on record about it, and seeds test ideas. It runs nothing."""

from .finding import find
from .matrix import trace
from .seeding import seed_ideas

__all__ = ["find", "seed_ideas", "trace"]
