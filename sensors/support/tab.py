"""One actor's browser: a context with one page. Every act waits, within bounds, until the page is at rest."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, cast
from urllib.parse import quote, unquote, urldefrag, urlsplit

from playwright.sync_api import Dialog, Error, Locator, Request, Route, StorageState

from .bounds import WORDS, is_write
from .browsing import FIND_MS, Browsing
from .frames import frame_cause
from .kinds import DOOR_WORDS, PageKind, kind_of
from .secrecy import is_random
from .sessions import Session, fill_session_storage
from .settings import first_named, origin
from .traffic import GATEWAY_TROUBLE, Traffic
from .trouble import Avoided, Blocked, Denied, Lost, Unreachable
from .writes import Intent

LOAD_S = 20
READY_S = 10
_RESTLESS_S = 1.5  # A page that never stops changing is read as it is.
_READ_ATTEMPTS = 3
_ANSWERED = ("ERR_HTTP_RESPONSE_CODE_FAILURE", "ERR_INVALID_AUTH_CREDENTIALS")  # With a status, and no page.
_TOKEN = re.compile(r"[\w.~+/=%-]{16,}")
_NAMED_TOKEN = re.compile(r'(?:token|secret|jwt)"\s*:\s*"([^"]+)"', re.IGNORECASE)
_CREDENTIAL = re.compile(DOOR_WORDS["credential"], re.IGNORECASE)
_STORED = """site => location.origin !== site ? []
  : ["localStorage", "sessionStorage"].flatMap(storage => Object.entries(__probe.credentialsIn(storage)))"""


def _route(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.path.rstrip("/"), parts.fragment.strip("!/")


class Tab:
    def __init__(self, browsing: Browsing, username: str = "", state: StorageState | None = None) -> None:
        self.browsing = browsing
        self.username = username
        self.dialogs: list[str] = []
        """What the browser's own dialogs asked during the last act."""
        self._alerts: list[str] = []
        self._accepts_dialogs = True
        self._at_door = self._takes_arrival = False
        self.diverted = False
        """Whether the last page to be opened sent the browser elsewhere."""
        self.showing: tuple[object, str] | None = None
        """The list that was last opened here, and its address."""
        self.acted_on: tuple[str, str] = ("", "")
        """The address and the caption of the page on which the last write was done or given up."""
        self.tokens: dict[str, str] = {}
        """The forgery tokens of the sign-in form. They often last as long as the session."""
        self.cut_short = False
        """Whether a field took less than was typed in it, since a page was last opened."""
        self._before: dict[str, list[str]] = {}
        self._failure: PageKind | None = None
        """Why the last page did not arrive."""
        self._start(state)
        browsing.tabs.append(self)

    def _start(self, state: StorageState | None) -> None:
        self.context = self.browsing.new_context(state)
        self.page = self.context.new_page()
        given = cast(Session, state or {})
        self.basic = given.get("basic")
        """The actor's own HTTP basic authentication."""
        self._carried = given.get("session", {})
        if self._carried:
            fill_session_storage(self.page, self.browsing.settings.url, self._carried)
        self.page.set_default_timeout(FIND_MS)
        self.page.on("dialog", self._answer)
        self.traffic = Traffic(self.page, self.browsing.settings, self.browsing.writes)

    def restart(self, state: Session) -> None:
        """Go on in a new context."""
        old = self.context
        self._start(state)
        self.browsing.close_context(old)

    def _answer(self, dialog: Dialog) -> None:
        (self._alerts if dialog.type == "alert" else self.dialogs).append(dialog.message)
        if self._accepts_dialogs or dialog.type == "beforeunload":
            dialog.accept()
        else:
            dialog.dismiss()

    def close(self) -> None:
        if self.browsing.writes.waiting:  # Its answer would be lost, and with it the outcome.
            with suppress(Error):
                self.settle()
        self.browsing.close_context(self.context)
        self.browsing.tabs.remove(self)

    def state(self) -> Session:
        state = cast(Session, self.context.storage_state(indexed_db=True))
        if self.username and (tokens := self.stored_credentials("sessionStorage")) is not None:
            self._carried = tokens
        state["session"] = self._carried
        if self.basic:
            state["basic"] = self.basic
        return state

    def stored_credentials(self, storage: str) -> dict[str, str] | None:
        """The entries of the target's storage that look like a session. None while the page is elsewhere."""
        with suppress(Error):
            if origin(self.page.url) == origin(self.browsing.settings.url):
                return self.page.evaluate("storage => __probe.credentialsIn(storage)", storage)
        return None

    def held_secrets(self) -> list[str]:
        """The cookies and tokens that must not be written down."""
        held = [self.traffic.authorization, *self._carried.values()]
        with suppress(Error):
            held += [value for _, value in self.page.evaluate(_STORED, self.browsing.settings.site)]
        tokens = [token for text in held for token in _TOKEN.findall(text) if re.search(r"\d|[a-z][A-Z]", token)]
        return tokens + [value for cookie in self.context.cookies() if len(value := cookie.get("value", "")) >= 16]

    def _learn_secrets(self) -> None:
        """The session's own, before anything is written of a page that may repeat them.

        Only what is surely secret, since exploration cannot follow an address from which a part has been taken.
        """
        held = [self.traffic.authorization.rpartition(" ")[2]]
        with suppress(Error):
            for cookie in self.context.cookies():
                name, value = cookie.get("name", ""), cookie.get("value", "")
                if _CREDENTIAL.search(name) or (cookie.get("httpOnly") and value.count("-") != 4):  # Not a UUID.
                    held += [value, unquote(value)]
            for name, value in self.page.evaluate(_STORED, self.browsing.settings.site):
                held += [*_NAMED_TOKEN.findall(value), value.strip('"') * bool(_CREDENTIAL.search(name))]
        self.browsing.secrets.hold(filter(is_random, held))

    def afresh(self) -> "Tab":
        """The same actor in a new context. It has the cookies and storage, and nothing that a page merely displays."""
        return Tab(self.browsing, self.username, self.state())

    @property
    def address(self) -> str:
        return self.browsing.settings.relative(self.page.url)

    def kind(self) -> PageKind:
        """Of the page that is showing, or that failed to come."""
        return self._failure or kind_of(self)

    def probe(self, name: str, *arguments: object) -> Any:
        """Call a function of probe.js or door.js."""
        if name == "asksToSignIn" and self.traffic.wants_password:
            self.browsing.using(self)
            return True  # The browser itself asks, which no script can see.
        return self.read("([name, rest]) => __probe[name](...rest)", [name, list(arguments)])

    def read(self, script: str, argument: object) -> Any:
        """Call a function in the page. Its answer comes as one string, which is far faster than as an object."""
        self.browsing.using(self)
        # The page's scripts may have given arrays a `toJSON`, as older libraries do.
        wrapped = f"given => JSON.stringify(({script})(given) ?? null, function (key) {{ return this[key]; }})"
        try:
            return json.loads(self.page.evaluate(wrapped, argument))
        except Error:  # The page went elsewhere of its own accord.
            self.settle()
            return json.loads(self.page.evaluate(wrapped, argument))

    def try_open(self, address: str) -> int:
        """Load a page anew, and return its status. Passing trouble is retried, unless the load has written."""
        self.browsing.using(self)
        with self.browsing.writes.reading():
            return self._load(address)

    def _load(self, address: str) -> int:
        url = self.browsing.settings.absolute(address.replace("{username}", quote(self.username)))
        problem, self.cut_short = "", False
        takes_arrival, self._takes_arrival = self._takes_arrival, False
        if takes_arrival and self.traffic.just_read == url == self.page.url and not self._failure:
            self.diverted = False
            return self.traffic.status
        unasked = self.browsing.writes.unasked
        before = len(unasked)
        for attempt in range(_READ_ATTEMPTS):
            if unasked[before:]:
                problem += f"; it is not tried again, since it sent “{unasked[before]}”"
                break
            if attempt:
                self.browsing.pause_before_retry(attempt)
            try:
                if "#" in url + self.page.url and urldefrag(url).url == urldefrag(self.page.url).url:
                    self.page.goto("about:blank")  # Otherwise only the fragment would change.
                self.page.goto(url, wait_until="domcontentloaded", timeout=LOAD_S * 1000)
            except Error as error:
                problem = error.message.splitlines()[0].removeprefix("Page.goto: ").partition(" at ")[0]
                if not any(answered in problem for answered in _ANSWERED):
                    if any(lasting in problem for lasting in ("Download", "PROXY", "Timeout", "CERT")):
                        break
                    continue
            if self.traffic.status not in GATEWAY_TROUBLE or self.probe("wall"):
                self.settle()
                self._await_ready()
                self._learn_secrets()
                self.diverted = _route(self.page.url) != _route(url)
                return self.traffic.status
            problem = f"status {self.traffic.status}"
        self._failure = "timed_out" if "Timeout" in problem or self.traffic.status == 504 else "error"
        raise Unreachable(f"{url} could not be loaded ({problem})")

    def _await_ready(self) -> None:
        """`target.ready` is the application's sign. Its sign-in and error pages need not show it."""
        settings, deadline = self.browsing.settings, time.monotonic() + READY_S
        waited = False
        while settings.ready and not self.page.locator(settings.ready).filter(visible=True).count():
            outside = not self.username and self.probe("offersToSignIn")
            if outside or origin(self.page.url) != origin(settings.url) or self.kind() != "ready":
                return
            if time.monotonic() > deadline:
                self._failure = "timed_out"
                where = self.address or "the first page"
                raise Unreachable(f"{where} did not show target.ready ({settings.ready}) in {READY_S} s")
            self.page.wait_for_timeout(50)
            waited = True
        if waited:
            self.settle()

    @contextmanager
    def taking_arrival(self) -> Iterator[None]:
        """For setting a scene, never for a check: if a write has just led to the next page, it is not loaded again."""
        self._takes_arrival = True
        try:
            yield
        finally:
            self._takes_arrival = False

    @contextmanager
    def at_the_door(self) -> Iterator[None]:
        """On the way to a sign-in form, a page may answer with a refusal and still show the way."""
        self._at_door = True
        try:
            yield
        finally:
            self._at_door = False

    def open(self, address: str) -> None:
        status = self.try_open(address)
        where = address or "the first page"
        if self._at_door and status >= 400 and (status < 500 or self.kind() == "challenge"):
            return
        if status in (401, 403):
            raise Denied(f"{where} answered {status}")
        if status >= 500:
            raise Unreachable(f"{where} answered {status}")
        if status >= 400:
            raise Lost(f"{where} answered {status}")

    def reload(self) -> None:
        if self.traffic.posted:  # The browser's own reload would send the form again.
            return self.open(self.page.url)
        with self.browsing.writes.reading():
            self.page.reload(timeout=LOAD_S * 1000)
            self.settle()
            self._await_ready()
        return None

    def click(self, control: Locator) -> None:
        """A notice may lie over the control for some seconds."""

        def act() -> None:
            self._require_not_avoided(control)
            control.click(no_wait_after=True, timeout=3 * self.browsing.find_ms)

        self._act(control, act)

    def _require_not_avoided(self, control: Locator) -> None:
        """A test may be older than the word to leave its control alone."""
        if avoid := self.browsing.settings.avoid:
            avoided = first_named(control.evaluate("control => __probe.called(control)"), avoid)
            if avoided and not self.probe("asksToSignIn"):
                raise Avoided(f"the control speaks of “{avoided}”, and is left alone")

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
            cause = ""
            with suppress(Error):
                cause = f"; {frame_cause(self.page, control)}"
            self.browsing.sought(self, control, found=False)
            raise Lost(f"the page has no {selector}{cause}") from None
        self.browsing.sought(self, control, found=True)
        return control

    def _act(self, control: Locator | None, act: Callable[[], None]) -> None:
        skipped = self.browsing.tampering == "skip"
        if control and not skipped:
            self.find(control)
        self.dialogs.clear()
        self._alerts.clear()
        self._before = self.probe("wording")
        if not skipped:
            writes = self.browsing.writes
            with (
                writes.acting(Intent(self.page.url)),
                writes.over_socket() if self.traffic.has_socket else nullcontext(),
            ):
                act()
                self.settle()
            with suppress(Unreachable):  # The act has been done, and what follows it will find out how it went.
                self._await_ready()
            self._learn_secrets()

    @contextmanager
    def declining_dialogs(self) -> Iterator[None]:
        self._accepts_dialogs = False
        try:
            yield
        finally:
            self._accepts_dialogs = True

    def objections(self) -> list[str]:
        """Error messages that the last act brought up."""
        if self.basic and self.traffic.wants_password:
            raise Blocked("the browser's own dialog asks for the password again, and Surveyor cannot read that")
        alerts = [said for said in self._alerts if re.search(WORDS["complaint"], said, re.IGNORECASE)]
        return [*self._new("objections"), *alerts]

    def new_lines(self) -> list[str]:
        return self._new("lines")

    def _new(self, kind: str) -> list[str]:
        return [text for text in self.probe("wording")[kind] if text not in self._before.get(kind, ())]

    def settle(self) -> None:
        began = quiet_since = time.monotonic()
        self._failure = None
        while (now := time.monotonic()) - began < LOAD_S:
            waited = self.traffic.waiting  # An answer that comes during the look may set off what the look has missed.
            try:
                busy = self.page.evaluate("window.__probe?.busy()")
            except Error:  # The page was replaced meanwhile.
                if self.page.is_closed():
                    raise
                busy = True
            if waited or self.traffic.waiting:
                quiet_since = now
            elif not busy or now - quiet_since > _RESTLESS_S:
                return
        self._failure = None if self.traffic.give_up() else "timed_out"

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
                self.restart(before)
                self.try_open(url)
