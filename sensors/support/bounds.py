"""Where a browser may read and where it may write."""

import json
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast
from urllib.parse import urljoin

from playwright.sync_api import BrowserContext, Error, ProxySettings, Request, Route, StorageState

from .secrecy import spellings
from .settings import Credentials, Settings, origin

WORDS: dict[str, str] = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))


def is_write(request: Request) -> bool:
    return request.method not in ("GET", "HEAD", "OPTIONS")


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

    def guard(self, context: BrowserContext) -> None:
        # Interception turns the browser's cache off, so it is used only where the proxy is not enough.
        if self._settings.readable - self._settings.writable:
            context.add_init_script("delete window.SharedWorker")  # Its requests cannot be intercepted.
            context.route("**/*", lambda route: self._filter(context, route))
            context.route_web_socket(lambda url: origin(url) not in self._settings.writable, lambda _: None)

    @contextmanager
    def signing_in(self, credentials: Credentials) -> Iterator[None]:
        """Signing in is not a write: let through the requests that carry the password, and no others."""
        carried = [spelling.encode() for spelling in spellings(credentials.password)]
        with self._exempting(lambda request: any(secret in (request.post_data_buffer or b"") for secret in carried)):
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

    def _filter(self, context: BrowserContext, route: Route) -> None:
        request = route.request
        if not is_write(request) or (self._exempt and self._exempt(request)):
            route.fallback()
        elif origin(request.url) in self._settings.writable:
            self._send_without_detour(context, route)
        else:
            self._stop(route, request.url)

    def _send_without_detour(self, context: BrowserContext, route: Route) -> None:
        """A 307 or 308 repeats the write at another address, and interception would not be asked again.

        A context without the proxy carries the write: `route.fetch` ignores the ports in a proxy's exceptions, and
        would run into the dead end.
        """
        request, url = route.request, route.request.url
        headers = {name: value for name, value in request.headers.items() if name != "cookie"}
        cookies = cast(StorageState, {"cookies": context.cookies()})
        assert context.browser
        try:
            with context.browser.new_context(storage_state=cookies) as courier:
                for _ in range(5):
                    response = courier.request.fetch(
                        url, method=request.method, headers=headers, data=request.post_data_buffer, max_redirects=0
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
