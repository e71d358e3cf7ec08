"""Who takes the shares of a split run: the workers of a pool, or one of Prefect's task runners."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, Protocol, cast

import httpx
from prefect import get_client
from prefect.client.schemas.objects import FlowRun
from prefect.deployments import run_deployment
from prefect.exceptions import ObjectNotFound, PrefectException
from prefect.states import Crashed
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from ...core.config import Config
from ...core.errors import InputError, SurveyorError
from ...core.naming import deployment_of, name_of
from ...core.team import MAX_SHARES, Over
from .share import run_share, share


class Hand(Protocol):
    """Whoever has one share."""

    def has_ended(self) -> bool: ...

    def give_up(self, why: str) -> None: ...


class Crew(Protocol):
    def start(self, order: str, sha256: str) -> Hand: ...


@contextmanager
def crew_for(over: Over, config: Config, target: str, own_store: str) -> Iterator[Crew]:
    """`target` names the block with the credentials, if any."""
    if over == "pool":
        yield _Pool(config, target)
        return
    with _task_runner(over, config.team.cluster) as runner:
        # Threads have this process's variables already.
        yield _Tasks(runner, {"target": target * (over != "here"), "folder": config.project, "own_store": own_store})


def _task_runner(over: Over, cluster: str | None) -> TaskRunner[Any]:
    if over == "here":
        return ThreadPoolTaskRunner(max_workers=MAX_SHARES)
    try:
        return getattr(import_module(f"prefect_{over}"), f"{over.capitalize()}TaskRunner")(address=cluster)
    except ImportError:
        message = f"Splitting a run over {over} needs the package prefect-{over}."
        raise InputError("runner_missing", message, then=f"pip install prefect-{over}") from None


class _Pool:
    def __init__(self, config: Config, target: str) -> None:
        self._deployment = f"{share.name}/{deployment_of(config)}-share"
        self._given = {"target": target, "project": name_of(config)}

    def start(self, order: str, sha256: str) -> Hand:
        parameters = self._given | {"order": order, "sha256": sha256}
        try:
            return _FlowRun(cast(FlowRun, run_deployment(self._deployment, parameters=parameters, timeout=0)))
        except ObjectNotFound:
            message = f"Prefect has no deployment {self._deployment}. Set PREFECT_API_URL, and deploy the project."
            raise InputError("not_deployed", message, then="surveyor deploy") from None
        except (httpx.HTTPError, PrefectException):
            raise SurveyorError("prefect_unreachable", "The Prefect server did not take a share of the run.") from None


class _FlowRun:
    def __init__(self, run: FlowRun) -> None:
        self._id = run.id

    def has_ended(self) -> bool:
        """A worker that is killed tells the server nothing. Its silence in the store shows that."""
        try:
            with get_client(sync_client=True) as client:
                return bool((state := client.read_flow_run(self._id).state) and state.is_final())
        except (httpx.HTTPError, PrefectException):
            return False

    def give_up(self, why: str) -> None:
        if not self.has_ended():
            with suppress(httpx.HTTPError, PrefectException), get_client(sync_client=True) as client:
                client.set_flow_run_state(self._id, Crashed(message=why), force=True)


class _Tasks:
    def __init__(self, runner: TaskRunner[Any], given: dict[str, str]) -> None:
        self._runner, self._given = runner, given

    def start(self, order: str, sha256: str) -> Hand:
        return _TaskRun(self._runner.submit(run_share, self._given | {"order": order, "sha256": sha256}))


class _TaskRun:
    def __init__(self, future: Any) -> None:
        self._future, self._ended = future, threading.Event()  # A cluster drops a task whose future is dropped.
        future.add_done_callback(lambda _: self._ended.set())

    def has_ended(self) -> bool:
        return self._ended.is_set()

    def give_up(self, why: str) -> None:
        """It reads that in the store."""
