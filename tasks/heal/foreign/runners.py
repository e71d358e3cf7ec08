"""Running a hand-written suite with its own runner, under a probe."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ....core.errors import InputError, SurveyorError
from ....core.record import Progress, Record
from ....sensors.support.secrecy import Secrets
from ....sensors.support.tether import tethered
from .scratch import own_files
from .watching import Given, Outcome, Place, vocabulary

DESCRIBING = Path(__file__).with_name("elements.js")
_TITLES = " › "
_PYTHON_TEST = re.compile(r"test_.*\.py|.*_test\.py")
_SCRIPT_TEST = re.compile(r".*\.(spec|test)\.[cm]?[jt]sx?")
_SCRIPT_CONFIG = re.compile(r"playwright\.config\.[cm]?[jt]s")
_STALL_S = 900
_LEAST_PATIENCE_S = 2
_SHORTEST_SECRET = 4


class Sabotage(Record):
    """Aimed at the locators made at one place with these values. An action is skipped; else the element is removed.

    Every later action is skipped too: a test that has left its path could otherwise change the wrong record.
    """

    place: Place
    values: list[Given]


@dataclass
class Runner:
    project: Path
    root: Path
    """Where the tests are run: the project, or a copy of it."""
    folder: Path
    """For the probes, and what they write."""
    progress: Progress
    headed: bool
    secrets: Secrets = field(default_factory=Secrets)
    slowest: float = 0
    """The longest that a locator has taken to succeed."""

    def run_paths(self, paths: Sequence[str]) -> dict[str, Outcome]:
        """All the tests in these files and folders."""
        outcomes = self._run(paths, [], {})
        if not outcomes:
            raise InputError("no_tests", f"No pytest or Playwright test is in {', '.join(paths)}.")
        return outcomes

    def run_tests(self, tests: Sequence[str], sabotage: Mapping[str, Sabotage] = {}) -> dict[str, Outcome]:
        files = {test: re.split(f"::|{_TITLES}", test)[0] for test in tests}
        ran = self._run(sorted({file for file in files.values() if (self.root / file).is_file()}), tests, sabotage)
        return {test: ran.get(test) or Outcome(test=test, status="failed", message="It did not run.") for test in tests}

    def _run(self, paths: Sequence[str], tests: Sequence[str], sabotage: Mapping[str, Sabotage]) -> dict[str, Outcome]:
        outcomes: dict[str, Outcome] = {}
        for command, cwd, playwright in self._commands([self.root / path for path in paths], tests):
            written = Path(tempfile.mkdtemp(dir=self.folder))
            plan = self._plan(written, tests, sabotage) | {"playwright": playwright}
            (written / "plan").write_text(json.dumps(plan), encoding="utf-8")
            status = self._execute(command + ["--headed"] * self.headed, cwd, written)
            reported = [Outcome.model_validate_json(file.read_bytes()) for file in written.glob("*.json")]
            for outcome in reported:
                self._learn(outcome)
                # A test that runs in several browsers has passed only if it has in all.
                if (
                    outcome.test not in outcomes
                    or outcomes[outcome.test].status == "skipped"
                    or (outcome.status == "failed")
                ):
                    outcomes[outcome.test] = outcome
            if not tests and status not in ((0, 1) if reported else (0, 5)):
                raise InputError("suite_not_run", f"The tests could not be run: {self._complaint(written)}")
        return dict(sorted(outcomes.items()))

    def _commands(self, paths: list[Path], tests: Sequence[str]) -> Iterator[tuple[list[str], Path, str]]:
        def holds(path: Path, suffixes: str, names: re.Pattern[str]) -> bool:
            if path.is_dir():
                return any(names.fullmatch(file.name) for file in own_files(path))
            return bool(re.fullmatch(suffixes, path.suffix))

        output = f"--output={self.folder / 'output'}"
        if python := [str(path) for path in paths if holds(path, r"\.py", _PYTHON_TEST)]:
            options = ["-q", "--tb=short", "--maxfail=0", "-p", "surveyor_probe", "-o", f"cache_dir={self.folder}"]
            yield [_python_of(self.project), "-m", "pytest", *options, *python], self.root, ""
        scripts = [path for path in paths if holds(path, r"\.[cm]?[jt]sx?", _SCRIPT_TEST)]
        for home in sorted({home for path in scripts for home in self._homes(path)}):
            cli = self._cli(home)
            options = ["--retries=0", "--max-failures=0", "--update-snapshots=none", "--pass-with-no-tests", output]
            options += [f"--reporter={self.folder / 'probe.cjs'}"]
            titles = [_literal(" ".join(test.split(_TITLES)[1:])) for test in tests if _TITLES in test]
            options += ["--grep", f"/{'|'.join(titles).replace(' ', '( @[^ ]+)* ')}/"] if titles else []
            files = [_literal(f"{path}/" if path.is_dir() else str(path)) for path in scripts]
            yield ["node", str(cli), "test", *options, *files], home, str(cli)

    def _homes(self, path: Path) -> list[Path]:
        """The folders of the configurations that govern a path: the nearest above it, or else all below it."""
        configs = [file.parent for file in own_files(self.root) if _SCRIPT_CONFIG.fullmatch(file.name)]
        above = [home for home in (path, *path.parents) if home in configs][:1]
        return above or [home for home in configs if home.is_relative_to(path)] or [self.root] * path.is_file()

    def _cli(self, home: Path) -> Path:
        if not shutil.which("node"):
            raise SurveyorError("node_missing", "These tests need Node.js, and there is none on PATH.")
        for folder in (home, *home.parents):
            for package in ("@playwright/test", "playwright"):
                if (cli := folder / "node_modules" / package / "cli.js").is_file():
                    return cli.resolve()
        raise InputError("suite_not_run", "@playwright/test is not installed in this project.", then="npm install")

    def _plan(self, written: Path, tests: Sequence[str], sabotage: Mapping[str, Sabotage]) -> dict[str, object]:
        """A locator gets all the time that the suite gives it, until it has once been lost on that page."""
        lists = {group: vocabulary(group) for group in ("asks", "types", "with_data", "secret_names")}
        return lists | {
            "links": vocabulary("finders", "pickers", "links"),
            "acts": vocabulary("presses", "enters"),
            "verbs": vocabulary("presses", "enters", "reads", "waits", "asks"),
            "script": DESCRIBING.read_text(encoding="utf-8"),
            "root": str(self.root),
            "outcomes": str(written),
            "lost": str(self.folder / "lost"),
            "tests": list(tests),
            "is_trial": bool(tests),
            "sabotage": {test: aim.model_dump() for test, aim in sabotage.items()},
            "patience": 1000 * max(_LEAST_PATIENCE_S, 2 * self.slowest),
            "most_found": 50,
            "most_in_scene": 10_000,
        }

    def _execute(self, command: list[str], cwd: Path, written: Path) -> int:
        # The copy comes before any installed package of the same name, which would be the project itself.
        search = [str(self.folder), str(self.root), str(self.root / "src"), os.environ.get("PYTHONPATH", "")]
        environment = os.environ | {
            "SURVEYOR_PROBE": str(written / "plan"),
            "PYTHONPATH": os.pathsep.join(filter(None, search)),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        if command[0] == "node":
            preload = json.dumps(str(self.folder / "probe.cjs"), ensure_ascii=False)
            environment["NODE_OPTIONS"] = f"{os.environ.get('NODE_OPTIONS', '')} --require {preload}"
        with (written / "printed").open("wb") as printed:
            process = subprocess.Popen(
                command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, stdout=printed, stderr=printed,
                start_new_session=True,
            )  # fmt: skip
            try:
                with tethered(process.pid, "INT"):
                    return _wait(process, written)
            finally:
                # An interrupt lets Playwright stop the web server that it started.
                with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, signal.SIGINT)
                    process.wait(5)
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def _learn(self, outcome: Outcome) -> None:
        typed = [use.typed for use in outcome.uses if _is_for_password(use.model_dump_json(include={"steps", "found"}))]
        self.secrets.add(*(secret for secret in outcome.secrets + typed if len(secret) >= _SHORTEST_SECRET))
        self.slowest = max([self.slowest, *(use.seconds for use in outcome.uses if not use.is_empty)])

    def _complaint(self, written: Path) -> str:
        lines = (written / "printed").read_text(encoding="utf-8", errors="replace").strip().splitlines()
        errors = [line.removeprefix("E").strip() for line in lines if line.startswith(("E ", "ERROR:", "Error:"))]
        return self.scrub((errors or lines or ["the runner printed nothing"])[-1])[:300]

    def scrub(self, text: str) -> str:
        return self.secrets.scrub(text.replace(f"{self.root}/", ""))


@contextmanager
def runner_for(project: Path, root: Path, progress: Progress, *, headed: bool = False) -> Iterator[Runner]:
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        folder = Path(scratch)
        (folder / "lost").mkdir()
        shutil.copy(Path(__file__).with_name("probe.py"), folder / "surveyor_probe.py")
        shutil.copy(Path(__file__).with_name("probe.js"), folder / "probe.cjs")
        named = [value for key, value in os.environ.items() if re.search(vocabulary("secret_names"), key)]
        yield Runner(project, root, folder, progress, headed, Secrets(s for s in named if len(s) >= _SHORTEST_SECRET))


def _wait(process: subprocess.Popen[bytes], written: Path) -> int:
    ended = 0
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(_STALL_S)
        before, ended = ended, len(list(written.glob("*.json")))
        if ended == before:
            raise InputError("suite_not_run", f"No test has ended in {_STALL_S // 60} minutes, so the run was stopped.")


def _python_of(project: Path) -> str:
    """The project's own, or that of the active environment, if it has Playwright. Otherwise Surveyor's."""
    for environment in filter(None, (project / ".venv", project / "venv", os.environ.get("VIRTUAL_ENV"))):
        if any(Path(environment).glob("lib/python*/site-packages/playwright")):
            return str(Path(environment) / "bin" / "python")
    return sys.executable


def _is_for_password(described: str) -> bool:
    return "password" in described.lower()


def _literal(text: str) -> str:
    """As a JavaScript regular expression."""
    return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)
