"""Python, through its own parser, as an outline. Nothing is imported or run."""

import ast
import re
import sys
import warnings

from .outline import UNKNOWN, Call, Class, Function, Import, Member, Name, Scope, Table, Unit, Value, known

_COMPARISONS = {ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "<="}
_COMMENT = re.compile(r"(?:^|\s)#(.*)")


def outline_python(path: str, text: str) -> Unit:
    """Raises `ValueError`, with the cause, for what is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except SyntaxError as error:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        raise ValueError(f"line {error.lineno or 1} is not valid in Python {version} ({error.msg})") from None
    unit = Unit(path, "python", ast.get_docstring(tree) or "")
    unit.comments = {n: found[1] for n, line in enumerate(text.split("\n"), 1) if (found := _COMMENT.search(line))}
    _Reader(Scope(unit, unit.values)).read_all(tree.body)
    return unit


class _Reader:
    def __init__(self, scope: Scope, function: Function | None = None, owner: Class | None = None) -> None:
        self._scope = scope
        self._unit = scope.unit
        self._function = function
        self._owner = owner

    def read_all(self, nodes: list[ast.stmt] | list[ast.expr]) -> list[Value]:
        return [self.read(node) for node in nodes]

    def read(self, node: ast.AST | None) -> Value:
        match node:
            case None:
                return None
            case ast.Constant(value):
                return value if value is None or isinstance(value, int | float | str) else Name("...")
            case ast.Name(name):
                return Name(name, self._scope)
            case ast.Attribute(value, name):
                return self._part(self.read(value), name, node.lineno)
            case ast.Call():
                return self._call(node)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return self.read_all(items)
            case ast.Starred(value) | ast.Await(value):
                return self.read(value)
            case ast.Dict(keys, values):
                table = Table(self._unit, node.lineno)
                for key, value in zip(keys, self.read_all(values), strict=True):
                    if isinstance(key, ast.Constant) and isinstance(key.value, str):
                        table.put(key.value, value, key.lineno)
                return table
            case ast.Subscript(value, ast.Constant(str(key))) if key.isidentifier():
                return self._part(self.read(value), key, node.lineno)
            case ast.Subscript(value, index):
                name, inner = self.read(value), self.read(index)
                text = name.text.rpartition(".")[2] if isinstance(name, Name) else ""
                return Call(text, self._scope, node.lineno, args=inner if isinstance(inner, list) else [inner])
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
                return -value
            case ast.JoinedStr(parts):
                values = [self.read(part.value if isinstance(part, ast.FormattedValue) else part) for part in parts]
                return Call("+", self._scope, node.lineno, args=["", *values])
            case ast.BinOp(left, ast.Add() | ast.BitOr() as operator, right):
                name = "+" if isinstance(operator, ast.Add) else "Union"
                return Call(name, self._scope, node.lineno, args=self.read_all([left, right]))
            case ast.stmt():
                self._statement(node)
            case _:
                self._read_inside(node)
        return UNKNOWN

    def _read_inside(self, node: ast.AST) -> None:
        for child in ast.iter_child_nodes(node):
            self.read(child)

    def _part(self, whole: Value, name: str, line: int) -> Value:
        if isinstance(whole, Name) and whole.text:
            return Name(f"{whole.text}.{name}", self._scope)
        return Call(name, self._scope, line, on=UNKNOWN if whole is None else whole)

    def _call(self, node: ast.Call) -> Call:
        if isinstance(node.func, ast.Attribute):
            call = Call(node.func.attr, self._scope, node.lineno, on=self.read(node.func.value) or UNKNOWN)
        elif isinstance(node.func, ast.Name):
            call = Call(node.func.id, self._scope, node.lineno)
        else:  # The result of `guard("x")(view)` is known by its guard.
            inner = self.read(node.func)
            call = Call(inner.name if isinstance(inner, Call) else "", self._scope, node.lineno)
        call.args = self.read_all(node.args)
        call.options = {word.arg or "**": self.read(word.value) for word in node.keywords}
        return self._note(call)

    def _note(self, call: Call) -> Call:
        self._unit.calls.append(call)
        if self._function:
            self._function.calls.append(call)
        return call

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Import(names):
                for name in names:
                    module = name.name if name.asname else name.name.partition(".")[0]
                    self._scope.values[name.asname or module] = Import(module, "", self._unit)
                    self._unit.imports.add(name.name)
                    self._unit.loads += [] if self._function else [Import(name.name, "", self._unit)]
            case ast.ImportFrom(module, names, level):
                self._unit.imports.add(origin := "." * level + (module or ""))
                self._unit.loads += [] if self._function else [Import(origin, n.name, self._unit) for n in names]
                self._unit.stars += [origin for name in names if name.name == "*"]
                self._scope.values.update({n.asname or n.name: Import(origin, n.name, self._unit) for n in names})
            case ast.Assign([ast.Name(name)], ast.Call(wrapper, [ast.Name(inner)])) if name == inner and isinstance(
                wrapped := self._scope.values.get(name), Function
            ):
                wrapped.decorators += self._decorators([wrapper])
            case ast.Assign([ast.Name(name), *_], value):
                self._assign(Member(name, self._unit.at(node.lineno), self.read(value), has_value=True))
            case ast.AnnAssign(ast.Name(name), hint, value):
                source = self._unit.at(node.lineno)
                self._assign(Member(name, source, self.read(value), self.read(hint), has_value=value is not None))
            case ast.AugAssign(ast.Name(name), ast.Add(), value):
                parts = [self._scope.values.get(name, UNKNOWN), self.read(value)]
                self._scope.values[name] = Call("+", self._scope, node.lineno, args=parts)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._define(node)
            case ast.ClassDef():
                self._declare(node)
            case ast.Assert():
                self._note(Call("assert", self._scope, node.lineno))
                self._read_inside(node)
            case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(_, "TYPE_CHECKING")):
                before = len(self._unit.loads)
                self._read_inside(node)
                del self._unit.loads[before:]
            case ast.If(test, body) if self._function and (compared := _comparisons(test)) and _refuses(body):
                for left, operator, right in compared:
                    sides = _Reader(self._scope).read_all([left, right])
                    self._function.refusals.append(Call(operator, self._scope, left.lineno, args=sides))
                self._read_inside(node)
            case _:
                self._read_inside(node)

    def _assign(self, member: Member) -> None:
        if member.has_value:
            self._scope.bind(member.name, member.value)
        if self._owner:
            self._owner.members[member.name] = member

    def _decorators(self, nodes: list[ast.expr]) -> list[Call]:
        found = []
        for node, value in zip(nodes, self.read_all(nodes), strict=True):
            if isinstance(value, Name):
                before, _, name = value.text.rpartition(".")
                value = Call(name, self._scope, node.lineno, on=Name(before, self._scope) if before else None)
            found += [value] if isinstance(value, Call) else []
        return found

    def _define(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        function = Function(node.name, self._unit.at(node.lineno), node.end_lineno or node.lineno)
        function.doc, function.decorators = ast.get_docstring(node) or "", self._decorators(node.decorator_list)
        given, plain = node.args, [*node.args.posonlyargs, *node.args.args]
        defaults = [*[None] * (len(plain) - len(given.defaults)), *given.defaults, *given.kw_defaults]
        function.parameters = [
            Member(arg.arg, self._unit.at(arg.lineno), self.read(default), self.read(arg.annotation), [], bool(default))
            for arg, default in zip([*plain, *given.kwonlyargs], defaults, strict=True)
        ]
        # A method does not see its class's names.
        scope = (self._scope.outer if self._owner and self._scope.outer else self._scope).inner()
        scope.values.update({parameter.name: UNKNOWN for parameter in function.parameters})
        _Reader(scope, function).read_all(node.body)
        self._scope.values[node.name] = function
        self._unit.functions.append(function)
        if self._owner:
            self._owner.methods[node.name] = function
        elif self._function:
            self._function.inner.append(function)

    def _declare(self, node: ast.ClassDef) -> None:
        made = Class(node.name, self._unit.at(node.lineno), self._scope.inner(), ast.get_docstring(node) or "")
        made.bases, made.decorators = self.read_all(node.bases), self._decorators(node.decorator_list)
        _Reader(made.scope, owner=made).read_all(node.body)
        self._scope.values[node.name] = made
        self._unit.classes.append(made)


def _comparisons(test: ast.expr) -> list[tuple[ast.expr, str, ast.expr]]:
    """Those that are each enough to make the test true."""
    match test:
        case ast.BoolOp(ast.Or(), values):
            return [one for value in values for one in _comparisons(value)]
        case ast.BoolOp(ast.And(), [ast.Name(name), ast.Compare(ast.Call(args=[ast.Name(same)])) as rest]):
            return _comparisons(rest) if name == same else []
        case ast.Compare(left, [operator], [right]) if type(operator) in _COMPARISONS:
            return [(left, _COMPARISONS[type(operator)], right)]
    return []


def _refuses(body: list[ast.stmt]) -> bool:
    plain = [node for node in body if not hasattr(node, "body")]
    return any(re.search(known("refusal"), ast.unparse(node), re.IGNORECASE) for node in plain)
