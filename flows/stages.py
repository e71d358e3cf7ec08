"""The eight stages as tasks.

Review, ingest and bdd depend on files and records alone, so Prefect caches them. Explore and automate depend on the
live application, and reuse their own records by fingerprint and by content. A run is never reused.
"""

from itertools import filterfalse
from pathlib import Path

from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.contracts import Contract
from ..core.decisions import Decisions
from ..core.errors import TransientError
from ..core.findings import Findings
from ..core.knowledge import Knowledge
from ..core.lessons import Learned, Lessons
from ..core.requirements import Review, ReviewConfig
from ..core.results import Report, Run
from ..core.scenarios import Scenarios
from ..core.triage import load_triage
from ..core.usecases import Declarations
from ..core.written import Written
from ..sensors.http import status_of
from ..sensors.support.traffic import GATEWAY_TROUBLE
from ..tasks import automate as automating
from ..tasks import bdd as describing
from ..tasks import explore as exploring
from ..tasks import ingest as ingesting
from ..tasks import learn as learning
from ..tasks import report as reporting
from ..tasks import review as reviewing
from ..tasks import run as running
from ..tasks.diagnose import root_cause
from ..tasks.engine.suite import Runner, run_jobs
from ..tasks.review.claims import read_claims
from .mission import LOG, Mission
from .stage import RETRIES, stage


def reach(mission: Mission, name: str) -> None:
    """Before a stage writes anything. A target that goes on answering wrongly is a result, and not an error."""
    url = mission.config.target.url
    if url and (status := status_of(mission.config)) in GATEWAY_TROUBLE and mission.attempts[name] <= RETRIES:
        raise TransientError("target_unreachable", f"{url} answered {status}.")


def _enter(mission: Mission, name: str) -> None:
    reach(mission, name)
    if mission.config.target.url and not mission.attempts["explore"]:
        exploring.check_access(mission.config, headed=mission.headed)


def _runner(mission: Mission) -> Runner:
    if mission.config.team.shares == 1:
        return run_jobs
    from .team.splitting import split_for

    return split_for(mission)


@stage(cached=True)
def review(mission: Mission, files: list[Path], config: ReviewConfig, decisions: Decisions) -> Review:
    return reviewing.review(files, mission.workspace.project, config, decisions)


@stage(cached=True)
def ingest(mission: Mission, sources: ingesting.Sources, reviewed: Review, learned: Learned) -> Knowledge:
    return ingesting.ingest(sources, reviewed.requirements).model_copy(update={"meanings": learned.meanings})


@stage()
def explore(mission: Mission, reviewed: Review | None = None) -> AppMap:
    if not mission.config.target.url:
        return AppMap()
    reach(mission, "explore")
    return exploring.explore(
        mission.config,
        mission.workspace.load(AppMap),
        mission.progress("explore"),
        anew=mission.rediscover,
        wide=reviewed is None,  # With requirements, the crawl is steered by them.
        budget=mission.budget or exploring.BUDGET_S,
        headed=mission.headed,
        wanted=[requirement.text for requirement in reviewed.requirements] if reviewed else (),
        knowledge=mission.workspace.load(Knowledge),
    )


@stage(cached=True)
def bdd(
    mission: Mission,
    reviewed: Review,
    knowledge: Knowledge,
    app: AppMap,
    declared: Declarations,
    written: Written,
    contracts: list[Contract],
) -> Scenarios:
    actors, avoid = mission.config.actors, mission.config.target.avoid
    probing = describing.Probing(mission.config, contracts)
    return describing.write_scenarios(
        reviewed, knowledge, app, actors, declared, written=written, reader=read_claims, avoid=avoid, probing=probing
    )


@stage()
def automate(mission: Mission, scenarios: Scenarios, app: AppMap) -> Assets:
    _enter(mission, "automate")
    workspace, progress = mission.workspace, mission.progress("automate")
    return automating.automate(
        workspace, mission.config, scenarios, app, progress, only=mission.only, headed=mission.headed
    )


@stage()
def run(mission: Mission, reviewed: Review, scenarios: Scenarios, assets: Assets, app: AppMap) -> Run:
    try:
        _enter(mission, "run")
    except TransientError as error:  # With other sensors, a target that is down is something to diagnose.
        if not mission.config.has_sensors or error.code != "target_unreachable":
            raise
        LOG.warning("%s", error)
    workspace, config, progress = mission.workspace, mission.config, mission.progress("run")
    done = running.run_suite(
        workspace,
        config,
        reviewed,
        scenarios,
        assets,
        progress,
        only=mission.only,
        headed=mission.headed,
        runner=_runner(mission),
        observe=mission.sensing.observe,
    )
    live = {name: mission.attempts[name] for name in ("explore", "automate", "run") if mission.attempts[name]}
    done.disagreements = (workspace.load(Knowledge) or Knowledge()).standing(reviewed)
    explored = (workspace.load(Findings) or Findings()).with_those_of(app.findings)
    standing = [*filterfalse(load_triage(workspace.project).dismisses, explored)]
    done.root_cause = root_cause(done.observations, standing, config.dependencies)
    return done.model_copy(update={"attempts": live, "findings": [*done.findings, *explored]})


@stage()
def report(mission: Mission, done: Run, reviewed: Review) -> Report:
    learning.record_events(mission.workspace, done)  # Here, since `run` reports and does not learn.
    learning.forget_opinions(mission.workspace, done)
    return reporting.write_report(mission.workspace, mission.config, reviewed, done)


@stage()
def learn(mission: Mission, done: Run) -> Lessons:
    return learning.learn(mission.workspace, mission.config, done, read_claims)
