"""From single observations to what somebody did: a page opened, a form sent, a search made."""

from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

import inflection

from ....core.observations import Observation
from ....core.words import mentions
from ....sensors.support.items import MARKER
from .meaning import WITHOUT_THING, Outcome, phrase
from .scope import Scope, control_action, route

_BY_METHOD = {"DELETE": "delete", "PUT": "update", "PATCH": "update"}


@dataclass(frozen=True)
class Deed:
    action: str
    thing: str
    outcome: Outcome
    seen: Observation
    words: frozenset[str]
    """The terms of its address, its page's heading and its controls."""
    fields: tuple[str, ...] = ()

    @property
    def url(self) -> str:
        return asked_for(self.seen) or self.seen.page

    def __str__(self) -> str:
        seen = self.seen
        how = f"{seen.method} {route(self.url)} → {seen.status}" if seen.status else f"at {route(self.url)}"
        ended = {"done": "", "denied": ", turned away", "objected": ", rejected"}[self.outcome]
        return f"{seen.actor or 'somebody'} {phrase('doing', self.action, self.thing)}{ended} ({how})"


def asked_for(seen: Observation) -> str:
    return seen.asked if is_gate(seen) else seen.url


def is_gate(seen: Observation) -> bool:
    """Whether another page was asked for, and the sign-in page came."""
    diverted = seen.type == "page_load" and bool(seen.asked) and route(seen.asked) != route(seen.url)
    return diverted and (seen.asks_to_sign_in or mentions(route(seen.url), "sign_in"))


@dataclass
class _Tab:
    page: Observation | None = None
    fills: list[str] = field(default_factory=list)
    click: str = ""
    sent: str = ""
    """The address of the last write, by which a page that merely follows it is known."""


def find_deeds(observations: list[Observation], scope: Scope) -> list[Deed]:
    tabs: defaultdict[int, _Tab] = defaultdict(_Tab)
    deeds: list[Deed] = []
    for seen in observations:
        tab = tabs[seen.tab]
        if seen.type == "fill" and not seen.failure:
            tab.fills, tab.click = [*tab.fills, seen.text], ""
        elif seen.type == "click" and not seen.failure:
            tab.click = seen.text
        answered = seen.resource in ("document", "data") and 0 < seen.status < 500 and seen.status != 404
        if seen.stored or (answered and seen.is_write):
            deeds += _write(seen, tab, scope)
            tab.fills, tab.click, tab.sent = [], "", seen.url
        elif answered or (seen.type == "page_load" and not (seen.method or seen.failure)):
            deeds += _reads(seen, tab, scope)
        if seen.type == "page_load":
            tabs[seen.tab] = _Tab(seen)
    return deeds


def _write(seen: Observation, tab: _Tab, scope: Scope) -> list[Deed]:
    """What was clicked says most, then where the request went, then the page that it was on."""
    language, page = scope.language, tab.page
    heading, there = (page.text, page.url) if page else ("", "")
    path = scope.last_words(seen.url)
    editing = "update" if seen.stored and "update" in language.actions(" ".join(tab.fills)) else ""
    signing = [a for a in language.actions(f"{tab.click} / {path}") if a in WITHOUT_THING]
    said = [*signing, _BY_METHOD.get(seen.method), *(control_action(text, language) for text in (tab.click, path))]
    made = seen.status == 201 or bool(tab.fills) or seen.resource == "document"
    on_record = seen.resource and route(seen.url).endswith("*")
    default = "sign_in" if page and page.asks_to_sign_in else "update" if on_record else "create" if made else ""
    on_page = control_action(heading, language) if seen.resource == "document" else ""
    if not (action := next(filter(None, [*said, editing, on_page, default]), "")):
        return []
    named = [*language.things(tab.click)[:1], *scope.things_at(seen.url)[::-1], *scope.things_at(there)[::-1]]
    thing = next(iter([*named, *language.things(heading)]), "") or _last_noun(seen.url or there, scope)
    denied = seen.status in (401, 403) and action != "sign_in"
    outcome = "denied" if denied else "objected" if seen.objection or seen.status >= 400 else "done"
    texts = [seen.objection] if outcome == "objected" else [seen.url, heading, tab.click, *tab.fills]
    words = frozenset(language.terms(" ".join([*texts, seen.method, str(seen.status)])))
    fields = tuple(dict.fromkeys(name.strip(" :*") for name in tab.fills if name and not MARKER.search(name)))
    return [Deed(action, "" if action in WITHOUT_THING else thing, outcome, seen, words, fields)]


def _reads(seen: Observation, tab: _Tab, scope: Scope) -> list[Deed]:
    language, url, gate = scope.language, asked_for(seen), is_gate(seen)
    path = scope.last_words(url)
    if "sign_out" in language.actions(path):
        return [Deed("sign_out", "", "done", seen, frozenset())]
    if seen.redirect or (gate and seen.asked == tab.sent) or seen.status not in (0, *range(200, 400), 401, 403):
        return []
    denied = gate or seen.status in (401, 403) or seen.asks_to_sign_in
    heading = "" if denied else seen.text
    thing = next(iter([*scope.things_at(url)[::-1], *language.things(heading)]), "") or _last_noun(url, scope)
    words = frozenset(language.terms(" ".join([*scope.below(url), urlsplit(url).query, heading, tab.click])))
    words |= {seen.method.lower(), str(seen.status)}
    if denied:
        known = gate or seen.status in (401, 403) or scope.things_at(url)
        return [Deed(control_action(path, language) or "view", thing, "denied", seen, words)] if known else []
    if control_action(path, language) in ("create", "delete"):
        return [Deed("form", thing, "done", seen, words)]
    given = [name for name, value in parse_qsl(urlsplit(url).query) if value]
    narrowing = [name for name in given if not (mentions(name, "paging") or mentions(name, "routing") or len(name) < 2)]
    searched = any(mentions(name, "search") for name in given)
    also = ["search"] if searched else ["filter"] if narrowing and tab.click else []
    return [Deed(action, thing, "done", seen, words) for action in ("view", *also)]


def _last_noun(url: str, scope: Scope) -> str:
    """For a thing that the project has no name for."""
    plain = [part.partition(".")[0] for part in scope.below(route(url)) if part != "*"]
    return inflection.singularize(next(filter(None, map(scope.language.nouns, reversed(plain))), ""))
