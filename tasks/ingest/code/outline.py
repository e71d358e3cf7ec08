"""A program's outline: its names, literals, calls, functions and classes, alike for every language that is parsed.

An operator, a subscripted type and a JSX element are calls too, so that a framework's reader knows only one shape.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ....core.record import Source
from ....core.words import data_file


def known(group: str) -> Any:
    """What frameworks call things."""
    return data_file(__file__, "frameworks.yaml")[group]


@dataclass(eq=False, repr=False)
class Unit:
    """One file."""

    path: str
    language: Literal["python", "javascript"]
    doc: str = ""
    values: dict[str, "Value"] = field(default_factory=dict)
    """What its top level binds. A default export is named `default`."""
    bindings: list[tuple[str, "Value"]] = field(default_factory=list)
    """Every assignment, at any depth."""
    imports: set[str] = field(default_factory=set)
    loads: list["Import"] = field(default_factory=list)
    """What it imports as it is loaded: not inside a function, and not for its types alone."""
    stars: list[str] = field(default_factory=list)
    """The modules whose names it takes over wholesale."""
    calls: list["Call"] = field(default_factory=list)
    tables: list["Table"] = field(default_factory=list)
    functions: list["Function"] = field(default_factory=list)
    classes: list["Class"] = field(default_factory=list)
    comments: dict[int, str] = field(default_factory=dict)
    unparsed: int = 0
    """The first line that the parser had to pass over."""

    def at(self, line: int) -> Source:
        return Source(path=self.path, line=line)


@dataclass(eq=False, repr=False, slots=True)
class Scope:
    """Like a unit, it has no `repr`: nearly all that it holds leads back to it."""

    unit: Unit
    values: dict[str, "Value"]
    outer: "Scope | None" = None

    def inner(self) -> "Scope":
        return Scope(self.unit, {}, self)

    def bind(self, name: str, value: "Value") -> None:
        """A constant that is given two values has neither, since the choice is made when the program runs."""
        before = self.values.get(name)
        contested = isinstance(before, int | float | str) and isinstance(value, int | float | str) and before != value
        self.values[name] = UNKNOWN if contested else value
        self.unit.bindings.append((name, value))

    def holder(self, name: str) -> "Scope | None":
        return self if name in self.values else self.outer and self.outer.holder(name)


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    """With its dots."""
    scope: Scope | None = None


UNKNOWN = Name("")


@dataclass(frozen=True, slots=True)
class Import:
    module: str
    name: str
    """Empty for the module itself."""
    unit: Unit


@dataclass(eq=False, slots=True)
class Call:
    name: str
    scope: Scope
    line: int
    on: "Value" = None
    """What stands before the dot."""
    args: list["Value"] = field(default_factory=list)
    options: dict[str, "Value"] = field(default_factory=dict)

    @property
    def source(self) -> Source:
        return self.scope.unit.at(self.line)

    @property
    def callee(self) -> Name:
        if self.on is None:
            return Name(self.name, self.scope)
        return Name(f"{self.on.text}.{self.name}", self.scope) if isinstance(self.on, Name) else UNKNOWN

    @property
    def chain(self) -> list["Call"]:
        """`a().b().c()` from its first call to this one."""
        return [*self.on.chain, self] if isinstance(self.on, Call) else [self]

    def argument(self, position: int, *names: str) -> "Value":
        named = next((self.options[name] for name in names if name in self.options), None)
        return self.args[position] if named is None and position < len(self.args) else named


class Table(dict[str, "Value"]):
    """A dictionary or an object, as written."""

    def __init__(self, unit: Unit, line: int) -> None:
        super().__init__()
        self.unit = unit
        self.line = line
        self.lines: dict[str, int] = {}

    def put(self, key: str, value: "Value", line: int) -> None:
        self[key], self.lines[key] = value, line


@dataclass(eq=False, slots=True)
class Member:
    """A class's field, or a function's parameter."""

    name: str
    source: Source
    value: "Value" = None
    hint: "Value" = None
    decorators: list[Call] = field(default_factory=list)
    has_value: bool = False


@dataclass(eq=False, slots=True)
class Function:
    name: str
    source: Source
    last_line: int
    doc: str = ""
    decorators: list[Call] = field(default_factory=list)
    parameters: list[Member] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    inner: list["Function"] = field(default_factory=list)
    refusals: list[Call] = field(default_factory=list)
    """Comparisons on which it raises or reports an error."""

    @property
    def all_calls(self) -> Iterator[Call]:
        yield from self.calls
        for function in self.inner:
            yield from function.all_calls


@dataclass(eq=False, slots=True)
class Class:
    name: str
    source: Source
    scope: Scope
    doc: str = ""
    bases: list["Value"] = field(default_factory=list)
    decorators: list[Call] = field(default_factory=list)
    members: dict[str, Member] = field(default_factory=dict)
    methods: dict[str, Function] = field(default_factory=dict)


Value: TypeAlias = (
    "bool | int | float | str | list[Value] | Name | Import | Call | Table | Function | Class | Unit | None"
)


def spelling(value: Value) -> str:
    """What a name, a call or a definition is called where it is written."""
    match value:
        case Name():
            return value.text
        case Call():
            return value.callee.text or value.name
        case Function() | Class():
            return value.name
    return ""


def last_name(value: Value) -> str:
    return spelling(value).rpartition(".")[2]


def flat(value: Value) -> list[Value]:
    if isinstance(value, list):
        return [one for item in value for one in flat(item)]
    return [] if value is None else [value]


def number(value: object) -> int | float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e30 else None
