"""Scenarios as Gherkin: one feature for each heading of the requirements."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from gherkin.parser import Parser

from ...core.requirements import Requirement, Review
from ...core.scenarios import Scenario
from ...core.words import identifier, unique
from ...core.written import Written
from ..engine.steps import FEATURES, tag_of

_BY_ROLE = {"given": "Given", "when": "When", "attempt": "When", "then": "Then", "control": "And"}
_BY_MOOD = {"given": "Given", "when": "When"}


def features(review: Review, scenarios: list[Scenario], written: Written) -> dict[str, str]:
    """What stands in a person's file is not written again, and their file's name is not used."""
    theirs = {name for one in written.scenarios if not one.proposed for name in one.requirements}
    by_area: dict[str, list[str]] = {}
    for requirement, scenario in zip(review.requirements, scenarios, strict=True):
        if requirement.id in theirs:
            continue
        area = _line(requirement.area or PurePosixPath(requirement.source.path).stem)
        by_area.setdefault(area, [f"@area:{identifier(area, 'feature')}", f"Feature: {area}"]).extend(
            ["", *_scenario(requirement, scenario)]
        )
    taken = {path.removeprefix(FEATURES).removesuffix(".feature").lower() for path in written.paths}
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
    yield f"  @req:{tag_of(requirement.id)}{' @unautomated' if scenario.gap else ''}"
    yield f"  Scenario: {_line(requirement.text)}"
    previous = ""
    for keyword, text in lines_of(requirement, scenario):
        yield f"    {'And' if keyword == previous else keyword} {text}"
        previous = previous if keyword == "And" else keyword


def lines_of(requirement: Requirement, scenario: Scenario) -> list[tuple[str, str]]:
    """The keyword and the text of each step."""
    steps = [(_BY_ROLE[step.role], step.text) for step in scenario.steps]
    if scenario.gap:  # The author's own words, as a start for whoever takes it on.
        read = [(_BY_MOOD.get(claim.mood, "Then"), claim.words) for claim in requirement.claims]
        steps = [("Then", requirement.text)] if requirement.leftover or not read else read
    return [(keyword, _line(text)) for keyword, text in steps]


def _line(text: str) -> str:
    return " ".join(text.split())
