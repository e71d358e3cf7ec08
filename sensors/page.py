"""A page as a list of controls."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from .scripts import call
from .support import Item, Tab

_call = partial(call, "page.js")
_ANY_ROW = "tr, li, [role=row], [role=listitem], article"
_NOT_TYPED = ("checkbox", "radio", "file", "range", "color")


@dataclass(frozen=True)
class Control:
    ref: int
    kin: list[int]
    """The refs of all its parts: radio buttons and two-list pickers have several."""
    tag: str
    type: str
    role: str
    is_popup: bool
    """Whether it is a list of choices that a script draws."""
    frames: list[str]
    limits: dict[str, str]
    """What its markup says of its value: min, max, minlength, maxlength and accept."""
    name: str
    """Its accessible name."""
    label: str
    field_name: str
    placeholder: str
    hint: str
    """Its id, name, classes and title: what a developer called it."""
    href: str
    is_field: bool
    visible: bool
    appeared: bool
    """Whether it has come into view since this page was last read."""
    pops_up: bool
    editable: bool
    submits: bool
    form: int
    sends_get: bool
    sends_post: bool
    value: str
    checked: bool
    required: bool
    options: list[str]
    row: str
    row_classes: list[str]
    group: str
    """The heading that it stands under."""
    in_heading_cell: bool
    in_chrome: bool
    in_prose: bool
    """Whether it stands in running text."""
    in_menu: bool
    """Whether it is one of a run of links, such as tabs."""
    complaint: str
    selectors: list[str]

    @property
    def is_button(self) -> bool:
        return not (self.href or self.is_field) and self.role in ("button", "tab", "menuitem", "link")

    @property
    def is_choice(self) -> bool:
        return self.tag == "select" or self.type == "radio" or (self.is_popup and not self.takes_text)

    @property
    def takes_text(self) -> bool:
        """A box that suggests values is typed in if it searches, or if it is a form's own named field."""
        searches = "search" in f"{self.type} {self.label} {self.placeholder}".lower()
        return self.tag == "input" and (searches or bool(self.field_name))

    @property
    def is_typed(self) -> bool:
        return self.is_field and not self.is_choice and self.type not in _NOT_TYPED

    @property
    def words(self) -> str:
        return self.name or self.hint

    @property
    def is_ellipsis(self) -> bool:
        return self.name in ("…", "...", "⋮", "⋯")

    @property
    def stands_alone(self) -> bool:
        """Whether its row, if it has one, holds little else. One that holds more is a record's."""
        return len(self.row) <= len(self.name) + 40

    def in_row_of(self, item: Item) -> bool:
        return any(marker in self.row.lower() for marker in item.markers())


@dataclass(frozen=True)
class Snapshot:
    url: str
    title: str
    heading: str
    columns: list[str]
    controls: list[Control]
    sealed_frames: list[str]
    """The addresses of frames from other origins, which cannot be read."""

    @property
    def visible(self) -> list[Control]:
        return [control for control in self.controls if control.visible]


def read_page(tab: Tab, rows: str = _ANY_ROW) -> Snapshot:
    """`rows` selects what counts as a row. A password that the page prints is masked."""
    secrets = tab.browsing.secrets

    @cache  # A page's texts repeat: each control of a row has the row's.
    def mask(text: str) -> str:
        return secrets.scrub(text) if secrets.printed_in(text) else text

    def masked(found: dict[str, Any]) -> dict[str, Any]:
        return {key: mask(value) if type(value) is str else value for key, value in found.items()}

    seen = _call(tab, "read", rows)
    controls = [Control(**masked(control)) for control in seen.pop("controls")]
    return Snapshot(**masked(seen), controls=controls)


def find_rows(tab: Tab, first: Item, second: Item) -> str:
    """A selector for the rows of the list that shows both records, or nothing."""
    return _call(tab, "rows", first.markers(), second.markers())


def find_result(tab: Tab, item: Item) -> str:
    """A selector for rows like the one that links to this record, or nothing."""
    return _call(tab, "result", item.address) if item.address else ""


def find_counter(tab: Tab, rows: str, number: int) -> str:
    return _call(tab, "counter", rows, number)


def find_menu(tab: Tab, ref: int) -> str:
    """A selector for what opens the menu that hides a control."""
    return _call(tab, "menu", ref)


def find_opener(tab: Tab, ref: int) -> str:
    """The same, if that is something small which is neither a link nor a button; otherwise nothing."""
    return _call(tab, "opener", ref)
