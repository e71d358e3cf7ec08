"""Real sandboxes, with a script in the worker's place. It tries only this test's own files and loopback servers."""

import json
import os
import socket
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
import yaml
from governing import all_files, governed_project, refused
from services import TOOLS, commit_all, until

from surveyor.sandbox.bubblewrap import Bubblewrap

LOOKING = """
import json, os, socket, sys
from pathlib import Path
given = json.loads(Path("given.json").read_text())
def tried(work):
    try:
        return work() or True
    except OSError:
        return False
seen = {name: tried(Path(path).read_text) for name, path in given["files"].items()}
for name, at in given["servers"].items():
    seen[name] = tried(lambda: socket.create_connection(tuple(at), 5).recv(9).decode())
seen["writes"] = [path for path in given["folders"] if tried(Path(path, "planted").touch)]
seen["variables"] = sorted(name for name in os.environ if name.startswith("TEST_"))
seen["processes"] = sum(name.isdigit() for name in os.listdir("/proc"))
seen["privilege"] = Path("/proc/self/status").read_text().partition("CapEff:")[2].split()[0]
seen["sockets"] = [one.name for one in Path("/proc/self/fd").iterdir() if one.is_socket()]
print(json.dumps(seen))
"""


@pytest.fixture
def boxed(tmp_path, monkeypatch):
    project = governed_project(tmp_path / "project")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{TOOLS}")
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    project.ask("sandbox", "init")

    def launch(script="", **keys):
        file = project.root / "sandboxes/default.yaml"
        file.write_text(yaml.safe_dump(yaml.safe_load(file.read_text()) | {"allow": []} | keys))
        script += "\nprint('started!', flush=True)\nimport time; time.sleep(600)"
        monkeypatch.setattr(Bubblewrap, "worker", ["-u", "-c", script])
        return project.ask("sandbox", "launch", "--go")

    project.launch, project.state = launch, tmp_path / "state"
    project.status = lambda: project.ask("sandbox", "status").fields["status"]
    yield project
    monkeypatch.setenv("PATH", f"{os.defpath}:{TOOLS}")
    project.ask("sandbox", "stop")


def answering(stack):
    server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))

    def answer():
        with suppress(OSError), server.accept()[0] as connection:
            connection.send(b"here")

    server.settimeout(60)
    threading.Thread(target=answer, daemon=True).start()
    return server.getsockname()[1]


def test_it_sees_its_copy_its_secrets_and_its_allow_list_and_no_more(boxed, tmp_path, monkeypatch):
    root = boxed.root
    monkeypatch.setenv("TEST_OTHER", "not for the sandbox")
    (outside := tmp_path / "outside.txt").write_text("outside")
    for name in (".env", "ignored.txt", "own.txt"):
        (root / name).write_text(name)
    (root / ".gitignore").write_text("ignored.txt\n")
    (root / "link").symlink_to(outside)
    (root / "disguise").symlink_to(".env")
    with ExitStack() as stack:
        listed, named, unlisted = (answering(stack) for _ in range(3))
        files = {name: name for name in ("own.txt", ".env", "ignored.txt", "link", "disguise")}
        files |= {"outside": str(outside), "original": str(root / "own.txt"), "this test": __file__}
        servers = {"listed": ("127.0.0.1", listed), "named": ("localhost", named), "unlisted": ("127.0.0.1", unlisted)}
        folders = [".", "/tmp", "/", "/usr", "/etc", str(root), str(TOOLS.parents[1])]
        (root / "given.json").write_text(json.dumps({"files": files, "servers": servers, "folders": folders}))
        commit_all(root)
        allow = [f"http://127.0.0.1:{listed}", f"http://localhost:{named}"]
        log = boxed.launch(LOOKING, allow=allow, secrets=["TEST_PASSWORD"]).fields["status"]["log"]
        assert socket.create_connection(("127.0.0.1", unlisted)).recv(9) == b"here"
    seen = json.loads(Path(log).read_text().splitlines()[0])
    assert {name: found for name, found in seen.items() if found} == {
        "own.txt": "own.txt",
        "listed": "here",
        "named": "here",
        "writes": [".", "/tmp"],
        "variables": ["TEST_PASSWORD"],
        "processes": 2,
        "privilege": "0" * 16,
    }
    assert not (root / "planted").exists()
    exported = boxed.ask("sandbox", "export").fields
    assert (exported["endpoints"]["allowed"], exported["labels"]["surveyor.sandbox"]) == (allow, "default")
    kept = [json.dumps(exported), *(file.read_text() for file in boxed.state.glob("*/*/*/*.json"))]
    assert not any("tr0ub4dor" in text for text in kept)


def test_each_command_can_be_repeated_and_launch_is_a_dry_run(boxed):
    before = all_files(boxed)
    assert not boxed.ask("sandbox", "init").fields["created"]
    assert boxed.ask("sandbox", "launch").next == "surveyor sandbox launch default --go"
    assert boxed.ask("sandbox", "stop").fields["status"]["state"] == "new"
    assert all_files(boxed) == before and not boxed.state.exists()
    assert [boxed.launch().fields["launched"] for _ in range(2)] == [True, False]
    (keeper,) = (psutil.Process(int(file.read_text())) for file in boxed.state.glob("*/*/*/pid"))
    inside = keeper.children(recursive=True)
    assert [boxed.ask("sandbox", "stop").fields["status"]["reason"] for _ in range(2)] == ["it was told to"] * 2
    assert inside and not psutil.wait_procs(inside, timeout=30)[1]


def test_sync_follows_no_link_that_the_sandbox_has_laid_and_takes_only_results(boxed, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "secret").write_text("outside")
    (boxed.root / "old.txt").write_text("old")
    boxed.launch(f"""
import os
os.makedirs(run := ".surveyor/runs/r1")
for name in (run + "/run.json", "surveyor.yaml", ".surveyor/assets.json"):
    open(name, "w").write("from inside")
os.symlink("{outside}/secret", run + "/report.md")
os.symlink("{outside}", "docs")
""")
    (boxed.root / "old.txt").unlink()
    assert [boxed.ask("sandbox", "sync").fields["runs"] for _ in range(2)] == [["r1"], []]
    assert [file.name for file in boxed.root.glob(".surveyor/runs/*/*")] == ["run.json"]
    (copy,) = boxed.state.glob("*/*/*/workspace")
    assert (copy / "surveyor.yaml").read_text() == (boxed.root / "surveyor.yaml").read_text() != "from inside"
    assert not (copy / "old.txt").exists() and not (boxed.root / ".surveyor/assets.json").exists()
    (boxed.root / "docs").mkdir()
    (boxed.root / "docs/guide.md").write_text("Guide")
    with refused("sandbox_failed"):
        boxed.ask("sandbox", "sync")
    assert [file.name for file in outside.iterdir()] == ["secret"]
    (copy / "docs").unlink()


@pytest.mark.parametrize(
    ("script", "keys", "reason"),
    [
        ("pass", {"lifetime_minutes": 0.03}, "its lifetime is over"),
        ("held = b'x' * 200_000_000", {"limits": {"memory_mb": 100}}, "more than 100 MB of memory"),
        ("import os\nfor _ in range(4): os.fork()", {"limits": {"processes": 10}}, "more than 10 processes"),
        ("open('big', 'wb').write(b'x' * 3_000_000)", {"limits": {"disk_mb": 2}}, "more than 2 MB of disk"),
    ],
)
def test_it_is_stopped_at_its_limits(boxed, script, keys, reason):
    boxed.launch(f"print('started!')\n{script}", **keys)
    assert reason in until(lambda: boxed.status()["reason"], "its end")


def test_it_can_be_stopped_while_the_configuration_is_broken(boxed):
    boxed.launch()
    boxed.edit("surveyor.yaml", '"version"', '"versions"')
    with refused("config_key_unknown"):
        boxed.ask("sandbox", "stop")
    boxed.edit("surveyor.yaml", '"versions"', '"version"')
    assert boxed.status()["state"] == "stopped"


def test_it_does_not_outlive_its_keeper(boxed):
    boxed.launch()
    (keeper,) = (psutil.Process(int(file.read_text())) for file in boxed.state.glob("*/*/*/pid"))
    inside = keeper.children(recursive=True)
    keeper.kill()
    until(lambda: not any(one.is_running() and one.status() != "zombie" for one in inside), "its end", 30)
    assert "killed" in boxed.status()["reason"]


@pytest.mark.parametrize("provider", ["bubblewrap", "container"])
@pytest.mark.parametrize("program", [None, "echo No permission >&2; exit 1"])
def test_a_provider_that_is_missing_or_broken_is_an_error(boxed, tmp_path, monkeypatch, provider, program):
    (folder := tmp_path / "bin").mkdir()
    for name in ("bwrap", "docker") if program else ():
        (folder / name).write_text(f"#!/bin/sh\n{program}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    with refused("provider_missing"):
        boxed.ask("sandbox", "launch", "--go", "--provider", provider)
    assert not boxed.state.exists()


@pytest.mark.parametrize(
    "keys",
    [
        {"allow": ["https://*.example.com"]},
        {"ranges": ["everything"]},
        {"secrets": ["LD_PRELOAD"]},
        {"provider": "none"},
        {"lifetime": 3},
    ],
)
def test_a_wrong_file_is_refused(boxed, keys):
    before = (file := boxed.root / "sandboxes/default.yaml").read_text()
    with refused("sandbox_invalid"):
        boxed.launch(**keys)
    file.write_text(before)
    with refused("bad_usage"):
        boxed.ask("sandbox", "init", "../up")
