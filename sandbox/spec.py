"""`sandboxes/NAME.yaml`: what a sandbox is given."""

import re
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, IPvAnyNetwork

from ..core.editable import from_yaml
from ..core.errors import InputError
from ..core.record import Record
from ..core.starters import ACTION
from ..core.target import check_url
from ..core.team import Name, Service
from ..core.values import Variable

FOLDER = "sandboxes"
USUAL_SERVER = "http://127.0.0.1:4200/api"
ProviderName = Literal["bubblewrap", "container", "github"]
_SHAPE_THE_WORKER = re.compile(
    r"PATH|HOME|LD_.*|PYTHON.*|SURVEYOR_(WORKSPACE|SANDBOX)|PREFECT_API_URL|(DOCKER|COMPOSE)_.*"
)


def _check_origin(origin: str) -> str:
    parts = urlsplit(check_url(origin))
    if parts.path.strip("/") or parts.query or not re.fullmatch(r"[\w.:-]+", parts.hostname or "", re.ASCII):
        raise ValueError("must be one origin with no path and no pattern, such as https://staging.example.com")
    return origin.rstrip("/")


def _check_secret(name: str) -> str:
    if _SHAPE_THE_WORKER.fullmatch(name):
        raise ValueError(f"cannot name {name}, which is the sandbox's own")
    return name


def _check_action(action: str) -> str:
    if not ACTION.fullmatch(action):
        raise ValueError("must be OWNER/REPO@REF")
    return action


class Limits(Record):
    cpus: int = Field(default=2, ge=1, le=1024)
    memory_mb: int = Field(default=4096, ge=16)
    processes: int = Field(default=256, ge=4)
    disk_mb: int = Field(default=4096, ge=1)


class Sandbox(Record):
    version: int = 1
    name: Name
    provider: ProviderName
    server: Service
    """Prefect's API, which it may always reach."""
    pool: Name | None = None
    allow: list[Annotated[str, AfterValidator(_check_origin)]] = Field(default=[], max_length=100)
    ranges: list[IPvAnyNetwork] = []
    """Private or link-local ones, into which the allowed names may lead."""
    secrets: list[Annotated[Variable, AfterValidator(_check_secret)]] = []
    lifetime_minutes: float = Field(default=120, gt=0, le=7 * 24 * 60)
    limits: Limits = Limits()
    labels: dict[
        Annotated[str, Field(pattern=r"^[A-Za-z][\w.-]*$")], Annotated[str, Field(pattern=r"^[^\x00-\x1f]*$")]
    ] = {}
    services: bool = False
    """For a container: whether its compose file also starts a server and a store."""
    action: Annotated[str, AfterValidator(_check_action)] | None = None
    """For GitHub: where Surveyor's action is."""


def file_of(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", name):
        message = "A sandbox's name is up to 40 lower-case letters, digits and hyphens."
        raise InputError("bad_usage", message, then="surveyor sandbox init --help")
    return f"{FOLDER}/{name}.yaml"


def load_sandbox(project: Path, name: str) -> Sandbox:
    if not (path := project / file_of(name)).is_file():
        raise InputError("unknown_sandbox", f"There is no {file_of(name)}.", then=f"surveyor sandbox init {name}")
    return from_yaml(Sandbox, path, project, name=name)
