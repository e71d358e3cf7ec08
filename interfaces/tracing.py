"""`surveyor trace`: the whole matrix, or the chains that one thing is part of. It changes no record."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..core.config import Config, load_config
from ..core.errors import InputError, RefusedError
from ..core.files import write_bytes
from ..core.matrix import LINK_KINDS, Link, LinkKind, Matrix, Orphan, Row
from ..core.results import DETERMINATIONS
from ..core.words import counted
from ..core.workspace import Workspace
from ..reports.matrix import SUFFIXES, exported, is_export, label, stale_causes
from ..tasks import trace as tracing
from ..tasks.review import current_review, requirement_files
from .output import Reply

_MAX_IN_FULL = 8
"""More requirements than these are shown as a table."""
_MAX_LISTED = 12
_MAX_TEXT = 90


def trace(workspace: Workspace, what: str | None, exports: Sequence[Path]) -> Reply:
    config = load_config(workspace.project)
    for path in exports:
        _require_free(path)
    matrix = tracing.trace(workspace, current_review(workspace, config), config.roles)
    matrix, through = (matrix, []) if what is None else tracing.find(matrix, what, workspace)
    if what is None or len(matrix.requirements) > _MAX_IN_FULL:
        lines = [*_table(matrix.requirements), *_troubles(matrix.requirements)]
    else:
        lines = [line for row in matrix.requirements for line in _in_full(row, through)]
    lines += [*_orphans(matrix.orphans), *_runs(matrix), _summary(matrix)]
    for path in exports:
        write_bytes(path, exported(matrix, path.suffix.lower()))
        lines += [f"Wrote {path}", *_read_back(path, config, workspace)]
    fields = matrix.model_dump(mode="json") | {"summary": matrix.counts, "exports": list(map(str, exports))}
    return Reply(_next(matrix), fields, lines)


def _require_free(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        message = f"--export takes a name that ends in {' or '.join(SUFFIXES)}, and {path} does not."
        raise InputError("bad_usage", message, then="surveyor trace --help")
    if path.is_file() and path.stat().st_size and not is_export(path):
        message = f"{path} is there already, and is not a matrix that Surveyor exported. Choose another name."
        raise RefusedError("file_in_use", message, then="surveyor trace --help", path=str(path))


def _read_back(path: Path, config: Config, workspace: Workspace) -> Iterator[str]:
    if path.resolve() in requirement_files(config.requirements, workspace.project):
        yield f"warning {path} lies among the requirements of surveyor.yaml, and would be read as such. Move it."


def _table(rows: list[Row]) -> Iterator[str]:
    """How many links of each kind a requirement has. One that is stale, or only a placeholder, is not counted."""
    used = {"idea", "scenario", "test", *(link.kind for row in rows for link in row.links)} - {"result"}
    kinds: list[LinkKind] = [kind for kind in LINK_KINDS if kind in used]
    width = max([2, *(len(row.id) for row in rows)])
    yield f"{'':<13} {'ID':<{width}}  {'  '.join(LINK_KINDS[kind] for kind in kinds)}"
    for row in rows:
        counts = "  ".join(f"{sum(map(_counts, row.of(k))) or '-':>{len(LINK_KINDS[k])}}" for k in kinds)
        yield f"{row.determination:<13} {row.id:<{width}}  {counts}  {_short(row.text)}"


def _counts(link: Link) -> bool:
    return link.state not in ("stale", "rejected", "unautomated", "missing", "unproved") or link.kind == "existing_test"


def _troubles(rows: list[Row]) -> Iterator[str]:
    gaps: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        for gap in row.gaps:
            gaps[gap.message].append(row.id)
    yield from ["", "Gaps"] * bool(gaps)
    for message, ids in gaps.items():
        more = f" and {len(ids) - _MAX_LISTED} more" * (len(ids) > _MAX_LISTED)
        yield f"  {', '.join(ids[:_MAX_LISTED])}{more}: {message}"
    stale = [f"  {row.id}: {cause}" for row in rows for cause in stale_causes(row)]
    yield from ["", "Stale", *stale] * bool(stale)
    yield ""


def _in_full(row: Row, through: list[Link]) -> Iterator[str]:
    yield f"{row.id}  {row.text}"
    yield f"  at {row.source}" + f", under {row.parent}" * bool(row.parent)
    yield f"{row.determination} ({row.basis}): {row.reason}"
    played = {name for link in row.of("scenario") for name in link.via}
    for kind, heading in LINK_KINDS.items():
        yield from ["", heading] * bool(row.of(kind))
        for link in row.of(kind):
            mark = "→" if any(link is one for one in through) else " "
            note = " [in a scenario]" if link.name in played else f" [visits {', '.join(link.via)}]"
            noted = link.name in played or (link.via and kind == "existing_test")
            yield f"{mark} {link.state:<11} {label(link)}{note if noted else ''}"
            yield from [f"{'':<14}↳ {link.stale}"] * bool(link.stale and kind != "evidence")
    yield from ["", "Gaps"] * bool(row.gaps)
    yield from (f"  {gap.message}" for gap in row.gaps)
    yield ""


def _orphans(orphans: list[Orphan]) -> Iterator[str]:
    groups: dict[str, list[Orphan]] = defaultdict(list)
    for orphan in orphans:
        groups[orphan.reason if orphan.requirement else f"{LINK_KINDS[orphan.kind]} tied to no requirement:"].append(
            orphan
        )
    yield from ["Orphans"] * bool(orphans)
    for heading, members in groups.items():
        yield f"  {heading}"
        yield from (f"    {one.kind.replace('_', ' '):<13} {label(one)}" for one in members[:_MAX_LISTED])
        yield from [f"    and {len(members) - _MAX_LISTED} more, which --json lists"] * (len(members) > _MAX_LISTED)
    yield from [""] * bool(orphans)


def _runs(matrix: Matrix) -> list[str]:
    runs = {link.name: link.title for row in matrix.requirements for link in row.of("result")}
    return [f"Results of {runs[name]}" for name in sorted(runs, reverse=True)]


def _summary(matrix: Matrix) -> str:
    counts = matrix.counts
    verdicts = ", ".join(f"{counts[name]} {name}" for name in DETERMINATIONS if counts[name] or name == "verified")
    troubles = f"{counts['with_gaps']} with gaps, {counts['with_stale_links']} with stale links"
    orphans = counted(counts["orphans"], "orphan")
    return f"{counted(len(matrix.requirements), 'requirement')}: {verdicts}; {troubles}; {orphans}"


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MAX_TEXT else f"{text[: _MAX_TEXT - 1]}…"


def _next(matrix: Matrix) -> str:
    rows = matrix.requirements
    gaps = {gap.kind for row in rows for gap in row.gaps}
    if any(not row.of("idea") for row in rows):
        return "surveyor ideas"
    if any(row.basis == "stale" or not row.of("result") for row in rows):
        return "surveyor verify"
    if gaps & {"no_result", "no_evidence"}:
        return "surveyor run"
    stuck = next((row for row in rows if row.determination != "verified"), None)
    return f"surveyor explain {shlex.quote(stuck.id)}" if stuck else "surveyor status"
