"""An interactive program on a pseudo-terminal, seen through a screen emulator."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pyte

from .support.programs import Ran, started, text_of

COLUMNS, LINES = 120, 40
MAX_OUTPUT = 1_000_000
"""Bytes in answer to one input. The emulator is slow, and nobody reads that much."""
_TAIL = 20_000


class _Screen(pyte.Screen):
    def __init__(self, answer: Callable[[str], None]) -> None:
        super().__init__(COLUMNS, LINES)
        self._answer = answer

    def write_process_input(self, data: str) -> None:
        """A program may ask where the cursor is, and wait until it is told."""
        self._answer(data)


class Terminal:
    """`ran` has what the program has printed since the last input, and in the end how it ended."""

    def __init__(self, process: subprocess.Popen[bytes] | None, ran: Ran, master: int, slave: int) -> None:
        self._process, self.ran, self._master, self._slave = process, ran, master, slave
        self._screen, self._tail = _Screen(self._write), b""
        self._stream = pyte.ByteStream(self._screen)

    @property
    def screen(self) -> str:
        rows = (self._screen.buffer[row] for row in range(LINES))
        return "\n".join("".join(row[x].data for x in range(COLUMNS)).rstrip() for row in rows).strip("\n")

    @property
    def fresh(self) -> str:
        return text_of(self.ran.out)

    @property
    def last_words(self) -> bytes:
        """The report of a crash is read from the stream, since the screen wraps it and scrolls it away."""
        # A full row goes on in the next, and a secret that is cut in two there would not be found.
        return self._tail if self.ran.status else re.sub(rf"(?m)^(.{{{COLUMNS}}})\n", r"\1", self.screen).encode()

    @property
    def is_over(self) -> bool:
        return not self._process or self.ran.status is not None or self.ran.flooded

    @property
    def has_read_all(self) -> bool:
        """Input that is still waiting in the terminal shows a program that is not listening."""
        return not select.select([self._slave], [], [], 0)[0]

    @property
    def echoes(self) -> bool:
        """Whether the terminal itself shows what is typed, with no doing of the program's."""
        return bool(termios.tcgetattr(self._slave)[3] & termios.ECHO)

    def send(self, text: str) -> None:
        self.ran.out = b""
        self._write(text)

    def wait(self, until: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not (holds := until()) and not self.is_over and time.monotonic() < deadline:
            self._take(0.005)
        return holds

    def settle(self, quiet: float, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.is_over and self._take(quiet) and time.monotonic() < deadline:
            pass

    def _write(self, text: str) -> None:
        with suppress(BlockingIOError):  # The terminal is full, of input that nobody reads.
            os.write(self._master, text.encode())

    def _take(self, seconds: float) -> bool:
        """The status is asked for first, so that nothing that was printed before the end is missed."""
        assert self._process
        status, data = self._process.poll(), b""
        if select.select([self._master], [], [], seconds if status is None else 0)[0]:
            with suppress(OSError):
                data = os.read(self._master, 1 << 14)
        self.ran.out += data
        self._tail = (self._tail + data)[-_TAIL:]
        self.ran.flooded = len(self.ran.out) > MAX_OUTPUT
        with suppress(TypeError):  # The emulator raises at sequences that it has no parameters for.
            self._stream.feed(data)
        if not data:
            self.ran.status = status
        return bool(data)


@contextmanager
def terminal(command: Sequence[str], folder: Path) -> Iterator[Terminal]:
    master, slave = os.openpty()
    try:
        os.set_blocking(master, False)
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
        options = {
            "env": {"TERM": "linux", "COLUMNS": str(COLUMNS), "LINES": str(LINES)},  # The kind that pyte emulates.
            "start_new_session": True,
            "preexec_fn": lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        }
        with started(command, ran := Ran(), cwd=folder, stdin=slave, stdout=slave, stderr=slave, **options) as process:
            yield Terminal(process, ran, master, slave)
    finally:
        os.close(master)
        os.close(slave)
