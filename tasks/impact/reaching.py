"""Which tests reach a changed file of the application, by what was recorded of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...core.impact import Change, Coverage, Ground, Reason, lines_in
from ...core.knowledge import Route
from ...core.words import some_of
from ...sensors.revisions import Revision
from .checkout import Checkout
from .lines import is_template, lines_in_template, places_in_code
from .python import Place, places_of

_SERVED_AS_THEY_ARE = {"static", "public", "assets", "www"}


@dataclass(frozen=True)
class Effect:
    reason: Reason
    tests: set[str] | None
    """None where nobody knows, and empty where no test gets."""


@dataclass(frozen=True)
class Reaching:
    checkout: Checkout
    coverage: Coverage
    routes: list[Route]
    recorded: Revision
    later: Revision

    def effects(self, change: Change) -> list[Effect]:
        """There are none if only comments or layout have changed."""
        path = change.path
        if change.state == "added":
            return [unknown(path, "is new, so nothing is recorded of it")]
        old, new = self.recorded.text(path), self.later.text(path)
        for way in (self._by_coverage, self._by_template, self._by_asset, self._by_route):
            if (found := way(path, old, new)) is not None:
                return found
        return [unknown(path, "is in no recorded coverage, template or route")]

    def _by_coverage(self, path: str, old: str | None, new: str | None) -> list[Effect] | None:
        always = lines_in(self.coverage.always.get(path, ""))
        ran = {name: always | lines_in(reach.ran.get(path, "")) for name, reach in self.coverage.tests.items()}
        if not (users := {name for name, lines in ran.items() if lines}):
            return None  # Another process may run it, which the tool does not watch.
        measured, places = lines_in(self.coverage.measured.get(path, "")), None
        if old is not None and new is not None:
            places = places_of(old, new) if path.endswith(".py") else places_in_code(old, new, measured)
        effects = []
        for place in [Place([], 0)] if places is None else places:
            line = next((line for line in place.ways_in if line in measured), None)
            tests = users if line is None else {name for name in users if line in ran[name]}
            says = f"runs {path}" if line is None else f"runs the code that changed at {path}:{place.line}"
            effects.append(_effect("coverage", path, place.line, says, tests))
            if not tests and not path.endswith(".py"):  # Nothing here can tell whether the file still loads.
                effects.append(_effect("coverage", path, 0, f"runs {path}", users))
        return effects

    def _by_template(self, path: str, old: str | None, new: str | None) -> list[Effect] | None:
        shown = {name: lines_in(reach.shown.get(path, "")) for name, reach in self.coverage.tests.items()}
        if not is_template(path) or not any(shown.values()):
            return None
        unsure = {name for name, reach in self.coverage.tests.items() if not reach.saw_all}
        lines = None if old is None or new is None else lines_in_template(old, new)
        if lines is None:  # A test may use a template and see none of its text.
            return [unknown(path, "is a template whose logic has changed")]
        effects = []
        for was, line in lines:
            if not (tests := {name for name, its in shown.items() if was in its}):
                return [unknown(path, f"is a template, and no page was seen to hold line {line}", line)]
            effects.append(_effect("template", path, line, f"is shown the text at {path}:{line}", tests | unsure))
        return effects

    def _by_asset(self, path: str, *_: str | None) -> list[Effect] | None:
        parts = PurePosixPath(path).parts
        starts = [index + 1 for index, part in enumerate(parts[:-1]) if part in _SERVED_AS_THEY_ARE]
        if not starts or not (tests := self._requesting("GET", "/".join(parts[starts[-1] :]))):
            return None
        return [_effect("asset", path, 0, f"loads {path}", tests)]

    def _by_route(self, path: str, old: str | None, new: str | None) -> list[Effect] | None:
        """Holds only for a handler that nothing but its routes names."""
        if not path.endswith(".py") or old is None or new is None or (places := places_of(old, new)) is None:
            return None
        effects = []
        for place in places:
            routes = [route for route in self.routes if route.name == place.owner != ""]
            if not routes or not self._is_only_a_handler(place.owner, path, routes):
                return None
            tests = {name for route in routes for name in self._requesting(route.method, route.path)}
            if not tests:  # Another server may call it on their behalf.
                return None
            says = f"requests {some_of(list(map(str, routes)))}, whose handler changed at {path}:{place.line}"
            effects.append(_effect("route", path, place.line, says, tests))
        return effects

    def _is_only_a_handler(self, name: str, path: str, routes: list[Route]) -> bool:
        mentions = {one for one in self.recorded.mentioning(name, "*.py") if not self.checkout.is_surveyors(one)}
        listed = {self.checkout.from_top(route.source.path) for route in routes} - {path}
        named = re.compile(rf"(?<![\"'/])\b{re.escape(name)}\b(?![\"'/])")  # Not as a part of an address.
        own = len(named.findall(self.recorded.text(path) or ""))
        others = (self.recorded.text(other) or "" for other in mentions - listed - {path})
        return own == 1 and not any(map(named.search, others))

    def _requesting(self, method: str, path: str) -> set[str]:
        """From the path's end, since the application may be served under a prefix."""
        wanted = re.compile(
            f"(?:{'GET|HEAD' if method == 'GET' else method.replace('*', '[A-Z]+')}) .*{''.join(_steps(path))}/?"
        )
        return {name for name, reach in self.coverage.tests.items() if any(map(wanted.fullmatch, reach.requests))}


def _steps(path: str) -> Iterator[str]:
    for step in filter(None, path.split("/")):
        yield (
            "(?:/.+)?"
            if re.search(r"[{*\[]", step)
            else f"/(?:{re.escape(step)}{r'|[*]' * bool(re.search('[0-9]', step))})"
        )


def _effect(ground: Ground, path: str, line: int, says: str, tests: set[str]) -> Effect:
    return Effect(Reason(ground=ground, path=path, line=line, says=f"Its test {says}."), tests)


def unknown(path: str, why: str, line: int = 0) -> Effect:
    return Effect(Reason(ground="unknown", path=path, line=line, says=f"{path} {why}."), None)
