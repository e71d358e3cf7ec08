"""Installing, type-checking and running the suite with the machine's own Node.js."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, Literal

from ....core.config import Config
from ....core.errors import SurveyorError
from ....core.record import Progress, Record
from ....sensors.support.secrecy import Secrets
from ....sensors.support.settings import Settings
from ....sensors.support.tether import tethered
from ....sensors.support.trust import trusting
from .suite import FOLDER

OLDEST_NODE = 20
_TOOL_S = 600
_SPEC_S = 320  # A little more than Playwright allows one test, so that it is the one to give up.
_AGAIN = "surveyor typescript --check"
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class SpecResult(Record):
    name: str
    file: str
    status: Literal["passed", "known_defect", "failed", "skipped"]
    message: str = ""


class Checked(Record):
    problems: list[str] = []
    """What the compiler objects to, or what kept Playwright from running the specs."""
    tests: list[SpecResult] = []

    @property
    def passed(self) -> bool:
        """Nothing run is never a pass."""
        statuses = {test.status for test in self.tests}
        return not self.problems and "failed" not in statuses and bool(statuses - {"skipped"})


def check(project: Path, config: Config, application: AbstractContextManager[object], progress: Progress) -> Checked:
    """`application` keeps the target running while the specs do."""
    folder, (node, npm) = project / FOLDER, _node_and_npm()
    progress("Installing the suite's packages")
    _install(npm, folder)
    progress("Type-checking")
    status, printed = _run([node, "node_modules/typescript/bin/tsc", "--pretty", "false"], folder, _TOOL_S)
    if status:
        return Checked(problems=printed.splitlines() or ["The compiler failed, and did not say why."])
    with application:
        progress("Running the specs")
        checked = _play(node, folder, Settings.of(config.model_dump()))
    if any("browserType.launch" in test.message for test in checked.tests):
        advice = f"Name one in SURVEYOR_CHROMIUM, or run this in {FOLDER}: npx playwright install chromium"
        raise SurveyorError("typescript_no_browser", f"No Chromium started. {advice}", then=_AGAIN)
    return checked


def _play(node: str, folder: Path, settings: Settings) -> Checked:
    secrets = Secrets(settings.passwords)
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch, trusting(settings.ca_file) as launch:
        report = Path(scratch) / "report.json"
        environment = {
            "PLAYWRIGHT_JSON_OUTPUT_FILE": str(report),
            "PLAYWRIGHT_HTML_OPEN": "never",
            "SURVEYOR_PREPARED": "1",
            "SURVEYOR_CHROMIUM_HOME": launch.get("env", {}).get("HOME", ""),
        }
        command = [node, "node_modules/@playwright/test/cli.js", "test", "--reporter=json,html"]
        status, printed = _run(command, folder, _TOOL_S + _SPEC_S * len([*folder.glob("tests/**/*.ts")]), environment)
        if not report.exists():
            return Checked(problems=secrets.scrub(printed).splitlines()[:10] or ["Playwright wrote no report."])
        results = json.loads(report.read_text(encoding="utf-8"))
    tests = [test for suite in results["suites"] for test in _tests(suite, secrets)]
    checked = Checked(problems=[_summary(error, secrets) for error in results["errors"]], tests=tests)
    if status and checked.passed:
        checked.problems.append(f"Playwright ended with status {status}.")
    return checked


def _node_and_npm() -> tuple[str, str]:
    node, npm = shutil.which("node"), shutil.which("npm")
    advice = f"{FOLDER} is written, but checking it takes Node.js {OLDEST_NODE} or newer, with npm."
    if not (node and npm):
        raise SurveyorError("node_missing", f"There is no {'npm' if node else 'node'} on PATH. {advice}", then=_AGAIN)
    version = re.search(r"v(\d+)", _run([node, "--version"], Path(node).parent, _TOOL_S)[1])
    if not version or int(version[1]) < OLDEST_NODE:
        found = f"is version {version[1]}" if version else "does not say its version"
        raise SurveyorError("node_missing", f"The node on PATH {found}. {advice}", then=_AGAIN)
    return node, npm


def _install(npm: str, folder: Path) -> None:
    """A lock file is the team's to make. One that is there is obeyed."""
    unlocked = [] if (folder / "package-lock.json").exists() else ["--no-package-lock"]
    options = ["--include=dev", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    status, printed = _run([npm, "install", *options, *unlocked], folder, _TOOL_S)
    if status:
        cause = " ".join(line.removeprefix("npm error").strip() for line in printed.splitlines()[:4])
        raise SurveyorError("npm_failed", f"npm could not install the packages of {FOLDER}: {cause[:400]}", then=_AGAIN)


def _run(command: list[str], folder: Path, seconds: int, extra: Mapping[str, str] | None = None) -> tuple[int, str]:
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **(extra or {})}, stdin=subprocess.DEVNULL, stdout=output,
            stderr=output, start_new_session=True,
        )  # fmt: skip
        try:
            with tethered(process.pid, "INT"):
                process.wait(seconds)
        except subprocess.TimeoutExpired:
            return 1, f"{Path(command[0]).name} did not finish in {seconds} seconds."
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        return process.returncode, _COLOUR.sub("", output.read().decode(errors="replace")).strip()


def _tests(suite: Mapping[str, Any], secrets: Secrets) -> Iterator[SpecResult]:
    for spec in suite["specs"]:
        for test in spec["tests"]:
            errors = [error for result in test["results"] for error in result["errors"]]
            message = _summary(errors[0], secrets) if errors else ""
            match test["status"], test["expectedStatus"]:
                case "expected", expected:
                    status = "known_defect" if expected == "failed" else "passed"
                case "skipped", _:
                    status = "skipped"
                case _:
                    status = "failed"
            yield SpecResult(name=spec["title"], file=f"{FOLDER}/tests/{spec['file']}", status=status, message=message)
    for inner in suite.get("suites", ()):
        yield from _tests(inner, secrets)


def _summary(error: Mapping[str, str], secrets: Secrets) -> str:
    return secrets.scrub(_COLOUR.sub("", error.get("message", ""))).partition("\n")[0].removeprefix("Error: ")
