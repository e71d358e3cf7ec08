"""One look for changes. A schedule repeats it, and a trigger answers its events."""

import socket
from pathlib import Path

from prefect import flow

from ...core.config import load_config
from ...core.naming import deployment_of
from ...core.record import digest
from ...core.team import WatchConfig
from ...sensors import deployment, git, watchers
from ...tasks.review import requirement_files
from .project import credentials_of, project_of, target_of


@flow(name="surveyor-watch", persist_result=False)
def watch(env: str = "", project: str = "") -> list[str]:
    """Emit an event if the requirements, the git head or the deployed application have changed."""
    return look(project_of(project), env)


def look(project: Path, env: str | None) -> list[str]:
    named = load_config(project, env)
    target, wanted = target_of(named), named.team.watch or WatchConfig()
    config = load_config(project, named.environment or (target and target.environment) or "").at(target and target.url)
    signs = {}
    if "requirements" in wanted.changes:
        signs["requirements"] = watchers.sign_of_files(requirement_files(config.requirements, project))
    if "git" in wanted.changes:
        signs["git"] = git.head(project)
    if "application" in wanted.changes and config.target.address:
        with credentials_of(target, config):
            deployment.require_settings(config.model_copy(update={"actors": {}}))
            signs["application"] = watchers.sign_of_application(config, wanted.address)
    checkout = (
        "" if config.team.repository else digest(socket.gethostname(), ascii(project))
    )  # Each clone is the latest.
    return watchers.announce(deployment_of(named), signs, checkout)
