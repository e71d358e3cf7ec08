"""Watchers: whether the requirements, the git head or the deployed application have changed, as a Prefect event."""

import hashlib
import re
import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import httpx
from lxml import etree, html  # pyright: ignore[reportAttributeAccessIssue]
from prefect import get_client
from prefect.events import Event, Resource
from prefect.variables import Variable

from ..core.config import Config
from ..core.record import digest
from .support.application import tls_context
from .support.settings import Settings, origin

EVENT = "surveyor.changed"
_MAX_BYTES = 10_000_000
_MAX_CHECKOUTS = 25
_MAX_ASSETS = 20
_MAX_REDIRECTS = 5


def resource_of(name: str) -> str:
    return f"surveyor.project.{name}"


def sign_of_files(files: Iterable[Path]) -> str:
    return digest(*(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest() for file in files))


def sign_of_application(config: Config, address: str) -> str:
    """Empty while it does not answer, which is no change.

    Of an address that tells the version, all counts. Of the first page, only what a build decides: its scripts and
    styles by their content, and the names of its fields. Records, tokens and times on it don't.
    """
    settings = Settings.of(config.model_dump())
    try:
        with _client(settings) as client:
            url, body = _fetch(client, settings.absolute(address))
            if address or not body.strip():
                return hashlib.sha256(body).hexdigest()[:20]
            page: Any = html.fromstring(body)
            named = page.xpath("//script/@src | //link[contains(@rel, 'stylesheet') or @rel='modulepreload']/@href")
            assets = list(dict.fromkeys(urljoin(url, one) for one in named))
            own = [one for one in assets if origin(one) == origin(url)][:_MAX_ASSETS]
            parts = {hashlib.sha256(_fetch(client, one, missing_too=True)[1]).hexdigest() for one in own}
            parts |= {*page.xpath("//style/text() | //meta[@name='generator']/@content")}
            parts |= {re.sub(r"\d+", "", name) for name in page.xpath("//input[@type!='hidden' or not(@type)]/@name")}
            return digest(*sorted(parts))
    except (httpx.HTTPError, httpx.InvalidURL, etree.LxmlError, ValueError):
        return ""


def _client(settings: Settings) -> httpx.Client:
    headers = settings.headers_for(settings.url)
    if gate := settings.gate:
        headers["Authorization"] = gate.header
    return httpx.Client(headers=headers, verify=tls_context(settings), timeout=15, trust_env=False)


def _fetch(client: httpx.Client, url: str, *, missing_too: bool = False) -> tuple[str, bytes]:
    """Redirects are followed only within the origin."""
    for _ in range(_MAX_REDIRECTS):
        with client.stream("GET", url) as response:
            if response.has_redirect_location:
                if origin(further := urljoin(url, response.headers["location"])) != origin(url):
                    break
                url = further
                continue
            if missing_too and response.status_code == 404:
                break
            body = b""
            for chunk in response.raise_for_status().iter_bytes():
                if len(body := body + chunk) > _MAX_BYTES:
                    break
            return url, body[:_MAX_BYTES]
    return url, b""


def announce(name: str, signs: dict[str, str], checkout: str) -> list[str]:
    """Emits one event for all that differs from the last look, and gives what that is. A first look only notes.

    What was seen is kept in a Prefect variable, so any machine can take the next look. The event's id follows from the
    change, so two watchers that race, or one that dies before it has noted the change, start one run between them.
    A checkout that merely lags behind the others, or catches up with them, has nothing new to tell.
    """
    variable = f"surveyor-watch-{name}".replace("-", "_")
    known: Any = Variable.get(variable, default={})
    before, last, checkouts = (
        known.get("signs", {}),
        known.get("event") or str(uuid.uuid4()),
        known.get("checkouts", {}),
    )
    own = checkouts.get(checkout, signs)
    news = {
        what: sign
        for what, sign in signs.items()
        if what == "application" or what not in before or sign != own.get(what)
    }
    now = before | {what: sign for what, sign in news.items() if sign}
    if changed := [what for what in before if now[what] != before[what]]:
        last = str(uuid.uuid5(uuid.UUID(last), ascii(sorted(now.items()))))
        labels = {"prefect.resource.id": resource_of(name), "surveyor.changed": " and ".join(changed)}
        _emit(Event(id=uuid.UUID(last), event=EVENT, resource=Resource(labels), payload={"before": before, "now": now}))
    others = [one for one in checkouts.items() if one[0] != checkout][-_MAX_CHECKOUTS:]
    if (noted := {"signs": now, "event": last, "checkouts": dict(others) | {checkout: signs}}) != known:
        Variable.set(variable, noted, tags=["surveyor"], overwrite=True)
    return changed


def _emit(event: Event) -> None:
    """By a request that is answered. `emit_event` sends in the background, and would lose it with the server down."""
    with get_client(sync_client=True) as client:
        since = {"since": datetime.fromtimestamp(0, UTC).isoformat()}
        query = {"filter": {"id": {"id": [str(event.id)]}, "occurred": since}, "limit": 1}
        if not client.request("POST", "/events/filter", json=query).json()["events"]:
            client.request("POST", "/events", json=[event.model_dump(mode="json")])
