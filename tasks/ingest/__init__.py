"""Reads a project's documents, contracts, code, recordings and tests, and finds where they disagree."""

from .bundling import load_contracts
from .gathering import ingest
from .sources import Sources

__all__ = ["Sources", "ingest", "load_contracts"]
