"""The way back: from anything that a person has in hand to the requirements that it serves."""

import difflib
import os
import re
from pathlib import Path

from ...core.assets import Assets
from ...core.errors import InputError
from ...core.matrix import Link, Matrix, Orphan, Row
from ...core.results import Run
from ...core.workspace import Workspace
from .chain import evidence_links, result_link


def find(matrix: Matrix, what: str, workspace: Workspace) -> tuple[Matrix, list[Link]]:
    """The rows and orphans that are reached, and the links through which they are.

    `what` is an id, a name, a file, a folder or `file:line`. A requirement comes with those whose parent it is.
    """
    rows = matrix.requirements
    named = [row for row in rows if row.id == what] or [row for row in rows if row.id.casefold() == what.casefold()]
    if named:
        return Matrix(requirements=[*named, *(row for row in rows if row.parent == named[0].id)]), []
    path, line = _place(what, workspace.project)
    links = [*(link for row in rows for link in row.links), *matrix.orphans]
    hits = [link for link in links if _is_called(link, what)] or _at(links, path, line)
    hit = set(map(id, hits))
    further = set() if hits else _sourced(rows, path, line) or _used_by(workspace, path) or _ran(workspace, what, path)
    reached = Matrix(
        requirements=[row for row in rows if row.id in further or any(id(link) in hit for link in row.links)],
        orphans=[orphan for orphan in matrix.orphans if id(orphan) in hit],
    )
    if not (reached.requirements or reached.orphans):
        close = difflib.get_close_matches(what, [*(row.id for row in rows), *(link.name for link in links)], n=1)
        hint = f"Did you mean {close[0]}?" if close else "Give an id, a test's name, a route or a path."
        raise InputError("not_traced", f"Nothing in the matrix is called {what}. {hint}", then="surveyor trace")
    return reached, hits


def _place(what: str, project: Path) -> tuple[str, int]:
    found = re.fullmatch(r"(?s)(.*?)(?::(\d{1,9}))?", what)
    assert found
    return Path(os.path.relpath(project / found[1], project)).as_posix(), int(found[2] or 0)


def _is_called(link: Link, what: str) -> bool:
    names = (link.name, f"{link.path}::{link.name}", re.split("::| › ", link.name)[-1])
    return what.removeprefix("./") in filter(None, (*names, link.requirement if isinstance(link, Orphan) else ""))


def _is_in(file: str, path: str) -> bool:
    return f"{file}/".startswith(f"{path}/")


def _at(links: list[Link], path: str, line: int) -> list[Link]:
    """A line belongs to the last thing that starts at or before it."""
    inside = [link for link in links if _is_in(link.path, path)]
    start = max((link.line for link in inside if link.line <= line), default=None)
    return [link for link in inside if link.line == start] if line else inside


def _sourced(rows: list[Row], path: str, line: int) -> set[str]:
    inside = [row for row in rows if _is_in(row.source.path, path)]
    start = max((row.source.line for row in inside if row.source.line <= line), default=None)
    return {row.id for row in inside if not line or row.source.line == start}


def _used_by(workspace: Workspace, path: str) -> set[str]:
    """Page objects, data and the support package."""
    assets = (workspace.load(Assets) or Assets()).assets
    return {asset.requirement for asset in assets if any(_is_in(file, path) for file in asset.lineage.files)}


def _ran(workspace: Workspace, what: str, path: str) -> set[str]:
    """The matrix holds the latest results only. An earlier run, and its evidence, still lead back."""
    name = Path(path).parts[2] if path.startswith(".surveyor/runs/") else what
    is_run = name in (folder.name for folder in workspace.root.glob("runs/*"))
    if not (is_run and (run := workspace.load(Run, name))):
        return set()
    return {
        verdict.id
        for verdict in run.requirements
        for link in [result_link(run, verdict, workspace), *evidence_links(run, verdict, workspace)]
        if what == run.id or _is_in(link.path, path)
    }
