"""What was seen in one exploratory session, and what was odd about it. None of it verifies a requirement."""

from typing import Literal, get_args

from .record import Record, Stored
from .words import counted

ObservationType = Literal["page_load", "click", "fill", "screenshot", "console_message", "network_request"]
Resource = Literal["document", "data", "code", "media"]
"""A page of the tab itself, a call that a script made, a script or style, or anything else."""
Category = Literal[
    "slow-response", "console-error", "broken-link", "missing-evidence", "auth-mismatch", "unexpected-state"
]
Severity = Literal["low", "medium", "high", "critical"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)

FENCED = "fenced"
"""The failure of a request that Surveyor itself stopped, because the configuration does not allow it."""
ABANDONED = "abandoned"
"""The failure of a request that the browser dropped, as it does on leaving a page."""


class Observation(Record):
    """There is no field for a header, a body or a typed value, so none can be written down."""

    number: int = 0
    type: ObservationType
    at: float
    """Seconds since the session began."""
    tab: int = 0
    actor: str = ""
    signed_in: bool | None = None
    url: str = ""
    """Of the request, or of the script that spoke."""
    page: str = ""
    """Where it happened. For a page load, the page that linked to it."""
    text: str = ""
    """A page's heading, a control's name, or a message."""
    level: str = ""
    """Of a console message. `uncaught` is an exception that nothing handled."""
    failure: str = ""

    method: str = ""
    status: int = 0
    resource: Resource | None = None
    took_ms: int = 0
    redirect: str = ""
    asked: str = ""
    """The address that was first asked for, if redirects led here."""
    hops: int = 0
    asks_to_sign_in: bool = False
    blank: bool = False
    objection: str = ""
    """The error message that a write brought up."""
    stored: bool = False
    """Whether a click or a fill changed the browser's storage."""
    file: str = ""

    @property
    def is_write(self) -> bool:
        return self.method not in ("", "GET", "HEAD", "OPTIONS")


class Anomaly(Record):
    key: str
    """The same for the same trouble in any session, whatever its ids, times and host."""
    category: Category
    severity: Severity
    url: str = ""
    message: str
    count: int = 1
    actors: list[str] = []
    observations: list[int] = []
    """The first few that show it."""
    screenshot: str = ""


class Sign(Record):
    text: str
    observation: int


class Coverage(Record):
    criterion: str
    requirement: str = ""
    status: Literal["observed", "partial", "unobserved"]
    shown_by: list[Sign] = []
    missing: list[str] = []


class Session(Stored):
    file = "session.json"
    made_by = "charter"

    id: str
    charter: str
    mission: str
    source: str
    """The application's address, or the name of the recording."""
    live: bool
    complete: bool = True
    coverage: list[Coverage] = []
    anomalies: list[Anomaly] = []
    ideas: list[str] = []
    kept: list[str] = []
    """Those of the ideas that a person has edited, and that were left as they are."""
    gaps: list[str] = []
    reached: bool = True
    """Whether anything in the charter's area was seen."""
    observations: list[Observation] = []

    @property
    def counts(self) -> dict[str, int]:
        return {kind: sum(one.type == kind for one in self.observations) for kind in get_args(ObservationType)}

    @property
    def seconds(self) -> float:
        return self.observations[-1].at if self.observations else 0

    @property
    def serious(self) -> bool:
        return any(anomaly.severity in ("high", "critical") for anomaly in self.anomalies)

    @property
    def summary(self) -> str:
        observed, partial = (sum(one.status == status for one in self.coverage) for status in ("observed", "partial"))
        covered = f"{observed} of {len(self.coverage)} criteria observed and {partial} in part, " * bool(self.coverage)
        return f"{covered}{counted(len(self.anomalies), 'anomaly')}, {counted(len(self.ideas), 'test idea')}"
