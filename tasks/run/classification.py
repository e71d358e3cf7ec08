"""Why a test went red. Each class needs its own evidence, and without any the change is `undetermined`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...core.assets import VerificationAsset
from ...core.results import Change, Observation, Outcome, Verdict
from ...core.rulings import Rulings
from ...core.scenarios import Scenario, Step
from ...core.sightings import Miss
from ...core.words import counted

Class = tuple[Change, list[str]]
_SHOWN = 3


@dataclass(frozen=True)
class Circumstances:
    """What is known beyond a test's own outcome. The mappings are by requirement."""

    scenarios: Mapping[str, Scenario]
    assets: Mapping[str, VerificationAsset]
    outcomes: Mapping[str, Outcome]
    rulings: Rulings
    entry: Callable[[], int]
    """The status that the application's first page answers with; 0 for no answer."""

    def classify(self, verdict: Verdict) -> Verdict:
        outcome = verdict.outcome
        if not outcome or outcome.status in ("passed", "skipped") or verdict.basis == "proposed":
            return verdict
        change, because = (
            _flaky(outcome)
            or self._environment(outcome)
            or self._ruled(verdict)
            or self._defect(verdict.id, outcome)
            or _implementation(outcome)
            or ("undetermined", [f"Nothing shows whether the application is wrong or only different. {outcome.where}."])
        )
        return verdict.model_copy(update={"change": change, "because": because})

    def _environment(self, outcome: Outcome) -> Class | None:
        last = outcome.last
        if outcome.status == "red":
            return None
        if outcome.status == "in_doubt" or (outcome.status == "unreachable" and not _crashed(last)):
            return "environment", [f"The application gave no answer of its own: {outcome.message}."]
        if last and last.page == "challenge":
            return "environment", [f"Something stands before the application: {outcome.message}."]
        if not outcome.sensor and not any(one.status == "passed" for one in self.outcomes.values()):
            status = self.entry()
            if not 0 < status < 404:
                return "environment", [f"No test passed, and the first page gives {status or 'no answer'}."]
        return None

    def _ruled(self, verdict: Verdict) -> Class | None:
        ruling = self.rulings.on(verdict)
        if ruling and ruling.answer in ("defect", "intent"):
            why = f" ({ruling.reason})" if ruling.reason else ""
            change = "defect" if ruling.answer == "defect" else "intent"
            return change, [f"A person has decided: {ruling.meaning}{why}."]
        return None

    def _defect(self, name: str, outcome: Outcome) -> Class | None:
        if outcome.status == "red":
            known = self.assets[name].state == "red"
            before = "It has never passed." if known else "It passed, and was proved, with the same wording."
            twice = ["It was red again on new records."] * (outcome.again == "red")
            return "defect", ["Every step before the check went as it was learned.", *twice, before]
        if (last := outcome.last) and _crashed(last):
            return "defect", [f"The application answered {last.answer} at “{last.text}”, and its first page answers."]
        if outcome.status == "blocked" and (culprit := self._culprit(name, outcome)):
            return "defect", [f"It stopped at an action that {culprit} shows to be broken."]
        return None

    def _culprit(self, name: str, outcome: Outcome) -> str:
        """A requirement that has newly failed over the action at which this test stopped."""
        needed = _actions(self._steps(name)[len(outcome.steps) - 1 :][:1])
        for other, its in self.outcomes.items():
            if its.status == its.again == "red" and self.assets[other].state == "proved":
                acts = [step for step in self._steps(other)[: len(its.steps)] if step.role == "when"]
                if needed & _actions(acts[-1:]):
                    return other
        return ""

    def _steps(self, name: str) -> list[Step]:
        return self.scenarios[name].steps if name in self.scenarios else []


def _actions(steps: list[Step]) -> set[tuple[str, str]]:
    writes = ("create", "update", "delete", "switch", "command", "grant", "revoke")
    return {(call.do, call.entity) for step in steps for call in step.calls if call.do in writes}


def _crashed(step: Observation | None) -> bool:
    """Other statuses from 500 on come from what stands in front of the application."""
    return bool(step and step.answer == 500)


def _flaky(outcome: Outcome) -> Class | None:
    if outcome.again == "passed":
        return "flaky", [f"It was {outcome.status}, and then passed on new records with nothing changed."]
    return None


def _implementation(outcome: Outcome) -> Class | None:
    last = outcome.last
    if outcome.status != "lost" or outcome.again not in ("lost", None) or not last:
        return None
    if last.page not in ("ready", "login"):
        return "undetermined", [f"The page was {last.page.replace('_', ' ') or 'not seen'}: it has moved, or is gone."]
    working = f"The page answers {last.answer}, and yet {outcome.message}."
    if not (miss := outcome.miss):
        return "implementation", [working]
    if not miss.newcomers:
        return "undetermined", [working, "Nothing has come in its place, so the feature may be gone."]
    return "implementation", [working, _newcomers(miss)]


def _newcomers(miss: Miss) -> str:
    more = len(miss.newcomers) - _SHOWN
    named = ", ".join(miss.newcomers[:_SHOWN]) + f" and {counted(more, 'other')}" * (more > 0)
    if miss.found:
        return f"Its locator now finds {miss.found}: {named}."
    return f"New on that page since the test was proved: {named}." if miss.was else f"The page has {named}."
