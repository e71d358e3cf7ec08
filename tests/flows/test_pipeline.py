import io
import json
import os
import signal
import subprocess
import sys
import zipfile
from contextlib import suppress

import httpx
import psutil
import pytest
from apps.board import ACTORS
from playwright.sync_api import expect
from rig import PASSWORD, SURVEYOR, Project

from surveyor.core.appmap import AppMap
from surveyor.sensors.support.secrecy import spellings

STAGES = ["review", "ingest", "explore", "bdd", "automate", "run", "report", "learn"]


def test_verify_gives_each_requirement_its_determination(verified):
    document = verified.first.json
    assert {one["id"]: (one["determination"], one["basis"]) for one in document["requirements"]} == {
        **dict.fromkeys(["B-1", "B-2", "B-4", "B-5", "B-6"], ("verified", "evidence")),
        "B-3": ("failed", "fault"),
        "B-7": ("unverified", "partial"),
        "B-8": ("unverified", "no_path"),
    }
    assert (verified.first.status, document["ok"], document["next"]) == (1, False, "surveyor verify --only B-3")
    assert document["requirements"][0]["tests"] == ["e2e/test_b_1.py::test_owner_can_sign_in"]
    assert all((verified.root / path).is_file() for path in document["report"].values())
    assert all(f"{stage}: " in verified.first.err for stage in STAGES)


def test_a_second_verify_changes_no_record_and_unchanged_stages_come_from_the_cache(project, board, team_server):
    def cached():
        lines = project.surveyor("verify", "--only", "B-1", **team_server).err.splitlines()
        return {line.partition(":")[0] for line in lines if line.endswith("(unchanged)")}

    before = project.files()
    second = project.surveyor("verify", "--json", **team_server)
    assert project.files() == before
    assert len(list(project.workspace.root.glob("runs/*/run.json"))) == 2
    assert second.verdicts["B-5"] == "verified"
    assert cached() == {"review", "ingest", "bdd"}
    (project.root / "notes.md").write_text("**Bed**: where plants grow.")
    assert cached() == {"review"}


def test_no_password_reaches_a_record_a_log_a_trace_or_the_report(verified):
    contents = {"output": (verified.first.out + verified.first.err).encode()}
    for path in filter(lambda path: path.is_file(), verified.root.rglob("*")):
        contents[str(path)] = data = path.read_bytes()
        if path.suffix == ".zip":
            with zipfile.ZipFile(io.BytesIO(data)) as trace:
                contents |= {f"{path}/{name}": trace.read(name) for name in trace.namelist()}
    assert any(b"[secret]" in data for name, data in contents.items() if name.endswith(".trace"))
    assert any(name.endswith("prefect.db") for name in contents)
    secrets = [spelling.encode() for spelling in spellings(PASSWORD)] + [b"tr0ub4dor", b'"value":"board=']
    assert [name for name, data in contents.items() if any(secret in data for secret in secrets)] == []


def test_one_transient_failure_and_one_seed_give_the_same_attempts_and_verdicts(project, board, team_server):
    results = []
    for _ in range(2):
        board.hang_ups = 1
        done = project.surveyor("run", "--only", "B-1", "--seed", "7", "--json", **team_server)
        results.append((done.json["attempts"], done.verdicts))
    assert results == [({"run": 2}, {"B-1": "verified"})] * 2


def test_retries_are_bounded_and_leave_earlier_results(project, board, team_server):
    before, board.hang_ups = project.files(), 100
    done = project.surveyor("verify", "--json", **team_server)
    assert (done.status, done.code, len(board.received)) == (4, "target_unreachable", 3)
    assert project.files() == before


def test_a_team_server_records_the_flow(project, team_server):
    def recorded():
        """The server is shared, so other tests' runs are there too."""
        url, named = f"{team_server['PREFECT_API_URL']}/flow_runs/count", {"flow_runs": {"name": {"any_": ["learn"]}}}
        return httpx.post(url, json=named, trust_env=False, timeout=60).json()

    before = recorded()
    assert (project.surveyor("learn", **team_server).status, recorded()) == (0, before + 1)


def test_the_flow_can_be_called_from_python(project):
    program = (
        "from surveyor.flows import embedded, verify\nwith embedded('.'): print(verify('.', only=['B-1']).summary)"
    )
    environment = os.environ | {"PREFECT_HOME": str(project.root / ".home")}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=project.root, env=environment, capture_output=True, text=True
    )
    assert (done.stdout.strip(), "Traceback" in done.stderr) == ("1 verified", False)


def start(project, *arguments, **environment):
    return subprocess.Popen(
        [SURVEYOR, *arguments], cwd=project.root, env=os.environ | environment, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True,
    )  # fmt: skip


def press_ctrl_c(process):
    """A terminal signals the whole process group. Returns the processes that were left behind."""
    family = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    process.out, process.err = process.communicate(timeout=120)
    left = []
    for child in psutil.wait_procs(family, timeout=20)[1]:
        with suppress(psutil.NoSuchProcess):
            left += [child.name()] * (child.status() != psutil.STATUS_ZOMBIE)
    return left


def test_the_prefect_ui_shows_the_eight_tasks_and_their_artifacts(project, browser):
    process = start(project, "ui", "--port", "0", "--no-browser")
    try:
        url = next(word for word in process.stdout.readline().split() if word.startswith("http")).removesuffix("/runs")
        page = browser.new_page(viewport={"width": 1280, "height": 1600})  # The UI draws only what is in view.
        (run,) = page.request.post(f"{url}/api/flow_runs/filter", data={}).json()
        tasks = page.request.post(f"{url}/api/task_runs/filter", data={}).json()
        assert sorted((task["name"].partition("-")[0], task["state_type"]) for task in tasks) == sorted(
            (stage, "COMPLETED") for stage in STAGES
        )
        page.goto(f"{url}/runs/flow-run/{run['id']}")
        page.get_by_role("tablist").get_by_text("Artifacts").click(timeout=60_000)
        for stage in STAGES:
            expect(page.get_by_text(f"surveyor-{stage}", exact=True).first).to_be_attached(timeout=20_000)
    finally:
        left = press_ctrl_c(process)
    assert (left, process.returncode, "Traceback" in process.err) == ([], 0, False)


@pytest.mark.sweep
def test_ctrl_c_leaves_no_mess_and_the_next_run_goes_on_from_there(verified, board, tmp_path, team_server):
    texts = {
        "R-1": "The owner can sign in.",
        "R-2": "The owner can delete a project.",
        "R-3": "The owner can sign out.",
    }
    project = Project.at(tmp_path, board.url, texts, ACTORS)
    project.workspace.save(verified.workspace.require(AppMap))
    command = ["verify", "--json", *(f"--only={name}" for name in texts)]  # The access variants would be slow.
    for moment, environment in (("explore: ", {}), ("automate: ", team_server)):
        process = start(project, *command, **environment)
        assert any(line.strip().startswith(moment) for line in process.stderr)
        assert press_ctrl_c(process) == []
        assert (process.returncode, json.loads(process.out)["error"]["code"]) == (4, "interrupted")
        assert "Traceback" not in process.err
    assert not [*project.root.rglob("*.tmp"), *project.root.glob("e2e/test_*.py")]
    proofs = {path: path.stat().st_mtime_ns for path in project.workspace.cache.glob("proofs/*")}
    explored = (project.workspace.root / "appmap.json").stat().st_mtime_ns
    done = project.surveyor(*command, **team_server)
    assert (done.status, done.json["ok"]) == (0, True)
    assert proofs
    assert {path: path.stat().st_mtime_ns for path in proofs} == proofs
    assert (project.workspace.root / "appmap.json").stat().st_mtime_ns == explored
