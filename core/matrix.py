"""The traceability matrix. It is worked out anew each time it is asked for, so that it cannot itself go stale."""

from collections import Counter
from typing import Literal

from .record import Record, Source
from .results import DETERMINATIONS, Basis, Determination

LinkKind = Literal["idea", "scenario", "test", "result", "evidence", "use_case", "code", "api", "existing_test"]
LINK_KINDS: dict[LinkKind, str] = {
    "idea": "Ideas",
    "scenario": "Scenarios",
    "test": "Tests",
    "result": "Results",
    "evidence": "Evidence",
    "use_case": "Use cases",
    "code": "Code",
    "api": "API",
    "existing_test": "Existing tests",
}


class Link(Record):
    """Something that is tied to a requirement."""

    kind: LinkKind
    name: str
    """What `surveyor trace` finds it by, besides its path."""
    title: str = ""
    path: str = ""
    line: int = 0
    state: str = ""
    """One word. It is `stale` exactly where `stale` gives a cause."""
    stale: str = ""
    via: list[str] = []
    """The ideas that a scenario plays, or the routes through which an existing test is tied."""

    @property
    def place(self) -> str:
        return self.path + f":{self.line}" * bool(self.line)

    def outdated(self, cause: str) -> "Link":
        """With a cause, it loses whatever good state it had."""
        return self.model_copy(update={"state": "stale", "stale": cause}) if cause else self


class Missing(Record):
    kind: Literal["no_idea", "open_idea", "no_scenario", "no_test", "no_result", "no_evidence", "disagreement"]
    message: str


class Row(Record):
    id: str
    text: str
    source: Source
    area: str = ""
    parent: str = ""
    determination: Determination
    basis: Basis
    reason: str
    links: list[Link] = []
    gaps: list[Missing] = []

    def of(self, kind: LinkKind) -> list[Link]:
        return [link for link in self.links if link.kind == kind]

    @property
    def stale(self) -> list[Link]:
        return [link for link in self.links if link.stale]


class Orphan(Link):
    """Something that leads back to no requirement."""

    requirement: str = ""
    """The id that it names, if it names one."""
    reason: str


class Matrix(Record):
    requirements: list[Row]
    orphans: list[Orphan] = []

    @property
    def counts(self) -> dict[str, int]:
        rows, counted = self.requirements, Counter(row.determination for row in self.requirements)
        return {name: counted[name] for name in DETERMINATIONS} | {
            "with_gaps": sum(bool(row.gaps) for row in rows),
            "with_stale_links": sum(bool(row.stale) for row in rows),
            "orphans": len(self.orphans),
        }
