"""The hunt's cases, from a first lead to a confirmed and reduced finding."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ....core.findings import Manifest, Standing, Trail
from ....sensors.support.items import MARKER
from ....sensors.support.trouble import Trouble
from ..expedition import Expedition
from .playing import Play, Player
from .reduction import reduce
from .sightings import Sighting, opening

_MAX_ALSO = 5


@dataclass
class Case:
    first: Sighting
    best: Sighting
    status: Standing = "seen"
    is_lead: bool = False
    """Whether no browser has shown it yet: its address was only asked for."""
    play: Play | None = None
    """The replay that last showed it."""
    also: list[str] = field(default_factory=list)
    merged: dict[str, Sighting] = field(default_factory=dict)
    settled: bool = False
    """Whether there is nothing left to reduce."""
    earlier: Manifest | None = None

    def explains(self, other: Sighting) -> bool:
        return any(one.explains(other) for one in (self.first, self.best, *self.merged.values()))

    def add(self, other: Sighting) -> None:
        """Another page is worth naming, and the same page with other values is not."""
        url, paths = other.fault.url, {urlsplit(known).path for known in (self.best.fault.url, *self.also)}
        self.merged.setdefault(other.id, other)
        if urlsplit(url).path not in paths and not MARKER.search(url) and len(self.also) < _MAX_ALSO:
            self.also.append(url)


class Ledger:
    def __init__(self, expedition: Expedition, player: Player) -> None:
        self._expedition, self._player = expedition, player
        self.cases: list[Case] = []
        self._plays: dict[str, Play] = {}

    def knows(self, sighting: Sighting) -> bool:
        """If so, it is merged. What a replay did not show again gets another chance from other steps."""
        standing = (case for case in self.cases if case.status != "unconfirmed")
        if case := next((case for case in standing if case.explains(sighting)), None):
            case.add(sighting)
        return case is not None

    def enter(self, sighting: Sighting, *, is_lead: bool = False) -> None:
        failures = sum(case.first.id == sighting.id for case in self.cases)
        if not self.knows(sighting) and failures < 2:
            self.cases.append(Case(sighting, sighting, is_lead=is_lead))

    def replay(self, trail: Trail, kind: str, what: str, *, doubtful: bool = False) -> Play:
        """One replay may confirm several faults of a page."""
        name = trail.model_dump_json()
        if not (name in self._plays and self._plays[name].sighting_of(kind, what)):
            self._expedition.check_time()
            self._plays[name] = self._player.replay(trail, kind, what, doubtful=doubtful)
        return self._plays[name]

    def _shows(self, case: Case, trail: Trail) -> Trail | None:
        fault = case.best.fault
        try:
            play = self.replay(trail, fault.kind, fault.what, doubtful=case.status == "confirmed")
        except Trouble:
            return None
        if sighting := play.sighting_of(fault.kind, fault.what):
            case.best, case.play, case.is_lead = sighting, play, False
        return sighting and sighting.trail

    def confirm(self) -> None:
        for case in self.cases:
            if case.status == "seen":
                self._expedition.progress(f"confirming a {case.best.fault.kind.replace('_', ' ')}")
                case.status = "confirmed" if self._shows(case, case.best.trail) else "unconfirmed"

    def reduce(self, case: Case) -> None:
        self._expedition.progress(f"reducing a {case.best.fault.kind.replace('_', ' ')}")
        if not self._lasts(case):
            self._skip_ahead(case)
            for _ in reduce(case.best.trail, lambda trail: self._shows(case, trail)):
                pass  # `_shows` has kept it.
        case.settled = True

    def _lasts(self, case: Case) -> bool:
        """Whether a write has broken a page for good. Then any steps would show it, and none can be ruled out."""
        fault, trail = case.best.fault, case.best.trail
        if not trail.writes or fault.kind in ("lost_write", "open_access") or fault.what.startswith("POST "):
            return False
        address = self._expedition.browsing.settings.relative(fault.url)
        look = self.replay(Trail(actor=trail.actor, steps=[opening(address)]), fault.kind, fault.what)
        return look.sighting_of(fault.kind, fault.what) is not None

    def _skip_ahead(self, case: Case) -> None:
        """Steps that only lead from screen to screen give way to opening the last of those."""
        trail, settings = case.best.trail, self._expedition.browsing.settings
        moments = case.play.moments[: len(trail.steps)] if case.play and not trail.writes else []
        for number, moment in reversed(list(enumerate(moments))):
            is_screen = moment.url.startswith("http") and "?" not in moment.url and not MARKER.search(moment.url)
            arrives = number and moments[number - 1].url not in (moment.url, "about:blank")
            needs_link = number == len(moments) - 1 and case.best.fault.kind != "script_error"
            if is_screen and arrives and not needs_link:
                window = [step for step in trail.steps[:number] if step.acts[0].do == "resize"][-1:]
                steps = [*window, opening(settings.relative(moment.url)), *trail.steps[number + 1 :]]
                self._shows(case, trail.along(steps))
                return

    def standing(self) -> list[Case]:
        """Reducing may have shown two cases to be one. The surer and simpler stays."""
        kept: list[Case] = []
        for case in sorted((case for case in self.cases if not case.is_lead), key=_strength):
            if same := next((known for known in kept if known.explains(case.best)), None):
                for sighting in (case.best, *case.merged.values()):
                    same.add(sighting)
            else:
                kept.append(case)
        return kept


def _strength(case: Case) -> tuple[bool, bool, int]:
    """An earlier hunt's finding comes first, so that its id lasts."""
    return not case.earlier, case.status != "confirmed", len(case.best.trail.steps) * (not case.earlier)
