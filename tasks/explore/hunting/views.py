"""Touring the screens without writing: their links, searches and menus, and each view that those lead to.

A view is a screen as one control has changed it: sorted, filtered, paged or with a column hidden. All that it offers
is then asked for, which tries every pair of such controls for the price of opening one page.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, count, islice
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import Error

from ....core.findings import Act, Step, Trail
from ....sensors import scout
from ....sensors.page import Control, Snapshot, read_page
from ....sensors.support.items import MARKER
from ....sensors.support.trouble import Blocked, Trouble
from ....sensors.watch import Fault, route_of
from ..places import has_id, routed, segments
from . import gestures
from .chase import Chase, Job
from .inputs import inputs
from .playing import Play
from .queries import Enquiry, Query, enquiries
from .sightings import EDITED, following, opening

_MAX_LINKS = 60
_MAX_ALIKE = 3  # Links that differ only in the record that they name.
_MAX_MENUS = 8
_MAX_VIEWS = 3  # Of one screen, by controls that change the same parameters.
_MAX_FURTHER = 3  # Pages in one folder that the map lacks.


@dataclass(frozen=True)
class Spot:
    actor: str
    steps: list[Step]
    url: str
    """Where the steps lead."""
    rank: float
    """The lowest is looked at first."""
    is_view: bool = False
    is_echo: bool = False
    """Whether it has been seen in another window, or as another actor."""


class Tour:
    def __init__(self, chase: Chase) -> None:
        self._chase, self._settings = chase, chase.expedition.browsing.settings
        self._queue: list[tuple[float, int, Job]] = []
        self._order = count()
        self._route = cache(self._route_of)
        self._routes = {self._route(self._settings.absolute(screen.address)) for screen, _ in chase.screens}
        self._counts: Counter[tuple[object, ...]] = Counter()
        self._idle: set[tuple[str, str]] = set()
        """The menus of each route that showed no link."""

    def __iter__(self) -> Iterator[Job]:
        """Lists come first. A folder loses rank with each page, so that a manual cannot use up the time."""
        lists = {entity.listing.reach[0].text for entity in self._chase.app.entities}
        for screen, actors in self._chase.screens:
            url = self._settings.absolute(screen.address)
            folder = segments(routed(self._chase.expedition, url))[:-1]
            rank = 0 if screen.address in (*lists, "") else 0.4 + self._times("folder", *folder[:2]) / 6
            rank += 2 * bool(self._times("route", self._route(url)))
            for number, actor in enumerate(actors):
                steps = [opening(screen.address)]
                self._plan(Spot(actor, steps, screen.address, rank + 2 * bool(number), is_echo=bool(number)))
        while self._queue:
            yield heapq.heappop(self._queue)[2]

    def _times(self, *what: object) -> int:
        """How often this has been asked before."""
        self._counts[what] += 1
        return self._counts[what] - 1

    def _route_of(self, url: str) -> str:
        return route_of(self._settings, routed(self._chase.expedition, url))

    def _plan(self, spot: Spot, work: Callable[[Spot], None] | None = None) -> None:
        address = self._settings.relative(spot.url)
        job = Job(f"look for faults at {address or 'the first page'}", address, partial(work or self._look, spot))
        heapq.heappush(self._queue, (spot.rank, next(self._order), job))

    @contextmanager
    def _at(self, spot: Spot) -> Iterator[tuple[Play, Snapshot]]:
        with self._chase.playing(Trail(actor=spot.actor, steps=[])) as play:
            play.jump(spot.steps, spot.url)
            if play.tab.username and play.tab.probe("asksToSignIn"):
                raise Blocked(f"{spot.actor} was asked to sign in again")
            yield play, read_page(play.tab)

    def _look(self, spot: Spot) -> None:
        with self._at(spot) as (play, page):
            self._chase.tried["views" if spot.is_view else "screens"] += 1
            spot, is_first = replace(spot, url=page.url), not (spot.is_view or spot.is_echo)
            self._ask_links(play, spot, page.controls)
            forms = self._ask_forms(play, spot, page, Enquiry.singles if is_first else Enquiry.few)
            self._open_menus(play, spot, page)
        if is_first:
            has_lists = any(not field.in_chrome for form in forms for field in form.lists)
            narrow = replace(spot, steps=[gestures.NARROW, *spot.steps], is_echo=True)
            self._plan(replace(narrow, rank=spot.rank + (1 if has_lists else 3)))
            for number, window in enumerate([spot, narrow] * has_lists):
                self._plan(replace(window, rank=spot.rank + 1.2 + number), self._ask_in_pairs)

    def _ask_in_pairs(self, spot: Spot) -> None:
        with self._at(spot) as (play, page):
            self._ask_forms(play, spot, page, lambda form: chain(form.pairs(), form.singles()))

    def _ask_forms(
        self, play: Play, spot: Spot, page: Snapshot, choose: Callable[[Enquiry], Iterable[Query]]
    ) -> list[Enquiry]:
        for form in (forms := list(enquiries(self._chase.expedition, play.tab, page))):
            self._ask_form(play, spot, form, list(choose(form)))
        return forms

    def _ask_form(self, play: Play, spot: Spot, form: Enquiry, queries: list[Query]) -> None:
        chase, tab, fill = self._chase, play.tab, play.walk.samples.value
        typed = [[(field, str(fill(str(value))) if field.is_typed else value) for field, value in q] for q in queries]
        found: dict[str, Query] = {}
        for url, query in zip(scout.destinations(tab, form.submit, typed), queries, strict=True):
            if url and chase.may_ask(url, ""):
                found.setdefault(url, query)
        for answer in chase.sound_out(play, list(found), lambda url, _: form.steps(tab, found[url])):
            query = found[answer.asked]
            if answer.status == 200 and query[-1][1] != "" and not spot.is_view:
                family = tuple(field.field_name for field, _ in query)
                self._add_view(
                    replace(spot, rank=spot.rank + 0.5), family, answer.url, partial(form.steps, tab, query), 1
                )

    def _ask_links(self, play: Play, spot: Spot, controls: list[Control]) -> bool:
        """Whether any was new."""
        chase, here, links = self._chase, self._route(spot.url), dict[str, Control]()
        new = [link for link in controls if link.href and (spot.actor, link.href.partition("#")[0]) not in chase.asked]
        for link in sorted(new, key=lambda link: (self._route(link.href) != here, not link.visible)):
            url, route = link.href.partition("#")[0], self._route(link.href)
            alike = spot.actor, route, *_names(url)
            if url in links or len(links) == _MAX_LINKS or MARKER.search(link.name + url + link.row):
                continue
            is_new = route == here or not has_id(url) or self._times(*alike) < _MAX_ALIKE
            if is_new and chase.may_ask(link.href, gestures.link_name(link, spot.url)):
                links[url] = link

        def way(url: str, fault: Fault) -> list[Step]:
            link = links[url]
            if spot.is_view and link.visible:
                return [gestures.by_name(play.tab, link)]
            return [following(self._settings, link.href, link.name, broken=fault.kind == "broken_link")]

        before = play.trail.steps[len(spot.steps) :]
        for answer in chase.sound_out(play, list(links), way, linked=True):
            link = links[answer.asked]
            if answer.status == 200 and not spot.is_view and gestures.may_visit(chase.expedition, link, spot.url):
                step = following(self._settings, link.href, link.name)
                if self._route(answer.url) != here:
                    self._add_screen(spot, answer.url)
                elif changed := tuple(_names(answer.url, besides=spot.url)):
                    self._add_view(spot, changed, answer.url, partial(list, [*before, step]), _MAX_VIEWS)
        return bool(links)

    def _open_menus(self, play: Play, spot: Spot, page: Snapshot) -> None:
        """What a menu offers may be made up as it opens. One in the page's frame is the same on every page."""
        window, steps = spot.steps[0] == gestures.NARROW, dict[tuple[str, str], Step]()
        for menu in islice(gestures.menus(self._chase.expedition, play.tab, page), _MAX_MENUS):
            name = self._route(spot.url), menu.name
            if name not in self._idle and not (menu.in_chrome and self._times("menu", spot.actor, window, menu.name)):
                with suppress(Trouble, Error):
                    steps[name] = menu.step()
        for name, step in steps.items():
            self._chase.expedition.check_time()
            if not self._open_menu(play, spot, step) and not spot.is_view:
                self._idle.add(name)

    def _open_menu(self, play: Play, spot: Spot, step: Step) -> bool:
        """Whether it showed links. The menu before it may lie in the way, until the page is loaded again."""
        for again in (False, True):
            if again or play.walk.page.url != spot.url:
                play.jump(spot.steps, spot.url)
            play.trail = play.trail.along(spot.steps)
            with suppress(Trouble, Error), play.tab.browsing.glancing():
                play.take(step)
                page = read_page(play.tab)
                links = [link for link in page.visible if link.href and page.url == spot.url]
                return self._ask_links(play, spot, links) or any(link.appeared for link in links)
        return False

    def _add_view(
        self, spot: Spot, family: tuple[str, ...], url: str, steps: Callable[[], list[Step]], most: int
    ) -> None:
        route = self._route(spot.url)
        if (earlier := self._times("view", route, family)) < most:
            rank = spot.rank + 0.3 + earlier + self._times("views", route, earlier) / 8
            self._plan(Spot(spot.actor, [*spot.steps, *steps()], url, rank, is_view=True))
        if not earlier:
            self._plan(replace(spot, url=url, rank=spot.rank + 2), partial(self._edit_address, family))

    def _add_screen(self, spot: Spot, url: str) -> None:
        route = self._route(url)
        if route not in self._routes and self._times("further", route.rstrip("/").rpartition("/")[0]) < _MAX_FURTHER:
            self._routes.add(route)
            self._plan(Spot(spot.actor, [opening(self._settings.relative(url))], url, spot.rank + 1.5))

    def _edit_address(self, names: tuple[str, ...], spot: Spot) -> None:
        parts = urlsplit(spot.url)
        query = dict(parse_qsl(parts.query))
        edits = [query | {name: value} for name in names if name in query for value in inputs("parameters")]
        urls = [parts._replace(query=urlencode(edit), fragment="").geturl() for edit in edits]

        def way(url: str, _: Fault) -> list[Step]:
            address = self._settings.relative(url)
            return [Step(meaning=f"go to {address}", acts=[Act(do="try_address", args=[address], quirk=EDITED)])]

        with self._chase.playing(Trail(actor=spot.actor, steps=[])) as play:
            if not play.walk.page.url.startswith(self._settings.site):
                play.jump(spot.steps, spot.url)
            play.trail = play.trail.along([])
            self._chase.sound_out(play, urls, way)


def _names(url: str, besides: str = "") -> list[str]:
    """Of the parameters in which one address differs from another."""
    usual = set(parse_qsl(urlsplit(besides).query))
    return sorted({name for name, value in parse_qsl(urlsplit(url).query) if (name, value) not in usual})
