"""Notes the faults that a browser meets by itself: requests that fail, and scripts that crash.

This file and walk.py stand on `support` alone, and are copied beside the regression tests.
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Error, Page, Request, Response

from .support.items import MARKER
from .support.secrecy import Secrets
from .support.settings import Settings, origin

SLOW_S = 3.0
MISSING = (404, 410)
_DATA = ("document", "xhr", "fetch")
_PARTS = ("script", "stylesheet", "image")
_UNASKED = re.compile(r"/(favicon[\w-]*\.\w+|apple-touch-icon[\w-]*\.png)$")
_OF_ONE_RECORD = re.compile(rf"\d+(\.\w+)?|[0-9a-f-]{{16,}}|.*{MARKER.pattern}.*", re.IGNORECASE | re.DOTALL)
_VARYING = re.compile(rf"https?://\S+|\S*(?:{MARKER.pattern}|[\d=])\S*|(?<=: )/.*/\w*(?=:)|'[^']*\W[^']*'")
"""What differs from one time to the next. That takes in tokens, which no record may hold."""
_NO_ERROR = re.compile(r"ResizeObserver loop|\baborted\b|^Failed to fetch$|^Transition was skipped")


@dataclass(frozen=True)
class Fault:
    kind: str
    what: str
    """Tells it from others of its kind, on any deployment and with any data."""
    url: str
    message: str
    grade: str = ""
    """A circumstance that bears on how bad it is."""


def route_of(settings: Settings, url: str) -> str:
    """An address without its query, and without the parts that name one record."""
    path = urlsplit(settings.relative(url.partition("?")[0].partition("#")[0])).path
    return "/".join("*" if _OF_ONE_RECORD.fullmatch(unquote(part)) else part for part in path.split("/"))


def answer_faults(settings: Settings, method: str, url: str, status: int, seconds: float) -> list[Fault]:
    what = f"{method} {route_of(settings, url)}"
    if status >= 500:
        return [Fault("server_error", what, url, f"Status {status}.", "" if status == 500 else "unavailable")]
    return [Fault("slow_response", what, url, f"It took over {SLOW_S:g} s to answer.")] * (seconds > SLOW_S)


def link_fault(settings: Settings, url: str, message: str, grade: str = "") -> Fault:
    return Fault("broken_link", route_of(settings, url), url, message, grade)


def script_faults(url: str, error: str, grade: str = "") -> list[Fault]:
    """Leaving a page breaks off its requests, and its scripts may complain of that."""
    said = (error.splitlines() or ["An error without a message."])[0][:200]
    return [] if _NO_ERROR.search(said) else [Fault("script_error", _VARYING.sub("…", said), url, said, grade)]


class Watch:
    def __init__(self, settings: Settings, secrets: Secrets) -> None:
        self._settings, self._secrets = settings, secrets
        self._page: Page | None = None
        self.faults: list[Fault] = []
        self.deaf = False
        self.following = False
        """Whether the application leads the way, so that a page which is missing is its fault."""
        self.hindered = False
        """Whether a write of this page was held back. A script that fails after that is not to blame."""
        self._fenced = False

    def attach(self, page: Page | None) -> None:
        if old := self._page:
            old.remove_listener("response", self._answered)
            old.remove_listener("requestfailed", self._failed)
            old.remove_listener("pageerror", self._crashed)
        if page:
            page.on("response", self._answered)
            page.on("requestfailed", self._failed)
            page.on("pageerror", self._crashed)
        self._page = page

    def note(self, *faults: Fault) -> None:
        self.faults += [fault for fault in faults if not self.deaf and fault not in self.faults]

    def _is_own(self, url: str) -> bool:
        return url.startswith("http") and origin(url) in {origin(self._settings.url), *self._settings.writable}

    def _is_page(self, request: Request) -> bool:
        return request.is_navigation_request() and bool(self._page) and request.frame.parent_frame is None

    def _answered(self, response: Response) -> None:
        request, status, url = response.request, response.status, response.url
        if is_page := self._is_page(request):
            self.hindered = self._fenced = False
        if not self._is_own(url) or _UNASKED.search(urlsplit(url).path):
            return
        if request.resource_type in _DATA:
            waited = (request.timing["responseStart"] - max(request.timing["requestStart"], 0)) / 1000
            self.note(*answer_faults(self._settings, request.method, url, status, waited))
        elif request.resource_type in _PARTS and (status in MISSING or status >= 500):
            message = f"A page needs this {request.resource_type}, which answers {status}."
            self.note(link_fault(self._settings, url, message, request.resource_type))
        if is_page and status in MISSING and self.following:
            self.note(link_fault(self._settings, _first_asked(request), f"Status {status}."))

    def _failed(self, request: Request) -> None:
        failure = request.failure or ""
        if "BLOCKED_BY_CLIENT" in failure:
            self.hindered = True
        elif "PROXY" in failure and request.resource_type in ("script", "xhr", "fetch"):
            self._fenced = True
        elif "TOO_MANY_REDIRECTS" in failure and self._is_own(request.url) and self._is_page(request):
            self.note(link_fault(self._settings, _first_asked(request), "It redirects in a circle."))

    def _crashed(self, error: Error) -> None:
        if self._page and not self.hindered:
            self.note(*script_faults(self._page.url, self._secrets.scrub(error.message), "fenced" * self._fenced))


def _first_asked(request: Request) -> str:
    """The link's own address. After a form, it is the page that the application sent the browser on to."""
    while (earlier := request.redirected_from) and earlier.method == "GET":
        request = earlier
    return request.url
