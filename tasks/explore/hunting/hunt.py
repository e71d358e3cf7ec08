"""One hunt: earlier findings are tried again, the hunters take turns, and what they found is reduced."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from ....core.appmap import VISITOR, AppMap, Screen
from ....core.config import Config
from ....core.findings import Finding, Findings, Hunt, Manifest, Unreached, worst_first
from ....core.record import Progress
from ....core.words import counted
from ....core.workspace import new_id
from ....sensors.browser import browsing
from ....sensors.http import status_of
from ....sensors.support.trouble import Trouble
from ....sensors.watch import Fault
from ..door import sign_everyone_in
from ..doubts import settle_doubts
from ..expedition import Expedition, OutOfTime
from . import roaming
from .chase import Chase, Job
from .experiments import experimenting
from .ledger import Case, Ledger
from .manifests import manifest_of
from .playing import Player
from .sightings import Sighting, hidden
from .trespass import Trespass
from .views import Tour

BUDGET_S = 300
_FOR_EARLIER = 0.25
_FOR_REDUCING = 0.2
_REDUCING = "reducing its findings"
_TURN_S = 4  # Counted before a turn is taken, so that those with a small share start late.


@dataclass
class _Hunter:
    name: str
    share: float
    jobs: Iterator[Job]
    spent: float = 0
    under_way: Job | None = None

    def left(self) -> Unreached:
        jobs = [*filter(None, [self.under_way]), *self.jobs]
        return Unreached(part=self.name, addresses=[job.address for job in jobs])


@contextmanager
def arriving(config: Config, app: AppMap, progress: Progress, deadline: float, headed: bool) -> Iterator[Expedition]:
    """A browser with everybody signed in, as the map says it is done."""
    with browsing(config, headed=headed) as session:
        expedition = Expedition(session, config, progress, deadline)
        with expedition.failing():
            sign_everyone_in(expedition, app.sign_in and app.sign_in.model_copy(deep=True))
            settle_doubts(expedition)
            yield expedition
            expedition.keep_saved_sessions()


def hunt(
    config: Config, app: AppMap, earlier: Findings, progress: Progress, *, budget: float, headed: bool = False
) -> tuple[Hunt, Findings]:
    """What this hunt did, and the findings to keep. An earlier one is given up only on evidence that it is gone."""
    end = time.monotonic() + budget
    if (status := status_of(config)) >= 400 and status not in (401, 403):  # Nobody could sign in to this.
        config = config.model_copy(update={"actors": {}})
        app = AppMap(screens=[Screen(address="", names=[], actors=[VISITOR])])
    with arriving(config, app, progress, end - budget * (1 - _FOR_EARLIER), headed) as expedition:
        player = Player(expedition)
        chase = Chase(expedition, app, player, ledger := Ledger(expedition, player))
        known = {manifest.finding.id: manifest for manifest in earlier.manifests}
        gone = _try_again(chase, [one for one in known.values() if one.finding.status != "gone"])
        for finding in app.findings:
            if finding.trail:
                ledger.enter(_sighting(finding))
        unfinished = _take_turns(chase, end, budget * _FOR_REDUCING)
        secrets, browser = expedition.browsing.secrets, expedition.browsing.browser.version
        for case in ledger.standing():
            finding = case.best.finding(secrets, case.status)
            finding.also = [hidden(secrets, url) for url in case.also]
            before = case.earlier or known.get(finding.id)
            if not (before and before.finding.status == "confirmed" and before.finding.id not in gone):
                known[finding.id] = manifest_of(finding, case.play, config, app, browser)
                gone.discard(finding.id)
    for name in gone:
        known[name] = known[name].model_copy(deep=True)
        known[name].finding.status = "gone"
    gaps = [*expedition.gaps, *(f"A sample {kind} could not be removed." for kind in sorted(player.left))]
    gaps += ["The time ran out before the hunt had reduced its findings."] * (_REDUCING in unfinished)
    kept = Findings(manifests=sorted(known.values(), key=lambda one: one.finding.id))
    done = Hunt(
        id=new_id(),
        seed=config.seed,
        findings=kept.with_those_of([finding for finding in app.findings if not finding.trail]),
        gone=sorted((known[name].finding.brief() for name in gone), key=worst_first),
        tried=dict(sorted(chase.tried.items())),
        unfinished=unfinished,
        unreached=expedition.unreached,
        gaps=gaps,
    )
    return done, kept


def _sighting(finding: Finding) -> Sighting:
    assert finding.trail
    return Sighting(Fault(finding.kind, finding.what, finding.url, finding.message), finding.trail)


def _try_again(chase: Chase, manifests: Iterable[Manifest]) -> set[str]:
    """Gives the ids of those that are gone. The others stand, whether or not there was a way or the time to see."""
    gone, expedition, unseen = set(), chase.expedition, 0
    for manifest in sorted(manifests, key=lambda one: worst_first(one.finding)):
        finding, play = manifest.finding, None
        if finding.trail:
            expedition.progress(f"trying {finding.id} again")
            with suppress(OutOfTime, Trouble):
                play = chase.ledger.replay(finding.trail, finding.kind, finding.what)
        if play and (sighting := play.sighting_of(finding.kind, finding.what)):
            settled = finding.status == "confirmed"
            case = Case(
                sighting, sighting, "confirmed", play=play, settled=settled, earlier=manifest if settled else None
            )
            chase.ledger.cases.append(case)
        elif play and not play.stopped:
            gone.add(finding.id)
        else:
            unseen += 1
    if unseen:
        expedition.gap(f"{counted(unseen, 'earlier finding')} could not be tried again, and stayed.")
    return gone


def _take_turns(chase: Chase, end: float, for_reducing: float) -> list[str]:
    """The hunter who has had the least of their share goes next. Gives the names of those who had more to do."""
    expedition, ledger = chase.expedition, chase.ledger
    hunters = [
        _Hunter("links, searches and views", 9, iter(Tour(chase))),
        _Hunter("experiments that write", 9, experimenting(chase)),
        _Hunter("buttons", 2, roaming.pressing(chase)),
        _Hunter("pages as other actors", 1, iter(Trespass(chase))),
        _Hunter("accessibility", 1, roaming.auditing(chase)),
        _Hunter("random walks", 1, roaming.walking(chase)),
    ]
    expedition.deadline = end
    with suppress(OutOfTime):
        ledger.confirm()
        while hunters and time.monotonic() < end - min(for_reducing, _owed(ledger)):
            hunter = min(hunters, key=lambda one: (one.spent + _TURN_S) / one.share)
            if (job := next(hunter.jobs, None)) is None:
                hunters.remove(hunter)
                continue
            began = time.monotonic()
            expedition.progress(f"trying to {job.name}")
            hunter.under_way = job
            with expedition.trying(job.name):
                job.do()
            hunter.under_way = None
            ledger.confirm()
            hunter.spent += time.monotonic() - began
        secrets = expedition.browsing.secrets
        for case in sorted(ledger.standing(), key=lambda case: worst_first(case.best.finding(secrets, case.status))):
            if case.status == "confirmed" and not case.settled:
                ledger.reduce(case)
    reducing = any(case.status == "confirmed" and not case.settled for case in ledger.standing())
    for hunter in hunters:
        expedition.leave(hunter.left())
    return [left.part for left in expedition.unreached] + [_REDUCING] * reducing


def _owed(ledger: Ledger) -> float:
    """About how long reducing will take: a replay for each step that may go, and time to confirm one more lead."""
    waiting = [case for case in ledger.cases if case.play and not case.settled]
    return 5 + sum(case.play.seconds * (len(case.best.trail.steps) - 2) for case in waiting if case.play)
