"""Python expressions as TypeScript. Only what is listed here is translated; anything else has no counterpart."""

import ast
import re
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Self

from .counterparts import Counterparts, Member, NoCounterpart, camel
from .source import RESERVED, block, braces, key, literal

_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", type(None): "null"}
_PLAIN = ("string", "boolean", "number")


@dataclass(frozen=True)
class Code:
    text: str
    type: str
    pending: bool = False
    """Whether it is a promise of that type."""
    chained: "Code | None" = None
    """The receiver, if that is what the call returns."""

    @property
    def awaited(self) -> str:
        return f"await {self.text}" if self.pending else self.text


@dataclass
class Expressions:
    """Translates within one block. What must be awaited on the way becomes a line of its own, in Python's order."""

    known: Counterparts
    variables: dict[str, Code]
    taken: set[str] = field(default_factory=lambda: set(RESERVED))
    lines: list[str] = field(default_factory=list)
    uses: set[str] = field(default_factory=set)
    """The classes, types and modules that the file must import."""
    waits: bool = False

    def inner(self) -> Self:
        return replace(self, variables=dict(self.variables), taken=set(self.taken), lines=[], waits=False)

    def fresh_name(self, wanted: str) -> str:
        numbered = (f"{wanted}{number}" for number in count(2))
        name = next(name for name in chain([wanted], numbered) if name not in self.taken)
        self.taken.add(name)
        return name

    def wait_for(self, code: Code) -> str:
        self.waits |= code.pending
        return code.awaited

    def value(self, node: ast.expr) -> Code:
        """The expression, with nothing left to await."""
        code = self.expression(node)
        if not code.pending:
            return code
        if code.chained:  # A chain reads better as one statement a link.
            self.lines.append(f"{self.wait_for(code)};")
            return code.chained
        noun = code.type[0].lower() + code.type[1:] if code.type.isalpha() and code.type not in _PLAIN else "value"
        name = self.fresh_name("toggle" if noun == "switch" else noun)
        self.lines.append(f"const {name} = {self.wait_for(code)};")
        return Code(name, code.type)

    def expression(self, node: ast.expr) -> Code:
        match node:
            case ast.Constant(value=str() | int() | float() | None as constant):
                return Code(literal(constant), _TYPES[type(constant)])
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant() as number):
                return Code(f"-{self._of_type('number', number)}", "number")
            case ast.Name(id=name) if name in self.variables:
                return self.variables[name]
            case ast.Attribute(value=owner, attr=name):
                receiver = self.value(owner)
                member = self.known.member(receiver.type, camel(name))
                is_property = member.parameters == {} and receiver.type in ("Locator", "Page")  # Such as `first`.
                if member.parameters is not None and not is_property:
                    raise NoCounterpart(f"{receiver.type}.{name} as a value")
                return Code(f"{receiver.text}.{camel(name)}{'()' * is_property}", member.result)
            case ast.Call():
                return self.call(node)
            case ast.Subscript(value=owner, slice=index):
                return self._subscript(self.value(owner), self.value(index))
            case ast.Lambda(args=ast.arguments(args=[], vararg=None, kwarg=None, kwonlyargs=[]), body=body):
                inner = self.inner()
                result = inner.expression(body)
                if not inner.lines:
                    return Code(f"() => {result.text}", "function")
                return Code(f"async () => {block([*inner.lines, f'return {result.text};'])}", "function")
            case ast.Dict(keys=keys, values=values):
                pairs = zip(keys, values, strict=True)
                return Code(braces([f"{self._key(name)}: {self.value(one).text}" for name, one in pairs]), "object")
            case ast.List(elts=parts) | ast.Tuple(elts=parts) if parts:
                codes = [self.value(part) for part in parts]
                return Code(f"[{', '.join(code.text for code in codes)}]", f"{codes[0].type}[]")
            case ast.JoinedStr(values=parts) if parts:
                return Code(" + ".join(self._of_type("string", part) for part in parts), "string")
            case ast.FormattedValue(value=part, conversion=-1, format_spec=None):
                return self.expression(part)
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as sign, right=ast.Constant() as right):
                operator = "+" if isinstance(sign, ast.Add) else "-"
                return Code(f"{self._of_type('number', left)} {operator} {self._of_type('number', right)}", "number")
            case _:
                raise unsupported(node)

    def call(self, node: ast.Call, body: str = "") -> Code:
        """With `body`, it is the call of a `with`, and takes the block as its first argument."""
        match node:
            # These two exist for sabotage, which this suite does without.
            case ast.Call(func=ast.Attribute(value=ast.Name(id="scene"), attr="stand_in"), args=[refused, *_]):
                return self.expression(refused)
            case ast.Call(func=ast.Attribute(value=ast.Name(id="scene"), attr="spoiled"), args=[item, values]):
                return self.call(ast.Call(ast.Attribute(item, "but", ast.Load()), [values], []))
            case ast.Call(func=ast.Attribute(value=ast.Name(id="re"), attr="compile"), args=[pattern], keywords=[]):
                return Code(f"new RegExp({self._of_type('string', pattern)})", "RegExp")
            case ast.Call(func=ast.Name(id=name)):
                arguments = self._arguments(name, self.known.member(name, "constructor"), node, body)
                self.uses.add(name)
                return Code(f"new {name}({arguments})", name)
            case ast.Call(func=ast.Attribute(value=owner, attr=name)):
                receiver = self.value(owner)
                member = self.known.member(receiver.type, camel(name))
                arguments = self._arguments(f"{receiver.type}.{camel(name)}", member, node, body)
                text = f"{receiver.text}.{camel(name)}({arguments})"
                if member.result == "this":
                    return Code(text, receiver.type, member.is_async, chained=receiver)
                return Code(text, member.result, member.is_async)
            case _:
                raise unsupported(node)

    def _arguments(self, called: str, member: Member, node: ast.Call, body: str) -> str:
        names = list(member.parameters or ())
        if member.parameters is None or bool(body) != (names[:1] == ["body"]):
            raise NoCounterpart(f"{called}, used as in `{ast.unparse(node)[:80]}`")
        codes = [self.value(argument) for argument in node.args]
        given = [body] * bool(body) + [code.text for code in codes]
        # Nothing can follow a rest parameter here, so Python's `*items, option` is a list and then the options.
        if member.options and codes and list(member.parameters.values()) == [f"{codes[0].type}[]"]:
            given = [f"[{', '.join(given)}]"]
        if len(given) > len(names) and not "".join(names[-1:]).startswith("..."):
            raise NoCounterpart(f"{called} with {len(given)} arguments")
        options = []
        for keyword in node.keywords:
            name = camel(keyword.arg or "**")
            if name in member.options:
                options.append(f"{name}: {self.value(keyword.value).text}")
            elif name in names[len(given) :]:
                given += ["undefined"] * (names.index(name) - len(given)) + [self.value(keyword.value).text]
            else:
                raise NoCounterpart(f"{called} with {name}")
        if options:
            given += ["undefined"] * (len(names) - len(given)) + [braces(options)]
        return ", ".join(given)

    def _subscript(self, owner: Code, index: Code) -> Code:
        if owner.type == "Item":
            return Code(f"{owner.text}.text({index.text})", "string")
        found = re.fullmatch(r"Record<string, (\w+)>|(\w+)\[\]", owner.type)
        if found and not index.text.startswith("-"):
            return Code(f"{owner.text}[{index.text}]", found[1] or found[2])
        raise NoCounterpart(f"the index {index.text} into {owner.type}")

    def _key(self, node: ast.expr | None) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return key(node.value)
        raise NoCounterpart("a key that is no text")

    def _of_type(self, wanted: str, node: ast.expr) -> str:
        if (code := self.value(node)).type != wanted:
            raise unsupported(node)
        return code.text


def unsupported(node: ast.AST) -> NoCounterpart:
    return NoCounterpart(f"the Python `{ast.unparse(node).splitlines()[0][:80]}`")
