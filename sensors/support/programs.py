"""Running a program within bounds. It never passes through a shell, and what it starts is ended with it."""

import errno
import json
import os
import re
import selectors
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import Any

from .secrecy import Secrets
from .settings import Settings
from .tether import tethered

MAX_OUTPUT = 8_000_000
"""Bytes. A program that prints more is stopped."""
_MARK = "SURVEYOR_PROGRAM"
_SOUNDS_SECRET = re.compile(
    r"secret|token|passw|credential|apikey|privatekey|(^|_)(pass|key)($|_)|_pwd$", re.IGNORECASE
)
_STARTING = ("-m", "-jar", "run", "exec")
_INTERPRETER = re.compile(r"(python|pypy|node|deno|bun|ruby|perl|php|lua|java|Rscript|env|uv|npx|(ba|z|da|k)?sh)[\d.]*")
_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]")
_CRASH_REPORT = re.compile("|".join(json.loads(Path(__file__).with_name("crashes.json").read_bytes())), re.MULTILINE)


@dataclass
class Ran:
    status: int | None = None
    """None if it never started, or had to be stopped. Negative for a signal."""
    out: bytes = b""
    err: bytes = b""
    errno: str = ""
    """Why it did not start."""
    timed_out: bool = False
    flooded: bool = False
    strays: int = 0
    """How many processes it left behind."""

    @property
    def ending(self) -> str:
        if self.errno:
            return f"could not be started ({os.strerror(getattr(errno, self.errno))})"
        if self.status is None:
            return "did not end in time, and was stopped" if self.timed_out else "printed too much, and was stopped"
        return f"exited with status {self.status}" if self.status >= 0 else f"was killed by {signal_name(self.status)}"

    def signs(self, secrets: Secrets) -> dict[str, Any]:
        status = self.status
        ended = {"signal": signal_name(status)} if status and status < 0 else {"exit": status}
        return ended | {"errno": self.errno, "words": last_words(self.err.strip() or self.out, secrets)}


def signal_name(status: int) -> str:
    try:
        return signal.Signals(-status).name
    except ValueError:
        return f"signal {-status}"


def text_of(data: bytes) -> str:
    """As a person would read it: without colours, and with Unix line ends."""
    return _ESCAPES.sub("", data.decode(errors="replace")).replace("\r\n", "\n")


def shows_a_crash(text: str) -> bool:
    """Whether it holds what a runtime prints when nothing has caught an error."""
    return bool(_CRASH_REPORT.search(text))


def last_words(data: bytes, secrets: Secrets, most: int = 2000) -> str:
    """Cut only after the secrets are out, so that no part of one is left."""
    text = secrets.scrub(text_of(data[-100_000:])).strip()
    if len(_UNPRINTABLE.findall(text.replace("\r", ""))) > len(text) / 10:
        return f"({len(data):,} bytes that are not text)"
    return _UNPRINTABLE.sub(" ", text)[-most:]


def secrets_around(settings: Settings) -> Secrets:
    """A program inherits every variable, and may print any."""
    named = (value for name, value in os.environ.items() if _SOUNDS_SECRET.search(name) and len(value) >= 8)
    in_addresses = (found for value in os.environ.values() for found in re.findall(r"://[^/@:]*:([^/@]{4,})@", value))
    return Secrets([*settings.passwords, *named, *in_addresses])


def launcher(component: Mapping[str, Any], word: str) -> list[str]:
    """How a component starts the program that a requirement calls `word`: with `[python, tool.py, -V]`, “tool” is
    `python tool.py`. Empty for any other program.
    """
    commands = [component.get("command"), (component.get("terminal") or {}).get("command")]
    for command in ([*map(str, one)] for one in commands if one):
        scripts = [
            index
            for index, known in enumerate(command)
            if index and not known.startswith("-") and (command[index - 1] in _STARTING or Path(known).suffix)
        ]
        # An interpreter that only starts the program would run any code that a requirement holds.
        is_only_a_start = scripts and _INTERPRETER.fullmatch(Path(command[0]).name)
        for index in scripts if is_only_a_start else [0, *scripts]:
            if word in (known := command[index], Path(known).name, Path(known).stem):
                return command[: index + 1]
    return []


def anchored(command: Sequence[str], project: Path) -> list[str]:
    """For another folder than the project's. A bare program is looked up on PATH, wherever it runs."""

    def is_file(index: int, word: str) -> bool:
        return (bool(index) or "/" in word) and os.path.isfile(project / word)  # noqa: PTH113  It never raises.

    return [str(project.absolute() / word) if is_file(index, word) else word for index, word in enumerate(command)]


@contextmanager
def started(command: Sequence[str], ran: Ran, **options: Any) -> Iterator[subprocess.Popen[bytes] | None]:
    """Gives None if it cannot be started, and `ran` says why."""
    mark = token_hex(8)
    # Surveyor ends its tests by their process group, so within those a program stays in it.
    options.setdefault("start_new_session", "SURVEYOR_LANE" not in os.environ)
    try:
        variables = os.environ | options.pop("env", {}) | {_MARK: mark}
        process = subprocess.Popen[bytes](command, env=variables, **options)
    except OSError as error:
        ran.errno = errno.errorcode.get(error.errno or 0, "EINVAL")
        yield None
        return
    with process, tethered(process.pid, "KILL") if options["start_new_session"] else nullcontext():
        try:
            yield process
        finally:
            ran.strays = _end_all(process, mark)


def _end_all(process: subprocess.Popen[bytes], mark: str) -> int:
    """A daemon leaves its group and a child may clear its variables, so both are looked at, until none is left."""
    import psutil  # Here, so that a suite that runs no program does not need it.

    def is_ours(other: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            is_kin = os.getpgid(other.pid) == process.pid or other.environ().get(_MARK) == mark
            return is_kin and other.status() != psutil.STATUS_ZOMBIE
        return False

    ended: set[int] = set()
    for _ in range(20):
        if not (found := [other for other in psutil.process_iter() if is_ours(other)]):
            break
        for other in found:
            with suppress(psutil.Error):
                for one in (*other.children(recursive=True), other):
                    ended.add(one.pid)
                    one.kill()
        time.sleep(0.01)
    process.kill()
    return len(ended - {process.pid})


def execute(command: Sequence[str], folder: Path, timeout: float, given: bytes = b"", **variables: str) -> Ran:
    ran, deadline = Ran(), time.monotonic() + timeout
    with tempfile.TemporaryFile() as stdin:
        stdin.write(given)
        stdin.seek(0)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with started(command, ran, cwd=folder, stdin=stdin, env=variables, **pipes) as process:
            if process:
                _collect(process, ran, deadline)
    return ran


def _collect(process: subprocess.Popen[bytes], ran: Ran, deadline: float) -> None:
    """It ends with the process and not with the pipes, which a child may hold open for ever."""
    assert process.stdout and process.stderr
    out, err = bytearray(), bytearray()
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, out)
        pipes.register(process.stderr, selectors.EVENT_READ, err)
        while not (ran.flooded or ran.timed_out):
            status = process.poll()
            ready = pipes.select(0 if status is not None else 0.02 if pipes.get_map() else 0.002)
            for key, _ in ready:
                if chunk := os.read(key.fd, 1 << 16):
                    key.data.extend(chunk)
                else:
                    pipes.unregister(key.fileobj)
            is_late = time.monotonic() > deadline
            if status is not None and (is_late or not ready):
                ran.status = status
                break
            ran.flooded, ran.timed_out = len(out) + len(err) > MAX_OUTPUT, is_late
    ran.out, ran.err = bytes(out), bytes(err)
