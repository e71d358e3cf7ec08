"""Pages as places: what their addresses say, what they look like, and which links are safe to follow."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from ...core.appmap import Move, Screen
from ...core.record import digest
from ...core.words import lexicon, mentions, split
from ...sensors.locators import steady_words
from ...sensors.page import Control, Snapshot
from ...sensors.support.bounds import WORDS
from ...sensors.support.items import MARKER, Item
from ...sensors.support.secrecy import MASK
from ...sensors.support.settings import origin
from .expedition import Expedition

ID = re.compile(r"\d+|[0-9a-f-]{16,}", re.IGNORECASE)
WORD = re.compile(r"[A-Za-z][A-Za-z_-]{2,}")
_FILE = re.compile(r"\.(?!html?$|php$|aspx?$|jsp$|cgi$|do$)[a-z0-9]{2,4}$")


@dataclass
class Place:
    """A page, and the moves that lead to it."""

    reach: list[Move]
    page: Snapshot
    names: list[str] = field(default_factory=list)
    """The text of links to it."""
    actors: list[str] = field(default_factory=list)
    offered: dict[str, set[str]] = field(default_factory=dict)
    """The names of the controls that each actor sees there."""
    sources: list["Place"] = field(default_factory=list, repr=False, compare=False)
    """Pages that link to it."""
    private: bool = False
    shown: frozenset[str] = frozenset()
    """Those of its headings and labels that are printed on the page, and not only told to a screen reader."""

    @property
    def titles(self) -> list[str]:
        title = re.split(r"\s[|·•‹›«»/–—-]\s", self.page.title)[0]
        return list(dict.fromkeys(filter(None, map(steady_words, [self.page.heading, title, *self.names]))))

    def screen(self) -> Screen:
        labels = [control.name for control in self.page.visible if control.is_field and not control.in_chrome]
        fixed = [text for text in (self.page.heading, *self.page.columns[:2], *labels[:1]) if text]
        signs = [text for text in fixed if steady_words(text) == text.strip(" :*") and text in self.shown]
        return Screen(
            address=self.reach[0].text, names=self.titles[:6], signs=signs, actors=self.actors, private=self.private
        )


def screens_of(places: list[Place]) -> list[Screen]:
    """A screen whose signs are on most other screens too, such as the site's name alone, has none."""
    common = Counter(title for place in places for title in place.titles[:2])
    everywhere = {title for title, count in common.items() if count > max(len(places) * 0.7, 4)}
    screens = [place.screen() for place in places if len(place.reach) == 1]
    shared = Counter(part for screen in screens for part in _subsets(set(screen.signs)))  # Of at most four.
    for screen in screens:
        screen.names = [name for name in screen.names if name not in everywhere] or screen.names[:1] * (
            not screen.address
        )
        if shared[frozenset(screen.signs)] > max(len(screens) / 2, 2):
            screen.signs = []
    return screens


def _subsets(signs: set[str]) -> Iterator[frozenset[str]]:
    return (frozenset(part) for size in range(len(signs)) for part in combinations(signs, size + 1))


def segments(url: str) -> list[str]:
    """The path's parts, and those of a fragment that is used as a path."""
    parts = urlsplit(url)
    fragment = parts.fragment.partition("?")[0] if parts.fragment[:1] in ("/", "!") else ""
    return [unquote(part) for part in f"{parts.path}/{fragment.lstrip('!')}".split("/") if part]


def _names_id(parameter: str) -> bool:
    return parameter.lower().endswith("id")


def has_id(url: str) -> bool:
    query = parse_qsl(urlsplit(url).query)
    in_query = any(_names_id(name) or ID.fullmatch(value) for name, value in query)
    numbered = any(re.fullmatch(r"[a-z]{3,}\d+", part) for part in segments(url)[-1:]) and not url.endswith("/")
    return in_query or numbered or any(ID.fullmatch(part) or MARKER.search(part) for part in segments(url))


def routed(expedition: Expedition, url: str) -> str:
    """The address as it would read with a path, where one script serves every screen and the query says which.

    That is so if the first page is named by a word in its query: after `main.php?id=home`,
    `main.php?id=home&view=users&row=7` reads as `main.php/users?row=7`.
    """
    settings, parts = expedition.browsing.settings, urlsplit(url)
    landings = expedition.sign_in.landing.values() if expedition.sign_in else ()
    homes = [home for home in map(urlsplit, map(settings.absolute, ["", *landings])) if home.path == parts.path]
    at_home = {pair for home in homes for pair in parse_qsl(home.query) if WORD.fullmatch(pair[1])}
    if not at_home:
        return url
    query = [pair for pair in parse_qsl(parts.query) if pair not in at_home]
    route = [(name, value) for name, value in query if WORD.fullmatch(value) and not _names_id(name)]
    path = "/".join([parts.path.rstrip("/"), *(value for _, value in route)])
    return parts._replace(path=path, query=urlencode([pair for pair in query if pair not in route])).geturl()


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
    return may_open(expedition, link.href, link.name)


def may_open(expedition: Expedition, url: str, name: str) -> bool:
    if not url or origin(url) != origin(expedition.config.target.url):
        return False
    if MASK in urlsplit(url).path.partition(";")[0]:  # A secret was a part of it, and no record may hold that.
        return False
    own_path = " ".join(split(address_words(expedition.config.target.url)))
    words = f"{name} {' '.join(split(address_words(url))).removeprefix(own_path)}"
    query = " ".join(key for key, _ in parse_qsl(urlsplit(url).query))
    is_file = _FILE.search(urlsplit(url).path) and not mentions(name, "create")
    is_file = is_file or mentions(" ".join(value for _, value in parse_qsl(urlsplit(url).query)), "export")
    # Only a link that changes something needs a forgery token, and one that is named by a state turns it.
    acts = any(re.search(rf"^token$|{WORDS['token']}", key, re.IGNORECASE) for key in query.split())
    acts = acts or any(name.lower() in answers for answers in lexicon("yes_no").values())
    return not (expedition.avoids(words) or mentions(f"{words} {query}", "acting") or acts or is_file)


def _is_plain(url: str) -> bool:
    """Whether no value in its query is an address, such as one to return to."""
    return not any("/" in value for _, value in parse_qsl(urlsplit(url).query))


def is_about(url: str, item: Item, twin: Item) -> bool:
    """Whether an address holds the part by which this record's address differs from its twin's."""
    if any(marker in urlsplit(url).query for marker in item.markers() if marker in item.address) and _is_plain(url):
        return True
    own, other = segments(item.address), segments(twin.address)
    if own != other:
        length = next((index for index, pair in enumerate(zip(own, other, strict=False)) if pair[0] != pair[1]), 0) + 1
        path = segments(url)
        # The verb may stand before the id, as in /books/show/7 and /books/edit/7.
        verb_first = length == len(own) == len(path) > 2 and (path[: length - 2], path[-1]) == (
            own[: length - 2],
            own[-1],
        )
        return path[:length] == own[:length] or (verb_first and mentions(path[-2], "edit") != mentions(own[-2], "edit"))
    telling = set(parse_qsl(urlsplit(item.address).query)) - set(parse_qsl(urlsplit(twin.address).query))
    return bool(telling) and telling <= set(parse_qsl(urlsplit(url).query))
