"""Whether the application answers, and the commands that start and reset it."""

import http.client
import os
import signal
import ssl
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO
from urllib.parse import quote, urlsplit

from .secrecy import Secrets
from .settings import Settings
from .tether import GRACE_S, tethered
from .traffic import GATEWAY_TROUBLE
from .trouble import Blocked
from .trust import read_certificates


class CommandFailed(Blocked):
    """`target.start` or `target.reset` did not do its job."""


def tls_context(settings: Settings) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # No stricter than the browser.
    if settings.ca_file:
        context.load_verify_locations(cadata="".join(read_certificates(settings.ca_file)))
    return context


def connection_to(settings: Settings, timeout: float) -> http.client.HTTPConnection:
    parts = urlsplit(settings.url)
    if parts.scheme != "https":
        return http.client.HTTPConnection(parts.hostname or "", parts.port, timeout=timeout)
    return http.client.HTTPSConnection(parts.hostname or "", parts.port, timeout=timeout, context=tls_context(settings))


def status_at(settings: Settings, timeout: float = 15) -> int:
    """Of one GET of the target, sent directly as the browser's are, with no redirect followed."""
    parts, headers = urlsplit(settings.url), settings.headers_for(settings.url)
    if gate := settings.gate:
        headers["Authorization"] = gate.header
    connection = connection_to(settings, timeout)
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    try:
        connection.request("GET", quote(path, safe="%/?&=:;@+,!$'()*"), headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


@contextmanager
def running(settings: Settings, *, reset: bool = True) -> Iterator[bool]:
    """Starts the application unless it answers, resets it, and stops what was started. Gives whether it was started."""
    with ExitStack() as stack:
        if started := bool(settings.start) and not _answers(settings):
            stack.enter_context(_Command(settings, "start", settings.start)).await_answer()
        if reset and settings.reset:
            resetting = stack.enter_context(_Command(settings, "reset", settings.reset))
            resetting.await_end()
            resetting.await_answer()  # It may have restarted the application.
        yield started


def _answers(settings: Settings) -> bool:
    try:
        return status_at(settings, timeout=min(5, settings.command_timeout)) not in GATEWAY_TROUBLE
    except ssl.SSLCertVerificationError:
        return True  # It is up, and the next to call will say what is wrong.
    except (OSError, http.client.HTTPException):
        return False


class _Command:
    """One line of shell from the configuration, in a process group of its own so that its children stop with it."""

    _output: IO[bytes]

    def __init__(self, settings: Settings, key: str, line: str) -> None:
        self._settings, self._key, self._line = settings, key, line
        self._deadline = time.monotonic() + settings.command_timeout

    def __enter__(self) -> "_Command":
        self._output = tempfile.TemporaryFile("a+b")
        self._process = subprocess.Popen(
            self._line, shell=True, cwd=self._settings.project, start_new_session=True,
            stdin=subprocess.DEVNULL, stdout=self._output, stderr=subprocess.STDOUT,
        )  # fmt: skip
        self._tether = ExitStack()
        self._tether.enter_context(tethered(self._process.pid))
        return self

    def __exit__(self, *_: object) -> None:
        try:
            with suppress(ProcessLookupError, PermissionError):  # The group is empty.
                os.killpg(self._process.pid, signal.SIGTERM)
                deadline = time.monotonic() + GRACE_S
                while time.monotonic() < deadline:
                    time.sleep(0.05)
                    self._process.poll()
                    os.killpg(self._process.pid, 0)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._tether.close()
            self._process.wait()
            self._output.close()

    def await_end(self) -> None:
        while self._process.poll() != 0:
            self._wait("did not end")

    def await_answer(self) -> None:
        """A command that ends well may have left a server behind."""
        while not _answers(self._settings):
            self._wait(f"got no answer from {self._settings.url}")

    def _wait(self, otherwise: str) -> None:
        time.sleep(0.1)
        if status := self._process.poll():
            raise self._failure(f"ended with status {status}")
        if time.monotonic() > self._deadline:
            raise self._failure(f"{otherwise} within command_timeout ({self._settings.command_timeout:g} s)")

    def _failure(self, what: str) -> CommandFailed:
        self._output.seek(max(self._output.seek(0, os.SEEK_END) - 20_000, 0))
        printed = Secrets(self._settings.passwords).scrub(self._output.read().decode(errors="replace"))
        last = " / ".join([line.strip() for line in printed.splitlines() if line.strip()][-3:])[-400:]
        return CommandFailed(f"target.{self._key} {what}" + (f". Its last words: {last}" if last else ""))
