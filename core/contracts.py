"""The contract that a component's API is held to."""

from typing import Any

from .knowledge import Route, Schema
from .record import Record


class Contract(Record):
    component: str
    name: str
    """Its file or address."""
    base: str
    """The path that its own paths start from."""
    endpoints: list[Route]
    schemas: list[Schema]
    document: dict[str, Any]
    """With every file that it refers to drawn in."""
