"""How a thing is done in the browser."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from .record import Record

R = TypeVar("R", bound=Record)
Effect = Literal["request", "storage", "link"]
"""How an action writes: by a request other than GET, to browser storage, or by following a link."""


class Target(Record):
    """How to find one control."""

    by: Literal["role", "label", "placeholder", "text", "css"]
    value: str
    name: str = ""
    name_is_pattern: bool = False
    nth: int | None = None
    scope: Literal["page", "row", "member"] = "page"
    """Anywhere on the page, in the record's own row, or beside a member's name."""
    frames: list[str] = []
    """Selectors of the frames that it is in, from the outside in."""
    words: str = ""
    """What a person would call it."""


class Move(Record):
    """One thing done in the browser. `list`, `record` and `parent` go to the page of that name."""

    do: Literal[
        "open", "list", "record", "parent", "click", "double_click", "hover", "press", "type_name", "tick", "choose"
    ]
    target: Target | None = None
    text: str = ""


class Realization(Record):
    """The moves that carry out a semantic action today."""

    moves: list[Move]
    effect: Effect = "request"
    confirmation: int | None = None
    """The index of the first move that answers "are you sure?"; past the last move for a browser dialog."""


Place = tuple[str | int, ...]
"""The attributes and indexes that lead from a record to something inside it."""


def targets_in(value: object) -> Iterator[tuple[Place, Target]]:
    return _found_in(value, Target, ())


def moves_in(value: object) -> Iterator[Move]:
    return (move for _, move in _found_in(value, Move, ()))


def _found_in(value: object, kind: type[R], place: Place) -> Iterator[tuple[Place, R]]:
    if isinstance(value, kind):
        yield place, value
    elif isinstance(value, Record | dict | list):
        inside = enumerate(value) if isinstance(value, list) else dict(value).items()
        for key, part in inside:
            yield from _found_in(part, kind, (*place, key))
