"""The one way in: intent, plan, permission, approval, bounded execution, validation, and an audit of each.

The command line, flows, HTTP and MCP differ only in how they establish the caller. None of this needs Prefect.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from ...core.errors import InputError, SurveyorError
from ...core.governance.actions import Intent, action_of
from ...core.governance.audit import Audit
from ...core.governance.policy import Caller, Policy
from ...core.governance.requests import Decision, Request, closed, now
from ...core.workspace import Workspace
from .grants import Grant, grant_in, present_grant, require_granted, require_within
from .passage import entering, plain, policy_in_force, require_approver, told_of

__all__ = ["audit_refusal", "decide", "governed", "policy_in_force", "present_grant", "require_granted", "submit"]

MAX_REASON = 2000


@contextmanager
def governed(
    workspace: Workspace,
    caller: Caller,
    intent: Intent,
    *,
    request: str = "",
    wait: Callable[[Request, Policy], None] | None = None,
    mode: int | None = None,
) -> Iterator[Grant | None]:
    """Around an action. Raises, with nothing done, unless it may go ahead. A read-only one has no grant.

    `request` is one that was made for it earlier. `wait` may get a held request decided, in place of refusing it.
    `mode` is the continuous loop's.
    """
    workspace = Workspace(workspace.project.resolve())
    if action_of(intent).is_read_only:
        yield None
    elif outer := grant_in(workspace):
        require_within(outer, intent)
        yield outer
    else:
        with entering(workspace, caller, mode) as passage, ExitStack() as stack:
            plan, needs = passage.weigh(intent)
            if request or needs:
                waiting = passage.requests.load(request) if request else passage.hold(plan, needs)
                if waiting.state == "held" and wait:
                    wait(waiting, passage.policy)
                    _, needs = passage.weigh(intent)
                plan = stack.enter_context(passage.using(waiting.id, intent, needs))
            else:
                passage.audit.add("approval", by="itself" if passage.is_own_approval else "none is needed")
            with passage.executing(plan) as grant:
                yield grant


def submit(workspace: Workspace, caller: Caller, intent: Intent) -> Request:
    """Plan an action without doing it. Its request is held, or ready for `governed`."""
    with entering(workspace, caller) as passage:
        plan, needs = passage.weigh(intent)
        if plan.intent.arguments != intent.arguments:
            message = "An argument holds a secret, and a request is kept on disk."
            raise InputError("bad_usage", message, then="surveyor --help")
        request = passage.hold(plan, needs)
        passage.ending = {"outcome": "held" if request.state == "held" else "planned", "request": request.id}
        return request


def decide(workspace: Workspace, caller: Caller, name: str, *, approve: bool, reason: str = "") -> Request:
    with entering(workspace, caller) as passage:
        passage.begin(Intent.of("approve" if approve else "reject", {"request": name, "reason": reason[:MAX_REASON]}))
        if len(reason) > MAX_REASON:
            raise InputError("bad_usage", f"A reason has at most {MAX_REASON:,} characters.", then="surveyor requests")
        request = passage.requests.load(name)
        passage.audit.add("plan", **told_of(request.plan))
        if approve or caller != request.caller:  # Anybody may withdraw their own.
            require_approver(passage.policy, caller, request)
        if request.state != "held":
            raise closed(request)
        ends = now() + timedelta(minutes=passage.policy.approval_minutes)
        said = passage.scrub(reason)
        decision = Decision(request=name, digest=request.digest, approved=approve, by=caller, reason=said, expires=ends)
        passage.audit.add("approval", **decision.model_dump(mode="json"))
        passage.ending = {"outcome": "approved" if approve else "rejected", "request": name}
        return passage.requests.decide(decision)


def audit_refusal(workspace: Workspace, caller: Caller, what: str, error: SurveyorError) -> None:
    """For what a front end turns away before it has become an intent."""
    audit = Audit(workspace)
    audit.add("intent", caller=str(caller), action=plain(what[:200]), arguments={})
    audit.add("ended", outcome="refused", code=error.code)
