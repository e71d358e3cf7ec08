"""What a project, its deployments and its pool are called in Prefect, and how a worker of that pool is started."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from .config import Config

WORKSPACE_VARIABLE = "SURVEYOR_WORKSPACE"
"""Tells a deployed flow where the worker's checkout is."""
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
}
WORKER_SETTINGS = NO_TELEMETRY | {"PREFECT_WORKER_QUERY_SECONDS": "2"}


def slug_of(url: str) -> str:
    return _slug(urlsplit(url).netloc) or "project"


def _slug(text: str) -> str:
    return re.sub("[^a-z0-9]+", "-", text.lower()).strip("-")[:60]


def name_of(config: Config) -> str:
    """The same in every checkout and environment, which a folder's name is not."""
    return config.team.name or slug_of(config.usual_address)


def deployment_of(config: Config) -> str:
    return "-".join(filter(None, [name_of(config), _slug(config.environment)]))


def pool_of(config: Config) -> str:
    return config.team.pool or f"surveyor-{name_of(config)}"


def state_home() -> Path:
    """For what a machine keeps outside any checkout."""
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "surveyor")


def worker_command(pool: str, name: str | None, limit: int) -> list[str]:
    """Python's arguments."""
    options = [f"--pool={pool}", "--type=process", f"--limit={limit}", *[f"--name={name}"] * bool(name)]
    return ["-P", "-m", "prefect", "--no-prompt", "worker", "start", *options]


def secret_variables(config: Config) -> list[str]:
    """The variables that a run reads its secrets from."""

    def named(value: object, key: str = "") -> Iterator[str]:
        if isinstance(value, dict):
            yield from (name for inner, its in value.items() for name in named(its, str(inner)))
        elif isinstance(value, list):
            yield from (name for its in value for name in named(its))
        elif isinstance(value, str) and re.fullmatch(r"(\w+_)?env", key):
            yield value

    tokens = (name for part in config.parts.values() if part.api for name in part.api.tokens.values())
    return sorted({*tokens} | set(named(config.model_dump(exclude={"environments", "team", "assess", "learned"}))))
