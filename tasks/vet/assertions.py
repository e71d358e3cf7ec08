"""Whether a piece of a test can fail it, here or in a helper that it calls."""

import ast

from .sources import rubric
from .syntax import Def, Function, Module, Suite, method

_CATCHES = ("AssertionError", "Exception", "BaseException")


def can_fail(suite: Suite, module: Module, block: ast.AST, seen: set[Function] | None = None) -> bool:
    seen = set() if seen is None else seen
    for node in ast.walk(block):
        if not isinstance(node, ast.Assert | ast.Raise | ast.Call) or _is_swallowed(module, node):
            continue
        if _asserts(module, node):
            return True
        for callee in suite.callees(module, node) if isinstance(node, ast.Call) else []:
            if callee not in seen:
                seen.add(callee)
                if can_fail(suite, callee.module, callee.node, seen):
                    return True
    return False


def _asserts(module: Module, node: ast.AST) -> bool:
    match node:
        case ast.Assert(test):
            return not _always_true(module, test)
        case ast.Raise(ast.Call(raised) | raised):
            return raised is not None and module.dotted(raised) == "AssertionError"
        case ast.Call(ast.Attribute(subject, name)) if name.startswith(("to_", "not_to_")):
            made = module.value(subject)
            maker = module.dotted(made.func) if isinstance(made, ast.Call) else ""
            forgotten = maker.startswith("playwright.async_api") and isinstance(module.parents[node], ast.Expr)
            return "expect" in maker.split(".") and not forgotten  # Without `await`, nothing is checked.
        case ast.Call(func):
            return module.dotted(func) in rubric("fails") or module.dotted(func).startswith("self.assert")
    return False


def _always_true(module: Module, test: ast.expr) -> bool:
    match module.value(test):
        case ast.Constant(value):
            return bool(value)
        case ast.Tuple([_, *_]):  # assert (condition, "message")
            return True
        case ast.BoolOp(ast.Or(), values):
            return any(isinstance(value, ast.Constant) and value.value for value in values)
        case ast.Compare(ast.Name() | ast.Constant() as left, [ast.Eq() | ast.Is()], [right]):
            return ast.dump(left) == ast.dump(right)
        case ast.Attribute(_, name):  # assert link.is_visible
            return name.startswith("is_") and name in rubric("acts")
        case found:  # A locator is true whether or not it finds anything.
            return method(found) == "locator" or method(found).startswith("get_by_")


def _is_swallowed(module: Module, node: ast.AST) -> bool:
    for parent in module.ancestors(node):
        if isinstance(parent, Def):
            break
        if isinstance(parent, ast.Try) and node in parent.body and any(_hides(module, h) for h in parent.handlers):
            return True
        for item in parent.items if isinstance(parent, ast.With) else []:
            match item.context_expr:
                case ast.Call(func, caught) if module.dotted(func) == "contextlib.suppress":
                    if any(module.dotted(kind) in _CATCHES for kind in caught):
                        return True
        node = parent
    return False


def _hides(module: Module, handler: ast.ExceptHandler) -> bool:
    caught = handler.type is None or any(module.dotted(kind) in _CATCHES for kind in ast.walk(handler.type))
    return caught and not any(isinstance(node, ast.Raise) or _asserts(module, node) for node in ast.walk(handler))
