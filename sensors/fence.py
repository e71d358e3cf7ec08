"""A pytest plugin by which a test asks before it does what cannot be done twice, and the end that answers.

Whoever holds the answering end can so put a write on record elsewhere before it leaves. If that process dies, the
question gets no answer and the tests stop.
"""

import json
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import IO, Any, Literal

import pytest

from ..core.record import Record
from .support.receipts import Claim, Receipts

VARIABLE = "SURVEYOR_FENCE"


class Question(Record):
    about: Literal["start", "unwatched", "write", "unrepeatable"]
    """A `write` is to a record that Surveyor did not make. An `unwatched` test may make one unseen."""
    test: str
    """The node id, from the suite's folder."""


Fence = Callable[[Question], str]
"""Gives why not, or nothing to let the test go on."""


@contextmanager
def answering(fence: Fence) -> Iterator[int]:
    """Gives the descriptor that pytest must inherit, and find in `VARIABLE`."""
    ours, theirs = socket.socketpair()

    def answer() -> None:
        with suppress(OSError), ours.makefile("rw", encoding="utf-8") as lines:
            try:
                for line in lines:
                    print(json.dumps(fence(Question.model_validate_json(line))), file=lines, flush=True)
            finally:
                ours.shutdown(socket.SHUT_RDWR)

    with ours, theirs:
        (thread := threading.Thread(target=answer, daemon=True)).start()
        try:
            yield theirs.fileno()
        finally:
            with suppress(OSError):
                ours.shutdown(socket.SHUT_RD)
            thread.join()


@cache
def _line() -> IO[str]:
    return socket.socket(fileno=int(os.environ[VARIABLE])).makefile("rw", encoding="utf-8")


def _ask(about: str, item: pytest.Item) -> str:
    with suppress(OSError, ValueError):
        print(json.dumps({"about": about, "test": item.nodeid.partition("[")[0]}), file=_line(), flush=True)
        return json.loads(_line().readline())
    return "the worker has gone"


class _Announced:
    """Around the suite's own receipts. It has its own copy of `support`, and catches only that copy's troubles."""

    def __init__(self, usual: Receipts, item: pytest.Item) -> None:
        self._usual, self._item = usual, item

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)

    def claim(self, key: str, act: str, **options: Any) -> Claim:
        claim = self._usual.claim(key, act, **options)
        if claim.receipt.foreign and (why := _ask("write", self._item)):
            claim.settle("failed", "it was not sent")
            raise import_module("support.trouble").Blocked(f"“{act}” was not sent: {why}")
        return claim


def _fixture(item: pytest.Item, name: str) -> Any:
    return (getattr(item, "funcargs", None) or {}).get(name)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    if why := _ask("start" if (scene := _fixture(item, "scene")) else "unwatched", item):
        pytest.exit(why)
    if scene:
        scene.writes.receipts = _Announced(scene.writes.receipts, item)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item: pytest.Item) -> None:
    scene, probe = _fixture(item, "scene"), _fixture(item, "probe")
    if not getattr(scene.writes if scene else probe, "may_repeat", False):
        _ask("unrepeatable", item)
