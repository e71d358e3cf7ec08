"""JUnit XML. It has no standard: tools differ above all in what it means when a name comes twice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from ...core.words import data_file
from .records import OUTSIDE_TESTS, Case, Failure, Reading, Status, folded, is_retry
from .values import file_name, full_name, moment, number

Dialect = Literal["pytest", "go", "playwright", "no_reruns", "other"]

_SUITE_TAGS = ("testsuites", "testsuite")
_RED_TAGS = ("error", "failure")
_FLAKY_TAGS = ("flakyFailure", "flakyError", "rerun")
_RERUN_TAGS = ("rerunFailure", "rerunError")
_SAYS_NOTHING = re.compile(r"^(pytest|rspec\d*|undefined|Root Suite)$|-\d{14}$")  # In a suite's name.
_NO_RERUNS = re.compile(r"(jest|vitest|mocha) tests|bun test|rspec\d*", re.IGNORECASE)  # They write a test once.
_INTERRUPTED = Failure("pytest was interrupted.")
_TEARDOWN = ("failed on teardown", "test teardown failure")


class _Suite(NamedTuple):
    element: Element
    names: tuple[str, ...]
    """Its own, after those of the suites around it."""


class _Identity(NamedTuple):
    suites: tuple[str, ...]
    host: str
    file: str
    line: str
    group: str
    name: str


def is_junit(root: Element) -> bool:
    return root.tag in _SUITE_TAGS or root.find(".//testsuite/testcase") is not None


def read_junit(root: Element) -> Reading:
    listed = 0
    repeats: defaultdict[object, list[Case]] = defaultdict(list)
    for suite in _suites(root, ()):
        dialect = _dialect(root, suite.element)
        found = _by_identity(root, suite, dialect)
        each_once = number(suite.element.get("tests")) == len(found)  # Its total counts a name once.
        for identity, cases in found.items():
            listed += len(cases)
            if dialect == "pytest" and not identity.name:  # All that it writes of the test that it was stopped in.
                repeats[object()].append(replace(cases[0], status="errored", failure=_INTERRUPTED))
            elif dialect in ("playwright", "no_reruns") or not identity.name:
                repeats.update((object(), [case]) for case in cases)
            elif dialect == "pytest":
                repeats[identity].append(_pytest_reruns(cases))
            else:
                repeats[identity] += [folded(cases)] if dialect == "go" or each_once else cases
        if failure := _outside_tests(suite):
            repeats[object()].append(failure)

    commit = root.find(".//property[@name='commit']")
    reading = Reading(
        "junit",
        [case for cases in repeats.values() for case in ([folded(cases)] if is_retry(cases) else cases)],
        listed=listed,
        claimed=_total(root, "tests"),
        claimed_red=_total(root, "failures") + _total(root, "errors"),
        started=min(filter(None, (moment(one.get("timestamp")) for one in (root, *root))), default=None),
        commit="" if commit is None else commit.get("value", ""),
    )
    if guessed := sum(is_retry(cases) and not cases[-1].red for cases in repeats.values()):
        reading.warnings.append(
            f"a name that fails and then passes is taken as one test, run again ({guessed} in all). "
            "If different tests share a name, one of them failed."
        )
    return reading


def _suites(element: Element, names: tuple[str, ...]) -> Iterator[_Suite]:
    """Every element that may hold cases. Node's runner puts some at the root, and some tools nest cases."""
    if element.tag in ("testsuite", "testcase"):
        names = (*names, element.get("name", ""))
    yield _Suite(element, names)
    for child in element:
        if child.tag in _SUITE_TAGS or any(case is not child for case in child.iter("testcase")):
            yield from _suites(child, names)


def _dialect(root: Element, suite: Element) -> Dialect:
    title, name = root.get("name", ""), suite.get("name", "")
    if name == "pytest" or title == "pytest tests":
        return "pytest"
    if suite.find("properties/property[@name='go.version']") is not None:
        return "go"
    if "id" in root.attrib and "hostname" in suite.attrib and re.search(r"\.[cm]?[jt]sx?$", name):
        return "playwright"
    by_node = suite.find("testcase[@failure]") is not None
    return "no_reruns" if by_node or _NO_RERUNS.fullmatch(title) or _NO_RERUNS.fullmatch(name) else "other"


def _by_identity(root: Element, suite: _Suite, dialect: Dialect) -> dict[_Identity, list[Case]]:
    host = suite.element.get("hostname", "")
    project = [f"[{host}]"] if dialect == "playwright" and host else []
    names = [_SAYS_NOTHING.sub("", name) for name in suite.names]
    spec = root[0].get("file", "") if len(root) and root[0].get("name") == "Root Suite" else ""  # Cypress has it there.
    found: defaultdict[_Identity, list[Case]] = defaultdict(list)
    for element in suite.element.findall("testcase"):
        group, name = element.get("classname") or element.get("class", ""), element.get("name", "")
        file = element.get("file") or suite.element.get("file") or spec
        case = _case(element, full_name([*project, *(names[-1:] if group else names), group, name]), file_name(file))
        found[_Identity(suite.names, host, file, element.get("line", ""), group, name)].append(case)
    return found


def _outside_tests(suite: _Suite) -> Case | None:
    red = next((child for child in suite.element if child.tag in _RED_TAGS), None)
    if red is None or suite.element.tag == "testcase":
        return None
    return Case(full_name([*suite.names, OUTSIDE_TESTS]), "errored", failure=_failure(red))


def _case(element: Element, name: str, source: str) -> Case:
    """Several `failure` elements are the checks of one attempt. Surefire's further attempts have their own tags."""
    tags = [child.tag for child in element]
    flakes, reruns = (sum(map(tags.count, kind)) for kind in (_FLAKY_TAGS, _RERUN_TAGS))
    stated = _stated(element)
    status: Status
    if "error" in tags or (stated == "errored" and "failure" not in tags):
        status = "errored"
    elif "failure" in tags or reruns or stated == "failed":
        status = "failed"
    elif "skipped" in tags or stated == "skipped":
        status = "skipped"
    else:
        status = "flaky" if flakes or stated == "flaky" else "passed"
    told = (child for kind in (_RED_TAGS, _RERUN_TAGS, _FLAKY_TAGS) for child in element if child.tag in kind)
    failure = next(map(_failure, told), None)
    return Case(name, status, 1 + flakes + reruns, number(element.get("time")), failure, source)


def _stated(element: Element) -> Status | None:
    """Some tools give the outcome in an attribute alone."""
    words = [element.get("status", "").lower(), element.get("result", "").lower()]
    words += [flag for flag in ("ignored", "incomplete", "flaky") if element.get(flag) == "true"]
    return next((status for status, known in _status_words().items() if not known.isdisjoint(words)), None)


@cache
def _status_words() -> dict[Status, frozenset[str]]:
    listed = data_file(__file__, "statuses.yaml")
    return {status: frozenset(words) for status, words in listed.items()}


def _failure(element: Element) -> Failure:
    return Failure(element.get("message", ""), "".join(element.itertext()), element.get("type", ""))


def _pytest_reruns(cases: list[Case]) -> Case:
    """pytest's names are unique, and it writes an attempt that was run again as if it had passed.

    A failed test whose teardown also fails is written twice, though it ran once.
    """
    tries = cases[:1]
    for case in cases[1:]:
        if tries[-1].status == "failed" and case.failure and case.failure.message.startswith(_TEARDOWN):
            continue
        if tries[-1].status == "passed" and case.status != "skipped":
            tries[-1] = replace(tries[-1], status="failed")
        tries.append(case)
    case = folded(tries)
    return replace(case, status="skipped") if case.status == "passed" and tries[-1].status == "skipped" else case


def _total(element: Element, attribute: str) -> int:
    """The larger of an element's own total and the sum of its suites'."""
    inner = sum(_total(child, attribute) for child in element if child.tag in _SUITE_TAGS)
    return max(inner, int(number(element.get(attribute))))
