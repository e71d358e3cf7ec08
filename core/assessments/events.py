"""What can happen to an assessment. Each is one line of its ledger."""

from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from ..record import Record
from .deltas import Argument, Delta, Grade, Listing
from .lens import Lens
from .texts import Prose, Remark

Phase = Literal["predict", "survey", "appraise", "deliberate", "revise", "judge", "decide"]
Choice = Literal["stop", "continue"]
Passes = Annotated[int, Field(ge=1, le=100)]

SURVEYOR = "Surveyor"
"""The author of what was listed and measured. No caller has this name, since each has its channel in it."""
MIN_PASSES = 2
MAX_PASSES = 6


class Start(Record):
    kind: Literal["start"] = "start"
    id: str
    lens: Lens
    min_passes: Passes
    max_passes: Passes

    @model_validator(mode="after")
    def _can_end(self) -> Self:
        if self.min_passes > self.max_passes:
            raise ValueError("The minimum of passes is above the maximum")
        return self


class Predict(Record):
    kind: Literal["predict"] = "predict"
    churn: float = Field(ge=0, le=1000)
    note: Remark = ""


class Batch(Record):
    more: bool = False
    """Whether the phase is still owed afterwards."""


class Survey(Batch):
    kind: Literal["survey"] = "survey"
    units: list[Listing]


class Appraise(Batch):
    kind: Literal["appraise"] = "appraise"
    findings: list[Grade]


class Deliberate(Batch):
    kind: Literal["deliberate"] = "deliberate"
    voices: list[Argument] = []
    skipped: Remark = ""
    """The reason."""


class Revise(Batch):
    kind: Literal["revise"] = "revise"
    deltas: list[Delta]


class Judge(Record):
    """It holds no figures: they follow from the lines before it."""

    kind: Literal["judge"] = "judge"


class Decide(Record):
    kind: Literal["decide"] = "decide"
    choice: Choice
    reason: Remark = ""


class Abort(Record):
    kind: Literal["abort"] = "abort"
    reason: Prose


Event = Start | Predict | Survey | Appraise | Deliberate | Revise | Judge | Decide | Abort


class Entry(Record):
    version: int
    number: int
    at: AwareDatetime
    by: str
    event: Annotated[Event, Field(discriminator="kind")]
    hash: str

    @property
    def closes(self) -> bool:
        return isinstance(self.event, Abort) or (isinstance(self.event, Decide) and self.event.choice == "stop")
