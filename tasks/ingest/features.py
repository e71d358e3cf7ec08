"""Gherkin scenarios as existing tests, read with Cucumber's own parser."""

import re
from typing import Any

from ...core.files import read_text
from ...core.formats.features import NotGherkin, parse_gherkin, scenarios_in
from ...core.knowledge import ExistingTest
from ...core.record import Source
from ...sensors.redaction import Redactor
from .mentions import Mentions
from .sources import SourceFile, refusal

_SKIPS = {"skip", "ignore", "wip", "pending", "disabled"}
_ADDRESS = re.compile(r"""(?:\b(GET|POST|PUT|PATCH|DELETE)\b[^"'/]{0,20})?(?<![^\s"'])(/[\w/<>{}.-]*[\w/>}])""")


def read_feature(file: SourceFile, mentions: Mentions) -> list[ExistingTest]:
    try:
        document = parse_gherkin(read_text(file.path), markdown=file.path.suffix.lower() == ".md")
    except NotGherkin as error:
        raise refusal(file, f"line {error.line} is not valid Gherkin ({error.problem})", "feature_invalid") from None
    return [_test(file, *found, mentions) for found in scenarios_in(document)]


def _test(file: SourceFile, levels: list[Any], background: list[Any], mentions: Mentions) -> ExistingTest:
    scenario = levels[-1]
    tags = [tag["name"][1:] for one in (*levels, *scenario["examples"]) for tag in one.get("tags", [])]
    titles = [level["name"] for level in levels if level.get("name")]
    checks, mood = 0, ""
    for step in scenario["steps"]:
        mood = mood if step["keywordType"] in ("Conjunction", "Unknown") else step["keywordType"]
        checks += mood == "Outcome"
    addresses = [found for step in (*background, *scenario["steps"]) for found in _ADDRESS.findall(step["text"])]
    visits = [f"{method or 'GET'} {_without_tokens(re.sub(r'<[^<>]*>', '{}', path))}" for method, path in addresses]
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
