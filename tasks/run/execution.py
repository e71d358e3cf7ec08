"""One run of the suite, with evidence."""

from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path

from ...core.assets import Assets
from ...core.config import Config
from ...core.record import Progress
from ...core.requirements import Requirement, Review
from ...core.results import Outcome, Run, Verdict
from ...core.scenarios import Scenarios
from ...core.usecases import load_declarations
from ...core.words import identifier
from ...core.workspace import Workspace, new_id
from ...sensors.support.steps import Job
from ..engine.suite import content_of, run_jobs
from .determination import determine, is_runnable
from .protection import protect
from .scenes import Scenes


def run_suite(
    workspace: Workspace,
    config: Config,
    review: Review,
    scenarios: Scenarios,
    assets: Assets,
    progress: Progress,
    *,
    only: Collection[str] = (),
    headed: bool = False,
) -> Run:
    run = Run(
        id=new_id(),
        started=datetime.now(UTC),
        url=config.target.url,
        seed=config.seed,
        only=list(only),
        requirements=[],
    )
    folder = workspace.run_folder(run.id)
    requirements = [requirement for requirement in review.requirements if not only or requirement.id in only]
    scenario_of = {scenario.requirement: scenario for scenario in scenarios.scenarios}
    asset_of = {asset.requirement: asset for asset in assets.assets}
    scenes = Scenes(declared := load_declarations(workspace.project), scenarios, only)
    for scenario in scenarios.scenarios:
        if scenario.gap and scenario.origin != "requirement":
            asset_of.pop(scenario.requirement, None)  # Its actors or its records are not those of the earlier test.
    demands = [*requirements, *scenes.demands]
    runnable = {asset_of[r.id].test: asset_of[r.id] for r in demands if is_runnable(r, asset_of.get(r.id))}
    intact = {
        a.requirement for a in runnable.values() if content_of(workspace.project, a.lineage.files) == a.lineage.content
    }
    jobs = {test: [Job(evidence=str(folder / "evidence" / _folder_name(test)))] for test in runnable}
    outcomes: dict[str, Outcome] = {}
    for outcome in run_jobs(workspace.project, config, jobs, headed=headed):
        requirement = runnable[outcome.test].requirement
        outcomes[requirement] = _relative(outcome, folder)
        progress(f"{requirement} {outcome.status} ({len(outcomes)} of {len(jobs)})")

    def judge(r: Requirement) -> Verdict:
        return determine(r, scenario_of.get(r.id), asset_of.get(r.id), outcomes.get(r.id), as_proved=r.id in intact)

    run.requirements = list(map(judge, requirements))
    scenes.report(run, judge)
    run.findings += protect(workspace, declared, run.url)
    return run


def _folder_name(test: str) -> str:
    return identifier(Path(test.partition("::")[0]).stem.removeprefix("test_"))


def _relative(outcome: Outcome, folder: Path) -> Outcome:
    for step in outcome.steps:
        step.screenshot = step.screenshot and Path(step.screenshot).relative_to(folder).as_posix()
        step.tree = step.tree and Path(step.tree).relative_to(folder).as_posix()
    outcome.traces = [Path(trace).relative_to(folder).as_posix() for trace in outcome.traces]
    return outcome
