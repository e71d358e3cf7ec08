"""Test ideas: things worth a test that has not been written. Any stage may add to them, and people edit them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from .editable import from_yaml, to_yaml
from .generated import GeneratedFiles
from .record import Record, digest
from .values import Texts
from .versions import require_known_file
from .workspace import Workspace

IdeaType = Literal["happy", "edge", "negative"]
IDEA_TYPES: tuple[IdeaType, ...] = ("happy", "edge", "negative")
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
    requirements: Texts = []
    origins: list[Origin] = []
    wordings: dict[str, str] = {}
    """What each requirement said when the idea was tied to it."""
    notes: str = ""

    @property
    def seeded_by(self) -> list[str]:
        return [origin.name for origin in self.origins if origin.kind == "requirement"]


def idea_id(kind: IdeaType, *subject: str, length: int = 8) -> str:
    """Made of what the idea is about, so that whoever has the same idea again arrives at the same file."""
    return f"{kind}-{digest(*subject)[:length]}"


@dataclass
class Seeding:
    ideas: list[Idea] = field(default_factory=list)
    """All that there are now."""
    added: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Left alone, since people edited or wrote them."""
    removed: list[str] = field(default_factory=list)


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

    def reseed(self, ideas: Iterable[Idea], only: Collection[str] = ()) -> Seeding:
        """`ideas` take the place of those seeded before, from any requirement or from those in `only`.

        An edited idea is neither replaced nor removed. All is read before anything is written.
        """
        files, there = GeneratedFiles(self._workspace), set(self.ids)
        fresh = {idea.id: idea for idea in ideas}
        texts = {self.path(name): to_yaml(idea, _HEADING, leave_out={"id"}) for name, idea in fresh.items()}
        done = Seeding(added=[name for name in fresh if name not in there])
        for name in [*fresh, *sorted(there - set(fresh))]:
            require_known_file(self._project / self.path(name), self._project)
            edited = files.edited(self.path(name), texts.get(self.path(name)))
            idea = fresh[name] if name in fresh and not edited else self.load(name)
            if name in fresh or edited or not any(one in only or not only for one in idea.seeded_by):
                done.ideas.append(idea)
                done.kept += [name] * edited
            else:
                done.removed.append(name)
        files.sync(texts, owns=set(map(self.path, done.removed)).__contains__)
        return done


def _merged(old: Idea, new: Idea) -> Idea:
    """The first wording stands, so that a file changes only when there is something new to say."""
    known = {(origin.kind, origin.name) for origin in old.origins}
    origins = [*old.origins, *(origin for origin in new.origins if (origin.kind, origin.name) not in known)]
    requirements = [*dict.fromkeys([*old.seeded_by, *new.seeded_by, *new.requirements])]
    wordings = {name: text for name, text in (old.wordings | new.wordings).items() if name in requirements}
    return old.model_copy(update={"origins": origins, "requirements": requirements, "wordings": wordings})
