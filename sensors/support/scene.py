"""One test's world: its actors, its sample records and its steps.

The role of a step decides what its trouble means. Only an assertion in a `then` can fail a requirement.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Error, StorageState

from .evidence import Evidence
from .items import Item, Value
from .replay import HeldWrite
from .settings import Credentials, Settings
from .signing import SignInPage
from .tab import FIND_MS, Browsing, Tab
from .trouble import Blocked, Denied, InDoubt, Lost, Trouble
from .views import View

_GLANCE_MS = 400  # For a control that is expected to be missing, on a page that is already at rest.


@dataclass
class Suite:
    """What the tests of one session share."""

    settings: Settings
    data: Path
    sign_in_page: type[SignInPage] | None
    sessions: dict[str, StorageState | str] = field(default_factory=dict, repr=False)
    """Each actor's signed-in state, or why signing in failed. It is never written to disk."""


@dataclass
class Job:
    """How Surveyor wants one execution of a test. Plain pytest uses the defaults."""

    sabotage: str = ""
    step: int = -1
    until: int = -1
    """Under sabotage, the last check that must be reached."""
    evidence: str = ""


class Enough(Exception):
    """A sabotaged run has reached every check that it was for."""


class Scene(Browsing):
    def __init__(self, browser: Browser, suite: Suite, job: Job) -> None:
        super().__init__(browser, suite.settings)
        self._suite = suite
        self._job = job
        self._doubts: list[str] = []
        self._actors: dict[str, Tab] = {}
        self._lasting: list[Tab] = []
        self.evidence = Evidence(Path(job.evidence), self.secrets) if job.evidence else None
        self.steps: list[dict[str, Any]] = []

    # Actors

    def visitor(self) -> Tab:
        self._lasting.append(tab := Tab(self))
        return tab

    def actor(self, name: str) -> Tab:
        """A configured actor, signed in. The session is shared between tests, so it must not be ended."""
        credentials, sessions = self.credentials(name), self._suite.sessions
        if isinstance(state := sessions.get(name), str):
            raise Blocked(state)  # A second try could lock the account.
        if state:
            self._lasting.append(tab := Tab(self, credentials.username, state))
        else:
            try:
                tab = self.signed_in(credentials)
            except Denied as refusal:
                sessions[name] = str(refusal)
                raise
            sessions[name] = tab.state()
        self._actors[name] = tab
        return tab

    def close(self) -> None:
        """Hand on each actor's cookies, which the application may have renewed. A session that has ended is dropped."""
        for name, tab in self._actors.items():
            state = self._suite.sessions.pop(name, None)
            with suppress(Error):
                if state and not isinstance(state, str) and not tab.probe("asksToSignIn"):
                    self._suite.sessions[name] = {**state, "cookies": tab.context.storage_state().get("cookies", [])}
        super().close()

    def signed_in(self, credentials: Credentials) -> Tab:
        """A session of its own."""
        door = self.door(self.visitor())
        door.sign_in(credentials)
        if not door.signed_in():
            raise Denied(f"{credentials.username} could not sign in")
        return door.tab

    def door(self, tab: Tab) -> SignInPage:
        if self._suite.sign_in_page is None:
            raise Blocked("no way to sign in is known")
        return self._suite.sign_in_page(tab)

    def credentials(self, actor: str) -> Credentials:
        return self.settings.credentials(actor)

    def credentials_of(self, account: Item, username: str, password: str) -> Credentials:
        return Credentials(account[username], account[password])

    def mistyped(self, credentials: Credentials) -> Credentials:
        if self.tampering == "substitute":
            return credentials
        return Credentials(credentials.username, str(self.sampler.value("{password}")))

    def stand_in(self, refused: Tab, permitted: Tab) -> Tab:
        """Whoever makes an attempt that must fail. Sabotage sends the one who would succeed."""
        return permitted if self.tampering == "permit" else refused

    # Records

    def sample(self, entity: str) -> Item:
        data = json.loads((self._suite.data / f"{entity}.json").read_text(encoding="utf-8"))
        return self.sampler.item(data["templates"], data["filled"])

    def fill_in(self, item: Item, key: str) -> None:
        """Give a value to a field that new records usually leave alone."""
        item.values.setdefault(key, self.sampler.value(item.templates[key]))

    def changed(self, item: Item, key: str) -> Item:
        while (value := self.sampler.value(item.templates[key])) == item.values.get(key):
            pass
        return item.but({key: value})

    def spoiled(self, item: Item, values: Mapping[str, Value]) -> Item:
        """The record with values that must be refused. Sabotage leaves it valid."""
        return item if self.tampering == "substitute" else item.but(values)

    def resized(self, item: Item, key: str, length: int) -> str:
        value = item.resized(key, length)
        if item.templates.get(key) == "{password}" and length >= 6:
            self.secrets.add(value)
        return value

    def padded(self, item: Item, key: str) -> Item:
        """The record with spaces around a value. Sabotage pads it with something that will stay."""
        pad = "__" if self.tampering == "substitute" else "   "
        return item.but({key: pad + item[key] + pad})

    # Attempts

    def view(self, tab: Tab, address: str | None = None) -> View:
        """The page that is showing, or whatever answers at an address."""
        if address is not None:
            tab.try_open(address)
        return View(tab)

    def view_record(self, tab: Tab, item: Item) -> View:
        if not item.address:
            raise Blocked("the record has no address of its own")
        return self.view(tab, item.address)

    def hold(self, tab: Tab, act: Callable[[], None]) -> list[HeldWrite]:
        """What an action would send, without letting it arrive."""
        doubts = list(self._doubts)
        with tab.holding_writes() as held:
            act()
        self._doubts = doubts
        return [HeldWrite.of(request) for request in held]

    def try_to(self, act: Callable[[], None]) -> None:
        """Go as far through an action as the pages allow."""
        self.find_ms = _GLANCE_MS
        try:
            act()
        except (Blocked, Lost, Error) as stop:
            self.note(f"In the browser it went no further: {_first_line(stop)}.")
        finally:
            self.find_ms = FIND_MS

    def send(self, tab: Tab, writes: list[HeldWrite]) -> None:
        for write in writes:
            write.send_as(tab, self._suite.sign_in_page.home if self._suite.sign_in_page else "")

    # Steps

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

    @contextmanager
    def _step(self, role: str, text: str) -> Iterator[None]:
        __tracebackhide__ = True
        index, job = len(self.steps), self._job
        self.steps.append(step := {"role": role, "text": text, "status": "passed", "seen": []})
        answered = {tab: len(tab.traffic.write_statuses) for tab in self.tabs}
        self.last_used = None
        error: Exception | None = None
        try:
            with self._sabotage(job.sabotage if index == job.step else ""):
                yield
        except (AssertionError, Trouble, Error) as raised:
            error = raised
        problem = self._meaning(role, error, answered)
        if role != "when":
            self._doubts.clear()
        if self.evidence and self.last_used in self.tabs and self.last_used:
            step["screenshot"] = self.evidence.screenshot(self.last_used.page, index)
        for tab in [tab for tab in self.tabs if tab not in self._lasting]:
            tab.close()
        if problem:
            step["status"] = problem.status if isinstance(problem, Trouble) else "red"
            if isinstance(problem, Trouble):
                self.note(f"Stopped: {problem}.")
        if index == job.until:
            raise Enough
        # After a sabotage, steps are expected to go wrong; the run goes on to the checks that must notice.
        if problem and not (job.sabotage and index >= job.step):
            raise problem from None

    def _meaning(self, role: str, error: Exception | None, answered: dict[Tab, int]) -> Exception | None:
        """What a step's error, or the lack of one, amounts to."""
        sabotaged = self._job.sabotage and len(self.steps) > self._job.step
        if unanswered := [request for tab in self.tabs for request in tab.traffic.unanswered]:
            address = self.settings.relative(unanswered[0].url)
            return InDoubt(f"a write to {self.secrets.scrub(address)} got no answer, so its outcome is unknown")
        statuses = [status for tab in self.tabs for status in tab.traffic.write_statuses[answered.get(tab, 0) :]]
        if role == "attempt" and max(statuses, default=0) >= 500:
            return Blocked(f"the application answered {max(statuses)}, which is a crash and not a refusal")
        if isinstance(error, AssertionError):
            if role != "then":
                return Blocked(f"“{self.steps[-1]['text']}” did not hold")
            if self._doubts and not sabotaged:
                return Blocked(self._doubts[0])
            return AssertionError(
                " Seen: ".join([f"Expected: {self.steps[-1]['text']}.", *self.steps[-1]["seen"][-1:]])
            )
        if isinstance(error, Denied) and role == "when":
            self.note(f"Refused: {error}.")  # That is evidence, and the check that follows weighs it.
            return None
        if isinstance(error, Error):
            return Lost(self.secrets.scrub(_first_line(error)))
        if isinstance(error, Trouble):
            because = f", after {self._doubts[0]}" if self._doubts else ""
            return type(error)(self.secrets.scrub(f"{error}{because}"))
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
            with suppress(OSError):
                self.evidence.keep_trace(context)
        super().close_context(context)


def _first_line(error: Exception) -> str:
    return (str(error).splitlines() or [type(error).__name__])[0].rstrip(".")
