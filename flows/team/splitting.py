"""A run's tests, shared out and gathered again. Prefect places the shares; this decides what a lost one means."""

import secrets
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from prefect.context import FlowRunContext

from ...blocks import EvidenceStore
from ...blocks.store import Store
from ...core import parcels
from ...core.config import Config
from ...core.errors import SurveyorError
from ...core.files import write_bytes
from ...core.results import Outcome, Status
from ...core.sightings import Watch
from ...core.team import Over
from ...core.words import counted
from ...core.workspace import Workspace
from ...sensors.support.receipts import NotDurable
from ...sensors.support.steps import Job
from ...tasks.engine.sharing import durations, split
from ...tasks.engine.suite import SUITE
from ..mission import LOG, Mission
from .crews import Crew, Hand, crew_for
from .orders import DELIVERY_FILE, ORDER_FILE, Delivery, Doubts, Order, blocking_in, receipts_of, this_machine
from .project import store_of

TRIES = 3
_POLL_S = 0.5
Jobs = dict[str, Job]


@dataclass(frozen=True)
class Split:
    """A `Runner`. A test's second job is its second try, which it gets only if the first was red or lost."""

    shares: int
    over: Over
    target: str = ""

    def __call__(
        self,
        root: Path,
        config: Config,
        jobs: Mapping[str, list[Job]],
        *,
        headed: bool = False,
        watch: Watch | None = None,
        on_trouble: bool = False,
        sociable: Sequence[str] = (),
    ) -> Iterator[Outcome]:
        workspace, is_here = Workspace(root), self.over == "here"
        alone = jobs.keys() - set(sociable)
        shares = split([test for test in jobs if test not in alone], self.shares, durations(workspace.runs()))
        with ExitStack() as stack:
            own = stack.enter_context(tempfile.TemporaryDirectory(prefix="surveyor-")) if is_here else ""
            store = EvidenceStore(url=own).open() if is_here else store_of(config)
            order = Order(version=1, config=config, jobs={}, watch=watch, headed=headed, machine=this_machine())
            store.require_claims()
            crew = stack.enter_context(crew_for(self.over, config, self.target, own))
            (office := _Office(root, store, crew, order, is_here)).collect_doubts()
            stack.callback(office.close)
            LOG.info("run: %s over %s", counted(len(shares), "share"), "this machine" if is_here else self.over)
            again: Jobs = {}
            for stage in (shares, [[test for test in jobs if test in alone]]):
                for test, delivery in office.gather([{test: jobs[test][0] for test in share} for share in stage]):
                    yield delivery.outcome
                    if delivery.may_repeat and delivery.outcome.status in ("red", "lost") and jobs[test][1:]:
                        again[test] = jobs[test][1]
            # With nothing beside them, so that no failure rests on another test's doing.
            yield from (delivery.outcome.model_copy(update={"job": 1}) for _, delivery in office.gather([again]))


def split_for(mission: Mission) -> Split:
    team, context = mission.config.team, FlowRunContext.get()
    is_on_pool = context and context.flow_run and context.flow_run.work_pool_name
    return Split(team.shares, team.over or ("pool" if is_on_pool else "here"), mission.credentials or team.target or "")


@dataclass
class _Share:
    key: str
    jobs: Jobs
    hand: Hand
    tries: int
    owed: dict[int, str]
    heard: float = field(default_factory=time.monotonic)
    beat: bytes | None = None


class _Office:
    def __init__(self, root: Path, store: Store, crew: Crew, order: Order, is_here: bool) -> None:
        self._root, self._store, self._crew, self._order, self._is_here = root, store, crew, order, is_here
        self._team, self._name = order.config.team, secrets.token_hex()
        self._open: list[_Share] = []
        self._has_begun = False

    def collect_doubts(self) -> None:
        if not self._is_here:
            Doubts(self._store, self._order.config).collect()

    def gather(self, shares: list[Jobs]) -> Iterator[tuple[str, Delivery]]:
        """One delivery for each test, whatever happens to the workers."""
        for jobs in filter(None, shares):
            yield from self._send(jobs, 1)
        answered = time.monotonic()
        while self._open:
            time.sleep(_POLL_S)
            try:
                for share in list(self._open):
                    yield from self._look(share)
                answered = time.monotonic()
            except SurveyorError as error:
                for share in list(self._open):
                    share.heard = time.monotonic()  # Its worker could not be heard either.
                    if share.heard - answered > self._team.lost_seconds:
                        self._open.remove(share)
                        yield from _without_result(share.owed.values(), "in_doubt", f"its outcome was lost. {error}")

    def close(self) -> None:
        with suppress(SurveyorError):
            for share in list(self._open):
                self._end(share, "The run has ended.")
            self.collect_doubts()

    def _send(self, jobs: Jobs, tries: int) -> Iterator[tuple[str, Delivery]]:
        name = secrets.token_hex(12)
        try:
            sha256 = self._store.put(self._parcel(jobs), f"orders/{name}/order")
            hand = self._crew.start(name, sha256)
        except SurveyorError as error:
            if not self._has_begun:
                raise
            yield from _without_result(jobs, "unreachable", f"no worker could be given it. {error}")
        else:
            self._has_begun = True
            self._open.append(_Share(f"orders/{name}", jobs, hand, tries, dict(enumerate(jobs))))

    def _parcel(self, jobs: Jobs) -> bytes:
        order, receipts = self._order.model_copy(update={"jobs": jobs}), receipts_of(self._order.config)
        if not self._is_here:
            order.receipts = blocking_in(receipts.folder)
            try:
                receipts.require_durable("it")
            except NotDurable:
                order.no_foreign_writes = "its receipt would vanish with the job. Set receipts.store"
        return parcels.pack(
            self._root,
            parcels.files_under(self._root, SUITE),
            {ORDER_FILE: order.model_dump_json(exclude_defaults=True)},
        )

    def _look(self, share: _Share) -> Iterator[tuple[str, Delivery]]:
        shelf, has_ended = self._store.shelf, share.hand.has_ended()  # First: all that it has delivered is then there.
        names = shelf.names(share.key)
        for number in [number for number in share.owed if f"{number}.done" in names]:
            delivery = self._receive(f"{share.key}/{number}.done", share.jobs[share.owed[number]])
            yield share.owed.pop(number), delivery
        if (beat := shelf.read(f"{share.key}/beat") or shelf.read(f"{share.key}/taken")) != share.beat:
            share.beat, share.heard = beat, time.monotonic()
        silence = time.monotonic() - share.heard
        if not share.owed:
            self._end(share)
        elif "trouble" in names:
            why = (shelf.read(f"{share.key}/trouble") or b"").decode(errors="replace")
            yield from self._lose(share, f"its worker refused it. {why}", again=False)
        elif has_ended or (beat and silence > self._team.lost_seconds):
            yield from self._lose(share, "its worker was lost", again=share.tries < TRIES)
        elif not beat and silence > self._team.wait_seconds and self._store.claim(f"{share.key}/taken", self._name):
            yield from self._lose(share, f"no worker took it within {self._team.wait_seconds:g} s", again=False)

    def _lose(self, share: _Share, why: str, *, again: bool) -> Iterator[tuple[str, Delivery]]:
        fenced = {number: self._store.claim(f"{share.key}/{number}.fence", self._name) for number in share.owed}
        safe = {test: share.jobs[test] for number, test in share.owed.items() if fenced[number]}
        self._end(share, f"For the run, {why}.")
        LOG.warning(
            "A share was not finished: %s. %s will be run again.", why.rstrip("."), counted(len(safe) * again, "test")
        )
        doubt = f"{why} after it had begun to change a record that is no sample, so it was not run again"
        yield from _without_result([test for test in share.owed.values() if test not in safe], "in_doubt", doubt)
        yield from self._send(safe, share.tries + 1) if again and safe else _without_result(safe, "unreachable", why)

    def _end(self, share: _Share, why: str = "") -> None:
        """The claims stay, for a worker that wakes up late."""
        self._open.remove(share)
        if why:
            share.hand.give_up(why)
        with suppress(SurveyorError):
            self._store.claim(f"{share.key}/taken", self._name)
            self._store.shelf.write(f"{share.key}/over", b"over")
            for name in ("order", *(f"{number}.done" for number in range(len(share.jobs)))):
                self._store.shelf.delete(f"{share.key}/{name}")

    def _receive(self, key: str, job: Job) -> Delivery:
        files = {name: content for name, content, _ in parcels.contents(self._store.shelf.read(key) or b"")}
        delivery, folder = Delivery.model_validate_json(files.pop(DELIVERY_FILE)), job.evidence

        def kept(path: str) -> str:
            if not folder or (name := Path(path).name) not in files:
                return ""
            write_bytes(Path(folder, name), files[name])
            return str(Path(folder, name))

        outcome = delivery.outcome
        outcome.miss, outcome.traces = delivery.miss, [*filter(None, map(kept, outcome.traces))]
        for step in outcome.steps:
            step.screenshot, step.tree = kept(step.screenshot), kept(step.tree)
        return delivery


def _without_result(tests: Iterable[str], status: Status, why: str) -> Iterator[tuple[str, Delivery]]:
    for test in tests:
        yield test, Delivery(outcome=Outcome(test=test, status=status, message=why.rstrip(".")))
