"""The flows: the whole pipeline, and one stage on the records that the others left."""

from contextlib import nullcontext
from functools import partial
from typing import Literal

from prefect import flow

from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.contracts import Contract
from ..core.decisions import load_decisions
from ..core.errors import InputError
from ..core.knowledge import Knowledge
from ..core.record import Stored
from ..core.requirements import Review
from ..core.results import Run
from ..core.scenarios import Scenarios
from ..core.team import Over
from ..core.usecases import load_declarations
from ..core.workspace import not_yet
from ..core.written import Written
from ..tasks import probe
from ..tasks.automate import typescript
from ..tasks.bdd import write_features
from ..tasks.engine.steps import read_written
from ..tasks.ingest import Sources, load_contracts
from ..tasks.review import current_review, requirement_files
from . import stages
from .admission import admitted
from .mission import LOG, Mission
from .proposing import consult
from .stage import keep
from .vetting import vet

StageName = Literal["review", "ingest", "explore", "bdd", "automate", "run", "report", "learn"]


@flow(name="surveyor-verify", persist_result=False)
@admitted("verify")
def verify(
    project: str = ".",
    only: list[str] | None = None,
    url: str | None = None,
    seed: int | None = None,
    headed: bool = False,
    rediscover: bool = False,
    env: str | None = None,
    shares: int | None = None,
    over: Over | None = None,
) -> Run:
    """Review the requirements, explore the application, write and prove tests, run them, report and learn."""
    mission = Mission(
        project,
        only=only or (),
        env=env,
        url=url,
        seed=seed,
        headed=headed,
        rediscover=rediscover,
        shares=shares,
        over=over,
    )
    return every_stage(mission)


def every_stage(mission: Mission) -> Run:
    mission.config.require_passwords()
    probe.require_sensors(mission.config)
    with mission.workspace.exclusive(), mission.application():
        review = _review(mission)  # First, so that bad input is refused before the application is touched.
        _written(mission, review)
        knowledge = _ingest(mission, review)
        app = stages.explore(mission, review)
        scenarios = _bdd(mission, review, knowledge, app, mission.contracts)
        if mission.config.model and mission.config.target.url:
            replan = partial(_bdd, mission, review, knowledge, app, mission.contracts)
            scenarios = keep(mission, consult(mission, review, knowledge, app, scenarios, replan).scenarios)
        assets = _automate(mission, scenarios, app)
        vet(mission)
        run = stages.run(mission, review, scenarios, assets, app)
        stages.report(mission, run, review)
        stages.learn(mission, run)
        return run


@flow(name="surveyor-stage", flow_run_name="{stage}", persist_result=False)
@admitted()
def one_stage(
    stage: StageName,
    project: str = ".",
    only: list[str] | None = None,
    url: str | None = None,
    seed: int | None = None,
    headed: bool = False,
    rediscover: bool = False,
    budget: float | None = None,
    env: str | None = None,
    shares: int | None = None,
    over: Over | None = None,
) -> Stored:
    """One stage. `run` also reads the requirements as they stand now, and reports."""
    mission = Mission(
        project,
        only=only or (),
        env=env,
        url=url,
        seed=seed,
        headed=headed,
        rediscover=rediscover,
        budget=budget,
        shares=shares,
        over=over,
    )
    workspace = mission.workspace
    live = stage in ("explore", "automate", "run")
    with workspace.exclusive(), mission.application() if live else nullcontext():
        match stage:
            case "review":
                return _review(mission)
            case "ingest":
                try:
                    review = _review(mission)
                except InputError as error:
                    LOG.warning("No requirements were compared. %s", error)
                    review = Review(requirements=[])
                return _ingest(mission, review)
            case "explore":
                return stages.explore(mission)
            case "bdd":
                knowledge = workspace.load(Knowledge) or Knowledge()
                contracts = load_contracts(mission.config, live=False)
                return _bdd(mission, workspace.require(Review), knowledge, workspace.require(AppMap), contracts)
            case "automate":
                mission.require_known(workspace.require(Review))
                return _automate(mission, workspace.require(Scenarios), workspace.require(AppMap))
            case "run":
                return run_as_it_stands(mission)
            case "report" | "learn":
                if (latest := workspace.latest_run()) is None:
                    raise not_yet(Run)
                if stage == "learn":
                    return stages.learn(mission, latest)
                is_at_an_address = latest.url.lower().startswith(("http://", "https://"))
                if latest.environment in ("", *mission.config.environments):  # The gate holds a run against its own.
                    mission = Mission(project, env=latest.environment)
                    mission.config = mission.config.at(
                        latest.url if mission.config.target.url and is_at_an_address else None
                    )
                return stages.report(mission, latest, current_review(workspace, mission.config))


def run_as_it_stands(mission: Mission) -> Run:
    """Run the existing suite against the requirements as they read now, and report."""
    workspace = mission.workspace
    scenarios, assets, app = workspace.require(Scenarios), workspace.require(Assets), workspace.require(AppMap)
    review = _review(mission)
    run = stages.run(mission, review, scenarios, assets.as_of(_written(mission, review)), app)
    stages.report(mission, run, review)
    return run


def _review(mission: Mission) -> Review:
    config, project = mission.config, mission.workspace.project
    files = requirement_files(config.requirements, project)
    review = stages.review(mission, files, config.review, load_decisions(project))
    mission.require_known(review)
    return review


def _ingest(mission: Mission, review: Review) -> Knowledge:
    chosen = mission.config.ingest
    sources = Sources(mission.workspace.project, chosen.sources, chosen.exclude)
    for error in sources.refused:
        LOG.warning("ingest.sources: %s", error)
    return stages.ingest(mission, sources, review, mission.config.learned)


def _bdd(mission: Mission, review: Review, knowledge: Knowledge, app: AppMap, contracts: list[Contract]) -> Scenarios:
    written = _written(mission, review)
    for untagged in (one for one in written.scenarios if not one.requirements and not one.manual):
        LOG.warning("The scenario at %s names no requirement, so it is not run. Tag it @req:ID.", untagged.source)
    declared = load_declarations(mission.workspace.project)
    outlines = [one.model_copy(update={"document": {}}) for one in contracts]  # Prefect walks all that a task is given.
    scenarios = stages.bdd(mission, review, knowledge, app, declared, written, outlines)
    write_features(mission.workspace, scenarios)
    return scenarios


def _written(mission: Mission, review: Review) -> Written:
    return read_written(mission.workspace, [requirement.id for requirement in review.requirements])


def _automate(mission: Mission, scenarios: Scenarios, app: AppMap) -> Assets:
    assets = stages.automate(mission, scenarios, app)
    for path in assets.kept:
        LOG.warning("%s has been edited, so it was left as it is. Delete it to have it written anew.", path)
    for line in typescript.keep_in_step(mission.workspace, scenarios, assets):
        LOG.warning("%s", line)
    return assets
