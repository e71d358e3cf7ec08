"""Scores `surveyor continuous impact` on changes to the demo application.

    python scripts/measure_impact.py [--keep FOLDER]

The demo is copied into a new repository, verified, and recorded under coverage.py. For each change, the selection is
compared with a run of every requirement's test. A requirement is broken if it was verified and no longer is.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import yaml

from surveyor.core.assets import Assets
from surveyor.core.config import load_config
from surveyor.core.scenarios import Scenarios
from surveyor.core.workspace import Workspace
from surveyor.interfaces import demo
from surveyor.sensors.deployment import application
from surveyor.tasks.review import current_review
from surveyor.tasks.run import run_suite

CHANGES = Path(__file__).parents[1] / "benchmarks" / "demo_changes.yaml"
LAUNCHER = """\
import os, sys, threading

from app.board import Board
from app.web import serving

with serving(Board(os.environ["SURVEYOR_DEMO_PASSWORD"]), port=int(sys.argv[1])):
    threading.Event().wait()
"""


def surveyor(folder: Path, *arguments: str) -> dict:
    done = subprocess.run(
        [Path(sys.executable).with_name("surveyor"), *arguments, "--json"], cwd=folder, capture_output=True
    )
    if "error" in (reply := json.loads(done.stdout)):
        raise SystemExit(reply["error"]["message"])
    return reply


def git(folder: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.test"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def set_up(folder: Path) -> None:
    source = Path(demo.__file__).parent
    shutil.copytree(source, folder / "app", ignore=shutil.ignore_patterns("__*", "*.yaml", "*.md"))
    shutil.copy(source / "requirements.md", folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = yaml.safe_load((source / "surveyor.yaml").read_text().replace("ORIGIN", f"http://127.0.0.1:{port}"))
    config["target"]["start"] = f"{sys.executable} -B serve.py {port}"
    tool = f"{sys.executable} -B -m coverage"
    lines = {"start": f"{tool} run serve.py {port}", "report": f'{tool} lcov -o "$SURVEYOR_LCOV"'}
    files = {
        "surveyor.yaml": yaml.safe_dump(config | {"team": {"continuous": {"coverage": lines}}}),
        "serve.py": LAUNCHER,
        ".coveragerc": "[run]\nsigterm = true\n",
        ".gitignore": ".coverage\n__pycache__/\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    git(folder, "init", "--initial-branch=main")
    for arguments in (["verify"], ["continuous", "record"]):
        surveyor(folder, *arguments)
        git(folder, "add", "--all")
        git(folder, "commit", "--message", " ".join(arguments))


def verified_in(folder: Path) -> set[str]:
    workspace, config = Workspace(folder), load_config(folder)
    review, records = current_review(workspace, config), (workspace.require(Scenarios), workspace.require(Assets))
    with application(config):
        run = run_suite(
            workspace, config, review, *records, lambda _: None, only=[one.id for one in review.requirements]
        )
    return {one.id for one in run.requirements if one.determination == "verified"}


def measure(folder: Path) -> bool:
    before, shares, missed = verified_in(folder), {True: [], False: []}, 0
    for title, name, old, new in yaml.safe_load(CHANGES.read_text()):
        file = next(folder.glob(f"app/**/{name}"), folder / name)
        text = file.read_text() if old else ""
        assert text.count(old) == 1, title
        file.write_text(text.replace(old, new))
        impact = surveyor(folder, "continuous", "impact", "--base=main")
        selected, broken = {one["id"] for one in impact["requirements"]}, before - verified_in(folder)
        shares[bool(broken)].append(len(selected) / impact["suite"])
        missed += len(broken - selected)
        told = f"breaks {', '.join(sorted(broken)) or 'none'}" + f"; MISSED {sorted(broken - selected)}" * bool(
            broken - selected
        )
        print(f"{len(selected)} of {impact['suite']}  {title}: {told}", flush=True)
        git(folder, "checkout", "--", ".")
        git(folder, "clean", "-dfq")
    every = [*shares[True], *shares[False]]
    print(f"{len(every)} changes, of which {len(shares[True])} break a requirement. Broken and not selected: {missed}.")
    print(f"Selected on average: {mean(every):.0%}; for those that break one: {mean(shares[True]):.0%}.")
    return not missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="Work in this folder, and reuse what is verified and recorded there.")
    os.environ["SURVEYOR_DEMO_PASSWORD"] = secrets.token_urlsafe(12)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (parser.parse_args().keep or Path(scratch)).resolve()
        if not (folder / ".surveyor" / "coverage.json").exists():
            set_up(folder)
        sys.exit(0 if measure(folder) else 1)


if __name__ == "__main__":
    main()
