"""From a hand-written suite to proven repairs, and the reasons where there are none."""

from collections.abc import Sequence
from pathlib import Path

from ....core.errors import InputError
from ....core.record import Progress
from ....core.repairs import Edit, Repair, Unrepaired
from ....core.words import counted
from ..edits import lines_of
from .memory import Memory
from .mending import Mending
from .proving import Proving
from .rewriting import Fix
from .runners import runner_for
from .scratch import copy_of

_LONGEST_REASON = 600


def propose(
    project: Path, paths: Sequence[Path], progress: Progress, *, headed: bool = False
) -> tuple[list[Repair], list[Unrepaired]]:
    """Runs the tests in `paths`, or with none the whole project's, and repairs the locators that they lose.

    All is done in a copy. The project gets only a cache of what its locators found.
    """
    project = project.resolve()
    inside = [_inside(project, path) for path in paths] or ["."]
    memory = Memory.of(project)
    with copy_of(project) as root, runner_for(project, root, progress, headed=headed) as runner:
        progress(f"Running the tests in {', '.join(inside)}")
        mending = Mending(runner, memory, runner.run_paths(inside))
        mending.search()
        proving = Proving(mending)
        proving.prove()
        mended = [outcome for test, outcome in proving.passed.items() if test not in proving.refusals]
        memory.keep(project, [*mending.first.values(), *mended], runner.scrub)
        repairs = [
            _repair(fixes, proving) for fixes in _by_line([fix for fix in proving.proofs if proving.tests_of(fix)])
        ]
        return repairs, [
            Unrepaired(test=test, obstacle=obstacle, reason=runner.scrub(reason)[:_LONGEST_REASON])
            for test, (obstacle, reason) in sorted((mending.refusals | proving.refusals).items())
        ]


def failing(project: Path, tests: Sequence[str], progress: Progress) -> list[str]:
    """Runs the tests in the project itself. One that is skipped, or is no longer there, has not passed."""
    project = project.resolve()
    with runner_for(project, project, progress) as runner:
        progress(f"Running {counted(len(tests), 'test')}")
        return [test for test, outcome in runner.run_tests(tests).items() if outcome.status != "passed"]


def _inside(project: Path, path: Path) -> str:
    whole = (project / path).resolve()
    if not whole.exists() or not whole.is_relative_to(project):
        where = "is outside the project" if whole.exists() else "does not exist"
        raise InputError("no_tests", f"{path} {where}. Name test files or folders in {project}.", path=str(path))
    return whole.relative_to(project).as_posix()


def _by_line(fixes: list[Fix]) -> list[list[Fix]]:
    """Fixes that share a line go together."""
    groups: list[list[Fix]] = []
    for fix in fixes:
        touching = [group for group in groups if any(set(fix.edited) & set(other.edited) for other in group)]
        groups = [group for group in groups if group not in touching] + [[*(f for g in touching for f in g), fix]]
    return sorted(groups, key=lambda group: min(place for fix in group for place in fix.edited))


def _repair(fixes: list[Fix], proving: Proving) -> Repair:
    mending, path = proving.mending, fixes[0].path
    tests = sorted({test for fix in fixes for test in proving.tests_of(fix)})
    lines = zip(lines_of(mending.sources[path].text), lines_of(mending.text_with(path, fixes)), strict=True)
    sabotages = [f"{test} goes red when {how}." for test, how in (proving.proofs[fix] for fix in fixes)]
    return Repair(
        tests=tests,
        finding=mending.runner.scrub(" ".join(fix.finding for fix in fixes)),
        reason=mending.runner.scrub(" ".join(fix.reason for fix in fixes)),
        proof=" ".join([f"With it, {counted(len(tests), 'test')} passed twice.", *dict.fromkeys(sabotages)]),
        edits=[Edit(path=path, line=line, old=old, new=new) for line, (old, new) in enumerate(lines, 1) if old != new],
    )
