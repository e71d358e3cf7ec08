"""A worker's part of a split run."""

import secrets
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from ...blocks import EvidenceStore, Target
from ...blocks.saved import saved
from ...blocks.store import Store
from ...core import parcels
from ...core.config import CONFIG_FILE, Config, ReceiptsConfig, load_config
from ...core.errors import RefusedError, SurveyorError
from ...core.files import write_text
from ...core.governance.actions import Intent
from ...core.governance.policy import Caller
from ...core.model import is_loopback
from ...core.results import Outcome
from ...core.workspace import Workspace
from ...sensors import deployment
from ...sensors.fence import Question
from ...tasks.engine.suite import SUITE, run_jobs
from ..governing import governed
from ..mission import LOG
from .orders import DELIVERY_FILE, ORDER_FILE, Delivery, Doubts, Order, blocking_in, receipts_of, this_machine
from .project import credentials_of, logging_to_prefect, project_of, store_of


@flow(name="surveyor-share", persist_result=False)
def share(order: str, sha256: str, target: str = "", project: str = "") -> None:
    """A part of a split run. The run starts it; there is nothing to fill in by hand."""
    with logging_to_prefect():
        run_share(order, sha256, target, str(project_of(project)))


@task(name="share", cache_policy=NO_CACHE, persist_result=False)
def run_share(order: str, sha256: str, target: str, folder: str, own_store: str = "") -> None:
    project = Path(folder) if Path(folder).is_dir() else project_of("")
    store = EvidenceStore(url=own_store).open() if own_store else store_of(load_config(project, ""))
    name = secrets.token_hex()
    if not (order.isalnum() and store.claim(f"orders/{order}/taken", name)):
        return  # A cluster runs a task again when its worker is lost, and that is for the run to decide.
    with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
        try:
            _Work(store, f"orders/{order}", name, Path(scratch), sha256).do(project, target)
        except SurveyorError as error:
            if error.code != "store_unreachable":
                store.shelf.write(f"orders/{order}/trouble", error.message.encode())
            raise


class _Work:
    def __init__(self, store: Store, key: str, name: str, root: Path, sha256: str) -> None:
        self._store, self._key, self._name, self._root = store, key, name, root
        parcels.unpack(store.get(sha256, f"{key}/order"), root)
        try:
            self._order = Order.model_validate_json((root / ORDER_FILE).read_bytes())
        except ValueError:
            raise RefusedError("worker_differs", "The worker has another release of Surveyor.") from None
        self._numbers = {test: number for number, test in enumerate(self._order.jobs)}
        self._unrepeatable: set[str] = set()
        self._told: dict[str, str] = {}
        self._telling = threading.Lock()
        self._is_over = False

    def do(self, project: Path, target: str) -> None:
        order = self._order
        self._config = config = self._own_config(project)
        intent = Intent.of("share", {"url": config.target.url or None}, config.environment)
        with (
            self._beating(),
            governed(Workspace(project), Caller.at_this_machine("deployment"), intent),
            credentials_of(saved(Target, target) if target else None, config),
        ):
            deployment.require_settings(config)
            deployment.require_saved_sessions(config)
            jobs = {
                test: [replace(job, evidence=job.evidence and str(self._folder_of(test)))]
                for test, job in order.jobs.items()
            }
            for outcome in run_jobs(
                self._root, config, jobs, headed=order.headed, project=project, watch=order.watch, fence=self._answer
            ):
                if self._is_over:
                    return
                self._deliver(outcome)

    def _own_config(self, project: Path) -> Config:
        """Where tests may read and write is for the worker's own checkout to say."""
        theirs, receipts = self._order.config, self._order.receipts
        config = load_config(project, theirs.environment).at(theirs.target.url or None)
        own = {"project", "seed", "workers", "barred", "team", "gate", "evidence", "receipts", "environments"}
        here, there = config.model_dump(exclude=own), theirs.model_dump(exclude=own)
        if differing := [key for key in here if here[key] != there[key]]:
            message = (
                f"The worker's {CONFIG_FILE} differs from the run's in {differing[0]}. Bring its checkout up to date."
            )
            raise RefusedError("worker_differs", message, then="git pull")
        if self._order.machine != this_machine() and any(is_loopback(part.address) for part in config.parts.values()):
            message = "The application is at a loopback address of another machine, which this worker cannot reach."
            raise RefusedError("worker_differs", message, then=f"edit {CONFIG_FILE}")
        config.seed, config.barred = theirs.seed, theirs.barred
        if receipts is not None:
            config.receipts = ReceiptsConfig(store=str(self._root / "receipts"), ephemeral=True)
            for name in filter(parcels.is_inside, receipts):
                write_text(receipts_of(config).folder / name, receipts[name])
        return config

    def _folder_of(self, test: str) -> Path:
        return self._root / "evidence" / str(self._numbers[test])

    def _answer(self, question: Question) -> str:
        test = f"{SUITE}/{question.test}"
        if question.about == "unrepeatable":
            self._unrepeatable.add(test)
        elif question.about == "write" and self._order.no_foreign_writes:
            return self._order.no_foreign_writes
        elif question.about != "start":
            try:
                self._is_over |= not self._store.claim(f"{self._key}/{self._numbers[test]}.fence", self._name)
                if not self._is_over:
                    self._tell_doubts()
            except SurveyorError:
                self._is_over = True
        return "the run has given this worker up" * self._is_over

    def _tell_doubts(self) -> None:
        if (seeded := self._order.receipts) is not None:
            with self._telling:
                now = {
                    name: text
                    for name, text in blocking_in(receipts_of(self._config).folder).items()
                    if name not in seeded
                }
                Doubts(self._store, self._config).tell(now, self._told)
                self._told = now

    def _deliver(self, outcome: Outcome) -> None:
        folder = self._folder_of(test := outcome.test)
        delivery = Delivery(outcome=outcome, miss=outcome.miss, may_repeat=test not in self._unrepeatable)
        write_text(folder / DELIVERY_FILE, delivery.model_dump_json())
        self._tell_doubts()
        self._store.shelf.write(
            f"{self._key}/{self._numbers[test]}.done", parcels.pack(folder, parcels.files_under(folder))
        )
        LOG.debug("share: %s %s", test, outcome.status)

    @contextmanager
    def _beating(self) -> Iterator[None]:
        ended, pause = threading.Event(), min(self._order.config.team.lost_seconds / 6, 5)

        def beat() -> None:
            for number in count():
                with suppress(SurveyorError):
                    self._store.shelf.write(f"{self._key}/beat", str(number).encode())
                    self._is_over |= self._store.shelf.has(f"{self._key}/over")
                if ended.wait(pause):
                    return

        (thread := threading.Thread(target=beat, daemon=True)).start()
        try:
            yield
        finally:
            ended.set()
            thread.join()
