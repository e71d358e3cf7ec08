"""The rules for a value, from the calls that declare its field, in whichever framework."""

import re
from collections.abc import Iterator
from typing import Any

from ....core.knowledge import Attribute
from ....core.record import Source
from ..naming import singular
from .codebase import Codebase
from .outline import UNKNOWN, Call, Function, Name, Table, Value, flat, known, last_name, number

_MAX_PARTS = 100
_MAX_CHOICES = 30
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


class Declaration:
    """All that is said where one field is declared: its type, its calls with their validators, and their options."""

    def __init__(self, codebase: Codebase, *parts: Value) -> None:
        self._codebase = codebase
        self.names: list[str] = []
        self.options: dict[str, Value] = {}
        self._rules: dict[str, Any] = {}
        self._type = ""
        self._budget = _MAX_PARTS
        for part in parts:
            self._take(part)

    def option(self, name: str) -> Value:
        return self._codebase.resolve(self.options.get(name))

    def attribute(self, name: str, source: Source, *, usually: bool | None = None, label: str = "") -> Attribute:
        """`usually` is whether the framework requires a field of which nothing is said."""
        rules = dict(self._rules)
        low, high = rules.pop("low", None), rules.pop("high", None)
        bounds = {"string": ("min_length", "max_length"), "number": ("minimum", "maximum")}.get(self._type, ())
        rules = {key: value for key, value in zip(bounds, (low, high), strict=False) if value is not None} | rules
        for key in ("min_length", "max_length"):  # A list's length is its number of items.
            if self._type == "list" or not isinstance(rules.get(key), int) or rules[key] < 1:
                rules.pop(key, None)
        rules["required"] = self._required(usually)
        if self.option("unique") is True:
            rules["unique"] = True
        labels = (self._codebase.text(self.options.get(key)) for key in ("label", "verbose_name"))
        return Attribute(name=name, source=source, type=self._type, label=next(filter(None, labels), label), **rules)

    def _required(self, usually: bool | None) -> bool | None:
        if any(self.option(key) is True for key in ("read_only", "dump_only", "primary_key", "primaryKey")):
            return None
        if isinstance(said := next(iter(flat(self.option("required"))), None), bool):
            return said
        if "required" in self._rules:
            return self._rules["required"]
        if self.option("blank") is True or self.option("allow_blank") is True:
            return False
        unclear = {"default", "server_default", "defaultValue", "required", "blank", "editable", "**"}
        if unclear & {*self.options, *self.names} or self._type == "boolean":
            return None
        return True if self.option("nullable") is False or self.option("allowNull") is False else usually

    def _take(self, value: Value) -> None:
        self._budget -= 1
        if self._budget < 0:
            return
        match value:
            case list():
                for item in value:
                    self._take(item)
            case Name() if isinstance(meant := self._codebase.resolve(value), Call | Table | list):
                self._take(meant)
            case Name():
                self._name(last_name(value))
            case Table():
                self._options(value)
            case Call():
                self._call(value)

    def _name(self, name: str) -> None:
        self.names.append(name)
        plain = _plain(name)
        self._rules |= known("flags").get(plain, {})
        self._type = self._type or next((kind for kind, said in known("types").items() if re.search(said, plain)), "")
        for kind, pattern in known("formats").items():
            if re.search(pattern, plain) and self._type != "list":
                self._rules["format"] = kind

    def _call(self, call: Call) -> None:
        if isinstance(call.on, Call) or isinstance(self._codebase.resolve(call.on), Call):
            self._take(call.on)
        self._name(call.name)
        name, options = _plain(call.name), self._codebase.options(call)
        if name in known("ranges"):
            self._range(name, [*call.args[:2], None, None], options, is_exact=call.on is not None and not options)
        elif name in known("sized") and isinstance(self._codebase.resolve(call.argument(0)), int):
            self._rule("max_length", call.args[0])
        elif rule := known("rules").get(name):
            self._rule(rule, call.args if name == "literal" else call.argument(0, "limit_value", "regex"))
        elif call.name not in known("shapes"):
            self._options(call.options)
            self._take([] if re.search(known("types")["list"], name) else call.args)

    def _range(self, name: str, ends: list[Value], options: dict[str, Value], *, is_exact: bool) -> None:
        if is_exact and name == "length" and number(self._codebase.resolve(ends[1])) is None:
            ends = [ends[0], ends[0]]
        for rule, key, end in zip(known("ranges")[name], ("min", "max"), ends, strict=False):
            self._rule(rule, options.get(key, end))

    def _options(self, options: dict[str, Value]) -> None:
        self.options |= options
        for key, value in options.items():
            name, meant = _plain(key), self._codebase.resolve(value)
            if rule := known("rules").get(name):
                self._rule(rule, value)
            elif name == "length":
                self._rule("max_length", value)
            elif name in known("ranges") and isinstance(meant, list | Table):
                ends = self._codebase.items(meant.get("args") if isinstance(meant, Table) else meant)
                self._range(name, ends, {}, is_exact=False)
            elif name.startswith(("is", "not")) and meant is True:
                self._name(key)
            elif name in ("validators", "validate", "type", "sacolumn"):
                self._take(Name(meant) if isinstance(meant, str) else value)

    def _rule(self, rule: str, value: Value) -> None:
        resolve = self._codebase.resolve
        meant = resolve(value)
        if rule == "choices":
            firsts = [resolve(next(iter(flat(one)), None)) for one in meant] if isinstance(meant, list) else []
            if 0 < len(firsts) <= _MAX_CHOICES and all(isinstance(one, str | int) for one in firsts):
                self._rules[rule] = [str(one)[:80] for one in firsts]
            return
        if isinstance(meant, list) and meant:  # With its message.
            meant = resolve(meant[0])
        if rule == "pattern":
            self._rules |= {rule: meant[:200]} if isinstance(meant, str) else {}
        elif (limit := number(meant)) is not None:
            stricter = min if rule in ("max_length", "maximum", "high") else max
            self._rules[rule] = stricter(limit, self._rules.get(rule, limit))


def refused_by(codebase: Codebase, function: Function, field: str = "") -> Iterator[Attribute]:
    """Lengths that a function refuses in so many words: `if len(title) > 80: raise …`."""
    for comparison in function.refusals:
        left, right = [*comparison.args, UNKNOWN, UNKNOWN][:2]
        for measured, operator, bound in ((left, comparison.name, right), (right, _MIRRORED[comparison.name], left)):
            name, limit = _measured(measured), number(codebase.resolve(bound))
            if name and isinstance(limit, int) and (field or singular(name) == name.lower()):  # A plural is a list.
                rule, shift = {">": ("max", 0), ">=": ("max", -1), "<": ("min", 0), "<=": ("min", 1)}[operator]
                said = {"name": field or name, "source": comparison.source, f"{rule}_length": limit + shift}
                yield Attribute.model_validate(said)


def _measured(value: Value) -> str:
    """The field whose length this is."""
    match value:
        case Call(name="len", args=[inner]) | Call(name="length", on=inner):
            return _field(inner)
        case Name(text) if text.endswith(".length"):
            return text.split(".")[-2]
    return ""


def _field(value: Value) -> str:
    match value:
        case Call(name="strip" | "trim", on=inner):
            return _field(inner)
        case Call(name="get", args=[str(key), *_]):
            return key
        case Name(text):
            return text.removesuffix(".data").rpartition(".")[2]
    return ""
