"""Feature files, read with Cucumber's own parser."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any

from gherkin.pickles.compiler import Compiler

from ....core.assets import Generated
from ....core.errors import InputError
from ....core.files import read_text
from ....core.formats.features import NotGherkin, parse_gherkin
from ....core.generated import GeneratedFiles
from ....core.record import Source
from ....core.workspace import Workspace
from ....core.written import Written, WrittenScenario, WrittenStep

FEATURES = "e2e/features/"
_MOODS = {"Context": "given", "Action": "when", "Outcome": "then"}


def tag_of(requirement: str) -> str:
    return re.sub(r"[\s@#]", "_", requirement)


def feature_paths(workspace: Workspace) -> list[str]:
    files = sorted(file for file in (workspace.project / FEATURES).rglob("*.feature") if file.is_file())
    return [file.relative_to(workspace.project).as_posix() for file in files if not file.name.startswith(".")]


def read_written(workspace: Workspace, ids: Collection[str]) -> Written:
    """All in the features' folder that is not as Surveyor wrote it."""
    generated, as_generated = GeneratedFiles(workspace), (workspace.load(Generated) or Generated()).scenarios
    written = Written(paths=[path for path in feature_paths(workspace) if generated.edited(path)])
    for path in written.paths:
        written.scenarios += read_feature(read_text(workspace.project / path), path, ids, as_generated.get(path, ()))
    return written


def read_feature(
    text: str, path: str, ids: Collection[str] | None, as_generated: Collection[str] = (), *, strict: bool = True
) -> list[WrittenScenario]:
    """The scenarios in a file's text. With `ids`, and if `strict`, a person's tag for any other id is an error."""
    try:
        document = parse_gherkin(unicodedata.normalize("NFC", text))
    except NotGherkin as error:
        raise _invalid("feature_invalid", path, error.line, f"is not valid Gherkin: {error.problem}") from None
    nodes = {node["id"]: node for node in _nodes(document)}
    known = {tag_of(name).casefold(): name for name in ids or ()}
    shapes = {re.sub(r"\d+", "0", one) for one in known if not one.isdigit()}
    scenarios = []
    pickles: list[Any] = Compiler().compile(document | {"uri": path})
    for pickle in pickles:
        tags = {tag["name"][1:]: nodes[tag["astNodeId"]]["location"]["line"] for tag in pickle["tags"]}
        named = {name: line for tag, line in tags.items() if (name := _requirement(tag, known, shapes))}
        scenario = WrittenScenario(
            source=Source(path=path, line=nodes[pickle["astNodeIds"][-1]]["location"]["line"]),
            title=pickle["name"],
            requirements=list(named),
            steps=list(_steps(pickle["steps"], nodes)),
            ideas=[tag[5:] for tag in tags if tag.lower().startswith("idea:")],
            proposed="proposed" in map(str.lower, tags),
            vouched=next((tag.partition(":")[2] or "?" for tag in tags if tag.lower().startswith("vouched:")), ""),
            manual="manual" in tags and "automated-candidate" not in tags,
            unautomated="unautomated" in tags,
        )
        scenario.untouched = scenario.digest in as_generated
        unknown = [name for name in named if ids is not None and name not in ids]
        if strict and unknown and not (scenario.untouched or scenario.proposed):
            message = f"names {unknown[0]}, and no requirement has that id. Mend the tag, or remove the scenario"
            raise _invalid("unknown_requirement", path, named[unknown[0]], message)
        scenarios.append(scenario)
    used = {pickle["astNodeIds"][0] for pickle in pickles}
    if empty := next((node for name, node in nodes.items() if "examples" in node and name not in used), None):
        raise _invalid("feature_invalid", path, empty["location"]["line"], "has an outline with no example rows")
    return scenarios


def _invalid(code: str, path: str, line: int, message: str) -> InputError:
    return InputError(code, f"{path}:{line} {message}.", then="surveyor verify", path=path, line=line)


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict) and "id" in tree:
        yield tree
    for branch in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(branch)


def _requirement(tag: str, known: dict[str, str], shapes: set[str]) -> str:
    """The id in `@req:ID`, or in a bare tag that is an id or differs from one only in its numbers."""
    prefixed, name = tag.lower().startswith("req:"), re.sub("(?i)^req:", "", tag)
    if name.casefold() in known:
        return known[name.casefold()]
    return name if prefixed or re.sub(r"\d+", "0", name.casefold()) in shapes else ""


def _steps(steps: list[Any], nodes: dict[str, Any]) -> Iterator[WrittenStep]:
    mood = "given"
    for step in steps:
        mood, argument = _MOODS.get(step["type"], mood), step.get("argument", {})
        yield WrittenStep.model_validate(
            {
                "mood": mood,
                "text": step["text"],
                "line": nodes[step["astNodeIds"][0]]["location"]["line"],
                "table": [[c["value"] for c in row["cells"]] for row in argument.get("dataTable", {}).get("rows", [])],
                "passage": argument.get("docString", {}).get("content"),
            }
        )
