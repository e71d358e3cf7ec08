"""JSON and YAML as trees whose mappings know their lines."""

import json
import os
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from json.decoder import JSONArray, JSONObject  # pyright: ignore[reportAttributeAccessIssue]
from json.scanner import py_make_scanner  # pyright: ignore[reportAttributeAccessIssue]
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from ...core.errors import InputError
from ...core.files import read_bytes, read_text

MAX_BYTES = 20_000_000
MAX_DEPTH = 100
MAX_REFERENCED = 2000
MAX_STEPS = 500_000
"""Nodes visited in one contract. Aliases and references let a small file stand for a vast one."""
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_VERSION = re.compile(
    r"""^["']?(?:openapi|swagger)["']?\s*:\s*["']?\d|"(?:openapi"\s*:\s*"3\.|swagger"\s*:\s*"?2\.0\b(?!\.))""", re.M
)
_REFERENCE = re.compile(r"""\$ref["']?\s*:\s*(?:"([^"#]+)|'([^'#]+)|([^\s"'#,}]+))""")
_NUMBER = re.compile(r"[-+]?\d{1,18}(?P<fraction>(\.\d+)?([eE][-+]?\d{1,2})?)")
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


class Node(dict[str, Any]):
    def __init__(self, file: Path, line: int) -> None:
        super().__init__()
        self.file = file
        self.line = line
        self.lines: dict[str, int] = {}

    def node(self, key: str) -> "Node":
        """An empty one where the key holds no mapping."""
        return found if isinstance(found := self.get(key), Node) else Node(self.file, self.line)

    def nodes(self, key: str) -> list["Node"]:
        return [one for one in self.listed(key) if isinstance(one, Node)]

    def listed(self, key: str) -> list[Any]:
        return found if isinstance(found := self.get(key), list) else []

    def number(self, key: str) -> int | float | None:
        """Also one that was put in quotes."""
        found = _scalar(self.text(key))
        return None if isinstance(found, str | bool) else found

    def text(self, key: str) -> str:
        found = self.get(key)
        return (
            " ".join(str(found).split()).encode(errors="replace").decode()
            if isinstance(found, str | int | float)
            else ""
        )


def looks_like_contract(path: Path) -> bool:
    try:
        data = read_bytes(path, MAX_BYTES)
        is_likely = b"openapi" in data or b"swagger" in data or b"\0" in data[:4]  # The last is UTF-16.
        return is_likely and bool(_VERSION.search(read_text(path, MAX_BYTES)))
    except InputError:  # By such a name, its reader should say what is wrong with it.
        return bool(re.search("openapi|swagger", path.name, re.IGNORECASE))


def file_of(reference: str, beside: Path, root: Path) -> Path:
    """Raises `ValueError`, with the cause, for a reference that must not be followed."""
    if re.match(r"[A-Za-z][\w+.-]*:|[/\\]{2}", reference):
        raise ValueError("references are never fetched")
    path = Path(os.path.normpath(beside.parent / unquote(reference)))
    if not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        raise ValueError("it leads out of the project")
    if not os.path.isfile(path):  # noqa: PTH113  Path's own raises for a name that is too long.
        raise ValueError("there is no such file")
    return path


def referenced_files(start: Path, root: Path) -> list[Path]:
    """The files that a contract may draw on, found without parsing it."""
    found = [start]
    for path in found:
        with suppress(InputError):
            for reference in {"".join(parts) for parts in _REFERENCE.findall(read_text(path, MAX_BYTES))}:
                with suppress(ValueError):
                    if len(found) <= MAX_REFERENCED and (part := file_of(reference, path, root)) not in found:
                        found.append(part)
    return sorted(found[1:])


def read_tree(path: Path) -> Any:
    """Raises `ValueError`, with the cause and without a word of the file, for one that is not well formed."""
    text = read_text(path, MAX_BYTES)
    if not text.strip():
        raise ValueError("it is empty")
    try:
        if path.suffix.lower() == ".json":
            return _Json(path, text).decode(text)
        return _from_events(path, yaml.parse(text, _LOADER))
    except json.JSONDecodeError as error:
        raise ValueError(f"its JSON is broken or cut short at line {error.lineno}") from None
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it has a forbidden character")
        if "nesting depth" in str(problem):
            raise ValueError(_TOO_DEEP) from None
        raise ValueError(f"its YAML is broken{f' at line {mark.line + 1}' if mark else ''} ({problem})") from None


class _Json(json.JSONDecoder):
    """The standard parser, in the form that lets its steps be watched."""

    def __init__(self, path: Path, text: str) -> None:
        super().__init__(strict=False)
        self._path = path
        self._breaks = [found.start() for found in re.finditer("\n", text)]
        self._depth = 0
        self.parse_object = self._object
        self.parse_array = lambda *given: self._deeper(JSONArray, *given)
        self.scan_once = py_make_scanner(self)

    def _deeper(self, parse: Callable[..., Any], *given: Any) -> Any:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
        parsed = parse(*given)
        self._depth -= 1
        return parsed

    def _object(self, at: tuple[str, int], strict: bool, scan: Callable[..., Any], *_: Any) -> tuple[Node, int]:
        node, lines = Node(self._path, bisect_left(self._breaks, at[1] - 1) + 1), []

        def noting(text: str, index: int) -> Any:
            lines.append(bisect_left(self._breaks, text.rindex(":", 0, index)) + 1)
            return scan(text, index)

        pairs, end = self._deeper(JSONObject, at, strict, noting, None, list)
        for (key, value), line in zip(pairs, lines, strict=True):
            node[key], node.lines[key] = value, line
        return node, end


def _from_events(path: Path, events: Iterator[Any]) -> Any:
    """An alias shares its node, so only a merge can make a file grow in memory."""
    anchors: dict[str, Any] = {}
    copied = 0

    def build(event: Any, depth: int) -> Any:
        nonlocal copied
        if depth > MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise ValueError(f"the alias at line {event.start_mark.line + 1} has no anchor before it")
            return anchors[event.anchor]
        if isinstance(event, yaml.ScalarEvent):
            built = event.value if event.style else _scalar(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            built = [build(item, depth + 1) for item in until_end()]
        else:
            built = Node(path, event.start_mark.line + 1)
            for key in until_end():
                name, value = build(key, depth + 1), build(next(events), depth + 1)
                copied += _put(built, getattr(key, "value", name), value, key.start_mark.line + 1)
                if copied > MAX_STEPS:
                    raise ValueError(f"its merged aliases unfold to over {MAX_STEPS:,} parts")
        anchors[event.anchor] = built
        return built

    def until_end() -> Iterator[Any]:
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            yield event

    first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
    return first and build(first, 1)


def _put(node: Node, key: object, value: Any, line: int) -> int:
    """Gives the number of keys that it went through for a merge."""
    if key != "<<":
        if isinstance(key, str):
            node[key], node.lines[key] = value, line
        return 0
    merged = [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, Node)]
    for one in {id(one): one for one in merged}.values():
        for name in [name for name in one if name not in node]:
            node[name], node.lines[name] = one[name], one.lines[name]
    return sum(map(len, merged))


def _scalar(text: str) -> Any:
    """As YAML 1.2 reads it, which OpenAPI asks for: `no` and `on` are words."""
    if number := _NUMBER.fullmatch(text):
        return float(text) if number["fraction"] else int(text)
    return _CONSTANTS.get(text.lower(), text)
