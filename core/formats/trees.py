"""YAML as a tree of texts with their lines. Nothing is converted, so `1.10` and `no` stay as they were typed."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from ..files import read_text
from .guards import MAX_DEPTH, MAX_TEXT_BYTES, too_deep, too_large, unreadable

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("~", "null", "Null", "NULL")


@dataclass(frozen=True)
class Node:
    line: int
    key: str = ""
    text: str = ""
    children: tuple["Node", ...] = ()
    """A list's items, which have no keys, or a mapping's values, among which a key may repeat."""


def read_trees(path: Path) -> list[Node]:
    """One for each document in the file."""
    text = read_text(path, MAX_TEXT_BYTES)
    try:
        depth = 0
        for event in yaml.parse(text, _LOADER):  # The composer recurses, in C, with no limit of its own.
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise too_deep(path)
        builder = _Builder(path)
        return [builder.node(root, "", root.start_mark.line + 1, 0) for root in yaml.compose_all(text, _LOADER)]
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it cannot be read")
        if "nesting depth" in str(problem):
            raise too_deep(path) from None
        line = mark.line + 1 if mark else 1
        raise unreadable(path, f"is not valid YAML at line {line}: {problem}.", line=line) from None


def _key(node: yaml.Node) -> str:
    """A list or a mapping as a key, as in a template's `{{ name }}`, names nothing."""
    return node.value if isinstance(node, yaml.ScalarNode) else "?"


class _Builder:
    """Writes out aliases, as long as the result is no larger than a file may be."""

    def __init__(self, path: Path) -> None:
        self._path, self._room = path, MAX_TEXT_BYTES

    def node(self, node: yaml.Node, key: str, line: int, depth: int) -> Node:
        self._room -= 10 + len(node.value) * isinstance(node, yaml.ScalarNode)
        if self._room < -MAX_TEXT_BYTES:
            raise too_large(self._path, "is too large once its aliases are written out")
        if depth > MAX_DEPTH:
            raise too_deep(self._path)
        if isinstance(node, yaml.ScalarNode):
            return Node(line, key, "" if node.value in _NULLS and not node.style else node.value.strip())
        if isinstance(node, yaml.SequenceNode):
            items = (self.node(item, "", item.start_mark.line + 1, depth + 1) for item in node.value)
            return Node(line, key, children=tuple(items))
        values = [self.node(held, _key(name), name.start_mark.line + 1, depth + 1) for name, held in node.value]
        own = [one for one in values if one.key != "<<"]
        taken = {one.key for one in own}
        merged = [part for one in values if one.key == "<<" for part in one.children if part.key not in taken]
        return Node(line, key, children=(*own, *merged))
