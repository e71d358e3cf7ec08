"""A model's answer as a feature file. Its words become the text of steps, and nothing else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...core.model import objects_in
from ...core.requirements import Requirement
from ...core.words import identifier, split, stem, stems
from ..engine.steps import tag_of

MAX_STEPS = 30
MAX_STEP = 400
_MAX_ANSWER = 20_000
_STEP = re.compile(r"(Given|When|Then|And|But) \S.*")


class Unusable(Exception):
    """Why an answer cannot become a proposal."""


class Declined(Exception):
    """The model's own reason for proposing nothing."""


@dataclass(frozen=True)
class Suggestion:
    kind: Literal["reading", "path"]
    steps: list[str]


def read_answer(text: str) -> Suggestion:
    for found in objects_in(text, _MAX_ANSWER):
        match found:
            case {"steps": [_, *_] as steps}:
                return path_of(steps)
            case {"reading": str(sentence)} if sentence.strip():
                return Suggestion("reading", [_step(f"Then it holds that “{sentence.strip()}”")])
            case {"cannot": str(reason)}:
                raise Declined(one_line(reason))
    raise Unusable("It is not one of the three forms of JSON")


def path_of(steps: Sequence[object]) -> Suggestion:
    if len(steps) > MAX_STEPS:
        raise Unusable(f"It has over {MAX_STEPS} steps")
    return Suggestion("path", [_step(step) for step in steps])


def _step(step: object) -> str:
    """One line that starts with a step's keyword can be no tag, comment or second scenario."""
    if not isinstance(step, str) or not step.isprintable() or not _STEP.fullmatch(step.strip()):
        raise Unusable("Each step must be one line that starts with Given, When, Then or And")
    if len(step) > MAX_STEP:
        raise Unusable(f"A step has over {MAX_STEP} characters")
    return step.strip()


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def feature(requirement: Requirement, suggestion: Suggestion, author: str) -> str:
    said = set(stems(" ".join(suggestion.steps)))
    lost = dict.fromkeys(
        word for word in split(requirement.text) if len(word) > 3 and stems(word) and stem(word) not in said
    )
    lines = [
        f"# A {suggestion.kind} proposed by {one_line(author)}. It verifies nothing yet.",
        "# If it tests all that the requirement says, take @proposed away. If not, mend it or delete this file.",
        *[f"# Words of the requirement that it does not use: {', '.join(lost)}"] * bool(lost),
        f"@area:{identifier(requirement.area, 'proposals')}",
        f"Feature: Proposal for {one_line(requirement.id)}",
        "",
        f"  @req:{tag_of(requirement.id)} @proposed",
        f"  Scenario: {one_line(requirement.text)}",
        *(f"    {step}" for step in suggestion.steps),
    ]
    return "\n".join(lines) + "\n"
