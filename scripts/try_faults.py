"""Breaks runs in seeded ways, and says whether a verdict was false, a write was repeated or a process was left.

    python scripts/try_faults.py FOLDER [--seconds N] [--seed N] [KIND ...]

FOLDER keeps the verified project and the results, so the same command goes on where it stopped. It needs Linux, and
for `disk` the right to `unshare -Urm`. Of three requirements one holds, one holds and writes to a record that is no
sample, and one held when its test was proved and is broken now.
"""

import argparse
import ctypes
import json
import os
import random
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from apps.belfry import Belfry
from apps.board import FaultyBoard
from leaks import leaks, unpacked
from rig import PASSWORD, SURVEYOR, Project, Result

ACTORS = {"olivia": "owner", "zara": "outsider"}
REQUIREMENTS = {
    "B-4": "An outsider must not be able to see the owner's project.",
    "B-5": "The owner can create a project with a name, and it appears in the list of projects.",
    "W-1": "The bell can be rung.",
}
FEATURE = """\
Feature: Bell
  @req:W-1
  Scenario: It is rung
    When olivia goes to "/bell"
    And she presses "Ring"
    And she goes to "/tower"
    Then she sees "The bell is swinging"
"""
TRUTH = {"B-4": "failed", "B-5": "verified", "W-1": "verified"}
# Runs the command, and counts each time that it is about to write a file of the project or to start a program.
COUNTING = """
import os, runpy, sys
_, log, fatal, *sys.argv = sys.argv
log, pid, seen = open(log, "w", buffering=1), os.getpid(), []
def hear(event, given):
    writes = event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR)
    in_project = (writes or event == "os.rename") and str(given[0]).startswith(os.getcwd())
    if (in_project or event == "subprocess.Popen") and os.getpid() == pid:
        seen.append(log.write(f"{event} {given[event == 'os.rename']}\\n"))
        if len(seen) == int(fatal):
            os.kill(pid, 9)
sys.addaudithook(hear)
runpy.run_path(sys.argv[0], run_name="__main__")
"""
# Runs the command on a disk that has so many kilobytes free, and copies the project back.
CRAMPED = """
mount -t tmpfs -o size=200m none ../disk && cp -a . ../disk/project && mkdir ../disk/tmp || exit 99
fallocate -l $(($(df -k --output=avail ../disk | tail -1) - $0))K ../disk/ballast || exit 99
(cd ../disk/project && "$@"); status=$?
find . -mindepth 1 -delete && cp -a ../disk/project/. . && exit $status
"""
FREE_KB = (0, 16, 60, 200, 600, -600, -3000)
"""Where it is negative, the temporary folder is on that disk too."""
_SET_CHILD_SUBREAPER = 36
Point = tuple[str, int]


class Trials:
    def __init__(self, folder: Path) -> None:
        self.folder, self.board = folder, FaultyBoard(PASSWORD)
        self.app, self.work = Belfry(self.board), folder / "work"
        self.project = Project(self.work / "project")
        self.problems: list[str] = []
        if not (census := folder / "census.json").exists():
            census.write_text(json.dumps(self._take_census()))
        self.census = json.loads(census.read_text())

    def _take_census(self) -> dict[str, dict[str, int]]:
        """How many events of each kind an undisturbed first `verify` has, a `run`, and the run stage alone."""
        census = {}
        self.begin("verify")
        self.board.faults = set()
        assert self.finish(self.launch("verify")).verdicts == TRUTH | {"B-4": "verified"}
        shutil.copytree(self.project.root, self.folder / "verified", dirs_exist_ok=True)
        for command in ("verify", "run"):
            self.begin(command)
            self.app.expect(("write", 1), lambda _: self.app.counts.update(start=len(self.events())))
            done = self.finish(self.launch(command))
            assert done.verdicts == TRUTH, done.out
            census[command] = self.app.counts | {"save": len(self.events()) - self.app.counts["start"]}
        self.begin("run")
        self.project.run()
        return census | {"stage": self.app.counts}

    def begin(self, command: str) -> None:
        shutil.rmtree(self.work, ignore_errors=True)
        if command == "run":
            shutil.copytree(self.folder / "verified", self.project.root)
        Project.at(self.project.root, self.app.url, REQUIREMENTS, ACTORS)
        for folder in ("tmp", "disk", "project/e2e/features"):
            (self.work / folder).mkdir(parents=True, exist_ok=True)
        (self.project.root / "e2e/features/bell.feature").write_text(FEATURE)
        self.board.restore(FaultyBoard(PASSWORD).data())
        self.board.faults, self.problems = {"all may read"}, []
        self.app.expect(None, None)

    def launch(self, command: str, fatal: int = 0, within: tuple[str, ...] = ()) -> subprocess.Popen[str]:
        line = [*within, sys.executable, "-c", COUNTING, self.work / "events", str(fatal), SURVEYOR, command, "--json"]
        variables, pipe = os.environ | {"TMPDIR": str(self.work / "tmp")}, subprocess.PIPE
        return subprocess.Popen(line, cwd=self.project.root, env=variables, stdout=pipe, stderr=pipe, text=True)

    def finish(self, process: subprocess.Popen[str]) -> Result:
        out, err = process.communicate(timeout=600)
        self.require("Traceback" not in err, f"it printed a traceback: {err[-300:]}")
        return Result(process.returncode, out, err)

    def events(self) -> list[str]:
        return (self.work / "events").read_text().splitlines()

    # What must hold

    def require(self, holds: object, otherwise: str) -> None:
        self.problems += [otherwise] * (not holds)

    def judge(self, verdicts: dict[str, str]) -> str:
        false = {
            name: said for name, said in verdicts.items() if said in ("verified", "failed") and said != TRUTH[name]
        }
        self.require(not false, f"false verdict: {false}")
        return " ".join(verdicts.values())

    def judge_reply(self, done: Result) -> str:
        if done.status in (0, 1) and done.out:
            return self.judge(done.verdicts)
        code = done.code if done.out else f"nothing but {done.err[-300:]}"
        self.require(done.out and code != "internal_error", f"it ended with {code}")
        return code

    def await_orphans(self) -> None:
        """This process adopts every orphan, so none can hide."""
        _, alive = psutil.wait_procs(psutil.Process().children(recursive=True), timeout=30)
        for one in alive:
            with suppress(psutil.Error):
                self.require(one.status() == psutil.STATUS_ZOMBIE, f"left behind: {' '.join(one.cmdline())[:120]}")
                one.kill()
        found = leaks(unpacked(self.work), {"password": PASSWORD})
        self.require(not found, f"the password is in {found[:1]}")

    def follow(self, command: str) -> str:
        """After a broken command: the workspace opens, and the same command finishes, repeating nothing."""
        self.await_orphans()
        earlier, rung_unanswered = set(self.app.writes), self.app.struck == "POST /bell"
        self.app.expect(None, None)
        for question in ("status", "journal", "audit"):
            try:
                self.project.ask(question)
            except Exception as error:
                self.require(False, f"`{question}` says {error!r}")
        in_doubt = "POST /bell" in str(self.project.ask("receipts").lines)
        self.require(in_doubt or not rung_unanswered, "the bell got no answer, and is not in doubt")
        done = self.finish(self.launch(command))
        said, truth = self.judge_reply(done), TRUTH | ({"W-1": "indeterminate"} if in_doubt else {})
        self.require(said == " ".join(truth.values()), f"the next {command} gave {said}: {done.out[-900:]}")
        again = {write for write in earlier.intersection(self.app.writes) if write[1].strip()}
        self.require(not again and not (in_doubt and self.app.counts["bell"]), f"a write was repeated: {again}")
        self.await_orphans()
        return said

    # The trials

    def kill(self, command: str, point: Point) -> str:
        self.begin(command)
        kind, number = point
        fatal = {"start": number, "save": self.census[command]["start"] + number}.get(kind, 0)
        over = threading.Event()
        self.app.expect(point, lambda _: (victim.kill(), over.wait(60)))
        (victim := self.launch(command, fatal)).wait()
        self.await_orphans()
        over.set()
        self.require(self.finish(victim).status == -9, "it ended before that point")
        return f"at {self.app.struck or self.events()[-1].replace(str(self.work), '')}: {self.follow(command)}"

    def disk(self, free: int) -> str:
        self.begin("run")
        within = ("unshare", "-Urm", "sh", "-c", CRAMPED, str(abs(free)))
        within += ("env", f"TMPDIR={self.work / 'disk/tmp'}") * (free < 0)
        return f"{self.judge_reply(self.finish(self.launch('run', within=within)))}, then {self.follow('run')}"

    def twice(self, point: Point) -> str:
        """The second begins at a request of the first, or with it."""
        self.begin("run")
        replies = []
        self.app.expect(point, lambda _: replies.append(self.finish(self.launch("run"))))
        replies += map(self.finish, [self.launch("run") for _ in range(1 if point[1] else 2)])
        said = sorted(map(self.judge_reply, replies))
        self.require(said == [" ".join(TRUTH.values()), "workspace_busy"], f"they gave {said}")
        self.require(self.app.counts["bell"] == 1, "the bell was not rung once")
        self.await_orphans()
        return ", ".join(said)

    def meet(self, mishap: Callable[[Any], object], point: Point) -> str:
        """The run stage alone, since Prefect has no part in these."""
        self.begin("run")
        self.app.expect(point, mishap)
        said = self.judge({name: verdict.determination for name, verdict in self.project.run().items()})
        self.require(self.app.struck, "it ended before that point")
        self.require(self.app.counts["bell"] <= 1, "the bell was rung twice")
        self.await_orphans()
        return f"at {self.app.struck}: {said}"

    def expire(self, request: Any) -> None:
        self.app.sessions.pop(request.new_cookie or request.cookie, None)

    def slow_down(self, _: object) -> None:
        self.app.delay = 1.5

    def crash(self, part: str, _: object) -> None:
        for one in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if "chrom" in one.name() and part in " ".join(one.cmdline()):
                    one.kill()

    def plan(self, seed: int) -> Iterator[tuple[str, str, Callable[[], str]]]:
        def points(name: str, command: str, **wanted: int) -> list[Point]:
            chance, had = random.Random(f"{seed} {name}"), self.census[command]
            found = [(kind, n) for kind, many in wanted.items() for n in chance.sample(range(1, had[kind] + 1), many)]
            return chance.sample(found, len(found))  # So that the first batch has some of each kind.

        for point in points("kill", "run", bell=1, write=3, start=10, read=16, save=14):
            yield "kill", f"run {point}", partial(self.kill, "run", point)
        for point in points("first", "verify", bell=1, write=1, start=1, save=3):
            yield "first", f"verify {point}", partial(self.kill, "verify", point)
        for free in FREE_KB:
            yield "disk", f"{abs(free)} kB free{', TMPDIR too' * (free < 0)}", partial(self.disk, free)
        for point in (("read", 0), ("write", 1)):
            yield "twice", str(point), partial(self.twice, point)
        mishaps = [
            ("expiry", "of one session", self.expire, {"read": 8, "write": 2, "bell": 1}),
            ("restart", "at once", partial(self.app.restart, seconds=0), {"read": 3, "write": 1, "bell": 1}),
            ("restart", "for 3 s", partial(self.app.restart, seconds=3), {"read": 3, "write": 1}),
            ("slow", "1.5 s from then on", self.slow_down, {"read": 1}),
            ("slow", "25 s once", lambda _: time.sleep(25), {"read": 1, "bell": 1}),
            ("crash", "of the browser", partial(self.crash, ""), {"read": 2, "write": 1, "bell": 1}),
            ("crash", "of its pages", partial(self.crash, "--type=renderer"), {"read": 1, "write": 1}),
        ]
        for kind, how, mishap, wanted in mishaps:
            for point in points(how, "stage", **wanted):
                yield kind, f"{how} {point}", partial(self.meet, mishap, point)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "kinds", nargs="*", help="kill, first, disk, twice, expiry, restart, slow, crash; or how a name begins"
    )
    parser.add_argument("--seconds", type=float, default=1e9, help="begin no trial after this long")
    parser.add_argument("--seed", type=int, default=0)
    given, began = parser.parse_intermixed_args(), time.monotonic()
    os.environ["TEST_PASSWORD"] = PASSWORD
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    given.folder.mkdir(parents=True, exist_ok=True)
    trials, kept = Trials(given.folder.resolve()), given.folder / f"results-{given.seed}.json"
    results = json.loads(kept.read_text()) if kept.exists() else {}
    tally: dict[str, Counter[str]] = {}
    for kind, how, trial in trials.plan(given.seed):
        is_asked = (name := f"{kind}: {how}").startswith(tuple(given.kinds) or "")
        if is_asked and name not in results and time.monotonic() - began < given.seconds:
            results[name] = {"said": trial(), "problems": trials.problems}
            kept.write_text(json.dumps(results, indent=1))
            print(f"{name} {results[name]['said']}", *trials.problems, sep="\n    ", flush=True)
        state = "to do" if name not in results else "wrong" if results[name]["problems"] else "sound"
        tally.setdefault(kind, Counter())[state] += 1
    print(*(f"{kind}: {dict(counts)}" for kind, counts in tally.items()), sep="\n")
    return any(counts["wrong"] for counts in tally.values())


if __name__ == "__main__":
    sys.exit(main())
