"""`surveyor login`."""

from ..core.errors import InputError
from ..core.workspace import Workspace
from ..flows.mission import LOG, Mission
from ..sensors.browser import browsing
from ..sensors.deployment import application, require_settings
from ..sensors.http import status_of
from ..tasks.explore.login import save_login
from .output import Reply


def login(workspace: Workspace, actor: str, url: str | None, timeout: float) -> Reply:
    config = Mission(workspace.project, url=url).config
    config.require_actor(actor)
    if config.actors[actor].sign_in != "saved":
        message = f"{actor} signs in with a password. To use a saved session, put `sign_in: saved` in its place."
        raise InputError("bad_usage", message, then="surveyor verify")
    config.actors = {actor: config.actors[actor]}  # The others' passwords are not needed.
    require_settings(config)
    with workspace.exclusive(), application(config, reset=False):
        status_of(config)
        with browsing(config, headed=True) as session:
            LOG.info("Sign in as %s in the window. It closes when you are in.", config.actors[actor].username)
            path = save_login(session, actor, timeout).relative_to(config.project).as_posix()
    said = f"Saved {actor}'s session in {path}, which git ignores."
    return Reply("surveyor verify", {"actor": actor, "path": path}, [said])
