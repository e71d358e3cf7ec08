"""One line that says why a test failed, and a key that failures with the same cause share."""

import re
from typing import NamedTuple

from .records import Failure
from .values import plain

_MAX_LINES = 400
_MAX_LINE = 1000
_NOISE = re.compile(
    r"""(test[ ])?(fail(ed|ure)?|((build|runtime)[ ])?error|none|null)\W*$   # All that many tools put in `message`.
    | \W*$ | ===[ ](RUN|PAUSE|CONT|NAME) | ---[ ]FAIL | FAIL\b | \#[ ]\S+$ | Error[ ]Trace:   # Go
    | ●[ ] | Failure/Error: | Traceback[ ]\( | at[ ].*(:\d+|\))$
    | [\w\\]+::\w+([ ]with[ ]data[ ]set.*)?$   # PHPUnit starts with the test's name,
    | (\[.*\][ ]›[ ])?\S+:\d+:\d+[ ](?!-|error)   # and so does Playwright.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WRAPPING = re.compile(r'^(failed on (setup|teardown) with "|\S+\.go:\d+:\s*|Error:\s+)+')
_DETAIL = re.compile(r"(Locator|expected( \w+)?|received( \w+)?|actual|got|but was)\s*:|(- )?waiting for ", re.I)
_COMPARISON = re.compile(r"assert|expect|\bwant|\bshould\b|not equal", re.IGNORECASE)
_BARE = re.compile(r"\b(true|false|truthy|falsy|toBeTruthy|toBeFalsy)\b|^[\w.]*Assert\w*$|^\w+ failed\W*$", re.I)
_PLACE = re.compile(r'(?<![\w.-])([\w.-]+\.[a-z]{1,6})(?::(?:line )?|", line )(\d+)')
_FRAMEWORK = re.compile(r"node_modules|site-packages|\bnode:|\borg\.(junit|testng|assertj|hamcrest)|/vendor/|/gems/")
_VOLATILE = re.compile(
    r"""\d{4}-\d\d-\d\d[T ][\d:.]+Z? | \b0x[0-9a-f]+ | \b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b
    | \b(?=[a-f]*\d)[0-9a-f]{7,}\b | \b\d+(\.\d+)?[ ]?(ms|s|seconds?|milliseconds?)\b
    | (?<=[\w\]]:)\d+\b | (?<=\w/)\d+\b | /(tmp|var/folders)/[^\s'"]+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<!\d)(?![45]\d\d\b)\d+")  # But for what may be an HTTP status.


class Why(NamedTuple):
    message: str
    key: str


def why(failure: Failure | None) -> Why:
    """The values of a comparison tell causes apart. Elsewhere a number is taken for an id or a count."""
    from ...sensors.redaction import Redactor  # It loads Playwright, which a green run can do without.

    failure = failure or Failure()
    told, trace = _lines(failure.message), _lines(failure.trace)
    line = _headline(told, trace) or failure.kind or next(iter(told), "")
    if not (message := Redactor().text(line)):
        return Why("No message is given.", "")
    key = _VOLATILE.sub("#", message)
    if not _COMPARISON.search(message):
        key = _NUMBER.sub("#", key)
    elif _BARE.search(message) and (place := _place(trace)) not in message:
        # "assert False" is not one cause all over a suite.
        return Why(f"{message} ({place})", f"{key} {place}")
    return Why(message, key)


def _lines(text: str) -> list[str]:
    """Of a long text, both ends."""
    lines = text.splitlines()
    if len(lines) > _MAX_LINES:
        lines = lines[: _MAX_LINES // 2] + lines[-_MAX_LINES // 2 :]
    return [line for line in (plain(line[:_MAX_LINE]).rstrip() for line in lines) if line]


def _headline(told: list[str], trace: list[str]) -> str:
    everything = [line.strip() for line in (*told, *trace)]
    if roots := [line.removeprefix("Caused by: ") for line in everything if line.startswith("Caused by: ")]:
        return roots[-1]
    for lines in (told, trace):
        said = (_WRAPPING.sub("", line) for line in map(str.strip, _from_exception(lines)) if not _NOISE.match(line))
        if head := next(filter(None, said), ""):
            if lines is told and lines[0].startswith("failed on "):
                head = head.removesuffix('"')
            details = dict.fromkeys(line.removeprefix("- ") for line in everything if _DETAIL.match(line))
            return " · ".join([head, *[line for line in details if line not in head][:3]])
    return ""


def _from_exception(lines: list[str]) -> list[str]:
    """Python tells the exception last, and pytest marks it with an E."""
    if marked := [line[1:] for line in lines if line.startswith("E   ")]:
        return marked
    if lines[:1] == ["collection failure"]:
        return []
    starts = [index for index, line in enumerate(lines) if line.lstrip().startswith("Traceback (most recent")]
    return [line for line in lines[starts[-1] + 1 :] if not line[0].isspace()] if starts else lines


def _place(trace: list[str]) -> str:
    """The innermost line that is the project's own."""
    places = [found for line in trace if not _FRAMEWORK.search(line) and (found := _PLACE.search(line))]
    return "{}:{}".format(*places[-1 if places[-1][1].endswith(".py") else 0].groups()) if places else ""
