"""What the manual says can be typed, configured or followed, held against the product."""

import re
import shlex
from typing import get_args

import click
import pytest
import yaml
from manual import PAGES, ROOT, examples_in, text_of
from pydantic import BaseModel

from surveyor.core.charters import Charters
from surveyor.core.config import Config, load_config
from surveyor.core.governance.policy import load_policy
from surveyor.core.usecases import load_declarations
from surveyor.core.workspace import Workspace
from surveyor.interfaces.cli import cli
from surveyor.sandbox.spec import load_sandbox
from surveyor.tasks.assess.links import Pages
from surveyor.tasks.review import review
from surveyor.tasks.review.claims import read_claims

EXAMPLES = list(examples_in(*PAGES))
LOADERS = {
    "surveyor.yaml": load_config,
    "surveyor.policy.yaml": load_policy,
    "usecases.yaml": load_declarations,
    "sandboxes/default.yaml": lambda project: load_sandbox(project, "default"),
    ".surveyor/charters/orders.yaml": lambda project: Charters(Workspace(project)).load("orders"),
    "requirements.yaml": lambda project: review([project / "requirements.yaml"], project).requirements,
}
_CALL = re.compile(r"(?:^|[|&] |/bin/)surveyor ([^|&#]*)")


def commands_under(group, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        yield (*path, name), (command := group.get_command(context, name))
        if isinstance(command, click.Group):
            yield from commands_under(command, (*path, name))


COMMANDS = {(): cli, **dict(commands_under(cli))}


def options_of(command):
    shown = [one for one in command.params if isinstance(one, click.Option) and not one.hidden]
    return {name: one for one in shown for name in (*one.opts, *one.secondary_opts)}


def mistakes_in(call):
    """A sentence may leave arguments and values out. It may not name what the command lacks, or give it more."""
    words, path, given = shlex.split(re.sub(r"[][]", "", call)), (), []
    while words and (*path, words[0]) in COMMANDS:
        path += (words.pop(0),)
    options = options_of(COMMANDS[path])
    while words:
        if option := options.get(word := words.pop(0)):
            del words[: not option.is_flag]
        elif word.startswith("--"):
            yield from [word] * (word != "--help")
        elif word != "COMMAND":
            given.append(word)
    takes = [one.nargs for one in COMMANDS[path].params if isinstance(one, click.Argument)]
    yield from given[sum(takes) :] if -1 not in takes else ()


def keys_of(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield from (field.alias or name, *keys_of(field.annotation))
    for inner in get_args(annotation):
        yield from keys_of(inner)


@pytest.mark.parametrize(
    ("call", "mistakes"),
    [("run --only R-1", []), ("fly", ["fly"]), ("store fly", ["fly"]), ("gate --fast", ["--fast"]), ("run it", ["it"])],
)
def test_a_wrong_command_would_be_noticed(call, mistakes):
    assert list(mistakes_in(call)) == mistakes


def test_every_command_that_is_shown_exists_with_its_options():
    calls = [(one.place, call) for one in EXAMPLES for line, _ in one.commands for call in _CALL.findall(line)]
    assert len(calls) > 150
    assert [(place, call, word) for place, call in calls for word in mistakes_in(call)] == []


def test_the_reference_has_a_row_for_each_command_with_just_its_options():
    rows = re.findall(r"^\| `(surveyor [a-z].*?)` \|.*\|(.*)\|$", text_of("docs/commands.md"), re.MULTILINE)
    listed = {tuple(re.findall(r" ([a-z][a-z-]*)", usage)): set(re.findall(r"--[\w-]+", cell)) for usage, cell in rows}
    real = {path: set(options_of(one)) - {"--json"} for path, one in commands_under(cli)}
    assert listed == {path: own for path, own in real.items() if own or not isinstance(COMMANDS[path], click.Group)}


def test_the_reference_leads_to_each_key_of_the_configuration():
    reference = "docs/configuration.md"
    linked = {f"docs/{name}" for name in re.findall(r"\]\(([\w-]+\.md)", text_of(reference))}
    code = " ".join(one.text for one in examples_in(reference, *linked) if one.language in ("inline", "yaml"))
    (file,) = Config.__bases__
    assert set(keys_of(file)) - set(re.findall(r"\w+", code)) == set()
    assert [key for key in file.model_fields if not re.search(rf"`{key}[.`]", text_of(reference))] == []


@pytest.mark.parametrize("example", [one for one in EXAMPLES if one.language == "yaml"], ids=lambda one: one.place)
def test_each_example_in_yaml_loads(example, tmp_path):
    """It is a part of surveyor.yaml, unless its fence names another file."""
    name, text = example.file or "surveyor.yaml", example.text
    if name == "surveyor.yaml" and "version" not in (part := yaml.safe_load(text)):
        text = yaml.safe_dump(part | {"version": 1, "target": {"url": "http://127.0.0.1:9/"} | part.get("target", {})})
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert LOADERS[name](tmp_path)


def test_each_kind_of_sentence_is_shown_by_examples_that_are_read_in_full():
    table = text_of("docs/requirements.md").partition("| Kind | Example |\n|---|---|\n")[2].partition("\n\n")[0]
    cells = [row.split("|")[2].strip() for row in table.splitlines()]
    sentences = [one for cell in cells for one in re.split(r"(?<=\.) ", cell) if "](" not in one]
    assert len(sentences) > 40
    assert [one for one in sentences if read_claims(one)[1]] == []


def test_every_link_leads_somewhere():
    pages = Pages(ROOT)
    links = [(page, link) for page in (*PAGES, "benchmarks/README.md") for link in pages.links_in(page)]
    assert len(links) > 200
    assert [f"{page}:{link.line} {link.target}" for page, link in links if link.is_dead] == []


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES[1:] if f"]({page})" not in text_of("README.md")] == []


def test_every_file_of_the_source_that_is_named_is_there():
    folders = "benchmarks|blocks|core|flows|interfaces|reports|sandbox|scripts|sensors|tasks"
    named = {
        (one.place, path) for one in EXAMPLES for path in re.findall(rf"(?:^| )((?:{folders})/[\w./*-]*)", one.text)
    }
    assert len(named) > 50
    assert [(place, path) for place, path in named if not any(ROOT.glob(path.replace("NAME", "*")))] == []
