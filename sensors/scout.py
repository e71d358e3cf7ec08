"""Asking for many addresses without opening them. What it sees is a lead, for a browser to confirm."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from .page import Control
from .scripts import call, function_of
from .support import Tab

_call = partial(call, "scout.js")
Values = Sequence[tuple[Control, str | bool]]
"""For some fields of one form: a text, an option's label, or whether to tick."""


@dataclass(frozen=True)
class Answer:
    asked: str
    url: str
    """After redirects."""
    status: int
    """0 if none came."""
    seconds: float
    holds: bool


@dataclass(frozen=True)
class Icon:
    selector: str
    nth: int
    name: str
    in_heading_cell: bool


def ask(tab: Tab, urls: list[str], seconds: float, sought: Sequence[str] = ()) -> list[Answer]:
    """By GET, in order, for as many as there is time. An answer `holds` if its page has one of the `sought` texts."""
    tab.browsing.using(tab)
    answers = tab.page.evaluate(function_of("scout.js", "ask"), [urls, list(sought), seconds]) if urls else []
    return [Answer(**answer) for answer in answers]


def destinations(tab: Tab, submit: Control | None, variants: Sequence[Values]) -> list[str]:
    """Where a form that reads would go. Empty for values that the browser would not let through."""
    by_ref = [[(control.ref, value) for control, value in values] for values in variants]
    return _call(tab, "destinations", submit.ref if submit else -1, by_ref)


def reads_by_get(tab: Tab, field: Control) -> bool:
    return _call(tab, "readsByGet", field.ref)


def icons(tab: Tab) -> list[Icon]:
    return [Icon(**icon) for icon in _call(tab, "icons")]
