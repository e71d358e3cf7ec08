"""Putting a value into any kind of field, and reading it back."""

import re
from contextlib import suppress

from playwright.sync_api import Error, Locator

from .bounds import WORDS
from .files import sample_file
from .items import MARKER, Option, Value
from .tab import Tab
from .trouble import Blocked, Lost

_OPTIONS = "controls => __probe.options(controls)"
_LOOK = "field => [__probe.widget(field), __probe.visible(field) && field.offsetHeight > 0, field.maxLength ?? -1]"


class NoOptions(Blocked):
    """Another record must be made first."""


def enter(tab: Tab, control: Locator, value: Value) -> Value:
    """Returns the value as entered: the first option then has a label."""
    widget, is_showing, room = _look_at(tab, control)
    if isinstance(value, Option):
        return _pick(tab, control, value) if widget == "popup" else _choose(control, value)
    if isinstance(value, bool):
        _tick(control, value)
        return value
    if widget == "file":
        control.set_input_files([sample_file(value)] if value else [])
        return value
    try:
        if widget == "editor":  # Its own field holds only the last keystrokes.
            control.press("ControlOrMeta+a")
            control.press("Delete")
            tab.page.keyboard.insert_text(value)
        else:
            (control if is_showing else tab.find(control)).fill(value)
        tab.cut_short |= 0 <= room < len(value)
    except Error:  # Its text quotes the value, which may be a password.
        raise Lost("a field could not be typed in") from None
    return value


def read(tab: Tab, control: Locator, like: Value) -> Value:
    """What the field holds, in the terms of `like`."""
    widget = _look_at(tab, control)[0]
    if isinstance(like, bool):
        return control.evaluate("box => __probe.ticked(box)")
    if isinstance(like, Option) and widget != "popup":
        chosen = [option["label"] for option in control.evaluate_all(_OPTIONS) if option["chosen"]]
        return Option(like.label, like.label in chosen)
    text = control.evaluate("field => __probe.value(field)")
    return Option(like.label, like.label in map(str.strip, text.splitlines())) if isinstance(like, Option) else text


def open_list(tab: Tab, control: Locator) -> Locator:
    """The entries of a list that a script draws, once it has been opened."""
    control.click(force=True)
    tab.settle()
    return control.page.locator("[role=option]:not(option, [aria-disabled=true])").filter(visible=True)


def _look_at(tab: Tab, control: Locator) -> tuple[str, bool, int]:
    """Its kind of widget, whether it is showing, and how long a text it takes. One question, if it is there already."""
    with suppress(Error):
        if seen := control.evaluate_all(f"fields => fields.length ? ({_LOOK})(fields[0]) : null"):
            tab.browsing.using(tab)
            tab.browsing.sought(tab, control, found=True)
            return seen
    return tab.find(control, hidden_too=True).first.evaluate(_LOOK)


def _tick(control: Locator, ticked: bool) -> None:
    # A styled checkbox hides the real one behind its label.
    control.evaluate("(box, ticked) => __probe.ticked(box) === ticked || box.click()", ticked)


def _best(labels: list[str], wanted: Option) -> str:
    # Records of the application's own come before samples, which another test may be about to delete.
    # A sample account is given an administrator's rights only if there is no other choice.
    ranked = sorted(labels, key=lambda one: (bool(MARKER.search(one)), bool(re.search(WORDS["powerful"], one, re.I))))
    fitting = [label for label in ranked if wanted.label in ("", label)]
    fitting = fitting or [label for label in ranked if wanted.label in re.split(r"[\s()]", label)]
    if not fitting:
        raise (
            Blocked(f"there is no option {wanted.label!r} to choose") if wanted.label else NoOptions("a list is empty")
        )
    return fitting[0]


def _pick(tab: Tab, control: Locator, wanted: Option) -> Option:
    if wanted.label and read(tab, control, wanted) == wanted:
        return wanted
    entries = open_list(tab, control)
    labels = [" ".join(text.split()) for text in entries.all_inner_texts()]
    label = _best([one for one in labels if not re.search(WORDS["prompt"], one, re.I)], wanted)
    entries.nth(labels.index(label)).click()
    tab.settle()
    if entries.count():  # A list that takes several choices stays open.
        tab.page.keyboard.press("Escape")
    return Option(label, wanted.chosen)


def _choose(control: Locator, wanted: Option) -> Option:
    options = control.evaluate_all(_OPTIONS)
    label = _best([option["label"] for option in options], wanted)
    option = next(option for option in options if option["label"] == label)
    holder = control.nth(option["index"])
    if option["chosen"] != wanted.chosen:
        if holder.get_attribute("type") == "radio":
            _tick(holder, wanted.chosen)
        elif control.count() > 1:
            holder.locator("option").filter(has_text=re.compile(rf"^\s*{re.escape(label)}\s*$")).dblclick()
        else:
            several = holder.get_attribute("multiple") is not None
            others = [other["label"] for other in options if several and other["chosen"] and other is not option]
            holder.select_option(label=others + [label] * wanted.chosen, force=True)
    return Option(label, wanted.chosen)
