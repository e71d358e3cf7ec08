"""What the project's sources tell an exploration: pages that no link may lead to, and limits that no form shows."""

from urllib.parse import urljoin

from ...core.appmap import AppMap
from ...core.knowledge import Attribute, Knowledge, Route
from ...core.words import mentions, split, stems
from ...sensors.page import Control
from .expedition import Expedition
from .places import may_open


def known_pages(knowledge: Knowledge) -> list[Route]:
    """A handler that takes any method may act on a GET, so it counts only if it was seen to draw a page."""
    served = [
        route
        for route in knowledge.routes
        if route.serves == "page" or (route.serves, route.method) == ("unknown", "GET")
    ]
    loaded = [call for call in knowledge.calls if call.serves == "page" and "200" in call.statuses]
    first_hosts = {call.source.path: call.host for call in reversed(loaded)}
    recorded = [call for call in loaded if call.host == first_hosts[call.source.path]]
    return [route for route in (*served, *recorded) if route.method in ("GET", "*") and route.is_concrete]


def leads(expedition: Expedition) -> list[str]:
    """Their addresses inside the target, wanted ones first, without those to which a link would not be followed.

    The first page and the way in are left to the explorer, since opening them may end a session.
    """
    base, pages = expedition.browsing.settings.absolute("./"), known_pages(expedition.knowledge)
    whole = [urljoin(base, route.path) for route in pages]
    if not any(url.startswith(base) for url in whole):  # The application is served below a prefix that its code lacks.
        whole = [urljoin(base, f".{route.path}") for route in pages]
    found = {
        url: expedition.is_wanted(route.path)
        for url, route in zip(whole, pages, strict=True)
        if url.startswith(base) and url.removeprefix(base).strip("#/") and not mentions(route.path, "sign_in")
        if may_open(expedition, url, " ".join(split(route.name)))
    }
    return sorted(found, key=lambda url: not found[url])


def wanted_screens(expedition: Expedition, known: AppMap | None, actor: str) -> list[str]:
    """Those of the earlier map, which a wider crawl than this one may have made."""
    own = [screen for screen in (known.screens if known else ()) if actor in screen.actors and screen.address]
    wanted = [screen for screen in own if any(map(expedition.is_wanted, screen.names))]
    found = {expedition.browsing.settings.absolute(screen.address): screen.names[0] for screen in wanted}
    return [url for url, name in found.items() if may_open(expedition, url, name)]


def add_known_limits(knowledge: Knowledge, nouns: list[str], controls: list[Control]) -> None:
    """Gives a form's fields the limits that the code or a contract has for them, where their markup has none."""
    names = {_spelt(noun) for noun in nouns} - {""}
    about = [schema for schema in knowledge.schemas if names & {_spelt(schema.entity), _spelt(schema.label)}]
    for control in controls:
        own = {_spelt(control.field_name.rpartition("[")[2]), _spelt(control.label)} - {""}
        fields = [one for schema in about for one in schema.fields if own & {_spelt(one.name), _spelt(one.label)}]
        for name, limit in _limits(fields).items():
            control.limits[name] = control.limits.get(name) or limit


def _limits(fields: list[Attribute]) -> dict[str, str]:
    rules = {
        "minlength": max((one.min_length for one in fields if one.min_length is not None), default=None),
        "maxlength": min((one.max_length for one in fields if one.max_length is not None), default=None),
        "min": max((one.minimum for one in fields if one.minimum is not None), default=None),
        "max": min((one.maximum for one in fields if one.maximum is not None), default=None),
    }
    return {name: str(limit) for name, limit in rules.items() if limit is not None}


def _spelt(name: str) -> str:
    return "".join(stems("".join(split(name))))
