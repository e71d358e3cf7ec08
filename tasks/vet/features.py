"""Feature files as the Gherkin parser reads them, with what each scenario inherits."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gherkin.dialect import Dialect

from ...core.errors import InputError
from ...core.files import read_text
from ...core.formats.features import NotGherkin, parse_gherkin, scenarios_in
from ...core.record import Source
from ...core.vetting import Remark
from .sources import name_of

Node = Mapping[str, Any]
PLACEHOLDER = re.compile(r"<([^<>\s](?:[^<>]*[^<>\s])?)>")


@dataclass(frozen=True)
class Line:
    source: Source
    text: str
    is_outcome: bool
    attached: str
    """The text of its table or doc string."""


@dataclass
class Written:
    """One scenario, with its background's steps first and the tags of all that it stands in."""

    name: str
    source: Source
    language: str
    tags: list[str]
    steps: list[Line]
    is_outline: bool
    tables: list[list[str]]
    """The columns of each table of examples that has a row."""

    def tagged(self, *names: str) -> str:
        """The first such tag as it is written, with or without a value; or nothing."""
        return next((tag for tag in self.tags if tag[1:].partition(":")[0].lower() in names), "")

    def values(self, name: str) -> list[str]:
        parts = [tag[1:].partition(":") for tag in self.tags]
        return list(dict.fromkeys(value for key, _, value in parts if key.lower() == name and value))

    @property
    def unfilled(self) -> list[str]:
        """Placeholders that some run of the scenario would meet with no value."""
        texts = [text for step in self.steps for text in (step.text, step.attached)]
        used = dict.fromkeys(name for text in texts for name in PLACEHOLDER.findall(text))
        return [name for name in used if any(name not in columns for columns in self.tables)]

    @property
    def lacks_examples(self) -> bool:
        return self.is_outline and (not self.tables or bool(self.unfilled))


@dataclass
class Features:
    files: list[str] = field(default_factory=list)
    scenarios: list[Written] = field(default_factory=list)
    unreadable: list[Remark] = field(default_factory=list)


def unreadable(path: str, line: int, message: str) -> Remark:
    source = Source(path=path, line=line)
    return Remark(rule="unreadable", severity="error", source=source, subject="", words="", message=message)


def read_features(files: Sequence[Path], project: Path) -> Features:
    """One file that cannot be read does not keep the others from being reviewed."""
    found = Features()
    for file in files:
        found.files.append(path := name_of(file, project))
        try:
            found.scenarios += [_written(path, *one) for one in scenarios_in(parse_gherkin(read_text(file)))]
        except InputError as error:
            found.unreadable.append(unreadable(path, 1, error.message.replace(str(file), path)))
        except NotGherkin as error:
            found.unreadable.append(unreadable(path, error.line, f"This is not Gherkin: {error.problem}."))
    return found


def _written(path: str, levels: list[Node], background: list[Node]) -> Written:
    scenario, language = levels[-1], levels[0]["language"]
    dialect = Dialect.for_name(language)
    outlines = dialect.scenario_outline_keywords if dialect else []
    tables = [table for table in scenario["examples"] if table.get("tableBody")]
    on_every_table = [tag for tag in _tags(tables[0]) if all(tag in _tags(t) for t in tables)] if tables else []
    return Written(
        name=scenario["name"],
        source=Source(path=path, line=scenario["location"]["line"]),
        language=language,
        tags=[*(tag for level in levels for tag in _tags(level)), *on_every_table],
        steps=[*_lines(background, path), *_lines(scenario["steps"], path)],
        is_outline=scenario["keyword"] in outlines or bool(scenario["examples"]),
        tables=[[cell["value"] for cell in table["tableHeader"]["cells"]] for table in tables],
    )


def _tags(node: Node) -> list[str]:
    return [tag["name"] for tag in node["tags"]]


def _lines(steps: list[Node], path: str) -> Iterator[Line]:
    kind = ""
    for step in steps:
        kind = kind if step["keywordType"] in ("Conjunction", "Unknown") else step["keywordType"]
        cells = [cell["value"] for row in step.get("dataTable", {}).get("rows", []) for cell in row["cells"]]
        attached = "\n".join([*cells, step.get("docString", {}).get("content", "")])
        yield Line(Source(path=path, line=step["location"]["line"]), step["text"], kind == "Outcome", attached)
