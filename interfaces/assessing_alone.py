"""`surveyor assess run`."""

from pathlib import Path
from typing import Any, cast

from ..core.assessments.ledger import Ledger
from ..core.workspace import Workspace
from ..flows.assignment import Assignment
from ..flows.embedding import embedded
from .assessing import reply_of
from .output import Reply
from .running import prepare_prefect


def run(workspace: Workspace, name: str | None, rubric: Path | None, **options: Any) -> Reply:
    """Bad input is refused before Prefect is started for it."""
    options["rubric"] = rubric and str(rubric)
    name = Assignment(workspace.project, name, **options).name
    prepare_prefect(workspace)
    with workspace.exclusive(), embedded(workspace.project):
        from ..flows.assessing import Conducted, run_assessment

        done = cast(Conducted, run_assessment(str(workspace.project), name, **options))
    assessment = Ledger.read(workspace, name).played()
    reply = reply_of(assessment, with_lens=bool(done.waiting))
    reply.fields |= {"waiting": done.waiting, "spending": done.spending and done.spending.model_dump(mode="json")}
    reply.lines += [f"Model: {done.spending.summary}"] if done.spending else []
    if done.waiting:
        reply.lines.append(f"It has not stopped, and owes {assessment.owed}. {done.waiting}")
        if assessment.lens.lists == "screens" and not options["screens"]:
            reply.lines.append("No screen was opened. With --screens, their accessibility is measured.")
        reply.status = 1
    return reply
