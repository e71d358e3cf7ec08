"""Calling a flow from the command line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, cast

from ..core import journal
from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.errors import SurveyorError
from ..core.record import Stored
from ..core.requirements import Review
from ..core.results import Run
from ..core.scenarios import Scenarios
from ..core.workspace import Workspace, not_yet
from ..flows.artifacts import summary
from ..flows.embedding import embedded, team_server
from ..flows.mission import Mission
from ..tasks.review import current_review

_NEEDS = {"bdd": (Review, AppMap), "automate": (Scenarios, AppMap), "run": (Assets, Scenarios, AppMap)}
_LIVE = ("verify", "explore", "automate", "run")


def call(command: str, project: Path, **options: Any) -> Any:
    """Run `verify` or one stage, and return its record. Bad input is refused before Prefect is started for it."""
    mission = Mission(project, **options)
    workspace = mission.workspace
    if command in _LIVE:
        mission.require_access()
    if command in ("verify", "automate", "run"):
        mission.require_sensors()
    if command in ("verify", "review", "run"):
        mission.require_known(current_review(workspace, mission.config))
    for kind in _NEEDS.get(command, ()):
        workspace.require(kind)
    if command in ("report", "learn") and workspace.latest_run() is None:
        raise not_yet(Run)
    with flowing(mission, command, live=command in _LIVE) as outcome:
        from ..flows import pipeline

        folder = str(workspace.project)
        record = (
            pipeline.verify(folder, **options)
            if command == "verify"
            else pipeline.one_stage(cast(Any, command), folder, **options)
        )
        outcome.append(summary(cast(Stored, record)))
    return record


@contextmanager
def flowing(mission: Mission, command: str, *, live: bool, reset: bool = True) -> Iterator[list[str]]:
    """Around a flow: the lock, the journal, Prefect and, if `live`, the application. Append the journal's summary."""
    workspace = mission.workspace
    prepare_prefect(workspace)
    application = mission.application(reset=reset) if live else nullcontext()
    with workspace.exclusive(), _journalled(mission, command) as outcome, application, embedded(workspace.project):
        yield outcome


def prepare_prefect(workspace: Workspace) -> None:
    """Surveyor's own lines go to the terminal and to the UI. Prefect's, with their tracebacks, go only to the UI."""
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    os.environ.setdefault("PREFECT_LOGGING_EXTRA_LOGGERS", "surveyor")
    if not team_server():
        os.environ["PREFECT_HOME"] = str(workspace.root / "prefect")


@contextmanager
def _journalled(mission: Mission, command: str) -> Iterator[list[str]]:
    outcome: list[str] = []
    try:
        yield outcome
    except SurveyorError as error:
        outcome.append(f"stopped by {error.code}")
        raise
    finally:
        only = f" (only {', '.join(mission.only)})" if mission.only else ""
        journal.append(mission.workspace, "command", f"{command}{only}: {outcome[0] if outcome else 'did not finish'}")
