"""The replies of `serve`, `deploy`, `worker`, `watch` and `store`."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress

from ..core.config import Config, load_config
from ..core.errors import InputError
from ..core.generated import GeneratedFiles
from ..core.governance.actions import Intent
from ..core.governance.policy import Caller
from ..core.naming import WORKER_SETTINGS, WORKSPACE_VARIABLE, pool_of, worker_command
from ..core.team import TeamConfig
from ..core.words import counted, some_of
from ..core.workspace import Workspace
from ..flows.embedding import LocalServer, outlasting_the_server, require_server, team_server
from ..flows.governing import governed
from .output import Reply


def _require_team_server() -> str:
    if not (url := team_server()):
        message = "This needs a Prefect server that the team shares. Name its API in PREFECT_API_URL."
        raise InputError("server_missing", message, then="export PREFECT_API_URL=http://127.0.0.1:4200/api")
    require_server(url)
    return url


def _scheduled(workspace: Workspace, schedule: str | None) -> Config:
    config = load_config(workspace.project)
    try:
        config.team.schedule = TeamConfig(schedule=schedule).schedule or config.team.schedule
    except ValueError:
        message = '--schedule takes 5 or more seconds, or a line of cron such as "0 3 * * *".'
        raise InputError("bad_usage", message, then="surveyor serve --help") from None
    return config


def _when(config: Config) -> list[str]:
    team = config.team
    timed = f"every {team.schedule} s" if isinstance(team.schedule, int) else f"at {team.schedule} ({team.timezone})"
    causes = [timed] * (team.schedule is not None) + [
        f"when {some_of(team.watch.changes)} change" if team.watch else ""
    ]
    return [f"`{team.stages}` runs {', '.join([*filter(None, causes), 'when you start it in the Prefect UI'])}."]


def serve(
    workspace: Workspace, caller: Caller, schedule: str | None, port: int, announce: Callable[[Reply], None]
) -> None:
    config = _scheduled(workspace, schedule)
    with governed(workspace, caller, Intent.of("schedule", {"schedule": config.team.schedule})):
        pass
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")  # Its own lines go to the UI.
    with ExitStack() as stack, suppress(KeyboardInterrupt), outlasting_the_server():
        if not team_server():
            server = LocalServer(workspace, port=port, ui=True, schedules=True)
            stack.callback(server.stop)
            os.environ.update(PREFECT_API_URL=f"{server.url}/api", PREFECT_HOME=str(server.home))
            server.wait_until_ready()
        address = os.environ.get("PREFECT_UI_URL") or _require_team_server().rstrip("/").removesuffix("/api")
        from ..flows.team.deployments import serve_here

        def ready(names: list[str]) -> None:
            lines = [f"Serving {some_of(names)} until Ctrl-C. The Prefect UI is at {address}", *_when(config)]
            announce(
                Reply(
                    f"prefect deployment run surveyor-check/{names[0]}", {"url": address, "deployments": names}, lines
                )
            )

        serve_here(config, ready)


def deploy(workspace: Workspace, *, dry_run: bool) -> Reply:
    from ..flows.team import deployments

    config = load_config(workspace.project)
    file = f"prefect.{config.environment}.yaml".replace("..", ".").replace("/", "-")
    if not dry_run:
        _require_team_server()
    kept = GeneratedFiles(workspace).sync({file: deployments.prefect_yaml(config)}, lambda _: False)
    lines = [
        f"warning {file} has been edited, so it is used as it is. Delete it to have it written anew."
        if kept
        else f"Wrote {file}"
    ]
    if dry_run:
        return Reply("surveyor deploy", {"file": file, "deployments": []}, lines)
    with outlasting_the_server():
        names = deployments.deploy(config, file)
    lines += [f"Deployed {some_of(names)} to the pool {pool_of(config)}.", *_when(config)]
    return Reply("surveyor worker", {"file": file, "pool": pool_of(config), "deployments": names}, lines)


def worker(workspace: Workspace, name: str | None, limit: int, announce: Callable[[Reply], None]) -> None:
    """This process becomes Prefect's worker."""
    pool = pool_of(load_config(workspace.project))
    _require_team_server()
    announce(Reply("surveyor deploy", {"pool": pool}, [f"Taking runs from the pool {pool} until Ctrl-C."]))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    environment = WORKER_SETTINGS | os.environ | {WORKSPACE_VARIABLE: str(workspace.project)}
    os.execve(sys.executable, [sys.executable, *worker_command(pool, name, limit)], environment)


def watch(workspace: Workspace) -> Reply:
    load_config(workspace.project)
    _require_team_server()
    from ..flows.team.watching import look

    with outlasting_the_server():
        changed = look(workspace.project, None)
    line = f"Changed: {some_of(changed)}. The event is sent." if changed else "Nothing has changed since the last look."
    return Reply("surveyor ui", {"changed": changed}, [line])


def push(workspace: Workspace) -> Reply:
    from ..flows.team.project import archive_of

    runs = archive_of(workspace, load_config(workspace.project)).push()
    return Reply("surveyor store link", {"runs": runs}, [f"Uploaded {counted(len(runs), 'run')}."])


def pull(workspace: Workspace, last: int) -> Reply:
    from ..flows.team.project import archive_of

    archive = archive_of(workspace, load_config(workspace.project))
    with workspace.exclusive():
        runs = archive.pull(last)
    return Reply("surveyor web", {"runs": runs}, [f"Fetched {counted(len(runs), 'run')}."])


def link(workspace: Workspace, run: str | None) -> Reply:
    from ..flows.team.project import archive_of

    archive = archive_of(workspace, load_config(workspace.project))
    run = run or next(reversed(archive.runs()), "yet")
    return Reply("surveyor store pull", {"run": run, "url": (url := archive.link(run))}, [url])
