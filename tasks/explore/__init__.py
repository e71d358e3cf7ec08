"""Learns an application by experiment: its screens, its kinds of record and what can be done with them."""

from .survey import BUDGET_S, check_access, explore

__all__ = ["BUDGET_S", "check_access", "explore"]
