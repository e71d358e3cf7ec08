"""Tests that run side by side write one at a time, since many applications cannot take two writes at once.

The turn is a lock on a file that all of them name. Nobody waits for it for long: a write that has to go without it
leaves a mark in the file.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .trouble import Blocked

_WAIT_S = 8


class Turns:
    def __init__(self, path: str = "") -> None:
        """Without a path, the test has the application to itself."""
        self._file = os.open(path, os.O_CREAT | os.O_WRONLY | os.O_APPEND) if path else None
        self._holders: set[str] = set()

    @property
    def in_company(self) -> bool:
        return self._file is not None

    def take(self, name: str) -> None:
        if self._file is None:
            return
        deadline = time.monotonic() + _WAIT_S
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self._holders.add(name)
                return
            time.sleep(0.005)
        os.write(self._file, b"!")

    def give_back(self, name: str) -> None:
        self._holders.discard(name)
        if self._file is not None and not self._holders:
            fcntl.flock(self._file, fcntl.LOCK_UN)

    def give_up(self) -> None:
        """For writes whose answers will never come, as when their page was left."""
        self._holders.clear()
        self.give_back("")

    @contextmanager
    def keeping_still(self) -> Iterator[None]:
        """No other test writes meanwhile."""
        assert self._file is not None
        marks = os.fstat(self._file).st_size
        self.take("still")
        try:
            yield
        finally:
            self.give_back("still")
        if os.fstat(self._file).st_size != marks:
            raise Blocked("another test wrote while the list was being read")

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None
