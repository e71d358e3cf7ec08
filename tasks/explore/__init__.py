"""Learns an application by experiment: its screens, its kinds of record and what can be done with them."""

from .survey import explore

__all__ = ["explore"]
