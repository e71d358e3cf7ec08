"""One run of the suite, with evidence."""

from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path

from ...core.appmap import AppMap
from ...core.assets import Assets, VerificationAsset
from ...core.config import Config
from ...core.energy import EnergyLog
from ...core.errors import SurveyorError
from ...core.record import Progress
from ...core.requirements import Requirement, Review
from ...core.results import Outcome, Run, Verdict
from ...core.rulings import load_rulings
from ...core.scenarios import Scenarios
from ...core.triage import load_triage
from ...core.usecases import load_declarations
from ...core.words import identifier
from ...core.workspace import Workspace, new_id
from ...sensors.http import status_of
from ...sensors.support.steps import Job
from ..engine.determination import determine, is_runnable
from ..engine.footing import footing_of
from ..engine.sharing import loners, longest_first
from ..engine.suite import Runner, content_of, run_jobs
from ..engine.trial import watch_over
from .annotation import annotated
from .classification import Circumstances
from .keeping import keep_evidence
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
    runner: Runner = run_jobs,
    observe: Callable[[Run, Path], None] = lambda run, folder: None,
) -> Run:
    """`observe` adds to the run when its tests have ended, while all their evidence is still in its folder."""
    run = Run(
        id=new_id(),
        started=datetime.now(UTC),
        url=config.target.title,
        environment=config.environment,
        footing=footing_of(workspace, config),
        seed=config.seed,
        only=list(only),
        requirements=[],
    )
    folder = workspace.run_folder(run.id)
    requirements = [requirement for requirement in review.requirements if not only or requirement.id in only]
    scenarios, assets = load_triage(workspace.project).applied(scenarios), assets.under(config.learned.meanings)
    scenario_of = {scenario.requirement: scenario for scenario in scenarios.scenarios}
    asset_of = {asset.requirement: asset for asset in assets.assets}
    scenes = Scenes(declared := load_declarations(workspace.project), scenarios, only)
    for scenario in scenarios.scenarios:
        # The actors or the records of a scene with a gap are not those of its earlier test.
        if scenario.gap and (scenario.origin != "requirement" or scenario.gap.basis == "retired"):
            asset_of.pop(scenario.requirement, None)
    energy = EnergyLog.read(workspace)
    demands = sorted([*requirements, *scenes.demands], key=lambda demand: -energy.score(demand.id))
    runnable = {asset_of[r.id].test: asset_of[r.id] for r in demands if is_runnable(r, asset_of.get(r.id))}
    content = partial(content_of, workspace.project, read={})
    intact = {a.requirement for a in runnable.values() if content(a.lineage.files) == a.lineage.content}
    rulings = load_rulings(workspace.project)
    app = workspace.load(AppMap) or AppMap()
    alone = loners(scenarios, assets, app)
    sociable = longest_first({test: scenario_of[a.requirement] for test, a in runnable.items() if test not in alone})
    sociable.sort(key=lambda test: -energy.score(runnable[test].requirement))
    watch = watch_over(workspace.project, workspace, app)
    run_them = partial(
        runner, workspace.project, config, headed=headed, watch=watch, on_trouble=True, sociable=sociable
    )
    outcomes = _execute(config, runnable, folder, progress, run_them)
    known = Circumstances(scenario_of, asset_of, outcomes, rulings, cache(partial(_entry_status, config)))

    def judge(r: Requirement) -> Verdict:
        found = determine(r, scenario_of.get(r.id), asset_of.get(r.id), outcomes.get(r.id), as_proved=r.id in intact)
        return known.classify(found)

    run.requirements = [annotated(judge(one), one, scenario_of.get(one.id)) for one in requirements]
    scenes.report(run, judge)
    run.findings += protect(workspace, declared, run.url)
    observe(run, folder)
    keep_evidence(run, folder, config.evidence.keep)
    return run


def _execute(
    config: Config,
    runnable: dict[str, VerificationAsset],
    folder: Path,
    progress: Progress,
    run_them: Callable[[dict[str, list[Job]]], Iterator[Outcome]],
) -> dict[str, Outcome]:
    """By requirement. A proved test that is red or lost runs once more, which can show it flaky and never verify it."""
    jobs = {test: _jobs(config, asset, folder / "evidence" / _folder_name(test)) for test, asset in runnable.items()}
    outcomes: dict[str, Outcome] = {}
    for outcome in run_them(jobs):
        requirement = runnable[outcome.test].requirement
        if outcome.job == 0:
            outcomes[requirement] = _relative(outcome, folder)
            progress(f"{requirement} {outcome.status} ({len(outcomes)} of {len(jobs)})")
        elif (first := outcomes.get(requirement)) and first.status in ("red", "lost"):
            first.again = outcome.status
            first.traces += _relative(outcome, folder).traces
    return outcomes


def _jobs(config: Config, asset: VerificationAsset, folder: Path) -> list[Job]:
    """Snapshots are taken where trouble is expected: of a second try, and of a test that has never passed."""
    is_proved = asset.state == "proved"
    at_once = not is_proved or config.evidence.snapshots == "all" or config.has_sensors  # Sensors read the network.
    again = Job(evidence="" if at_once else f"{folder}-again")
    return [Job(evidence=str(folder), snapshots=at_once), *[again] * is_proved]


def _entry_status(config: Config) -> int:
    try:
        return status_of(config)
    except SurveyorError:
        return 0


def _folder_name(test: str) -> str:
    return identifier(Path(test.partition("::")[0]).stem.removeprefix("test_"))


def _relative(outcome: Outcome, folder: Path) -> Outcome:
    for step in outcome.steps:
        step.screenshot = step.screenshot and Path(step.screenshot).relative_to(folder).as_posix()
        step.tree = step.tree and Path(step.tree).relative_to(folder).as_posix()
    outcome.traces = [Path(trace).relative_to(folder).as_posix() for trace in outcome.traces]
    return outcome
