"""A fix counts if its tests pass again with it, assert what they did before, and go red when it is sabotaged."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ....core.words import counted
from .mending import Mending, summary
from .rewriting import Fix
from .runners import Sabotage
from .selectors import parts_of
from .steps import finds
from .watching import Given, Outcome, Place, Refusal, Step, Use, vocabulary

_MOST_TRIES = 3


@dataclass
class Proving:
    mending: Mending
    passed: dict[str, Outcome] = field(default_factory=dict)
    """The tests that were red, and have passed twice."""
    flaws: dict[Fix, Refusal] = field(default_factory=dict)
    proofs: dict[Fix, tuple[str, str]] = field(default_factory=dict)
    """The test that was sabotaged, and how."""
    refusals: dict[str, Refusal] = field(default_factory=dict)
    _tried: dict[Fix, list[str]] = field(default_factory=dict)

    def prove(self) -> None:
        self._confirm()
        while fixes := list(filter(self._lacks_proof, self.mending.fixes)):
            self._sabotage(fixes)
        for test in self.passed:
            if fallen := [fix for fix in self._fixes_of(test) if fix in self.flaws]:
                self.refusals[test] = self.flaws[fallen[0]]

    def tests_of(self, fix: Fix) -> list[str]:
        """Those that need it, and need no fix that has fallen."""
        needs = {test: self._fixes_of(test) for test in self.passed if test not in self.refusals}
        return [test for test, fixes in needs.items() if fix in fixes and self.flaws.keys().isdisjoint(fixes)]

    def _fixes_of(self, test: str) -> list[Fix]:
        needed = self.mending.needs.get(test, [])
        return [fix for fix in self.mending.fixes if fix in needed or _uses_of(fix, self.passed[test])]

    def _lacks_proof(self, fix: Fix) -> bool:
        tests = self.tests_of(fix)
        return bool(tests) and (fix not in self.proofs or self.proofs[fix][0] not in tests)

    def _confirm(self) -> None:
        """Runs the mended tests again, and with them the green ones that a fix reaches."""
        first, fixes, runner = self.mending.first, self.mending.fixes, self.mending.runner
        mended = [test for test in self.mending.needs if self.mending.latest[test].status == "passed"]
        green = [test for test in first if first[test].status == "passed"]
        reached = [test for test in green if any(fix.replaces(s) for fix in fixes for s in _steps(first[test]))]
        if not mended:
            return
        runner.progress(f"Confirming with {counted(len(mended + reached), 'test')}")
        again = runner.run_tests(mended + reached)
        for test, outcome in ({test: first[test] for test in green} | again).items():
            if outcome.status == "passed":
                self._audit(outcome)
                self.passed |= {test: outcome} if test in mended else {}
            elif test in mended:
                reason = f"Repaired, it passed once. It may use up its data, for the second time {summary(outcome)}"
                self.refusals[test] = Refusal("unproved", reason)
            else:
                for fix in (fix for fix in fixes if any(use.error for use in _uses_of(fix, outcome))):
                    self.flaws[fix] = Refusal("unproved", f"{fix.finding} But {fix.new} turns {test} red.")

    def _audit(self, outcome: Outcome) -> None:
        for fix in self.mending.fixes:
            for use in outcome.uses:
                if harm := _harm(fix, use):
                    self.flaws[fix] = Refusal("meaning", f"{fix.finding} But with {fix.new}, {outcome.test} {harm}.")
                elif place := _stale_twin(fix, use):
                    reason = f"{fix.finding} The check that it is absent, at {place}, would pass whatever is shown."
                    self.refusals[outcome.test] = Refusal("meaning", reason)
                    if _uses_of(fix, outcome):
                        self.flaws[fix] = self.refusals[outcome.test]

    def _sabotage(self, fixes: list[Fix]) -> None:
        """One run, in which each fix has a test to itself. One that gets none waits for the next run."""
        aims: dict[str, tuple[Fix, Sabotage]] = {}
        for fix in fixes:
            tried = self._tried.setdefault(fix, [])
            places = {test: _place(fix, self.passed[test]) for test in self.tests_of(fix) if test not in tried}
            untried = sorted(filter(places.get, places), key=lambda test: len(self.passed[test].uses))
            if not untried or len(tried) >= _MOST_TRIES:
                reason = f"The test passes with {fix.new}, but does not go red when that step is sabotaged."
                self.flaws[fix] = Refusal("unproved", f"{fix.finding} {reason}")
            elif test := next((test for test in untried if test not in aims), None):
                tried.append(test)
                aims[test] = fix, Sabotage(place=places[test][0], values=fix.new_values)
        if aims:
            self.mending.runner.progress(f"Sabotaging {counted(len(aims), 'repair')}")
        outcomes = self.mending.runner.run_tests(list(aims), {test: aim for test, (_, aim) in aims.items()})
        for test, outcome in outcomes.items():
            if outcome.status == "failed" and (hit := next((use for use in outcome.uses if use.sabotaged), None)):
                skipped = f"the {hit.verb} and the actions after it are skipped"
                self.proofs[aims[test][0]] = test, skipped if hit.is_action else "the element is removed"


def _place(fix: Fix, outcome: Outcome) -> list[Place]:
    """Where the test made a locator with it that found something."""
    return [step.stack[0] for use in outcome.uses if not use.is_empty for step in use.steps if fix.made(step)][:1]


def _steps(outcome: Outcome) -> Iterator[Step]:
    return (step for use in outcome.uses for step in use.steps)


def _uses_of(fix: Fix, outcome: Outcome) -> list[Use]:
    return [use for use in outcome.uses if any(map(fix.made, use.steps))]


def _words(step: Step) -> list[Given]:
    parts = parts_of(str(step.subject)) if step.method == "locator" else []
    return [part.value for part in parts if part.is_words] + [step.words] * (step.words is not None)


def _harm(fix: Fix, use: Use) -> str:
    """What the fix does to a check that it reaches, perhaps through a page object or a helper."""
    for index, step in enumerate(use.steps):
        if fix.made(step) and not use.is_action and use.verb not in vocabulary("waits"):
            old = fix.undone(step)
            is_about_words = use.is_about_presence or old.method in ("get_by_text", "locator")
            if is_about_words and _words(old) and _words(old) != _words(step):
                return "would assert other words"
            on_page = [one for one in use.scene if not one.frames] if index == use.reached else []
            if any(finds(old, one, use.test_id_attribute) for one in on_page):
                return "would find nothing where the old locator finds something, and so pass"
    return ""


def _stale_twin(fix: Fix, use: Use) -> str:
    """The place of a check for absence that asks, elsewhere, for just what the fix has shown to be out of date."""
    if fix.was_ambiguous or use.error or not use.is_empty:
        return ""
    step = use.steps[use.reached]
    is_twin = (step.method, step.subject, step.words) == (fix.old.method, fix.old.subject, fix.old.words)
    return "".join(f"{path}:{line}" for path, line in step.stack[:1]) if is_twin else ""
