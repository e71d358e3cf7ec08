"""Browsing that notes what each tab does, whoever drives it."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Error, Page, Request, Response

from ..core.appmap import VISITOR
from ..core.observations import FENCED, Observation
from .browser import Interruptible
from .notebook import Notebook, failure_of, resource_of
from .support.bounds import is_write
from .support.settings import Settings
from .support.tab import Tab

MAX_SCREENSHOTS = 150
_SCRIPT = Path(__file__).with_name("recorder.js")
_SAMPLE_ACCOUNT = "a sample account"


class Recorder(Interruptible):
    """Events are noted as they come. A page is looked at when its tab is next used, by when it is at rest."""

    def __init__(self, browser: Browser, settings: Settings, *, evidence: Path) -> None:
        super().__init__(browser, settings)
        self.notebook = Notebook()
        self.before_use: Callable[[], None] = lambda: None
        self.visitor: Tab | None = None
        """The one tab that is known never to sign in."""
        self.feigning = False
        """Whether the writes that clicks cause are being held back, and answered by Surveyor itself."""
        self.links: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """For each username, the addresses that pages linked to, and the first such page."""
        self._evidence = evidence
        self._watches: dict[BrowserContext, _Watch] = {}
        self._pictured: set[object] = set()

    def new_context(self, *args: Any, **options: Any) -> BrowserContext:
        context = super().new_context(*args, **options)
        self._watches[context] = _Watch(self, context)
        return context

    def using(self, tab: Tab) -> None:
        super().using(tab)
        if watch := self._watches.get(tab.context):
            watch.tab = tab
            watch.look()
        self.before_use()

    def close_context(self, context: BrowserContext) -> None:
        if watch := self._watches.get(context):
            watch.look()
        with suppress(Error):
            for cookie in context.cookies():
                self.notebook.redactor.cookie(cookie.get("name", ""), cookie.get("value", ""))
        super().close_context(context)

    def picture(self, page: Page, of: object) -> str:
        """One screenshot of each state of a page, and none of a page that prints a password."""
        if of in self._pictured or len(self._pictured) >= MAX_SCREENSHOTS:
            return ""
        if self.secrets.printed_in(page.evaluate("__probe.page()")):
            return ""
        self._pictured.add(of)
        path = self._evidence / f"page-{len(self._pictured)}.jpg"
        page.screenshot(path=path, type="jpeg", quality=55)
        return f"{self._evidence.name}/{path.name}"

    def observations(self, actors: Mapping[str, str]) -> list[Observation]:
        """Once the tabs are closed. `actors` names those who got in, by username."""
        for password in self.settings.passwords:
            self.notebook.redactor.password(password)
        for watch in self._watches.values():
            username = watch.tab.username if watch.tab else ""
            for seen in watch.seen:
                seen.actor = actors.get(username, _SAMPLE_ACCOUNT) if username else VISITOR
                if username and username not in actors:
                    seen.signed_in = None
                for name in ("url", "page", "redirect", "text", "objection"):
                    if self.secrets.printed_in(text := getattr(seen, name)):
                        setattr(seen, name, self.secrets.scrub(text))
        return self.notebook.close()


class _Watch:
    """Of one context. Its handlers only read what came with the event: a call to the browser would let others in."""

    def __init__(self, recorder: Recorder, context: BrowserContext) -> None:
        self.tab: Tab | None = None
        self.seen: list[Observation] = []
        self._recorder = recorder
        self._number = recorder.notebook.tab(context)
        self._requests: dict[Request, Observation] = {}
        self._loaded: set[str] = set()
        self._load: Observation | None = None
        self._write: Observation | None = None
        self._act: Observation | None = None
        self._looked_at = "about:blank"
        self._trouble = ""
        context.expose_function("__noted", self._acted)
        context.add_init_script(path=_SCRIPT)
        context.on("request", self._sent)
        context.on("response", self._answered)
        context.on("requestfinished", self._finished)
        context.on("requestfailed", self._failed)
        context.on("console", self._logged)
        context.on("weberror", lambda web: self._message("uncaught", web.error.message, ""))

    def _note(self, **fields: Any) -> Observation:
        anonymous = False if self.tab and self.tab is self._recorder.visitor else None
        signed_in = True if self.tab and self.tab.username else anonymous
        seen = Observation(**{"at": time.time(), "tab": self._number, "signed_in": signed_in} | fields)
        self.seen.append(self._recorder.notebook.add(seen))
        return seen

    def _acted(self, kind: object, name: object, at: object) -> None:
        repeated = self._act and (self._act.type, self._act.text) == ("fill", name) == (kind, name)
        if kind in ("click", "fill") and isinstance(at, int | float) and not repeated:
            self._act = self._note(type=kind, text=str(name), at=min(at / 1000, time.time()))

    def _sent(self, request: Request) -> None:
        resource = resource_of(request.resource_type)
        with suppress(Error):  # The request of a pop-up that is just opening has no frame yet.
            if resource == "document" and request.frame.parent_frame:
                resource = "media"
        if not request.url.startswith("http") or (resource in ("code", "media") and request.url in self._loaded):
            return
        if self._recorder.feigning and self._act and is_write(request):
            return
        for name, value in request.headers.items():
            self._recorder.notebook.redactor.header(name, value)
        seen = self._note(type="network_request", url=request.url, method=request.method, resource=resource)
        if resource == "document":
            links = self._recorder.links[self.tab.username if self.tab else ""]
            seen.page, self._act = request.headers.get("referer") or links.get(request.url, ""), None
        self._requests[request] = seen

    def _answered(self, response: Response) -> None:
        if not (seen := self._requests.get(response.request)):
            return
        timing, seen.status = response.request.timing, response.status
        seen.took_ms = round(max(timing["responseStart"] - max(timing["requestStart"], 0), 0))
        if 300 <= seen.status < 400 and (location := response.headers.get("location")):
            seen.redirect = urljoin(seen.url, location)
        elif seen.is_write:
            self._write = seen
        if seen.resource == "document" and not seen.redirect:
            self._load = seen
        elif seen.status >= 400:
            self._trouble = f"{seen.status} {seen.resource}"
        elif seen.resource in ("code", "media"):
            self._loaded.add(seen.url)  # Each page asks for the same ones again.

    def _finished(self, request: Request) -> None:
        if seen := self._requests.pop(request, None):
            timing = request.timing
            seen.took_ms = max(seen.took_ms, round(timing["responseEnd"] - max(timing["requestStart"], 0)))

    def _failed(self, request: Request) -> None:
        if (seen := self._requests.pop(request, None)) and not seen.status:
            cause = request.failure or ""
            seen.failure = FENCED if "PROXY" in cause or "BLOCKED_BY_CLIENT" in cause else failure_of(cause)
            seen.took_ms = round((time.time() - seen.at) * 1000)

    def _logged(self, message: ConsoleMessage) -> None:
        self._message(message.type, message.text, message.location["url"])

    def _message(self, level: str, text: str, url: str) -> None:
        self.seen.append(self._recorder.notebook.message(time.time(), self._number, level, text, url))
        if level in ("error", "uncaught"):
            self._trouble = level

    def look(self) -> None:
        if self.tab is None:
            return
        with suppress(Error):  # The page went elsewhere, and the next look finds it.
            page = self.tab.page
            if self._act and page.evaluate("window.__recorder?.wrote()"):
                self._act.stored, self._act = True, None
            if page.url.startswith("http") and (
                self._load or self._write or self._trouble or page.url != self._looked_at
            ):
                self._read(page, self.tab.username)

    def _read(self, page: Page, username: str) -> None:
        load, write, trouble, moved = self._load, self._write, self._trouble, page.url != self._looked_at
        if not (shown := page.evaluate("window.__recorder?.look()")):
            return
        self._load, self._write, self._trouble, self._looked_at = None, None, "", page.url
        if load or moved:  # A script may change the address, and the page with it, without any request.
            load = load or self._note(type="page_load", resource="document")
            if load.url and load.url != page.url.partition("#")[0]:
                load = self._note(type="page_load", resource="document", asked=load.url, page=load.page)
            load.url, load.text, load.asks_to_sign_in = page.url, shown["heading"], shown["asks"]
            load.blank = shown["blank"]
        if write:
            write.objection = shown["objection"]
        for link in shown["links"]:
            self._recorder.links[username].setdefault(link.partition("#")[0], page.url)
        state = (username, page.url, self.tab and self.tab.traffic.status, trouble, shown["objection"])
        if file := self._recorder.picture(page, state):
            self._note(type="screenshot", page=page.url, file=file)
