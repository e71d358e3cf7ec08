"""What one walk has typed and saved, and so what it may expect to find."""

import re
from dataclasses import dataclass, field

from .support.items import MARKER, Item, Option, Sampler, Value

_NAMED_MARKER = re.compile(r"\{marker:([^{}]+)\}")
_PADDING = re.compile(r"\{x(\d{1,6})\}")
_MANGLED = re.compile(r"&#?\w+;|\\['\"]|\?\?|[\ufffdÃÂ]|%[0-9A-F]{2}")


@dataclass(frozen=True)
class Entry:
    value: Value
    former: Value
    """What the field held before."""
    url: str


@dataclass
class Samples:
    """A field is named `record.key`. Nothing is expected of a value until its form has been accepted, so leaving
    steps out of a walk never makes a check fail.
    """

    sampler: Sampler
    typed: dict[str, Entry] = field(default_factory=dict)
    stored: dict[str, Entry] = field(default_factory=dict)
    exists: dict[str, bool] = field(default_factory=dict)
    forms: dict[str, str] = field(default_factory=dict)
    """For each record, the page from which it was made or deleted."""
    addresses: dict[str, str] = field(default_factory=dict)
    _values: dict[str, Value] = field(default_factory=dict, repr=False)
    _markers: dict[str, str] = field(default_factory=dict)

    def value(self, template: str) -> Value:
        """`{marker:NAME}` is a new marker for each name, and `{x40}` is forty letters. A template keeps its value."""
        if template not in self._values:
            filled = _PADDING.sub(lambda run: "x" * int(run[1]), _NAMED_MARKER.sub(self._marker, template))
            self._values[template] = self.sampler.value(filled)
        return self._values[template]

    def _marker(self, named: re.Match[str]) -> str:
        if named[1] not in self._markers:
            self._markers[named[1]] = self.sampler.item({"it": "{marker}"}, ["it"])["it"]
        return self._markers[named[1]]

    def item(self, record: str) -> Item:
        """Finds the record by any marker that it has had."""
        return Item({name: marker for name, marker in self._markers.items() if name.startswith(f"{record}.")})

    def accept(self, record: str, url: str) -> None:
        self.stored |= self.typed
        self.typed = {}
        self.forms.setdefault(record, url)
        self.exists[record] = True


def how_lost(entry: Entry, found: Value, page: str) -> str:
    """`reverted`, `missing` or `altered`; or nothing, if what a form shows is a fair rendering of what was saved."""
    saved = entry.value
    if isinstance(saved, bool | Option):
        return "" if found == saved else "missing"
    shown, markers = str(found), MARKER.findall(saved)
    if markers and all(marker in shown.lower() for marker in markers):
        cut = len(shown) < len(saved.strip()) and saved.startswith(shown) and saved[len(shown)] == "x"
        return "altered" if cut or (_MANGLED.search(shown) and not _MANGLED.search(saved) and "<" not in saved) else ""
    if any(marker in page.lower() for marker in markers) and not MARKER.search(shown):
        return ""  # A box for a remark comes up empty, and the remark stands elsewhere.
    if shown == entry.former != saved.strip() and MARKER.search(shown):
        return "reverted"
    return "missing" if markers else ""
