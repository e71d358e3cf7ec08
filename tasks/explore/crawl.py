"""Following links as one actor, unseen screens first. It only reads."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from ...core.appmap import VISITOR, Move
from ...core.findings import Trail
from ...core.words import mentions
from ...sensors.page import Control, Snapshot, read_page
from ...sensors.support import Tab
from ...sensors.support.items import MARKER
from ...sensors.support.settings import origin
from ...sensors.support.trees import keep_tree
from ...sensors.watch import MISSING, answer_faults, link_fault, script_faults
from .expedition import Expedition
from .hunting.sightings import Sighting, following, opening
from .places import ID, WORD, Place, has_id, may_follow, routed, segments, skeleton
from .scripted import ScriptedLinks

_FIRST_PAGES = 45
_LATER_PAGES = 20
_PRIVATE_TRIED = 8
_MAX_LEADS = 15
_MAX_DEPTH = 3
_MAX_RECORD_PAGES = 4
_COUSIN = 3
_RECORD = 4  # The rank of a link into an existing record.
_MAX_REPEATS = 2  # Pages in one folder that show nothing new, before the rest of the folder is left.
_VISITS_PER_RANK = 4
_VAST = 800  # Controls on one page.


class _Stop(NamedTuple):
    rank: int
    depth: int
    route: str
    url: str


class _Frontier:
    """Addresses still to visit, best first, leaving out what promises nothing new. A folder loses rank with each
    visit, so that a wiki or a catalogue cannot use up the whole crawl.
    """

    def __init__(self, expedition: Expedition) -> None:
        self._expedition = expedition
        self._queue: list[_Stop] = []
        self._owners: dict[tuple[str, ...], str] = {}
        """For a path with one of its earlier parts left out, the first that stood there."""
        self._shapes: set[str | None] = {None}
        self._paths: set[tuple[str, ...]] = set()
        self._visits: Counter[str] = Counter()
        self._repeats: Counter[str] = Counter()

    def add(self, url: str, rank: int, depth: int) -> None:
        route = routed(self._expedition, url)
        self._queue.append(_Stop(max(rank, _COUSIN) if self._is_cousin(route) else rank, depth, route, url))

    def _is_cousin(self, url: str) -> bool:
        """/shops/north/orders/new promises little after /shops/south/orders/new."""
        path = segments(url)
        firsts = [self._owners.setdefault((*path[:n], "", *path[n + 1 :]), path[n]) for n in range(1, len(path) - 2)]
        return any(first != part and not self._is_kind(part) for first, part in zip(firsts, path[1:], strict=False))

    def _is_kind(self, part: str) -> bool:
        return part.endswith("s") and self._expedition.is_wanted(part)

    def saw(self, url: str, shape: str | None) -> None:
        route = routed(self._expedition, url)
        self._visits[_folder(route)] += 1
        self._paths.add(tuple(segments(route)))
        self._repeats[_folder(route)] += shape in self._shapes
        self._shapes.add(shape)

    def __iter__(self) -> Iterator[tuple[str, int]]:
        records = 0
        while self._queue:
            self._queue.remove(entry := min(self._queue, key=self._urgency))
            rank, depth, route, url = entry
            records += rank == _RECORD
            exhausted = self._repeats[_folder(route)] >= _MAX_REPEATS and (depth > 1 or urlsplit(route).query)
            if rank <= 0 or not (exhausted or depth > _MAX_DEPTH or (rank == _RECORD and records > _MAX_RECORD_PAGES)):
                yield url, depth

    def _urgency(self, entry: _Stop) -> tuple[int, int]:
        rank, depth, route, _ = entry
        crowding = self._visits[_folder(route)] // _VISITS_PER_RANK if depth > 1 else 0
        again = rank > 0 and tuple(segments(route)) in self._paths  # Only the query is new.
        return rank + crowding + again, depth


@lru_cache(maxsize=4096)
def _folder(url: str) -> str:
    return "/".join(segments(url)[: None if urlsplit(url).query else -1])


class Crawl:
    """The places found so far, by address pattern, over all actors."""

    def __init__(self, expedition: Expedition) -> None:
        self._expedition = expedition
        self.places: dict[str, Place] = {}
        self._views: set[str] = set()
        """Addresses that are a screen of their own, whatever their query."""

    def walk(self, actor: str, until: float) -> None:
        """The first actor's walk is the longest. Later ones mostly find out which known screens are theirs too."""
        expedition, tab = self._expedition, self._expedition.tabs[actor]
        settings, limit = expedition.browsing.settings, _LATER_PAGES if self.places else _FIRST_PAGES
        landing = expedition.sign_in.landing.get(actor, "") if expedition.sign_in else ""
        frontier, scripted = _Frontier(expedition), ScriptedLinks(expedition, actor)
        links: dict[str, list[tuple[str, Place]]] = {}
        views: dict[str, str] = {}
        for url in map(settings.absolute, dict.fromkeys(["", landing])):
            links[self._key(url, tab)] = []
            if not (url == settings.url and expedition.is_door("", tab)):
                frontier.add(url, -1, 0)
        for visits, (url, depth) in enumerate(frontier):
            if visits == limit or (visits and time.monotonic() > until):
                expedition.gap(f"As {actor}, the crawl stopped with links left to follow.")
                break
            found = None
            with expedition.trying(f"open {settings.relative(url)}"):
                found = self._visit(actor, url, links[self._key(url, tab)])
            frontier.saw(url, skeleton(found[1]) if found else None)
            for link in _ways_on(*found, scripted) if found else []:
                if found and may_follow(expedition, link) and not MARKER.search(link.name + link.href + link.row):
                    if self._is_named_view(link):
                        self._views.add(views.setdefault(link.name, link.href))
                    if (key := self._key(link.href, tab)) not in links and expedition.covers(link.href, link.name):
                        frontier.add(link.href, self._rank(link, url), depth + 1)
                    links.setdefault(key, []).append((link.name, found[0]))
        for name, panel in scripted.panels.items():
            known = self.places.setdefault(name, panel)
            known.actors.append(actor)
            known.offered[actor] = {control.name for control in panel.page.visible}
        for key, sources in links.items():
            if place := self.places.get(key):
                place.names = list(dict.fromkeys([*place.names, *(name for name, _ in sources if len(name) < 40)]))
                place.sources += [source for _, source in sources]

    def follow_leads(self, actor: str, urls: list[str], until: float) -> None:
        """Opens pages that the project's sources name and the walk did not reach. One that is missing is no finding."""
        expedition, tab = self._expedition, self._expedition.tabs[actor]
        seen = {key for key, place in self.places.items() if actor in place.actors}
        for url in [url for url in urls if self._key(url, tab) not in seen][:_MAX_LEADS]:
            if time.monotonic() < until:
                with expedition.trying(f"open {expedition.browsing.settings.relative(url)}"):
                    self._visit(actor, url, [])

    def mark_private(self) -> None:
        """That a visitor was shown no link to a page doesn't mean that it is closed to them, so some are tried."""
        tab = self._expedition.tabs[VISITOR]
        unseen = [place for place in self.places.values() if VISITOR not in place.actors and len(place.reach) == 1]
        for place in unseen[:_PRIVATE_TRIED]:
            with self._expedition.trying(f"open {place.reach[0].text} as a visitor"):
                place.private = tab.try_open(place.page.url) < 400 and tab.probe("asksToSignIn")

    def _is_named_view(self, link: Control) -> bool:
        """ "My tasks" may differ from "All tasks" by no more than a number."""
        numbered = any(not WORD.fullmatch(value) for _, value in parse_qsl(urlsplit(link.href).query))
        named = numbered and self._expedition.is_wanted(link.name) and not mentions(link.name, "paging")
        return named and (link.in_chrome or link.in_menu) and link.stands_alone and not link.in_heading_cell

    def _rank(self, link: Control, here: str) -> int:
        """Forms that make something come first; existing records and variants of this page come last."""
        usernames = {actor.username for actor in self._expedition.config.actors.values()}
        route = routed(self._expedition, link.href)
        in_record = has_id(route.partition("?")[0] if link.href in self._views else route)
        if in_record or usernames.intersection(segments(route)[:-1]):
            return _RECORD
        if link.in_prose:
            return 3
        if mentions(link.name, "create"):
            return 0 if link.visible or link.in_chrome or link.in_menu else 2
        if self._expedition.is_wanted(link.name) and link.stands_alone:
            return 0
        if segments(route) == segments(routed(self._expedition, here)):
            return 3
        return 1 if link.href.startswith(self._expedition.browsing.settings.absolute("./")) else 2

    def _visit(self, actor: str, url: str, links: list[tuple[str, Place]]) -> tuple[Place, Snapshot] | None:
        expedition, tab = self._expedition, self._expedition.tabs[actor]
        expedition.progress(f"{actor} looks at {urlsplit(url).path}")
        tab.traffic.script_errors.clear()
        status = tab.try_open(url)
        settings, way = expedition.browsing.settings, self._way(actor, url, links, broken=status in MISSING)
        faults = answer_faults(settings, "GET", tab.page.url, status, 0)
        faults += [link_fault(settings, url, f"Status {status}.")] * bool(status in MISSING and links)
        for fault in faults:
            expedition.find(Sighting(fault, way).finding(expedition.browsing.secrets))
        kind = tab.kind()
        if kind == "challenge":
            expedition.gap(f"{expedition.browsing.settings.relative(url)} is behind a challenge, such as a CAPTCHA.")
        asked = actor == VISITOR and expedition.config.actors and kind == "login"
        if status >= 400 or asked or kind not in ("ready", "login") or tab.probe("denies"):
            return None
        for message in tab.traffic.script_errors[:1]:
            for fault in script_faults(tab.page.url, tab.browsing.secrets.scrub(message)):
                expedition.find(Sighting(fault, way).finding(expedition.browsing.secrets))
        page = read_page(tab)
        for frame in page.sealed_frames:
            expedition.gap(f"A frame from {origin(frame)} could not be read, so what it holds is not covered.")
        same_page = (p for p in self.places.values() if _looks_alike(p.page, page) and url not in self._views)
        key = self._key(page.url, tab)
        if (place := self.places.get(key) or next(same_page, None)) is None:
            text = tab.probe("page").lower()
            texts = [page.heading, *page.columns, *(control.name for control in page.controls if control.is_field)]
            shown = frozenset(sign for sign in texts if sign.lower() in text)
            place = self.places[key] = Place([Move(do="open", text=self._address(page.url, tab))], page, shown=shown)
            keep_tree(tab, place.reach[0].text)
        if actor not in place.actors:
            place.actors.append(actor)
            place.offered[actor] = {control.name for control in page.visible}
        if urlsplit(url).path != urlsplit(page.url).path:
            place.names += [name for name, _ in links if name not in place.names and len(name) < 40]
        return place, page

    def _way(self, actor: str, url: str, links: list[tuple[str, Place]], *, broken: bool) -> Trail:
        """By the first link to it, if that is one in the markup."""
        settings = self._expedition.browsing.settings
        for name, source in links[:1]:
            if any(control.href == url for control in source.page.controls):
                start = opening(settings.relative(source.page.url))
                return Trail(actor=actor, steps=[start, following(settings, url, name, broken=broken)])
        return Trail(actor=actor, steps=[opening(settings.relative(url))])

    def _address(self, url: str, tab: Tab) -> str:
        address = self._expedition.browsing.settings.relative(re.sub(r"#(?![/!]).*", "", url))
        mine = rf"(?<![^/]){re.escape(tab.username)}(?![^/?])"
        return re.sub(mine, "{username}", address) if tab.username and ".." not in address else address

    def _key(self, url: str, tab: Tab) -> str:
        if url in self._views:
            return self._address(url, tab)
        url = self._expedition.browsing.settings.absolute(self._address(url, tab))
        # A word in the query may name another screen. A number, a sort order or an address to return to does not.
        query = sorted(f"{name}={value}" for name, value in parse_qsl(urlsplit(url).query) if WORD.fullmatch(value))
        return "/".join("*" if ID.fullmatch(part) else part for part in segments(url)) + "?" + "&".join(query)


def _ways_on(place: Place, page: Snapshot, scripted: ScriptedLinks) -> list[Control]:
    """A vast page, such as a reference manual, is slow to open and read, so it is not opened again."""
    if len(page.controls) > _VAST:
        return [link for link in page.controls if urlsplit(link.href).path != urlsplit(page.url).path]
    links = [link for link in page.controls if not mentions(urlsplit(link.href).path, "api_viewers")]
    return [*links, *scripted.links(place, page)]


def _looks_alike(one: Snapshot, other: Snapshot) -> bool:
    """One page under two addresses that differ only after the path."""
    same_path = urlsplit(one.url).path == urlsplit(other.url).path
    return same_path and (one.heading, one.title) == (other.heading, other.title) and skeleton(one) == skeleton(other)
