"""Proposes lessons: the requirements that fell short for one cause, and what would move them all."""

from ...core.record import digest
from ...core.results import Lesson, Lessons, Run, Verdict
from ...reports.advice import advice_for

__all__ = ["propose_lessons"]


def propose_lessons(run: Run, earlier: Lessons | None) -> Lessons:
    """A lesson names no run and no sample value, so the same results give the same record."""
    lessons: dict[str, Lesson] = {}
    for verdict in run.requirements:
        if advice := advice_for(verdict):
            cause = _cause(verdict)
            blank = Lesson(
                id=f"L-{digest(verdict.basis, cause)[:6]}",
                kind=verdict.basis,
                title=f"{advice.title}: {cause}" if cause else advice.title,
                proposal=advice.advice,
                requirements=[],
                evidence=[],
            )
            lesson = lessons.setdefault(blank.id, blank)
            lesson.requirements.append(verdict.id)
            lesson.evidence.append(f"{verdict.id}: {_stopped_at(verdict) or verdict.reason}")
    # A partial run says nothing about the requirements that it left out.
    for old in earlier.lessons if earlier and run.only else []:
        for requirement, evidence in zip(old.requirements, old.evidence, strict=False):
            if requirement not in run.only:
                lesson = lessons.setdefault(old.id, old.model_copy(update={"requirements": [], "evidence": []}))
                lesson.requirements.append(requirement)
                lesson.evidence.append(evidence)
    for lesson in lessons.values():
        pairs = sorted(zip(lesson.requirements, lesson.evidence, strict=True))
        lesson.requirements, lesson.evidence = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return Lessons(
        lessons=sorted(lessons.values(), key=lambda one: (one.kind != "fault", -len(one.requirements), one.id))
    )


def _stopped_at(verdict: Verdict) -> str:
    steps = verdict.outcome.steps if verdict.outcome else []
    return next((f"“{step.text}” did not hold" for step in steps if step.status != "passed"), "")


def _cause(verdict: Verdict) -> str:
    """What requirements must share to teach one lesson."""
    if verdict.basis in ("fault", "blocked"):
        return _stopped_at(verdict)
    return f"“{verdict.words.lower()}”" if verdict.basis in ("no_path", "no_actor") else ""
