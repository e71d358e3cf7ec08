"""What is looked at in an assessment, and by which measure."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from ..record import Record
from .texts import Label, Prose

Listed = Literal["screens", "requirements", "tests", "modules", "documents"]


class Lens(Record):
    version: int = 1
    name: Label
    unit: Label
    enumerate: Prose
    """How to list all the units."""
    lists: Listed | None = None
    """Those that Surveyor can list itself."""
    dimensions: dict[Label, Prose] = Field(min_length=1, max_length=50)
    """The question that each one asks."""
    rungs: list[Prose] = Field(min_length=5, max_length=5)
    """What the scores 1 to 5 mean."""
    guidance: str = Field(default="", max_length=20_000)

    def described(self) -> Iterator[str]:
        yield f"Lens {self.name}. Each unit is one {self.unit}. {self.enumerate}"
        yield "Dimensions:"
        width = max(map(len, self.dimensions))
        yield from (f"  {name:<{width}}  {question}" for name, question in self.dimensions.items())
        yield "Rungs:"
        yield from (f"  {score}  {rung}" for score, rung in enumerate(self.rungs, 1))
        yield from self.guidance.splitlines()
