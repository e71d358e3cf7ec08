"""The reviews of features and tests, and the plan. They need no Prefect; with paths, they need no project either."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from ..core.config import CONFIG_FILE, load_config
from ..core.errors import InputError, RefusedError
from ..core.vetting import AUTOMATE_FROM, CONSIDER_FROM, Plan, PlanConfig, Remarks
from ..core.workspace import Workspace
from ..tasks import vet
from ..tasks.review import current_review
from .output import Reply

R = TypeVar("R", bound=Remarks | Plan)


def review_bdd(workspace: Workspace, paths: Sequence[Path]) -> Reply:
    found = _made(workspace, paths, lambda known, _: vet.review_features(workspace.project, known, paths))
    return _of_remarks(found, "surveyor plan")


def review_automation(workspace: Workspace, paths: Sequence[Path]) -> Reply:
    found = _made(workspace, paths, lambda known, _: vet.review_automation(workspace.project, known, paths))
    return _of_remarks(found, _next(workspace, "surveyor run"))


def plan(workspace: Workspace, paths: Sequence[Path]) -> Reply:
    made = _made(workspace, paths, lambda known, config: vet.plan_automation(workspace.project, known, config, paths))
    lines = []
    for one in made.scenarios:
        score = f"{one.score}/{sum(factor.weight for factor in one.factors)}"
        forced = f", by {one.forced_by}" * bool(one.forced_by)
        lines.append(f"{one.decision:<8} {score:>5}{forced}  {' '.join([*one.requirements, one.name])}  ({one.source})")
        lines += [f"{f'+{f.weight}' if f.earned else '0':>14}  {f.name}: {f.reason}" for f in one.factors]
        lines.append(f"{'':>16}{one.effect}")
    lines += [f"warning {cause}" for cause in made.skipped]
    fields = made.model_dump(mode="json", exclude={"version"}) | {
        "summary": made.counts,
        "thresholds": {"automate": AUTOMATE_FROM, "consider": CONSIDER_FROM},
    }
    return Reply(_next(workspace, "surveyor verify"), fields, [*lines, made.summary])


def _made(workspace: Workspace, paths: Sequence[Path], make: Callable[[vet.Known, PlanConfig], R]) -> R:
    """The record of a whole project is stored. That of some paths is not."""
    project, known, weights = workspace.project, vet.Known(), PlanConfig()
    if not paths or (project / CONFIG_FILE).exists():
        config = load_config(project)
        known, weights = vet.Known.of(workspace, current_review(workspace, config), config.actors), config.plan
    record = make(known, weights)
    if not record.files and paths:
        raise InputError("nothing_to_review", "These paths hold no file of that kind.", then="surveyor --help")
    if not record.files:
        raise RefusedError("stage_not_run", "There is nothing to review in e2e yet.", then="surveyor verify")
    if not paths:
        with workspace.exclusive():
            workspace.save(record)
    return record


def _of_remarks(found: Remarks, then: str) -> Reply:
    lines = [
        f"{one.severity:<8} {one.source} {_short(one.subject)}{one.message} [{one.rule}]" for one in found.findings
    ]
    fields = found.model_dump(mode="json", exclude={"version"}) | {"summary": found.counts}
    return Reply(then, fields, [*lines, found.summary])


def _short(subject: str) -> str:
    return f"{subject[:49]}…: " if len(subject) > 50 else f"{subject}: " * bool(subject)


def _next(workspace: Workspace, command: str) -> str:
    return command if (workspace.project / CONFIG_FILE).exists() else "surveyor init"
