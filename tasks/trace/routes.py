"""Which addresses a requirement speaks of. The thing and the action must both fit: a shared word is no tie."""

from collections import defaultdict
from collections.abc import Iterator

from ...core.knowledge import Fact, Route
from ...core.requirements import Requirement
from ...core.words import split, stem
from .deeds import bare, deeds_of, sure_claims
from .seed import rules
from .sentences import Outline


def _key(name: str) -> str:
    """One for "flat page", `flatpages` and `flat-pages`."""
    return stem("".join(split(name)))


class Routes:
    def __init__(self, routes: list[Route], facts: list[Fact]) -> None:
        self._routes = routes
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for number, route in enumerate(routes):
            for subject in _subjects(route):
                self._index[subject].add(number)
        groups = [set(map(_key, [fact.name, *fact.synonyms])) for fact in facts if fact.synonyms]
        self._synonyms = {key: group for group in groups for key in group}

    def of(self, requirement: Requirement) -> list[Route]:
        found = {number for subject in self._spoken_of(requirement) for number in self._index.get(subject, ())}
        return [self._routes[number] for number in sorted(found)]

    def _spoken_of(self, requirement: Requirement) -> Iterator[tuple[str, str]]:
        if not self._routes:
            return
        deeds = deeds_of(requirement, Outline(requirement))
        said = [(action, deed.thing) for deed in deeds for action in (deed.action, _key(deed.verb))]
        for claim in sure_claims(requirement):
            if claim.kind in ("rejects", "create_flawed"):
                owner = claim.slots.get("entity_field", "").rpartition(" ")[0]
                said.append(("create", claim.slots.get("entity", owner)))
            elif claim.kind == "wrong_password":
                said.append(("sign_in", ""))
        for action, thing in said:
            if action in ("sign_in", "sign_out"):
                yield action, ""
            elif words := split(bare(thing).partition(" to ")[0]):
                for key in (_key(" ".join(words)), _key(words[-1])):
                    yield from ((action, name) for name in self._synonyms.get(key, [key]))


def _subjects(route: Route) -> Iterator[tuple[str, str]]:
    """Each action and thing that a route may stand for."""
    segments = [segment for segment in route.path.split("/") if split(segment) or "{" in segment]
    names = [_key(segment.partition(".")[0]) for segment in segments if "{" not in segment]
    if not names:
        return
    on_one = "{" in segments[-1]
    named = [action for action, verbs in rules("verbs").items() if names[-1] in map(_key, verbs)]
    named += [action for action, words in rules("segments").items() if names[-1] in map(_key, words)]
    yield from ((action, "") for action in named if action in ("sign_in", "sign_out"))
    if len(names) > 1:  # As in /notes/{id}/delete and /notes/{id}/pin.
        verb = f"un{names[-1]}" if route.method == "DELETE" else names[-1]
        yield from ((action, names[-2]) for action in [verb, *named * (route.method != "DELETE" or "delete" in named)])
    yield from ((action, names[-1]) for action in rules("methods")["one" if on_one else "all"].get(route.method, ()))
