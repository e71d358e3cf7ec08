"""An assessment that runs by itself, one phase at a time. What takes a reviewer is never made up."""

from functools import cached_property

from ...core.assessments.assessment import Assessment
from ...core.assessments.deltas import Grade
from ...core.assessments.events import SURVEYOR, Appraise, Decide, Event, Judge, Predict, Revise, Survey
from ...core.model import NoAnswer
from ...core.words import counted, some_of
from .book import Book
from .known import Known, enlisting, remeasuring
from .reviewer import Reviewer


class Waiting(Exception):
    """Why the owed phase has to be left to somebody."""


class Conductor:
    def __init__(self, book: Book, known: Known, reviewer: Reviewer | None = None) -> None:
        self._book, self._known, self._reviewer = book, known, reviewer

    @property
    def assessment(self) -> Assessment:
        return self._book.assessment

    def step(self) -> str:
        """Does what it can of the owed phase. If that is not all of it, says why."""
        phases = {
            "predict": self._predict,
            "survey": self._survey,
            "appraise": self._appraise,
            "deliberate": self._deliberate,
            "revise": self._revise,
            "judge": lambda: self._record(Judge()),
            "decide": self._decide,
        }
        try:
            phases[str(self.assessment.owed)]()
        except Waiting as cause:
            return str(cause)
        except NoAnswer as silence:
            return f"The model did not do it: {silence}."
        return ""

    def _record(self, event: Event) -> None:
        self._book.record(event, SURVEYOR)

    @cached_property
    def _measured(self) -> dict[str, list[Grade]]:
        wanted = self.assessment.lens.dimensions
        return {name: list(measure()) for name, measure in self._known.measures.items() if name in wanted}

    def _predict(self) -> None:
        last = next((one.signals.churn for one in reversed(self.assessment.passes) if one.signals), None)
        self._record(Predict(churn=min(last or 0, 1000), note="Surveyor expects what the last pass had, if any."))

    def _survey(self) -> None:
        if not self._known.units:
            raise Waiting(f"Surveyor cannot list the units of the lens {self.assessment.lens.name}.")
        self._record(Survey(units=self._known.missing_from(self.assessment.inventory)))

    def _appraise(self) -> None:
        inventory = self.assessment.inventory
        done = {(one.unit, one.dimension) for one in inventory.findings.values() if one.by == SURVEYOR}
        grades = [one for found in self._measured.values() for one in found if one.unit in inventory.units]
        if new := [one for one in grades if (one.unit, one.dimension) not in done]:
            self._record(Appraise(findings=new, more=True))
        self._have_the_rest_graded()
        self._record(Appraise(findings=[]))

    def _have_the_rest_graded(self) -> None:
        if self._reviewer:
            self._reviewer.grade()
        if ungraded := self.assessment.inventory.coverage.ungraded:
            cause = "has no text for the model to read" if self._reviewer else "cannot be measured"
            raise Waiting(f"A reviewer has to grade what {cause}: {counted(len(ungraded), 'unit')}.")

    def _deliberate(self) -> None:
        if not self._reviewer:
            raise Waiting("The four voices take a person, an agent or a model. Surveyor does not make them up.")
        self._reviewer.deliberate()

    def _revise(self) -> None:
        if deltas := enlisting(self._known.missing_from(self.assessment.inventory)):
            self._record(Revise(deltas=deltas, more=True))
        if deltas := list(remeasuring(self.assessment.inventory, self._measured)):
            self._record(Revise(deltas=deltas, more=True))
        if not self._reviewer:
            raise Waiting("What follows from the arguments is for a person, an agent or a model to say.")
        self._have_the_rest_graded()
        self._reviewer.revise()

    def _decide(self) -> None:
        assessment, advice = self.assessment, self.assessment.now.advice
        assert advice
        is_spent = assessment.now.number >= assessment.start.max_passes
        if advice.verdict == "escalate" or (advice.verdict == "blocked" and is_spent):
            raise Waiting(f"A person has to decide. {advice.reason}")
        phantoms = {unit.id for unit in assessment.inventory.that_are("phantom")}
        if advice.verdict == "stop" and (real := [unit.id for unit in self._known.units if unit.id in phantoms]):
            raise Waiting(f"A person has to decide. Surveyor knows what was called a phantom: {some_of(real)}.")
        if advice.verdict == "stop" and (missing := self._known.missing_from(assessment.inventory)):
            reason = f"Surveyor knows {counted(len(missing), 'unit')} that the inventory lacks."
            return self._record(Decide(choice="continue", reason=reason))
        return self._record(Decide(choice="stop" if advice.verdict == "stop" else "continue"))
