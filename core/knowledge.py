"""What the project's documents say about its domain."""

from typing import Literal

from .record import Record, Source, Stored


class Fact(Record):
    kind: Literal["term", "entity", "role"]
    name: str
    source: Source
    meaning: str = ""
    synonyms: list[str] = []


class IngestConfig(Record):
    """Where a project keeps what Surveyor should read."""


class Knowledge(Stored):
    file = "knowledge.json"
    made_by = "ingest"

    facts: list[Fact] = []
    skipped: list[str] = []
    """Documents that could not be read, each with the cause."""
