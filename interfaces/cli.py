"""The `surveyor` command: one reply for whatever happens, errors included."""

import gc
import io
import logging
import os
import shutil
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from ..core.errors import SurveyorError
from .commands import (  # noqa: F401  Commands join the group as they are imported.
    assessing,
    continuous,
    exploratory,
    finding,
    governance,
    healing,
    learning,
    pipeline,
    questions,
    receipts,
    releasing,
    results,
    sandbox,
    serving,
    team,
    tracing,
    typescript,
    usecases,
    vetting,
    visualizing,
)
from .commands.group import bad_usage, cli, in_environment, wants_json
from .output import ProgressLines, Reply

_ROOM = 5_000_000
"""Bytes. With fewer free, the disk is the likely cause of an error that nothing else explains."""


def invoke(arguments: list[str]) -> Reply | None:
    if arguments[:1] == ["--json"]:
        arguments = [*arguments[1:2], "--json", *arguments[2:]]
    try:
        result = cli.main(arguments or ["--help"], prog_name="surveyor", standalone_mode=False)
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.ClickException as error:
        raise bad_usage(error) from None
    return result if isinstance(result, Reply) else None


def reply_of(work: Callable[[], Reply | None]) -> Reply | None:
    try:
        return work()
    except SurveyorError as error:
        return Reply.of(error)
    except KeyboardInterrupt:
        message = "Interrupted. Finished stages and proofs are kept, and the same command goes on from there."
        return Reply.of(SurveyorError("interrupted", message, then=" ".join(["surveyor", *sys.argv[1:2]])))
    except Exception as error:
        if os.environ.get("SURVEYOR_DEBUG"):
            traceback.print_exc()
        if isinstance(error, OSError):
            return Reply.of(
                SurveyorError("system_error", f"{error.strerror or error}: {error.filename or 'no file named'}.")
            )
        if full := _full_disk():  # Prefect's database says so only in its own log, for which there is no room.
            return Reply.of(SurveyorError("cannot_write", f"The disk that holds {full} is full.", path=full))
        message = f"Surveyor met a fault of its own ({type(error).__name__}). Set SURVEYOR_DEBUG=1 to see where."
        return Reply.of(SurveyorError("internal_error", message))


def _full_disk() -> str:
    with suppress(OSError):
        for folder in (Path.cwd(), tempfile.gettempdir()):
            if shutil.disk_usage(folder).free < _ROOM:
                return str(folder)
    return ""


def prepare_process(progress: logging.Handler) -> None:
    gc.set_threshold(50_000)  # Collecting at the usual rate takes a fifth of the time to import Prefect.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Even where the parent ignores it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    log = logging.getLogger("surveyor")
    log.addHandler(progress)
    log.setLevel(logging.DEBUG)
    log.propagate = False


def main() -> None:
    prepare_process(progress := ProgressLines())
    reply = reply_of(lambda: invoke(sys.argv[1:]))
    progress.clear()
    if reply:
        reply.next = in_environment(reply.next)
        try:
            reply.print(as_json=wants_json())
        except BrokenPipeError:  # The reader has seen enough. Python would fail again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # Or Python would look through all of Prefect for garbage, several times, on its way out.
    sys.exit(reply.status if reply else 0)
