"""A small committed snapshot of each reported run, and what has changed from one to the next."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import AwareDatetime, Field

from .errors import RefusedError
from .gate import Gate
from .record import Record, Sealed, digest
from .results import DETERMINATIONS, Determination, Run, Verdict
from .workspace import MAX_RUNS, Workspace

Marks = dict[str, Annotated[str, Field(pattern=rf"^({'|'.join(DETERMINATIONS)}) \w+ \w+$")]]
"""By id: the words of a `Mark`, on one line."""


class Mark(NamedTuple):
    determination: str
    basis: str
    wording: str


def wording_of(text: str) -> str:
    return digest(text)[:8]


def _marks(verdicts: Iterable[Verdict]) -> Marks:
    return {one.id: f"{one.determination} {one.basis} {wording_of(one.text)}" for one in verdicts}


class Snapshot(Sealed):
    file = "history/{}.json"
    made_by = "report"

    id: str
    """Its run's."""
    run_seal: str = ""
    started: AwareDatetime
    began: AwareDatetime | None = None
    environment: str = ""
    commit: str = ""
    is_partial: bool = False
    seconds: dict[str, float] = {}
    tests: int = 0
    """How many were run."""
    gate: Gate | None = None
    """As it stood when the run was first reported."""
    requirements: Marks = {}
    further: Marks = {}
    findings: list[str] = []

    @classmethod
    def of(cls, run: Run, gate: Gate | None = None) -> "Snapshot":
        return cls(
            **run.model_dump(include={"id", "started", "began", "environment", "seconds"}),
            run_seal=run.seal,
            commit=run.footing.commit if run.footing else "",
            is_partial=bool(run.only),
            tests=len({one.outcome.test for one in run.verdicts if one.outcome}),
            gate=gate,
            requirements=_marks(run.requirements),
            further=_marks(one for verdicts in run.further.values() for one in verdicts),
            findings=[finding.id for finding in run.findings if finding.id],
        )

    def mark(self, name: str) -> Mark | None:
        words = self.requirements.get(name) or self.further.get(name)
        return Mark(*words.split()) if words else None

    @property
    def counts(self) -> dict[Determination, int]:
        counted = Counter(words.partition(" ")[0] for words in (self.requirements or self.further).values())
        return {name: counted[name] for name in DETERMINATIONS}


Turn = Literal["failing", "lost", "doubtful", "fixed", "reworded", "new", "removed"]
TURNS: dict[Turn, str] = {
    "failing": "Newly failed",
    "lost": "No longer verified",
    "doubtful": "Otherwise changed",
    "fixed": "Newly verified",
    "reworded": "Reworded",
    "new": "New",
    "removed": "Removed",
}


class Change(Record):
    id: str
    turn: Turn


@dataclass
class History:
    snapshots: list[Snapshot] = field(default_factory=list)
    """The oldest first."""
    damaged: list[str] = field(default_factory=list)
    """What is wrong with each record that had to be left out."""

    @classmethod
    def read(cls, workspace: Workspace) -> "History":
        """Every snapshot, so that no number of runs buries a regression. A recent run counts also without one."""
        history, reported = cls(), set(workspace.ids_of(Snapshot))
        for name in sorted({*reported, *workspace.run_ids()[-MAX_RUNS:]}):
            try:
                found = workspace.load(Snapshot if name in reported else Run, name)
            except RefusedError as error:
                history.damaged.append(error.message)
            else:
                if found:
                    history.snapshots.append(Snapshot.of(found) if isinstance(found, Run) else found)
        return history

    def before(self, run: Run) -> "History":
        """The earlier runs in the same environment."""
        earlier = [one for one in self.snapshots if one.id < run.id and one.environment == run.environment]
        return History(earlier, self.damaged)

    def of(self, name: str) -> Snapshot | None:
        return next((one for one in self.snapshots if one.id == name), None)

    def last_mark(self, name: str) -> Mark | None:
        """A full run that lacks it shows that it was not there."""
        for snapshot in reversed(self.snapshots):
            if (mark := snapshot.mark(name)) or not snapshot.is_partial:
                return mark
        return None

    def decisions_on(self, name: str, text: str) -> Iterator[str]:
        """Each time that these very words were verified or failed, the latest first."""
        marks, wording = (snapshot.mark(name) for snapshot in reversed(self.snapshots)), wording_of(text)
        states = (mark.determination for mark in marks if mark and mark.wording == wording)
        return (state for state in states if state in ("verified", "failed"))

    def last_decision_on(self, name: str, text: str) -> str:
        return next(self.decisions_on(name, text), "")

    def changes_to(self, run: Run) -> list[Change]:
        """The worst first. A first run has none."""
        found = []
        for verdict in run.verdicts if self.snapshots else ():
            if turn := _turn(self.last_mark(verdict.id), verdict):
                found.append(Change(id=verdict.id, turn=turn))
        full = next((one for one in reversed(self.snapshots) if not one.is_partial), None)
        if full and not run.only:
            present = {verdict.id for verdict in run.verdicts}
            found += [Change(id=one, turn="removed") for one in full.requirements | full.further if one not in present]
        return sorted(found, key=lambda change: list(TURNS).index(change.turn))


def _turn(before: Mark | None, verdict: Verdict) -> Turn | None:
    was, now = before and before.determination, verdict.determination
    if now == "failed" != was:
        return "failing"
    if before is None:
        return "new"
    if was == "verified" != now:
        return "lost"
    if before.wording != wording_of(verdict.text):
        return "reworded"
    return None if was == now else "fixed" if now == "verified" else "doubtful"
