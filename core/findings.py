"""Defects that need no requirement to be seen, and all that it takes to see one again."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from pydantic import Field

from .moves import Target
from .record import Record, Stored
from .words import counted, some_of

Kind = Literal[
    "server_error", "broken_link", "script_error", "lost_write", "open_access", "slow_response", "accessibility"
]
Severity = Literal["low", "medium", "high"]
Standing = Literal["seen", "confirmed", "unconfirmed", "gone"]
"""Not tried again yet; shown again by a replay; not shown again at once; or no longer shown by a later replay."""
Doing = Literal[
    "open", "try_address", "resize", "back", "afresh", "become",
    "click", "double_click", "hover", "press", "follow", "follow_to", "follow_any", "enter", "choose", "retype",
    "find", "select", "remember", "visit", "saved", "accepted", "deleted",
    "check_row", "check_field", "check_shown", "check_closed", "audit",
]  # fmt: skip


class Act(Record):
    """One actual action: a call of the method `do` of `sensors.walk.Walk`. Values are templates, so data is fresh."""

    do: Doing
    target: Target | None = None
    args: list[str] = []
    quirk: str = ""
    """What is awkward about it, if anything."""
    simpler: list["Act | None"] = Field(default=[], exclude=True)
    """What reducing may put in its place, the plainest first. None leaves it out."""


class Step(Record):
    """A semantic action, and the acts that carry it out."""

    meaning: str
    acts: list[Act]
    prepares: str = ""
    """The record that it makes, if that is only there to hold another."""

    @property
    def words(self) -> str:
        typed = [act for act in self.acts if act.quirk and act.do == "enter" and f"“{act.args[0]}”" not in self.meaning]
        return ", ".join([self.meaning, *(f"with {act.quirk} in “{act.target.words}”" for act in typed if act.target)])


class Trail(Record):
    """What one actor does, from a new browser context on."""

    actor: str
    steps: list[Step]
    writes: bool = False
    """If not, whatever a click would write is held back."""
    tidy: list[Step] = []
    """Removes the records that the steps have left."""

    @property
    def acts(self) -> Iterator[Act]:
        return (act for step in self.steps for act in step.acts)

    def along(self, steps: list[Step]) -> "Trail":
        return self.model_copy(update={"steps": steps})


class Finding(Record):
    """A defect that needed no requirement to be seen."""

    id: str = ""
    kind: Kind
    severity: Severity
    status: Standing = "seen"
    url: str
    steps: list[str]
    message: str
    what: str = ""
    """With the kind, this tells the fault from others on the way: a request, an error, a field or a rule."""
    also: list[str] = []
    """Further addresses at which it was seen."""
    trail: Trail | None = None

    @property
    def is_serious(self) -> bool:
        return self.severity == "high" and self.status != "gone"

    def brief(self) -> "Finding":
        return self.model_copy(update={"trail": None})


class Versions(Record):
    """Hashes, but for the names of releases. What played no part is empty."""

    surveyor: str
    browser: str = ""
    application: str
    """Of the fields and buttons of its main screens."""
    map: str
    use_case: str = ""
    scenario: str
    model: str = ""


class World(Record):
    """What the steps start from. They make every record that they change."""

    url: str
    environment: str = ""
    may_write: bool
    reset: bool
    """Whether `target.reset` ran first."""


class Moment(Record):
    """What the browser showed after one step."""

    step: str
    url: str = ""
    status: int = 0
    seen: list[str] = []


class Playing(Record):
    """All that one playing of some steps depended on, and what came of it."""

    versions: Versions
    actors: dict[str, str]
    """Each one's role."""
    world: World
    seed: int
    started: datetime | None = None
    seconds: float = 0
    observations: list[Moment] = []
    oracle: str
    """What was checked, and how that came out."""
    test: str = ""
    """The test that holds the actual actions, if no finding's trail does."""


class Manifest(Playing):
    finding: Finding


class Findings(Stored):
    """A manifest is written when its finding is first confirmed, and then stays as it is but for the status."""

    file = "findings.json"
    made_by = "explore"

    manifests: list[Manifest] = []

    def manifest(self, name: str) -> Manifest | None:
        return next((one for one in self.manifests if one.finding.id.lower() == name.lower()), None)

    def with_those_of(self, crawl: list[Finding]) -> list[Finding]:
        """What stands, the worst first. An exploration without a hunt may have seen more, or seen one come back."""
        standing = [manifest.finding for manifest in self.manifests if manifest.finding.status != "gone"]
        known = {name for one in standing for name in (one.id, *((one.kind, url) for url in (one.url, *one.also)))}
        more = [one for one in crawl if one.id not in known and (one.kind, one.url) not in known]
        return sorted((one.brief() for one in (*standing, *more)), key=worst_first)


class Unreached(Record):
    """The pages that one part of the work had still before it when its time ran out."""

    part: str
    actor: str = ""
    addresses: list[str]

    def __str__(self) -> str:
        named = some_of([address or "the first page" for address in self.addresses], 5)
        part = self.part + f" as {self.actor}" * bool(self.actor)
        return f"The time ran out with {counted(len(self.addresses), 'page')} left for {part}: {named}."


class Hunt(Stored):
    """What one hunt did. No finding means no more than this."""

    file = "hunt.json"
    made_by = "hunt"

    id: str
    seed: int
    findings: list[Finding]
    gone: list[Finding] = []
    """Earlier findings whose steps were played to the end, and showed nothing."""
    tried: dict[str, int] = {}
    unfinished: list[str] = []
    unreached: list[Unreached] = []
    gaps: list[str] = []


class Replay(Stored):
    file = "replay.json"
    made_by = "replay"

    id: str
    of: str
    result: Literal["reproduced", "gone", "blocked"]
    reason: str
    changed: list[str] = []
    """The versions that differ from those under which it was found."""
    manifest: Manifest | Playing
    run: str = ""
    """If a test was run again, the run that holds its evidence."""


def worst_first(finding: Finding) -> tuple[int, str, str]:
    return ("high", "medium", "low").index(finding.severity), finding.kind, finding.id
