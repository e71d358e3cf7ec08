"""Calling an API as an actor. A write needs `allow_writes`, has a receipt, and changes only what was made here."""

import errno
import http.client
import json
import re
import socket
import threading
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

from .application import connection_to
from .items import MARKER, Sampler
from .programs import last_words
from .secrecy import Secrets
from .sending import Outgoing, is_write
from .settings import Settings, first_named, origin
from .trouble import Blocked, Trouble, Unreachable
from .writes import Intent, Writes

VISITOR = "visitor"
CLIENT = "client"  # As in core/config.py, which this package cannot import.
MAX_BODY = 8_000_000
GONE = (404, 410)
IDENTIFIERS = ("id", "uuid", "key", "slug", "number", "name", "username", "login", "title")


class NoAnswer(Unreachable):
    def __init__(self, act: str, error: Exception) -> None:
        super().__init__(f"{act} got no answer ({getattr(error, 'strerror', '') or error or type(error).__name__})")
        number = errno.ETIMEDOUT if isinstance(error, TimeoutError) else getattr(error, "errno", None)
        is_system = type(error).__module__ == "builtins"  # A resolver and TLS number their errors in their own ways.
        self.signs = {"errno": errno.errorcode.get(number or 0, "") * is_system, "exception": type(error).__name__}


class NotOurs(Blocked):
    """A write that was not sent, since nothing shows that its record is a sample."""


@dataclass
class Answer:
    status: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def document(self) -> Any:
        with suppress(ValueError, RecursionError):
            return json.loads(self.body)
        return None

    @property
    def record(self) -> dict[str, Any]:
        """The one record that it gives, which may come in an envelope."""
        found = self.document if isinstance(self.document, dict) else {}
        inner = [value for value in found.values() if isinstance(value, dict)]
        return inner[0] if len(inner) == 1 and found.keys().isdisjoint(IDENTIFIERS) else found

    def is_marked(self, markers: set[str]) -> bool:
        """In a field of its own: a list or a parent may hold a sample without being one."""
        own = " ".join(value for value in self.record.values() if isinstance(value, str))
        return self.is_success and not markers.isdisjoint(markers_in(own))

    def signs(self, secrets: Secrets) -> dict[str, Any]:
        return {"http": self.status, "words": last_words(self.body[:4000], secrets) * (self.status >= 500)}


def markers_in(text: str | bytes) -> set[str]:
    return {found.lower() for found in MARKER.findall(text if isinstance(text, str) else text.decode("latin-1"))}


def is_own_id(field: str, collection: str) -> bool:
    """Such as `id`, or `note_id` in /notes. `owner_id` there names another record."""
    name, kind = (re.sub(r"[\W_]", "", text).lower() for text in (field, collection.rstrip("/").rpartition("/")[2]))
    own = re.fullmatch(r"(.*?)(?:[gu]u)?id", name)
    return name in ("pk", "key") or bool(own and (not own[1] or kind.startswith(own[1][:-1] or own[1])))


def unused_id(seed: str) -> int:
    """Large, and still within 32 bits."""
    return 2**30 + zlib.crc32(seed.encode()) % 2**30


def base_of(configured: str, pages: str, base: str) -> str:
    """What a contract's paths start from: the configured address, or else its own `base` at that of the pages."""
    return (configured or urljoin(pages, base or "/")).rstrip("/")


def fetch(settings: Settings, request: Outgoing, patience: float) -> Answer:
    """One exchange, with no redirect followed. An answer that trickles for ever is cut off too."""
    parts, connection, late = urlsplit(request.url), connection_to(settings, patience), threading.Event()
    path = quote((parts.path or "/") + f"?{parts.query}" * bool(parts.query), safe="%/?&=:;@+,!$'()*[]")
    gate = {"authorization": settings.gate.header} if settings.gate else {}
    own = {name.lower(): value for name, value in settings.headers_for(request.url).items()}

    def cut_off(line: socket.socket) -> None:
        late.set()
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    try:
        connection.connect()
        (timer := threading.Timer(patience, cut_off, [connection.sock])).start()
        try:
            connection.request(request.method, path, request.post_data_buffer or None, gate | own | request.headers)
            response = connection.getresponse()
            headers = {name.lower(): value for name, value in response.getheaders()}
            body = b"" if "event-stream" in headers.get("content-type", "") else response.read(MAX_BODY + 1)
        finally:
            timer.cancel()
        if late.is_set():
            raise TimeoutError
    except (OSError, http.client.HTTPException) as error:
        raise NoAnswer(
            f"{request.method} {parts.path}", TimeoutError("timed out") if late.is_set() else error
        ) from None
    finally:
        connection.close()
    if len(body) > MAX_BODY:
        raise Blocked(f"the answer to {request.method} {parts.path} is over {MAX_BODY:,} bytes")
    return Answer(response.status, headers, body)


class Client:
    def __init__(self, settings: Settings, component: str, base: str, secrets: Secrets) -> None:
        part = settings.of_component(component)
        self.options: Mapping[str, Any] = settings.components[component].get("api") or {}
        self.url = base_of(self.options.get("url", ""), part.url, base)
        self.settings = settings.of_component(component, self.url)
        self._secrets, self._sampler = secrets, Sampler(secrets.add, settings.seed)
        self.writes = Writes(self.settings, secrets, self._sampler)
        self.made: dict[str, str] = {}
        """The address of each sample, and who made it."""
        self._markers: set[str] = set()

    def marker(self) -> str:
        self._markers.add(marker := self._sampler.item({"marker": "{marker}"}, ["marker"])["marker"])
        return marker

    def send(
        self,
        actor: str,
        method: str,
        address: str,
        body: bytes = b"",
        headers: Mapping[str, str] | None = None,
        *,
        creates: bool = False,
    ) -> Answer:
        """With `creates`, a POST is known to be aimed at no record that exists, even if it carries no marker."""
        given = {name.lower(): value for name, value in (headers or {}).items()}
        sent = {"accept": "application/json, */*;q=0.5"} | given | self._credentials(actor)
        request, patience = Outgoing(method, self.url + address, sent, body, "fetch"), self.options.get("patience", 15)
        if not is_write(request):
            return fetch(self.settings, request, patience)
        if not self.settings.may_write:
            raise Blocked(f"{method} {address} is a write, and allow_writes does not name {self.settings.site}")
        if not (is_ours := self.owns(address)) and method != "POST":
            raise NotOurs(f"{method} {address} would change a record that is no sample")
        if avoided := first_named(urlsplit(address).path, self.settings.avoid):
            raise NotOurs(f"{method} {address} speaks of “{avoided}”, and is left alone")
        if method == "POST" and not is_ours:
            self._require_free(actor, address, body)
        name, before = token_hex(4), len(self.writes.trouble)
        with self.writes.acting(Intent(mutating=True, foreign=not (is_ours or creates))):
            if not self.writes.admit(name, request):
                raise self.writes.trouble[-1]
        try:
            answer = fetch(self.settings, request, patience)
        except NoAnswer as silence:
            self.writes.answered(name, 0, "NeverConnected" if silence.signs["errno"] == "ECONNREFUSED" else "Failed")
            raise (self.writes.trouble[before:] or [silence])[0] from silence
        self.writes.answered(name, answer.status, "")
        if self.writes.trouble[before:]:
            raise self.writes.trouble[before]
        return answer

    def _require_free(self, actor: str, address: str, body: bytes) -> None:
        """Many an API takes a creation that names an id for a change to the record that has it."""
        collection = urlsplit(address).path.rstrip("/")
        for key, value in Answer(body=body).record.items():
            if not is_own_id(key, collection) or type(value) not in (str, int) or self.writes.is_sample_in(str(value)):
                continue
            place = f"{collection}/{quote(str(value), safe='')}"
            if not (self.owns(place) or self.send(actor, "GET", place).status in GONE):
                raise NotOurs(
                    f"POST {address} gives the {key} {value}, which may be that of a record that is no sample"
                )

    def owns(self, address: str) -> bool:
        path = urlsplit(address).path
        if {".", ".."} & {*re.split(r"[/\\]", unquote(path))}:
            return False
        return self.writes.is_sample_in(path) or any(f"{path}/".startswith(f"{own}/") for own in self.made)

    def adopt(self, actor: str, collection: str, body: bytes, answer: Answer) -> tuple[str, bool]:
        """After a creation: where its record is, if that is found; and whether each place for it says it is not there.

        An id proves nothing, since it may count another kind of record. Reading the marker there does, and so does
        a place within a sample.
        """
        markers, statuses = markers_in(body) & self._markers, []
        places = dict.fromkeys(self._places(urlsplit(collection).path.rstrip("/"), answer))
        for address in places if markers else filter(self.owns, places):
            read = self.send(actor, "GET", address)
            if read.is_marked(markers) if markers else read.is_success:
                self.made[address] = actor
                return address, False
            statuses.append(read.status)
        return "", bool(statuses) and {*statuses} <= {*GONE}

    def forget(self, address: str) -> None:
        """A sample has been deleted, with all in it. Its id may now go to somebody else's record."""
        self.made = {own: actor for own, actor in self.made.items() if not f"{own}/".startswith(f"{address}/")}

    def tidy(self) -> None:
        """Deletes the samples, the newest first. One that cannot be deleted stays, and carries its marker."""
        for address, actor in reversed(list(self.made.items())):
            with suppress(Trouble):  # Its id may have gone to another record since.
                if self.send(actor, "GET", address).is_marked(self._markers):
                    self.send(actor, "DELETE", address)
        self.made.clear()

    def _places(self, collection: str, answer: Answer) -> Iterator[str]:
        record, base = answer.record, urlsplit(self.url).path
        for link in (answer.headers.get("location"), record.get("url"), record.get("self"), record.get("href")):
            with suppress(ValueError):
                url = urljoin(f"{self.url}{collection}", link) if link and isinstance(link, str) else ""
                if url and origin(url) == origin(self.url) and (path := urlsplit(url).path).startswith(f"{base}/"):
                    yield path.removeprefix(base).rstrip("/")
        named = [*IDENTIFIERS, *(key for key in record if re.search(r"(_id|Id)$", key))]
        for value in (record.get(key) for key in named):
            if type(value) in (str, int) and str(value).strip("."):
                yield f"{collection}/{quote(str(value), safe='')}"

    def _credentials(self, actor: str) -> dict[str, str]:
        header = self.options.get("token_header", "").lower()
        if variable := (self.options.get("tokens") or {}).get(actor):
            token = self.settings.token(variable, actor)
            return {header: token} if header else {"authorization": f"Bearer {token}"}
        if actor == VISITOR and {"authorization", header} & {name.lower() for name in self.settings.headers}:
            raise Blocked("the configured headers carry credentials, so no request is an anonymous visitor's")
        if actor in (VISITOR, CLIENT) and actor not in self.settings.actors:
            return {}
        basic = self.settings.credentials(actor).header
        self._secrets.add(basic.removeprefix("Basic "))
        return {"authorization": basic}
