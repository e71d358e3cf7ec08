"""Exploratory testing by charter. A session shows what was seen; it verifies nothing, and leaves the map alone."""

from .scope import Background
from .session import run_live, run_recorded
from .suggestion import suggest

__all__ = ["Background", "run_live", "run_recorded", "suggest"]
