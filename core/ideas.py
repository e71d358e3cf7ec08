"""Test ideas: things worth a test that has not been written. Any stage may add to them, and people edit them."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from .editable import from_yaml, to_yaml
from .generated import GeneratedFiles
from .record import Record, digest
from .workspace import Workspace

IdeaType = Literal["happy", "edge", "negative"]
_FOLDER = ".surveyor/ideas"
_HEADING = """\
A test idea. Once you edit this file, Surveyor leaves it as it is.
status: proposed, accepted, rejected or done. Reject an idea instead of deleting it, or it will come back."""


class Origin(Record):
    kind: Literal["charter", "requirement", "person"]
    name: str = ""
    because: str = ""


class Idea(Record):
    version: Literal[1] = 1
    id: str
    """That of its file."""
    type: IdeaType
    title: str = Field(min_length=1)
    status: Literal["proposed", "accepted", "rejected", "done"] = "proposed"
    requirements: list[str] = []
    origins: list[Origin] = []
    notes: str = ""


def idea_id(kind: IdeaType, *subject: str) -> str:
    """Made of what the idea is about, so that whoever has the same idea again arrives at the same file."""
    return f"{kind}-{digest(*subject)[:8]}"


class Ideas:
    def __init__(self, workspace: Workspace) -> None:
        self._project = workspace.project
        self._workspace = workspace

    @property
    def ids(self) -> list[str]:
        return sorted(path.stem for path in (self._project / _FOLDER).glob("*.yaml"))

    def path(self, name: str) -> str:
        return f"{_FOLDER}/{name}.yaml"

    def load(self, name: str) -> Idea:
        return from_yaml(Idea, self._project / self.path(name), self._project, id=name)

    def add(self, ideas: Iterable[Idea]) -> list[str]:
        """An idea that is there already gains the new origins. Returns the ids of edited ones, which are left alone."""
        files, texts, kept = GeneratedFiles(self._workspace), {}, []
        for idea in ideas:
            path = self.path(idea.id)
            if files.edited(path):
                kept.append(idea.id)
            else:
                merged = _merged(self.load(idea.id), idea) if files.read(path) else idea
                texts[path] = to_yaml(merged, _HEADING, leave_out={"id"})
        files.sync(texts, owns=lambda _: False)
        return kept


def _merged(old: Idea, new: Idea) -> Idea:
    """The first wording stands, so that a file changes only when there is something new to say."""
    known = {(origin.kind, origin.name) for origin in old.origins}
    origins = [*old.origins, *(origin for origin in new.origins if (origin.kind, origin.name) not in known)]
    seeded = [origin.name for origin in origins if origin.kind == "requirement"]
    return old.model_copy(update={"origins": origins, "requirements": [*dict.fromkeys([*seeded, *new.requirements])]})
