"""What the TypeScript support package offers, read from its source so that no second list can go stale.

This is no parser of TypeScript. It reads the declarations as that package writes them: members two spaces in, with
their types spelt out. One that is written otherwise is not found, and so is never called.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

SUPPORT = Path(__file__).with_name("support")
_CLASS = re.compile(r"^(?:export|declare) (?:abstract )?class (\w+)(?: extends (\w+))? \{\n(.*?)^\}", re.M | re.S)
_SIGNATURE = r"(?P<name>\w+)(?:<\w+>)?\((?P<parameters>[^;]*?)\)(?:: (?P<type>[^\n=]+?))?(?: \{\}?|;)$"
_METHOD = re.compile(rf"^  (?:(?:abstract|override|protected|async) )*(?P<getter>get )?{_SIGNATURE}", re.M)
_FIELD = re.compile(r"^  (?:(?:abstract|protected|readonly) )*(\w+)[?!]?: ([^=;]+?)(?: = .*)?;$", re.M)


class NoCounterpart(Exception):
    """Some Python cannot be said in TypeScript. The text names it, and follows "It needs"."""


@dataclass(frozen=True)
class Member:
    type: str
    """Of a field, or of what a method returns."""
    parameters: dict[str, str] | None = None
    """A method's names and types, in order. The name of one that takes the rest starts with three dots."""
    options: tuple[str, ...] = ()
    """The keys of its last parameter, if that is an object of options."""

    @property
    def is_async(self) -> bool:
        return self.type.startswith("Promise<")

    @property
    def result(self) -> str:
        return self.type.removeprefix("Promise<").removesuffix(">") if self.is_async else self.type


@dataclass
class Shape:
    """A class."""

    base: str = ""
    members: dict[str, Member] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    """Members that could not be translated, and what each needs."""


class Counterparts(dict[str, Shape]):
    @classmethod
    def read(cls) -> "Counterparts":
        found = cls()
        for file in [*sorted(SUPPORT.glob("*.ts")), Path(__file__).with_name("templates") / "borrowed.d.ts"]:
            source = file.read_text(encoding="utf-8")
            found |= {name: _shape(base, body) for name, base, body in _CLASS.findall(source)}
        return found

    def find(self, owner: str, name: str) -> Member | None:
        if (shape := self.get(owner)) is None:
            return None
        if name in shape.missing:
            raise NoCounterpart(shape.missing[name])
        return shape.members.get(name) or self.find(shape.base, name)

    def member(self, owner: str, name: str) -> Member:
        if found := self.find(owner, name):
            return found
        raise NoCounterpart(owner if name == "constructor" else f"{owner}.{name}")


def camel(name: str) -> str:
    """An underscore before a digit stays, so that two names never become one."""
    return re.sub(r"(?<=[a-z0-9])_([a-z])", lambda found: found[1].upper(), name).removesuffix("_")


def _shape(base: str, body: str) -> Shape:
    members = {name: Member(kind) for name, kind in _FIELD.findall(body)}
    for method in _METHOD.finditer(body):
        members[method["name"]] = Member(method["type"]) if method["getter"] else _member(method)
        declared = (re.match(r"readonly (\w+)\??: ([^=]+)", one) for one in _split(method["parameters"]))
        members |= {found[1]: Member(found[2].strip()) for found in declared if found}
    return Shape(base, members)


def _member(signature: re.Match[str]) -> Member:
    parameters, options = dict[str, str](), ()
    for parameter in _split(signature["parameters"]):
        if parameter.startswith("{"):
            options = tuple(re.split(r"\W", key)[0] for key in _split(_split(parameter, ":")[0][1:-1]))
        else:
            name, _, kind = parameter.partition(" = ")[0].partition(":")
            parameters[name.split()[-1].removesuffix("?")] = kind.strip()
    return Member(signature["type"] or "", parameters, options)


def _split(text: str, at: str = ",") -> list[str]:
    """Only outside all brackets."""
    parts, depth = [""], 0
    for token in re.findall(r"=>|.", text, re.S):
        depth += (token in ("(", "[", "{", "<")) - (token in (")", "]", "}", ">"))
        if token == at and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]
