"""Checks the machine and the project. A missing optional part is a warning."""

import shutil
import sys
from collections.abc import Callable

from ..core.config import load_config
from ..core.errors import SurveyorError
from ..core.workspace import Workspace
from ..flows.artifacts import summary
from ..flows.embedding import require_server, team_server
from ..sensors.browser import chromium
from ..sensors.http import status_of
from ..sensors.support.settings import HEADLESS_SHELLS, Settings, launch_options
from ..tasks.explore import check_access
from ..tasks.review import requirement_files, review
from .output import Reply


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
    has_browser = check("browser", _browser)
    check("prefect", _prefect)
    check("git", _git)
    if check("configuration", lambda: load_config(project).target.url):
        config = load_config(project)
        check("requirements", lambda: summary(review(requirement_files(config.requirements, project), project)))
        check("writes", lambda: _writes(Settings.of(config.model_dump())))
        answers = check("target", lambda: _target(config.target.url))
        if (
            config.actors
            and check("passwords", lambda: config.require_passwords() or "set")
            and answers
            and has_browser
        ):
            check("sign-in", lambda: _sign_in(check_access(config)))
    reply = Reply.of(errors[0]) if errors else Reply("surveyor verify")
    reply.fields["checks"] = checks
    reply.lines = [f"{one['status']:<8} {one['name']:<14} {one['detail']}" for one in checks]
    return reply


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


def _target(url: str) -> str:
    if (status := status_of(url)) >= 400 and status not in (401, 403):
        raise _Warning(f"It answers {status}.")
    return f"answers {status}"


def _sign_in(tried: bool) -> str:
    if not tried:
        raise _Warning("No sign-in form was found, so no password could be tried.")
    return "every actor is let in"
