"""What a page's scripts asked of a server, and what they were answered, from a Playwright trace."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .network_log import requests_in
from .support.calling import MAX_BODY, Answer


def exchanges_in(trace: Path) -> Iterator[tuple[str, str, Answer]]:
    """Each method, address and answer. An answer that a test made up, or whose body was not kept, is left out."""
    for logged in requests_in(trace):
        entry, request, response = logged.entry, logged.entry["request"], logged.entry["response"]
        is_page = entry.get("_resourceType") == "document" or "upgrade-insecure-requests" in _headers(request)
        if is_page or entry.get("_wasFulfilled") or response.get("status", 0) <= 0:
            continue
        if (is_kept := logged.size is not None and logged.size <= MAX_BODY) or response["status"] == 204:
            body = logged.body() if is_kept else b""
            yield request["method"], request["url"], Answer(response["status"], _headers(response), body)


def _headers(message: dict[str, Any]) -> dict[str, str]:
    return {one["name"].lower(): one["value"] for one in message.get("headers", ())}
