"""Steps from a model or an agent, and vouching for them. All work from the stored map, and touch no application."""

import os
import shlex
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from ..core import journal
from ..core.appmap import AppMap
from ..core.config import CONFIG_FILE
from ..core.errors import InputError, RefusedError
from ..core.knowledge import Knowledge
from ..core.workspace import Workspace
from ..flows.embedding import embedded, team_server
from ..flows.governing import present_grant
from ..flows.governing.planning import vouching_for
from ..flows.mission import Mission
from ..flows.proposing import binder_for, consult
from ..tasks.propose import Questions
from ..tasks.propose.offering import offer
from ..tasks.review import current_review
from .explaining import scenarios_now
from .output import Reply, is_confirmed


def steps(workspace: Workspace, name: str, offered: Sequence[str]) -> Reply:
    mission, grant = Mission(workspace.project, only=[name]), present_grant()
    config, review = mission.config, current_review(workspace, mission.config)
    requirement, app = review.named(name), workspace.require(AppMap)
    with workspace.exclusive():
        scenarios = scenarios_now(workspace, config, review, app)
        binder = binder_for(config, workspace.load(Knowledge) or Knowledge(), app, scenarios)
        known = Questions(app, config.actors, grant.secrets)
        proposal = offer(workspace, requirement, offered, str(grant.caller), binder, known)
        journal.append(workspace, "command", f"steps for {name}, proposed by {grant.caller}")
    (present,) = [one for one in scenarios_now(workspace, config, review, app).scenarios if one.requirement == name]
    tried, quoted = bool(present.written and present.written.proposed), shlex.quote(name)
    lines = [
        proposal.reason,
        *[f"warning {name} has other steps, so these are tried only once vouched for."] * (not tried),
    ]
    following = f"surveyor verify --only {quoted}" if tried else f"surveyor vouch {quoted}"
    return Reply(following, {"requirement": name, "file": proposal.file, "will_be_tried": tried}, lines)


def vouch_for(workspace: Workspace, name: str, *, ask: bool) -> Reply:
    quoted = shlex.quote(name)
    with workspace.exclusive():
        vouching = vouching_for(workspace, name)
        if ask and not is_confirmed(vouching.lines, "Vouch for them?"):
            raise RefusedError("approval_needed", "The steps are still a proposal.", then=f"surveyor explain {quoted}")
        vouching.write(workspace)
        journal.append(workspace, "command", f"vouched for the steps of {name} (audit {present_grant().audit})")
    files = list(vouching.files)
    lines = [f"The steps in {', '.join(files)} can now verify {name}, once they are proved and hold."]
    return Reply(f"surveyor verify --only {quoted}", {"requirement": name, "files": files}, lines)


def propose(workspace: Workspace, only: Sequence[str], *, again: bool) -> Reply:
    mission = Mission(workspace.project, only=only)
    if not (model := mission.config.model):
        message = f"No model is configured. Give its name and url under `model` in {CONFIG_FILE}."
        raise InputError("model_missing", message, then="surveyor propose")
    mission.require_known(review := current_review(workspace, mission.config))
    app, knowledge = workspace.require(AppMap), workspace.load(Knowledge) or Knowledge()
    if not team_server():
        os.environ["PREFECT_HOME"] = str(workspace.root / "prefect")
    # Only a saved block takes a Prefect server.
    with workspace.exclusive(), embedded(workspace.project) if model.key_block else nullcontext():
        replan = partial(scenarios_now, workspace, mission.config, review, app)
        done = consult(mission, review, knowledge, app, replan(), replan, again=again)
        journal.append(workspace, "command", f"propose: {done.spending.summary}")
    asked = {proposal.requirement for proposal in done.proposals}
    beyond = {
        one.requirement: one.gap
        for one in done.scenarios.scenarios
        if one.gap
        and one.origin == "requirement"
        and one.requirement not in asked
        and (not only or one.requirement in only)
    }
    lines = [f"{one.state:<10} {one.requirement}  {one.reason}" for one in done.proposals]
    lines += [f"{'not asked':<10} {name}  A model cannot help. {gap.reason}" for name, gap in beyond.items()]
    fields = {
        "proposals": [
            one.model_dump(include={"requirement", "state", "reason", "kind", "file"}) for one in done.proposals
        ],
        "not_asked": [{"requirement": name, **gap.model_dump()} for name, gap in beyond.items()],
        "spending": done.spending.model_dump(mode="json", include={"model", "calls", "tokens", "cost"}),
    }
    unhelped = [one.requirement for one in done.proposals if not one.file] + list(beyond)
    waiting = any(one.state == "proposed" for one in done.proposals)
    then = f"surveyor explain {shlex.quote(unhelped[0])}" if unhelped and not waiting else "surveyor verify"
    return Reply(then, fields, [*(lines or ["No requirement has a gap."]), done.spending.summary], int(bool(unhelped)))
