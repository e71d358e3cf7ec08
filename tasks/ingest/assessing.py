"""A project's files as an assessment needs them: all of them, and which modules load which."""

import posixpath
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError
from .code import Unit, outline
from .code.codebase import Codebase
from .code.outline import Import
from .naming import cues
from .sources import SourceFile, Sources

_SUITE = "e2e"


def all_files(project: Path, exclude: Sequence[str]) -> list[SourceFile]:
    """With the tests in `e2e/`, which ingest leaves to Surveyor. A part of the files would pass for the whole."""
    sources = Sources(project, exclude=exclude)
    if sources.left:
        message = f"Not every file can be listed. {sources.left[0]} Leave some out with ingest.exclude."
        raise InputError("too_many_files", message, then="edit surveyor.yaml")
    own = [
        file for file in Sources(project, [_SUITE], exclude).files if file.path.suffix == ".py" and holds_tests(file)
    ]
    return sorted({file.name: file for file in (*sources.files, *own)}.values(), key=lambda file: file.name)


def holds_tests(file: SourceFile) -> bool:
    """As against the fixtures and applications beside them."""
    name = file.path.name.lower()
    return name != "conftest.py" and (name.endswith(".feature") or bool(re.search(cues("test_files"), name)))


def loaded_by(files: Sequence[SourceFile]) -> dict[str, set[str]]:
    """For each file that can be parsed, those of the others that it imports as it is loaded."""
    units = []
    for file in files:
        with suppress(InputError):
            units.append(outline(file))
    codebase, paths = Codebase(units), {unit.path for unit in units}
    found = {unit: (_imported(codebase, one, paths) for one in unit.loads) for unit in units if not unit.unparsed}
    return {
        unit.path: {other.path for other in others if other and other is not unit} for unit, others in found.items()
    }


def _imported(codebase: Codebase, one: Import, paths: set[str]) -> Unit | None:
    """A guess could make a cycle of two modules that only share a name with a library."""
    module, is_relative = one.module, one.module.startswith(".")
    if one.unit.language != "python":
        return codebase.module(module, one.unit) if module.startswith((".", "@/", "~/")) else None
    if module.partition(".")[0] in sys.stdlib_module_names:
        return None
    for name in [f"{module}{'.' * (not module.endswith('.'))}{one.name}"] * bool(one.name) + [module]:
        if found := codebase.module(name, one.unit):
            parts = found.path.removesuffix("/__init__.py").split("/")
            top = posixpath.join("", *parts[: -len(name.split("."))])
            if is_relative or posixpath.join(top, "__init__.py") not in paths:
                return found
    return None
