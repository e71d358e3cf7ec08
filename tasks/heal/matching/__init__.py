"""Finds an element again on a page that has changed, or says why it cannot."""

from .choosing import Match, NoMatch, match, rank

__all__ = ["Match", "NoMatch", "match", "rank"]
