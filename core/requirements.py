"""What the team wrote, and how Surveyor reads it."""

from typing import Literal

from .record import Record, Source, Stored

Mood = Literal["given", "when", "can", "cannot", "then"]
"""A clause sets the scene, triggers something, grants or denies an ability, or states an outcome."""


class Claim(Record):
    """One clause of a requirement. Slots hold the author's own words; only planning ties them to an application."""

    words: str
    kind: str
    mood: Mood
    actor: str = ""
    slots: dict[str, str] = {}


class ReviewFinding(Record):
    rule: str
    dimension: str
    severity: Literal["error", "warning", "note"]
    words: str
    message: str


class Requirement(Record):
    id: str
    text: str
    source: Source
    area: str = ""
    kind: Literal["requirement", "story", "criterion", "scenario", "epic"] = "requirement"
    title: str = ""
    criteria: list[str] = []
    """Its acceptance criteria. `text` ends with them, since they are checked with it. A criterion that has an id or a
    number in a document is a requirement of its own instead, with this one as its parent."""
    parent: str = ""
    references: list[str] = []
    """The ids that its fields link to, as written. Ids that its text mentions are not among them."""
    tags: list[str] = []
    priority: str = ""
    status: str = ""
    notes: str = ""
    """A rationale or a comment that came with it. It is not checked."""
    claims: list[Claim] = []
    leftover: list[str] = []
    """Words that no claim accounts for. While there are any, the requirement cannot be verified."""
    motive: str = ""
    """Why it is wanted, where that is nothing that the application does. It is not checked."""
    findings: list[ReviewFinding] = []

    @property
    def statement(self) -> str:
        """The text without its acceptance criteria."""
        return self.text.removesuffix(" ".join(self.criteria)).strip()


class Skipped(Record):
    """Something in a requirements file that was not taken as a requirement."""

    source: Source
    words: str
    reason: str


class ReviewConfig(Record):
    """What a project adds to the review."""


class Review(Stored):
    file = "review.json"
    made_by = "review"

    requirements: list[Requirement]
    skipped: list[Skipped] = []
