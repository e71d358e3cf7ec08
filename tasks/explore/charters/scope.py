"""A charter in the terms of one project: what lies in its area, and what its risks put first."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from ....core.appmap import AppMap, Screen
from ....core.charters import Charter
from ....core.config import Config
from ....core.knowledge import Knowledge
from ....core.requirements import Requirement
from ....core.words import mentions, split
from ....sensors.support.items import MARKER
from ....sensors.support.secrecy import MASK
from ....sensors.support.settings import Settings
from ..places import ID, segments
from .meaning import Language, Meaning

_MAX_SEGMENT_WORDS = 3  # More is a record's title or a file's name, which may mention anything.
_MAX_NAME_WORDS = 5


@dataclass(frozen=True)
class Background:
    """What the project knows already. A charter reads all this, and changes none of it."""

    config: Config
    app: AppMap
    knowledge: Knowledge
    requirements: list[Requirement]

    def language(self, *nouns: str) -> Language:
        return Language(self.app, self.knowledge, {name: a.role for name, a in self.config.actors.items()}, nouns)


def route(url: str) -> str:
    """An address without its host and all that differs from record to record. Of its query, only what names a page."""
    path = ["*" if ID.fullmatch(part) or MARKER.search(part) or MASK in part else part for part in segments(url)]
    query = "&".join(f"{name}={value}" for name, value in _routing(url))
    return "/" + "/".join(path) + (f"?{query}" if query else "")


def _routing(url: str) -> list[tuple[str, str]]:
    return [pair for pair in parse_qsl(urlsplit(url).query) if mentions(pair[0], "routing") and pair[1].isidentifier()]


def area_nouns(area: str, language: Language) -> list[str]:
    parts = [part.strip() for part in re.split(r",|&|\band\b", area)]
    return [noun for part in parts if (noun := part if part.startswith("/") else language.nouns(part))]


def control_action(text: str, language: Language) -> str:
    """What a control or an address offers to do. Controls have words of their own, such as “New” and “Trash”."""
    said = [action for action in language.actions(text) if action != "view"]
    labelled = [action for action in ("create", "delete") if mentions(text, action)]
    return next(iter([*said[-1:], *labelled]), "")


class Scope:
    def __init__(self, charter: Charter, background: Background) -> None:
        self.charter = charter
        self.background = background
        self._settings = Settings.of(background.config.model_dump())
        covers = charter.covers or area_nouns(charter.area, background.language())
        nouns = [noun for noun in covers if not noun.startswith("/")]
        self.language = background.language(*nouns)
        self._base = segments(self._settings.absolute("./"))
        self._paths = [segments(path) for path in covers if path.startswith("/")]
        self.things = {thing for noun in nouns for thing in self.language.things(noun)[:1]}
        self.risks = [self.language.read(risk) for risk in charter.risks]
        self._prerequisites: set[str] = set()
        for _ in (entities := background.app.entities):
            wanted = [one for one in entities if self.names(one.name) or self.leads_in(one.name)]
            names = [name for one in wanted for name in (one.parent, *one.needs)]
            self._prerequisites |= {thing for name in names for thing in self.language.things(name)}
        self.approaches = self._starts(self._prerequisites)
        """The pages of the records that the area's own live in, or need."""
        self._routes: set[str] = set()
        starts = set(self._starts(self.things))
        self.screens = [one for one in background.app.screens if self.url_of(one.address) in starts or self._shows(one)]
        self._routes = {route(self.url_of(screen.address)) for screen in self.screens}

    def url_of(self, address: str) -> str:
        return self._settings.absolute(address)

    def _starts(self, things: set[str]) -> list[str]:
        """The addresses of these things' lists and forms."""
        entities = [
            entity for entity in self.background.app.entities if things.intersection(self.language.things(entity.name))
        ]
        moves = [reach[0] for entity in entities for reach in (entity.listing.reach, entity.create.reach)]
        return [self.url_of(move.text) for move in moves if move.do == "open"]

    def _shows(self, screen: Screen) -> bool:
        return any(self.holds(self.url_of(screen.address), name) for name in screen.names[:2] or [""])

    def leads_in(self, text: str) -> bool:
        return not self._prerequisites.isdisjoint(self.language.things(text))

    def names(self, text: str) -> bool:
        return not self.things.isdisjoint(self.language.things(text))

    def holds(self, url: str, name: str = "") -> bool:
        """Whether a page is in the area, by its address and its heading or the text of a link to it."""
        path = segments(url)
        if any(own[: len(prefix)] == prefix for prefix in self._paths for own in (path, self.below(url))):
            return True
        named = len(split(name)) <= _MAX_NAME_WORDS and self.names(name)
        return named or route(url) in self._routes or not self.things.isdisjoint(self.things_at(url))

    def below(self, url: str) -> list[str]:
        """The application's own folder says nothing about a page in it."""
        path = segments(url)
        return path[len(self._base) :] if path[: len(self._base)] == self._base else path

    def last_words(self, url: str) -> str:
        """The end of an address, which is where it says what is done."""
        return " ".join([*self.below(url)[-2:], *(value for _, value in _routing(url))])

    def things_at(self, url: str) -> list[str]:
        parts = [*self.below(url), *(value for _, value in _routing(url))]
        return [
            thing for part in parts if len(split(part)) <= _MAX_SEGMENT_WORDS for thing in self.language.things(part)
        ]

    def urgency(self, url: str, name: str) -> int:
        """Nothing, if no risk speaks of a page. Otherwise, the more the worse the risk and the closer the fit."""
        fits = [self._fit(risk, url, name) for risk in self.risks]
        return max((2 * (len(fits) - place) + fit for place, fit in enumerate(fits) if fit), default=0)

    def _fit(self, risk: Meaning, url: str, name: str) -> int:
        words = " ".join([*self.below(url), name])
        on_thing = risk.thing in (*self.things_at(url), *self.language.things(name))
        in_words = not risk.rest.keys().isdisjoint(self.language.terms(words))
        in_action = (control_action(words, self.language) or "view") in dict(risk.needs)
        return 2 if in_words or (on_thing and in_action) else int(on_thing)
