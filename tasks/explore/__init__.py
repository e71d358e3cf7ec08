"""Learns an application by experiment: its screens, its kinds of record and what can be done with them."""

from .admission import check_access
from .survey import BUDGET_S, explore

__all__ = ["BUDGET_S", "check_access", "explore"]
