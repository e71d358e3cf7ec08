"""Proposals for tests that people wrote, and writing the ones that hold."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ...core.files import write_bytes
from ...core.record import Progress
from ...core.repairs import Healing, Repair, Repairs, Unrepaired
from . import foreign
from .edits import Misfit, applied
from .proposal import basis_of, identified, rewritten, shown


def propose(project: Path, paths: Sequence[Path], progress: Progress, *, headed: bool = False) -> Repairs:
    repairs, unrepaired = foreign.propose(project, paths, progress, headed=headed)
    repairs = [repair.model_copy(update={"diff": shown(_changes(project, [repair]))}) for repair in repairs]
    files = [edit.path for repair in repairs for edit in repair.edits]
    return Repairs(repairs=identified(repairs), unrepaired=unrepaired, basis=basis_of(project, files))


def require_as_proposed(project: Path, proposal: Repairs) -> None:
    """A reviewed file is anybody's text. It may change locators inside the project, and nothing else."""
    for name, repair in proposal.repairs.items():
        inside = all((project / edit.path).resolve().is_relative_to(project) for edit in repair.edits)
        try:
            changes = _changes(project, [repair]) if inside else {}
        except (Misfit, OSError):
            changes = {}
        sound = all(foreign.touches_only_locators(path, *texts) for path, texts in changes.items())
        if not (changes and sound and repair.tests and repair.diff == shown(changes)):
            raise rewritten(name)


def apply(project: Path, proposal: Repairs, progress: Progress, before_writing: Callable[[], str]) -> Healing:
    """A repair stays only if one of its tests then passes. Whatever else happens, the files are as they were."""
    healing = Healing(proposal=proposal.model_copy(deep=True))
    kept = healing.proposal.repairs
    if kept:
        healing.backup = before_writing()
    while kept and not healing.written:
        changes, idle = _changes(project, kept.values()), list(kept)
        try:
            _put(project, {path: after for path, (_, after) in changes.items()})
            red = foreign.failing(project, sorted({test for one in kept.values() for test in one.tests}), progress)
            idle = [name for name, repair in kept.items() if set(repair.tests) <= set(red)]
        finally:
            if idle:
                _put(project, {path: before for path, (before, _) in changes.items()})
        named = {one.test for one in healing.proposal.unrepaired}
        reason = "It does not pass with the repairs that were to be applied."
        healing.proposal.unrepaired += [
            Unrepaired(test=test, obstacle="unproved", reason=reason) for test in red if test not in named
        ]
        for name in idle:
            del kept[name]
        healing.written = [] if idle else sorted(changes)
    return healing


def _changes(project: Path, repairs: Iterable[Repair]) -> dict[str, tuple[str, str]]:
    edits = [edit for repair in repairs for edit in repair.edits]
    texts = {edit.path: (project / edit.path).read_bytes().decode(errors="surrogateescape") for edit in edits}
    return {path: (text, applied(text, [one for one in edits if one.path == path])) for path, text in texts.items()}


def _put(project: Path, texts: dict[str, str]) -> None:
    for path, text in texts.items():
        write_bytes((project / path).resolve(), text.encode(errors="surrogateescape"))
