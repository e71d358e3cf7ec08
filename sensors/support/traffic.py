"""What one page has sent, and what it is still waiting for."""

import re
import time
from math import inf
from typing import TYPE_CHECKING

from playwright.sync_api import Page, Request, Response, WebSocket

from .sending import is_write
from .settings import Settings, origin

if TYPE_CHECKING:
    from .writes import Writes

GATEWAY_TROUBLE = (502, 503, 504)
REFUSALS = (401, 403, 404, 419, 440)
"""How an application may answer somebody whose session has ended."""
_NO_CONTENT = 204  # The page stays.
_READ_WAIT_S = 5  # Where there are long polls, a read that is still open after this is taken for one.
_BODY_WAIT_S = 1  # An answer whose body the page never reads is never reported as finished.
_BROKE_OFF = re.compile(
    r"ERR_(?:CONNECTION_\w+|EMPTY_RESPONSE|TIMED_OUT|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED\w+)"
)
_POLLING: set[str] = set()
"""The origins that have left a read open for as long as a page is waited for."""


class Traffic:
    def __init__(self, page: Page, settings: Settings, ledger: "Writes") -> None:
        self._page = page
        self._settings = settings
        self._ledger = ledger
        """It also knows the writes of pop-ups and workers."""
        self._sockets: list[WebSocket] = []
        self._open: dict[Request, float] = {}
        """Each request under way, and until when it is worth waiting for."""
        self.status = 0
        """Of the page that is showing."""
        self.posted = False
        """Whether it is the very answer to a form."""
        self.just_read = ""
        """Its address, if it was fetched after the last write."""
        self.wants_password = False
        """Whether it came with a challenge for HTTP authentication."""
        self.writes: list[Request] = []
        self.write_statuses: list[int] = []
        self.unanswered: list[Request] = []
        self.missed: dict[str, str] = {}
        """What the page that is showing asked of the application in vain, and why: it shows less than there is."""
        self.refused = False
        """Whether it, or data that it asked for, was refused."""
        self.authorization = ""
        self.script_errors: list[str] = []
        page.on("request", self._sent)
        page.on("response", self._answered)
        page.on("requestfinished", self._ended)
        page.context.on("requestfailed", self._failed)
        page.on("domcontentloaded", lambda _: ledger.left_page())
        page.on("websocket", lambda socket: self._sockets.append(socket))
        page.on("pageerror", lambda error: self.script_errors.append(error.message))

    @property
    def waiting(self) -> bool:
        now = time.monotonic()
        return any(now < until for until in self._open.values()) or self._ledger.waiting

    @property
    def has_socket(self) -> bool:
        return any(not socket.is_closed() for socket in self._sockets)

    def give_up(self) -> bool:
        """Gives whether nothing but a long poll was to blame. Those of its origin are not waited out again."""
        awaited = [request for request, until in self._open.items() if until == inf]
        polls = [request for request in awaited if not _is_vital(request)]
        is_harmless = bool(polls) and polls == awaited and not self._ledger.waiting
        _POLLING.update(origin(request.url) for request in polls)
        self._ledger.give_up()
        self.unanswered += filter(is_write, awaited)
        for request in filter(_is_vital, awaited):
            self._miss(request, "no answer came")
        self._open.clear()
        return is_harmless

    def _is_own(self, request: Request) -> bool:
        return origin(request.url) in (origin(self._settings.url), *self._settings.writable)

    def _miss(self, request: Request, cause: str) -> None:
        if self._is_own(request) and request.resource_type in ("document", "xhr", "fetch", "script"):
            self.missed[request.url] = cause

    def _sent(self, request: Request) -> None:
        if request.resource_type not in ("document", "xhr", "fetch") or not self._settings.may_read(request.url):
            return
        may_be_poll = origin(request.url) in _POLLING or not self._is_own(request)
        self._open[request] = time.monotonic() + _READ_WAIT_S if may_be_poll and not _is_vital(request) else inf
        self.authorization = request.headers.get("authorization", self.authorization)
        if is_write(request):
            self.writes.append(request)
            self.just_read = ""

    def _answered(self, response: Response) -> None:
        request = response.request
        if request in self.writes:
            self.write_statuses.append(response.status)
            if response.status in GATEWAY_TROUBLE:
                self.unanswered.append(request)
        if request.is_navigation_request() and request.frame == self._page.main_frame:
            self.status, self.posted = response.status, is_write(request)
            self.just_read = request.url if self.status == 200 and not self.posted else ""
            if self.status != _NO_CONTENT:
                self._sockets.clear()
                self.missed, self.refused = {}, False
                self._ledger.left_page()
            challenge = response.headers.get("www-authenticate", "").lower()
            self.wants_password = self.status == 401 and ("basic" in challenge or "digest" in challenge)
            # Leaving a page ends its requests, and no event says so.
            self._open = {request: time.monotonic() + _READ_WAIT_S}
        elif response.headers.get("content-type", "").startswith("text/event-stream"):
            self._ended(request)
        elif request in self._open:
            self._open[request] = time.monotonic() + _BODY_WAIT_S
        self.refused |= response.status in REFUSALS and request.resource_type in ("document", "xhr", "fetch")
        self.missed.pop(request.url, None)
        if response.status in GATEWAY_TROUBLE:
            self._miss(request, f"status {response.status}")

    def _ended(self, request: Request) -> None:
        self._open.pop(request, None)

    def _failed(self, request: Request) -> None:
        self._ended(request)
        if (cause := _BROKE_OFF.search(request.failure or "")) and not is_write(request):
            self._miss(request, cause[0])
        if "ABORTED" in (request.failure or ""):
            self._ledger.cut_off(lambda sent: (sent.method, sent.url) == (request.method, request.url))
        if request in self.writes and not any(cause in (request.failure or "") for cause in ("ABORTED", "BLOCKED")):
            self.unanswered.append(request)


def _is_vital(request: Request) -> bool:
    return is_write(request) or request.is_navigation_request()
