"""Gherkin, also in Markdown, as Cucumber's own parser reads it."""

from collections.abc import Iterator
from typing import Any

from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser
from gherkin.token_matcher_markdown import GherkinInMarkdownTokenMatcher

MAX_STEPS = 200_000
_STEP_CHARACTERS = 2000
"""A scenario's texts count as one step more for each so many."""


class NotGherkin(Exception):
    """It quotes no line, since one may hold a password."""

    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


def parse_gherkin(text: str, *, markdown: bool = False) -> Any:
    try:
        document: Any = Parser().parse(text, GherkinInMarkdownTokenMatcher() if markdown else None)
    except (CompositeParserException, ParserException) as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        said = str(first).partition("): ")[2]
        problem = "this line cannot stand here" if said.startswith("expected:") else said.partition(", expected")[0]
        raise NotGherkin(first.location["line"], problem[:120]) from None
    _check_unfolded(document)
    return document


def scenarios_in(document: Any) -> Iterator[tuple[list[Any], list[Any]]]:
    """Each scenario after its feature and its rule, with the steps of their backgrounds."""
    return _below([document["feature"]], []) if document.get("feature") else iter(())


def _below(above: list[Any], background: list[Any]) -> Iterator[tuple[list[Any], list[Any]]]:
    for child in above[-1]["children"]:
        if "background" in child:
            background = background + child["background"]["steps"]
        elif "rule" in child:
            yield from _below([*above, child["rule"]], background)
        else:
            yield [*above, child["scenario"]], background


def _check_unfolded(document: Any) -> None:
    """Backgrounds, inherited tags and examples let a small file stand for a vast one."""
    room = MAX_STEPS
    for levels, background in scenarios_in(document):
        scenario = levels[-1]
        tags = [tag for one in (*levels, *scenario["examples"]) for tag in one.get("tags", [])]
        steps = [*background, *scenario["steps"]]
        size = len(steps) + len(str([steps, tags, [level.get("name") for level in levels]])) // _STEP_CHARACTERS
        room -= size * max(1, sum(len(table["tableBody"]) for table in scenario["examples"]))
        if room < 0:
            problem = f"with backgrounds and examples written out, the file has over {MAX_STEPS:,} steps"
            raise NotGherkin(scenario["location"]["line"], problem)
