"""The locators in a page object's source, whether Surveyor wrote them or a person did."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...core.moves import Target
from .suite import SUITE

PAGES = f"{SUITE}/pages"
_ROOTS = {"self.page": "page", "self.row(item)": "row", "row": "row"}
_FINDERS = {"get_by_label": "label", "get_by_placeholder": "placeholder", "get_by_text": "text"}


@dataclass(frozen=True)
class Written:
    target: Target
    node: ast.expr
    root: str
    """The source of what it is sought in."""


def locators_in(source: str) -> list[Written]:
    """Those that a `Target` can stand for. A file that is not Python has none."""
    with suppress(SyntaxError, ValueError):
        return list(_outermost(ast.parse(source.removeprefix("\ufeff"))))
    return []


def targets_written_in(root: Path) -> list[Target]:
    sources = (file.read_text(encoding="utf-8", errors="replace") for file in sorted((root / PAGES).glob("*.py")))
    return [written.target for source in sources for written in locators_in(source)]


def _outermost(node: ast.AST) -> Iterator[Written]:
    if isinstance(node, ast.expr) and (written := _read(node)):
        yield written
    else:
        for child in ast.iter_child_nodes(node):
            yield from _outermost(child)


def _read(whole: ast.expr) -> Written | None:
    node, nth, frames = whole, None, list[str]()
    match node:
        case ast.Attribute(value=inner, attr="first"):
            node, nth = inner, 0
        case ast.Call(func=ast.Attribute(value=inner, attr="nth"), args=[ast.Constant(value=int(number))]):
            node, nth = inner, number
    if not (
        isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and (how := _how(node.func.attr, node))
    ):
        return None
    scope = node.func.value
    while frame := _frame(scope):
        scope, frames = frame[0], [frame[1], *frames]
    if (root := ast.unparse(scope)) not in _ROOTS:
        return None
    return Written(Target.model_validate(how | {"nth": nth, "frames": frames, "scope": _ROOTS[root]}), whole, root)


def _frame(node: ast.expr) -> tuple[ast.expr, str] | None:
    match node:
        case ast.Attribute(
            attr="content_frame",
            value=ast.Call(func=ast.Attribute(value=outer, attr="locator"), args=[ast.Constant(value=str(selector))]),
        ):
            return outer, selector
    return None


def _how(method: str, call: ast.Call) -> dict[str, object] | None:
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    exact = ast.unparse(keywords.pop("exact", ast.Constant(False))) == "True"
    match method, call.args, list(keywords):
        case "locator", [ast.Constant(value=str(selector))], []:
            return {"by": "css", "value": selector}
        case "get_by_role", [ast.Constant(value=str(role))], []:
            return {"by": "role", "value": role}
        case "get_by_role", [ast.Constant(value=str(role))], ["name"] if name := _name(keywords["name"], exact):
            return {"by": "role", "value": role} | name
        case _, [words], [] if method in _FINDERS and (name := _name(words, exact)):
            return {"by": _FINDERS[method], "value": ""} | name
    return None


def _name(node: ast.expr, exact: bool) -> dict[str, object] | None:
    match node:
        case ast.Constant(value=str(text)) if exact:
            return {"name": text}
        case ast.Call(func=ast.Attribute(attr="compile"), args=[ast.Constant(value=str(pattern))], keywords=[]):
            return {"name": pattern, "name_is_pattern": True}
    return None
