"""Reads Python into a `Source`."""

import ast
import warnings
from itertools import accumulate

from ..edits import lines_of
from .syntax import Binding, Call, Function, Source, Span, Value


def read_python(text: str) -> Source:
    """Raises SyntaxError."""
    reader = _Reader(text)
    with warnings.catch_warnings(action="ignore"):
        reader.visit(ast.parse(text.removeprefix("\ufeff")))
    return reader.source


class _Reader(ast.NodeVisitor):
    def __init__(self, text: str) -> None:
        self.source = Source(text, is_python=True)
        self._lines = lines_of(text.removeprefix("\ufeff"))
        self._starts = list(accumulate(map(len, self._lines), initial=int(text.startswith("\ufeff"))))
        self._scope = self._file = range(len(text))

    def _span(self, node: ast.expr | ast.stmt) -> Span:
        def offset(line: int, column: int) -> int:
            return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode(errors="ignore"))

        return range(offset(node.lineno, node.col_offset), offset(node.end_lineno or 1, node.end_col_offset or 0))

    def _value(self, node: ast.expr) -> Value:
        literal = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str | bool) else None
        return Value(self._span(node), literal, _last_name(node))

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        parameters = [one.arg for one in node.args.posonlyargs + node.args.args if one.arg not in ("self", "cls")]
        outer, self._scope = self._scope, self._span(node)
        self.source.functions.append(Function(node.name, parameters, self._scope))
        self.generic_visit(node)
        self._scope = outer

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> None:
        target, *more = node.targets if isinstance(node, ast.Assign) else [node.target]
        if node.value and _last_name(target) and not more:
            scope = self._scope if isinstance(target, ast.Name) else self._file
            self.source.bindings.append(Binding(_last_name(target), self._value(node.value), scope))
        self.generic_visit(node)

    visit_AnnAssign = visit_Assign

    def visit_Name(self, node: ast.Name | ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Load):
            self.source.mentions[_last_name(node)].append(self._span(node))
        self.generic_visit(node)

    visit_Attribute = visit_Name

    def visit_Assert(self, node: ast.Assert) -> None:
        self.source.assertions.append((self._span(node.test), ""))
        self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> None:
        match node.func:
            case ast.Attribute(ast.Call(maker, [subject, *_]), matcher) if "expect" in ast.unparse(maker).split("."):
                self.source.assertions.append((self._span(subject), matcher.removeprefix("not_")))
        if name := _last_name(node.func):
            self.source.calls.append(
                Call(
                    name,
                    receiver=_last_name(node.func.value) if isinstance(node.func, ast.Attribute) else None,
                    span=range(self._span(node.func).stop - len(name), self._span(node).stop),
                    lines=range(node.lineno, (node.end_lineno or node.lineno) + 1),
                    arguments=[self._value(argument) for argument in node.args],
                    options={word.arg or "**": self._value(word.value) for word in node.keywords},
                )
            )
        self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        """Before Python 3.12, the positions inside an f-string cannot be relied on. Only its names are noted."""
        for inner in ast.walk(node):
            if isinstance(inner, ast.Name | ast.Attribute):
                self.source.mentions[_last_name(inner)].append(self._span(node)[:1])


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
