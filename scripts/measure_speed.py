"""Times Surveyor beside each case's conventional suite, in one run, and notes the peak memory. Linux only.

Every command meets the application newly started, with fresh data. Memory is the proportional set size of the command
and all that it starts, sampled every two seconds. With --keep, the verified projects stay for measure_flakes.py.
Usage: python scripts/measure_speed.py ../shared/bench [django todomvc gitea] [--keep DIR]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

import psutil
from peak_memory import memory_of

CASES = ("django", "todomvc", "gitea")
SURVEYOR = str(Path(sys.executable).with_name("surveyor"))


@dataclass
class Measured:
    seconds: float
    cpu_seconds: float
    """Of the whole machine, so with the application's."""
    mebibytes: int
    printed: str


def harness_in(bench: Path) -> ModuleType:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(bench))
    return import_module("harness")


def measure(command: list[str], folder: Path, variables: dict[str, str]) -> Measured:
    def busy() -> float:
        times = psutil.cpu_times()
        return times.user + times.nice + times.system + times.softirq

    with tempfile.TemporaryFile("w+") as output:
        began, cpu, peak = time.monotonic(), busy(), 0
        process = psutil.Popen(
            command, cwd=folder, env=os.environ | variables, stdout=output, stderr=subprocess.DEVNULL
        )
        while True:
            try:
                process.wait(2)
                break
            except psutil.TimeoutExpired:
                peak = max(peak, memory_of(process))
        output.seek(0)
        return Measured(time.monotonic() - began, busy() - cpu, peak // 2**20, output.read())


def score(printed: str, unmet: list[str]) -> str:
    verdicts = {one["id"]: one["determination"] for one in json.loads(printed)["requirements"]}
    verified, failed = ({name for name, its in verdicts.items() if its == wanted} for wanted in ("verified", "failed"))
    untrue = sorted((verified & set(unmet)) | (failed - set(unmet)))
    return f"{len(verified)} verified, {len(failed)} failed, untrue: {', '.join(untrue) or 'none'}"


def compare(harness: ModuleType, name: str, project: Path) -> None:
    case = harness.Case.named(name)
    case.configure(project, (case.folder / "requirements.md").read_text())
    variables = {"APP_URL": f"http://127.0.0.1:{case.port}", "BENCH_PASSWORD": harness.PASSWORD}
    # Two plugins that come with Surveyor's dependencies would slow the conventional suite down.
    off = [word for plugin in ("cacheprovider", "schemathesis", "hypothesispytest") for word in ("-p", f"no:{plugin}")]
    with case.running(), tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-B", "-m", "pytest", "-q", "--tb=no", *off, str(case.folder / "test_truth.py")]
        usual = measure(command, Path(empty), variables)

    def row(label: str, one: Measured, result: str) -> None:
        figures = f"{one.seconds:.1f} | {one.seconds / usual.seconds:.2f} | {one.cpu_seconds:.0f} | {one.mebibytes}"
        print(f"| {name} | {label} | {figures} | {result} |", flush=True)

    row("conventional", usual, usual.printed.splitlines()[-1].partition(" in ")[0])
    seconds = {}
    for label in ("first verify", "run", "second verify"):
        with case.running():
            one = measure([SURVEYOR, label.split()[-1], "--json"], project, variables)
        seconds[label] = one.seconds
        row(label, one, score(one.printed, case.facts["unmet"]))
    print(f"| {name} | second verify, against run | | {seconds['second verify'] / seconds['run']:.2f} | | | |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    parser.add_argument("cases", nargs="*", default=CASES)
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    harness = harness_in(given.bench)
    print("| Case | What | Seconds | Ratio | CPU seconds | MiB | Result |\n|---|---|--:|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.cases:
            compare(harness, name, (given.keep or Path(scratch)).resolve() / name)


if __name__ == "__main__":
    main()
