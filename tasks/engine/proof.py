"""A test counts once it has been seen to fail: twice green on fresh records, then red under each sabotage."""

from typing import Literal, Protocol

from ...core.assets import Proof
from ...core.record import Record
from ...core.results import Outcome
from ...core.scenarios import Scenario
from ...sensors.support.steps import Job

TRIALS = 2


class Conclusion(Record):
    state: Literal["proved", "red", "blocked", "in_doubt", "unproved"]
    reason: str = ""
    proofs: list[Proof] = []


def _sabotages(scenario: Scenario) -> dict[tuple[str, int], list[int]]:
    """For each sabotage, the checks that must notice it."""
    found: dict[tuple[str, int], list[int]] = {}
    for index, step in enumerate(scenario.steps):
        if step.broken_by:
            found.setdefault((step.broken_by.kind, step.broken_by.step), []).append(index)
    return found


def jobs_for(scenario: Scenario) -> list[Job]:
    sabotaged = [Job(kind, step, max(checks)) for (kind, step), checks in _sabotages(scenario).items()]
    return [*(Job() for _ in range(TRIALS)), *sabotaged]


class PlannedProof:
    """The sabotage is known beforehand, so one round of jobs settles it."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.conclusion: Conclusion | None = None

    def next_jobs(self, outcomes: list[Outcome]) -> list[Job]:
        if not outcomes:
            return jobs_for(self._scenario)
        self.conclusion = conclude(self._scenario, outcomes)
        return []


class Proving(Protocol):
    conclusion: Conclusion | None

    def next_jobs(self, outcomes: list[Outcome]) -> list[Job]: ...


class OnceItPasses:
    """For a test that was red when last tried, and is unchanged. One trial shows whether its proof can begin."""

    def __init__(self, proof: Proving) -> None:
        self._proof, self._has_passed = proof, False
        self.conclusion: Conclusion | None = None

    def next_jobs(self, outcomes: list[Outcome]) -> list[Job]:
        if not outcomes:
            return [Job()]
        if not self._has_passed:
            self.conclusion = conclude_trials(outcomes)
            if self.conclusion:
                return []
            self._has_passed, outcomes = True, []
        jobs = self._proof.next_jobs(outcomes)
        self.conclusion = self._proof.conclusion
        return jobs


def doubt_in(sabotaged: list[Outcome]) -> Conclusion | None:
    """A sabotaged run goes on past its trouble, so only its steps tell of a write that got no answer."""
    for step in (step for outcome in sabotaged for step in outcome.steps if step.status == "in_doubt"):
        return Conclusion(state="in_doubt", reason=f"At “{step.text}”: {step.stopped_by}")
    return None


def conclude_trials(trials: list[Outcome]) -> Conclusion | None:
    """None if they were green, and sabotage is to follow."""
    if odd := next((trial for trial in trials if trial.status not in ("passed", "red")), None):
        return Conclusion(state="in_doubt" if odd.status == "in_doubt" else "blocked", reason=odd.where)
    if len({(trial.status, len(trial.steps)) for trial in trials}) > 1:
        return Conclusion(state="unproved", reason="Two runs of its test disagreed")
    if trials[0].status == "red":
        return Conclusion(state="red", reason=f"The check “{trials[0].steps[-1].text}” does not hold")
    return None


def conclude(scenario: Scenario, outcomes: list[Outcome]) -> Conclusion:
    """`outcomes` are those of `jobs_for`, in order."""
    trials, sabotaged = outcomes[:TRIALS], outcomes[TRIALS:]
    if ended := conclude_trials(trials) or doubt_in(sabotaged):
        return ended
    unwatched = [step for step in scenario.steps if step.role == "then" and not step.broken_by]
    if unwatched or not sabotaged:
        return Conclusion(state="unproved", reason="No sabotage is known for one of its checks")
    proofs = []
    for ((kind, step), checks), outcome in zip(_sabotages(scenario).items(), sabotaged, strict=True):
        for check in checks:
            seen = outcome.steps[check] if check < len(outcome.steps) else None
            if not (seen and seen.role == "then" and seen.status == "red"):
                why = " ".join(seen.seen[-1:]) if seen else outcome.message
                went = "stayed green" if seen and seen.status == "passed" else f"was not reached ({why})"
                reason = (
                    f"With “{scenario.steps[step].text}” sabotaged, the check “{scenario.steps[check].text}” {went}"
                )
                return Conclusion(state="unproved", reason=reason)
        texts = [outcome.steps[check].text for check in checks]
        proofs.append(Proof.model_validate({"sabotage": kind, "step": outcome.steps[step].text, "checks": texts}))
    return Conclusion(state="proved", proofs=proofs)
