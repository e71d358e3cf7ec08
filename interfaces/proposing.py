"""`surveyor propose`: ask the model now. It works from the stored map, and does not touch the application."""

import os
import shlex
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from ..core import journal
from ..core.appmap import AppMap
from ..core.config import CONFIG_FILE
from ..core.errors import InputError
from ..core.knowledge import Knowledge
from ..core.workspace import Workspace
from ..flows.embedding import embedded, team_server
from ..flows.mission import Mission
from ..flows.proposing import consult
from .explaining import scenarios_now
from .output import Reply
from .reviewing import current_review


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
