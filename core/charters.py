"""What an exploratory session is to be about. Charters are committed, and belong to the people who edit them."""

import difflib
import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from .appmap import VISITOR
from .editable import from_yaml, to_yaml
from .errors import InputError, RefusedError
from .files import write_text
from .record import Record
from .workspace import Workspace

MAX_MINUTES = 240
_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,59}", re.ASCII)
_HEADING = """\
A charter for exploratory testing. Edit it freely: Surveyor never rewrites it.
covers: kinds of record, names of screens, and paths that start with a slash. Nothing else is explored.
risks: the worst first. Pages and forms that a risk speaks of are explored before the others.
actors: who explores, in this order. Sample records are made by the first who can.
criteria: what the session should get to see, as sentences. Seeing is not verifying."""

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
_AS_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Texts = Annotated[list[Text], _AS_LIST, Field(max_length=500)]


class Criterion(Record):
    requirement: str = Field(default="", coerce_numbers_to_str=True)
    text: Text


def _as_criterion(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


class Charter(Record):
    version: Literal[1] = 1
    name: str
    """That of its file."""
    mission: Text
    area: Text
    covers: Texts = []
    """If there is nothing here, the area's own words."""
    avoid: Texts = []
    risks: Texts = []
    actors: Texts = []
    """If there is nobody here, everybody."""
    minutes: float = Field(default=5, gt=0, le=MAX_MINUTES)
    slow_after_ms: int = Field(default=2000, gt=0)
    criteria: Annotated[
        list[Annotated[Criterion, BeforeValidator(_as_criterion)]], _AS_LIST, Field(max_length=500)
    ] = []

    def require_actors(self, configured: Collection[str]) -> None:
        known = [*configured, VISITOR]
        if unknown := [actor for actor in self.actors if actor not in known]:
            message = f"The charter {self.name} names the actor {unknown[0]}. The actors are {', '.join(known)}."
            raise InputError("unknown_actor", message, then="surveyor charter list", actors=unknown)


class Charters:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = workspace.root / "charters"

    @property
    def names(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.yaml") if _NAME.fullmatch(path.stem))

    def path(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            message = f"A charter's name is up to 60 letters, digits, hyphens and underscores, which {name!r} is not."
            raise InputError("bad_usage", message, then="surveyor charter list")
        return self._folder / f"{name}.yaml"

    def load(self, name: str) -> Charter:
        if not self.path(name).exists():
            hint = "".join(f" Did you mean {one}?" for one in difflib.get_close_matches(name, self.names, n=1))
            raise InputError(
                "unknown_charter", f"There is no charter named {name}.{hint}", then="surveyor charter list"
            )
        return from_yaml(Charter, self.path(name), self._workspace.project, name=name)

    def add(self, charter: Charter) -> Path:
        if (path := self.path(charter.name)).exists():
            raise RefusedError(
                "charter_exists",
                f"{path.relative_to(self._workspace.project)} exists. Edit it, or choose another --name.",
                then=f"surveyor charter run {charter.name}",
            )
        self._workspace.prepare()
        write_text(path, to_yaml(charter, _HEADING, leave_out={"name"}))
        return path
