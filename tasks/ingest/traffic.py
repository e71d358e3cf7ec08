"""A HAR as the calls that it shows. Of each, only the method, the host, the path and the statuses are kept."""

import json
import re
from collections import Counter

from ...core.knowledge import Knowledge, Recording, Route
from ...core.observations import Observation
from ...core.record import Source
from ...sensors.har import Entry, note_entry
from ...sensors.notebook import Notebook
from ...sensors.recordings import load_har
from ...sensors.support.secrecy import MASK
from .sources import SourceFile, refusal

_ENTRIES = re.compile(r'(?<!\\)"entries"\s*:\s*\[\s*')
_BETWEEN = re.compile(r"\s*,?\s*")
_ID = re.compile(r"\d+|[0-9a-f-]{16,}|.+(@|%40).+", re.IGNORECASE)


def read_traffic(file: SourceFile, into: Knowledge) -> None:
    log, text = load_har(file.path)
    if not log.entries:
        raise refusal(file, "it holds no request", "empty_recording")
    try:
        noted = _noted(log.entries, _lines(text, len(log.entries)))
    except ValueError:
        raise refusal(file, "it holds a value that no browser would have recorded") from None
    calls: dict[tuple[str, str, str], Route] = {}
    for seen, line in noted:
        host, path = _address(seen.url)
        call = Route(method=seen.method, path=path, origin="traffic", source=Source(path=file.name, line=line))
        call = calls.setdefault((seen.method, host, path), call)
        call.host, call.serves = host, "page" if seen.resource == "document" else "data"
        call.statuses = sorted({*call.statuses, str(seen.status)} - {"0"})
        call.needs = ["Authorization"] if seen.signed_in else call.needs
    into.calls += calls.values()
    into.recordings.append(Recording(path=file.name, requests=len(log.entries), calls=len(noted)))


def _noted(entries: list[Entry], lines: list[int]) -> list[tuple[Observation, int]]:
    """The requests for pages and data, each with its line."""
    notebook, pages, noted = Notebook(), set(), []
    for entry, line in zip(entries, lines, strict=True):
        seen = note_entry(entry, notebook, 0, 0, first=entry.page not in pages)
        if seen and seen.resource in ("document", "data"):
            noted.append((seen, line))
            pages |= {entry.page} if seen.resource == "document" and not seen.redirect else set()
    notebook.close()  # Only now are the secrets out of the addresses.
    return noted


def _address(url: str) -> tuple[str, str]:
    """The host, and the path without what names one record or one person."""
    host, _, path = re.split("[?#]", url.partition("://")[2])[0].replace(MASK, "{secret}").partition("/")
    return host, "/" + "/".join("{id}" if _ID.fullmatch(part) else part for part in path.split("/"))


def own_hosts(calls: list[Route]) -> set[str]:
    """In each recording, the host of the first page that was shown, or else the one that was called most."""
    by_file: dict[str, list[Route]] = {}
    for call in (call for call in calls if call.origin == "traffic"):
        by_file.setdefault(call.source.path, []).append(call)
    shown = (
        [call for call in found if call.serves == "page" and "200" in call.statuses][:1] or found
        for found in by_file.values()
    )
    return {Counter(call.host for call in found).most_common(1)[0][0] for found in shown}


def _lines(text: str, count: int) -> list[int]:
    """Where each entry starts. The text is known to be sound, but an extension may have a key of the same name."""
    decoder = json.JSONDecoder(strict=False)
    for opening in _ENTRIES.finditer(text):
        lines, line, before, start = [], 1, 0, opening.end()
        while text[start] != "]":
            line += text.count("\n", before, start)
            lines.append(line)
            between = _BETWEEN.match(text, decoder.raw_decode(text, start)[1])
            before, start = start, between.end() if between else start
        if len(lines) == count:
            return lines
    return [1] * count
