"""Gherkin, also in Markdown: each scenario is a requirement, whose text is its steps after those of its backgrounds."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser
from gherkin.token_matcher_markdown import GherkinInMarkdownTokenMatcher

from ....core.files import read_text
from ....core.formats import Block
from ....core.formats.guards import MAX_TEXT_BYTES, parsing, unreadable
from .entries import Entry, Haul
from .labels import Labels, looks_like_id

_ID_TAG = re.compile(r"(?:req|requirement|id)[:=]", re.IGNORECASE)


def read_features(path: Path) -> Haul:
    feature, haul = _parse(path).get("feature"), Haul()
    scenarios = list(_scenarios(feature, [], [], feature["name"])) if feature else []
    labels = Labels(scenario["name"] for scenario, *_ in scenarios)
    uses = Counter(name for scenario, *_ in scenarios for name in _ids(_tags(scenario)))
    for scenario, background, inherited, area in scenarios:
        at = Block("paragraph", scenario["location"]["line"], [f"{scenario['keyword']}: {scenario['name']}"])
        if not scenario["steps"]:
            haul.skipped.append((at, "The scenario has no steps."))
            continue
        label, tags = labels.split(scenario["name"]), inherited + _tags(scenario)
        # An id that tags several scenarios names what they all test, and none of them.
        name = label.id or next((one for one in _ids(_tags(scenario)) if uses[one] == 1), "")
        text = _sentence(background + scenario["steps"])
        entry = Entry(at, name, area, "scenario", label.text, [text], tags=tags)
        entry.criteria = [_sentence(scenario["steps"], row) for row in _examples(scenario)]
        entry.references = [one for one in _ids(tags) if one != name]
        entry.notes = scenario["description"].split()
        haul.entries.append(entry)
    return haul


def _parse(path: Path) -> Any:
    text = read_text(path, MAX_TEXT_BYTES)
    with parsing(path, "Gherkin"):
        try:
            return Parser().parse(text, GherkinInMarkdownTokenMatcher() if path.suffix.lower() == ".md" else None)
        except (CompositeParserException, ParserException) as error:
            first = error.errors[0] if isinstance(error, CompositeParserException) else error
            line, problem = first.location["line"], str(first).partition(": ")[2]
            problem = re.sub(
                r"expected: .*, got (.{0,80}).*", r"\1 is not expected there", problem.partition(", exp")[0]
            )
            raise unreadable(path, f"is not valid Gherkin at line {line}: {problem}.", line=line) from None


def _scenarios(
    group: Any, background: list[Any], tags: list[str], area: str
) -> Iterator[tuple[Any, list[Any], list[str], str]]:
    tags = tags + _tags(group)
    for child in group["children"]:
        if "background" in child:
            background = background + child["background"]["steps"]
        elif "rule" in child:
            yield from _scenarios(child["rule"], background, tags, area)
        else:
            yield child["scenario"], background, tags, area


def _tags(tagged: Any) -> list[str]:
    return [tag["name"].removeprefix("@") for tag in tagged["tags"]]


def _ids(tags: list[str]) -> list[str]:
    coded = (
        tag for tag in tags if _ID_TAG.match(tag) or (looks_like_id(tag) and re.match(r"[A-Z]+[-_]|[A-Z]{2,}\d", tag))
    )
    return [name for tag in coded if (name := _ID_TAG.sub("", tag))]


def _examples(scenario: Any) -> Iterator[dict[str, str]]:
    for table in scenario["examples"]:
        for row in table["tableBody"]:
            yield dict(zip(_cells(table["tableHeader"]), _cells(row), strict=False))


def _cells(row: Any) -> list[str]:
    return [cell["value"] for cell in row["cells"]]


def _sentence(steps: list[Any], example: dict[str, str] | None = None) -> str:
    clauses = []
    for step in steps:
        keyword = step["keyword"].replace("* ", "And " * bool(clauses))
        rows = "; ".join(", ".join(_cells(row)) for row in step.get("dataTable", {}).get("rows", []))
        argument = " ".join(filter(None, [rows, step.get("docString", {}).get("content")]))
        clauses.append(
            (keyword.lower() if clauses else keyword) + step["text"].rstrip(".,") + f" ({argument})" * bool(argument)
        )
    text = re.sub(r"<([^<>]+)>", lambda name: (example or {}).get(name[1], name[0]), ", ".join(clauses))
    return " ".join(text.split()) + "."
