"""What a page's scripts asked of a server, and what they were answered, from a Playwright trace."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from .support.calling import MAX_BODY, Answer


def exchanges_in(trace: Path) -> Iterator[tuple[str, str, Answer]]:
    """Each method, address and answer. An answer that a test made up, or whose body was not kept, is left out."""
    with zipfile.ZipFile(trace) as archive:
        sizes = {one.filename: one.file_size for one in archive.infolist()}
        lines = (line for name in sizes if name.endswith(".network") for line in archive.read(name).splitlines())
        for entry in (json.loads(line).get("snapshot", {}) for line in lines):
            request, response = entry.get("request", {}), entry.get("response", {})
            asked = {one["name"].lower(): one["value"] for one in request.get("headers", ())}
            is_page = entry.get("_resourceType") == "document" or "upgrade-insecure-requests" in asked
            if is_page or entry.get("_wasFulfilled") or response.get("status", 0) <= 0:
                continue
            content = response.get("content", {})
            name = content.get("_file") or f"resources/{content.get('_sha1')}"
            if (is_kept := sizes.get(name, MAX_BODY + 1) <= MAX_BODY) or response["status"] == 204:
                headers = {one["name"].lower(): one["value"] for one in response.get("headers", ())}
                body = archive.read(name) if is_kept else b""
                yield request["method"], request["url"], Answer(response["status"], headers, body)
