"""The modes, what a change may not do, and the loop against a real Gitea."""

import json
import os

import httpx
import pytest
from changes import repository, set_team
from forges import job_for
from governing import ME, all_files, refused, set_policy, trails
from reporting import rerun, turned_red, waivers
from services import commit_all, git, gitea, narrowed

from surveyor.core.governance.policy import LEVELS
from surveyor.flows.continuous import Terms, Turn
from surveyor.flows.governing import decide
from surveyor.reports.continuous import headline_of

NEW = "- B-9: The owner can delete a project.\n- B-8"


def turn(project, change=lambda run: None):
    """The real loop, with a copy of an earlier run in place of a new one. Gives it, and what it started."""
    started = []

    def call(command, folder, only=()):
        def narrow(run):
            run.only = list(only)
            run.requirements = [one for one in run.requirements if not only or one.id in only]
            change(run)

        assert "GITHUB_TOKEN" not in os.environ
        started.append((command, list(only)))
        return rerun(project, narrow)

    (whole := Turn(Terms.of(project.workspace, "main"), call)).whole(into=None, pull_request=False)
    return whole.loop, started


def changed(project, mode):
    repository(project, mode).edit("app/rules.py", "raise ValueError", "pass")
    return project


@pytest.mark.parametrize(
    ("mode", "done", "started"),
    [
        (0, [], []),
        (1, ["ideas"], []),
        (2, ["ideas", "run"], [("run", ["B-6", "B-9"])]),
        (3, ["ideas", "propose", "run"], [("verify", [])]),
    ],
)
def test_each_mode_adds_its_step(reported, monkeypatch, mode, done, started):
    monkeypatch.setenv("GITHUB_TOKEN", "not for the tests")
    changed(reported, mode).edit("requirements.md", "- B-8", NEW)
    before = all_files(reported)
    loop, called = turn(reported)
    assert ([step.name for step in loop.steps if step.state == "done"], called) == (done, started)
    assert [trail.told("permission")["mode"] for trail in trails(reported)] == [mode] * min(len(done), 2)
    if mode == 0:
        assert all_files(reported) == before and (loop.outcome, loop.blocks) == ("advised", False)


def test_another_machine_needs_mode_4_and_no_mode_approves_a_reset(reported):
    target = json.loads((reported.root / "surveyor.yaml").read_text())["target"]
    reported.configure(target=target | {"allow_reads": ["https://cdn.example.test"], "reset": "true"})
    loop, started = turn(changed(reported, 3))
    assert (loop.steps[-1].says, loop.outcome, started) == ("It needs mode 4, for external-network.", "unchecked", [])
    set_team(reported, continuous={"mode": 4})
    git(reported.root, "commit", "-qm", "Mode", "surveyor.yaml")
    loop, started = turn(reported)
    assert (loop.steps[-1].state, loop.outcome, started) == ("held", "unchecked", [])
    (request,) = reported.ask("requests").fields["requests"]
    assert request["needs"] == ["destructive"]
    decide(reported.workspace, ME, request["id"], approve=True)
    assert [turn(reported)[0].outcome for _ in range(2)] == ["passed", "unchecked"]


def test_a_mode_gives_no_more_than_the_role_has(reported):
    set_policy(reported, {"may": ["safe-write"], "asks": ["execute-tests"], "approves": LEVELS}, agent="")
    loop, started = turn(changed(reported, 4))
    assert (loop.steps[-1].state, started) == ("held", [])
    with refused("own_request"):
        decide(reported.workspace, ME, reported.ask("requests").fields["requests"][0]["id"], approve=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"allow_writes": [', '"allow_writes": ["http://127.0.0.1:7", '),
        ('"allow_writes": [', '"allow_reads": ["https://*.example.test"], "allow_writes": ['),
        ('"url": "http://127.0.0.1', '"url": "http://localhost'),
        ('"allow_writes": [', '"headers": {"X-Key": {"env": "OTHER"}}, "allow_writes": ['),
        ('"team": {', '"receipts": {"ephemeral": true}, "team": {'),
        ('"team": {', '"team": {"forge": {"url": "http://127.0.0.1:7"}, '),
        ('"team": {', '"model": {"name": "m", "url": "http://127.0.0.1:7"}, "team": {'),
    ],
)
def test_a_change_that_widens_its_origins_runs_nothing_and_is_not_green(reported, old, new):
    changed(reported, 4).edit("surveyor.yaml", old, new)
    loop, started = turn(reported)
    assert (loop.mode, loop.blocks, started) == (0, True, []) and "The change " in loop.lowered[0]


def test_a_pull_request_cannot_raise_its_mode_choose_its_base_or_bring_a_policy(reported, tmp_path, monkeypatch):
    old = commit_all(repository(reported, 4).root)
    set_team(reported, continuous={"mode": 1})
    base = commit_all(reported.root)
    git(reported.root, "checkout", "-qb", "feature", old)
    reported.edit("app/rules.py", "raise ValueError", "pass")
    for name, value in job_for(tmp_path, base, head=old).items():
        monkeypatch.setenv(name, value)
    terms = Terms.of(reported.workspace, "HEAD")
    assert (terms.mode, terms.lowered) == (1, ["Mode 4 counts only once the base has it."])
    with refused("bad_usage"):
        Terms.of(reported.workspace, at_most=2)
    job_for(tmp_path, old, fork=True)
    loop, started = turn(reported)
    assert (loop.mode, loop.blocks, started) == (0, True, [])
    job_for(tmp_path, old)
    assert Terms.of(reported.workspace).mode == 4
    set_policy(reported, {"may": LEVELS})
    assert Terms.of(reported.workspace).mode == 0
    (tmp_path / "event.json").write_text("{}")
    with refused("event_invalid"):
        Terms.of(reported.workspace)


def test_an_edit_to_the_bounds_a_base_that_cannot_be_read_and_the_wrong_checkout_are_not_green(
    reported, tmp_path, monkeypatch
):
    changed(reported, 2).edit("e2e/support/bounds.py", "import re\n", "import re \n")
    loop, started = turn(reported)
    assert (loop.blocks, started) == (True, []) and "bounds.py" in loop.lowered[0]
    reported.edit("surveyor.yaml", '"team"', '"teams"')
    base = commit_all(reported.root)
    reported.edit("surveyor.yaml", '"teams"', '"team"')
    loop, started = turn(reported)
    assert (loop.blocks, started) == (True, []) and "teams" in loop.lowered[0]
    for name, value in job_for(tmp_path, base, head="1" * 40).items():
        monkeypatch.setenv(name, value)
    with refused("event_invalid"):
        turn(reported)


@pytest.mark.parametrize(("previews", "outcome"), [(False, "unchecked"), (True, "passed")])
def test_a_run_against_another_machine_passes_only_if_that_serves_the_change(reported, previews, outcome):
    reported.edit("surveyor.yaml", "127.0.0.1", "staging.example.test")
    set_team(changed(reported, 4), continuous={"mode": 4, "previews": previews})
    git(reported.root, "commit", "-qm", "Previews", "surveyor.yaml")
    assert turn(reported)[0].outcome == outcome


def test_only_the_base_excuses_a_requirement(reported):
    reported.configure(gate={"waivers": waivers("B-3")})
    repository(reported, 2).edit("NOTES.md", "Notes", "More")
    loop, _ = turn(reported)
    assert (loop.outcome, loop.excused) == ("passed", ["B-3", "B-7", "B-8"])
    assert "not all of this change" in headline_of(loop)
    reported.configure(gate={"waivers": waivers("B-3", "B-5")})

    def without_its_test(run):
        turned_red("B-5")(run)
        run.requirements[0] = run.requirements[-1].model_copy(update={"id": "B-1", "text": run.requirements[0].text})

    loop, _ = turn(reported, without_its_test)
    assert (loop.outcome, loop.unmet) == ("failed", ["B-1", "B-5"])


@pytest.fixture(scope="module")
def forge():
    with gitea() as (url, token, other), httpx.Client(base_url=f"{url}/api/v1/", trust_env=False, timeout=60) as api:
        api.headers["Authorization"] = f"token {token}"
        api.post("user/repos", json={"name": "shop", "default_branch": "main"}).raise_for_status()
        api.remote, api.other = url.replace("//", f"//qa:{token}@") + "/qa/shop.git", other
        api.job = {"GITHUB_API_URL": f"{url}/api/v1", "GITHUB_REPOSITORY": "qa/shop", "GITHUB_TOKEN": token}
        yield api


@pytest.mark.sweep
def test_a_new_requirement_becomes_a_labelled_pull_request_with_one_comment(project, forge, team_server, tmp_path):
    root, branch = project.root, "feature/$(touch${IFS}pwned);`x`#%"
    sentence = next(line for line in (root / "requirements.md").read_text().splitlines() if "B-6" in line)
    (root / "e2e/test_b_6.py").unlink()
    narrowed(project, "B-1")
    set_team(project, continuous={"mode": 3})
    (root / ".gitignore").write_text("__pycache__/\n")
    base = commit_all(root)
    git(root, "checkout", "-qb", branch)
    project.edit("requirements.md", "## Projects\n", f"## Projects\n{sentence}\n")
    head, environment = commit_all(root), team_server | forge.job
    git(root, "push", "-q", forge.remote, "main")

    checked = project.surveyor("continuous", "check", "--no-pull-request", "--json", **environment)
    assert (checked.status, checked.json["outcome"]) == (0, "passed"), checked.out
    (root / "e2e/mine.py").write_text("# Not for the pull request.\n")
    assert project.surveyor("continuous", "pull-request", "--json", **environment).code == "not_pushed"
    git(root, "push", "-q", forge.remote, branch)
    first, second = (project.surveyor("continuous", "pull-request", "--json", **environment).json for _ in range(2))
    (pull,) = forge.get("repos/qa/shop/pulls").json()
    assert first["pull_request"] == second["pull_request"] == pull["html_url"]
    assert (pull["title"], pull["base"]["ref"], pull["merged"]) == ("Add tests for B-6", branch, False)
    assert [label["name"] for label in pull["labels"]] == ["surveyor"] and "Seen to fail" in pull["body"]
    git(root, "fetch", "-q", forge.remote, pull["head"]["ref"])
    files = git(root, "diff", "--name-only", "HEAD", "FETCH_HEAD").split()
    assert "e2e/test_b_6.py" in files and "e2e/mine.py" not in files and ".surveyor/assets.json" in files
    assert (git(root, "rev-parse", "HEAD"), git(root, "diff", "--cached")) == (head, "")
    assert not [*root.rglob("pwned")] and forge.job["GITHUB_TOKEN"] not in (root / ".git/config").read_text()

    comments, environment = (
        f"repos/qa/shop/issues/{pull['number']}/comments",
        job_for(tmp_path, base, number=pull["number"]) | forge.job,
    )
    for reply, says in ((checked.out, "is verified"), ("", "nothing was verified")):
        (tmp_path / "reply.json").write_text(reply)
        assert project.surveyor("publish", "--comment", str(tmp_path / "reply.json"), **environment).status == 0
        (ours,) = [one for one in forge.get(comments).json() if one["user"]["login"] == "qa"]
        assert says in ours["body"]
        forge.post(
            comments, json={"body": ours["body"]}, headers={"Authorization": f"token {forge.other}"}
        ).raise_for_status()
