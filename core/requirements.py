"""What the team wrote, and how Surveyor reads it."""

import difflib
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .errors import InputError
from .record import Record, Source, Stored
from .values import MayBeEmpty, Text, Texts

Mood = Literal["given", "when", "can", "cannot", "then"]
"""A clause sets the scene, triggers something, grants or denies an ability, or states an outcome."""


class Claim(Record):
    """One clause of a requirement. Slots hold the author's own words; only planning ties them to an application."""

    words: str
    kind: str
    mood: Mood
    actor: str = ""
    slots: dict[str, str] = {}


Severity = Literal["error", "warning", "note"]
Dimension = Literal[
    "clarity", "testability", "completeness", "consistency", "atomicity", "measurability", "ac-quality", "edge-cases",
    "negative-cases", "data-rules", "roles-permissions", "nfrs", "dependencies", "ambiguity", "risk",
    "automation-suitability",
]  # fmt: skip


class ReviewFinding(Record):
    rule: str
    dimension: str
    severity: Severity
    words: str
    message: str
    id: str = ""
    """Stays the same while the rule finds the same words in the same requirement."""
    suggestion: str = ""
    question: str = ""
    related: list[str] = []
    """The other requirements that it is about."""
    answer: str = ""
    waived: str = ""
    """The reason for which somebody has accepted it."""

    @property
    def stands(self) -> bool:
        """Whether somebody still has to do something about it."""
        return self.severity != "note" and not self.waived


class Requirement(Record):
    id: str
    text: str
    source: Source
    marked: str = ""
    """The text with its author's code spans in backticks, if it has any."""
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


class ReviewRule(Record):
    """Raised at each of `words`, or for the whole requirement if there are none, unless it has one of `unless`."""

    rule: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")]
    message: Annotated[str, Field(min_length=1)]
    words: Texts = []
    unless: Texts = []
    tag: Text = ""
    """Only for requirements with this tag."""
    dimension: Dimension = "clarity"
    severity: Severity = "warning"
    question: str = ""
    suggestion: str = "Reword it, or waive the finding."

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if not (self.words or self.unless):
            raise ValueError("needs words that raise it, or words under unless that a requirement must have")
        return self


class ReviewConfig(Record):
    """What a project adds to the review. Nothing here takes a default away."""

    words: Annotated[dict[str, Texts], MayBeEmpty] = {}
    """By the name of a rule."""
    tags: Annotated[dict[Text, Texts], MayBeEmpty] = {}
    rules: list[ReviewRule] = []


class Review(Stored):
    file = "review.json"
    made_by = "review"

    requirements: list[Requirement]
    skipped: list[Skipped] = []

    def named(self, name: str) -> Requirement:
        by_id = {requirement.id: requirement for requirement in self.requirements}
        if name not in by_id:
            close = difflib.get_close_matches(name.upper(), by_id, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"The ids start with {', '.join(list(by_id)[:5])}."
            message = f"No requirement has the id {name}. {hint}"
            raise InputError("unknown_requirement", message, then="surveyor review", ids=[name])
        return by_id[name]
