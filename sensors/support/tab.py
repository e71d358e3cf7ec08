"""One actor's browser: a context with one page. Every act waits, within bounds, until the page is at rest."""

import json
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urldefrag, urlsplit

from playwright.sync_api import Browser, BrowserContext, Dialog, Error, Locator, Request, Route, StorageState

from .bounds import WORDS, Bounds, is_write
from .items import Sampler
from .secrecy import Secrets
from .settings import Settings
from .traffic import GATEWAY_TROUBLE, Traffic
from .trouble import Blocked, Denied, Lost, Unreachable

FIND_MS = 3000
LOAD_S = 20
_RESTLESS_S = 1.5  # A page that never stops changing is read as it is.
_READ_ATTEMPTS = 3
_PROBE = f"({Path(__file__).with_name('probe.js').read_text(encoding='utf-8')})({json.dumps(WORDS)})"


def _route(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.path.rstrip("/"), parts.fragment.strip("!/")


class Browsing:
    """What the tabs of one test, or of one exploration, share. Subclasses watch and tamper."""

    def __init__(self, browser: Browser, settings: Settings) -> None:
        self.browser = browser
        self.settings = settings
        self.bounds = Bounds(settings)
        self.secrets = Secrets(settings.passwords)
        self.sampler = Sampler(self.secrets.add)
        self.tabs: list[Tab] = []
        self.last_used: Tab | None = None
        self.tampering = ""
        """The kind of sabotage in force, if any."""
        self.find_ms = FIND_MS
        self.retries = 0
        self._chance = random.Random(settings.seed)

    def new_context(self, state: StorageState | None) -> BrowserContext:
        context = self.browser.new_context(
            storage_state=state, proxy=self.bounds.proxy, service_workers="block", locale="en-US"
        )
        context.add_init_script(_PROBE)
        self.bounds.guard(context)
        return context

    def close_context(self, context: BrowserContext) -> None:
        with suppress(Error):
            context.close()

    def using(self, tab: "Tab") -> None:
        self.last_used = tab

    def note(self, seen: str) -> None:
        """Takes an observation, in words."""

    def doubt(self, cause: str) -> None:
        """Takes a sign that an action did not go as it was learned."""

    def pause_before_retry(self, attempt: int) -> None:
        self.retries += 1
        time.sleep(0.2 * attempt * (1 + self._chance.random()))

    def close(self) -> None:
        for tab in list(self.tabs):
            tab.close()
        self.bounds.close()


class Tab:
    def __init__(self, browsing: Browsing, username: str = "", state: StorageState | None = None) -> None:
        self.browsing = browsing
        self.username = username
        self.dialogs: list[str] = []
        """What the browser's own dialogs asked during the last act."""
        self._alerts: list[str] = []
        self._accepts_dialogs = True
        self.diverted = False
        """Whether the last page to be opened sent the browser elsewhere."""
        self.showing: tuple[object, str] | None = None
        """The list that was last opened here, and its address."""
        self.tokens: dict[str, str] = {}
        """The forgery tokens of the sign-in form. They often last as long as the session."""
        self.cut_short = False
        """Whether a field took less than was typed in it, since a page was last opened."""
        self._before: dict[str, list[str]] = {}
        self._start(state)
        browsing.tabs.append(self)

    def _start(self, state: StorageState | None) -> None:
        self.context = self.browsing.new_context(state)
        self.page = self.context.new_page()
        self.page.set_default_timeout(FIND_MS)
        self.page.on("dialog", self._answer)
        self.traffic = Traffic(self.page, self.browsing.settings)

    def _answer(self, dialog: Dialog) -> None:
        (self._alerts if dialog.type == "alert" else self.dialogs).append(dialog.message)
        if self._accepts_dialogs or dialog.type == "beforeunload":
            dialog.accept()
        else:
            dialog.dismiss()

    def close(self) -> None:
        self.browsing.tabs.remove(self)
        self.browsing.close_context(self.context)

    def state(self) -> StorageState:
        return self.context.storage_state(indexed_db=True)

    def afresh(self) -> "Tab":
        """The same actor in a new context. It has the cookies and storage, and nothing that a page merely displays."""
        return Tab(self.browsing, self.username, self.state())

    @property
    def address(self) -> str:
        return self.browsing.settings.relative(self.page.url)

    def probe(self, name: str, *arguments: object) -> Any:
        """Call a function of probe.js."""
        self.browsing.using(self)
        call = partial(self.page.evaluate, "([name, rest]) => __probe[name](...rest)", [name, list(arguments)])
        try:
            return call()
        except Error:  # The page went elsewhere of its own accord.
            self.settle()
            return call()

    def try_open(self, address: str) -> int:
        """Load a page anew, and return its status. Reading is safe to repeat, so passing trouble is retried."""
        self.browsing.using(self)
        url = self.browsing.settings.absolute(address.replace("{username}", quote(self.username)))
        problem, self.cut_short = "", False
        for attempt in range(_READ_ATTEMPTS):
            if attempt:
                self.browsing.pause_before_retry(attempt)
            try:
                if "#" in url + self.page.url and urldefrag(url).url == urldefrag(self.page.url).url:
                    self.page.goto("about:blank")  # Otherwise only the fragment would change.
                self.page.goto(url, wait_until="domcontentloaded", timeout=LOAD_S * 1000)
            except Error as error:
                problem = error.message.splitlines()[0].removeprefix("Page.goto: ").partition(" at ")[0]
                if "ERR_HTTP_RESPONSE_CODE_FAILURE" not in problem:
                    if any(lasting in problem for lasting in ("Download", "PROXY", "Timeout", "CERT")):
                        break
                    continue
            if self.traffic.status not in GATEWAY_TROUBLE:
                self.settle()
                self.diverted = _route(self.page.url) != _route(url)
                return self.traffic.status
            problem = f"status {self.traffic.status}"
        raise Unreachable(f"{url} could not be loaded ({problem})")

    def open(self, address: str) -> None:
        status = self.try_open(address)
        where = address or "the first page"
        if status in (401, 403):
            raise Denied(f"{where} answered {status}")
        if status >= 500:
            raise Unreachable(f"{where} answered {status}")
        if status >= 400:
            raise Lost(f"{where} answered {status}")

    def reload(self) -> None:
        self.page.reload(timeout=LOAD_S * 1000)
        self.settle()

    def click(self, control: Locator) -> None:
        self._act(control, lambda: control.click(no_wait_after=True))

    def double_click(self, control: Locator) -> None:
        self._act(control, control.dblclick)

    def hover(self, control: Locator) -> None:
        self._act(control, control.hover)

    def press(self, key: str) -> None:
        self._act(None, lambda: self.page.keyboard.press(key))

    def search(self, box: Locator, text: str) -> None:
        self._act(box, lambda: box.fill(text))
        self.press("Enter")

    def find(self, control: Locator, *, hidden_too: bool = False) -> Locator:
        self.browsing.using(self)
        try:
            control.first.wait_for(state="attached" if hidden_too else "visible", timeout=self.browsing.find_ms)
        except Error:
            if self.traffic.status in (401, 403):
                raise Denied(f"{self.address} answered {self.traffic.status}") from None
            if self.username and self.probe("asksToSignIn"):
                raise Blocked(f"{self.username} was asked to sign in again") from None
            selector = repr(control).partition("selector=")[2][1:-2].replace("internal:", "")
            raise Lost(f"the page has no {selector}") from None
        return control

    def _act(self, control: Locator | None, act: Callable[[], None]) -> None:
        skipped = self.browsing.tampering == "skip"
        if control and not skipped:
            self.find(control)
        self.dialogs.clear()
        self._alerts.clear()
        self._before = self.probe("wording")
        if not skipped:
            act()
            self.settle()

    @contextmanager
    def declining_dialogs(self) -> Iterator[None]:
        self._accepts_dialogs = False
        try:
            yield
        finally:
            self._accepts_dialogs = True

    def objections(self) -> list[str]:
        """Error messages that the last act brought up."""
        alerts = [said for said in self._alerts if re.search(WORDS["complaint"], said, re.IGNORECASE)]
        return [*self._new("objections"), *alerts]

    def new_lines(self) -> list[str]:
        return self._new("lines")

    def _new(self, kind: str) -> list[str]:
        return [text for text in self.probe("wording")[kind] if text not in self._before.get(kind, ())]

    def settle(self) -> None:
        began = quiet_since = time.monotonic()
        while (now := time.monotonic()) - began < LOAD_S:
            try:
                busy = self.page.evaluate("window.__probe?.busy()")
            except Error:  # The page was replaced meanwhile.
                if self.page.is_closed():
                    raise
                busy = True
            if self.traffic.waiting:
                quiet_since = now
            elif not busy or now - quiet_since > _RESTLESS_S:
                return
        self.traffic.give_up()

    @contextmanager
    def holding_writes(self) -> Iterator[list[Request]]:
        """Writes get a successful answer and never reach the application. What was stored in the browser is undone."""
        held: list[Request] = []
        before = self.state()

        def hold(route: Route) -> None:
            if not is_write(route.request):
                return route.fallback()
            held.append(route.request)
            if route.request.is_navigation_request():
                return route.fulfill(status=303, headers={"location": self.page.url})
            return route.fulfill(json={})

        self.context.route("**/*", hold)
        try:
            yield held
        finally:
            self.context.unroute("**/*", hold)
            if not held and self.state().get("origins") != before.get("origins"):
                url = self.page.url
                self.browsing.close_context(self.context)
                self._start(before)
                self.try_open(url)
