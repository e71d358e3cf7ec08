"""What a model was asked, what came of it, and what it cost."""

from datetime import datetime
from typing import Literal

from .record import Record, Stored
from .words import counted

PROPOSED = "e2e/features/proposed/"

State = Literal["proposed", "approved", "dismissed", "rejected", "declined", "unanswered"]
"""A person approves a proposal, or dismisses it by deleting it. Surveyor rejects an answer. The model declines."""


class Proposal(Record):
    requirement: str
    wording: str
    """A hash of the requirement's text."""
    question: str
    """A hash of all that the model was told. While it stays the same, an answered question is not put again."""
    state: State
    reason: str
    kind: Literal["", "reading", "path"] = ""
    file: str = ""
    content: str = ""
    """A hash of that file as it was written."""


class Proposals(Stored):
    file = "proposals.json"
    made_by = "propose"

    proposals: list[Proposal] = []


class ModelCall(Record):
    requirement: str
    input_tokens: int
    output_tokens: int
    estimated: bool
    """The endpoint gave no count, so these are the most that the call can have used."""
    seconds: float = 0


class Spending(Record):
    """One command's calls. Each command that makes any has a file of its own, so that branches merge."""

    version: int = 1
    id: str
    started: datetime
    model: str
    calls: list[ModelCall] = []
    tokens: int = 0
    cost: float | None = None
    """Where prices are given."""

    @property
    def summary(self) -> str:
        calls = counted(len(self.calls), "call")
        tokens = f"{'at most ' * any(call.estimated for call in self.calls)}{self.tokens:,} tokens"
        return f"{calls}, {tokens}" + ("" if self.cost is None else f", cost {self.cost:.4f}")
