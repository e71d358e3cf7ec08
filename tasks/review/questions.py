"""The review's open questions, and what people's answers and waivers do to its findings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...core.decisions import Decision, Decisions
from ...core.record import digest
from ...core.requirements import Requirement, ReviewFinding


@dataclass(frozen=True)
class Question:
    id: str
    requirement: str
    rule: str
    question: str
    status: Literal["open", "answered", "settled"]
    """Settled once the requirements no longer raise it. Its answer is kept."""
    answer: str = ""


def with_findings(requirements: Sequence[Requirement]) -> Iterator[tuple[Requirement, ReviewFinding]]:
    return ((requirement, finding) for requirement in requirements for finding in requirement.findings)


def wording_of(name: str, requirements: Sequence[Requirement]) -> str:
    """A digest of all that a finding is about."""
    return _wordings(requirements, {name})[name]


def _wordings(requirements: Sequence[Requirement], names: set[str]) -> dict[str, str]:
    texts = {requirement.id: requirement.text for requirement in requirements}
    about: dict[str, set[str]] = {}
    for requirement, finding in with_findings(requirements):
        if finding.id in names:
            about.setdefault(finding.id, set()).update((requirement.id, *finding.related))
    return {name: digest(*(texts[one] for one in sorted(ids))) for name, ids in about.items()}


def apply_decisions(requirements: Sequence[Requirement], decisions: Decisions) -> None:
    wordings = _wordings(requirements, set(decisions.findings))
    for _, finding in with_findings(requirements):
        if decision := decisions.findings.get(finding.id):
            finding.answer = decision.answer
            if decision.wording == wordings[finding.id]:
                finding.waived = decision.waived
            elif decision.waived:
                finding.message += " It was waived for an earlier wording."


def decision_on(requirement: Requirement, finding: ReviewFinding, decisions: Decisions) -> Decision:
    """The entry for a finding, which is made if there is none."""
    new = Decision(requirement=requirement.id, rule=finding.rule, words=finding.words, question=finding.question)
    return decisions.findings.setdefault(finding.id, new)


def questions(requirements: Sequence[Requirement], decisions: Decisions) -> list[Question]:
    asked: dict[str, Question] = {}
    for requirement, one in with_findings(requirements):
        if one.question and (one.answer or not one.waived):
            status = "answered" if one.answer else "open"
            asked.setdefault(one.id, Question(one.id, requirement.id, one.rule, one.question, status, one.answer))
    for name, kept in decisions.findings.items():
        if kept.answer:
            asked.setdefault(name, Question(name, kept.requirement, kept.rule, kept.question, "settled", kept.answer))
    return list(asked.values())
