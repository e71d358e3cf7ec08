"""Why a test gets no repair, and what a person is asked about it, if anything."""

from dataclasses import dataclass, field

from ....core.repairs import Obstacle, Unrepaired
from ....core.rulings import Question, Rulings, question_id
from ....core.usecases import Declarations
from .bench import Case

_CHOICES = {
    "defect": "the application is wrong, and the requirement stands",
    "intent": "it was changed on purpose, and the requirement must follow",
    "implementation": "only the way has changed, and the new one is to be taken",
}


@dataclass
class Stop(Exception):
    obstacle: Obstacle
    reason: str
    asks: tuple[str, ...] = ()
    """The classes between which a person must decide."""
    candidates: list[str] = field(default_factory=list)
    """The controls between which a person must."""

    def unrepaired(self, case: Case) -> Unrepaired:
        return Unrepaired(test=case.test, obstacle=self.obstacle, reason=self.reason)

    def question(self, case: Case, rulings: Rulings, declared: Declarations) -> Question | None:
        if not (self.asks or self.candidates) or rulings.on(case.verdict):
            return None
        choices = {str(number): candidate for number, candidate in enumerate(self.candidates, 1)}
        choices |= {answer: _CHOICES[answer] for answer in self.asks}
        kind, text = "ambiguous_verdict", self.reason
        if "intent" in self.asks and not self.candidates:
            kind = "semantic_change"
            if protected := _invariants_at(case, declared):
                kind, text = "invariant_conflict", f"{text} The protected invariant {protected[0]} depends on it."
                choices["intent"] += f"; {protected[0]} stays as it is until `surveyor usecases --accept` changes it"
        known = {"id": question_id(case.verdict), "requirement": case.verdict.id}
        return Question.model_validate(known | {"case": kind, "text": text, "choices": choices})


def _invariants_at(case: Case, declared: Declarations) -> list[str]:
    checked = {case.scenario.requirement, *(step.about for step in case.scenario.steps)}
    return [one.id for one in declared.invariants if one.id in checked or case.verdict.id in one.requirements]
