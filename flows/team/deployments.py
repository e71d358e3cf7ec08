"""A project's deployments: as `prefect.yaml` has them for a work pool, or served by this process."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, cast

import yaml
from prefect import get_client, serve
from prefect.blocks.core import Block
from prefect.client.schemas.actions import WorkPoolCreate
from prefect.client.schemas.objects import ConcurrencyLimitConfig, StateType
from prefect.deployments.runner import RunnerDeployment
from prefect.events import DeploymentEventTrigger
from prefect.events.actions import ChangeFlowRunState, SendNotification
from prefect.events.schemas.automations import AutomationCore, EventTrigger, Posture
from prefect.exceptions import ObjectAlreadyExists, ObjectNotFound
from prefect.schedules import Cron, Interval
from prefect.workers.process import ProcessWorker

from ...blocks.saved import saved
from ...core.config import Config
from ...core.errors import SurveyorError
from ...core.naming import WORKSPACE_VARIABLE, deployment_of, name_of, pool_of
from ...sensors import branches, git
from ...sensors.watchers import EVENT, resource_of

_HEARTBEAT = {"PREFECT_FLOWS_HEARTBEAT_FREQUENCY": "30"}
_SILENCE = timedelta(seconds=150)
_HEADING = "# Written by `surveyor deploy` from `team` in surveyor.yaml. Once you edit it, it is deployed as it is.\n"
Spec = dict[str, Any]


def specs_of(config: Config, *, pooled: bool) -> list[Spec]:
    team, name = config.team, deployment_of(config)
    given = {"env": config.environment, "project": name_of(config)}

    def spec(flow: str, parameters: dict[str, str], **more: object) -> Spec:
        own = name if flow == "check" else f"{name}-{flow}"
        return {
            "name": own,
            "entrypoint": f"surveyor.flows.{flow}",
            "tags": ["surveyor"],
            "parameters": parameters,
            **more,
        }

    timed = [] if team.schedule is None else [{"interval" if isinstance(team.schedule, int) else "cron": team.schedule}]
    trigger = {
        "name": f"{name}: something has changed",
        "match": {"prefect.resource.id": resource_of(name)},
        "expect": [EVENT],
        "parameters": {"cause": "{{ event.resource['surveyor.changed'] }} changed"},
    }
    specs = [
        spec(
            "check",
            given | {"stages": team.stages},
            schedules=[one | {"timezone": team.timezone} for one in timed],
            concurrency_limit={"limit": team.at_once, "collision_strategy": "ENQUEUE"},
            triggers=[trigger],
        )
    ]
    if team.watch:
        limit = {"limit": 1, "collision_strategy": "CANCEL_NEW"}
        specs.append(spec("watch", given, schedules=[{"interval": team.watch.seconds}], concurrency_limit=limit))
    return [*specs, spec("share", {"project": given["project"]})] if pooled else specs


def prefect_yaml(config: Config) -> str:
    project, pull = Path(config.project), []
    if repository := config.team.repository:
        top = git.top(project) or project
        branch = {"branch": name} if (name := branches.branch_of(top)) and "{" not in name else {}
        pull.append({"prefect.deployments.steps.git_clone": {"id": "clone", "repository": repository, **branch}})
        if top.resolve() != project:
            folder = "{{ clone.directory }}/" + project.relative_to(top.resolve()).as_posix()
            pull.append({"prefect.deployments.steps.set_working_directory": {"directory": folder}})
    # A clone vanishes with its run, as a job's checkout does, so the same rule on receipts must hold.
    pool = {"name": pool_of(config), "job_variables": {"env": _HEARTBEAT | ({"CI": "true"} if pull else {})}}
    content = {
        "name": name_of(config),
        "pull": pull,
        "deployments": [{**one, "work_pool": pool} for one in specs_of(config, pooled=True)],
    }
    return _HEADING + yaml.dump(content, Dumper=_WithoutAliases, sort_keys=False, width=116)


class _WithoutAliases(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def deploy(config: Config, file: str) -> list[str]:
    """By Prefect's own command, so that all that a person adds to the file holds. Gives the deployments' names."""
    names = [one["name"] for one in specs_of(config, pooled=True)]
    pool = WorkPoolCreate(
        name=pool_of(config), type="process", base_job_template=ProcessWorker.get_default_base_job_template()
    )
    notices = _notices(config)
    with suppress(ObjectAlreadyExists), get_client(sync_client=True) as client:
        client.create_work_pool(pool)
    command = [sys.executable, "-P", "-m", "prefect", "--no-prompt", "deploy", "--prefect-file", file]
    done = subprocess.run(
        [*command, *(word for name in names for word in ("--name", name))],
        cwd=config.project, env=os.environ | {"PREFECT_DEPLOYMENTS_CLEAR_SCHEDULES_ON_EMPTY": "true", "COLUMNS": "400"},
        stdin=subprocess.DEVNULL, capture_output=True, text=True,
    )  # fmt: skip
    if done.returncode or done.stdout.count("successfully created") < len(names):
        last = (done.stderr.strip() or done.stdout.strip() or "it gave no reason").splitlines()[-1][:300]
        message = f"Prefect did not deploy {', '.join(names)} from {file}: {last.rstrip('.')}."
        raise SurveyorError("deploy_failed", message, then=f"edit {file}")
    _settle(config, notices)
    return names


def serve_here(config: Config, ready: Callable[[list[str]], None]) -> None:
    """Until Ctrl-C, which pauses the schedules."""
    os.environ.update(_HEARTBEAT | {WORKSPACE_VARIABLE: config.project})
    notices, deployments = _notices(config), [_served(one) for one in specs_of(config, pooled=False)]
    with get_client(sync_client=True) as client:
        for one in deployments:
            name = cast(Any, one.apply())
            for schedule in () if one.schedules else client.read_deployment_schedules(name):
                client.delete_deployment_schedule(name, schedule.id)
    _settle(config, notices)
    ready([one.name for one in deployments])
    serve(*deployments, print_starting_message=False, query_seconds=2)


def _served(spec: Spec) -> RunnerDeployment:
    schedules = [
        Cron(one["cron"], timezone=one["timezone"]) if "cron" in one else Interval(one["interval"])
        for one in spec["schedules"]
    ]
    return RunnerDeployment.from_entrypoint(
        **{key: spec[key] for key in ("entrypoint", "name", "tags", "parameters")},
        schedules=cast(Any, schedules),
        paused=False,
        concurrency_limit=ConcurrencyLimitConfig(**spec["concurrency_limit"]),
        triggers=[DeploymentEventTrigger(**one) for one in spec.get("triggers", ())],
    )


def _notices(config: Config) -> list[SendNotification]:
    """Also shows, before anything is deployed, that the blocks are there."""
    subject, body = f"Surveyor: {deployment_of(config)} needs attention", "A run's worker was lost. It has no result."
    blocks = (cast(Any, saved(Block, name)._block_document_id) for name in config.team.notify)
    return [SendNotification(block_document_id=block, subject=subject, body=body) for block in blocks]


def _settle(config: Config, notices: list[SendNotification]) -> None:
    """Takes away a watcher that is no longer wanted, and has Prefect end a run whose worker has gone silent."""
    name = deployment_of(config)
    with get_client(sync_client=True) as client:
        if not config.team.watch:
            with suppress(ObjectNotFound):
                client.delete_deployment(client.read_deployment_by_name(f"surveyor-watch/{name}-watch").id)
        deployment = client.read_deployment_by_name(f"surveyor-check/{name}")
        silence = EventTrigger.model_validate(
            {
                "match": {"prefect.resource.id": "prefect.flow-run.*"},
                "match_related": {"prefect.resource.id": f"prefect.deployment.{deployment.id}"},
                "after": ["prefect.flow-run.heartbeat"],
                "expect": ["prefect.flow-run.*"],
                "for_each": ["prefect.resource.id"],
                "posture": Posture.Proactive,
                "within": _SILENCE,
            }
        )
        crash = ChangeFlowRunState.model_validate({"state": StateType.CRASHED, "message": "Its worker was lost."})
        automation = AutomationCore(name=f"{name}: a run's worker is lost", trigger=silence, actions=[crash, *notices])
        for earlier in client.read_automations_by_name(automation.name):
            client.delete_automation(earlier.id)
        client.create_automation(automation)
