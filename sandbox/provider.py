"""What every provider does, and what it is given."""

import os
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime

from ..core.config import Config
from ..core.errors import InputError, RefusedError, SurveyorError
from ..core.naming import WORKER_SETTINGS, WORKSPACE_VARIABLE, name_of, pool_of, state_home, worker_command
from ..core.record import Record, digest
from . import exchange
from .addresses import Line, lines_to, names_in
from .spec import Sandbox

WORKSPACE = "/workspace"
USER = 1000
TEMPLATES = Path(__file__).with_name("templates")
_PARTS = ("blocks", "core", "flows", "interfaces", "reports", "sandbox", "sensors", "tasks")


class Status(Record):
    state: Literal["new", "running", "stopped"]
    reason: str = ""
    """Why it has stopped."""
    started: AwareDatetime | None = None
    ends: AwareDatetime | None = None
    log: str = ""
    """A file, a command or an address."""


@dataclass(frozen=True)
class Provider(ABC):
    sandbox: Sandbox
    config: Config
    files: list[str]
    """Those of the project that its copy has."""
    top: Path
    """Of the checkout that the project is in."""

    @abstractmethod
    def require(self) -> None:
        """Raises unless the isolation can be had here. Nothing ever runs without it."""

    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def sync(self) -> list[str]:
        """Brings its copy up to date, and gives the runs that have come out."""

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def remove(self) -> None: ...

    def written(self) -> dict[str, str]:
        """The files that it needs in the project."""
        return {}

    @property
    def project(self) -> Path:
        return Path(self.config.project)

    @property
    def home(self) -> Path:
        return home_of(self.project, self.sandbox.name)

    @property
    def identity(self) -> str:
        return self.home.name

    @property
    def pool(self) -> str:
        return self.sandbox.pool or pool_of(self.config)

    @property
    def labels(self) -> dict[str, str]:
        own = {"project": name_of(self.config), "sandbox": self.sandbox.name, "provider": self.sandbox.provider}
        return self.sandbox.labels | {f"surveyor.{key}": value for key, value in (own | {"pool": self.pool}).items()}

    @property
    def lines(self) -> list[Line]:
        return lines_to([self.sandbox.server, *self.sandbox.allow])

    @property
    def hosts(self) -> dict[str, str]:
        return names_in([self.sandbox.server, *self.sandbox.allow])

    @property
    def worker(self) -> list[str]:
        return worker_command(self.pool, f"sandbox-{self.identity}", 2)

    @property
    def variables(self) -> dict[str, str]:
        """All but the secrets."""
        own = {WORKSPACE_VARIABLE: WORKSPACE, "PREFECT_API_URL": self.sandbox.server, "HOME": "/tmp", "LANG": "C.UTF-8"}
        return WORKER_SETTINGS | own | {"AWS_EC2_METADATA_DISABLED": "true"}

    def secrets(self) -> dict[str, str]:
        if unset := next((name for name in self.sandbox.secrets if not os.environ.get(name)), None):
            message = f"The variable {unset}, which is one of the sandbox's secrets, is not set."
            raise InputError("password_unset", message, then=f"export {unset}=...", variable=unset)
        return {name: os.environ[name] for name in self.sandbox.secrets}

    def exchange_by(self, command: list[str], environment: Mapping[str, str]) -> list[str]:
        """`command` runs Python within the isolation, in the copy."""
        parcel, command = exchange.outgoing(self.project, self.files), [*command, "-P", "-m", exchange.__name__]
        done = subprocess.run(command, input=parcel, env=environment, capture_output=True)
        if done.returncode == exchange.BUSY:
            message = "A run is at work in the sandbox, so its copy was left alone."
            raise RefusedError("workspace_busy", message, then=f"surveyor sandbox sync {self.sandbox.name}")
        if done.returncode:
            raise failure("Its copy could not be brought up to date", done.stderr.decode(errors="replace"))
        return exchange.take_results(self.project, done.stdout)


def home_of(project: Path, name: str) -> Path:
    """Outside the project, so that no tool takes the copy for a part of it. Each checkout has its own."""
    return state_home() / "sandboxes" / f"{name}-{digest(ascii(str(project)))[:10]}"


def own_source() -> dict[str, Path]:
    """Surveyor's subpackages, which an editable install has in several places."""
    specs = {part: find_spec(f"..{part}", __package__) for part in _PARTS}
    return {part: Path(spec.origin).parent for part, spec in specs.items() if spec and spec.origin}


def missing(what: str) -> SurveyorError:
    return SurveyorError("provider_missing", f"{what} Nothing was run.", then="surveyor sandbox init --help")


def failure(what: str, printed: str) -> SurveyorError:
    last = " / ".join([line.strip() for line in printed.splitlines() if line.strip()][-2:])[-300:]
    return SurveyorError(
        "sandbox_failed", f"{what}: {last.rstrip('.') or 'no reason was given'}.", then="surveyor sandbox status"
    )
