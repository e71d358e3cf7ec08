"""All that is on record about one requirement, from its words to its verdict."""

from datetime import datetime

from .assets import Adaptation, Proof
from .proposals import Proposal
from .record import Record, Source
from .requirements import Claim, ReviewFinding
from .results import Verdict
from .scenarios import Authorship, Gap


class Action(Record):
    """A semantic action or an oracle, with the pages and controls that realize it."""

    do: str
    actor: str
    entity: str
    how: list[str]


class PathStep(Record):
    number: int
    role: str
    text: str
    actions: list[Action]


class Check(Record):
    step: int
    text: str
    sabotage: str
    """What is done to turn it red, in words."""
    seen_to_fail: bool
    """Only while the proof holds for the test as it stands."""


class Evidence(Record):
    test: str
    state: str
    reason: str
    current: bool
    """Whether the requirement, its steps and the test's files are those that were tried."""
    proofs: list[Proof]
    adaptations: list[Adaptation] = []


class LastVerdict(Record):
    run: str
    started: datetime
    url: str
    current: bool
    """Whether the requirement and its test are still those of that run."""
    verdict: Verdict


class Way(Record):
    name: str
    advice: str
    command: str


class Explanation(Record):
    id: str
    text: str
    source: Source
    claims: list[Claim]
    leftover: list[str]
    findings: list[ReviewFinding]
    explored: bool
    read_as: str = ""
    """The plain sentence that was planned, if the grammar could not place the author's."""
    path: list[PathStep] = []
    written: Authorship | None = None
    gap: Gap | None = None
    checks: list[Check] = []
    proof: Evidence | None = None
    last: LastVerdict | None = None
    proposal: Proposal | None = None
    stale: list[str] = []
    """Each way in which the records no longer describe the project."""
    ways_on: list[Way] = []
