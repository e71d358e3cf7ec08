"""The flow that a schedule, a trigger or a person in the Prefect UI starts."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Annotated, Any

from prefect import flow, get_client
from prefect.artifacts import create_link_artifact
from prefect.blocks.abstract import NotificationBlock
from prefect.blocks.core import Block
from prefect.client.schemas.objects import State
from prefect.concurrency.sync import concurrency
from prefect.exceptions import ObjectAlreadyExists
from prefect.runtime import flow_run
from prefect.states import Completed, Failed
from pydantic import Field

from ...blocks import Target
from ...blocks.saved import saved
from ...core import journal
from ...core.config import Config, load_config
from ...core.errors import SurveyorError
from ...core.governance.actions import Intent
from ...core.naming import deployment_of, slug_of
from ...core.results import Report, Run
from ...core.team import MAX_SHARES, Stages
from ...core.workspace import Workspace
from ..admission import admission
from ..mission import LOG, Mission
from ..pipeline import every_stage, run_as_it_stands
from .project import archive_of, credentials_of, logging_to_prefect, project_of, target_of
from .storing import unsent_runs

_LEASE_S = 60
"""How long a run that was killed keeps its target from the next."""


@flow(name="surveyor-check", persist_result=False)
@logging_to_prefect()
def check(
    stages: Stages = "verify",
    only: list[str] | None = None,
    env: str = "",
    target: Target | None = None,
    shares: Annotated[int, Field(ge=0, le=MAX_SHARES)] = 0,
    cause: str = "",
    project: str = "",
) -> State[Any]:
    """Test the application, share the report, and tell the team. It completes only if the gate is open.

    Args:
        stages: `verify` explores and writes tests first. `run` runs the suite as it is.
        only: Ids of requirements. Then it completes if these are verified.
        env: An environment of surveyor.yaml.
        target: A saved deployment to test, with its credentials. It grants no writes.
        shares: How many workers to split the run across. With 0, surveyor.yaml says.
        cause: Why it was started. It is only noted.
        project: The project's name, so that a worker that has another refuses the run.
    """
    config = None
    try:
        config = load_config(folder := project_of(project), env)
        target = target or target_of(config)
        env, url = env or (target and target.environment) or "", target.url if target else None
        mission = Mission(folder, only=only or (), env=env, url=url, shares=shares)
        config, mission.credentials = mission.config, (target and target._block_document_name) or ""
        with credentials_of(target, config), _slot_at(config):
            _catch_up(mission)
            run = _carry_out(mission, Intent.of(stages, {"only": only, "url": url}, env), cause)
        state, link = _state_of(mission.workspace, run), _shared(mission, run)
    except SurveyorError as error:
        state, link = Failed(message=f"{error.code}: {error.message}"), ""
    except Exception:
        _notify(config, "Surveyor met a fault of its own.", "")
        raise
    LOG.info("%s: %s", state.name, state.message)
    if state.is_failed():
        _notify(config, state.message or "", link)
    return state


@contextmanager
def _slot_at(config: Config) -> Iterator[None]:
    """Across all deployments and projects that test one address."""
    name = f"surveyor-target-{slug_of(address) if (address := config.target.address) else deployment_of(config)}"
    with suppress(ObjectAlreadyExists), get_client(sync_client=True) as client:
        client.upsert_global_concurrency_limit_by_name(name, config.team.at_once)
    with concurrency(name, lease_duration=_LEASE_S, strict=True, raise_on_lease_renewal_failure=False):
        yield


def _carry_out(mission: Mission, intent: Intent, cause: str) -> Run:
    workspace = mission.workspace
    with admission(workspace, intent), workspace.exclusive(wait=mission.config.team.wait_seconds):
        mission.require_sensors()
        if intent.action == "verify":
            run = every_stage(mission)
        else:
            with mission.application():
                run = run_as_it_stands(mission)
        journal.append(workspace, "command", f"{intent.action}{f' ({cause[:200]})' * bool(cause)}: {run.summary}")
    return run


def _state_of(workspace: Workspace, run: Run) -> State[Any]:
    gate = report.gate if (report := workspace.load(Report, run.id)) else None
    if run.all_verified if run.only else gate and gate.is_open:
        return Completed(message=f"{run.summary}, in run {run.id}.")
    reasons = [check.message for check in gate.reasons] if gate and not run.only else []
    return Failed(
        name="NotVerified" if run.only else "GateShut", message=" ".join([f"{run.summary}, in run {run.id}.", *reasons])
    )


def _catch_up(mission: Mission) -> None:
    """A clone has no past. The last run gives it durations to split by, and the gate something to compare with."""
    workspace, config = mission.workspace, mission.config
    if config.team.repository and config.team.store:
        with suppress(SurveyorError), admission(workspace, Intent(action="store pull", environment=config.environment)):
            archive_of(workspace, config).pull(1)


def _shared(mission: Mission, run: Run) -> str:
    """A link to its report. A store that is down costs only that: the worker's next run uploads this one too."""
    workspace, config = mission.workspace, mission.config
    if not config.team.store:
        return ""
    try:
        with admission(workspace, Intent(action="store push", environment=config.environment)):
            with unsent_runs(workspace, config) if config.team.repository else nullcontext():
                (archive := archive_of(workspace, config)).push()
            link = archive.link(run.id)
    except SurveyorError as error:
        LOG.warning("The run was not uploaded. %s", error)
        return ""
    create_link_artifact(
        link, "The report", key="surveyor-report-link", description=f"Of run {run.id}. The link expires."
    )
    return link


def _notify(config: Config | None, message: str, link: str) -> None:
    for name in config.team.notify if config else ():
        assert config
        # A webhook block fills in its secrets wherever it finds double braces.
        body = "\n".join(filter(None, [message[:2000].replace("{{", "{ {"), link, flow_run.ui_url]))
        try:
            block = saved(Block, name)
            assert isinstance(block, NotificationBlock)
            with block.raise_on_failure():
                _ = block.notify(body, f"Surveyor: {deployment_of(config)} needs attention")
        except Exception as error:  # Its text may hold the webhook's address, which is a secret.
            LOG.warning("The block %s could not notify (%s).", name, getattr(error, "code", type(error).__name__))
