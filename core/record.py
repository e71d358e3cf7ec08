"""What all records share."""

import hashlib
from collections.abc import Callable
from typing import ClassVar

from pydantic import BaseModel, ConfigDict, Field

Progress = Callable[[str], None]
"""Takes one line about work under way."""


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Stored(Record):
    """A record with a file of its own. docs/compatibility.md has the rule for changing its format."""

    file: ClassVar[str]
    made_by: ClassVar[str]

    version: int = 1


class Sealed(Stored):
    """A record that nobody has a reason to edit. Its file holds a hash of the rest, which is checked on reading."""

    seal: str = ""
    """Empty until it is saved, and in a file from before there were seals."""


class Source(Record):
    path: str
    line: int
    part: str = Field(default="", exclude_if=lambda part: not part)
    """The page or sheet that the line is counted in, as in “page 3”."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" + f" ({self.part})" * bool(self.part)


def digest(*parts: str | BaseModel) -> str:
    """A short hash of content. Line ends don't count, since git may change them."""
    hashed = hashlib.sha256()
    for part in parts:
        text = part if isinstance(part, str) else part.model_dump_json()
        hashed.update(text.replace("\r\n", "\n").encode() + b"\0")
    return hashed.hexdigest()[:20]
