"""The flow that runs an assessment by itself. Each phase is a task."""

from prefect import Task, flow
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.context import TaskRunContext

from ..core.proposals import Spending
from ..core.record import Record
from ..reports.assessments import report_markdown
from ..tasks.assess.conducting import Conductor
from .admission import admitted
from .assignment import Assignment
from .mission import LOG
from .stage import STARTED

_MAX_ARTIFACT = 200_000


class Conducted(Record):
    name: str
    waiting: str
    """Why the owed phase is left to somebody. Empty once the assessment has stopped."""
    spending: Spending | None


@flow(name="surveyor-assess", persist_result=False)
@admitted("assess run")
def run_assessment(
    project: str = ".",
    name: str | None = None,
    lens: str = "",
    rubric: str | None = None,
    min_passes: int | None = None,
    max_passes: int | None = None,
    screens: bool = False,
    ask_model: bool = False,
    env: str | None = None,
) -> Conducted:
    """List, measure and judge, until the assessment stops or owes what takes a reviewer."""
    assignment = Assignment(
        project, name, lens=lens, rubric=rubric, min_passes=min_passes, max_passes=max_passes,
        screens=screens, ask_model=ask_model, env=env,
    )  # fmt: skip
    with assignment.workspace.exclusive():
        conductor, waiting = assignment.begin(), ""
        while not waiting and (phase := conductor.assessment.owed):
            number = conductor.assessment.now.number
            waiting = Task(_step, name=phase, cache_policy=NO_CACHE, persist_result=False)(conductor)
            if not waiting:
                LOG.info("assess: pass %d, %s", number, phase)
    create_markdown_artifact(report_markdown(conductor.assessment)[:_MAX_ARTIFACT], key="surveyor-assess")
    return Conducted(name=assignment.name, waiting=waiting, spending=assignment.meter and assignment.meter.spending)


def _step(conductor: Conductor) -> str:
    if context := TaskRunContext.get():
        STARTED.add(context.task_run.id)
    return conductor.step()
