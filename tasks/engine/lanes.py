"""A lane is one pytest process with its own browser and its own sign-ins, which runs a job at a time."""

import json
import os
import signal
import socket
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ...core.results import Outcome
from ...sensors.support.secrecy import Secrets
from ...sensors.support.steps import Job

_STALL_S = 300
_CLOSING_S = 30


@dataclass(frozen=True)
class Launch:
    command: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    descriptors: tuple[int, ...]
    secrets: Secrets


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    may_repeat: bool = False
    """Whether it only read, or made samples."""


class Lane:
    """Its process starts with its first job, and anew after one in which it or its browser died."""

    def __init__(self, launch: Launch, output: Path) -> None:
        self._launch, self._output = launch, output
        self._process: subprocess.Popen[bytes] | None = None
        self._has_answered = False
        self._cause = ""
        """Why it takes no more jobs."""
        self._changing = threading.Lock()

    def do(self, test: str, number: int, job: Job) -> Answer:
        def blocked(message: str) -> Answer:
            return Answer(Outcome(test=test, job=number, status="blocked", message=message))

        try:
            told = self._ask({"test": test.partition("/")[2], "job": asdict(job)})
        except (OSError, ValueError):
            self._end()
            if not (self._cause or self._has_answered):
                printed = self._output.read_text(encoding="utf-8", errors="replace") if self._output.exists() else ""
                self._cause = self._last_error(printed) or "it ended, or stalled, without a result"
            why = self._cause or "it ended, or stalled, without a result"
            return blocked(f"pytest did not run the test: {why}")
        self._has_answered = True
        if isinstance(told, str):
            return blocked(f"pytest did not run the test: {self._last_error(told) or 'it was not found'}")
        if not told.pop("is_fit"):
            self._end()
        may_repeat = told.pop("may_repeat")
        return Answer(Outcome.model_validate(told | {"test": test, "job": number}), may_repeat)

    def close(self) -> None:
        """Lets the session's fixtures end as they would."""
        if process := self._process:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._line.sendall(b"null\n")
                process.wait(_CLOSING_S)
            self._end()

    def abort(self) -> None:
        """From any thread. The job under way ends as blocked."""
        with self._changing:
            self._cause = "the run was stopped"
            self._kill()

    def _ask(self, order: dict[str, object]) -> Any:
        with self._changing:
            if self._cause:
                raise BrokenPipeError
            if not self._process:
                self._start()
        self._line.sendall(json.dumps(order).encode() + b"\n")
        return json.loads(self._answers.readline())

    def _start(self) -> None:
        launch, (self._line, theirs) = self._launch, socket.socketpair()
        self._line.settimeout(_STALL_S)
        self._answers, self._has_answered = self._line.makefile("rb"), False
        with theirs, self._output.open("wb") as output:
            self._process = subprocess.Popen(
                launch.command, cwd=launch.folder, env={**launch.environment, "SURVEYOR_LANE": str(theirs.fileno())},
                stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                start_new_session=True, pass_fds=(theirs.fileno(), *launch.descriptors),
            )  # fmt: skip

    def _kill(self) -> None:
        """The browser follows when its driver's pipe closes."""
        if self._process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _end(self) -> None:
        with self._changing:
            if self._process:
                self._kill()
                self._process.wait()
                self._answers.close()
                self._line.close()
                self._process = None

    def _last_error(self, printed: str) -> str:
        errors = [line.removeprefix("E").strip() for line in printed.splitlines() if line.startswith("E ")]
        return self._launch.secrets.scrub(errors[-1])[:200] if errors else ""
