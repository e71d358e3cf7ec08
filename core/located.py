"""Reading a YAML file into a record, with errors that name the line and the key."""

import difflib
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .editable import StrictLoader
from .errors import InputError
from .files import read_text
from .versions import require_known

R = TypeVar("R", bound=BaseModel)
Key = tuple[str | int, ...]
_MAX_PROBLEMS = 5


class Misplaced(ValueError):
    """Raised by a record's validator about a key below that record."""

    def __init__(self, message: str, *key: str | int) -> None:
        super().__init__(message)
        self.key = key


def load_located(path: Path, kind: type[R], code: str, *, then: str) -> R:
    lines: dict[Key, int] = {(): 1}
    try:
        text = read_text(path)
        if root := yaml.compose(text, StrictLoader):
            _index(root, (), lines, set())
        data = yaml.load(text, StrictLoader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        # The error's own text quotes the line, which may be one where somebody put a password.
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it cannot be read")
        line = mark.line + 1 if mark else 1
        message = f"{path.name}:{line} is not valid YAML: {problem}."
        raise InputError(code, message, then=then, path=path.name, line=line) from None
    require_known(data, path.name)
    try:
        return kind.model_validate({} if data is None else data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")[:_MAX_PROBLEMS]
        keys = [_key(problem, lines) for problem in problems]
        said = [
            f"{path.name}:{lines[key]}: {_dotted(key) or 'the file'} {_explain(problem, kind)}."
            for key, problem in zip(keys, problems, strict=True)
        ]
        details = {"path": path.name, "line": lines[keys[0]], "keys": list(map(_dotted, keys))}
        raise InputError(code, " ".join(said), then=then, **details) from None


def _index(node: yaml.Node, key: Key, lines: dict[Key, int], seen: set[int]) -> None:
    """Notes the line of every key. Refuses what would make the file mean something else than it reads."""
    if id(node) in seen:
        raise yaml.MarkedYAMLError(problem="an alias repeats this; write it out", problem_mark=node.start_mark)
    seen.add(id(node))
    if isinstance(node, yaml.MappingNode):
        parts = [(str(name.value), name, value) for name, value in node.value]
    else:
        parts = [(n, item, item) for n, item in enumerate(node.value if isinstance(node, yaml.SequenceNode) else [])]
    for name, start, value in parts:
        if (*key, name) in lines:
            raise yaml.MarkedYAMLError(problem=f"{name} is given twice", problem_mark=start.start_mark)
        lines[*key, name] = start.start_mark.line + 1
        _index(value, (*key, name), lines, seen)


def _key(problem: ErrorDetails, lines: dict[Key, int]) -> Key:
    """The parts of a problem's location that stand in the file. The others are pydantic's, or are missing."""
    key: Key = ()
    for part in (*problem["loc"], *getattr(problem.get("ctx", {}).get("error"), "key", ())):
        key = (*key, part) if (*key, part) in lines else key
    return key


def _dotted(key: Key) -> str:
    return ".".join(str(part + 1 if isinstance(part, int) else part) for part in key)


def _explain(problem: ErrorDetails, kind: type[BaseModel]) -> str:
    match problem["type"]:
        case "missing":
            return f"needs the key {problem['loc'][-1]}"
        case "extra_forbidden":
            schema: dict[str, Any] = kind.model_json_schema()
            known = {name for part in (schema, *schema["$defs"].values()) for name in part.get("properties", {})}
            close = difflib.get_close_matches(name := str(problem["loc"][-1]), known - {name}, n=1)
            return "is not a key here" + (f"; perhaps {close[0]} is meant" if close else "")
        case "model_type" | "dict_type":
            return "must hold keys and values"
        case "string_type" if problem["input"] is None:
            return "has no value"
        case "string_type":
            return "must be text; put it in quotes if it starts with a brace or holds a colon"
        case "value_error":
            return problem["msg"].removeprefix("Value error, ")
        case _:
            return f"is wrong: {problem['msg']}"
