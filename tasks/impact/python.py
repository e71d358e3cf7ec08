"""Which lines of a Python file a run must reach before it can tell the file from a later version.

The two syntax trees are compared block by block. Up to the first difference in a block, both versions do the same. So
a run that never comes to the old statement at that place cannot see the change.
"""

import ast
import warnings
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

_BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_NAMED = (*_FUNCTIONS, ast.ClassDef)
_MAX_PAIRS = 1_000_000
"""Of equal statements in the two versions of a block. The comparison looks at each."""


class Place(NamedTuple):
    ways_in: list[int]
    """Old lines, of which each is run before the one that precedes it here. Empty if loading the file is enough."""
    line: int
    """Of the change, in the new file."""
    owner: str = ""
    """The function or class at the top of the file in whose functions it lies."""


def places_of(old: str, new: str) -> list[Place] | None:
    """None if either is not Python that can be read, or they repeat themselves too often to be compared."""
    try:
        with warnings.catch_warnings(action="ignore"):
            before, after = ast.parse(old), ast.parse(new)
            compile(after, "", "exec", dont_inherit=True)  # Which refuses more than the parser does.
        return list(_in_block(before.body, after.body, Place([], 1), "", _names(before)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _in_block(old: list[Any], new: list[Any], outer: Place, top: str, taken: set[str] | None = None) -> Iterator[Place]:
    old, new = _without_notes(old), _without_notes(new)
    old_heads, new_heads = list(map(_head, old)), list(map(_head, new))
    if sum(map(Counter(old_heads).__getitem__, new_heads)) > _MAX_PAIRS:
        raise ValueError
    edits = SequenceMatcher(None, old_heads, new_heads, autojunk=False).get_opcodes()
    for edit, start, end, new_start, new_end in edits:
        added = new[new_start:new_end]
        if edit == "equal":
            for before, after in zip(old[start:end], added, strict=True):
                yield from _within(before, after, outer, top)
        elif edit != "insert" or taken is None or not all(_is_inert(one, taken) for one in added):
            reached = [_line(one) for one in old[start : start + 1] or old[-1:]]
            near = [_line(one) for one in new[new_start : new_start + 1] or new[-1:]]
            yield Place(reached + outer.ways_in, next(iter(near), outer.line), outer.owner)


def _within(before: Any, after: Any, outer: Place, top: str) -> Iterator[Place]:
    top = top or (before.name if isinstance(before, _NAMED) else "")
    is_function = isinstance(before, _FUNCTIONS)
    here = Place([_line(before), *outer.ways_in], _line(after), top if is_function else outer.owner)
    if is_function and _rebinds(before, after):
        yield here._replace(ways_in=[*map(_line, _without_notes(before.body)[:1]), *here.ways_in])
    for block in _BLOCKS:
        if isinstance(statements := getattr(before, block, None), list):
            yield from _in_block(statements, getattr(after, block), here, top)


def _head(statement: Any) -> str:
    """All of it but the blocks within."""
    fields = (value for name, value in ast.iter_fields(statement) if name not in _BLOCKS)
    parts = (part for value in fields for part in (*(value if isinstance(value, list) else [value]), "|"))
    return " ".join([type(statement).__name__, *(ast.dump(p) if isinstance(p, ast.AST) else repr(p) for p in parts)])


def _line(statement: Any) -> int:
    return (statement.pattern if isinstance(statement, ast.match_case) else statement).lineno


def _without_notes(block: list[Any]) -> list[Any]:
    return [one for one in block if not (isinstance(one, ast.Expr) and isinstance(one.value, ast.Constant))]


def _names(tree: ast.AST) -> set[str]:
    words = (getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "name", "asname"))
    return {word for word in words if isinstance(word, str)}


def _is_inert(statement: ast.AST, taken: set[str]) -> bool:
    """A new function that hides no name does nothing until a changed line calls it."""
    if not isinstance(statement, _FUNCTIONS) or statement.decorator_list or statement.name.startswith("__"):
        return False
    runs_at_once = any(isinstance(node, ast.Call) for node in ast.walk(statement.args))
    return statement.name not in taken and "*" not in taken and not runs_at_once


def _rebinds(before: ast.AST, after: ast.AST) -> bool:
    """Whether a line changes what the function's other lines mean, wherever it stands."""

    def traits(function: ast.AST) -> tuple[object, set[str]]:
        nodes = list(ast.walk(function))
        declared = {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
        bound = {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}
        bound |= {(node.asname or node.name).partition(".")[0] for node in nodes if isinstance(node, ast.alias)}
        bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        bound |= {str(node.name) for node in nodes[1:] if isinstance(node, (*_NAMED, ast.ExceptHandler, ast.MatchAs))}
        return (declared, any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)), bound

    (old_kind, old_bound), (new_kind, new_bound) = traits(before), traits(after)
    read = [{node.id for node in ast.walk(one) if isinstance(node, ast.Name)} for one in (before, after)]
    return old_kind != new_kind or bool((old_bound ^ new_bound) & read[0] & read[1])
