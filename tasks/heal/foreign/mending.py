"""Going from one broken locator to the next, in a copy of the project, until each red test passes or is given up."""

import re
from dataclasses import dataclass, field

from ....core.words import counted
from .diagnosis import diagnose
from .guard import parse, touches_only_locators
from .memory import Memory
from .rewriting import Fix, Splice, call_of, places, rewrite, spliced
from .runners import Runner
from .scratch import own_files, read_source
from .syntax import Source
from .watching import Outcome, Refusal, Step, Use

_SOURCE = re.compile(r"\.(py|[cm]?[jt]sx?)")


@dataclass
class Mending:
    runner: Runner
    memory: Memory
    first: dict[str, Outcome]
    """How the tests went as they stand."""
    latest: dict[str, Outcome] = field(default_factory=dict)
    fixes: list[Fix] = field(default_factory=list)
    needs: dict[str, list[Fix]] = field(default_factory=dict)
    """For each test, the fixes that it was run again for."""
    refusals: dict[str, Refusal] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    """As they were before any fix. No fix adds or removes a line, so a place means the same throughout."""
    _encodings: dict[str, str] = field(default_factory=dict)
    _worked: dict[str, tuple[str, Step]] = field(default_factory=dict)
    """Each step that has found something, with a test in which it did."""

    def search(self) -> None:
        """One test goes ahead with each new fix, and the others that wait for it follow when there are no more.

        A test is run again only for a new fix, and no part of a file is fixed twice, so it ends.
        """
        ran, waiting = self.first, set[str]()
        while ran:
            self.latest |= ran
            waiting -= ran.keys()
            for test, outcome in ran.items():
                worked = [step for use in outcome.uses for step in use.steps[: use.reached]]
                self._worked |= {f"{step} {step.stack}": (test, step) for step in worked}
            ahead = []
            for test, outcome in ran.items():
                if outcome.status == "failed" and test not in waiting and (fix := self._try(outcome)):
                    ahead.append(test)
                    waiting |= self._adopt(fix, outcome)
            self.write(self.fixes)
            if tests := ahead or sorted(waiting):
                self.runner.progress(f"Running {counted(len(tests), 'test')} with {counted(len(self.fixes), 'repair')}")
            ran = self.runner.run_tests(tests)

    def _adopt(self, fix: Fix, cause: Outcome) -> set[str]:
        """Gives the red tests that it may mend."""
        self.fixes.append(fix)
        red = [outcome for outcome in self.latest.values() if outcome.status == "failed"]
        tests = {outcome.test for outcome in red if outcome is cause or _waits_for(outcome, fix, cause)}
        for test in tests:
            self.needs.setdefault(test, []).append(fix)
            self.refusals.pop(test, None)
        return tests

    def write(self, fixes: list[Fix]) -> None:
        for path in self.sources:
            (self.runner.root / path).write_bytes(self.text_with(path, fixes).encode(self._encodings[path]))

    def text_with(self, path: str, fixes: list[Fix]) -> str:
        return spliced(self.sources[path].text, [one for fix in fixes if fix.path == path for one in fix.splices])

    def _try(self, outcome: Outcome) -> Fix | None:
        use = outcome.lost
        if use and use.fault is not None:
            finding = _finding(use, use.steps[use.fault])
            result = self._fix(outcome, use, use.fault, finding)
            if isinstance(result, Fix):
                return result
            self.refusals[outcome.test] = Refusal(result.obstacle, f"{finding} {result.reason}")
        elif fixes := self.needs.get(outcome.test):
            self.refusals[outcome.test] = Refusal("unproved", f"With {fixes[-1].new}, {summary(outcome)}")
        else:
            self.refusals[outcome.test] = Refusal("not_a_locator", f"No locator is lost, but {summary(outcome)}")
        return None

    def _fix(self, outcome: Outcome, use: Use, fault: int, finding: str) -> Fix | Refusal:
        step, typed = use.steps[fault], {one.typed for one in outcome.uses}
        diagnosis = diagnose(use, fault, self.memory.recall(outcome.test, use), typed)
        if isinstance(diagnosis, Refusal):
            return diagnosis
        path = step.stack[0][0] if step.stack else ""
        source = self._source(path)
        call = next((fix.call for fix in self.fixes if fix.made(step)), None) or (source and call_of(source, step))
        why = Refusal("unproved", "But it is not spelled out, in this file, in a string that only locators use.")
        for way in diagnosis.ways:
            if source and call and (splices := rewrite(source, call, step, way)):
                edited, callers = places(path, source, call, splices)
                fix = Fix(path, call, step, way, splices, edited, callers, finding, diagnosis.reason, not use.is_empty)
                if not (objection := self._objection(fix)):
                    return fix
                why = objection
        return Refusal(why.obstacle, f"{diagnosis.reason} {why.reason}")

    def _source(self, path: str) -> Source | None:
        if path and path not in self.sources:
            try:
                text, self._encodings[path] = read_source(self.runner.root / path)
                self.sources[path] = parse(path, text)
            except (SyntaxError, ValueError):
                return None
        return self.sources.get(path)

    def _objection(self, fix: Fix) -> Refusal | None:
        source = self.sources[fix.path]
        taken = [one for other in self.fixes if other.path == fix.path for one in other.splices]
        if any(_overlap(one, other) for one in fix.splices for other in taken):
            return Refusal("unproved", "But that locator has been repaired once already.")
        written = "".join(text for _, text in fix.splices)
        if self.runner.secrets.printed_in(written):
            return Refusal("unproved", "But the new locator would hold a secret.")
        if written.encode(self._encodings[fix.path], "ignore").decode(self._encodings[fix.path]) != written:
            return Refusal("unproved", "But the file's encoding cannot hold the new words.")
        if not fix.was_ambiguous and (works := [test for test, step in self._worked.values() if fix.replaces(step)]):
            return Refusal("removed", f"But the same code finds its element in {works[0]}, so it is not stale.")
        if not touches_only_locators(fix.path, source.text, self.text_with(fix.path, [fix])):
            return Refusal("meaning", "But the change would reach what an assertion looks for.")
        if name := self._shared_name(fix, source):
            return Refusal("unproved", f"But the string is kept in `{name}`, which another file may use.")
        return None

    def _shared_name(self, fix: Fix, source: Source) -> str:
        """A constant or an attribute that holds a changed string, if another file has that name in it."""
        changed = [span for span, _ in fix.splices]
        for binding in source.bindings:
            if binding.value.span in changed and len(binding.scope) >= len(source.text.strip()) - 1:
                name = re.escape(binding.name)
                used = re.compile(rf"\b{name}\b" if binding.name.isupper() else rf"\.{name}\b|import\b[^;]*\b{name}\b")
                for file in own_files(self.runner.root):
                    is_other = _SOURCE.fullmatch(file.suffix) and file.is_file() and file != self.runner.root / fix.path
                    if is_other and used.search(file.read_text(encoding="utf-8", errors="replace")):
                        return binding.name
        return ""


def summary(outcome: Outcome) -> str:
    return f"it fails: {outcome.message.strip().partition(chr(10))[0]}"


def _finding(use: Use, step: Step) -> str:
    place = "".join(f" at {path}:{line}" for path, line in step.stack[:1])
    return f"{step}{place} finds {'nothing' if use.is_empty else 'several elements'}."


def _waits_for(outcome: Outcome, fix: Fix, cause: Outcome) -> bool:
    """A test with no use of its own may have failed with another's shared set-up, or not have been reached."""
    if (use := outcome.lost) and use.fault is not None:
        return fix.replaces(use.steps[use.fault])
    return not outcome.uses and outcome.message in ("", cause.message)


def _overlap(one: Splice, other: Splice) -> bool:
    return one[0] == other[0] or (one[0].start < other[0].stop and other[0].start < one[0].stop)
