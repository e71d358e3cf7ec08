"""A pytest plugin for Surveyor's own runs: it notes how each control looks, and what stands where one is missed.

It takes a `Watch` from the run's scratch folder. It only looks, so a test ends the same with it or without.
"""

import ast
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, Locator, Page

from ..core.elements import Element
from ..core.moves import Target
from ..core.record import digest
from ..core.sightings import Candidate, Miss, Sighting, Watch, key_of
from .locators import describe, locate, refs_of, steady_words
from .page import Control, read_page
from .support import Tab
from .support.items import MARKER

_MAX_CANDIDATES = 40
_AN_ID = re.compile(rf"[^/]*(\d|{MARKER.pattern})[^/]*", re.IGNORECASE)


class Witness:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._selectors: dict[str, Target] = {}
        self._sighted: set[tuple[str, str]] = set()
        self._last: tuple[Tab, Locator, bool] | None = None
        self._sightings: list[Sighting] = []
        self._miss: Miss | None = None

    def sought(self, tab: Tab, control: Locator, found: bool) -> None:
        self._last = tab, control, found
        if found and self._watch.sighting and not tab.browsing.tampering and (known := self._identify(control)):
            place = key_of(known[0]), _screen(tab)
            if place not in self._sighted:
                self._sighted.add(place)
                with suppress(Error):
                    self._sight(tab, control, *known)

    def stopped(self) -> None:
        """A step has lost its way. If a locator is why, it is the last that was sought."""
        if self._last and not self._miss and (known := self._identify(self._last[1])):
            with suppress(Error):
                self._miss = self._look(*self._last, *known)

    def testimony(self) -> dict[str, Any]:
        """Fields of the test's `Outcome`. It then starts afresh for the next test."""
        sightings, miss = self._sightings, self._miss
        self._sightings, self._miss, self._last = [], None, None
        return {"sightings": [one.model_dump() for one in sightings], "miss": miss and miss.model_dump()}

    def _identify(self, control: Locator) -> tuple[Target, Page | Locator] | None:
        """The target that a locator was made from, and what it was sought in."""
        page, selector = control.page, f" >> {_selector(control)} >> "
        if not self._selectors:
            self._selectors = {f" >> {_selector(locate(page, one))} >> ": one for one in self._watch.targets}
        places = [(selector.rfind(own), own) for own in self._selectors if own in selector]
        if not places:
            return None
        start, own = max(places, key=lambda place: (place[0] + len(place[1]), len(place[1])))
        return self._selectors[own], page.locator(selector[4:start]) if start else page

    def _sight(self, tab: Tab, control: Locator, target: Target, within: Page | Locator) -> None:
        controls, refs = _controls(tab, within), refs_of(control)
        if it := next((one for one in controls if one.ref in refs), None):
            peers = {_sign(one) for one in controls if one.visible} - {_sign(it)}
            self._sightings.append(
                Sighting(
                    target=key_of(target), screen=_screen(tab), element=_element(it), peers=" ".join(sorted(peers))
                )
            )

    def _look(self, tab: Tab, control: Locator, found: bool, target: Target, within: Page | Locator) -> Miss | None:
        controls, refs = _controls(tab, within), refs_of(control)
        if found and len(refs) < 2:
            return None
        before = self._watch.known.of(target, _screen(tab))
        peers, was = before.peers.split() if before else [], before and before.element
        # The rows of a list differ from run to run, and none of them takes the place of a page's own control.
        own = [one for one in controls if isinstance(within, Locator) or one.stands_alone or one.ref in refs]
        new = [one for one in own if _sign(one) not in peers and (one.visible or one.ref in refs)]
        fitting = [one for one in new if one.visible and (not was or _use(_element(one)) == _use(was))]
        suspects = [one for one in own if one.ref in refs] if found else fitting[:_MAX_CANDIDATES]
        described = [(one, describe(one, within, target.scope)) for one in suspects]
        return Miss(
            target=target,
            found=len(refs) if found else 0,
            was=was,
            newcomers=list(dict.fromkeys(str(_element(one)) for one in [*suspects, *new])),
            candidates=[Candidate(element=_element(one), target=way) for one, way in described if way],
        )


def _selector(locator: Locator) -> str:
    """Playwright shows a locator's selector nowhere but in its repr."""
    return ast.literal_eval(repr(locator).rpartition("> selector=")[2].removesuffix(">"))


def _screen(tab: Tab) -> str:
    return _AN_ID.sub("*", urlsplit(tab.address).path)


def _controls(tab: Tab, within: Page | Locator) -> list[Control]:
    controls = [one for one in read_page(tab).controls if one.ref == one.kin[0]]
    if isinstance(within, Locator):
        inside = refs_of(within.locator("*"))
        return [one for one in controls if one.ref in inside]
    return controls


def _element(control: Control) -> Element:
    """Without all that comes from the application's data, since sightings are committed."""
    own_id = next((one[1:] for one in control.selectors if re.fullmatch(r"#[\w-]+", one)), "")
    test_id = next((found[1] for one in control.selectors if (found := re.search('data-testid="(.*)"', one))), "")
    return Element(
        tag=control.tag,
        role=control.role,
        name=steady_words(control.label if control.is_field else control.name),
        id=own_id,
        field_name=_AN_ID.sub("", control.field_name),
        type=control.type,
        placeholder=steady_words(control.placeholder),
        test_id=test_id,
        href=_AN_ID.sub("*", urlsplit(control.href).path),
        classes=[word for word in control.hint.split() if word not in (own_id, control.field_name) and _steady(word)],
    )


def _steady(word: str) -> bool:
    return steady_words(word) == word


def _use(element: Element) -> str:
    """What is done with it. A link may become a button, and never a text box."""
    if element.role in ("checkbox", "switch") or element.type in ("checkbox", "file"):
        return "attach" if element.type == "file" else "tick"
    if element.role in ("button", "link", "tab", "menuitem") or element.tag in ("a", "button"):
        return "press"
    return "enter"


def _sign(control: Control) -> str:
    element = _element(control)
    return digest(_use(element), (element.wording or element.field_name or " ".join(element.classes)).lower())[:5]


@cache
def _witness() -> Witness:
    return Witness(Watch.model_validate_json(Path(os.environ["SURVEYOR_SCRATCH"], "watch.json").read_bytes()))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Function) -> None:
    scene: Any = getattr(item, "funcargs", {}).get("scene")
    if scene:
        scene.witness = _witness()
