"""The action under way, for the code inside it that must keep to its plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from ...core.errors import RefusedError
from ...core.governance.actions import Intent
from ...core.governance.plans import Plan
from ...core.governance.policy import Caller, Policy
from ...core.workspace import Workspace
from ...sensors.support.secrecy import Secrets
from .masking import secrets_of
from .planning import make_plan


@dataclass
class Grant:
    """An action that has been let through."""

    workspace: Workspace
    caller: Caller
    plan: Plan
    policy: Policy
    audit: str
    status: int = 0
    """The front end sets the exit status here, for the audit."""

    @property
    def secrets(self) -> Secrets:
        """Those to take out of what its caller says."""
        return secrets_of(self.workspace.project, self.policy, self.caller)


_granted: ContextVar[Grant | None] = ContextVar("granted", default=None)


@contextmanager
def granting(grant: Grant) -> Iterator[None]:
    token = _granted.set(grant)
    try:
        yield
    finally:
        _granted.reset(token)


def grant_in(workspace: Workspace) -> Grant | None:
    return grant if (grant := _granted.get()) and grant.workspace == workspace else None


def present_grant() -> Grant:
    grant = _granted.get()
    assert grant, "nothing has been let through"
    return grant


def require_within(outer: Grant, intent: Intent) -> None:
    """A flow that a command calls needs no second approval, and gets no more than the command had."""
    plan = make_plan(outer.workspace, intent, outer.policy, outer.caller)
    more = sorted({*plan.levels} - {*outer.plan.levels} | {*plan.reads} - {*outer.plan.reads})
    if more := more or [f"writes to {place}" for place in plan.writes if place not in outer.plan.writes]:
        message = f"`{outer.plan.title}` went on to need {' and '.join(more)}, which its plan does not have."
        raise RefusedError("outside_plan", message, then="surveyor policy")


def require_granted(workspace: Workspace, *, resets: bool) -> None:
    """Where the application is reached or wiped: whatever led here, the plan must have said so."""
    grant = grant_in(workspace)
    if grant and (not grant.plan.reads or (resets and "destructive" not in grant.plan.levels)):
        message = f"`{grant.plan.title}` went on to open or reset the application, which its plan does not have."
        raise RefusedError("outside_plan", message, then="surveyor policy")
