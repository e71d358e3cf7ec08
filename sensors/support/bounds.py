"""Where a browser may read and where it may write."""

import json
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast
from urllib.parse import urljoin

from playwright.sync_api import BrowserContext, Error, HttpCredentials, ProxySettings, Request, Route, StorageState

from .secrecy import spellings
from .settings import Credentials, Settings, origin

WORDS: dict[str, str] = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))
# How OAuth, OpenID Connect and SAML hand over and renew a session, which may happen at any load.
_SIGN_ON = re.compile(
    rb"(?:^|&)(?:grant_type=(?:authorization_code|refresh_token)(?:&|$)|SAML(?:Request|Response)=|id_token=)"
)
_GRAPHQL_KEYS = {"query", "variables", "operationName", "extensions"}
_GRAPHQL_QUERY = re.compile(r"\s*(?:(?:query|fragment)\b[^{]*)?\{\s*[A-Za-z_.]")


def is_write(request: Request) -> bool:
    return request.method not in ("GET", "HEAD", "OPTIONS") and not _only_queries(request)


def _only_queries(request: Request) -> bool:
    """GraphQL sends its reads by POST. A document that so much as mentions a mutation is taken for one."""
    body = request.post_data_buffer or b""
    if request.method != "POST" or b'"query"' not in body:
        return False
    try:
        sent = json.loads(body)
    except ValueError:
        return False
    return all(
        isinstance(one, dict)
        and one.keys() <= _GRAPHQL_KEYS
        and _GRAPHQL_QUERY.match(str(one.get("query")))
        and "mutation" not in one["query"]
        for one in (sent if isinstance(sent, list) else [sent])
    )


class Bounds:
    """Two fences. A proxy that accepts no connection stands before every origin that the configuration doesn't name;
    unlike request interception, it also stops redirects, sockets and workers. Interception then holds back writes to
    origins that may only be read.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._exempt: Callable[[Request], bool] | None = None
        self._dead_end = socket.socket()
        self._dead_end.bind(("127.0.0.1", 0))  # Bound and never listening: nobody else can answer here.
        self.stopped: list[str] = []

    def close(self) -> None:
        self._dead_end.close()

    @property
    def proxy(self) -> ProxySettings:
        hosts = sorted(allowed.partition("://")[2] for allowed in self._settings.readable)
        port = self._dead_end.getsockname()[1]
        return {"server": f"http://127.0.0.1:{port}", "bypass": ",".join(["<-loopback>", *hosts])}

    def guard(self, context: BrowserContext, basic: HttpCredentials | None = None) -> None:
        # Interception turns the browser's cache off, so it is used only where the proxy is not enough.
        if self._settings.readable - self._settings.writable:
            context.add_init_script("delete window.SharedWorker")  # Its requests cannot be intercepted.
            context.route("**/*", lambda route: self._filter(context, route, basic))
            context.route_web_socket(lambda url: origin(url) not in self._settings.writable, lambda _: None)

    @contextmanager
    def signing_in(self, credentials: Credentials, code: str = "") -> Iterator[None]:
        """Signing in is not a write: let through the form itself, and requests that carry what was typed in it."""
        typed = filter(None, (credentials.username, credentials.password, code))
        carried = [spelling.encode() for text in typed for spelling in spellings(text)]

        def belongs(request: Request) -> bool:
            body, by_header = request.post_data_buffer or b"", request.headers.get("authorization", "")
            if request.is_navigation_request() or by_header == credentials.header:
                return True
            return any(spelling in body for spelling in carried)

        with self._exempting(belongs):
            yield

    @contextmanager
    def signing_in_by_hand(self) -> Iterator[None]:
        with self._exempting(lambda _: True):
            yield

    @contextmanager
    def signing_out(self) -> Iterator[None]:
        with self._exempting(lambda request: bool(re.search(WORDS["sign_out"], request.url, re.IGNORECASE))):
            yield

    @contextmanager
    def _exempting(self, exempt: Callable[[Request], bool]) -> Iterator[None]:
        self._exempt = exempt
        try:
            yield
        finally:
            self._exempt = None

    def _filter(self, context: BrowserContext, route: Route, basic: HttpCredentials | None) -> None:
        request = route.request
        if not is_write(request) or (self._exempt and self._exempt(request)) or self._renews_session(request):
            route.fallback()
        elif origin(request.url) in self._settings.writable:
            self._send_without_detour(context, route, basic)
        else:
            self._stop(route, request.url)

    def _renews_session(self, request: Request) -> bool:
        return bool(self._settings.actors and _SIGN_ON.search(request.post_data_buffer or b""))

    def _send_without_detour(self, context: BrowserContext, route: Route, basic: HttpCredentials | None) -> None:
        """A 307 or 308 repeats the write at another address, and interception would not be asked again.

        A context without the proxy carries the write: `route.fetch` ignores the ports in a proxy's exceptions, and
        would run into the dead end.
        """
        request, url = route.request, route.request.url
        headers = {name: value for name, value in request.headers.items() if name != "cookie"}
        cookies = cast(StorageState, {"cookies": context.cookies()})
        assert context.browser
        try:
            with context.browser.new_context(storage_state=cookies, http_credentials=basic) as courier:
                for _ in range(5):
                    sent = headers | self._settings.headers_for(url)
                    response = courier.request.fetch(
                        url, method=request.method, headers=sent, data=request.post_data_buffer, max_redirects=0
                    )
                    if response.status not in (307, 308):
                        return route.fulfill(response=response)
                    url = urljoin(url, response.headers.get("location", ""))
                    if origin(url) not in self._settings.writable:
                        break
        except Error:
            return route.abort("connectionfailed")
        return self._stop(route, url)

    def _stop(self, route: Route, url: str) -> None:
        self.stopped.append(origin(url))
        route.abort("blockedbyclient")
