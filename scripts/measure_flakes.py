"""Runs a verified benchmark project again and again, and names each verdict that differs from its first `verify`.

Each run has a copy of the project, and the application with fresh data. Under load, a busy process competes for each
core. The projects are those that `measure_speed.py --keep DIR` leaves.
Usage: python scripts/measure_flakes.py ../shared/bench DIR [django todomvc gitea] [--quiet 10] [--loaded 10]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

from measure_speed import CASES, harness_in


@contextmanager
def load(processes: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(processes):  # In a session of its own, since Linux may share the cores out by sessions.
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: 0"], start_new_session=True))
            stack.callback(busy.kill)
        yield


def verdicts_in(document: dict[str, Any]) -> dict[str, str]:
    return {one["id"]: f"{one['determination']} ({one['basis']})" for one in document.get("requirements", ())}


def repeat(harness: ModuleType, project: Path, loads: list[int]) -> int:
    """Gives the number of runs that differed."""
    case = harness.Case.named(project.name)
    case.port = urlsplit(json.loads((project / "surveyor.yaml").read_text())["target"]["url"]).port
    first = verdicts_in(json.loads(min(project.glob(".surveyor/runs/*/run.json")).read_text()))
    differed = 0
    for number, processes in enumerate(loads, 1):
        with tempfile.TemporaryDirectory() as scratch, case.running(), load(processes):
            result = harness.surveyor("run", cwd=shutil.copytree(project, Path(scratch, "copy")))
        now = verdicts_in(result)
        reasons = {one["id"]: one["reason"] for one in result.get("requirements", ())}
        changes = [f"{name}: {now.get(name)} {reasons.get(name)}" for name in first if now.get(name) != first[name]]
        differed += bool(changes)
        how = f"{'under load' if processes else 'quiet'}, {result['seconds']} s"
        print(f"{project.name} {number} ({how}): {result.get('error') or '; '.join(changes) or 'the same'}", flush=True)
    return differed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    parser.add_argument("projects", type=Path)
    parser.add_argument("cases", nargs="*", default=CASES)
    parser.add_argument("--quiet", type=int, default=10)
    parser.add_argument("--loaded", type=int, default=10)
    given = parser.parse_args()
    harness, loads = harness_in(given.bench), [0] * given.quiet + [os.cpu_count() or 1] * given.loaded
    differed = sum(repeat(harness, given.projects / name, loads) for name in given.cases)
    print(f"{differed} of {len(loads) * len(given.cases)} runs differed.")
    return int(bool(differed))


if __name__ == "__main__":
    sys.exit(main())
