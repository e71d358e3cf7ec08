"""Tests that a team wrote for pytest, Playwright, Cypress or Jest: what each names, visits and checks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ....core.knowledge import ExistingTest
from ....core.record import Source
from ..mentions import Mentions
from .codebase import Codebase
from .outline import Call, Class, Function, Table, Unit, Value, flat, known, spelling
from .requests import request_of

_SKIPS = {"skip", "fixme", "todo", "xit", "xtest", "xdescribe"}
_GROUP = re.compile(r"(test\.)?(x?describe|context|suite)(\.\w+)*")
_TEST = re.compile(r"(x?it|x?test|specify)(\.(only|skip|fixme|fail|each|concurrent|todo))*")
_SET_UP = re.compile(r"(test\.)?before(Each|All)?")


@dataclass(frozen=True)
class _Context:
    """What a test takes from the groups around it."""

    titles: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    set_up: list[Function] = field(default_factory=list)
    skipped: bool = False


class Tests:
    def __init__(self, codebase: Codebase, unit: Unit, mentions: Mentions) -> None:
        self._codebase = codebase
        self._unit = unit
        self._mentions = mentions

    def read(self) -> list[ExistingTest]:
        if self._unit.language == "python":
            marks = self._codebase.items(self._unit.values.get("pytestmark"))
            return list(self._collected(self._unit.values, self._marked(_Context(), marks)))
        inside = {call for function in self._unit.functions for call in function.calls}
        return list(self._declared([call for call in self._unit.calls if call not in inside], _Context()))

    def _collected(self, values: dict[str, Value], context: _Context) -> Iterator[ExistingTest]:
        for name, one in values.items():
            if not isinstance(one, Function | Class) or any(call.name == "fixture" for call in one.decorators):
                continue
            words = [*context.words, name, one.doc, *self._above(min([one, *one.decorators], key=_line))]
            inner = self._marked(replace(context, titles=[*context.titles, name], words=words), [*one.decorators])
            if isinstance(one, Function) and name.startswith("test"):
                yield self._test("pytest", "::", one.source, one, inner)
            elif isinstance(one, Class) and (
                name.startswith("Test") or any(base.endswith("TestCase") for base in self._codebase.base_names(one))
            ):
                set_up = [method for key, method in one.methods.items() if key in ("setUp", "setup_method")]
                yield from self._collected(one.scope.values, replace(inner, set_up=set_up))

    def _marked(self, context: _Context, marks: list[Value]) -> _Context:
        names = [spelling(mark).rpartition(".")[2] for mark in marks]
        told = [
            mark for mark in marks if isinstance(mark, Call) and mark.name not in ("parametrize", "patch", "object")
        ]
        texts = [text for mark in told for text in self._texts([*mark.args, *mark.options.values()])]
        tags = [name for name, mark in zip(names, marks, strict=True) if "mark." in spelling(mark)]
        words, skipped = [*context.words, *names, *texts], context.skipped or "skip" in names
        return replace(context, words=words, tags=[*context.tags, *tags], skipped=skipped)

    def _declared(self, calls: list[Call], context: _Context) -> Iterator[ExistingTest]:
        bodies = {call: call.args[-1] for call in calls if call.args and isinstance(call.args[-1], Function)}
        set_up = [body for call, body in bodies.items() if _SET_UP.fullmatch(spelling(call))]
        context = replace(context, set_up=[*context.set_up, *set_up])
        for call, body in bodies.items():
            name, title = spelling(call), self._codebase.text(call.args[0])
            if title is None or not (_GROUP.fullmatch(name) or _TEST.fullmatch(name)):
                yield from self._declared(body.calls, context)  # Such as a loop over cases.
                continue
            texts = [title, *self._texts(call.args[1:-1])]
            inner = _Context(
                [*context.titles, title],
                [*context.words, *texts, *self._above(call)],
                [*context.tags, *re.findall(r"(?<!\w)@([\w:.-]*\w)", " ".join(texts))],
                context.set_up,
                context.skipped or bool(_SKIPS.intersection(name.split("."))),
            )
            if _GROUP.fullmatch(name):
                yield from self._declared(body.calls, inner)
            else:
                yield self._test(self._framework(), " › ", call.source, body, inner)

    def _framework(self) -> str:
        if any(spelling(call.on) == "cy" for call in self._unit.calls) or ".cy." in self._unit.path:
            return "cypress"
        uses_page = any(call.name in ("goto", "locator") for call in self._unit.calls)
        return "playwright" if uses_page or any("playwright" in name for name in self._unit.imports) else "jest"

    def _test(self, framework: str, joint: str, source: Source, body: Function, context: _Context) -> ExistingTest:
        calls = list(body.all_calls)
        inside = [self._unit.comments.get(line, "") for line in range(source.line, body.last_line + 1)]
        requests = (request_of(self._codebase, call) for one in (*context.set_up, body) for call in one.all_calls)
        found = {
            "framework": framework,
            "name": joint.join(context.titles),
            "source": source,
            "requirements": self._mentions.ids([*context.words, *inside]),
            "tags": list(dict.fromkeys(context.tags)),
            "visits": list(dict.fromkeys(str(route) for route in requests if route)),
            "checks": sum(bool(re.match(known("assertions"), c.name) or spelling(c.on) == "assert") for c in calls),
            "skipped": context.skipped,
        }
        return ExistingTest.model_validate(found)

    def _above(self, start: Function | Class | Call) -> list[str]:
        """The comment that ends on the line before."""
        found, line = [], _line(start) - 1
        while line in self._unit.comments:
            found.insert(0, self._unit.comments[line])
            line -= 1
        return found

    def _texts(self, values: list[Value]) -> Iterator[str]:
        for value in flat(values):
            if isinstance(value, Table):
                yield from self._texts(list(value.values()))
            elif text := self._codebase.text(value):
                yield text


def _line(one: Function | Class | Call) -> int:
    return one.source.line
