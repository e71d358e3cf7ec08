"""A requirement's ties to the project's code, its API and the tests that it had already. They decide nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from ...core.knowledge import ExistingTest, Knowledge, Route, Tie
from ...core.matrix import Link, LinkKind, Missing
from ...core.record import digest
from ...core.requirements import Requirement
from .chain import REWORDED
from .records import NOBODY
from .routes import Routes


def _kind(origin: str) -> LinkKind:
    return "code" if origin == "code" else "api"


def _route_link(route: Route) -> Link:
    title = "; ".join(filter(None, [route.name, f"needs {', '.join(route.needs)}" * bool(route.needs)]))
    path, line = route.source.path, route.source.line
    return Link(kind=_kind(route.origin), name=str(route), title=title, path=path, line=line, state="matched")


def _tie_link(tie: Tie) -> Link:
    side, state = tie.side, "agrees" if tie.agrees else "disagrees"
    path, line = side.source.path, side.source.line
    return Link(kind=_kind(side.origin), name=tie.subject, title=side.says, path=path, line=line, state=state)


def _test_link(test: ExistingTest, via: Collection[str] = ()) -> Link:
    state = "skipped" if test.skipped else "unproved"
    title = test.framework + ", with no assertion in its body" * (not test.checks)
    path, line = test.source.path, test.source.line
    return Link(kind="existing_test", name=test.name, title=title, path=path, line=line, state=state, via=list(via))


class Surroundings:
    def __init__(self, knowledge: Knowledge, own: Collection[str]) -> None:
        """`own` are the files that are traced as Surveyor's scenarios and tests."""
        self._knowledge = knowledge
        self._routes = Routes([*knowledge.routes, *knowledge.endpoints], knowledge.facts)
        self._tests = [test for test in knowledge.tests if test.source.path not in own]
        self._ties: dict[str, list[Tie]] = defaultdict(list)
        self._naming: dict[str, list[int]] = defaultdict(list)
        self._covering: dict[str, list[int]] = defaultdict(list)
        for tie in knowledge.ties:
            self._ties[tie.requirement].append(tie)
        for number, test in enumerate(self._tests):
            for name in test.requirements:
                self._naming[name].append(number)
            for route in () if test.requirements else test.covers:  # A test that says what it is for is believed.
                self._covering[route].append(number)

    def links(self, requirement: Requirement) -> Iterator[Link]:
        for tie in self._ties.get(requirement.id, ()):
            yield _tie_link(tie).outdated(f"{REWORDED} it was compared." * (tie.digest != digest(requirement.text)))
        routes = self._routes.of(requirement)
        yield from map(_route_link, routes)
        tests: dict[int, list[str]] = {number: [] for number in self._naming.get(requirement.id, ())}
        for route in dict.fromkeys(map(str, routes)):
            for number in self._covering.get(route, ()):
                tests.setdefault(number, []).append(route)
        yield from (_test_link(self._tests[number], via) for number, via in tests.items())

    def everything(self) -> Iterator[tuple[str, Link]]:
        """All that could be tied, with the id that it names. Routes in the code are too many to be asked for."""
        yield from ((name, _test_link(test)) for test in self._tests for name in test.requirements or [NOBODY])
        yield from (
            (NOBODY, _route_link(route).model_copy(update={"state": ""})) for route in self._knowledge.endpoints
        )


def disagreements(links: list[Link]) -> Iterator[Missing]:
    for link in links:
        if link.state == "disagrees":
            yield Missing(kind="disagreement", message=f"{link.place} says otherwise of {link.name}: {link.title}.")
