"""The public surface as names, each a path of words. `python tests/surface.py` adds today's to the snapshot.

A name maps to whether a caller must give it. In the snapshot, a line holds a name and, after a colon, the words that
continue it; a `!` marks those that are required.
"""

import inspect
import re
import tempfile
from collections import defaultdict
from pathlib import Path

import anyio
import click
from released import FOLDER, REQUEST, released_project

from surveyor import blocks, flows
from surveyor.core import config, usecases
from surveyor.core.appmap import AppMap
from surveyor.core.errors import InputError
from surveyor.core.governance.policy import Policy
from surveyor.interfaces.cli import cli
from surveyor.interfaces.finding import of_exploring
from surveyor.interfaces.output import Reply
from surveyor.interfaces.remote.server import application
from surveyor.interfaces.remote.tools import tools_for
from surveyor.interfaces.replies import of_run
from surveyor.sandbox.spec import Sandbox
from surveyor.sensors.support.settings import Settings

SNAPSHOT = FOLDER / "surface.txt"
ROOT = Path(__file__).parents[1]
_ANSWER_DEPTH = 2
"""What lies deeper in an answer is a stored record, which the workspace's tests hold."""
_READING = (
    "status", "next", "gate", "questions", "trace", "explain B-3", "lessons", "energy", "scorecard", "findings",
    "receipts", "audit", "journal", f"requests {REQUEST}", "assess status", "charter ideas",
)  # fmt: skip
_JUNIT = '<testsuite name="s"><testcase name="t"><failure message="no"/></testcase></testsuite>'


def surface(project):
    parts = (_commands(cli), _documents(project), _files(), _routes(project), _tools(project), _exports(), _errors())
    names = {}
    for name, required in (pair for part in parts for pair in part):
        names[name] = names.get(name, True) and required
    return names


def breaks(released, now):
    """What a caller who kept to the released names would trip over."""
    gone = [f"{' '.join(name)} is gone" for name in released.keys() - now.keys()]
    known = {name[:end] for name in released for end in range(len(name) + 1)}
    asked = (name for name, required in now.items() if required and not released.get(name) and name[:-1] in known)
    return sorted([*gone, *(f"{' '.join(name)} is now required" for name in asked)])


def _commands(command, name=("command",)):
    operands = [one for one in command.params if isinstance(one, click.Argument)]
    for one in (one for one in command.params if not getattr(one, "hidden", False)):
        takes = "..." if one.multiple or one.nargs < 0 else ""
        words = [f"#{operands.index(one) + 1}"] if one in operands else one.opts
        for word in (word + "=" * (one not in operands and not one.is_flag) for word in words):
            yield (*name, word), one.required
            yield from (((*name, word, choice), False) for choice in filter(None, [takes, *_choices(one)]))
    for word, inner in getattr(command, "commands", {}).items():
        yield (*name, word), False
        yield from _commands(inner, (*name, word))


def _choices(parameter):
    return getattr(parameter.type, "choices", ())


def _documents(project):
    workspace = project.workspace
    (project.root / "junit.xml").write_text(_JUNIT)
    (project.root / "vague.md").write_text("- R-1: The shop shall be fast.\n")
    app, settings = workspace.require(AppMap), Settings.read(project.root / "surveyor.yaml")
    contract = {
        "run": of_run(workspace.latest_run(), workspace),
        "explore": of_exploring(app, settings, workspace.standing_findings(), None),
        "review": project.ask("review", "vague.md"),
        "results": project.ask("results", "junit.xml"),
        "error": Reply.of(InputError("bad_usage", "")),
    }
    for command, reply in contract.items():
        yield from _keys(reply.document, ("json", command), 3)
    for command in _READING:
        words = command.split()
        name = "-".join(word for word in words if word.isalpha())
        yield from _keys(project.ask(*words).document, ("json", name), _ANSWER_DEPTH)


def _keys(value, name, depth):
    for one in value if isinstance(value, list) else [value]:
        for key, inner in one.items() if isinstance(one, dict) and depth else ():
            yield (*name, key), False
            yield from _keys(inner, (*name, key), depth - 1)


def _schema(schema, root, name, *, given, depth=8):
    """`given` is for what a caller writes, and not for what they read."""
    if "$ref" in schema:
        keys, schema = schema["$ref"].split("/")[1:], root
        for key in keys:
            schema = schema[key]
    for choice in schema.get("enum", [schema["const"]] if "const" in schema else []):
        yield (*name, f"={choice}".replace(" ", "+")), False
    tag = schema.get("discriminator", {}).get("mapping")
    for word, reference in (tag or {}).items():
        yield (tagged := (*name, f"={word}".replace(" ", "+"))), False
        yield from _schema({"$ref": reference}, root, tagged, given=given, depth=depth)
    within = [*schema.get("anyOf", ()), *(() if tag else schema.get("oneOf", ()))]
    for inner in (*within, schema.get("items"), schema.get("additionalProperties")):
        yield from _schema(inner, root, name, given=given, depth=depth) if isinstance(inner, dict) else ()
    for key, inner in schema.get("properties", {}).items() if depth else ():
        yield (*name, key), given and key in schema.get("required", ())
        yield from _schema(inner, root, (*name, key), given=given, depth=depth - 1)


def _files():
    kinds = {"surveyor.yaml": config._File, "surveyor.policy.yaml": Policy, "usecases.yaml": usecases._File}
    for file, kind in (kinds | {"sandboxes": Sandbox}).items():
        yield from _schema(schema := kind.model_json_schema(), schema, ("file", file), given=True)


def _routes(project):
    document = application(project.workspace, []).openapi()
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            yield (name := ("route", method.upper(), path)), False
            for one in (one for one in route.get("parameters", ()) if one["in"] != "path"):
                yield (*name, one["name"]), one["required"]
            if body := route.get("requestBody"):
                yield (*name, "body"), body.get("required", False)
                yield from _schema(body["content"]["application/json"]["schema"], document, (*name, "body"), given=True)
            for status, answer in (pair for pair in route["responses"].items() if pair[0].startswith("2")):
                yield (*name, status), False
                schema = answer["content"].get("application/json", {}).get("schema", {})
                yield from _schema(schema, document, (*name, status), given=False, depth=1)


def _tools(project):
    for tool in anyio.run(tools_for(project.workspace).list_tools):
        yield (name := ("tool", tool.name)), False
        yield from _schema(tool.input_schema, tool.input_schema, name, given=True)
        answer = tool.output_schema or {}
        yield from _schema(answer, answer, (*name, "->"), given=False, depth=1)


def _exports():
    for export in flows.__all__:
        function = getattr(flows, export)
        yield (name := ("python", f"flows.{export}")), False
        for place, one in enumerate(inspect.signature(getattr(function, "fn", function)).parameters.values(), 1):
            yield (*name, one.name), one.default is one.empty
            yield from [((*name, one.name, f"#{place}"), False)] * (one.kind != one.KEYWORD_ONLY)
    for export in blocks.__all__:
        block = getattr(blocks, export)
        yield (name := ("python", f"blocks.{export}")), False
        yield (*name, f"={block.get_block_type_slug()}"), False  # By which Prefect finds a saved one.
        yield from (((*name, key), field.is_required()) for key, field in block.model_fields.items())


def _errors():
    folders = ("blocks", "core", "flows", "interfaces", "reports", "sandbox", "sensors", "tasks")
    source = "".join(path.read_text(encoding="utf-8") for folder in folders for path in (ROOT / folder).rglob("*.py"))
    statuses = {"Input": "2", "Refused": "3", "Surveyor": "4", "Transient": "4"}
    for kind, code in re.findall(rf'({"|".join(statuses)})Error\(\s*"(\w+)"', source):
        yield ("exit", statuses[kind], code), False


def parsed(text):
    lines = (line.partition(": ") for line in text.splitlines())
    return {(*name.split(), word.rstrip("!")): word[-1] == "!" for name, _, words in lines for word in words.split()}


def printed(names):
    words = defaultdict(list)
    for name, required in sorted(names.items()):
        words[name[:-1]].append(name[-1] + "!" * required)
    return "".join(f"{' '.join(name)}: {' '.join(its)}\n" for name, its in sorted(words.items()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        now = surface(released_project(Path(scratch)))
    if SNAPSHOT.exists() and (broken := breaks(parsed(SNAPSHOT.read_text(encoding="utf-8")), now)):
        raise SystemExit("\n".join(broken))
    SNAPSHOT.write_text(printed(now), encoding="utf-8")
