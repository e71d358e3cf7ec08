"""What a remote caller can read. It all comes from records, and none of it touches the application."""

from datetime import datetime
from pathlib import Path

from ...core.appmap import AppMap, Screen
from ...core.config import load_config
from ...core.errors import InputError, RefusedError
from ...core.files import read_bytes
from ...core.governance.policy import Caller
from ...core.lessons import Lesson, Lessons
from ...core.record import Record
from ...core.results import Basis, Determination, Observation
from ...core.workspace import Workspace
from ...flows.governing import policy_in_force
from ...flows.governing.planning import inside
from ...tasks import trace as tracing
from ...tasks.review import current_review
from ..explaining import explanation
from ..project import next_step

MAX_FILE_BYTES = 50_000_000
_SHARED = (".surveyor/runs", ".surveyor/evidence", ".surveyor/audit", "e2e")
"""Saved sessions, plans and the project's own files are not served."""


class Overview(Record):
    target: str
    environment: str
    you: Caller
    role: str
    may: list[str]
    asks: list[str]
    next: str
    reason: str


class Standing(Record):
    """As it stands now: a verdict on other words, or on a test that has since changed, is `unverified`."""

    id: str
    text: str
    determination: Determination
    basis: Basis
    reason: str


class PastRun(Record):
    id: str
    started: datetime
    only: list[str]
    counts: dict[str, int]


class ScreenView(Record):
    screen: Screen
    tree: str
    """Its accessibility tree when it was explored. Empty if that was on another machine."""


class StepView(Record):
    run: str
    number: int
    step: Observation
    tree: str
    screenshot: str
    """From the project's root."""


def overview(workspace: Workspace, caller: Caller) -> Overview:
    config, policy = load_config(workspace.project), policy_in_force(workspace.project)
    rights, (command, reason) = policy.rights_of(caller), next_step(workspace)
    who = {"you": caller, "role": policy.role_of(caller), "may": rights.may, "asks": rights.asks}
    return Overview(target=config.target.url, environment=config.environment, **who, next=command, reason=reason)


def standings(workspace: Workspace, determination: Determination | None = None) -> list[Standing]:
    config = load_config(workspace.project)
    rows = tracing.trace(workspace, current_review(workspace, config), config.roles).requirements
    shown = set(Standing.model_fields)
    return [Standing(**row.model_dump(include=shown)) for row in rows if determination in (None, row.determination)]


def past_runs(workspace: Workspace) -> list[PastRun]:
    return [PastRun(id=run.id, started=run.started, only=run.only, counts={**run.counts}) for run in workspace.runs()]


def lessons(workspace: Workspace) -> list[Lesson]:
    return (workspace.load(Lessons) or Lessons()).lessons


def screens(workspace: Workspace) -> list[Screen]:
    return workspace.require(AppMap).screens


def screen(workspace: Workspace, name: str) -> ScreenView:
    """By its address, or by one of its names."""
    known = screens(workspace)
    found = [one for one in known if one.address.strip("/") == name.strip("/")]
    found += [one for one in known if name.casefold() in map(str.casefold, one.names)]
    if not found:
        raise InputError("unknown_screen", f"No explored screen is at, or is called, {name}.", then="surveyor explore")
    return ScreenView(screen=found[0], tree=workspace.tree_of(found[0].address))


def step(workspace: Workspace, requirement: str, number: int | None) -> StepView:
    """Of its last run. Without a number, the step at which that ended."""
    last = explanation(workspace, requirement).last
    steps = last.verdict.outcome.steps if last and last.verdict.outcome else []
    if not last or not 0 < (number := number or len(steps)) <= len(steps):
        told = f"has {len(steps)} steps" if steps else "ran no step"
        raise InputError("unknown_step", f"The last run of {requirement} {told}.", then="surveyor explain --help")
    seen, folder = steps[number - 1], f".surveyor/runs/{last.run}"
    tree, picture = (f"{folder}/{name}" if name else "" for name in (seen.tree, seen.screenshot))
    tree = shared_bytes(workspace, tree).decode() if tree and (workspace.project / tree).is_file() else ""
    picture = picture if picture and (workspace.project / picture).is_file() else ""
    return StepView(run=last.run, number=number, step=seen, tree=tree, screenshot=picture)


def shared_bytes(workspace: Workspace, name: str) -> bytes:
    """Evidence, reports, audits and the suite. A path in a record is no more trusted than a caller's."""
    path = inside(workspace.project, name)
    folder = next((one for one in _SHARED if path.is_relative_to(workspace.project / one)), None)
    if not folder or any(part.startswith(".") for part in path.relative_to(workspace.project / folder).parts):
        message = f"Only what is in {', '.join(_SHARED)} is served, and no hidden file."
        raise RefusedError("outside_workspace", message, then="surveyor status")
    if not _is_file(path):
        raise InputError("unknown_file", f"There is no file {name[:200]}.", then="surveyor status")
    return read_bytes(path, MAX_FILE_BYTES)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name that is too long.
        return False
