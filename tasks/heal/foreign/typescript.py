"""Reads TypeScript and JavaScript into a `Source`."""

import re
from collections.abc import Iterator

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from .syntax import Binding, Call, Function, Source, Span, Value
from .watching import python_name

_FUNCTIONS = ("function_declaration", "method_definition", "arrow_function", "function_expression")
_BINDINGS = {"variable_declarator": "name", "public_field_definition": "name", "assignment_expression": "left"}
_DECLARED = {*_BINDINGS.items(), ("required_parameter", "pattern"), ("optional_parameter", "pattern")}
_ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|u(\w{4})|x(\w\w)|(.))", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}


def read_typescript(text: str, *, with_jsx: bool) -> Source:
    """Raises SyntaxError."""
    grammar = tree_sitter_typescript.language_tsx() if with_jsx else tree_sitter_typescript.language_typescript()
    # With one byte for each character, the tree's offsets are the text's.
    narrow = re.sub(r"[^\0-\x7f]", "_", re.sub("[\ufeff\u00a0]", " ", text)).encode()
    root = Parser(Language(grammar)).parse(narrow).root_node
    if root.has_error:
        raise SyntaxError("it is not valid TypeScript")
    reader = _Reader(Source(text, is_python=False))
    for node in _walk(root):
        reader.note(node)
    return reader.source


def _walk(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)


def _span(node: Node) -> Span:
    return range(node.start_byte, node.end_byte)


def _parts(node: Node | None) -> list[Node]:
    return [part for part in node.named_children if part.type != "comment"] if node else []


def _is_read(name: Node, holder: Node) -> bool:
    is_declared = any(holder.type == kind and holder.child_by_field_name(key) == name for kind, key in _DECLARED)
    return not is_declared and "property_identifier" not in name.type.removeprefix("shorthand_property")


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source

    def note(self, node: Node) -> None:
        part, holder = node.child_by_field_name, node.parent
        if node.type == "call_expression" and (callee := part("function")):
            self._call(node, callee)
        elif node.type in _FUNCTIONS and holder:
            name = self._name(part("name") or holder.child_by_field_name("name"))
            parameters = [self._name(one.child_by_field_name("pattern")) for one in _parts(part("parameters"))]
            self.source.functions.append(Function(name, parameters or [self._name(part("parameter"))], _span(node)))
        elif node.type in _BINDINGS and (value := part("value") or part("right")):
            scope = self._scope(node) if node.type == "variable_declarator" else range(len(self.source.text))
            self.source.bindings.append(Binding(self._name(part(_BINDINGS[node.type])), self._value(value), scope))
        elif holder and (name := self._name(node)) and _is_read(node, holder):
            self.source.mentions[name].append(_span(node))

    def _call(self, node: Node, callee: Node) -> None:
        name, receiver = self._name(callee), callee.child_by_field_name("object")
        arguments, options = _parts(node.child_by_field_name("arguments")), {}
        if receiver and len(arguments) > 1 and arguments[-1].type == "object":
            for pair in _parts(arguments.pop()):
                key, value = pair.child_by_field_name("key") or pair, pair.child_by_field_name("value") or pair
                options[self._text(key).strip("'\"")] = self._value(value)
        lines = range(node.start_point.row + 1, node.end_point.row + 2)
        span, values = range(callee.end_byte - len(name), node.end_byte), [self._value(one) for one in arguments]
        self.source.calls.append(Call(name, self._name(receiver) if receiver else None, span, lines, values, options))
        while receiver and receiver.type == "member_expression":  # Past `.not`.
            receiver = receiver.child_by_field_name("object")
        if receiver and (maker := receiver.child_by_field_name("function")) and self._text(maker).startswith("expect"):
            subjects = _parts(receiver.child_by_field_name("arguments"))[:1]
            self.source.assertions += [
                (_span(one), "" if "await" in one.type else python_name(name)) for one in subjects
            ]

    def _scope(self, node: Node) -> Span:
        while node.parent and node.type not in _FUNCTIONS:
            node = node.parent
        return _span(node)

    def _text(self, node: Node) -> str:
        return self.source.text[node.start_byte : node.end_byte]

    def _name(self, node: Node | None) -> str:
        if node and node.type == "member_expression":
            node = node.child_by_field_name("property")
        is_name = node and (node.type == "this" or "identifier" in node.type)
        return self._text(node) if node and is_name else ""

    def _value(self, node: Node) -> Value:
        literal = {"true": True, "false": False}.get(node.type)
        if node.type in ("string", "template_string") and all("substitution" not in one.type for one in _parts(node)):
            literal = _ESCAPE.sub(_unescaped, self._text(node)[1:-1])
        return Value(_span(node), literal, self._name(node))


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2] or escape[3]
    return chr(int(code, 16)) if code else _CONTROLS.get(escape[4], escape[4])
