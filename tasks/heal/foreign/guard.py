"""Whether a change to a test is one to its locators alone."""

import re
from collections.abc import Iterator

from .python import read_python
from .selectors import parts_of
from .syntax import Call, Source, Span, Value
from .typescript import read_typescript
from .watching import vocabulary

_PICKS_ONE = re.compile(r"nth[=-]|:(?:first|last)-|\)\[\d+\]")


def parse(path: str, text: str) -> Source:
    """Raises SyntaxError."""
    if path.endswith(".py"):
        return read_python(text)
    if re.search(r"\.[cm]?[jt]sx?$", path):
        return read_typescript(text, with_jsx=path.endswith("x"))
    raise SyntaxError("it is neither Python nor TypeScript")


def touches_only_locators(path: str, before: str, after: str) -> bool:
    """True if all that differs is how elements are found.

    That is: which finder is called, its literal arguments, and strings that flow into finders and nowhere else. Words
    that an assertion looks for must be as they were, and nothing may come to pick one of several by its position.
    """
    try:
        old, new = parse(path, before), parse(path, after)
    except (SyntaxError, ValueError):
        return False
    old_parts, new_parts = _changeable(old), _changeable(new)
    if list(_between(old, old_parts)) != list(_between(new, new_parts)):
        return False
    return all(_is_alike(old, one, new, other) for one, other in zip(old_parts, new_parts, strict=True))


def _changeable(source: Source) -> list[Call | Value]:
    strings = [value for value in source.flows if isinstance(value.literal, str)]
    parts: list[Call | Value] = []
    for part in sorted([*(c for c in source.finders if not c.takes_selector), *strings], key=lambda p: p.span.start):
        if not parts or part.span.start >= parts[-1].span.stop:
            parts.append(part)
    return parts


def _between(source: Source, parts: list[Call | Value]) -> Iterator[str]:
    starts, stops = [0, *(part.span.stop for part in parts)], [*(part.span.start for part in parts), len(source.text)]
    return (_text(source, range(start, stop)) for start, stop in zip(starts, stops, strict=True))


def _text(source: Source, span: Span) -> str:
    return source.text[span.start : span.stop].replace("\r\n", "\n").removeprefix("\ufeff")


def _is_alike(old: Source, one: Call | Value, new: Source, other: Call | Value) -> bool:
    before, after = _text(old, one.span), _text(new, other.span)
    if len(_PICKS_ONE.findall(after)) > len(_PICKS_ONE.findall(before)):
        return False
    if isinstance(one, Call) and isinstance(other, Call):
        keeps_words = _words(one) == _words(other) and _is_exact(other) >= _is_exact(one)
        keeps_kind = (one.method, one.arguments[0].literal) == (other.method, other.arguments[0].literal)
        return (
            _rest(old, one) == _rest(new, other)
            and (keeps_words or not _asserts(old.matchers_of(one.span, by_name=True), one))
            and (keeps_kind or not _asserts(old.matchers_of(one.span), one))
        )
    if isinstance(one, Value) and isinstance(other, Value):
        passed = old.flows[one]
        matchers = old.matchers_of(one.span, by_name=not one.name and len(passed) == 1)
        matchers = matchers.union(*(old.matchers_of(value.span) for value in passed))
        fed = [call for call in old.finders if passed & set(call.naming)]
        return before == after or not any(_asserts(matchers, call, one) for call in fed)
    return False


def _is_exact(call: Call) -> bool:
    return "exact" in call.options and call.options["exact"].literal is True


def _words(call: Call, given: Value | None = None) -> list[object]:
    """What it looks for that a person could read."""
    if call.method == "locator":
        return [part.value for part in parts_of(str((given or call.arguments[0]).literal)) if part.is_words]
    values = {"get_by_role": call.naming[1:], "get_by_test_id": []}.get(call.method, call.naming)
    return [value.literal for value in values]


def _asserts(matchers: set[str], call: Call, given: Value | None = None) -> bool:
    """Whether the finder's words are what one of these assertions is about."""
    about_words = call.method in ("get_by_text", "locator") or matchers & {"", *vocabulary("presence")}
    return bool(matchers and about_words and _words(call, given))


def _rest(source: Source, call: Call) -> list[tuple[str, str]]:
    """What a repair may not touch: code among the arguments, and options such as `has_text` and `checked`."""
    free = [*call.naming, call.options.get("exact")]
    given = [*(("", value) for value in call.arguments), *call.options.items()]
    return [(key, _text(source, value.span)) for key, value in given if value not in free or value.literal is None]
