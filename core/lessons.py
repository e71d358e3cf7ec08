"""Lessons: the inbox in which they are weighed, and the file of those that change what Surveyor does."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from .editable import from_yaml, to_yaml
from .files import write_text
from .record import Record, Stored
from .values import MayBeEmpty, Text
from .words import has_phrase, mentions, stems

LEARNED_FILE = ".surveyor/learned.yaml"
MAX_WORDS = 200
"""Characters."""
_HEADING = """\
The lessons that were promoted. They change what Surveyor does, so commit this file and review it like code.
Delete an entry to take it back. Comments are not kept."""


def _one_line(text: str) -> str:
    if not (text.strip() and text.isprintable() and len(text) <= MAX_WORDS):
        raise ValueError(f"must be one line of 1 to {MAX_WORDS} characters")
    return text.strip()


def _has_a_word(text: str) -> str:
    if not stems(text):
        raise ValueError("must hold a word")
    return text


Line = Annotated[Text, AfterValidator(_one_line)]
Words = Annotated[Line, AfterValidator(_has_a_word)]
Status = Literal["proposed", "accepted", "rejected", "flagged", "promoted"]


class Teaching(Record):
    """One of three things: `word` and what it `means`, words to `avoid`, or a `value` for a `field`."""

    word: Words | None = None
    means: Words | None = None
    avoid: Words | None = None
    field: Words | None = None
    value: Line | None = None
    record: Words | None = None
    """The kind of record whose field it is. Without one, it holds for every form."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        given = {name for name, said in self if said is not None}
        if given not in ({"word", "means"}, {"avoid"}, {"field", "value"}, {"field", "value", "record"}):
            raise ValueError("needs word and means, or avoid, or field and value")
        if self.word and stems(self.word) == stems(self.means or ""):
            raise ValueError("gives a word as its own meaning")
        if self.word and self._turns_the_sense():
            raise ValueError("would change what a sentence demands: a synonym holds no negation and no quantity")
        if self.field and has_phrase(self.field, ["password", "passphrase", "secret", "token", "api key"]):
            raise ValueError("is about a secret, and lessons are committed")
        return self

    def _turns_the_sense(self) -> bool:
        said = f"{self.word} / {self.means}"
        return mentions(said, "negations") or mentions(said, "quantities") or bool(re.search(r"\b\d+\b|n['’]t\b", said))

    @property
    def subject(self) -> tuple[object, ...]:
        """Two teachings about one subject cannot both hold."""
        return tuple(stems(text or "") for text in (self.word, self.avoid, self.field, self.record))

    def __str__(self) -> str:
        if self.word:
            return f"“{self.word}” means “{self.means}”"
        if self.avoid:
            return f"leave alone whatever speaks of “{self.avoid}”"
        return f"the field “{self.field}”{f' of {self.record}' * bool(self.record)} accepts “{self.value}”"


class Lesson(Record):
    id: str
    kind: str
    title: str
    proposal: str
    requirements: list[str] = []
    evidence: list[str] = []
    status: Status = "proposed"
    origin: Literal["failure", "exploration", "feedback"] = "failure"
    teaches: Teaching | None = None
    """What promoting it would change. Without this it is only advice."""
    asks: dict[str, str] = {}
    """The part of a teaching that is known, for a person to complete."""
    choices: list[str] = []
    """The meanings with which its requirement would get a test."""
    reason: str = ""
    by: str = ""


class Lessons(Stored):
    file = "lessons.json"
    made_by = "learn"

    lessons: list[Lesson] = []

    @property
    def inbox(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.status in ("proposed", "flagged", "accepted")]


class Learned(Record):
    version: int = 1
    lessons: Annotated[dict[Text, Teaching], MayBeEmpty] = {}

    @property
    def meanings(self) -> dict[str, str]:
        return {one.word: one.means for one in self.lessons.values() if one.word and one.means}

    @property
    def avoid(self) -> list[str]:
        return [one.avoid for one in self.lessons.values() if one.avoid]

    @property
    def values(self) -> list[Teaching]:
        """Those for one kind of record first."""
        return sorted((one for one in self.lessons.values() if one.field), key=lambda one: not one.record)


def load_learned(project: Path) -> Learned:
    path = project / LEARNED_FILE
    return from_yaml(Learned, path, project) if path.exists() else Learned()


def save_learned(learned: Learned, project: Path) -> None:
    """In order of id, so that two branches seldom add theirs at the same place."""
    ordered = Learned(lessons=dict(sorted(learned.lessons.items())))
    write_text(project / LEARNED_FILE, to_yaml(ordered, _HEADING, sparse=True))
