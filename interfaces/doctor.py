"""Checks the machine and the project. A missing optional part is a warning."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from ..core.config import Config, load_config
from ..core.errors import InputError, RefusedError, SurveyorError
from ..core.governance.actions import Intent
from ..core.governance.policy import POLICY_FILE, Caller, NoPolicy
from ..core.words import counted
from ..core.workspace import Workspace
from ..flows.artifacts import summary
from ..flows.embedding import require_server, team_server
from ..flows.governing import governed, policy_in_force
from ..sensors.browser import chromium
from ..sensors.deployment import application, require_saved_sessions, require_settings
from ..sensors.http import status_of
from ..sensors.support.launching import HEADLESS_SHELLS, launch_options
from ..sensors.support.settings import Settings
from ..tasks.engine.checks import checks_of
from ..tasks.explore.admission import check_access, check_entry
from ..tasks.ingest import load_contracts
from ..tasks.probe import require_programs, require_sensors, require_usable
from ..tasks.review import requirement_files, review
from .output import Reply
from .receipts import tally


class _Warning(Exception):
    pass


def doctor(workspace: Workspace) -> Reply:
    checks: list[dict[str, str]] = []
    errors: list[SurveyorError] = []

    def check(name: str, look: Callable[[], str]) -> bool:
        try:
            status, detail = "ok", look()
        except _Warning as warning:
            status, detail = "warning", str(warning)
        except SurveyorError as error:
            status, detail = "error", error.message
            errors.append(error)
        checks.append({"name": name, "status": status, "detail": detail})
        return status != "error"

    project = workspace.project
    check("python", lambda: sys.version.split()[0])
    has_browser = check("browser", _browser if _needs_a_browser(project) else lambda: "none is needed")
    check("prefect", _prefect)
    check("git", _git)
    if check("configuration", lambda: _configuration(load_config(project))):
        config = load_config(project)
        target = config.target
        check("requirements", lambda: summary(review(requirement_files(config.requirements, project), project)))
        if target.address:
            check("writes", lambda: _writes(Settings.of(config.model_dump())))
        if config.has_sensors:
            check("sensors", lambda: _sensors(config))
        usable = check("passwords", lambda: _settings(config))
        if target.reset:
            check("reset", lambda: _reset(target.reset, project))
        check("receipts", lambda: _receipts(workspace))
        has_policy = check("policy", lambda: _policy(project))
        with ExitStack() as stack:
            usable = usable and has_policy and _may_reach(workspace, stack, checks)
            if usable and target.start:
                usable = check("start", lambda: _start(stack.enter_context(application(config, reset=False))))
            if usable and any(part.api for part in config.parts.values()):
                check("contracts", lambda: _contracts(config, workspace))
            usable = usable and target.url and check("target", lambda: _target(config)) and has_browser
            if usable and check("first page", lambda: _first_page(config)) and config.actors:
                check("sign-in", lambda: _sign_in(config))
    reply = Reply.of(errors[0]) if errors else Reply("surveyor verify")
    reply.fields["checks"] = checks
    reply.lines = [f"{one['status']:<8} {one['name']:<14} {one['detail']}" for one in checks]
    return reply


def _may_reach(workspace: Workspace, stack: ExitStack, checks: list[dict[str, str]]) -> bool:
    """Starting the application and signing in are actions like any other."""
    try:
        stack.enter_context(governed(workspace, Caller.at_this_machine("command"), Intent(action="reach")))
    except RefusedError as refusal:
        checks.append({"name": "target", "status": "warning", "detail": f"Not tried. {refusal}"})
        return False
    return True


def _receipts(workspace: Workspace) -> str:
    line, in_doubt = tally(workspace)
    if in_doubt:
        raise _Warning(line)
    return line


def _policy(project: Path) -> str:
    policy = policy_in_force(project)
    if isinstance(policy, NoPolicy):
        return "none, so a command typed here is its own approval"
    if not (role := policy.role_of(caller := Caller.at_this_machine("command"))):
        raise _Warning(f"{POLICY_FILE} gives {caller.name} no role, so only reading is allowed.")
    return f"{caller.name} has the role {role}"


def _needs_a_browser(project: Path) -> bool:
    with suppress(SurveyorError):
        config = load_config(project)
        return bool(config.target.url) or any(part.controls for part in config.parts.values())
    return True


def _sensors(config: Config) -> str:
    require_sensors(config)
    require_programs(config)
    return f"{', '.join(checks_of(config))}; doctor runs none of them"


def _contracts(config: Config, workspace: Workspace) -> str:
    for contract in (contracts := load_contracts(config, live=True)):
        require_usable(contract, workspace.cache)
    return "; ".join(f"{one.name} has {counted(len(one.endpoints), 'operation')}" for one in contracts)


def _browser() -> str:
    with chromium() as browser:
        version = f"Chromium {browser.version}"
    path = launch_options().get("executable_path", "")
    if path and not path.endswith(HEADLESS_SHELLS):
        raise _Warning(f"{version}. With {HEADLESS_SHELLS[0]} on PATH, tests run faster.")
    return version


def _prefect() -> str:
    if url := team_server():
        require_server(url)
    return "the server that PREFECT_API_URL names" if url else "embedded"


def _git() -> str:
    if not shutil.which("git"):
        raise _Warning("Not found. Surveyor works without it, but its records and tests are meant to be committed.")
    return "found"


def _writes(settings: Settings) -> str:
    if not settings.may_write:
        raise _Warning("target.allow_writes does not name the target, so only signing in and reading can be verified.")
    return f"allowed to {', '.join(sorted(settings.writable))}"


def _configuration(config: Config) -> str:
    return config.target.title + (f" (environment {config.environment})" if config.environment else "")


def _settings(config: Config) -> str:
    require_settings(config)
    return "set" if Settings.of(config.model_dump()).passwords else "none are needed"


def _reset(line: str, project: Path) -> str:
    """It would wipe data, so it is only read."""
    if subprocess.run(["sh", "-nc", line], capture_output=True, check=False).returncode:
        raise InputError("config_invalid", "target.reset is not a line that the shell can read.", keys=["target.reset"])
    program = next((word for word in line.split() if "=" not in word), "")
    finder = ["sh", "-c", 'command -v "$1"', "sh", program]
    if re.fullmatch(r"[\w./-]+", program) and subprocess.run(finder, cwd=project, capture_output=True).returncode:
        raise InputError("config_invalid", f"target.reset runs {program}, which is not found.", keys=["target.reset"])
    return "looks sound; doctor does not run it"


def _start(started: bool) -> str:
    return "starts the application" if started else "not run, since the application already answers"


def _target(config: Config) -> str:
    if (status := status_of(config)) >= 400 and status not in (401, 403):
        raise _Warning(f"It answers {status}.")
    return f"answers {status}"


def _first_page(config: Config) -> str:
    if (kind := check_entry(config)) not in ("ready", "login"):
        raise _Warning(f"Its kind is “{kind.replace('_', ' ')}”.")
    if kind == "login" and not config.actors:
        raise _Warning("It asks to sign in, and surveyor.yaml has no actors. Add one for each role.")
    return "asks to sign in" if kind == "login" else "is ready"


def _sign_in(config: Config) -> str:
    require_saved_sessions(config)
    if not check_access(config):
        raise _Warning("No way to sign in was found, so no password could be tried.")
    if config.barred:
        raise RefusedError(
            "actor_shut_out", " ".join(f"{why}." for why in config.barred.values()), actors=[*config.barred]
        )
    return "every actor is let in"
