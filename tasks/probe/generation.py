"""Generated cases for an API, within a budget. A write carries a marker, and stays among the samples."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial

from ...core.contracts import Contract
from ...core.readings import Request
from ...core.sensing import ApiConfig
from ...sensors.contract import APIOperation, Case, Enough, request_of
from ...sensors.support.calling import Answer, NoAnswer
from ...sensors.support.kinds import THROTTLED
from ...sensors.support.trouble import Blocked, Trouble
from .examining import Examiner, Suspicion
from .fitting import aim_at, harmless, is_write, mark, why_left_alone

_MAX_SILENCES = 3


class Generation:
    def __init__(self, examiner: Examiner, contract: Contract, config: ApiConfig, seed: int) -> None:
        self._examiner, self._config, self._seed = examiner, config, seed
        self.suspicions: dict[tuple[str, str], Suspicion] = {}
        self.silences: dict[str, Trouble] = {}
        """By operation: why a request got no answer."""
        self.is_throttled = self.ran_out = False
        self.chains = 0
        every, why = examiner.checker.operations, partial(why_left_alone, examiner=examiner, config=config)
        self.left_alone = {one.label: reason for one in every if (reason := why(one))}
        self._operations = sorted((one for one in every if one.label not in self.left_alone), key=self._unknowns)
        fields = {one.name: [field.name for field in one.fields if field.required] for one in contract.schemas}
        self._required = {
            f"POST {r.path}": fields.get(r.takes[0]) for r in contract.endpoints if r.takes and r.method == "POST"
        }
        self._deadline, self._is_chaining = 0.0, False
        self._creation: Request | None = None
        """One that has worked, with which a chain gets its first record."""

    def run(self) -> None:
        """Each read once, then chains, then more cases. The time that a phase does not use goes to the next."""
        began, budget = time.monotonic(), self._config.budget
        self._until(began + budget * 0.4, self._once)
        families, self._is_chaining = [*self._families()], True
        for done, (root, labels) in enumerate(families):
            share = (began + budget * 0.8 - time.monotonic()) / (len(families) - done)
            self._until(time.monotonic() + share, partial(self._in_chains, root, labels))
        self._is_chaining = False
        self._until(began + budget, self._singly)

    def _until(self, deadline: float, phase: Callable[[], None]) -> None:
        self._deadline = deadline
        try:
            phase()
        except Enough:
            self.ran_out = self.ran_out or not self._must_stop
        finally:
            self._examiner.end_chain()

    @property
    def _must_stop(self) -> bool:
        is_in_doubt = bool(self._examiner.client.writes.trouble)
        return is_in_doubt or self.is_throttled or len(self.silences) >= _MAX_SILENCES

    def _unknowns(self, operation: APIOperation) -> int:
        return len({*re.findall(r"\{(.+?)\}", operation.path)} - {*self._config.parameters})

    def _families(self) -> Iterator[tuple[APIOperation, list[str]]]:
        """Each creation that needs no record, with what is done to such a record. In a whole large contract, few
        chains would get anywhere.
        """
        for root in (one for one in self._operations if one.method.upper() == "POST" and "{" not in one.path):
            path = root.path.rstrip("/")
            starts = "|".join(map(re.escape, (path, path[path.rfind("/") :])))
            near = re.compile(rf"({starts})(/\{{[^/]+)+(/[^/{{]+(/\{{[^/]+)?)?/?")
            written = {one.path for one in self._operations if is_write(one) and near.fullmatch(one.path)}
            yield root, [one.label for one in self._operations if one.path in (root.path, *written)]

    def _once(self) -> None:
        for operation in (one for one in self._operations if not is_write(one)):
            self._generate(operation, 1)

    def _in_chains(self, root: APIOperation, labels: list[str]) -> None:
        def end() -> None:
            self.chains += self._examiner.end_chain() > 1

        self._creation, checker, cases = None, self._examiner.checker, self._config.cases
        checker.generate(
            root, lambda case: None if self._creation else self._play(case), cases=max(cases, 10), seed=self._seed
        )
        if self._creation:
            checker.generate_chains(labels, self._play, end, cases=cases * len(labels), seed=self._seed)

    def _singly(self) -> None:
        """A write with a parameter needs a sample, which only a chain has."""
        for operation in (one for one in self._operations if not is_write(one) or "{" not in one.path):
            self._generate(operation, self._config.cases)
            self._generate(operation, self._config.cases, valid=False)

    def _generate(self, operation: APIOperation, cases: int, *, valid: bool = True) -> None:
        self._require_time()
        self._examiner.checker.generate(operation, self._play, cases=cases, seed=self._seed, valid=valid)
        self._examiner.end_chain()

    def _require_time(self) -> None:
        if self._must_stop or time.monotonic() > self._deadline:
            raise Enough

    def _play(self, case: Case) -> Answer | None:
        self._require_time()
        examiner, label = self._examiner, case.operation.label
        if self._is_chaining and self._creation and "{" in case.path and not examiner.client.made:
            self._send("the making of a sample", examiner.anew(self._creation, {}, {}))
        aim_at(case, examiner.client.made if self._is_chaining else (), self._config.parameters)
        case.query, case.body = harmless(case.query), harmless(case.body)
        if is_write(case.operation):
            mark(case, examiner.client.marker(), self._required.get(label) if self._is_chaining else None)
        if not (request := request_of(case)) or label in self.silences:
            return None
        if not (meant := examiner.checker.operation_at(request.method, request.address)) or meant.label != label:
            return None  # Its values spell the path of another operation, which may be one to leave alone.
        if is_write(meant) and "{" in meant.path and not examiner.client.owns(request.address):
            return None
        answer = self._send(label, request)
        self._creation = self._creation or (request if request.made else None)
        return answer

    def _send(self, label: str, request: Request, *, again: bool = False) -> Answer | None:
        try:
            answer, found = self._examiner.send(request)
        except Blocked:
            return None
        except Trouble as trouble:
            if (
                isinstance(trouble, NoAnswer) and request.method == "GET" and not again
            ):  # Like any fault, it must recur.
                return self._send(label, request, again=True)
            self.silences[label] = trouble
            return None
        self.is_throttled = answer.status == THROTTLED
        for one in found:
            self.suspicions.setdefault((one.kind, one.what), one)
        return answer
