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
    claims: list[Claim] = []
    leftover: list[str] = []
    """Words that no claim accounts for. While there are any, the requirement cannot be verified."""
    motive: str = ""
    """Why it is wanted, where that is nothing that the application does. It is not checked."""
    findings: list[ReviewFinding] = []


class ReviewConfig(Record):
    """What a project adds to the review."""


class Review(Stored):
    file = "review.json"
    made_by = "review"

    requirements: list[Requirement]
