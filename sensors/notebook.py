"""Where observations are made, alike for live browsing, a trace and a HAR."""

import re

from ..core.observations import ABANDONED, Observation, Resource
from .redaction import Redactor

_RESOURCES: dict[str, Resource] = {
    "document": "document",
    "xhr": "data",
    "fetch": "data",
    "empty": "data",
    "script": "code",
    "style": "code",
    "stylesheet": "code",
}
_ABANDONED = re.compile(r"ABORT|CANCEL|BLOCKED_BY_CLIENT", re.IGNORECASE)


def resource_of(browsers_name: str) -> Resource:
    """From a browser's resource type, or its Sec-Fetch-Dest header."""
    return _RESOURCES.get(browsers_name.lower(), "media")


def failure_of(error: str) -> str:
    return ABANDONED if _ABANDONED.search(error) else error.removeprefix("net::")


class Notebook:
    def __init__(self) -> None:
        self.redactor = Redactor()
        self.gaps: list[str] = []
        """What this source cannot show."""
        self._entries: list[Observation] = []
        self._tabs: dict[object, int] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def tab(self, key: object) -> int:
        return self._tabs.setdefault(key, len(self._tabs))

    def add(self, observation: Observation) -> Observation:
        """It may be added to until the notebook is closed. Times may be on any one clock, in seconds."""
        self._entries.append(observation)
        return observation

    def message(self, at: float, tab: int, level: str, text: str, url: str) -> Observation:
        """A page may log whole records of its users, so only the text of a warning or an error is kept."""
        said = text if level in ("warning", "error", "assert", "uncaught") else ""
        return self.add(Observation(type="console_message", at=at, tab=tab, level=level[:20], text=said, url=url))

    def close(self) -> list[Observation]:
        """In order, each tied to its page, and with no secret. Only now are all the secrets known."""
        entries = sorted(self._entries, key=lambda entry: entry.at)
        began = entries[0].at if entries else 0
        showing: dict[int, str] = {}
        redirects: dict[tuple[int, str], Observation] = {}
        for number, entry in enumerate(entries, 1):
            entry.number, entry.at = number, round(entry.at - began, 3)
            if entry.method and (before := redirects.pop((entry.tab, _address(entry.url)), None)):
                entry.asked, entry.hops, entry.page = before.asked or before.url, before.hops + 1, before.page
            if entry.redirect:
                redirects[entry.tab, _address(entry.redirect)] = entry
            elif entry.resource == "document":
                entry.type, showing[entry.tab] = "page_load", entry.url
            if entry.resource != "document":
                entry.page = entry.page or showing.get(entry.tab, "")
        for entry in entries:
            for name in ("url", "page", "redirect", "asked"):
                setattr(entry, name, self.redactor.url(getattr(entry, name)))
            for name in ("text", "failure", "objection"):
                setattr(entry, name, self.redactor.text(getattr(entry, name)))
        return entries


def _address(url: str) -> str:
    return url.partition("#")[0].rstrip("/")
