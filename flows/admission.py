"""Flows as a front end to the pipeline. One that is held can be approved in the Prefect UI."""

import inspect
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from prefect.context import FlowRunContext
from prefect.exceptions import FlowPauseTimeout, NotPausedError
from prefect.flow_runs import pause_flow_run, resume_flow_run
from prefect.input import RunInput
from pydantic import Field

from ..core.governance.actions import Intent
from ..core.governance.policy import Caller, Policy
from ..core.governance.requests import Request, Requests, now
from ..core.workspace import Workspace
from ..reports.text import fenced
from .embedding import team_server
from .governing import MAX_REASON, decide, governed
from .mission import LOG

P = ParamSpec("P")
R = TypeVar("R")

_POLL_S = 1


class Approval(RunInput):
    approve: bool = Field(default=False, description="Left off, the request is rejected.")
    name: str = Field(default="", max_length=100, description="Yours, for the audit. It gives no rights.")
    reason: str = Field(default="", max_length=MAX_REASON)


def admitted(action: str = "") -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Under `@flow`. The flow's parameters are the action's arguments; without `action`, its `stage` names one."""

    def decorate(work: Callable[P, R]) -> Callable[P, R]:
        @wraps(work)
        def governed_work(*args: P.args, **kwargs: P.kwargs) -> R:
            bound = inspect.signature(work).bind(*args, **kwargs).arguments
            given = {name: value for name, value in bound.items() if value != "" or name == "env"}
            workspace = Workspace(Path(given.pop("project", ".")).resolve())
            name, environment = action or given.pop("stage"), given.pop("env", None)
            if proposal := given.pop("proposal", None):
                given["paths"] = [Path(proposal).resolve()]
            with admission(workspace, Intent.of(name, given, environment)):
                return work(*args, **kwargs)

        return governed_work

    return decorate


def admission(workspace: Workspace, intent: Intent) -> AbstractContextManager[object]:
    """Within a flow."""
    context = FlowRunContext.get()
    run = context and context.flow_run
    caller = Caller.at_this_machine("deployment" if run and run.deployment_id else "flow")
    # The embedded server has no UI, so nobody could answer there.
    wait = partial(_ask_in_the_ui, workspace, run.id) if run and team_server() else None
    return governed(workspace, caller, intent, wait=wait)


def _ask_in_the_ui(workspace: Workspace, run: UUID, request: Request, policy: Policy) -> None:
    if not (policy.prefect_ui and set(request.needs) <= set(policy.roles[policy.prefect_ui].approves)):
        return
    LOG.info("waiting for an approval, in the Prefect UI or by `surveyor approve %s`", request.id)
    told = "\n".join([f"Asked by {request.caller}", *request.plan.described()])
    form = Approval.with_initial_data(description=f"**Request {request.id}**\n\n{fenced(told)}")
    requests, over = Requests(workspace), threading.Event()

    def resume_when_decided_elsewhere() -> None:
        while not over.wait(_POLL_S):
            if (requests.root / request.id / "decision.json").exists():
                with suppress(NotPausedError):
                    resume_flow_run(run, run_input={})

    threading.Thread(target=copy_context().run, args=[resume_when_decided_elsewhere], daemon=True).start()
    try:
        seconds = max(1, int((request.expires - now()).total_seconds()) + 1)
        answer: Any = pause_flow_run(wait_for_input=form, timeout=seconds, poll_interval=_POLL_S)
    except FlowPauseTimeout:
        return
    finally:
        over.set()
    if requests.load(request.id).state == "held":
        approver = Caller(channel="prefect-ui", name=answer.name.strip() or "somebody")
        decide(workspace, approver, request.id, approve=answer.approve, reason=answer.reason)
