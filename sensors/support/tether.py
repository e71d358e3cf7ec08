"""Ending a process group when this process has died, and so cannot."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

GRACE_S = 5
# Only this process can write to the pipe, so the read ends when it does.
_WATCH = """read line; kill -s "$2" -- "-$0" || exit
for second in $(seq "$1"); do sleep 1; kill -s 0 -- "-$0" || exit; done; kill -s KILL -- "-$0"
"""


@contextmanager
def tethered(group: int, signal: str = "TERM") -> Iterator[None]:
    """If this process is killed meanwhile, the group gets the signal, and SIGKILL when the grace is over."""
    with subprocess.Popen(
        ["/bin/sh", "-c", _WATCH, str(group), str(GRACE_S), signal],
        stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True,
    ) as watcher:  # fmt: skip
        try:
            yield
        finally:
            watcher.kill()
