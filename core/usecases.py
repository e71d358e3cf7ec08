"""Use cases and protected invariants, as people declare them."""

from pathlib import Path

from .record import Record


class Declarations(Record):
    version: int = 1


def load_declarations(project: Path) -> Declarations:
    return Declarations()
