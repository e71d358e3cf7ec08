"""Following links as one actor, unseen screens first. It only reads."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from ...core.appmap import VISITOR, Move
from ...core.findings import Trail, Unreached
from ...core.words import mentions
from ...sensors.page import Control, Snapshot, read_page
from ...sensors.support import Tab
from ...sensors.support.items import MARKER
from ...sensors.support.settings import origin
from ...sensors.support.trees import keep_tree
from ...sensors.watch import MISSING, answer_faults, link_fault, script_faults
from .expedition import Expedition
from .frontier import RECORD, Frontier
from .hunting.sightings import Sighting, following, opening
from .places import ID, WORD, Place, has_id, may_follow, routed, segments, skeleton
from .scripted import ScriptedLinks

_FIRST_PAGES = 45
_LATER_PAGES = 20
_MAX_PAGES = 2000  # Of a wide walk. Each is kept in memory.
_PRIVATE_TRIED = 8
_MAX_LEADS = 15
_VAST = 800  # Controls on one page.


@dataclass
class _Walk:
    actor: str
    frontier: Frontier
    scripted: ScriptedLinks
    links: dict[str, list[tuple[str, Place]]] = field(default_factory=dict)
    """For each address pattern, the text of the links to it and the pages that have them."""
    views: dict[str, str] = field(default_factory=dict)


class Crawl:
    """The places found so far, by address pattern, over all actors."""

    def __init__(self, expedition: Expedition, *, wide: bool = False) -> None:
        """A `wide` crawl goes on beyond the usual number of pages, as long as it keeps finding new screens."""
        self._expedition, self._wide = expedition, wide
        self.places: dict[str, Place] = {}
        self._looks: dict[tuple[str, ...], Place] = {}
        self._views: set[str] = set()
        """Addresses that are a screen of their own, whatever their query."""

    def walk(self, actor: str, until: float) -> None:
        """The first actor's walk is the longest. Later ones mostly find out which known screens are theirs too."""
        expedition, tab = self._expedition, self._expedition.tabs[actor]
        settings, usual = expedition.browsing.settings, _LATER_PAGES if self.places else _FIRST_PAGES
        landing = expedition.sign_in.landing.get(actor, "") if expedition.sign_in else ""
        walk = _Walk(actor, frontier := Frontier(expedition, wide=self._wide), ScriptedLinks(expedition, actor))
        for url in map(settings.absolute, dict.fromkeys(["", landing])):
            walk.links[self._key(url, tab)] = []
            if not (url == settings.url and expedition.is_door("", tab)):
                frontier.add(url, -1, 0)
        stops, owed = iter(frontier), ""
        try:
            for visits, (url, depth) in enumerate(stops):
                if visits >= usual and not (self._wide and frontier.is_fruitful and visits < _MAX_PAGES):
                    further = " `surveyor explore` goes further." * (frontier.is_fruitful and not self._wide)
                    expedition.gap(f"As {actor}, the crawl stopped with links left to follow.{further}")
                    break
                owed = url
                if visits and time.monotonic() > until:
                    break
                self._step(walk, url, depth)
                owed = ""
        finally:
            self._take_in(walk)
            if owed:
                left = [self._address(url, tab) for url in (owed, *(url for url, _ in stops))]
                expedition.leave(Unreached(part="the crawl", actor=actor, addresses=left))

    def _step(self, walk: _Walk, url: str, depth: int) -> None:
        expedition, tab, found = self._expedition, self._expedition.tabs[walk.actor], None
        with expedition.trying(f"open {expedition.browsing.settings.relative(url)}"):
            found = self._visit(walk.actor, url, walk.links[self._key(url, tab)])
        walk.frontier.saw(url, skeleton(found[1]) if found else None)
        if not found:
            return
        for link in _ways_on(*found, walk.scripted):
            if may_follow(expedition, link) and not MARKER.search(link.name + link.href + link.row):
                if self._is_named_view(link):
                    self._views.add(walk.views.setdefault(link.name, link.href))
                if (key := self._key(link.href, tab)) not in walk.links and expedition.covers(link.href, link.name):
                    walk.frontier.add(link.href, self._rank(link, url), depth + 1)
                walk.links.setdefault(key, []).append((link.name, found[0]))

    def _take_in(self, walk: _Walk) -> None:
        for name, panel in walk.scripted.panels.items():
            known = self.places.setdefault(name, panel)
            known.actors.append(walk.actor)
            known.offered[walk.actor] = {control.name for control in panel.page.visible}
        for key, sources in walk.links.items():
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
            return RECORD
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
        # One page may have several addresses that differ only after the path.
        key, look = self._key(page.url, tab), (urlsplit(page.url).path, page.heading, page.title, skeleton(page))
        if (place := self.places.get(key) or (None if url in self._views else self._looks.get(look))) is None:
            text = tab.probe("page").lower()
            texts = [page.heading, *page.columns, *(control.name for control in page.controls if control.is_field)]
            shown = frozenset(sign for sign in texts if sign.lower() in text)
            place = self.places[key] = Place([Move(do="open", text=self._address(page.url, tab))], page, shown=shown)
            self._looks.setdefault(look, place)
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


def _ways_on(place: Place, page: Snapshot, scripted: ScriptedLinks) -> Iterator[Control]:
    """A vast page, such as a reference manual, is slow to open and read, so it is not opened again."""
    links = [link for link in page.controls if link.href]
    if len(page.controls) > _VAST:
        yield from (link for link in links if urlsplit(link.href).path != urlsplit(page.url).path)
    else:
        yield from (link for link in links if not mentions(urlsplit(link.href).path, "api_viewers"))
        yield from scripted.links(place, page)
