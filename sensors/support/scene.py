"""One test's world: its actors, its sample records and its attempts."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import token_hex

from playwright.sync_api import Browser, Error

from .items import Item, Value
from .replay import HeldWrite
from .sessions import SavedSession, Session, renewed
from .settings import Credentials, Settings
from .signing import SignInPage
from .steps import Job, Steps, first_line
from .tab import Tab
from .traffic import REFUSALS
from .trouble import Blocked, Challenged, Denied, Lost
from .views import View


@dataclass
class Suite:
    """What the tests of one session share."""

    settings: Settings
    data: Path
    sign_in_page: type[SignInPage] | None
    sessions: dict[str, Session | str] = field(default_factory=dict, repr=False)
    """Each actor's signed-in state, or why signing in failed. It is never written to disk."""
    tokens: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)


class Scene(Steps):
    def __init__(self, browser: Browser, suite: Suite, job: Job) -> None:
        super().__init__(browser, suite.settings, job)
        self._suite = suite
        self._actors: dict[str, Tab] = {}
        self._turned_away: set[str] = set()
        """The usernames of those who met something that an ended session would explain."""

    # Actors

    def visitor(self) -> Tab:
        self._lasting.append(tab := Tab(self))
        return tab

    def actor(self, name: str) -> Tab:
        """A configured actor, signed in. The session is shared between tests, so it must not be ended."""
        sessions = self._suite.sessions
        if isinstance(state := sessions.get(name), str):
            raise Blocked(state)  # A second try could lock the account.
        if state:
            self._lasting.append(tab := Tab(self, self.settings.actors[name]["username"], state))
            tab.tokens = self._suite.tokens[name]
        else:
            try:
                if self.settings.is_saved(name):
                    self.door(tab := self.visitor()).resume(name)
                else:
                    tab = self.signed_in(self.credentials(name))
            except (Denied, Challenged) as refusal:
                sessions[name] = str(refusal)
                raise
            sessions[name], self._suite.tokens[name] = tab.state(), tab.tokens
        self._actors[name] = tab
        return tab

    def require_sessions(self) -> None:
        """When the test has ended. Anybody whose session has expired is refused everything, and sees nothing."""
        steps, self.steps = self.steps, []  # What is seen here is no part of the last step.
        try:
            for name, tab in self._actors.items():
                if tab.username in self._turned_away and not (tab.basic or self.door(tab).signed_in()):
                    raise Blocked(f"the session of {name} ended during the test, so what was seen shows nothing")
        finally:
            self.steps = steps

    def _observed(self, problem: Exception | None, answered: dict[Tab, int]) -> None:
        if isinstance(problem, AssertionError):
            self._turned_away.update(tab.username for tab in self._actors.values())
        with suppress(Error):
            for tab in self.tabs:
                if tab.username and self._met_refusal(tab, tab.traffic.write_statuses[answered.get(tab, 0) :]):
                    self._turned_away.add(tab.username)

    def _met_refusal(self, tab: Tab, answers: list[int]) -> bool:
        if any(status in REFUSALS or 300 <= status < 400 for status in answers):
            return True
        if tab is not self.last_used:
            return False
        return tab.diverted or tab.traffic.refused or tab.probe("asksToSignIn") or tab.probe("offersToSignIn")

    def close(self) -> None:
        """Hand on each actor's cookies and tokens, which may have been renewed. A session that has ended is dropped."""
        for name, tab in self._actors.items():
            state = self._suite.sessions.pop(name, None)
            with suppress(Error):
                if state and not isinstance(state, str) and not tab.probe("asksToSignIn"):
                    tokens = tab.stored_credentials("localStorage") or {}
                    self._suite.sessions[name] = state = renewed(state, tab.state(), tokens, self.settings.url)
                    if self.settings.is_saved(name):
                        SavedSession(self.settings, name).save(state)
        super().close()

    def signed_in(self, credentials: Credentials) -> Tab:
        """A session of its own."""
        door = self.door(self.visitor())
        door.sign_in(credentials)
        with door.tab.taking_arrival():
            is_in = door.signed_in()
        if not (is_in or door.signed_in()):
            raise Denied(f"{credentials.username} could not sign in")
        return door.tab

    def door(self, tab: Tab) -> SignInPage:
        if self._suite.sign_in_page is None:
            raise Blocked("no way to sign in is known")
        return self._suite.sign_in_page(tab)

    def credentials(self, actor: str) -> Credentials:
        return self.settings.credentials(actor)

    def credentials_of(self, account: Item, username: str, password: str) -> Credentials:
        return self.settings.account(account[username], account[password])

    def mistyped(self, credentials: Credentials, part: str) -> Credentials:
        """With a wrong `username` or `password`. Sabotage leaves both right."""
        if self.tampering == "substitute":
            return credentials
        wrong = replace(credentials, password=str(self.sampler.value("{password}")), mistyped=True)
        if part == "username":
            return replace(wrong, username=f"nobody{token_hex(4)}{credentials.username}", actor="")
        if credentials.actor and credentials.actor in self.settings.warned:
            raise Blocked(f"another wrong password could lock {credentials.actor}'s account. A person must check this")
        return wrong

    def stand_in(self, refused: Tab, permitted: Tab) -> Tab:
        """Whoever makes an attempt that must fail. Sabotage sends the one who would succeed."""
        return permitted if self.tampering == "permit" else refused

    # Records

    def sample(self, entity: str) -> Item:
        data = json.loads((self._suite.data / f"{entity}.json").read_text(encoding="utf-8"))
        return self.sampler.item(data["templates"], data["filled"])

    def named(self, name: str) -> Item:
        """A record that is there already. It is looked at, and never changed."""
        return Item({}, name=name)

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
        try:
            with self.glancing():
                act()
        except (Blocked, Lost, Error) as stop:
            self.note(f"In the browser it went no further: {first_line(stop)}.")

    def send(self, tab: Tab, writes: list[HeldWrite], *, foreign: bool = False) -> None:
        for write in writes:
            write.send_as(tab, self._suite.sign_in_page.home if self._suite.sign_in_page else "", foreign=foreign)
