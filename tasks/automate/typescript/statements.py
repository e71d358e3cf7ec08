"""Python statements as TypeScript: calls, assignments, assertions, `with` and `return`."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from .counterparts import NoCounterpart, camel
from .expressions import Code, Expressions, unsupported
from .source import block


@dataclass
class Block(Expressions):
    lasting: Collection[str] = ()
    """The Python variables that outlive the block that sets them."""
    declared: dict[tuple[str, str], str] = field(default_factory=dict)
    """The variable for each of those, by its name and type. They are declared outside every block."""

    def run(self, statements: list[ast.stmt]) -> list[str]:
        for statement in statements:
            self._statement(statement)
        return self.lines

    def function(self, statements: list[ast.stmt]) -> str:
        """The type that it returns."""
        if isinstance(last := statements[-1], ast.Return) and last.value:
            self.run(statements[:-1])
            code = self.expression(last.value)
            self.waits |= code.pending
            self.lines.append(f"return {code.text};")
            self.mention(code.type)
            return code.type
        self.run(statements)
        return "void"

    def mention(self, kind: str) -> None:
        self.uses |= set(re.findall(r"\b[A-Z]\w*", kind)) - {"Promise", "Record", "RegExp"}

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                return
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id="declared"), attr="sustain"))):
                return  # It only prolongs a sabotage.
            case ast.Expr(value=ast.Call() as call):
                line = self.wait_for(self.expression(call))
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                line = self._assignment(name, self.expression(value))
            case ast.Assign(targets=[ast.Subscript(value=ast.Attribute()) as target], value=value):
                assigned = self.value(value)
                line = f"{self.value(target).text} = {assigned.text}"
            case ast.Assert(test=test, msg=None):
                line = self._assertion(test)
            case ast.With(items=[ast.withitem(context_expr=ast.Call() as call, optional_vars=None)], body=body):
                if outer := [name for name in stored(body) if name in self.variables]:
                    raise NoCounterpart(f"{outer[0]} to be set again inside a `with`")
                line = self.wait_for(self.call(call, f"async () => {block(self.inner().run(body))}"))
            case _:
                raise unsupported(node)
        self.lines.append(f"{line};")

    def _assignment(self, name: str, code: Code) -> str:
        if code.type in ("void", "function", "object", "null"):
            raise NoCounterpart(f"a variable that holds {code.type}")
        if name in self.lasting:
            # Python's `seen` is now a list and now a page. Here each is a variable of its own.
            if (name, code.type) not in self.declared:
                self.declared[name, code.type] = self.fresh_name(camel(name))
                self.mention(code.type)
            target = variable = self.declared[name, code.type]
        else:
            target = f"const {(variable := self.fresh_name(camel(name)))}"
        self.variables[name] = Code(variable, code.type)
        return f"{target} = {self.wait_for(code)}"

    def _assertion(self, test: ast.expr) -> str:
        self.uses.add("expect")
        match test:
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq() as sign], comparators=[right]):
                acts = any(isinstance(part, ast.Call) for part in ast.walk(right))
                found, wanted = self.value(left) if acts else self.expression(left), self.expression(right)
                negation = ".not" if isinstance(sign, ast.NotEq) else ""
                return f"expect({self.wait_for(found)}){negation}.toEqual({self.wait_for(wanted)})"
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return f"expect({self._truth(operand)}).toBe(false)"
            case _:
                return f"expect({self._truth(test)}).toBe(true)"

    def _truth(self, node: ast.expr) -> str:
        """The two languages disagree on what else counts as true."""
        if (code := self.expression(node)).type != "boolean":
            raise NoCounterpart(f"the truth of a {code.type}")
        return self.wait_for(code)


def stored(statements: list[ast.stmt]) -> list[str]:
    return [name for statement in statements for name in names(statement, ast.Store)]


def names(statement: ast.stmt, context: type[ast.expr_context]) -> list[str]:
    return [node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, context)]
