"""`{title}` in a written step: a value that is new in each run, so that a test can be repeated on the same data."""

import re
from collections.abc import Collection, Iterable

from ....core.scenarios import Argument, Call
from ....core.words import split
from ....sensors.support.values import PLACEHOLDER
from ..planning.script import Script
from ..planning.vocabulary import NoPath

MAX_SIZE = 10_000
_MIN_SIZE = 6
_SHAPES = {"email": "{marker}@example.com", "password": "{password}", "number": "{number}", "date": "{date}"}


class Placeholders:
    """Those of one scenario."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self.templates: dict[str, str] = {}
        self.pages: set[str] = set()
        """The names under which pages were remembered."""

    def take(self, args: Iterable[Argument], *, entered: bool) -> list[Call]:
        """Note the placeholders in a step. Returns the calls that lend it the records which domain steps have made."""
        calls = []
        for found in (found for text in args if isinstance(text, str) for found in PLACEHOLDER.finditer(text)):
            name, part, size = found["name"], found["part"], found["size"]
            record = next((one for one in self._script.samples if one.name == name and one.made), None)
            if name in self.pages and not part:
                continue
            if name in self._script.words.actors and (part == "username" or (part == "password" and entered)):
                continue
            if record:
                fields = [field for field in record.entity.fields if self._script.words.same(field.label, part or "")]
                if part and not fields:
                    raise NoPath(f"The {name} has no field “{part}”")
                calls.append(
                    Call(do="lend", record=name, args={"name": found[0], "key": fields[0].key if part else ""})
                )
            elif part or (name not in self.templates and not entered):
                raise NoPath(f"No earlier step has entered {found[0]}{_among(self.templates)}")
            elif size and not _MIN_SIZE <= int(size) <= MAX_SIZE:
                raise NoPath(
                    f"The length in {found[0]} must be from {_MIN_SIZE} to {MAX_SIZE:,}; write a shorter one out"
                )
            else:
                shape = next((_SHAPES[word] for word in split(name) if word in _SHAPES), "{marker}")
                self.templates.setdefault(name, shape)
        return calls


def has_placeholder(text: Argument) -> bool:
    return bool(re.search(PLACEHOLDER, str(text)))


def _among(names: Collection[str]) -> str:
    return f" (there are {', '.join(f'{{{name}}}' for name in names)})" if names else ""
