"""A test's steps, and what their trouble means. Only an assertion in a `then` can fail a requirement."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Error, StorageState

from .evidence import Evidence
from .kinds import THROTTLED
from .secrecy import without_tokens
from .settings import Settings
from .signing import CAPTCHA
from .tab import Browsing, Tab
from .trouble import Blocked, Challenged, Denied, InDoubt, Lost, Trouble, Unreachable
from .turns import Turns


@dataclass
class Job:
    """How Surveyor wants one execution of a test. Plain pytest uses the defaults."""

    sabotage: str = ""
    step: int = -1
    until: int = -1
    """Under sabotage, the last check that must be reached."""
    evidence: str = ""
    snapshots: bool = True
    """Whether its traces hold the pages and the network, and every step has its tree. That doubles its cost."""
    turns: str = ""
    """The file by which it takes turns to write, if other tests run beside it."""


class Enough(Exception):
    """A sabotaged run has reached every check that it was for."""


class Roles(ABC):
    """The parts that a step can play."""

    steps: list[dict[str, Any]]
    _job: Job

    def given(self, text: str) -> AbstractContextManager[None]:
        return self._step("given", text)

    def when(self, text: str) -> AbstractContextManager[None]:
        return self._step("when", text)

    def attempt(self, text: str) -> AbstractContextManager[None]:
        """A `when` that the application is expected to refuse."""
        return self._step("attempt", text)

    def control(self, text: str) -> AbstractContextManager[None]:
        """Shows that a check could have come out the other way. If it doesn't hold, the test says nothing."""
        return self._step("control", text)

    def then(self, text: str) -> AbstractContextManager[None]:
        return self._step("then", text)

    @abstractmethod
    def note(self, seen: str) -> None: ...

    @abstractmethod
    def _step(self, role: str, text: str) -> AbstractContextManager[None]: ...

    def _conclude(self, problem: Exception | None) -> None:
        __tracebackhide__ = True
        step, index, job = self.steps[-1], len(self.steps) - 1, self._job
        if problem:
            step["status"] = problem.status if isinstance(problem, Trouble) else "red"
            if isinstance(problem, Trouble):
                self.note(f"Stopped: {problem}.")
        if index == job.until:
            raise Enough
        # After a sabotage, steps are expected to go wrong; the run goes on to the checks that must notice.
        if problem and not (job.sabotage and index >= job.step):
            raise problem from None


def unmet(step: dict[str, Any]) -> AssertionError:
    return AssertionError(" Seen: ".join([f"Expected: {step['text']}.", *step["seen"][-1:]]))


class Steps(Browsing, Roles):
    def __init__(self, browser: Browser, settings: Settings, job: Job) -> None:
        super().__init__(browser, settings)
        self._job = job
        self.bounds.turns = Turns(job.turns)
        self._doubts: list[str] = []
        self._lasting: list[Tab] = []
        """The tabs that outlive the step that opened them."""
        self.evidence = Evidence(Path(job.evidence), self.secrets, snapshots=job.snapshots) if job.evidence else None
        self.steps: list[dict[str, Any]] = []

    @contextmanager
    def _step(self, role: str, text: str) -> Iterator[None]:
        __tracebackhide__ = True
        index, job = len(self.steps), self._job
        self.steps.append(step := {"role": role, "text": text, "status": "passed", "seen": []})
        answered = {tab: len(tab.traffic.write_statuses) for tab in self.tabs}
        self.last_used = None
        error: Exception | None = None
        unasked, sabotage = len(self.writes.unasked), job.sabotage if index == job.step else ""
        only_reads = role == "then" and sabotage != "permit"  # Which has a permitted actor make the attempt.
        try:
            with self._sabotage(sabotage), self.writes.checking() if only_reads else nullcontext():
                yield
        except (AssertionError, Trouble, Error) as raised:
            error = raised
        problem = self._meaning(role, error, answered)
        if role in ("attempt", "then") and (job.turns or not job.sabotage):  # Another's sign-in may end a session.
            self._observed(problem, answered)
        if sent := self.writes.unasked[unasked:]:
            step["unasked"] = list(dict.fromkeys(sent))
        if role != "when":
            self._doubts.clear()
        if problem and not job.sabotage:
            self._examine(problem)
        if self.evidence and self.last_used in self.tabs and self.last_used:
            step["url"] = without_tokens(self.secrets.scrub(self.last_used.page.url))
            if job.snapshots or problem or role in ("attempt", "then"):
                step["tree"] = self.evidence.tree(self.last_used, index)
            step["screenshot"] = self.evidence.screenshot(self.last_used.page, index)
        for tab in [tab for tab in self.tabs if tab not in self._lasting]:
            tab.close()
        self.bounds.turns.give_up()
        self._conclude(problem)

    def account(self) -> dict[str, Any]:
        """What Surveyor's own runs keep of the test."""
        told = {"steps": self.steps, "traces": self.evidence.traces if self.evidence else [], "retries": self.retries}
        return told | (self.witness.testimony() if self.witness else {})

    @property
    def may_repeat(self) -> bool:
        return self.writes.may_repeat

    def _observed(self, problem: Exception | None, answered: dict[Tab, int]) -> None:
        """After a step on which the verdict rests. `answered` counts each tab's writes before it."""

    def _examine(self, problem: Exception) -> None:
        """Note what tells a changed page from a broken or a missing one, while it is still showing."""
        if (tab := self.last_used) and tab in self.tabs:
            with suppress(Error):
                self.steps[-1] |= {"answer": tab.traffic.status, "page": tab.kind()}
        if isinstance(problem, Challenged):
            self.steps[-1]["page"] = "challenge"
        if self.witness and isinstance(problem, Lost):
            self.witness.stopped()

    def _meaning(self, role: str, error: Exception | None, answered: dict[Tab, int]) -> Exception | None:
        """What a step's error, or the lack of one, amounts to."""
        sabotaged = self._job.sabotage and len(self.steps) > self._job.step
        if self.writes.trouble:
            return self.writes.trouble[0]
        if unanswered := [request for tab in self.tabs for request in tab.traffic.unanswered]:
            address = self.settings.relative(unanswered[0].url)
            return InDoubt(f"a write to {self.secrets.scrub(address)} got no answer, so its outcome is unknown")
        statuses = [status for tab in self.tabs for status in tab.traffic.write_statuses[answered.get(tab, 0) :]]
        if role == "attempt" and max(statuses, default=0) >= 500:
            return Blocked(f"the application answered {max(statuses)}, which is a crash and not a refusal")
        if not isinstance(error, Challenged) and (challenge := self._challenge(went_wrong=error is not None)):
            return challenge
        if role in ("attempt", "then") and not isinstance(error, Trouble) and self.last_used:
            for url, cause in self.last_used.traffic.missed.items():
                address = without_tokens(self.secrets.scrub(self.settings.relative(url))) or "the first page"
                return Unreachable(f"{address} could not be loaded ({cause}), so the page shows less than there is")
        if isinstance(error, AssertionError):
            if role != "then":
                return Blocked(f"“{self.steps[-1]['text']}” did not hold")
            if self._doubts and not sabotaged:
                return Blocked(self._doubts[0])
            return unmet(self.steps[-1])
        if isinstance(error, Denied) and role == "when":
            self.note(f"Refused: {error}.")  # That is evidence, and the check that follows weighs it.
            return None
        if isinstance(error, Error):
            return Lost(self.secrets.scrub(first_line(error)))
        if isinstance(error, Trouble):
            because = f", after {self._doubts[0]}" if self._doubts else ""
            return type(error)(self.secrets.scrub(f"{error}{because}"))
        return None

    def _challenge(self, *, went_wrong: bool) -> Challenged | None:
        """What stands before the application is neither its refusal nor its defect."""
        if (tab := self.last_used) is None or tab not in self.tabs:
            return None
        if tab.traffic.status == THROTTLED:
            return Challenged("the application answered 429, too many requests. Wait, or lift the limit")
        with suppress(Error):
            if tab.probe("captcha" if went_wrong else "wall"):
                return Challenged(CAPTCHA)
        return None

    @contextmanager
    def _sabotage(self, kind: str) -> Iterator[None]:
        with ExitStack() as stack:
            if kind == "swallow":
                for tab in self.tabs:
                    stack.enter_context(tab.holding_writes())
            self.tampering = kind
            try:
                yield
            finally:
                self.tampering = ""

    # What Browsing lets a subclass watch

    def note(self, seen: str) -> None:
        if self.steps and (seen := self.secrets.scrub(seen)) not in self.steps[-1]["seen"][-1:]:
            self.steps[-1]["seen"].append(seen)

    def doubt(self, cause: str) -> None:
        self._doubts.append(self.secrets.scrub(cause))
        self.note(f"{cause[0].upper()}{cause[1:]}.")

    def new_context(self, state: StorageState | None) -> BrowserContext:
        context = super().new_context(state)
        if self.evidence:
            self.evidence.watch(context)
        return context

    def close_context(self, context: BrowserContext) -> None:
        if self.evidence:
            with suppress(Error):
                self.secrets.add(
                    *(secret for tab in self.tabs if tab.context is context for secret in tab.held_secrets())
                )
            with suppress(OSError):
                self.evidence.keep_trace(context)
        super().close_context(context)


def first_line(error: Exception) -> str:
    return (str(error).splitlines() or [type(error).__name__])[0].rstrip(".")
