"""Which requirements are about a command or an API, and the access variants that follow from those about an API."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress

from ...core.appmap import VISITOR, AppMap
from ...core.config import Config
from ...core.contracts import Contract
from ...core.knowledge import Knowledge
from ...core.requirements import Claim, Requirement
from ...core.scenarios import Gap, Scenario, Step
from ...core.words import some_of
from ...sensors.support.programs import launcher
from ..engine.planning.vocabulary import NoPath, Vocabulary
from ..engine.steps import Reader
from ..engine.usecases import variant
from .commands import command_steps
from .requests import Asking, Requesting, asked_by
from .routes import Routes

_OF_A_COMMAND = ("command_", "file_given", "file_made", "file_removed", "file_holds")


class Probing:
    """Without a configuration, it knows no program and no API."""

    def __init__(self, config: Config | None = None, contracts: Sequence[Contract] = ()) -> None:
        self._config, self._apis = config, [*map(Routes, contracts)]
        self._granted: list[tuple[Routes, Asking, str]] = []
        self._denied: set[tuple[str, str]] = set()

    def plan(self, requirement: Requirement, reader: Reader, on_pages: Callable[[Requirement], Scenario]) -> Scenario:
        kinds = {
            "api" if c.kind.startswith("api_") else "command" * c.kind.startswith(_OF_A_COMMAND)
            for c in requirement.claims
        }
        has_pages = not self._config or bool(self._config.target.url)
        if not any(kinds) and has_pages:
            return on_pages(requirement)
        elsewhere = None
        if has_pages and not self._is_configured(requirement.claims):  # It may only look like one.
            claims, leftover = reader(requirement.text)
            elsewhere = on_pages(requirement.model_copy(update={"claims": claims, "leftover": leftover}))
        if elsewhere and (elsewhere.steps or (elsewhere.gap and elsewhere.gap.basis != "partial")):
            return elsewhere
        scenario = Scenario(requirement=requirement.id, text=requirement.text, area=requirement.area)
        scenario.sensor = "api" if "api" in kinds or (self._apis and "command" not in kinds) else "command"
        try:
            scenario.steps = self._steps(requirement, kinds)
            scenario.clauses = [claim.words for claim in requirement.claims]
        except NoPath as missing:
            scenario.gap = Gap(
                basis=missing.basis, reason=f"{missing.reason}.", words=missing.words, offers=missing.offers
            )
        return scenario

    def _is_configured(self, claims: list[Claim]) -> bool:
        programs = [claim.slots["command"].split()[:1] for claim in claims if "command" in claim.slots]
        parts = [part.model_dump() for part in self._config.parts.values()] if self._config else []
        return (
            any(launcher(part, *word) for word in programs if word for part in parts) if programs else bool(self._apis)
        )

    def _steps(self, requirement: Requirement, kinds: set[str]) -> list[Step]:
        if not any(kinds):
            reason = "The target has no pages, and Surveyor cannot read this as being about a command or an API"
            raise NoPath(reason, requirement.text, "partial")
        if requirement.leftover:
            words = " … ".join(requirement.leftover)
            raise NoPath(f"Surveyor cannot read “{words}”", words, "partial")
        if len(kinds) > 1:
            raise NoPath("It is about both a command and an API. Give each a requirement of its own", basis="partial")
        if "command" in kinds:
            return command_steps(requirement.claims, self._config.parts if self._config else {})
        routes = self._api_for(first := requirement.claims[0])
        requesting = self._requesting(routes)
        for requesting.draft.clause, claim in enumerate(requirement.claims):
            asking = None if claim.mood == "then" else _the_one(claim, routes)
            requesting.take(claim, asking)
            if asking and claim is first and claim.mood == "can" and "only" not in claim.slots:
                self._granted.append((routes, asking, requesting.actor(claim)))
            elif asking and claim.mood == "cannot":
                self._denied.add((str(asking), requesting.actor(claim)))
        return requesting.steps()

    def _api_for(self, claim: Claim) -> Routes:
        if not self._apis:
            raise NoPath("No component in surveyor.yaml has an api", claim.words)
        listing = [one for one in self._apis if any(one.find(its.method, its.path) for its in asked_by(claim, one))]
        if len(found := listing or self._apis) > 1:
            names = some_of([one.contract.component for one in found])
            raise NoPath(f"Nothing tells which API is meant, of {names}", claim.words)
        return found[0]

    def _requesting(self, routes: Routes) -> Requesting:
        assert self._config
        return Requesting(self._config, routes, self._words(routes))

    def _words(self, routes: Routes) -> Vocabulary:
        assert self._config
        return Vocabulary(AppMap(), Knowledge(), self._config.api_actors(self._config.parts[routes.contract.component]))

    def variants(self, taken: Collection[str]) -> list[Scenario]:
        """One that fails is a finding, so only writes are tried, and only where the contract asks for credentials."""
        found = {one.requirement: one for granted in self._granted for one in self._variants_of(*granted)}
        return [one for name, one in found.items() if name not in taken]

    def _variants_of(self, routes: Routes, asking: Asking, permitted: str) -> Iterator[Scenario]:
        route, words = routes.find(asking.method, asking.path), self._words(routes)
        if asking.method in ("GET", "HEAD") or permitted == VISITOR or not (route and route.needs):
            return
        outsiders = [name for name in words.actors if words.has_role(name, "outsiders") and name != permitted]
        cast = {"by-visitor": [VISITOR], "by-outsider": outsiders[:1] * (asking.is_on_one and asking.method != "POST")}
        for kind, actor in ((kind, actor) for kind, actors in cast.items() for actor in actors):
            if (str(asking), actor) not in self._denied:
                with suppress(NoPath):
                    (requesting := self._requesting(routes)).cannot(actor, asking, permitted)
                    scenario = variant(str(asking), kind)
                    steps = [step.model_copy(update={"about": scenario.requirement}) for step in requesting.steps()]
                    yield scenario.model_copy(update={"sensor": "api", "steps": steps})


def _the_one(claim: Claim, routes: Routes) -> Asking:
    if len(found := asked_by(claim, routes)) == 1:
        return found[0]
    which = f"It could be {some_of([*map(str, found)])}" if found else "The contract has no operation for it"
    raise NoPath(f"{which}. Name the request, as in GET /things/{{id}}", claim.words)
