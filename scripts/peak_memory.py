"""Runs a command, then prints the peak memory of each kind of `surveyor` command that it started. Linux only.

Memory is the proportional set size, summed over Surveyor, Prefect, pytest and Chromium, and sampled every two seconds.
Usage: python scripts/peak_memory.py COMMAND...
"""

import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil


def memory_of(process: psutil.Process) -> int:
    total = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += member.memory_full_info().pss
    return total


def main() -> int:
    command, peaks = subprocess.Popen(sys.argv[1:]), Counter[str]()
    while command.poll() is None:
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error, ValueError):
                _, program, name, *_ = process.cmdline()
                if Path(program).name == "surveyor":
                    peaks[name] = max(peaks[name], memory_of(process))
        time.sleep(2)
    for name, peak in peaks.items():
        print(f"surveyor {name}: {peak / 2**20:.0f} MiB", file=sys.stderr)
    return command.returncode


if __name__ == "__main__":
    sys.exit(main())
