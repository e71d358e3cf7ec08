"""A charter carried out in the browser: the usual crawl and experiments, kept to its area and led by its risks."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ....core.appmap import VISITOR
from ....core.findings import Finding
from ....core.observations import FENCED, Observation
from ....core.record import Progress
from ....core.words import has_phrase
from ....sensors.browser import browsing
from ....sensors.page import Control, Snapshot
from ....sensors.recorder import Recorder
from ....sensors.recordings import MAX_OBSERVATIONS
from ....sensors.support.settings import origin
from ..crawl import Crawl
from ..door import learn_sign_out, sign_everyone_in
from ..entities import Laboratory
from ..entrance import find_sign_in
from ..expedition import Expedition, OutOfTime
from ..offers import Offer
from ..places import Place, has_id
from ..specimen import Specimen
from .scope import Scope

_MAX_TRIED = 12
_VARIANT = 3  # From this rank on, a link is to a record or to another page of a list, and no risk brings it forward.


@dataclass(frozen=True)
class Voyage:
    observations: list[Observation]
    findings: list[Finding]
    gaps: list[str]
    complete: bool


@dataclass
class _Chartered(Expedition):
    scope: Scope = field(kw_only=True)
    scouting: bool = False
    """While no way into the area is known, any link may be one."""

    def avoids(self, words: str) -> bool:
        return super().avoids(words) or has_phrase(words, self.scope.charter.avoid)

    def covers(self, url: str, name: str) -> bool:
        scope = self.scope
        on_the_way = url in scope.approaches or scope.leads_in(f"{name} {' '.join(scope.below(url))}")
        return self.scouting or on_the_way or scope.holds(url, name)


class _ScopedCrawl(Crawl):
    def __init__(self, expedition: _Chartered) -> None:
        super().__init__(expedition)
        self._chartered, self._scope = expedition, expedition.scope

    def explore(self, actor: str, until: float) -> None:
        self.walk(actor, until)
        if self._scope.things and not (self._scope.screens or self._in_area()):
            self._chartered.scouting = True
            self.walk(actor, until)
            self._chartered.scouting = False
        self._try_the_rest(actor)

    def _in_area(self) -> list[Place]:
        return [p for p in self.places.values() if self._scope.holds(p.page.url, p.page.heading)]

    def _try_the_rest(self, actor: str) -> None:
        """The area's pages that no link led this actor to. Whether they open all the same is worth seeing."""
        scope, places = self._scope, self._in_area()
        known = dict.fromkeys(scope.approaches, "")
        known |= {scope.url_of(s.address): " ".join(s.names[:1]) for s in scope.screens}
        known |= {scope.url_of(p.reach[0].text): p.page.heading for p in places}
        been = {scope.url_of(p.reach[0].text) for p in self.places.values() if actor in p.actors}
        left = [url for url in known if url not in been and not has_id(url)]
        left = [url for url in left if not self._chartered.avoids(" ".join([*scope.below(url), known[url]]))]
        for url in sorted(left, key=lambda url: -scope.urgency(url, known[url]))[:_MAX_TRIED]:
            with self._chartered.trying(f"open {url} as {actor}"):
                super()._visit(actor, url, [])

    def _rank(self, link: Control, here: str) -> int:
        usual = super()._rank(link, here)
        if not self._scope.holds(link.href, link.name):
            return max(usual, 2)
        # With a rank of zero or less, a page is visited however deep it lies, and however dull its neighbours were.
        return usual if usual >= _VARIANT else -(usual == 0) - 2 * self._scope.urgency(link.href, link.name)

    def _visit(self, actor: str, url: str, links: list[tuple[str, Place]]) -> tuple[Place, Snapshot] | None:
        chartered = self._chartered
        chartered.scouting = chartered.scouting and not self._in_area()
        wanted = not links or any(chartered.covers(url, name) for name, _ in links)
        return super()._visit(actor, url, links) if wanted else None


class _ScopedLaboratory(Laboratory):
    def __init__(self, expedition: _Chartered) -> None:
        super().__init__(expedition, [])
        self._scope = expedition.scope
        self._wanted: Callable[[Offer], bool] = lambda _: False

    def study_by_risk(self, places: list[Place]) -> None:
        """One round for each degree of urgency. What a page's address lies in is studied with it, and before it:
        only so are the pages inside other people's records known, and left alone."""
        scope = self._scope
        urgency = {place.page.url: scope.urgency(place.page.url, place.page.heading) for place in places}
        inside = [place.page.url for place in places if scope.holds(place.page.url, place.page.heading)]
        for least in sorted({0, *urgency.values()}, reverse=True):
            above = {part for url in inside if urgency[url] >= least for part in scope.below(url)[:-2]}
            self._wanted = partial(self._is_wanted, least=least, above=[scope.language.terms(part) for part in above])
            self.study(places)

    def _is_wanted(self, offer: Offer, least: int, above: list[tuple[str, ...]]) -> bool:
        scope, url = self._scope, offer.place.page.url
        holds_others = any(scope.language.terms(noun) in above for noun in offer.nouns)
        in_area = any(map(scope.names, offer.nouns)) or (not scope.things and scope.holds(url))
        due = scope.urgency(url, offer.nouns[0]) >= least
        return holds_others or (due and (in_area or self._scope.leads_in(offer.nouns[0])))

    def _study(self, offer: Offer, places: list[Place], makers: list[str], parent: Specimen | None = None) -> None:
        if parent:
            wanted = any(self._scope.names(noun) or self._scope.leads_in(noun) for noun in offer.nouns)
        else:
            wanted = self._wanted(offer)
        if wanted:
            super()._study(offer, places, makers, parent)


def sail(scope: Scope, evidence: Path, progress: Progress, *, headed: bool = False) -> Voyage:
    charter, config = scope.charter, scope.background.config
    actors = charter.actors or [*config.actors, VISITOR]
    deadline = time.monotonic() + charter.minutes * 60
    with browsing(config, headed=headed, kind=partial(Recorder, evidence=evidence)) as recorder:
        expedition = _Chartered(recorder, config, progress, deadline, scope=scope)

        def keep_to_the_box() -> None:
            if len(recorder.notebook) > MAX_OBSERVATIONS:
                raise OutOfTime
            expedition.check_time()

        recorder.before_use = keep_to_the_box
        complete = False
        with suppress(OutOfTime), expedition.failing():
            complete = _explore(expedition, recorder, actors)
    if not complete:
        expedition.gap("The time box ended before the area was explored.")
    observations = recorder.observations({tab.username: name for name, tab in expedition.tabs.items()})
    for place in sorted({origin(seen.url) for seen in observations if seen.failure == FENCED}):
        expedition.gap(f"Requests to {place} were stopped, because surveyor.yaml does not allow them.")
    redactor = recorder.notebook.redactor
    findings = [finding.model_copy(update={"url": redactor.url(finding.url)}) for finding in expedition.findings]
    return Voyage(observations, findings, [*map(redactor.text, expedition.gaps)], complete)


def _explore(expedition: _Chartered, recorder: Recorder, actors: list[str]) -> bool:
    """Returns whether each actor's share of the time was enough."""
    scope, config = expedition.scope, expedition.config
    # Only the charter's actors sign in. The others' pages must still be known for theirs, and left alone.
    expedition.config = config.model_copy(update={"actors": {a: config.actors[a] for a in actors if a != VISITOR}})
    sign_everyone_in(expedition, sign_in := find_sign_in(recorder))
    recorder.visitor = expedition.tabs[VISITOR]
    speaks_of = scope.language.actions(" ".join([scope.charter.area, *(one.text for one in scope.charter.criteria)]))
    if sign_in and expedition.config.actors and "sign_out" in speaks_of:
        with expedition.trying("sign out"):
            learn_sign_out(expedition, sign_in)
    expedition.config = config
    present, may_write = [actor for actor in actors if actor in expedition.tabs], recorder.settings.may_write
    crawl, began = _ScopedCrawl(expedition), time.monotonic()
    share = (expedition.deadline - began) / (2 if may_write else 1) / max(len(present), 1)
    in_time, recorder.feigning = True, True
    for number, actor in enumerate(present, 1):
        crawl.explore(actor, until=began + number * share)
        in_time &= time.monotonic() <= began + number * share
    recorder.feigning = False
    if may_write:
        _ScopedLaboratory(expedition).study_by_risk(list(crawl.places.values()))
    else:
        expedition.gap("No form was tried, because allow_writes does not name the target.")
    return in_time
