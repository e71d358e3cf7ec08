"""Records kept as YAML, one a file, because people edit them."""

import difflib
import re
from collections.abc import Hashable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from .errors import InputError
from .files import MAX_BYTES, read_text
from .record import Record
from .versions import require_known

R = TypeVar("R", bound=Record)
_MAX_DEPTH = 100


class StrictLoader(yaml.SafeLoader):
    """Refuses a key given twice, where YAML readers silently keep the last; and what would take long to unfold."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._depth = self._size = self._repeated = 0
        self._sizes: dict[int, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: int) -> yaml.Node | None:
        event, before = self.peek_event(), self._size
        if self._depth > _MAX_DEPTH:
            raise yaml.MarkedYAMLError(problem=f"it is over {_MAX_DEPTH} levels deep", problem_mark=event.start_mark)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if isinstance(event, yaml.AliasEvent):
            self._size += self._sizes.get(id(node), MAX_BYTES + 1)  # Only what holds itself has no size yet.
            self._repeated += self._size - before
        else:
            self._size += 10 + len(getattr(event, "value", ""))
            self._sizes[id(node)] = self._size - before
        if self._repeated > MAX_BYTES:
            raise yaml.MarkedYAMLError(problem="its aliases repeat too much", problem_mark=event.start_mark)
        return node

    def construct_document(self, node: yaml.Node) -> Any:
        try:
            return super().construct_document(node)
        except (LookupError, AttributeError, TypeError):
            raise yaml.MarkedYAMLError(problem="a value does not fit its tag, such as !!int") from None

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


class _TextLoader(StrictLoader):
    """Leaves it to the record what is a number, so that the ids 007 and 1.10 stay as they were typed."""


for _kind in ("int", "float", "bool", "timestamp"):
    _TextLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", _TextLoader.construct_scalar)


class _Dumper(yaml.SafeDumper):
    def represent_lines(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_lines)


def to_yaml(record: Record, heading: str, *, leave_out: set[str] | None = None, sparse: bool = False) -> str:
    """With `sparse`, what has its usual value is not written, but for the version."""
    content = record.model_dump(mode="json", include={"version"}) if sparse else {}
    content |= record.model_dump(mode="json", exclude=leave_out, exclude_defaults=sparse)
    comment = "".join(f"# {line}\n" for line in heading.splitlines())
    return comment + yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=116)


def from_yaml(kind: type[R], path: Path, project: Path, **given: object) -> R:
    return parse_yaml(kind, read_text(path), path.relative_to(project).as_posix(), **given)


def parse_yaml(kind: type[R], text: str, name: str, /, **given: object) -> R:
    """`given` are the fields that the file's place decides. The error's code is the kind's, as in `charter_invalid`."""
    code = f"{kind.__name__.lower()}_invalid"

    def invalid(message: str) -> InputError:
        return InputError(code, message, then=f"edit {name}", path=name)

    try:
        data = yaml.load(text, _TextLoader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it cannot be read")
        raise invalid(f"{name}{f':{mark.line + 1}' if mark else ''} is not valid YAML: {problem}.") from None
    if not isinstance(data, dict):
        raise invalid(f"{name} must hold keys and values.")
    require_known(data, name, kind.model_fields["version"].default)
    if re.fullmatch(r"\d{1,9}", str(data.get("version"))):
        data["version"] = int(data["version"])
    try:
        return kind.model_validate({key: value for key, value in data.items() if value is not None} | given)
    except ValidationError as error:
        raise invalid(f"{name}: {explained(kind, error)}") from None


def explained(kind: type[Record], error: ValidationError) -> str:
    return " ".join(_explain(kind, problem) for problem in error.errors()[:3])


def _explain(kind: type[Record], problem: ErrorDetails) -> str:
    key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    if problem["type"] == "missing":
        return f"Add the required key {key}."
    if problem["type"] == "extra_forbidden":
        close = difflib.get_close_matches(key, kind.model_fields, n=1)
        return f"The key {key} is unknown." + "".join(f" Did you mean {one}?" for one in close)
    return f"{key}: " * bool(key) + f"{problem['msg'].removeprefix('Value error, ')}."
