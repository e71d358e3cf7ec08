"""Playwright traces, from the library in any language or from its test runner."""

import re
from bisect import bisect_right
from collections import defaultdict
from typing import Any

from ..core.observations import Observation
from .har import Entry, note_entry
from .notebook import Notebook
from .redaction import SENSITIVE

Event = dict[str, Any]

_CLICKS = ("click", "dblclick", "tap", "check", "uncheck", "dragAndDrop")
_FILLS = ("fill", "type", "selectOption", "setInputFiles", "keyboardType", "keyboardInsertText")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)+)"')
_RESOLVED = re.compile(r"resolved to (?:visible )?(<(\w+)[^>]*>)([^<]*)")


class TraceReader:
    """Takes a trace's events in any order of files. Their times are milliseconds on one clock."""

    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._calls: defaultdict[str, Event] = defaultdict(dict)
        self._frames: defaultdict[int, list[tuple[float, str]]] = defaultdict(list)
        self._titles: dict[str, str] = {}
        self._loads: list[Observation] = []
        self._requests = 0

    def take(self, event: Event) -> None:
        match event:
            case {"type": "resource-snapshot", "snapshot": snapshot}:
                self._request(Entry.model_validate(snapshot))
            case {"type": "before", "callId": call, "method": str(method), "params": dict(params)}:
                found = {"method": method, "params": params, "at": event["startTime"], "page": event.get("pageId")}
                self._calls[call] |= {key: value for key, value in found.items() if value is not None}
            case {"type": "after", "callId": call, "error": dict(error)}:
                self._calls[call]["error"] = str(error.get("message") or error.get("error", {}).get("message") or "")
            case {"type": "log", "callId": call, "message": str(message)} if found := _RESOLVED.search(message):
                self._calls[call]["element"] = found.groups()
            case {"type": "frame-snapshot", "snapshot": {"frameUrl": str(url), "pageId": page} as snapshot}:
                self._calls[snapshot.get("callId", "")].setdefault("page", page)
                if title := _title(snapshot.get("html")):
                    self._titles.setdefault(url, title)
            case {"type": "screencast-frame", "pageId": page, "timestamp": at}:
                self._frames[self._notebook.tab(page)].append((at / 1000, str(event.get("file") or event.get("sha1"))))
            case {"type": "console", "messageType": str(level), "text": str(text)}:
                self._message(event, level, text, event.get("location"))
            case {"type": "event", "method": "pageError", "params": {"error": dict(error)} as params}:
                thrown = error.get("error") or {}
                self._message(event, "uncaught", str(thrown.get("message", "")), params.get("location"))
            case {"type": "context-options", "options": {"httpCredentials": {"password": str(password)}}}:
                self._notebook.redactor.password(password)

    def finish(self) -> None:
        page = None
        for call in sorted((call for call in self._calls.values() if "method" in call), key=lambda call: call["at"]):
            page = call.get("page", page)
            self._call(call, self._notebook.tab(page))
        for load in self._loads:
            load.text = self._titles.get(load.url, "")
        for tab, frames in self._frames.items():
            self._pick_frames(tab, sorted(frames))
        if not self._requests:
            self._notebook.gaps.append("The trace holds no requests. Record it with snapshots on.")

    def _request(self, entry: Entry) -> None:
        self._requests += 1
        seen = note_entry(entry, self._notebook, (entry.clock_ms or 0) / 1000, self._notebook.tab(entry.page))
        if seen and seen.resource == "document" and not seen.redirect:
            self._loads.append(seen)

    def _message(self, event: Event, level: str, text: str, location: Event | None) -> None:
        tab, url = self._notebook.tab(event.get("pageId")), str((location or {}).get("url", ""))
        self._notebook.message(event["time"] / 1000, tab, level, text, url)

    def _call(self, call: Event, tab: int) -> None:
        method, params = call["method"], call["params"]
        failure = call.get("error", "").partition("\n")[0]
        seen = Observation(type="click", at=call["at"] / 1000, tab=tab, failure=failure)
        if method in _FILLS:
            seen.type = "fill"
            tag = call.get("element", [""])[0]
            # What was typed in a field that is not known to be harmless may be a password.
            if method != "selectOption" and (not tag or SENSITIVE.search(tag + params.get("selector", ""))):
                self._notebook.redactor.password(str(params.get("value") or params.get("text") or ""))
        elif method == "screenshot":
            seen.type = "screenshot"
        elif method == "goto" and not self._requests:
            seen.resource, seen.url = "document", str(params.get("url", ""))
            self._loads.append(seen)
        elif method not in _CLICKS:
            return
        seen.text = _control(call)
        self._notebook.add(seen)

    def _pick_frames(self, tab: int, frames: list[tuple[float, str]]) -> None:
        """The screencast has many frames of each page. The last one shows it best."""
        starts = sorted(load.at for load in self._loads if load.tab == tab)
        for at, file in {bisect_right(starts, at): (at, file) for at, file in frames}.values():
            self._notebook.add(Observation(type="screenshot", at=at, tab=tab, file=file[:200]))


def _control(call: Event) -> str:
    """Its name in the selector, else the text of what was clicked, else the selector. Never a field's content."""
    selector = str(call["params"].get("selector", ""))
    _, tag, text = call.get("element", ("", "", ""))
    if "internal:" in selector and (quoted := _QUOTED.findall(selector)):
        return quoted[-1].replace('\\"', '"')
    return text.strip() if tag in ("a", "button") and text.strip() else selector


def _title(node: object, depth: int = 0) -> str:
    """A snapshot is nested lists: a tag, its attributes and its children. The title is in HTML > HEAD."""
    match node:
        case ["TITLE", dict(), str(title)]:
            return title
        case ["HTML" | "HEAD", dict(), *children] if depth < 2:
            return next(filter(None, (_title(child, depth + 1) for child in children)), "")
    return ""
