"""What a run saw, and what follows from it."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from .assets import Proof
from .findings import Finding
from .gate import Gate
from .knowledge import Disagreement
from .readings import Reading, RootCause, Signs
from .record import Record, Sealed, Source, Stored
from .risk import Risk
from .sightings import Miss, Sighting

Determination = Literal["verified", "failed", "unverified", "indeterminate"]
DETERMINATIONS: tuple[Determination, ...] = ("verified", "failed", "unverified", "indeterminate")
WORST_FIRST: tuple[Determination, ...] = ("failed", "indeterminate", "unverified", "verified")
Basis = Literal[
    "evidence", "authored", "fault", "partial", "no_path", "no_writes", "no_actor",
    "blocked", "unproved", "stale", "not_run", "in_doubt", "unbound", "proposed", "manual", "flaky", "retired",
    "no_evidence",
]  # fmt: skip
Change = Literal["defect", "implementation", "intent", "environment", "flaky", "undetermined"]
CHECKS = "Sensor checks"
Status = Literal["passed", "red", "blocked", "lost", "unreachable", "in_doubt", "skipped"]
"""`red` is a check that saw the wrong thing. `lost` is a control or page that was not found."""


class Observation(Record):
    """One step as it was carried out."""

    role: str
    text: str
    status: Status
    seen: list[str] = []
    screenshot: str = ""
    url: str = ""
    """Where the browser was."""
    tree: str = ""
    """The path of the page's accessibility tree."""
    wrote: bool = False
    """Whether a written step was seen to change something."""
    unasked: list[str] = []
    """The writes that its pages sent while it loaded or checked them."""
    answer: int = 0
    """For a step that did not pass, the HTTP status of the page that was showing."""
    page: str = ""
    """And its kind: ready, login, challenge, not_found, error or timed_out."""

    @property
    def stopped_by(self) -> str:
        """For a step that met trouble, its cause."""
        return " ".join(self.seen[-1:]).removeprefix("Stopped: ").rstrip(".")


class Outcome(Record):
    """One execution of one test."""

    test: str
    job: int = 0
    status: Status
    message: str = ""
    steps: list[Observation] = []
    traces: list[str] = []
    retries: int = 0
    seconds: float = 0
    again: Status | None = None
    """How it ended when, being red or lost, it was run once more on new records."""
    sensor: str = ""
    component: str = ""
    signs: Signs | None = None
    """For a test of a command or an API: how it went about it, where, and how its last act ended."""
    miss: Miss | None = Field(default=None, exclude=True)
    sightings: list[Sighting] = Field(default=[], exclude=True)

    @property
    def last(self) -> Observation | None:
        return self.steps[-1] if self.steps else None

    @property
    def where(self) -> str:
        return f"At “{self.last.text}”: {self.message}" if self.last else self.message


class Clause(Record):
    """A stretch of a requirement's text that its test covers."""

    start: int
    end: int
    steps: list[int] = []
    """The indexes of the steps that were written for it. Without any, those of another clause cover it too."""


class Verdict(Record):
    id: str
    text: str
    area: str = ""
    sensor: str = ""
    """What it rests on, if not a test in the browser."""
    determination: Determination
    basis: Basis
    reason: str
    words: str = ""
    """The words of the requirement that stood in the way."""
    tests: list[str] = []
    change: Change | None = None
    because: list[str] = []
    """The evidence for `change`."""
    outcome: Outcome | None = None
    proofs: list[Proof] = []
    bears_on: list[str] = []
    """For a use case, an invariant or a variant: the requirements that it concerns. It decides none of them."""
    source: Source | None = None
    risk: Risk | None = None
    clauses: list[Clause] = []
    reading: list[str] = []
    """How the sentence was taken, where that was not word for word."""


def tally(verdicts: list[Verdict]) -> str:
    counted = Counter(verdict.determination for verdict in verdicts)
    return ", ".join(f"{counted[name]} {name}" for name in DETERMINATIONS if counted[name] or name == "verified")


class Breach(Record):
    """A finding from a use case, an invariant or an access variant."""

    kind: Literal["access_violation", "use_case_failed", "invariant_broken", "invariant_changed"]
    severity: Literal["high"] = "high"
    id: str
    url: str
    steps: list[str] = []
    message: str
    evidence: list[str] = []
    """Screenshots and traces."""


class Footing(Record):
    """What a run rested on. Once any of it has changed, the run is stale."""

    inputs: dict[str, str]
    commit: str = ""
    checkout: str = ""
    """A hash of all the files that git tracked, as they were."""
    untracked: dict[str, str] = {}
    """And git's id for each that it neither tracked nor ignored."""


class Run(Sealed):
    """Paths of evidence are relative to the run's folder."""

    file = "run.json"
    made_by = "run"

    id: str
    started: AwareDatetime
    began: AwareDatetime | None = None
    """When the command did, of which the run was a stage."""
    url: str
    """Or, for a target that has no address, its command."""
    environment: str = ""
    seed: int
    only: list[str] = []
    attempts: dict[str, int] = {}
    """How many times each stage up to this one was started."""
    seconds: dict[str, float] = {}
    """And how long each took."""
    footing: Footing | None = None
    requirements: list[Verdict]
    use_cases: list[Verdict] = []
    invariants: list[Verdict] = []
    variants: list[Verdict] = []
    checks: list[Verdict] = []
    """One for each sensor of each component."""
    observations: list[Reading] = []
    root_cause: RootCause = RootCause()
    """It decides nothing."""
    findings: list[Finding | Breach] = []
    disagreements: list[Disagreement] = []
    """Between the project's sources. They decide nothing."""
    evidence: dict[str, Annotated[str, Field(pattern="^[0-9a-f]{64}$")]] = {}
    """The SHA-256 of each file, as it was when the tests had ended."""
    discarded: list[str] = []
    """The files that the configuration said not to keep."""

    @property
    def verdicts(self) -> list[Verdict]:
        return [*self.requirements, *self.use_cases, *self.invariants, *self.variants, *self.checks]

    @property
    def counts(self) -> dict[Determination, int]:
        counted = Counter(verdict.determination for verdict in self.requirements or self.checks)
        return {determination: counted[determination] for determination in DETERMINATIONS}

    @property
    def summary(self) -> str:
        return tally(self.requirements or self.checks)

    @property
    def asked(self) -> list[Verdict]:
        """Nobody asked for a variant, so it has no say."""
        return [*self.requirements, *self.use_cases, *self.invariants, *self.checks]

    @property
    def all_verified(self) -> bool:
        """Whether all that people asked for holds."""
        asked = self.asked
        unprotected = any(finding.kind == "invariant_changed" for finding in self.findings)
        return bool(asked) and all(verdict.determination == "verified" for verdict in asked) and not unprotected

    @property
    def further(self) -> dict[str, list[Verdict]]:
        """The verdicts on other things than requirements, by their heading."""
        groups = {"Use cases": self.use_cases, "Invariants": self.invariants, "Access variants": self.variants}
        return {heading: verdicts for heading, verdicts in ({CHECKS: self.checks} | groups).items() if verdicts}

    @property
    def faults(self) -> list[Reading]:
        return [one for one in self.observations if one.fault]

    def behind(self, check: Verdict) -> list[Reading]:
        return [one for one in self.observations if one.check == check.id]

    @property
    def breaches(self) -> list[Breach]:
        return [finding for finding in self.findings if isinstance(finding, Breach)]

    @property
    def explored(self) -> list[Finding]:
        return [finding for finding in self.findings if isinstance(finding, Finding)]


class Report(Stored):
    """Paths are relative to the project."""

    file = "report.json"
    made_by = "report"

    run: str
    html: str
    markdown: str
    junit: str
    ctrf: str = ""
    gate: Gate | None = None
