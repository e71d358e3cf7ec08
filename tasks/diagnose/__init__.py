"""Says what a run's failures have in common, where that is earned. It changes no verdict, and predicts nothing."""

from .causes import root_cause

__all__ = ["root_cause"]
