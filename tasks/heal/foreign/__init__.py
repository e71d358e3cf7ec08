"""Repairs locators in hand-written Playwright tests."""

from .guard import touches_only_locators
from .healing import failing, propose

__all__ = ["failing", "propose", "touches_only_locators"]
