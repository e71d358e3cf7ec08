"""Following links as one actor, unseen screens first. It only reads."""

import heapq
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import parse_qsl, unquote, urlsplit

from ...core.appmap import VISITOR, Finding, Move, Screen
from ...core.record import digest
from ...core.words import mentions, split
from ...sensors.locators import steady_words
from ...sensors.page import Control, Snapshot, read_page
from ...sensors.support import Tab
from ...sensors.support.items import MARKER
from ...sensors.support.settings import origin
from .expedition import Expedition

MAX_PAGES_PER_ACTOR = 45
_MAX_DEPTH = 3
_MAX_RECORD_PAGES = 4
_RECORD = 4  # The rank of a link into an existing record.
_MAX_REPEATS = 2  # Pages in one folder that show nothing new, before the rest of the folder is left.
_ID = re.compile(r"\d+|[0-9a-f-]{16,}", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z][A-Za-z_-]{2,}")
_FILE = re.compile(r"\.(?!html?$|php$|aspx?$|jsp$|cgi$|do$)[a-z0-9]{2,4}$")


@dataclass
class Place:
    """A page, and the moves that lead to it."""

    reach: list[Move]
    page: Snapshot
    names: list[str] = field(default_factory=list)
    """The text of links to it."""
    actors: list[str] = field(default_factory=list)
    sources: list["Place"] = field(default_factory=list, repr=False, compare=False)
    """Pages that link to it."""
    shown: frozenset[str] = frozenset()
    """Those of its headings and labels that are printed on the page, and not only told to a screen reader."""

    @property
    def titles(self) -> list[str]:
        title = re.split(r"\s[|·•–—-]\s", self.page.title)[0]
        return list(dict.fromkeys(filter(None, map(steady_words, [self.page.heading, title, *self.names]))))

    def screen(self) -> Screen:
        labels = [control.name for control in self.page.visible if control.is_field and not control.in_chrome]
        fixed = [text for text in (self.page.heading, *self.page.columns[:2], *labels[:1]) if text]
        signs = [text for text in fixed if steady_words(text) == text.strip(" :*") and text in self.shown]
        return Screen(address=self.reach[0].text, names=self.titles[:6], signs=signs, actors=self.actors)


def segments(url: str) -> list[str]:
    """The path's parts, and those of a fragment that is used as a path."""
    parts = urlsplit(url)
    routed = parts.fragment.partition("?")[0] if parts.fragment[:1] in ("/", "!") else ""
    return [unquote(part) for part in f"{parts.path}/{routed.lstrip('!')}".split("/") if part]


def has_id(url: str) -> bool:
    in_query = any(name.lower().endswith("id") and value for name, value in parse_qsl(urlsplit(url).query))
    return in_query or any(_ID.fullmatch(part) or MARKER.search(part) for part in segments(url))


def address_words(url: str) -> str:
    return " ".join([*segments(url), *(value for _, value in parse_qsl(urlsplit(url).query) if "/" not in value)])


def skeleton(page: Snapshot) -> str:
    """What tells one kind of page from another, whatever data it shows."""

    def counts(control: Control) -> bool:
        if MARKER.search(control.name + control.row):
            return False
        if control.href:
            return mentions(control.name, "create") or (control.in_chrome and not has_id(control.href))
        return control.is_typed or not control.row

    return digest(*sorted({f"{c.role} {steady_words(c.label or c.name)}" for c in page.visible if counts(c)}))


def may_follow(expedition: Expedition, link: Control) -> bool:
    if not link.href or origin(link.href) != origin(expedition.config.target.url):
        return False
    own_path = " ".join(split(address_words(expedition.config.target.url)))
    words = f"{link.name} {' '.join(split(address_words(link.href))).removeprefix(own_path)}"
    query = " ".join(name for name, _ in parse_qsl(urlsplit(link.href).query))
    is_file = _FILE.search(urlsplit(link.href).path) and not mentions(link.name, "create")
    return not (expedition.avoids(words) or mentions(f"{words} {query}", "acting") or is_file)


class Crawl:
    """The places found so far, by address pattern, over all actors."""

    def __init__(self, expedition: Expedition) -> None:
        self._expedition = expedition
        self.places: dict[str, Place] = {}

    def walk(self, actor: str) -> None:
        expedition, tab = self._expedition, self._expedition.tabs[actor]
        landing = expedition.sign_in.landing.get(actor, "") if expedition.sign_in else ""
        starts = [expedition.browsing.settings.absolute(address) for address in dict.fromkeys(["", landing])]
        order = count()
        queue = [((-1, 0), next(order), url, 0) for url in starts]
        links: dict[str, list[tuple[str, Place]]] = {self._key(url, tab): [] for url in starts}
        skeletons: set[str] = set()
        repeats: Counter[str] = Counter()
        visits = records = 0
        while queue and visits < MAX_PAGES_PER_ACTOR:
            (rank, _), _, url, depth = heapq.heappop(queue)
            folder = "/".join(segments(url)[: None if urlsplit(url).query else -1])
            exhausted = repeats[folder] >= _MAX_REPEATS and (depth > 1 or urlsplit(url).query)
            if rank == _RECORD and (records := records + 1) > _MAX_RECORD_PAGES:
                continue
            if rank > 0 and (exhausted or depth > _MAX_DEPTH):
                continue
            visits += 1
            place = None
            with expedition.trying(f"open {expedition.browsing.settings.relative(url)}"):
                place = self._visit(actor, url, links[self._key(url, tab)])
            if place is None:
                repeats[folder] += 1
                continue
            page = read_page(tab)
            if (shape := skeleton(page)) in skeletons:
                repeats[folder] += 1
            skeletons.add(shape)
            for link in page.controls:
                if may_follow(expedition, link) and not MARKER.search(link.name + link.href + link.row):
                    if (key := self._key(link.href, tab)) not in links:
                        heapq.heappush(queue, ((self._rank(link, url), depth), next(order), link.href, depth + 1))
                    links.setdefault(key, []).append((link.name, place))
        for key, found in links.items():
            if place := self.places.get(key):
                place.names = list(dict.fromkeys([*place.names, *(name for name, _ in found if len(name) < 40)]))
                place.sources += [source for _, source in found]
        if queue and visits == MAX_PAGES_PER_ACTOR:
            expedition.gap(f"As {actor}, the crawl stopped at {MAX_PAGES_PER_ACTOR} pages, with links left to follow.")

    def _rank(self, link: Control, here: str) -> int:
        """Forms that make something come first; existing records and variants of this page come last."""
        usernames = {actor.username for actor in self._expedition.config.actors.values()}
        if has_id(link.href) or usernames.intersection(segments(link.href)[:-1]):
            return _RECORD
        if mentions(link.name, "create"):
            return 0 if link.visible or link.in_chrome else 2
        if segments(link.href) == segments(here):
            return 3
        return 1 if link.href.startswith(self._expedition.browsing.settings.absolute("./")) else 2

    def _visit(self, actor: str, url: str, links: list[tuple[str, Place]]) -> Place | None:
        expedition, tab = self._expedition, self._expedition.tabs[actor]
        expedition.progress(f"{actor} looks at {urlsplit(url).path}")
        tab.traffic.script_errors.clear()
        status = tab.try_open(url)
        steps = [f"sign in as {actor}"] * (actor != VISITOR)
        steps += [f"open {source.page.url} and follow “{name}”" for name, source in links[:1]] or [f"open {url}"]
        if status >= 500 or (status in (404, 410) and links):
            kind, severity = ("server_error", "high") if status >= 500 else ("broken_link", "medium")
            expedition.find(Finding(kind=kind, severity=severity, url=url, steps=steps, message=f"Status {status}."))
        if status >= 400 or (actor == VISITOR and expedition.config.actors and tab.probe("asksToSignIn")):
            return None
        for message in tab.traffic.script_errors[:1]:
            expedition.find(
                Finding(kind="script_error", severity="medium", url=url, steps=steps, message=message[:200])
            )
        page = read_page(tab)
        same_page = (p for p in self.places.values() if _looks_alike(p.page, page))
        key = self._key(page.url, tab)
        if (place := self.places.get(key) or next(same_page, None)) is None:
            text = tab.probe("page").lower()
            texts = [page.heading, *page.columns, *(control.name for control in page.controls if control.is_field)]
            shown = frozenset(sign for sign in texts if sign.lower() in text)
            place = self.places[key] = Place([Move(do="open", text=self._address(page.url, tab))], page, shown=shown)
        if actor not in place.actors:
            place.actors.append(actor)
        if urlsplit(url).path != urlsplit(page.url).path:
            place.names += [name for name, _ in links if name not in place.names and len(name) < 40]
        return place

    def _address(self, url: str, tab: Tab) -> str:
        address = self._expedition.browsing.settings.relative(url)
        mine = rf"(?<![^/]){re.escape(tab.username)}(?![^/?])"
        return re.sub(mine, "{username}", address) if tab.username and ".." not in address else address

    def _key(self, url: str, tab: Tab) -> str:
        url = self._expedition.browsing.settings.absolute(self._address(url, tab))
        # A word in the query may name another screen. A number, a sort order or an address to return to does not.
        query = sorted(f"{name}={value}" for name, value in parse_qsl(urlsplit(url).query) if _WORD.fullmatch(value))
        return "/".join("*" if _ID.fullmatch(part) else part for part in segments(url)) + "?" + "&".join(query)


def _looks_alike(one: Snapshot, other: Snapshot) -> bool:
    """One page under two addresses that differ only after the path."""
    same_path = urlsplit(one.url).path == urlsplit(other.url).path
    return same_path and (one.heading, one.title) == (other.heading, other.title) and skeleton(one) == skeleton(other)
