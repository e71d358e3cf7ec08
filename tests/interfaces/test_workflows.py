"""Workflows pass actionlint, and the action's own scripts run here. GitHub's runner and its own actions are not run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from changes import repository
from forges import job_for, scripted
from governing import governed_project, refused
from services import commit_all, git, tool

from surveyor.reports.continuous import Annotation

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def objections(folder):
    done = subprocess.run(
        [tool("actionlint"), "-shellcheck", tool("shellcheck")], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr


def test_this_repository_s_workflows_and_the_action_s_scripts_pass(tmp_path):
    for name in (".github", "action.yml"):
        subprocess.run(["cp", "-R", ROOT / name, tmp_path], check=True)
    commit_all(tmp_path)
    assert objections(tmp_path) == ""
    for script in (step["run"] for step in ACTION["runs"]["steps"] if "run" in step):
        assert "${{" not in script
        done = subprocess.run(
            [tool("shellcheck"), "--shell=bash", "--exclude=SC2153,SC2164", "-"],
            input=script,
            text=True,
            capture_output=True,
        )
        assert done.stdout == ""


@pytest.mark.parametrize("mode", [0, 3])
def test_init_writes_workflows_with_the_least_permissions_and_never_overwrites(tmp_path, mode):
    project = governed_project(tmp_path / "my shop: ${{ x }}")
    project.configure(
        actors={"a": {"username": "a", "password_env": "A_PASSWORD"}}, team={"continuous": {"mode": mode}}
    )
    (tmp_path / "action.yml").write_text((ROOT / "action.yml").read_text())  # So that its inputs are checked too.
    commit_all(tmp_path)
    with refused("bad_usage"):
        project.ask("init", "--github", "surveyor\nrun: x")
    assert len(project.ask("init", "--github", "./").fields["created"]) == 3
    assert objections(tmp_path) == ""
    written = {file.stem.removeprefix("surveyor-"): file.read_text() for file in tmp_path.glob(".github/workflows/*")}
    assert {kind: yaml.safe_load(text)["permissions"] for kind, text in written.items()} == {
        "pull-request": {"contents": "read", "pull-requests": "write"},
        "schedule": {"contents": "read"},
        "dispatch": {"contents": "write", "pull-requests": "write"} if mode else {"contents": "read"},
    }
    assert yaml.safe_load(written["pull-request"])[True] == "pull_request"
    assert all(
        "${{ secrets.A_PASSWORD }}" in text and "persist-credentials: false" in text for text in written.values()
    )
    assert project.ask("init", "--github", "other/surveyor@v2").fields["created"] == []


def run_action(project, scratch, environment, **given):
    """As a runner does it, but for the steps that use other actions. Gives the last status and all that was printed."""
    values = {f"inputs.{name}": str(one["default"]) for name, one in ACTION["inputs"].items()}
    values |= {f"inputs.{name}": value for name, value in ({"install": "false", "token": "job-token"} | given).items()}
    values |= {"steps.python.outputs.python-path": sys.executable}
    files = {name: scratch / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_PATH")}
    path = os.defpath if given.get("install") == "true" else f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    fixed = {"RUNNER_TEMP": scratch, "GITHUB_WORKSPACE": project.root, "GITHUB_ACTION_PATH": ROOT, **files}
    environment, printed, used = os.environ | {name: str(value) for name, value in fixed.items()} | environment, "", []

    def filled(text):
        return re.sub(r"\${{ (\S+) }}", lambda found: values.get(found[1], ""), str(text))

    for step in ACTION["runs"]["steps"]:
        if not all(
            (values.get(name, "") == text) == (sign == "==")
            for name, sign, text in re.findall(r"(\S+) (..) '(.*?)'", step["if"])
        ):
            continue
        if "uses" in step:
            used.append({name: filled(value) for name, value in step["with"].items()})
            continue
        for name in ("GITHUB_OUTPUT", "GITHUB_PATH"):
            files[name].write_text("")
        own = {name: filled(value) for name, value in step.get("env", {}).items()} | {"PATH": path}
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", step["run"]], env=environment | own, text=True,
            cwd=project.root / filled(step.get("working-directory", ".")),
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        printed, path = printed + done.stdout, ":".join([*files["GITHUB_PATH"].read_text().split(), path])
        values |= {
            f"steps.{step.get('id')}.outputs.{name}": value
            for name, value in re.findall("(.*?)=(.*)", files["GITHUB_OUTPUT"].read_text())
        }
        if done.returncode:
            break
    return done.returncode, printed, used


def test_the_action_checks_a_pull_request_and_is_red_for_what_it_breaks(project, board, team_server, tmp_path):
    base = commit_all(repository(project, 2).root)
    git(project.root, "checkout", "-qb", "feature")
    project.edit("app/rules.py", "raise ValueError", "pass")
    board.faults.add("any name goes")
    with scripted(
        lambda method, path: (403, {}) if path == "/user" else (200, {"html_url": "#1"} if method == "POST" else [])
    ) as forge:
        job = job_for(tmp_path, base, GITHUB_API_URL=forge.url) | team_server
        status, printed, (artifact,) = run_action(project, tmp_path, job, base="$(touch pwned)")
        assert status == 1 and "::error file=requirements.md,line=11,title=B-6 is failed::" in printed, printed
        summary = (tmp_path / "GITHUB_STEP_SUMMARY").read_text()
        assert "**1 of 8**" in summary and "app/rules.py:4" in summary and forge.asked[-1][2]["body"].endswith(summary)
        assert Path(artifact["path"], "report.html").is_file()

        forge.asked.clear()
        job_for(tmp_path, base, fork=True)
        status, printed, used = run_action(project, tmp_path, job | {"TEST_PASSWORD": ""})
        assert (status, used, forge.asked) == (1, [], []) and "comes from a fork" in printed
    assert run_action(project, tmp_path, job, command="run")[0] == 2
    assert not [*tmp_path.rglob("pwned")]


@pytest.mark.sweep
def test_the_action_installs_surveyor_and_gives_the_gate_s_verdict(project, tmp_path):
    git(ROOT, "clone", "-q", ".", str(source := tmp_path / "action"))
    job = {"GITHUB_EVENT_NAME": "schedule", "GITHUB_ACTION_PATH": str(source), "PYTHONPATH": ""}
    status, printed, _ = run_action(project, tmp_path, job, install="true", command="run")
    assert status == 1 and "The gate is shut" in printed, printed
    assert "do not release" in (tmp_path / "GITHUB_STEP_SUMMARY").read_text()
    assert run_action(project, tmp_path, job, command="run", only="B-1  B-5")[0] == 0


def test_no_text_ends_an_annotation_or_starts_a_command():
    note = Annotation("error", "a,b::c", "50%\r\n::add-mask::x", "a,line=1.md", 3)
    assert str(note) == "::error file=a%2Cline=1.md,line=3,title=a%2Cb%3A%3Ac::50%25%0D%0A::add-mask::x"


@pytest.mark.parametrize("text", ["[]", '{"ok": true}', '{"run": "", "mode"', "null"])
def test_publish_refuses_what_is_no_reply(tmp_path, text):
    (tmp_path / "reply.json").write_text(text)
    with refused("reply_invalid"):
        governed_project(tmp_path).ask("publish", "reply.json")
