"""Gherkin, also in Markdown: each scenario is a requirement, whose text is its steps after those of its backgrounds."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ....core.files import read_text
from ....core.formats import Block
from ....core.formats.features import NotGherkin, parse_gherkin, scenarios_in
from ....core.formats.guards import MAX_TEXT_BYTES, parsing, unreadable
from .entries import Entry, Haul
from .labels import Labels, looks_like_id

_ID_TAG = re.compile(r"(?:req|requirement|id)[:=]", re.IGNORECASE)


def read_features(path: Path) -> Haul:
    scenarios, haul = list(scenarios_in(_parse(path))), Haul()
    labels = Labels(levels[-1]["name"] for levels, _ in scenarios)
    uses = Counter(name for levels, _ in scenarios for name in _ids(_tags(levels[-1])))
    for levels, background in scenarios:
        scenario, area = levels[-1], levels[0]["name"]
        at = Block("paragraph", scenario["location"]["line"], [f"{scenario['keyword']}: {scenario['name']}"])
        if not scenario["steps"]:
            haul.skipped.append((at, "The scenario has no steps."))
            continue
        label, tags = labels.split(scenario["name"]), [tag for level in levels for tag in _tags(level)]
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
            return parse_gherkin(text, markdown=path.suffix.lower() == ".md")
        except NotGherkin as error:
            cause = f"cannot be read as Gherkin at line {error.line}: {error.problem}."
            raise unreadable(path, cause, line=error.line) from None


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
