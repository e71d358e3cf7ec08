"""Running generated tests with pytest, in a process of their own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ...core.config import Config
from ...core.record import digest
from ...core.results import Outcome
from ...core.sightings import Watch
from ...sensors import footprint
from ...sensors.support.secrecy import Secrets
from ...sensors.support.settings import Settings
from ...sensors.support.steps import Job

if TYPE_CHECKING:
    from ...sensors.fence import Fence

SUITE = "e2e"
_STALL_S = 300


class Runner(Protocol):
    """What carries out a run's jobs: `run_jobs`, or something that shares them out."""

    def __call__(
        self,
        root: Path,
        config: Config,
        jobs: Mapping[str, list[Job]],
        *,
        headed: bool = False,
        watch: Watch | None = None,
        on_trouble: bool = False,
    ) -> Iterator[Outcome]: ...


def content_of(root: Path, files: list[str]) -> str:
    """A hash of the files that decide what a test does. A proof holds for this content and no other."""
    paths = [root / name for name in files]
    return digest(*(path.read_text(encoding="utf-8", errors="replace") if path.is_file() else "" for path in paths))


def run_jobs(
    root: Path,
    config: Config,
    jobs: Mapping[str, list[Job]],
    *,
    headed: bool = False,
    project: Path | None = None,
    watch: Watch | None = None,
    on_trouble: bool = False,
    fence: "Fence | None" = None,
) -> Iterator[Outcome]:
    """One outcome for each job, in order. Tests are named by node id from `root`; one that never ran is `blocked`.

    `project` is the real project's folder, where `root` holds a copy of its suite. With `on_trouble`, a test's later
    jobs are skipped unless its first was red or lost. A `fence` is asked before what cannot be done twice.
    """
    owed = {(test, number) for test, planned in jobs.items() for number in range(len(planned))}
    files = [file for file in dict.fromkeys(test.partition("::")[0] for test in jobs) if (root / file).is_file()]
    cause = "its file is missing"
    if files:
        with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch, _answering(fence) as line:
            planned = {test.removeprefix(f"{SUITE}/"): [asdict(job) for job in its] for test, its in jobs.items()}
            plan = {"jobs": planned, "on_trouble": on_trouble, "watch": watch and watch.model_dump()}
            for outcome in _pytest(root, project or root, config, plan, files, Path(scratch), headed, line):
                if (outcome.test, outcome.job) in owed:
                    owed.remove((outcome.test, outcome.job))
                    yield outcome
            printed = (Path(scratch) / "output").read_text(encoding="utf-8", errors="replace").splitlines()
            errors = [line.removeprefix("E").strip() for line in printed if line.startswith("E ")]
            cause = (
                Secrets(Settings.of(config.model_dump()).passwords).scrub(errors[-1][:200])
                if errors
                else "it was not found"
            )
    for test, number in sorted(owed):
        yield Outcome(test=test, job=number, status="blocked", message=f"pytest did not run the test: {cause}")


@contextmanager
def _answering(fence: "Fence | None") -> Iterator[tuple[int, ...]]:
    if fence is None:
        yield ()
        return
    from ...sensors.fence import answering  # It imports pytest.

    with answering(fence) as descriptor:
        yield (descriptor,)


def _pytest(
    root: Path,
    project: Path,
    config: Config,
    plan: dict[str, object],
    files: list[str],
    scratch: Path,
    headed: bool,
    fence: tuple[int, ...],
) -> Iterator[Outcome]:
    outcomes, plan_file = scratch / "outcomes.jsonl", scratch / "plan.json"
    outcomes.touch()
    plan_file.write_text(json.dumps(plan | {"outcomes": str(outcomes)}), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "support.hooks", "-p", "no:cacheprovider"]
    command += ["--rootdir=.", "--runxfail", "--continue-on-collection-errors", f"--output={scratch / 'playwright'}"]
    command += ["-p", "surveyor.sensors.footprint", *["-p", "surveyor.sensors.witness"] * bool(plan["watch"])]
    command += ["-p", "no:schemathesis", "-p", "no:hypothesispytest"]  # Where installed, they double pytest's start.
    command += ["-p", "surveyor.sensors.fence"] * len(fence)
    command += ["--headed"] * headed + [file.removeprefix(f"{SUITE}/") for file in files]
    environment = os.environ | {
        "SURVEYOR_PLAN": str(plan_file),
        "SURVEYOR_PROJECT": str(project),
        "SURVEYOR_SETTINGS": config.model_dump_json(),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTEST_ADDOPTS": "",
        "SURVEYOR_FENCE": "".join(map(str, fence)),
        **footprint.for_tests(),
    }
    with (scratch / "output").open("wb") as output, outcomes.open(encoding="utf-8") as lines:
        process = subprocess.Popen(
            command, cwd=root / SUITE, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output,
            start_new_session=True, pass_fds=fence,
        )  # fmt: skip
        try:
            line, heard, ended = "", time.monotonic(), False
            while time.monotonic() - heard < _STALL_S:
                line += lines.readline()
                if line.endswith("\n"):
                    outcome = Outcome.model_validate_json(line)
                    yield outcome.model_copy(update={"test": f"{SUITE}/{outcome.test}"})
                    line, heard = "", time.monotonic()
                elif ended:
                    break
                elif not (ended := process.poll() is not None):
                    time.sleep(0.05)
        finally:
            # The browser follows when its driver's pipe closes.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
