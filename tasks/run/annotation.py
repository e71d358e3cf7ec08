"""What a reader needs beside a verdict, noted while the requirement is still the one that was run."""

import re
from difflib import SequenceMatcher

from ...core.requirements import Requirement
from ...core.results import Clause, Verdict
from ...core.risk import risk_of
from ...core.scenarios import Scenario

_WORD = re.compile(r"[^\W_]+(?:['’.-][^\W_]+)*")
_JOINTS = ("and", "but", "then", "so", "that", "or")


def annotated(verdict: Verdict, requirement: Requirement, scenario: Scenario | None) -> Verdict:
    scenario = scenario if scenario and scenario.text == requirement.text else None
    notes: dict[str, object] = {"source": requirement.source, "risk": risk_of(requirement, scenario)}
    notes["sensor"] = scenario.sensor if scenario and not scenario.written else ""
    if scenario and scenario.steps and verdict.outcome:
        notes |= {"clauses": _clauses(verdict, requirement, scenario), "reading": _reading(requirement, scenario)}
    return verdict.model_copy(update=notes)


def _reading(requirement: Requirement, scenario: Scenario) -> list[str]:
    notes = [f"It was taken to mean “{scenario.read_as}”"] * bool(scenario.read_as)
    if not scenario.written:
        notes += [f"By a promoted lesson, “{word}” means “{means}”." for word, means in scenario.meanings.items()]
    notes += [f"“{requirement.motive.strip(' ,.')}” was taken for a motive, and is not checked."] * bool(
        requirement.motive
    )
    if scenario.written and not scenario.written.covers:
        notes.append(f"Which words the steps at {scenario.written.sources[0]} cover is for their author to say.")
    return notes


def _clauses(verdict: Verdict, requirement: Requirement, scenario: Scenario) -> list[Clause]:
    """Surveyor marks only what it planned itself, in a test that is as it wrote it."""
    seen = verdict.outcome.steps if verdict.outcome else []
    as_planned = [step.text for step in seen] == [step.text for step in scenario.steps[: len(seen)]]
    if verdict.basis == "authored" or not as_planned:
        return []
    text = requirement.text
    motive = range(at := text.find(requirement.motive), at + len(requirement.motive))
    words = [word for word in _WORD.finditer(text) if word.start() not in motive]
    # A sentence that was skimmed has words that no claim took. In any other, a paraphrase has only respelt some.
    owners = _owners([word[0].lower() for word in words], scenario.clauses, fill=not scenario.read_as)
    found: list[Clause] = []
    for number, (word, owner) in enumerate(zip(words, owners, strict=True)):
        if owner is None:
            continue
        if number and owners[number - 1] == owner and not found[-1].end <= motive.start < word.start():
            found[-1].end = word.end()
        else:
            steps = [index for index, step in enumerate(scenario.steps) if step.clause == owner]
            found.append(Clause(start=word.start(), end=word.end(), steps=steps))
    return found


def _owners(words: list[str], clauses: list[str], *, fill: bool) -> list[int | None]:
    """For each word, the index of the clause that has it. The longest clause chooses first."""
    owners: list[int | None] = [None] * len(words)
    for index, clause in sorted(enumerate(clauses), key=lambda one: -len(one[1])):
        free = [word if owner is None else "" for word, owner in zip(words, owners, strict=True)]
        matcher = SequenceMatcher(None, free, _WORD.findall(clause.lower()), autojunk=False)
        for start, _, length in matcher.get_matching_blocks():
            owners[start : start + length] = [index] * length
    if fill and (last := next((owner for owner in owners if owner is not None), None)) is not None:
        for number, (word, owner) in enumerate(zip(words, owners, strict=True)):
            if owner is not None:
                last = owner
            elif word in _JOINTS:
                last = next((later for later in owners[number:] if later is not None), last)
            else:
                owners[number] = last
    return owners
