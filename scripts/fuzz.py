"""Feeds damaged and swollen input to Surveyor's own parsers.

    pip install atheris
    python scripts/fuzz.py FOLDER [--seed 1] [--runs 2000] [--swellings 100] [--only NAME...]

The samples are the files that the parsers' tests write. Atheris changes them, led by coverage. Then pieces of them are
repeated, ever more often. It is a fault when a parser ends in anything but a result or a `SurveyorError`, takes over
five CPU seconds, or twice running takes over nine times as long for four times the input.

Prints each fault once, keeps its input in FOLDER/faults, and exits with 1 if there is any.
"""

import argparse
import gc
import os
import random
import re
import signal
import sys
import time
import traceback
from contextlib import nullcontext
from pathlib import Path

import atheris

AWKWARD = [
    *("9" * 5000, "-1", "0", "1e999", "NaN", ".inf", "²", "٣", "İ", "ß", "\u2028", "\x85", "\x0c", "\x1c", "\u0301"),
    *("null", "true", "[]", "{}", '""', "''", '" "', "[[]]", "[null]", '"\\ud800"', '"\\u0000"', "&#0;", "&#xD800;"),
    *("!!int ", "!!bool ", "!!timestamp ", "!!binary ", "!!set ", "&a ", "*a", "<<: ", "? ", "2024-13-45", "0x_"),
    *("http://[", "//", "../", "%zz", "%00", "\\", "{a}", "{a:", "<a>", "(", "[", '"', "`", "|", ":", ",", "\n", " "),
]
SWOLLEN = [*" \t\r\n,.-_*#/\\\"'`([{<:|1aA", "a ", "a-", "a.", "a,", "1.", "1 ", ", ", " and ", " so ", "{{", "<a "]
TOKEN = re.compile(rb'"[^"\n]{0,40}"|\w+|\s+|.', re.DOTALL)
PATIENCE = 5
LARGEST_SAMPLE, LARGEST_SWOLLEN = 8000, 300_000


class TooSlow(BaseException):
    """Not an `Exception`, which a parser could take for damage."""


class Trial:
    """Of one parser."""

    def __init__(self, name: str, folder: Path, seed: int) -> None:
        from fuzz_readers import READERS

        self.name, self.folder, self.seed, self.reader = name, folder, seed, READERS[name]
        self.samples = sorted({one for one in self.reader.samples(folder / "samples") if 0 < len(one) < LARGEST_SAMPLE})
        self.tokens = sorted({token for sample in self.samples for token in TOKEN.findall(sample)})

    def attempt(self, data: bytes) -> float:
        """The CPU seconds that it took."""
        from surveyor.core.errors import SurveyorError

        start = time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        try:
            self.reader.attempt(data, self.folder / "work" / self.name, self.folder / "samples")
        except SurveyorError:
            pass
        except (Exception, TooSlow) as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [one for one in frames if not re.search("/lib/python|/scripts/|^<", one.filename)] or frames
            self.report(f"{type(error).__name__}-{Path(own[-1].filename).stem}-{own[-1].lineno}", data, str(error))
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return time.process_time() - start

    def report(self, fault: str, data: bytes, detail: str) -> None:
        if not (file := self.folder / "faults" / f"{self.name}-{fault}").exists():
            file.write_bytes(data)
            print(f"FAULT {file.name}: {detail[:150]!a}", flush=True)

    def changed(self, data: bytes, most: int, seed: int) -> bytes:
        """Most changes to single bytes only break the syntax, so whole tokens and lines are exchanged too."""
        chance = random.Random(seed)
        if (way := chance.random()) < 0.2 or not data:
            return atheris.Mutate(data, most)
        if way < 0.4:
            parts, new = data.splitlines(True), chance.choice(chance.choice(self.samples).splitlines(True))
        else:
            parts = TOKEN.findall(data)
            new = chance.choice(self.tokens) if way < 0.65 else chance.choice(AWKWARD).encode()
        at = chance.randrange(len(parts))
        parts[at : at + chance.choice((0, 1, 1, 1, 3))] = [new] * chance.choice((0, 1, 1, 1, 1, 2))
        return b"".join(parts)[:most]

    def damage(self, runs: int) -> None:
        """Ends the process, as libFuzzer does."""
        (corpus := self.folder / "corpus" / self.name).mkdir(parents=True, exist_ok=True)
        for number, sample in enumerate(self.samples):
            (corpus / str(number)).write_bytes(sample)
        os.dup2(os.open(corpus.with_suffix(".log"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
        options = [f"-seed={self.seed}", f"-runs={runs}", f"-max_len={2 * LARGEST_SAMPLE}", "-len_control=0"]
        atheris.Setup(
            ["fuzz", str(corpus), *options], lambda data: self.attempt(data) and None, custom_mutator=self.changed
        )
        atheris.Fuzz()

    def swell(self, count: int) -> None:
        chance = random.Random(self.seed)
        gc.disable()  # Its pauses would pass for growth.
        for number in range(count):
            sample = chance.choice(self.samples)
            parts = sample.splitlines(True) if (way := chance.random()) < 0.3 else TOKEN.findall(sample)
            at = chance.randrange(len(parts))
            piece = b"".join(parts[at : at + chance.randint(1, 3)]) if way < 0.6 else chance.choice(SWOLLEN).encode()
            before, after = b"".join(parts[:at]), b"".join(parts[at:])
            gc.collect()
            base = min(self.attempt(sample), self.attempt(sample))
            size, took, steep = 1000, 0.0, 0
            while size < LARGEST_SWOLLEN and (took < 0.02 or steep == 1):
                data = before + piece * (size // len(piece) + 1) + after
                base = min(base, seconds := self.attempt(data))  # What is beyond a limit may cost less than the sample.
                last, took = took, max(seconds - base, 0.0005)
                size, steep = size * 4, (steep + 1) * (took > 9 * last > 0)
            if steep > 1:
                self.report(f"steep-{self.seed}-{number}", data, f"{before[-30:]} {piece[:40]} takes {took:.2f} s")


def _too_slow(*_: object) -> None:
    raise TooSlow


def _tried(trial: Trial, runs: int, swellings: int) -> float:
    """In a process of its own. Gives its CPU seconds."""
    if not (child := os.fork()):
        trial.damage(runs) if runs else trial.swell(swellings)
        os._exit(0)
    _, status, usage = os.wait4(child, 0)
    if status:
        trial.report("died", b"", f"status {status}; see the log beside its corpus")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=lambda name: Path(name).resolve())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=2000, help="damaged inputs for each parser")
    parser.add_argument("--swellings", type=int, default=100, help="pieces to repeat for each parser")
    parser.add_argument("--only", nargs="+", default=[])
    given = parser.parse_args()
    with atheris.instrument_imports(include=["surveyor"]) if given.runs else nullcontext():
        from fuzz_readers import READERS, collect_samples

        (given.folder / "faults").mkdir(parents=True, exist_ok=True)
        if not (given.folder / "samples").exists():
            collect_samples(given.folder / "samples")
        signal.signal(signal.SIGVTALRM, _too_slow)
        for name in given.only or READERS:
            trial = Trial(name, given.folder, given.seed)
            kinds = [(given.runs, 0)] * bool(given.runs) + [(0, given.swellings)] * bool(given.swellings)
            seconds = sum(_tried(trial, *kind) for kind in kinds)
            print(f"{name}: {len(trial.samples)} samples, {seconds:.0f} CPU seconds", flush=True)
    sys.exit(any((given.folder / "faults").iterdir()))


if __name__ == "__main__":
    main()
