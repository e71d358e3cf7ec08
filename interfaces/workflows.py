"""The workflows for GitHub Actions that `init` writes."""

import os
from pathlib import Path

from ..core.config import load_config
from ..core.errors import InputError
from ..core.files import write_text
from ..core.governance.policy import MODES
from ..core.naming import secret_variables
from ..core.starters import ACTION, filled
from ..core.workspace import Workspace
from ..sensors import git
from .output import Reply

_TEMPLATE = Path(__file__).with_name("templates") / "workflow.yml.jinja"
_USUAL_SCHEDULE = "17 3 * * *"


def action_named(action: str) -> str:
    if not ACTION.fullmatch(action):
        message = "Say where Surveyor's action is as OWNER/REPO@REF: the repository that you installed Surveyor from."
        raise InputError("bad_usage", message, then="surveyor init --help")
    return action


def add_to(reply: Reply, workspace: Workspace, action: str) -> Reply:
    """At the top of the checkout, which is the only place where GitHub looks."""
    project, config = workspace.project.resolve(), load_config(workspace.project)
    top = (git.top(project) or project).resolve()
    values = {
        "action": action,
        "folder": project.relative_to(top).as_posix(),
        "environment": config.environment,
        "secrets": secret_variables(config),
        "schedule": config.team.schedule if isinstance(config.team.schedule, str) else _USUAL_SCHEDULE,
        "proposes": "code-write" in MODES[: config.team.continuous.mode],
    }
    for kind in ("pull-request", "schedule", "dispatch"):
        path = top / ".github" / "workflows" / f"surveyor-{kind}.yml"
        name, is_there = os.path.relpath(path, project), os.path.lexists(path)
        if not is_there:
            write_text(path, filled(_TEMPLATE, kind=kind, **values))
        reply.fields["kept" if is_there else "created"].append(name)
        reply.lines.append(f"Kept {name}, which was already there" if is_there else f"Created {name}")
    if names := ", ".join(secret_variables(config)):
        reply.lines.append(f"Give the repository these secrets: {names}")
    return reply
