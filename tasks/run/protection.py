"""Noticing that a protected invariant is not what it was."""

import shlex
from contextlib import suppress

from ...core.errors import RefusedError
from ...core.invariants import Protected
from ...core.results import Breach
from ...core.usecases import Declarations
from ...core.workspace import Workspace


def protect(workspace: Workspace, declared: Declarations, url: str) -> list[Breach]:
    """Puts new invariants on record. A change to one that is on record is a finding in every run, until accepted."""
    recorded = workspace.load(Protected)
    protected = (recorded or Protected()).with_new(declared)
    messages = {
        name: f"The protected invariant {name} {change}. Restore it, or accept that with: {accepting(name)}"
        for name, change in protected.changes(declared).items()
    }
    if recorded is None:
        lost = f"was on record in .surveyor/{Protected.file}, which is gone. Restore that file, to compare the two."
        messages = {name: f"The protected invariant {name} {lost}" for name in _last_checked(workspace)}
    if protected.invariants:
        workspace.save(protected)
    return [Breach(kind="invariant_changed", id=name, url=url, message=message) for name, message in messages.items()]


def accepting(name: str) -> str:
    return f"surveyor usecases --accept {shlex.quote(name)} --reason WHY"


def _last_checked(workspace: Workspace) -> list[str]:
    with suppress(RefusedError):
        if run := workspace.latest_run():
            return [verdict.id for verdict in run.invariants]
    return []
