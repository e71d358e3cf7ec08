"""The pipeline's steps. Each adds its event to the audit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ...core.errors import RefusedError, SurveyorError
from ...core.files import write_text
from ...core.governance.actions import Intent
from ...core.governance.audit import Audit
from ...core.governance.plans import Plan
from ...core.governance.policy import MODES, POLICY_FILE, Caller, Level, NoPolicy, Policy, load_policy
from ...core.governance.requests import Request, Requests, closed
from ...core.words import counted
from ...core.workspace import Workspace
from ...sensors import footprint, git
from .deadline import time_limit
from .grants import Grant, granting
from .masking import masked, secrets_of
from .planning import make_plan

_MAX_LISTED = 200


def policy_in_force(project: Path) -> Policy:
    """Otherwise whoever it holds back would only have to edit it, or delete it."""
    if git.altered(project, POLICY_FILE):
        message = f"{POLICY_FILE} is not as it was committed. Commit the change, or take it back."
        raise RefusedError("policy_uncommitted", message, then=f"git diff HEAD -- {POLICY_FILE}")
    return load_policy(project)


@dataclass
class Passage:
    """One caller's way through the pipeline, with its audit."""

    workspace: Workspace
    caller: Caller
    audit: Audit
    policy: Policy = field(default_factory=NoPolicy.make)
    ending: dict[str, str | int] = field(default_factory=lambda: {"outcome": "done"})
    mode: int | None = None
    """Of the continuous loop. It only takes away: what it does not approve is held, even if the role may do it."""

    @property
    def requests(self) -> Requests:
        return Requests(self.workspace)

    @property
    def is_own_approval(self) -> bool:
        return self.policy.is_own_approval(self.caller)

    def scrub(self, text: str) -> str:
        return plain(secrets_of(self.workspace.project, self.policy, self.caller).scrub(text))

    def begin(self, intent: Intent) -> None:
        project, refusal = self.workspace.project, None
        try:
            self.policy = policy_in_force(project)
        except SurveyorError as error:
            refusal = error
        told = masked(intent, secrets_of(project, self.policy, self.caller))
        self.audit.add("intent", caller=str(self.caller), **told.model_dump(exclude_none=True))
        if refusal:
            raise refusal

    def weigh(self, intent: Intent) -> tuple[Plan, list[Level]]:
        """Its plan, and the levels that must be approved. Raises if the caller's role has no way to one of them."""
        self.begin(intent)
        rights, role = self.policy.rights_of(self.caller), self.policy.role_of(self.caller)
        plan = make_plan(self.workspace, intent, self.policy, self.caller)
        self.audit.add("plan", **told_of(plan))
        beyond: list[Level] = [level for level in plan.levels if level not in rights.may]
        if denied := [level for level in beyond if level not in rights.asks]:
            message = f"`{plan.title}` needs {' and '.join(denied)}, which the role {role} of {self.caller} lacks."
            raise RefusedError("not_permitted", message, then="surveyor policy", levels=denied, role=role)
        if self.mode is not None:
            beyond = [level for level in plan.levels if level in beyond or level not in MODES[: self.mode]]
        needs = plan.levels if plan.personal and not self.caller.is_in_person else beyond
        self.audit.add("permission", role=role, needs_approval=[*needs], **{"mode": self.mode} if self.mode else {})
        return plan, needs

    def hold(self, plan: Plan, needs: list[Level]) -> Request:
        return self.requests.add(self.caller, plan, needs, self.policy.approval_minutes)

    @contextmanager
    def using(self, name: str, intent: Intent, needs: list[Level]) -> Iterator[Plan]:
        """All is weighed anew, and the request's file is believed only about the decision."""
        request = self.requests.load(name)
        if request.state != "ready":
            raise closed(request)
        # First, so that no approval is spent on a busy workspace, and no other action changes what is compared.
        with self.workspace.exclusive():
            plan = make_plan(self.workspace, intent, self.policy, self.caller)
            if (request.caller, request.digest, request.needs) != (self.caller, plan.digest, needs):
                message = f"Since the request {name} was made, {plan.difference_from(request.plan)} has changed."
                raise RefusedError("plan_changed", f"{message} Ask again.", then="surveyor requests", request=name)
            if decision := request.decision:
                require_approver(self.policy, decision.by, request)
            with self.requests.using(request, self.audit.id):
                self.audit.add("approval", request=name, by=str(decision.by) if decision else "none is needed")
                yield plan

    @contextmanager
    def executing(self, plan: Plan) -> Iterator[Grant]:
        grant = Grant(self.workspace, self.caller, plan, self.policy, self.audit.id)
        minutes = None if self.is_own_approval else self.policy.action_minutes
        self.audit.add("execution", minutes=minutes)
        with footprint.following(self.workspace.project, plan.may_change, strict=not self.is_own_approval) as followed:
            try:
                if plan.opaque:
                    followed.lose_sight()
                with granting(grant), time_limit(minutes):
                    yield grant
            finally:
                with footprint.unfollowed():
                    self._validate(followed)
        self.ending["status"] = grant.status

    def _validate(self, followed: footprint.Footprint) -> None:
        project, displaced = self.workspace.project, f".surveyor/backups/{self.audit.id}"
        strays = followed.roll_back(project / displaced)
        changed = sorted(name for name in followed.written if _is_worth_telling(name))
        listed = {"changed": changed, "rolled_back": strays}
        self.audit.add("validation", **{key: [*map(plain, names[:_MAX_LISTED])] for key, names in listed.items()})
        if strays:
            write_text(project / ".surveyor/backups/.gitignore", "*\n")
            raise RefusedError(
                "outside_plan",
                f"The action changed {counted(len(strays), 'file')} outside its plan, such as {plain(strays[0])}. "
                f"That has been rolled back, and what it wrote is in {displaced}. If your tests are meant to write "
                f"there, have git ignore it, or name it under may_change in {POLICY_FILE}.",
                then="git status",
                paths=[*map(plain, strays[:_MAX_LISTED])],
            )


@contextmanager
def entering(workspace: Workspace, caller: Caller, mode: int | None = None) -> Iterator[Passage]:
    passage = Passage(workspace, caller, Audit(workspace), mode=mode)
    try:
        yield passage
    except SurveyorError as error:
        outcome = "held" if error.code == "approval_needed" else "failed" if error.exit_status == 4 else "refused"
        # Its message may quote a page or a private value, so the code stands for it.
        passage.ending = {"outcome": outcome, "code": error.code}
        passage.ending |= {"request": str(error.details["request"])} if "request" in error.details else {}
        raise
    except BaseException as error:
        passage.ending = {
            "outcome": "failed",
            "code": "internal_error" if isinstance(error, Exception) else "interrupted",
        }
        raise
    finally:
        if passage.audit.length:
            passage.audit.add("ended", **passage.ending)


def require_approver(policy: Policy, caller: Caller, request: Request) -> None:
    is_same_person = caller.name == request.caller.name and request.caller.channel != "mcp"
    if request.caller.channel == "continuous" and set(request.needs) <= set(policy.rights_of(request.caller).may):
        is_same_person = False  # Only the mode has held it, and they could do it by hand.
    if caller.channel == "mcp" or is_same_person:
        message = f"{caller} cannot approve the request of {request.caller}. It takes another person."
        raise RefusedError("own_request", message, then="surveyor requests", request=request.id)
    if lacking := [level for level in request.needs if level not in policy.rights_of(caller).approves]:
        message = f"The role {policy.role_of(caller)} of {caller} does not approve {' or '.join(lacking)}."
        raise RefusedError("not_permitted", message, then="surveyor policy", request=request.id, levels=lacking)


def told_of(plan: Plan) -> dict[str, list[str] | str]:
    """Without what it shows, which may be private."""
    return {"digest": plan.digest, **plan.model_dump(include={"levels", "reads", "writes", "may_change"})}


def plain(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _is_worth_telling(name: str) -> bool:
    local = ("cache", "prefect", "receipts", "sessions")
    return not name.endswith(".tmp") and not name.startswith(tuple(f".surveyor/{folder}/" for folder in local))
