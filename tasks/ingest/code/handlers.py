"""What stands behind a route: its guards, whether it answers with a page or with data, and what it checks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ....core.knowledge import Attribute, Permission, Route
from ....core.record import Source
from ..addresses import template
from ..naming import words_of
from .codebase import Codebase
from .outline import Call, Class, Function, Name, Value, flat, known, last_name, spelling
from .rules import Declaration, refused_by

Serves = Literal["page", "data", "unknown"]


@dataclass(frozen=True)
class Guard:
    needs: str
    source: Source

    def on(self, subject: str) -> Permission:
        return Permission(subject=subject, needs=self.needs, source=self.source)


@dataclass
class Served:
    """A route, before it is known what handles it."""

    method: str
    path: str
    source: Source
    handler: Value = None
    guards: list[Guard] = field(default_factory=list)
    floating: bool = False
    serves: Serves = "unknown"
    before: list[Value] = field(default_factory=list)
    """Middleware."""


def guards_among(codebase: Codebase, values: Iterable[Value], source: Source) -> list[Guard]:
    """The decorators, middleware and dependencies whose names say that they keep somebody out."""
    found = []
    for value in (listed := [item for given in values for item in codebase.items(given)]):
        if isinstance(value, Call) and value.name in known("guard_wrappers"):
            inner = [item for given in value.args for item in codebase.items(given)]
            listed += [_as_call(item, value) for item in inner if item not in listed]
        elif _is_guard(name := spelling(value).strip("<>")):
            rights = ", ".join(_rights(codebase, value)) if isinstance(value, Call) else ""
            found.append(
                Guard(name + f"({rights})" * bool(rights), value.source if isinstance(value, Call) else source)
            )
    return found


def _as_call(value: Value, wrapper: Call) -> Value:
    """So that a bare name has its wrapper's line."""
    return Call(value.text, wrapper.scope, wrapper.line) if isinstance(value, Name) else value


def _rights(codebase: Codebase, guard: Call) -> list[str]:
    is_named = re.search(known("named_rights"), guard.name, re.IGNORECASE)
    given = [one for arg in guard.args for one in codebase.items(arg)] if is_named else []
    return [said for one in given if (said := codebase.text(one) or spelling(one))]


def _is_guard(name: str) -> bool:
    """In `auth.required` both parts count. In `auth.route`, the first is only a router's name."""
    words = words_of(name if re.search(r"\.(required?|check|verify)$", name) else name.rpartition(".")[2])
    return bool(re.search(known("guard"), words) and not re.search(known("no_guard"), words))


def guards_of(codebase: Codebase, handler: Function | Class) -> list[Guard]:
    found = guards_among(codebase, handler.decorators, handler.source)
    if isinstance(handler, Function):
        for parameter in handler.parameters:
            hint = codebase.resolve(parameter.hint)
            given = [parameter.value, *(hint.args if isinstance(hint, Call) else [])]
            found += guards_among(
                codebase, [v for v in given if last_name(v) in known("guard_wrappers")], handler.source
            )
        return found
    ancestry = codebase.ancestry(handler)
    mixins = [base for one in ancestry for base in one.bases if re.search("(Required|Test)Mixin$", spelling(base))]
    found += guards_among(codebase, mixins, handler.source)
    for name in known("guard_lists"):
        if member := next((one.members[name] for one in ancestry if name in one.members), None):
            rights = [right for right in codebase.items(member.value) if isinstance(right, str)]
            found += [Guard(f"{name}({right})", member.source) for right in rights]
            found += guards_among(codebase, [member.value], member.source)
    return found + (guards_of(codebase, handler.methods["dispatch"]) if "dispatch" in handler.methods else [])


def permissions_elsewhere(codebase: Codebase) -> Iterator[Permission]:
    """Guards on every function and class, routed or not, and the rights that a function asks for in its body."""
    for unit in codebase.units:
        for one in [*unit.classes, *unit.functions]:
            yield from (guard.on(one.name) for guard in guards_of(codebase, one))
            for call in one.calls if isinstance(one, Function) else []:
                if call.name in known("checks") and (right := codebase.text(call.argument(0))):
                    yield Guard(f"{call.name}({right})", call.source).on(one.name or unit.path)


def finished(codebase: Codebase, served: Served) -> tuple[Route, list[Guard], list[Attribute]]:
    """The route, all its guards, and the rules that it checks by itself."""
    guards = served.guards + guards_among(codebase, served.before, served.source)
    handlers, wrappers = behind(codebase, served.handler)
    guards += guards_among(codebase, wrappers, served.source)
    if handlers and isinstance(view := handlers[0], Class):
        handlers += filter(None, [view.methods.get(served.method.lower())])
    guards += [guard for handler in handlers for guard in guards_of(codebase, handler)]
    path = template(served.path)
    route = Route(
        method=served.method,
        path=path,
        origin="code",
        source=served.source,
        name=next((handler.name for handler in handlers), last_name(served.handler)).strip("<>"),
        serves=_serves(codebase, handlers) or ("data" if "/api/" in f"{path}/" else served.serves),
        floating=served.floating,
        needs=list(dict.fromkeys(guard.needs for guard in guards)),
    )
    checked = [one for h in handlers if isinstance(h, Function) for one in refused_by(codebase, h)]
    return route, guards, checked + list(_checked_before(codebase, served.before))


def behind(codebase: Codebase, value: Value) -> tuple[list[Function | Class], list[Value]]:
    """The function or class inside `guard(wrap(View.as_view()))`, if it was read, and the calls around it."""
    wrappers: list[Value] = []
    while isinstance(meant := codebase.resolve(value), Call) and meant not in wrappers:
        wrappers.append(meant)
        value = meant.on if meant.name in ("as_view", "bind") else meant.argument(0)
    return [meant] if isinstance(meant, Function | Class) else [], wrappers


def _serves(codebase: Codebase, handlers: list[Function | Class]) -> Serves | None:
    names: set[str] = set()
    for handler in handlers:
        names |= {call.name for call in handler.decorators}
        names |= {last_name(call.options.get("response_class")) for call in handler.decorators}
        if isinstance(handler, Class):
            names |= codebase.base_names(handler) | ({"render"} if "template_name" in handler.members else set())
        else:
            names |= {call.name for call in handler.all_calls if call.name != "json" or call.args}
    return next((kind for kind, said in known("serves").items() if any(re.match(said, name) for name in names)), None)


def _checked_before(codebase: Codebase, middleware: list[Value]) -> Iterator[Attribute]:
    """Chains such as `body("title").isLength({max: 80})`."""
    for call in (item for value in middleware for item in flat(codebase.resolve(value))):
        first = call.chain[0] if isinstance(call, Call) else None
        if first and first.name in known("checkers") and (name := codebase.text(first.argument(0))):
            yield Declaration(codebase, call).attribute(name.rpartition(".")[2], first.source)
