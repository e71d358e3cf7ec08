"""The search for repairs, one test and one stopping place at a time.

A test's repairs are kept only once it passes with them, so a search that ends nowhere leaves nothing behind. All tests
first try what is cheap, a control found again. Exploration then runs once, for the entities of those that are left.
"""

import time
from collections.abc import Iterator
from itertools import chain

from ....core.appmap import AppMap
from ....core.results import Outcome
from ....core.rulings import Rulings
from ....sensors.support.items import MARKER
from .bench import Bench, Case, Draft
from .meaning import goes_the_old_way, named_and_gone
from .options import Options
from .stops import Stop

_MAX_STOPS = 20
_SHARE_FOR_EXPLORING = 0.6
_WORTH_EXPLORING = ("removed", "not_a_locator", "unproved")


class Mender:
    def __init__(self, bench: Bench, rulings: Rulings, budget: float) -> None:
        self._bench, self._rulings = bench, rulings
        self._deadline = time.monotonic() + budget
        self._learned: AppMap | None = None
        self.draft: Draft = {}
        self.stops: dict[str, Stop] = {}
        """By test."""

    def mend(self, cases: list[Case]) -> None:
        bench = self._bench
        self._go_through(cases)
        left = [case for case in cases if (stop := self.stops.get(case.test)) and stop.obstacle in _WORTH_EXPLORING]
        left = [case for case in left if case.asset.state == "proved"]
        if left and (seconds := (self._deadline - time.monotonic()) * _SHARE_FOR_EXPLORING) > 0:
            self._learned = bench.means.relearn(bench.app, self._doubted(left), seconds)
            self._go_through(left)

    def try_out(self, draft: Draft, cases: list[Case]) -> None:
        """Take these repairs, and look for no others."""
        self.draft = draft
        for case, outcome in zip(cases, self._bench.attempt(draft, *cases), strict=True):
            try:
                self._require_pass(case, draft, outcome, "")
            except Stop as stop:
                self.stops[case.test] = stop

    def _doubted(self, cases: list[Case]) -> set[str]:
        """The entities of the steps from the one that stopped on: there may be more trouble behind it."""
        steps = [step for case in cases for step in case.scenario.steps[max(len(case.outcome.steps) - 2, 0) :]]
        return {call.entity for step in steps for call in step.calls if call.entity}

    def _go_through(self, cases: list[Case]) -> None:
        for case in cases:
            self.stops.pop(case.test, None)
            try:
                self.draft = self._way_through(case)
            except Stop as stop:
                self.stops[case.test] = stop
            went = self.stops[case.test].obstacle if case.test in self.stops else "passes"
            self._bench.trial.progress(f"{case.verdict.id} {went}")

    def _way_through(self, case: Case) -> Draft:
        draft, detour = self.draft, ""
        (outcome,) = self._bench.attempt(draft, case)
        for _ in range(_MAX_STOPS):
            if outcome.status not in ("lost", "blocked"):
                break
            before, (mended, outcome) = outcome, self._one_step(case, draft, outcome)
            detour = detour or (before.status == "blocked" and self._detour(case, draft, mended)) or ""
            draft = mended
        self._require_pass(case, draft, outcome, detour)
        return draft

    def _one_step(self, case: Case, draft: Draft, outcome: Outcome) -> tuple[Draft, Outcome]:
        """The first option with which the test gets further; for lack of any, one that leads it to fail."""
        failing = None
        for option in self._options(case, draft, outcome):
            if time.monotonic() > self._deadline:
                raise Stop("unproved", "The time ran out. Apply what was found and heal again, or raise --budget.")
            (tried,) = self._bench.attempt(option, case)
            if tried.status == "red":
                failing = failing or (option, tried)
            elif _is_further(tried, outcome):
                return option, tried
        if failing:
            return failing
        raise _stop_at(case, outcome)

    def _options(self, case: Case, draft: Draft, outcome: Outcome) -> Iterator[Draft]:
        options = Options(self._bench, case, outcome, draft, self._rulings.on(case.verdict))
        return chain(options.by_likeness(), options.by_relearning(self._learned) if self._learned else ())

    def _detour(self, case: Case, before: Draft, after: Draft) -> str:
        """The part that now goes another way, although nothing on the old one was missing."""
        maps = self._bench.map_with(before), self._bench.map_with(after)
        return next((part.name for part in case.parts(self._bench.app) if not goes_the_old_way(part, *maps)), "")

    def _require_pass(self, case: Case, draft: Draft, outcome: Outcome, detour: str) -> None:
        """And that it passes with the meaning that it had."""
        if outcome.status != "passed":
            raise _stop_at(case, outcome)
        if case.asset.state == "red":
            raise Stop("unproved", "It has never passed before, so `surveyor verify` must prove it.")
        if (ruling := self._rulings.on(case.verdict)) and ruling.answer == "implementation":
            return
        if detour:
            reason = f"The old way for “{detour}” is still there and does not work, while another does."
            raise Stop("meaning", reason, ("implementation", "defect"))
        app, after = self._bench.app, self._bench.map_with(draft)
        for part in case.parts(app):
            if words := named_and_gone(case.scenario.text, part, app, after):
                reason = f"The requirement names “{words}”, and the new way does without it."
                raise Stop("meaning", reason, ("implementation", "intent", "defect"))


def _is_further(tried: Outcome, before: Outcome) -> bool:
    if tried.status == "passed" or len(tried.steps) != len(before.steps):
        return tried.status == "passed" or len(tried.steps) > len(before.steps)
    return MARKER.sub("", tried.message) != MARKER.sub("", before.message)


def _stop_at(case: Case, outcome: Outcome) -> Stop:
    where = MARKER.sub("…", outcome.where).rstrip(".")
    if outcome.status == "red" and case.asset.state == "red":
        return Stop("unproved", "It has never passed, so no repair can be proved by it. `surveyor verify` renews it.")
    if outcome.status == "red":
        return Stop(
            "meaning", f"A way was found, and with it the unchanged check fails. {where}.", ("intent", "defect")
        )
    if outcome.status != "lost":
        return Stop("not_a_locator", f"No control is missing, and no other way gets it further. {where}.")
    if "frame is the confirmed cause" in outcome.message:
        return Stop("frame", f"The control is behind a frame boundary, which no repair crosses. {where}.")
    # What a test only sets up with has a requirement of its own, or is nobody's concern.
    own = outcome.last and outcome.last.role != "given"
    return Stop(
        "removed",
        f"Nothing stands for what is missing, so it may have been removed. {where}.",
        ("intent", "defect") if own else (),
    )
