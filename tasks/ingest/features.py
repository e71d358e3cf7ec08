"""Gherkin scenarios as existing tests, read with Cucumber's own parser."""

import re
from collections.abc import Iterator
from typing import Any

from gherkin.errors import ParserError
from gherkin.parser import Parser
from gherkin.token_matcher import TokenMatcher
from gherkin.token_matcher_markdown import GherkinInMarkdownTokenMatcher

from ...core.files import read_text
from ...core.knowledge import ExistingTest
from ...core.record import Source
from ...sensors.redaction import Redactor
from .mentions import Mentions
from .sources import SourceFile, refusal

_SKIPS = {"skip", "ignore", "wip", "pending", "disabled"}
_ADDRESS = re.compile(r"""(?:\b(GET|POST|PUT|PATCH|DELETE)\b[^"'/]{0,20})?(?<![^\s"'])(/[\w/<>{}.-]*[\w/>}])""")


def read_feature(file: SourceFile, mentions: Mentions) -> list[ExistingTest]:
    matcher = GherkinInMarkdownTokenMatcher() if file.path.suffix.lower() == ".md" else TokenMatcher()
    try:
        document: Any = Parser().parse(read_text(file.path), matcher)
    except ParserError as error:
        first: Any = next(iter(getattr(error, "errors", [error])))
        said = re.sub(r"(?s)^expected: .*?, got '.*", "this line cannot stand here", str(first).partition("): ")[2])
        cause = f"line {first.location['line']} is not valid Gherkin ({said.partition(', expected')[0][:120]})"
        raise refusal(file, cause, "feature_invalid") from None
    feature = document.get("feature")
    return [_test(file, *found, mentions) for found in _scenarios([feature], [])] if feature else []


def _scenarios(above: list[Any], background: list[Any]) -> Iterator[tuple[list[Any], list[Any]]]:
    """Each scenario after its feature and rule, with the steps that come before its own."""
    for child in above[-1]["children"]:
        if "background" in child:
            background = background + child["background"]["steps"]
        elif "rule" in child:
            yield from _scenarios([*above, child["rule"]], background)
        else:
            yield [*above, child["scenario"]], background


def _test(file: SourceFile, levels: list[Any], background: list[Any], mentions: Mentions) -> ExistingTest:
    scenario = levels[-1]
    tags = [tag["name"][1:] for one in (*levels, *scenario["examples"]) for tag in one.get("tags", [])]
    titles = [level["name"] for level in levels if level.get("name")]
    checks, mood = 0, ""
    for step in scenario["steps"]:
        mood = mood if step["keywordType"] in ("Conjunction", "Unknown") else step["keywordType"]
        checks += mood == "Outcome"
    addresses = [found for step in (*background, *scenario["steps"]) for found in _ADDRESS.findall(step["text"])]
    visits = [f"{method or 'GET'} {_without_tokens(re.sub(r'<(.*?)>', '{}', path))}" for method, path in addresses]
    return ExistingTest(
        framework="gherkin",
        name=" › ".join(titles),
        source=Source(path=file.name, line=scenario["location"]["line"]),
        requirements=mentions.ids([*tags, *titles, scenario["description"]]),
        tags=list(dict.fromkeys(tags)),
        visits=list(dict.fromkeys(visits)),
        cases=sum(len(table["tableBody"]) for table in scenario["examples"]) if scenario["examples"] else 1,
        checks=checks,
        skipped=bool(_SKIPS.intersection(tags)),
    )


def _without_tokens(path: str) -> str:
    return Redactor().url(f"http://{path}").removeprefix("http://")
