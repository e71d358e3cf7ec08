"""Following a contract's `$ref`s, within the project and never over the network."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...core.errors import InputError
from ...core.record import Source
from ...sensors.redaction import Redactor
from .sources import SourceFile, refusal
from .trees import MAX_DEPTH, MAX_REFERENCED, Node, file_of, read_tree


class References:
    def __init__(self, file: SourceFile, document: Node) -> None:
        self._file = file
        self._trees: dict[Path, Any] = {file.path: document}
        self._names: dict[Path, str] = {}
        self._targets: dict[tuple[Path, str], Node | None] = {}
        self.problems: dict[str, str] = {}
        """For each reference that was not followed, where it first stands and why."""

    def source(self, node: Node, key: str = "") -> Source:
        if node.file not in self._names:
            relative = os.path.relpath(node.file, self._file.path.parent)
            self._names[node.file] = Path(os.path.normpath(Path(self._file.name).parent / relative)).as_posix()
        return Source(path=self._names[node.file], line=node.lines.get(key, node.line))

    def trail(self, node: Node) -> list[Node]:
        """The node, what it refers to, and so on until a circle closes."""
        trail, seen = [node], {id(node)}
        while (target := self.target(trail[-1])) is not None and id(target) not in seen:
            if len(trail) > MAX_DEPTH:
                cause = f"{self.source(node)} starts a chain of over {MAX_DEPTH} references"
                raise refusal(self._file, cause, "file_too_large")
            trail.append(target)
            seen.add(id(target))
        return trail

    def follow(self, node: Node) -> Node:
        return self.trail(node)[-1]

    def target(self, node: Node) -> Node | None:
        if not isinstance(reference := node.get("$ref"), str):
            return None
        if (node.file, reference) not in self._targets:
            self._targets[node.file, reference] = self._find(node, reference)
        return self._targets[node.file, reference]

    def _find(self, node: Node, reference: str) -> Node | None:
        name, _, pointer = reference.partition("#")
        try:
            return self._at(self._tree(file_of(name, node.file, self._file.root) if name else node.file), pointer)
        except ValueError as cause:
            shown = Redactor().text(reference)
            self.problems.setdefault(shown, f"{self.source(node, '$ref')}: {shown} was not followed: {cause}.")
            return None

    def _tree(self, path: Path) -> Any:
        if path not in self._trees:
            if len(self._trees) > MAX_REFERENCED:
                raise ValueError(f"a contract may draw on {MAX_REFERENCED:,} files")
            try:
                self._trees[path] = read_tree(path)
            except (ValueError, InputError) as error:
                self._trees[path] = ValueError(str(error).replace(str(path), path.name).rstrip("."))
        if isinstance(tree := self._trees[path], ValueError):
            raise tree
        return tree

    @staticmethod
    def _at(tree: Any, pointer: str) -> Node:
        if pointer[:1] not in ("", "/"):
            raise ValueError("it names an anchor, and only JSON pointers are read")
        for step in (unquote(one).replace("~1", "/").replace("~0", "~") for one in pointer.split("/")[1:]):
            if isinstance(tree, list):
                tree = {str(index): item for index, item in enumerate(tree)}
            tree = tree.get(step) if isinstance(tree, dict) else None
        if not isinstance(tree, Node):
            raise ValueError("nothing stands there")
        return tree
