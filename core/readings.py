"""The one record in which every sensor reports, and what may be concluded from several."""

from typing import Literal

from pydantic import Field

from .record import Record

Ending = Literal["success", "declared_empty", "empty", "error", "timeout", "failed_to_start", "unclassifiable"]
FAILURES: tuple[Ending, ...] = ("error", "timeout", "failed_to_start")
Breaks = Literal["", "contract", "property", "selector", "coverage"]
FailureClass = Literal[
    "auth_or_permission", "browser_coverage_gap", "command_resolution", "component_failure_surface",
    "configuration_error", "contract_mismatch", "network_connectivity", "property_violation", "resource_exhaustion",
    "selector_or_dom_drift", "timeout_or_latency",
]  # fmt: skip
Suppression = Literal[
    "unclassified", "one_sensor", "mixed_classes", "unobserved_finding", "conflicting_finding", "partly_observed"
]


class Signs(Record):
    """How something ended, as structure. Only `words` is prose."""

    exit: int | None = None
    signal: str = ""
    errno: str = ""
    http: int = 0
    exception: str = ""
    breaks: Breaks = ""
    """What was seen not to hold, where the sensor holds the target against something."""
    words: str = ""
    """The end of what it printed, or the start of what it answered."""


class Request(Record):
    """As it can be sent again. Credentials are added when it is."""

    method: str
    address: str
    """From the API's base, with its query."""
    headers: dict[str, str] = {}
    body: str = ""
    """One character a byte."""
    made: str = ""
    """The address of the record that it made."""


class Fault(Record):
    """A defect that a sensor came upon, with the fewest keys or requests that were found to show it."""

    id: str
    kind: Literal["crash", "hang", "server_error", "contract_violation", "lost_write", "deleted_record_served"]
    what: str
    """With the kind, this tells the fault from others."""
    confirmed: bool = False
    """Whether a replay showed it again."""
    pressed: list[str] = []
    requests: list[Request] = []


class Reading(Record):
    """One observation by one sensor."""

    sensor: str
    component: str
    subject: str
    outcome: Ending
    summary: str
    signs: Signs = Signs()
    evidence: list[str] = []
    fault: Fault | None = None
    url: str = ""
    test: str = ""
    """The requirement whose test made it. Otherwise it counts towards its sensor's own check."""
    in_doubt: bool = False
    """Whether a write went out, and nobody knows what became of it."""
    trouble: Literal["", "program_missing", "sensor_crashed"] = ""
    """The code of the error that it amounts to."""
    seconds: float = 0

    @property
    def check(self) -> str:
        return "" if self.test else f"{self.component}.{self.sensor}"

    @property
    def has_failed(self) -> bool:
        return self.outcome in FAILURES and not (self.fault and not self.fault.confirmed)


class Evidence(Record):
    """One failed observation, as a diagnosis weighs it."""

    sensor: str
    subject: str
    summary: str
    about: str
    """The id of the check or requirement that it belongs to."""
    failure_class: FailureClass | None = None
    ground: str = ""
    """What the class was told by, such as “errno ENOENT”."""


class Calibration(Record):
    level: Literal["high", "medium", "low"]
    signals: int
    sensors: int
    findings: int = 0
    basis: str


class Diagnosis(Record):
    component: str
    failure_class: FailureClass
    statement: str
    next_step: str
    calibration: Calibration
    evidence: list[Evidence] = Field(min_length=2)


class Symptom(Record):
    """What went wrong on a component for which no diagnosis is earned."""

    component: str
    suppressed_by: Suppression
    calibration: Calibration
    evidence: list[Evidence]


class Propagation(Record):
    upstream: str
    downstream: str
    level: Literal["low"] = "low"
    statement: str


class RootCause(Record):
    diagnoses: list[Diagnosis] = []
    symptoms: list[Symptom] = []
    propagation: list[Propagation] = []
