"""What a test hands to the page: the values that it enters and the selectors that it uses, through helpers too."""

import ast
import re
from collections.abc import Iterator

from ...sensors.support.values import PLACEHOLDER
from .sources import rubric
from .syntax import Function, Module, Suite, method

_PAGE = re.compile(r"(^|[._])(page|frame|popup)\d*$")


def entered(suite: Suite, module: Module, node: ast.AST) -> Iterator[ast.expr]:
    """The expressions whose values this node types, selects or puts in a sample record."""
    match node:
        case ast.Assign([ast.Subscript(ast.Attribute(_, "values"))], value):
            yield value
        case ast.Call(func, args, keywords):
            name = module.dotted(func).rpartition(".")[2]
            if name in ("but", "spoiled", "Item"):
                yield from (value for arg in args if isinstance(arg, ast.Dict) for value in arg.values)
            elif _is_played(module, node):
                values = (word.value for word in keywords if word.arg == "value" and name in ("fill", "choose"))
                yield from (value for value in values if not PLACEHOLDER.search(literal(module, value)))
            elif callees := suite.callees(module, node):
                for callee in callees:
                    passed_on = _entered_parameters(suite, callee)
                    yield from (value for key, value in callee.arguments(node).items() if key in passed_on)
            elif method(node) in rubric("enters"):
                yield from args[1:2] if _takes_selector(module, node) else args[:1]
                yield from (word.value for word in keywords if word.arg in rubric("enters_by_keyword"))


def _entered_parameters(suite: Suite, function: Function) -> set[str]:
    if function not in suite.enters:
        suite.enters[function] = set()  # A function that calls itself ends here.
        module = function.module
        values = [module.value(value) for node in ast.walk(function.node) for value in entered(suite, module, node)]
        suite.enters[function] = {value.id for value in values if isinstance(value, ast.Name)}
    return suite.enters[function]


def literal(module: Module, node: ast.expr) -> str:
    """The text of a value that is fixed in the source, or nothing. A blank is the lack of data."""
    match module.value(node):
        case ast.Constant(str() as text) | ast.JoinedStr([ast.Constant(str() as text)]):
            return text.strip()
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            return str(number)
        case ast.List([ast.Constant() as first, *_]) | ast.Tuple([ast.Constant() as first, *_]):
            return literal(module, first)
    return ""


def weak_selector(module: Module, node: ast.AST) -> str:
    """The CSS or XPath by which this node finds an element, or nothing."""
    match node:
        case ast.Call(_, [first, *_]) if method(node) in rubric("locates") or _takes_selector(module, node):
            selector = _template(module.value(first))
        case ast.Assign([ast.Name("rows")], value) if _is_pages(module, module.parents[node]):
            selector = _template(value)
        case _:
            return ""
    is_sturdy = all(re.search(rubric("sturdy_selector"), part.strip()) for part in selector.split(">>"))
    return "" if is_sturdy or selector.startswith("…") else selector


def _template(node: ast.expr) -> str:
    match node:
        case ast.Constant(str() as text):
            return text
        case ast.JoinedStr(parts):
            return "".join(map(_template, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _template(left) + _template(right)
    return "…"


def _takes_selector(module: Module, call: ast.Call) -> bool:
    """`page.fill(selector, value)`, as against `locator.fill(value)`."""
    on_page = isinstance(call.func, ast.Attribute) and _PAGE.search(module.dotted(call.func.value))
    enough = len(call.args) + sum(word.arg in rubric("enters_by_keyword") for word in call.keywords) > 1
    return bool(on_page) and method(call) in rubric("acts") and (enough or method(call) not in rubric("enters"))


def _is_played(module: Module, call: ast.Call) -> bool:
    """Whether this is a written step, in which "{title}" is drawn from the data."""
    player = module.value(call.func.value) if isinstance(call.func, ast.Attribute) else None
    return isinstance(player, ast.Call) and module.dotted(player.func).endswith("acting.Play")


def _is_pages(module: Module, node: ast.AST) -> bool:
    return isinstance(node, ast.ClassDef) and "support.Pages" in map(module.dotted, node.bases)
