"""Scenarios as Gherkin: one feature for each heading of the requirements."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from gherkin.parser import Parser

from ...core.requirements import Requirement, Review
from ...core.scenarios import Scenario
from ...core.words import identifier, unique

FEATURES = "e2e/features/"
_BY_ROLE = {"given": "Given", "when": "When", "attempt": "When", "then": "Then", "control": "And"}
_BY_MOOD = {"given": "Given", "when": "When"}


def features(review: Review, scenarios: list[Scenario]) -> dict[str, str]:
    by_area: dict[str, list[str]] = {}
    for requirement, scenario in zip(review.requirements, scenarios, strict=True):
        area = _line(requirement.area or PurePosixPath(requirement.source.path).stem)
        by_area.setdefault(area, [f"@area:{identifier(area, 'feature')}", f"Feature: {area}"]).extend(
            ["", *_scenario(requirement, scenario)]
        )
    taken: set[str] = set()
    files = {
        f"{FEATURES}{unique(identifier(area, 'feature'), taken)}.feature": "\n".join(lines) + "\n"
        for area, lines in by_area.items()
    }
    for text in files.values():
        Parser().parse(text)  # Raises rather than leave a file that other tools cannot read.
    return files


def _scenario(requirement: Requirement, scenario: Scenario) -> Iterator[str]:
    if scenario.gap:
        yield f"  # Not automated. {_line(scenario.gap.reason)}"
    tag = re.sub(r"[\s@#]", "_", requirement.id)
    yield f"  @req:{tag}{' @unautomated' if scenario.gap else ''}"
    yield f"  Scenario: {_line(requirement.text)}"
    steps = [(_BY_ROLE[step.role], step.text) for step in scenario.steps]
    if scenario.gap:  # The author's own words, as a start for whoever takes it on.
        read = [(_BY_MOOD.get(claim.mood, "Then"), claim.words) for claim in requirement.claims]
        steps = [("Then", requirement.text)] if requirement.leftover or not read else read
    previous = ""
    for keyword, text in steps:
        yield f"    {'And' if keyword == previous else keyword} {_line(text)}"
        previous = previous if keyword == "And" else keyword


def _line(text: str) -> str:
    return " ".join(text.split())
