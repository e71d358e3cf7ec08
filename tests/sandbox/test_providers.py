"""The container's files and GitHub's workflow. Neither Docker's engine nor GitHub is run."""

import json
import os
import subprocess
from pathlib import Path

from forges import scripted
from governing import governed_project
from services import commit_all, tool

ROOT = Path(__file__).parents[2]


def test_compose_takes_the_file_and_the_worker_has_no_network_and_no_other_secret(tmp_path, monkeypatch):
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    project = governed_project(tmp_path, url="https://staging.example.test")
    project.ask("sandbox", "init", "box", "--provider", "container")
    project.edit("sandboxes/box.yaml", "labels: {}", 'labels: {team: "$TEST_PASSWORD"}')
    project.ask("sandbox", "init", "box")
    command = [tool("docker-compose"), "--file", "sandboxes/box/compose.yaml", "config", "--format", "json"]
    environment = os.environ | {
        "SURVEYOR_SANDBOX": str(tmp_path),
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
    }
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"]
    worker = services["worker"]
    assert set(services) == {"worker", "gateway", "server", "store"} and "tr0ub4dor" not in done.stdout
    assert (worker["network_mode"], worker["read_only"], worker["cap_drop"]) == ("none", True, ["ALL"])
    assert {volume["type"] for volume in worker["volumes"]} == {"volume"}
    assert worker["environment"]["AWS_ACCESS_KEY_ID"] == "dummy" and worker["command"][:3] == [
        "timeout",
        "--kill-after=10",
        "120m",
    ]
    assert [place[1] for place in json.loads(worker["entrypoint"][4])] == [4200, 8333, 443]
    assert {port["host_ip"] for one in services.values() for port in one.get("ports", ())} == {"127.0.0.1"}


def test_on_github_one_job_is_started_started_anew_for_a_new_commit_and_cancelled(tmp_path, monkeypatch):
    runs, tip = [], ["first"]

    def answer(method, path):
        if path.endswith("/dispatches"):
            run = {"id": len(runs), "status": "queued", "head_branch": "main", "head_sha": tip[0], "html_url": "#"}
            runs.insert(0, run | {"created_at": "2030-01-01T00:00:00Z"})
        elif path.endswith(f"/runs/{len(runs) - 1}/cancel"):
            runs[0] |= {"status": "completed", "conclusion": "cancelled"}
        else:
            return 200, {"workflow_runs": runs, "default_branch": "main", "commit": {"sha": tip[0]}}
        return 204, None

    project = governed_project(tmp_path / "qa")
    (tmp_path / "action.yml").write_text((ROOT / "action.yml").read_text())
    commit_all(tmp_path)
    monkeypatch.setenv("GITHUB_TOKEN", "token")
    monkeypatch.setenv("PREFECT_API_URL", "https://prefect.example.test/api")
    with scripted(answer) as forge:
        project.configure(team={"forge": {"url": forge.url, "repository": "qa/shop"}})
        project.ask("sandbox", "init", "--provider", "github", "--action", "./")
        assert subprocess.run([tool("actionlint")], cwd=tmp_path).returncode == 0
        assert 'directory: "qa"' in next(tmp_path.glob(".github/workflows/*")).read_text()
        project.ask("sandbox", "launch")
        assert forge.asked == []
        for line in ("launch --go", "launch --go", "sync"):
            assert project.ask("sandbox", *line.split()).fields["status"]["state"] == "running"
        tip[0] = "second"
        for line in ("sync", "stop", "stop"):
            status = project.ask("sandbox", *line.split()).fields["status"]
    assert [(run["head_sha"], run["status"]) for run in runs] == [("second", "completed"), ("first", "completed")]
    assert status["reason"] == "its job has ended: cancelled"
