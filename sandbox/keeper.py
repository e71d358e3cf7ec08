"""Outside a bubblewrap sandbox: its gateway, its lifetime and its limits. The sandbox cannot outlive this process.

Run as `python -m surveyor.sandbox.keeper FOLDER`. Limits are looked at twice a second, since not every user has a
control group to set them in.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from pydantic import IPvAnyNetwork

from ..core.files import write_text
from ..core.record import Record
from .addresses import Line
from .gateway import Gateway
from .provider import Status, failure
from .spec import Limits

_LOOK_S = 0.5
_GRACE_S = 5
_STOP_S = 30


class Charge(Record):
    berth: list[str]
    then: list[str]
    """The gateway's socket goes between the two."""
    lines: list[Line]
    ranges: list[IPvAnyNetwork]
    limits: Limits
    lifetime_minutes: float


def is_kept(home: Path) -> bool:
    if not home.is_dir():
        return False
    try:
        with FileLock(home / "kept", timeout=0.1):  # Longer than another look holds it.
            return False
    except Timeout:
        return True


def status_in(home: Path) -> Status:
    is_alive = is_kept(home)  # First, since the keeper writes its reason before it lets go.
    try:
        status = Status.model_validate_json((home / "status.json").read_bytes())
    except (OSError, ValueError):
        return Status(state="running" if is_alive else "new")
    if status.state == "running" and not is_alive:
        status.state, status.reason = "stopped", "its keeper was killed, or the machine was restarted"
    return status


def stop_in(home: Path) -> None:
    deadline = time.monotonic() + _STOP_S
    if is_kept(home):  # Otherwise the number may be another process's by now.
        with suppress(ProcessLookupError):
            os.kill(int((home / "pid").read_text()), signal.SIGTERM)
    while is_kept(home):
        if time.monotonic() > deadline:
            raise failure("The sandbox did not stop", f"see {home / 'log'}")
        time.sleep(0.1)


def keep(home: Path) -> None:
    charge, asked = Charge.model_validate_json((home / "charge.json").read_bytes()), threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: asked.set())
    with FileLock(home / "kept", timeout=2), tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        write_text(home / "pid", str(os.getpid()))
        ends = (now := datetime.now(UTC)) + timedelta(minutes=charge.lifetime_minutes)
        status = Status(state="running", started=now, ends=ends, log=str(home / "log"))
        write_text(home / "status.json", status.model_dump_json())
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: charge.limits.cpus])
        gateway = Gateway(door := Path(scratch, "gateway"), charge.lines, charge.ranges)
        threading.Thread(target=gateway.serve, daemon=True).start()
        sandbox = subprocess.Popen([*charge.berth, str(door), *charge.then])
        for look in count():
            if asked.wait(_LOOK_S) or datetime.now(UTC) > ends:
                status.reason = "it was told to" if asked.is_set() else "its lifetime is over"
                _ask_to_end(sandbox)
            elif sandbox.poll() is not None:
                status.reason = f"its worker ended with status {sandbox.returncode}"
            else:
                status.reason = _excess(_within(sandbox), home if look % 10 == 0 else None, charge.limits)
            if status.reason:
                break
        _end(sandbox)
        status.state = "stopped"
        write_text(home / "status.json", status.model_dump_json())


def _within(sandbox: subprocess.Popen[bytes]) -> list[psutil.Process]:
    """Orphans too: the first process of its namespace takes them in."""
    with suppress(psutil.Error):
        return psutil.Process(sandbox.pid).children(recursive=True)
    return []


def _excess(processes: list[psutil.Process], home: Path | None, limits: Limits) -> str:
    if len(processes) > limits.processes:
        return f"it had more than {limits.processes} processes"
    # The first sum is cheap, and counts shared pages once for each process.
    if all(_memory(processes, exact=exact) > limits.memory_mb * 2**20 for exact in (False, True)):
        return f"it used more than {limits.memory_mb:,} MB of memory"
    if home and _size(home) > limits.disk_mb * 2**20:
        return f"it used more than {limits.disk_mb:,} MB of disk"
    return ""


def _memory(processes: list[psutil.Process], *, exact: bool) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            try:
                total += process.memory_full_info().pss if exact else process.memory_info().rss
            except psutil.AccessDenied:
                total += process.memory_info().rss
    return total


def _size(home: Path) -> int:
    total = 0
    for folder, _, names in os.walk(home):
        for name in names:
            with suppress(OSError):
                total += Path(folder, name).lstat().st_size
    return total


def _ask_to_end(sandbox: subprocess.Popen[bytes]) -> None:
    """So that a flow run can tell the server that it has crashed."""
    for process in _within(sandbox):
        with suppress(psutil.Error):
            if process.name() != "bwrap":
                process.terminate()
    with suppress(subprocess.TimeoutExpired):
        sandbox.wait(_GRACE_S)


def _end(sandbox: subprocess.Popen[bytes]) -> None:
    processes = _within(sandbox)
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    sandbox.kill()
    sandbox.wait()


if __name__ == "__main__":
    keep(Path(sys.argv[1]))
