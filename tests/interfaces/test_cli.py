import os
import pty
import re
import socket
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from rig import SURVEYOR, Project

from surveyor.interfaces.cli import cli, reply_of
from surveyor.interfaces.commands.contents import FIRST, TOPICS

ROOT = Path(__file__).parents[2]


@pytest.fixture
def empty(tmp_path):
    return Project(tmp_path)


def libraries_imported_by(project, *arguments):
    told = project.surveyor(*arguments, PYTHONPROFILEIMPORTTIME="1").err.partition("| site\n")[2]
    names = {name.partition(".")[0] for name in re.findall(r"(?m)^import time: .*\| +(\S+)$", told)}
    return {name for name in names - sys.stdlib_module_names if find_spec(name)} - {"surveyor"}


def test_help_begins_with_three_commands_and_names_each_other_once_on_one_screen(empty):
    assert sorted([*FIRST, *" ".join(TOPICS.values()).split()]) == sorted(cli.commands)
    page = empty.surveyor("--help").out
    assert re.findall(r"(?m)^  (\w+)", page.split("\n\n")[3]) == ["init", "verify", "run"]
    assert set(cli.commands) <= set(re.findall(r"[\w-]+", page))
    assert len(page.splitlines()) <= 35


def test_help_imports_no_library_but_click(empty):
    assert libraries_imported_by(empty, "--help") == {"click"}


@pytest.mark.parametrize("command", ["status", "gate"])
def test_a_look_at_the_records_imports_neither_prefect_nor_pandas(reported, command):
    assert libraries_imported_by(reported, command) & {"pydantic", "prefect", "pandas"} == {"pydantic"}


def test_init_writes_a_valid_start_and_never_overwrites(empty):
    (empty.root / "requirements.md").write_text("- R-1: A clerk can add a bill.\n")
    assert empty.surveyor("next", "--json").json["next"] == "surveyor init"
    assert empty.surveyor("init", "--url", "http://127.0.0.1:9/a#b", "--json").json["created"] == ["surveyor.yaml"]
    assert empty.surveyor("next", "--json").json["next"] == "surveyor verify"
    before = empty.files()
    assert empty.surveyor("init", "--json").json["created"] == []
    assert empty.files() == before
    assert before["requirements.md"] == b"- R-1: A clerk can add a bill.\n"


def test_review_of_a_file_needs_no_configuration_and_leaves_nothing(empty):
    (empty.root / "r.md").write_text("# Shop\n\n- R-1: The shop shall be fast.\n")
    done = empty.surveyor("review", "r.md", "--json")
    (requirement,) = done.json["requirements"]
    assert (done.status, done.json["ok"], requirement["source"]) == (0, True, {"path": "r.md", "line": 3})
    assert set(requirement["findings"][0]) >= {"rule", "dimension", "severity", "words", "message"}
    assert [path.name for path in empty.root.iterdir()] == ["r.md"]


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["verify"], 2, "config_missing"),
        (["fly"], 2, "bad_usage"),
        (["verify", "--fast"], 2, "bad_usage"),
        (["ui"], 3, "stage_not_run"),
    ],
)
def test_an_error_is_one_document_or_ends_with_the_next_step(empty, arguments, status, code):
    as_json, as_text = empty.surveyor(*arguments, "--json"), empty.surveyor(*arguments)
    assert (as_json.status, as_json.code, as_json.json["ok"]) == (status, code, False)
    assert (as_text.status, as_text.out.splitlines()[-1]) == (status, f"NEXT: {as_json.json['next']}")
    assert f"[{code}]" in as_text.err


def unknown_key(project):
    project.edit("surveyor.yaml", '"version"', '"colour": 1, "version"')


def missing_key(project):
    project.edit("surveyor.yaml", '"version": 1, ', "")


def no_requirements(project):
    (project.root / "requirements.md").write_text("# Notes\n")


@pytest.mark.parametrize(
    ("spoil", "arguments", "environment", "status", "code", "names"),
    [
        (unknown_key, ["verify"], {}, 2, "config_key_unknown", "colour"),
        (missing_key, ["verify"], {}, 2, "config_key_missing", "version"),
        (no_requirements, ["verify"], {}, 2, "no_requirements", "requirements.md"),
        (None, ["verify"], {"TEST_PASSWORD": ""}, 2, "password_unset", "TEST_PASSWORD"),
        (None, ["run", "--only", "B-99"], {}, 2, "unknown_requirement", "B-99"),
        (None, ["run"], {"TEST_PASSWORD": "not-it-at-all"}, 2, "sign_in_refused", "olivia"),
        (None, ["verify"], {"SURVEYOR_CHROMIUM": "/no/such/browser"}, 4, "no_browser", "Chromium"),
        (None, ["verify"], {"PLAYWRIGHT_NODEJS_PATH": "/bin/false"}, 4, "browser_failed", "driver did not start"),
    ],
)
def test_bad_input_names_its_cause_and_loses_nothing(
    project, team_server, spoil, arguments, environment, status, code, names
):
    if spoil:
        spoil(project)
    before, last = project.files(), project.workspace.latest_run()
    done = project.surveyor(*arguments, "--json", **team_server, **environment)
    assert (done.status, done.code) == (status, code)
    assert names in done.json["error"]["message"]
    assert (project.files(), project.workspace.latest_run()) == (before, last)


def test_a_team_server_that_is_down_is_named(project, tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        api = f"http://127.0.0.1:{reserved.getsockname()[1]}/api"
        assert (
            project.surveyor("learn", "--json", PREFECT_API_URL=api, PREFECT_HOME=str(tmp_path)).code
            == "prefect_unreachable"
        )


@pytest.mark.sweep
def test_each_stage_has_a_command_that_repeats_its_record(project, team_server):
    before = project.files()
    fields = {"review": "requirements", "ingest": "facts", "bdd": "features", "report": "report", "learn": "lessons"}
    for command, field in fields.items():
        assert project.surveyor(command, "--json", **team_server).json[field]
    assert project.surveyor("automate", "--only", "B-1", "--json", **team_server).json["assets"][0]["state"] == "proved"
    assert project.files() == before


@pytest.mark.sweep
def test_explore_needs_no_requirements_and_reports_screens(project, board, team_server):
    (project.root / "requirements.md").unlink()
    project.edit("surveyor.yaml", f'["{board.url}"]', "[]")
    done = project.surveyor("explore", "--url", f"{board.url}/", "--budget", "200", "--json", **team_server)
    assert (done.status, done.json["findings"]) == (0, [])
    assert f"{board.url}/projects/new" in [screen["url"] for screen in done.json["screens"]]


def test_status_next_and_journal_follow_the_project(project):
    assert all(stage["done"] for stage in project.surveyor("status", "--json").json["stages"])
    project.surveyor("journal", "Asked about B-3")
    texts = [entry["text"] for entry in project.surveyor("journal", "--json").json["entries"]]
    variants = "access variants: 4 verified, 1 failed, 2 unverified"
    assert texts == [f"verify: 5 verified, 1 failed, 2 unverified; {variants}", "Asked about B-3"]
    project.edit("requirements.md", "an invoice", "a task")
    assert project.surveyor("next").out == "The requirements have changed since the last run.\nNEXT: surveyor verify\n"


def test_doctor_warns_of_what_is_optional_and_fails_on_what_is_not(project, board):
    project.edit("surveyor.yaml", f'["{board.url}"]', "[]")
    done = project.surveyor("doctor", "--json")
    statuses = {check["name"]: check["status"] for check in done.json["checks"]}
    assert (done.status, statuses["writes"], statuses["sign-in"]) == (0, "warning", "ok")
    assert project.surveyor("doctor", "--json", TEST_PASSWORD="").code == "password_unset"


@pytest.mark.parametrize(("environment", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal_and_not_under_no_color(project, environment, coloured):
    screen, terminal = pty.openpty()
    subprocess.run(
        [SURVEYOR, "status"], cwd=project.root, env=os.environ | environment | {"TERM": "xterm"}, stdout=terminal
    )
    assert (b"\x1b[" in os.read(screen, 10_000)) == coloured
    assert "\x1b" not in project.surveyor("status", **environment).out


def test_the_manual_lists_every_error_code():
    source = "".join(
        path.read_text()
        for folder in ("blocks", "core", "flows", "interfaces", "reports", "sandbox", "sensors", "tasks")
        for path in (ROOT / folder).rglob("*.py")
    )
    raised = set(re.findall(r'(?:Surveyor|Input|Refused|Transient)Error\(\s*"(\w+)"', source))
    assert len(raised) > 20
    assert raised - set(re.findall(r"`(\w+)`", (ROOT / "docs/errors.md").read_text())) == set()


@pytest.mark.parametrize(("room", "code"), [(0, "internal_error"), (2**70, "cannot_write")])
def test_an_error_that_nothing_explains_is_put_down_to_a_full_disk_only_if_it_is_full(monkeypatch, room, code):
    monkeypatch.setattr("surveyor.interfaces.cli._ROOM", room)
    assert reply_of(lambda: 1 / 0).document["error"]["code"] == code
