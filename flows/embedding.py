"""Prefect with nothing to start: a private server on the project's own database, for as long as a command runs."""

import http.client
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..core.errors import RefusedError, SurveyorError
from ..core.naming import NO_TELEMETRY
from ..core.workspace import Workspace

_START_S = 120
_RECORD_S = 20


def team_server() -> str | None:
    return os.environ.get("PREFECT_API_URL") or None


class LocalServer:
    def __init__(self, workspace: Workspace, *, port: int = 0, ui: bool = False, schedules: bool = False) -> None:
        self.home = workspace.root / "prefect"
        workspace.prepare()
        self.home.mkdir(exist_ok=True)
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise RefusedError(
                "port_taken", f"Port {port} cannot be used: {error.strerror}.", then="surveyor ui --port 0"
            ) from None
        self.port: int = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
        environment |= NO_TELEMETRY | {
            "PREFECT_HOME": str(self.home),
            "PREFECT_SERVER_UI_ENABLED": str(ui),
            "PREFECT_SERVER_UI_API_URL": "/api",
            "PREFECT_UI_STATIC_DIRECTORY": str(self.home / "ui"),
            "PREFECT_SERVER_CORS_ALLOWED_ORIGINS": self.url,
            # Task runs are recorded in batches, in the background; these keep the wait for the last one short.
            "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "100",
            "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_READ_BATCH_SIZE": "100",
            "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
            "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": str(ui),  # For the UI's catalogue. Saving one registers it.
            "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": str(schedules),
            "PREFECT_SERVER_SERVICES_SCHEDULER_ENABLED": str(schedules),
            "PREFECT_SERVER_SERVICES_SCHEDULER_RECENT_DEPLOYMENTS_LOOP_SECONDS": "2",
        }
        with listener, (self.home / "server.log").open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", str(Path(__file__).with_name("server.py")), str(listener.fileno())],
                cwd=self.home, env=environment, stdin=subprocess.PIPE, stdout=log, stderr=log,
                pass_fds=[listener.fileno()], start_new_session=True,  # Ctrl-C must leave it time to record the run.
            )  # fmt: skip

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_S
        while self._process.poll() is None and time.monotonic() < deadline:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=1)
            with suppress(OSError, http.client.HTTPException):
                connection.request("GET", "/api/health")
                if connection.getresponse().status == 200:
                    return connection.close()
            connection.close()
            time.sleep(0.05)
        raise SurveyorError(
            "prefect_failed",
            f"The embedded Prefect server did not start. See {self.home / 'server.log'}; "
            f"deleting {self.home} loses only the history that `surveyor ui` shows.",
        )

    def wait(self) -> None:
        self._process.wait()

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


@contextmanager
def embedded(project: str | Path) -> Iterator[None]:
    """Flows called in here are recorded in the project's workspace, or on the server that PREFECT_API_URL names."""
    if url := team_server():
        require_server(url)
        with outlasting_the_server():
            yield
        return
    server = LocalServer(Workspace(Path(project).resolve()))
    try:
        # Imported only now, so that it overlaps with the server's start.
        from prefect import settings

        from . import pipeline  # noqa: F401

        server.wait_until_ready()
        private: dict[Any, object] = {settings.PREFECT_API_URL: f"{server.url}/api", settings.PREFECT_HOME: server.home}
        with settings.temporary_settings(private, restore_defaults={settings.PREFECT_API_KEY}):
            try:
                yield
            finally:
                _wait_until_recorded()
    finally:
        server.stop()


@contextmanager
def outlasting_the_server() -> Iterator[None]:
    """Stages write their records themselves, so a server that goes away takes none with it."""
    import httpx

    try:
        yield
    except httpx.TransportError:
        message = "The Prefect server stopped answering. What was finished is kept in .surveyor/."
        raise SurveyorError("prefect_unreachable", message, then="surveyor status") from None


def require_server(url: str) -> None:
    from prefect import get_client

    with get_client(sync_client=True) as client:
        if client.api_healthcheck() is not None:
            raise SurveyorError(
                "prefect_unreachable",
                f"No Prefect server answers at PREFECT_API_URL ({url.rpartition('@')[2]}). "
                "Unset it to use the embedded one.",
                then="unset PREFECT_API_URL",
            )


def _wait_until_recorded() -> None:
    """Task states and logs travel as events. A server stopped too early would lose them."""
    from prefect import get_client
    from prefect.client.schemas.filters import TaskRunFilter, TaskRunFilterId
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    from .stage import STARTED

    started, deadline = list(STARTED), time.monotonic() + _RECORD_S
    STARTED.clear()
    EventsWorker.drain_all(timeout=_RECORD_S)
    APILogWorker.drain_all(timeout=_RECORD_S)
    with get_client(sync_client=True) as client:
        while started and time.monotonic() < deadline:
            recorded = client.read_task_runs(task_run_filter=TaskRunFilter(id=TaskRunFilterId(any_=started)))
            if sum(bool(run.state and run.state.is_final()) for run in recorded) == len(started):
                return
            time.sleep(0.1)
