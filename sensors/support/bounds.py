"""Where a browser may read and where it may write."""

import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urljoin, urlsplit
from weakref import WeakKeyDictionary

from playwright.sync_api import Browser, BrowserContext, Error, ProxySettings

from .secrecy import spellings
from .sending import WORDS, Outgoing, is_write
from .settings import Credentials, Settings, origin
from .turns import Turns
from .writes import Writes

__all__ = ["WORDS", "Bounds", "is_write"]

# How OAuth, OpenID Connect and SAML hand over and renew a session, which may happen at any load.
_SIGN_ON = re.compile(
    rb"(?:^|&)(?:grant_type=(?:authorization_code|refresh_token)(?:&|$)|SAML(?:Request|Response)=|id_token=)"
)
_SIGN_OUT = re.compile(f"(?i:{WORDS['sign_out']})(?![a-z])")
_ADDRESS_IN_QUERY = re.compile(r"=[^&]*(?:/|%2F)[^&]*", re.IGNORECASE)
# Images, scripts, styles, fonts and media are only ever fetched by GET.
_MAY_WRITE = ("Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other")
# The browser does not say which context a request is from. Of several bounds in one browser, the last used decide.
_IN_CHARGE: "WeakKeyDictionary[Browser, Bounds]" = WeakKeyDictionary()


class Bounds:
    """Two fences. A proxy that accepts no connection stands before every origin that the configuration doesn't name,
    and before sockets to those that may only be read. Then the browser itself holds each request that could write,
    until it is allowed and has its receipt. Unlike a context's routes, that also holds for redirects and shared
    workers, and leaves the cache on. A route that answers a request comes before both.
    """

    def __init__(self, browser: Browser, settings: Settings, writes: Writes) -> None:
        self._browser, self._settings, self._writes = browser, settings, writes
        self._exempt: Callable[[Outgoing], bool] | None = None
        self._dead_end = socket.socket()
        self._dead_end.bind(("127.0.0.1", 0))  # Bound and never listening: nobody else can answer here.
        self.stopped: list[str] = []
        self.turns = Turns()
        self._session = browser.new_browser_cdp_session()
        self._session.on("Fetch.requestPaused", self._paused)
        self._session.send("Fetch.enable", {"patterns": [{"resourceType": kind} for kind in _MAY_WRITE]})

    def close(self) -> None:
        """After the contexts: this lets go of whatever is still held."""
        with suppress(Error):
            self._session.detach()
        self._dead_end.close()
        self.turns.close()
        if _IN_CHARGE.get(self._browser) is self:
            del _IN_CHARGE[self._browser]

    def take_charge(self) -> None:
        _IN_CHARGE[self._browser] = self

    @property
    def proxy(self) -> ProxySettings:
        sockets = {allowed.replace("http", "ws", 1) for allowed in self._settings.writable}
        open_to = sorted(self._settings.readable | sockets)
        port = self._dead_end.getsockname()[1]
        return {"server": f"http://127.0.0.1:{port}", "bypass": ",".join(["<-loopback>", *open_to])}

    @property
    def _only_reads_somewhere(self) -> bool:
        return bool(self._settings.readable - self._settings.writable)

    def guard(self, context: BrowserContext) -> None:
        self.take_charge()
        if self._only_reads_somewhere:  # A page takes a silent socket better than one that the proxy refuses.
            context.route_web_socket(lambda url: origin(url) not in self._settings.writable, lambda _: None)

    @contextmanager
    def signing_in(self, credentials: Credentials, code: str = "") -> Iterator[None]:
        """Signing in is not a write: let through the form itself, and requests that carry what was typed in it."""
        typed = filter(None, (credentials.username, credentials.password, code))
        carried = [spelling.encode() for text in typed for spelling in spellings(text)]

        def belongs(request: Outgoing) -> bool:
            if request.is_navigation_request() or request.headers.get("authorization") == credentials.header:
                return True
            return any(spelling in request.post_data_buffer for spelling in carried)

        with self._exempting(belongs):
            yield

    @contextmanager
    def signing_in_by_hand(self) -> Iterator[None]:
        with self._exempting(lambda _: True):
            yield

    @contextmanager
    def signing_out(self) -> Iterator[None]:
        with self._exempting(lambda request: signs_out(request.url)):
            yield

    @contextmanager
    def _exempting(self, exempt: Callable[[Outgoing], bool]) -> Iterator[None]:
        self._exempt = exempt
        try:
            yield
        finally:
            self._exempt = None

    def _paused(self, paused: dict[str, Any]) -> None:
        """If this raises, the request stays held. A write is held once more, when its answer comes."""
        held = {"requestId": paused["requestId"]}
        if "responseStatusCode" in paused or "responseErrorReason" in paused:
            self.turns.give_back(paused["requestId"])
            goes_on = self._may_return(paused)
        elif _IN_CHARGE.get(self._browser, self) is self and is_write(request := Outgoing.of(paused)):
            goes_on, held = self._may_leave(paused["requestId"], request), held | {"interceptResponse": True}
            if goes_on:
                self.turns.take(paused["requestId"])
        else:
            goes_on = True
        with suppress(Error):  # Its page has gone.
            if goes_on:
                self._session.send("Fetch.continueRequest", held)
            else:
                refusal = {"requestId": paused["requestId"], "errorReason": "BlockedByClient"}
                self._session.send("Fetch.failRequest", refusal)

    def _may_leave(self, name: str, request: Outgoing) -> bool:
        if (self._exempt and self._exempt(request)) or self.renews_session(request):
            return True
        if origin(request.url) in self._settings.writable:
            return self._writes.admit(name, request)
        return self._stop(request.url)

    def _may_return(self, paused: dict[str, Any]) -> bool:
        """A 307 or 308 repeats a request at another address, and would take a password there as a sign-in."""
        status, url = paused.get("responseStatusCode", 0), paused["request"]["url"]
        self._writes.answered(paused["requestId"], status, paused.get("responseErrorReason", ""))
        on_course = (origin(url), origin(self._settings.url), *self._settings.writable)
        for header in paused.get("responseHeaders", ()) if status in (307, 308) else ():
            if header["name"].lower() == "location":
                try:
                    if origin(further := urljoin(url, header["value"])) not in on_course:
                        return self._stop(further)
                except ValueError:  # It is no address.
                    return False
        return True

    def _stop(self, url: str) -> bool:
        """Gives whether it is left to the proxy, so that a write for an unnamed origin fails as a read does."""
        if not (self._only_reads_somewhere or self._settings.may_read(url)):
            return True
        self.stopped.append(origin(url))
        return False

    def renews_session(self, request: Outgoing) -> bool:
        return bool(self._settings.actors and _SIGN_ON.search(request.post_data_buffer))


def signs_out(url: str) -> bool:
    """Not “/catalog-offers”, “/reports/7/sign-off” or “/delete?next=/logout”."""
    parts = urlsplit(url)
    said = f"{parts.path}?{_ADDRESS_IN_QUERY.sub('', parts.query)}"
    return bool(_SIGN_OUT.search(said)) and not re.search(r"/\d+/.*off", parts.path, re.IGNORECASE)
