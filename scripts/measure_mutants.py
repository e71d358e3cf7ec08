"""Whether the tests notice a small wrong change in the code that decides.

    pip install --constraint constraints.txt --editable '.[dev,mutants]'
    python scripts/measure_mutants.py [AREA ...] [--resume]

`mutants.yaml` names each area's modules and its fast tests, and the mutants that change nothing. Exits 1 if any other
survives, or is reached by no test. Mutants of a message's wording are counted, and not run.

The operators are mutmut's, and those in `_of_guards`. Its runner needs folders that are named as their packages are, so
this one stands in: pytest collects once, and a fork swaps one function's code and runs the tests that reach the line.
No file is changed. As in mutmut, only the bodies of functions are mutated.
"""

import argparse
import gc
import importlib
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from textwrap import indent, shorten
from types import CodeType, FunctionType
from typing import Any

import coverage
import libcst as cst
import libcst.matchers as m
import pytest
import yaml
from _pytest.runner import runtestprotocol
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider
from mutmut.mutation.mutators import mutation_operators

from surveyor.core.record import digest

ROOT = Path(__file__).resolve().parents[1]
FATES = ("killed", "survived", "unreached", "equivalent", "wording")
# Not those that put None for a value, which mostly crash, nor further spellings of a string.
_KINDS = ("number", "string.wrap", "name", "assignment.augmented", "operator", "operator.unary", "keyword", "lambda")
_PROSE = re.compile(r"[A-Za-z]{2}\W* \W*[A-Za-z]")
_TEXT = cst.Module([]).code_for_node


@dataclass
class Mutant:
    path: str
    name: str
    """The function, and what is changed. It holds no line number, so that it outlasts an edit."""
    lines: range
    within: set[str]
    """The names of the function, variable, call and keyword in which it lies."""
    function: str
    source: Callable[[], str]
    fate: str = ""
    tests: list[int] = field(default_factory=list)

    @cached_property
    def key(self) -> str:
        return digest(self.path, self.source())

    def code(self) -> CodeType:
        owner, source = self.function.rpartition(".")[0], self.source()
        found = [compile(f"class {owner}:\n{indent(source, '    ')}" if owner else source, self.path, "exec")]
        for code in found:
            found += [one for one in code.co_consts if isinstance(one, CodeType)]
        return next(code for code in found if code.co_qualname == self.function)


def _forced(condition: cst.BaseExpression, value: bool) -> tuple[cst.CSTNode, str]:
    """It is still evaluated, since it may bind a name."""
    forced = cst.parse_expression(f"(({_TEXT(condition)}) {'or' if value else 'and'} {value})")
    return forced, f"{'always' if value else 'never'} {_TEXT(condition)}"


def _of_guards(node: Any, parent: Any) -> Iterator[tuple[cst.CSTNode, str]]:
    """A guard that is lost: a condition or a part of one that has no say, a statement or a keyword that is left out."""
    if isinstance(parent, cst.BooleanOperation) and isinstance(node, cst.BaseExpression):
        if not (isinstance(node, cst.BooleanOperation) and type(node.operator) is type(parent.operator)):
            yield _forced(node, isinstance(parent.operator, cst.And))
    elif isinstance(parent, cst.If | cst.IfExp | cst.CompIf) and node is parent.test:
        yield from (_forced(node, value) for value in (False, True))
    is_stored = m.matches(node, m.Assign([m.AssignTarget(m.Attribute() | m.Subscript())]))
    is_done = m.matches(node, m.Expr(m.Call()) | m.Raise() | m.AugAssign())
    if (is_stored or is_done) and "super()" not in _TEXT(node):  # Without it, the code would not fit its function.
        yield cst.Pass(), f"without {_TEXT(node)}"
    for one in node.args if isinstance(node, cst.Call) else ():
        if one.keyword and not isinstance(one.value, cst.BaseString):
            yield node.with_changes(args=[a for a in node.args if a is not one]), f"without {_TEXT(one).rstrip(', ')}"


def _changes(node: Any, parent: Any) -> Iterator[tuple[cst.CSTNode, str]]:
    yield from _of_guards(node, parent)
    for node_type, kind, operator in mutation_operators:
        if kind in _KINDS and isinstance(node, node_type) and not isinstance(node, cst.BooleanOperation):
            for changed in operator(node):
                yield changed, f"{shorten(_TEXT(node), 40, placeholder='…')} → {_TEXT(changed)}"


def _is_prose(node: Any) -> bool:
    if isinstance(node, cst.IfExp):
        return _is_prose(node.body) and _is_prose(node.orelse)
    return isinstance(node, cst.BaseString) and bool(_PROSE.search(re.sub(r"{.*?}", "", _TEXT(node))))


def _names(node: Any) -> Iterator[str]:
    match node:
        case cst.FunctionDef(name=name) | cst.Arg(keyword=name) | cst.AugAssign(target=name) | cst.Call(func=name):
            yield from [_TEXT(name)] if name else ()
        case cst.Assign(targets=targets):
            yield _TEXT(targets[0].target)
        case _ if _is_prose(node):
            yield "prose"


def mutants_of(path: str) -> list[Mutant]:
    tree = MetadataWrapper(cst.parse_module((ROOT / path).read_text(encoding="utf-8")))
    parents, places = tree.resolve(ParentNodeProvider), tree.resolve(PositionProvider)
    found, seen = [], Counter[str]()

    def visit(line: list[Any], function: str) -> None:
        """`line` leads from the function down to a node."""
        top, node = line[0], line[-1]
        if isinstance(node, cst.Annotation):
            return
        for changed, said in _changes(node, parents[node]):
            seen[name := f"{function}: {shorten(said, 80, placeholder='…')}"] += 1
            statement = next(one for one in reversed(line) if isinstance(one, cst.BaseStatement))
            lines = range(places[statement].start.line, places[node].end.line + 1)
            within = {*(one for above in line for one in _names(above)), *re.findall(r"^without (\w+)=", said)}
            source = lambda changed=changed: _TEXT(top.deep_replace(node, changed))  # noqa: E731
            found.append(Mutant(path, name + f" ({seen[name]})" * (seen[name] > 1), lines, within, function, source))
        for child in node.children:
            visit([*line, child], function)

    for one in tree.module.body:
        owner, members = (f"{one.name.value}.", one.body.body) if isinstance(one, cst.ClassDef) else ("", [one])
        for member in members:
            if isinstance(member, cst.FunctionDef):
                visit([member, member.body], owner + member.name.value)
    return found


def _forked(work: Callable[[], Iterator[Any]]) -> Iterator[Any]:
    """What `work` yields in a process of its own, until that ends or dies."""
    ours, theirs = multiprocessing.Pipe(duplex=False)

    def send() -> None:
        for one in work():
            theirs.send(one)

    (process := multiprocessing.get_context("fork").Process(target=send)).start()
    theirs.close()
    while ours.poll(0.5) or process.is_alive():
        try:
            yield from [ours.recv()] if ours.poll() else ()
        except EOFError:
            break
    process.join()
    if process.exitcode not in (0, -signal.SIGALRM):
        raise RuntimeError(f"A fork ended with {process.exitcode}.")


@dataclass
class Runner:
    """A pytest plugin that runs the mutants in place of the tests."""

    mutants: list[Mutant]
    in_browser: bool
    resume: bool
    _killers: list[int] = field(default_factory=list)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        assert session.items and not session.testsfailed, "The tests cannot be collected."
        self._session, paths = session, {str(ROOT / one.path) for one in self.mutants}
        self._functions = {
            (one.__code__.co_filename, one.__code__.co_qualname): one
            for one in gc.get_objects()
            if type(one) is FunctionType and one.__code__.co_filename in paths
        }
        self._seconds, reached = self._baseline(paths)
        gc.freeze()
        # For each mutant: None if it was killed, or else the tests that it got past.
        known: dict[str, list[str] | None] = session.config.cache.get("mutants/known", {})
        names = [digest(item.nodeid)[:8] for item in session.items]
        for one in self.mutants:
            lines, passed = reached[str(ROOT / one.path)], known.get(one.key, []) if self.resume else []
            reaching = sorted({int(test) for line in one.lines for test in lines.get(line, ()) if test})
            one.tests = [test for test in reaching if names[test] not in (passed or ())]
            one.fate = "unreached" if not reaching else "killed" if passed is None else "" if one.tests else "survived"
            known[one.key] = passed
        while waiting := [one for one in self.mutants if not one.fate]:
            # A browser takes a second to start, so its mutants share a fork.
            for one, killer in self._tried(waiting[: 30 if self.in_browser else 1]):
                one.fate = "survived" if killer is None else "killed"
                self._killers += [] if killer is None else [killer]
                known[one.key] = [*known[one.key], *(names[test] for test in one.tests)] if killer is None else None
            if self.in_browser or len(waiting) % 25 == 1:
                session.config.cache.set("mutants/known", known)
        return True

    def _baseline(self, paths: set[str]) -> tuple[list[float], dict[str, Any]]:
        """How long each test takes, and which of them reach each line. It also fills the caches for every fork."""
        measured, seconds = coverage.Coverage(data_file=None, include=list(paths), config_file=False), []
        measured.start()
        for number, item in enumerate(self._session.items):
            measured.switch_context(str(number))
            began = time.monotonic()
            assert self._passes(item), f"{item.nodeid} fails with nothing changed."
            seconds.append(time.monotonic() - began)
        measured.stop()
        self._session._setupstate.teardown_exact(None)
        return seconds, {path: measured.get_data().contexts_by_lineno(path) for path in paths}

    def _tried(self, batch: list[Mutant]) -> Iterator[tuple[Mutant, int | None]]:
        """Each with the test that killed it. A test that hangs may only be slow, so it gets a second, longer try."""
        killers = list(_forked(lambda: self._killing(batch, 1)))
        if len(killers) < len(batch):
            hung = batch[len(killers)]
            killers += list(_forked(lambda: self._killing([hung], 3))) or hung.tests[:1]
        return zip(batch, killers, strict=False)

    def _killing(self, batch: list[Mutant], patience: int) -> Iterator[int | None]:
        self._session.config._tmp_path_factory._basetemp = None  # So it is emptied and made anew.
        for one in batch:
            function = self._functions[str(ROOT / one.path), one.function]
            usual, function.__code__, killer = function.__code__, one.code(), None
            lately = self._killers[-8:]
            for test in sorted(one.tests, key=lambda test: (test not in lately, self._seconds[test])):
                signal.alarm(patience * round((15 if self.in_browser else 3) + 3 * self._seconds[test]))
                if not self._passes(self._session.items[test]):
                    self._killers.append(killer := test)
                    break
            function.__code__ = usual
            signal.alarm(0)
            yield killer
        self._session._setupstate.teardown_exact(None)

    def _passes(self, item: Any) -> bool:
        """Its module's fixtures stay up for the next test."""
        self._session._setupstate.teardown_exact(item.parent)
        try:
            return not any(report.failed for report in runtestprotocol(item, log=False, nextitem=item.parent))
        except KeyboardInterrupt:  # The time limit of an action raises it.
            return False


def measure(area: dict[str, Any], wording: list[str], resume: bool) -> Iterator[bool]:
    """Prints a line for each module, and then what stands in the way."""
    mutants = {path: mutants_of(path) for path in area["modules"]}
    for path, known in area["modules"].items():
        importlib.import_module("surveyor." + path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
        for one in mutants[path]:
            one.fate = "wording" if one.within & {*wording, *(known or {}).get("wording", ())} else ""
    tried = [one for its in mutants.values() for one in its if not one.fate]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        options = ["-qq", "--no-header", "--tb=native", "--assert=plain", "-s", f"--basetemp={scratch}/tests"]
        tests = [str(ROOT / one) for one in area["tests"]]
        if pytest.main([*options, *tests, "-k", area.get("only", "")], [Runner(tried, "browser" in area, resume)]):
            yield False
            return
    for path, its in mutants.items():
        equivalent = (area["modules"][path] or {}).get("equivalent", {})
        for one in its:
            one.fate = "equivalent" if one.fate in ("survived", "unreached") and one.name in equivalent else one.fate
        counts = Counter(one.fate for one in its)
        print(f"{path:36}", *(f"{counts[fate]:{len(fate)}}" for fate in FATES), sep="  ")
        open_ = [f"{one.fate}, line {one.lines[-1]}: {one.name}" for one in its if one.fate in FATES[1:3]]
        open_ += [f"not equivalent: {name}" for name in equivalent.keys() - {o.name for o in its if o.fate == FATES[3]}]
        print(*(f"    {line}\n" for line in open_), sep="", end="", flush=True)
        yield not open_


def main() -> int:
    listed = yaml.safe_load(Path(__file__).with_name("mutants.yaml").read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(listed["areas"]))
    parser.add_argument(
        "--resume", action="store_true", help="keep earlier results for unchanged functions, and try new tests"
    )
    given = parser.parse_args()
    if unknown := set(given.areas) - set(listed["areas"]):
        parser.error(f"there is no area {unknown.pop()}")
    print(" " * 36, *FATES, sep="  ", flush=True)
    areas = [listed["areas"][name] for name in given.areas or listed["areas"]]
    clean = [ok for area in areas for ok in _forked(lambda: measure(area, listed["wording"], given.resume))]  # noqa: B023
    return int(not all(clean))


if __name__ == "__main__":
    sys.exit(main())
