"""A sandbox in Docker, with a Prefect server and a store beside it if they are wanted."""

import json
import os
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from importlib import metadata

from ..core.files import write_text
from ..core.starters import filled
from .provider import TEMPLATES, USER, WORKSPACE, Provider, Status, failure, missing, own_source
from .spec import FOLDER

_GATEWAY = "/run/gateway/socket"
_TIMED_OUT, _KILLED = 124, 137


class Container(Provider):
    def written(self) -> dict[str, str]:
        sandbox, folder = self.sandbox, f"{FOLDER}/{self.sandbox.name}"
        places = json.dumps([(line.inside, line.port) for line in self.lines])
        lifetime = ["timeout", "--kill-after=10", f"{sandbox.lifetime_minutes:g}m"]
        worker = [word for word in self.worker if not word.startswith("--name=")]  # That differs between checkouts.
        values = {
            "sandbox": sandbox,
            "hosts": [f"{name}:{address}" for name, address in self.hosts.items()],
            "variables": [
                *(f"{name}={value}".replace("$", "$$") for name, value in self.variables.items()),
                *sandbox.secrets,
            ],
            "labels": {key: value.replace("$", "$$") for key, value in self.labels.items()},
            "berth": ["python", "-I", "/opt/surveyor/sandbox/berth.py", _GATEWAY, places, str(USER)],
            "worker": [*lifetime, "python", *worker],
            "gateway": [_GATEWAY, json.dumps(self.lines), json.dumps(list(map(str, sandbox.ranges)))],
            "python": f"{sys.version_info.major}.{sys.version_info.minor}",
            "user": USER,
            "workspace": WORKSPACE,
        }
        return {
            f"{folder}/{name}": filled(TEMPLATES / f"{name}.jinja", **values) for name in ("Dockerfile", "compose.yaml")
        }

    def require(self) -> None:
        if not shutil.which("docker"):
            raise missing("There is no docker on PATH.")
        for asked, lack in (
            (["compose", "version"], "Docker has no compose plugin."),
            (["info"], "No Docker engine answers."),
        ):
            if subprocess.run(["docker", *asked], capture_output=True).returncode:
                raise missing(lack)

    def status(self) -> Status:
        if not self.home.is_dir():
            return Status(state="new")
        self.require()
        if not (container := self._compose("ps", "--all", "--quiet", "worker").strip()):
            return Status(state="new")
        state = json.loads(self._run(["docker", "inspect", "--format", "{{json .State}}", container]))
        started = datetime.fromisoformat(state["StartedAt"][:19]).replace(tzinfo=UTC)
        ends = started + timedelta(minutes=self.sandbox.lifetime_minutes)
        status = Status(state="running", started=started, ends=ends, log=f"docker logs {container[:12]}")
        if not state["Running"]:
            reasons = {_TIMED_OUT: "its lifetime is over"} | (
                {_KILLED: "it used too much memory"} if state["OOMKilled"] else {}
            )
            status.state, status.reason = (
                "stopped",
                reasons.get(state["ExitCode"], f"its worker ended with status {state['ExitCode']}"),
            )
        return status

    def start(self) -> None:
        self.secrets()
        self._compose("up", "--detach", "--wait", "--remove-orphans")

    def sync(self) -> list[str]:
        self.lay_out_context()
        self._compose("build")
        run = ["run", "--rm", "--no-deps", "-T", "--user", str(USER), "--entrypoint", "python", "worker"]
        return self.exchange_by([*self._command, *run], self._environment)

    def stop(self) -> None:
        self._compose("stop")

    def remove(self) -> None:
        """The volumes of the server and of the store stay: they hold results."""
        self._compose("down")
        self._run(["docker", "volume", "rm", "--force", f"surveyor-{self.identity}_workspace"])
        shutil.rmtree(self.home, ignore_errors=True)

    def lay_out_context(self) -> None:
        """The image gets this very Surveyor, with the libraries at the versions that it has here."""
        context = self.home / "context"
        shutil.rmtree(context, ignore_errors=True)
        for part, folder in own_source().items():
            shutil.copytree(folder, context / "surveyor" / part, ignore=shutil.ignore_patterns("__pycache__"))
        needed = (line for line in metadata.requires("surveyor") or () if "extra ==" not in line)
        names = (re.split(r"[^\w.-]", line, maxsplit=1)[0] for line in needed)
        write_text(context / "requirements.txt", "".join(f"{name}=={metadata.version(name)}\n" for name in names))
        about = f"Metadata-Version: 2.1\nName: surveyor\nVersion: {metadata.version('surveyor')}\n"
        write_text(context / "surveyor.dist-info" / "METADATA", about)  # Reports name the version.
        shutil.copy(self.project / FOLDER / self.sandbox.name / "Dockerfile", context)

    @property
    def _command(self) -> list[str]:
        file = self.project / FOLDER / self.sandbox.name / "compose.yaml"
        return ["docker", "compose", "--project-name", f"surveyor-{self.identity}", "--file", str(file)]

    @property
    def _environment(self) -> dict[str, str]:
        return os.environ | {"SURVEYOR_SANDBOX": str(self.home / "context")}

    def _compose(self, *arguments: str) -> str:
        return self._run([*self._command, *arguments])

    def _run(self, command: list[str]) -> str:
        done = subprocess.run(command, env=self._environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            raise failure("Docker refused", done.stderr)
        return done.stdout
