"""Addresses as templates, and which known route a call is for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...core.knowledge import Route

_ANY = "{}"


def joined(*parts: str) -> str:
    """A last slash is kept only if the last part that says anything has it."""
    return re.sub(r"/{2,}", "/", "/" + "/".join(filter(None, parts)))


def template(path: str) -> str:
    """`<int:id>`, `:id` and `{id:int}` all become `{id}`."""
    path = re.sub(r"<(?:[^<>:]+:)?(\w+)>|{(\w+):[^}]*}", lambda found: f"{{{found[1] or found[2]}}}", path)
    return joined(re.sub(r"(?<=[/.-]):(\w+)(\([^)]*\))?[?*+]?", r"{\1}", f"/{path}"))


def from_regex(pattern: str) -> str:
    """Each group becomes a parameter."""
    kept, depth = [], 0
    for token in re.findall(r"\(\?P<\w+>|\\.|\[[^\]]*\]|.", pattern.removeprefix("^").removesuffix("$")):
        if depth == 0 and token[0] == "(":
            kept.append(f"{{{token[4:-1]}}}")
        elif depth == 0 and token not in ("?", "+", "*"):
            kept.append(_ANY if re.match(r"\\\w|\[|\.$", token) else token[-1])
        depth += (token[0] == "(") - (token == ")")
    return "".join(kept)


def _steps(path: str) -> list[str]:
    return [_ANY if re.search(r"[{*\[]", part) else part for part in reversed(path.split("/")) if part]


@dataclass
class _Branch:
    further: dict[str, "_Branch"] = field(default_factory=dict)
    routes: list[Route] = field(default_factory=list)

    def all_routes(self) -> Iterator[Route]:
        branches: list[_Branch] = [self]
        for branch in branches:
            yield from branch.routes
            branches += branch.further.values()


class RouteIndex:
    """Paths are compared from their end, so that one whose start is not known can still be found."""

    def __init__(self, routes: Iterable[Route]) -> None:
        self._root = _Branch()
        for route in routes:
            for path in {route.path, route.base + route.path}:
                branch = self._root
                for step in _steps(path):
                    branch = branch.further.setdefault(step, _Branch())
                branch.routes.append(route)

    def serving(self, call: Route) -> list[Route]:
        """The routes that may answer it, those that spell most of it out first."""
        found: list[Route] = []
        for path in dict.fromkeys([call.base + call.path, call.path]):
            branches = [self._root]
            for step in _steps(path):
                found += [one for b in branches for one in b.routes if one.floating]
                branches = [b.further[key] for b in branches for key in dict.fromkeys([step, _ANY]) if key in b.further]
            found += [one for b in branches for one in (b.all_routes() if call.floating else b.routes)]
        methods = {call.method, "GET" if call.method == "HEAD" else "", "*"}
        fitting = [one for one in found if call.method == "*" or one.method in methods]
        return sorted(fitting, key=lambda one: (one.floating, one.path.count("{")))
