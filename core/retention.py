"""What `surveyor.yaml` says of evidence: what is kept, what is committed, and for how long."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from .record import Record
from .values import MayBeEmpty

Kind = Literal["screenshot", "tree", "trace"]
Extent = Literal["all", "problems", "none"]
"""`problems` is the evidence of whatever is not verified."""


class _Choice(Record):
    screenshots: Extent
    trees: Extent
    traces: Extent
    days: int = Field(ge=1, le=36_500)

    def takes(self, kind: Kind, *, is_problem: bool) -> bool:
        return getattr(self, f"{kind}s") in ("all", *["problems"] * is_problem)


class Keep(_Choice):
    screenshots: Extent = "all"
    trees: Extent = "all"
    traces: Extent = "all"
    days: int = Field(default=30, ge=1, le=36_500)


class Commit(_Choice):
    screenshots: Extent = "none"
    trees: Extent = "none"
    traces: Extent = "none"
    days: int = Field(default=90, ge=1, le=36_500)


class EvidenceConfig(Record):
    keep: Annotated[Keep, MayBeEmpty] = Keep()
    commit: Annotated[Commit, MayBeEmpty] = Commit()
    snapshots: Literal["all", "problems"] = "problems"
    """Which traces hold the pages and the network, beside the actions. They double the cost of a test."""

    @model_validator(mode="after")
    def _commits_only_what_is_kept(self) -> "EvidenceConfig":
        order = ("none", "problems", "all")
        for kind in ("screenshots", "trees", "traces"):
            if order.index(getattr(self.commit, kind)) > order.index(getattr(self.keep, kind)):
                raise ValueError(f"commits more {kind} than it keeps")
        return self
