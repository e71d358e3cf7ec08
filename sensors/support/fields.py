"""Putting a value into any kind of field, and reading it back."""

import re

from playwright.sync_api import Error, Locator

from .bounds import WORDS
from .items import MARKER, Option, Value
from .tab import Tab
from .trouble import Blocked, Lost

# A choice is a select, a group of radio buttons, or two selects of which the second holds what is chosen.
_OPTIONS = """controls => controls.flatMap((control, index) => control.options
  ? [...control.options].filter(option => __probe.isChoice(option) && !option.disabled).map(option => ({
      label: __probe.tidy(option.text), index, chosen: controls.length > 1 ? index === 1 : option.selected }))
  : [{ label: __probe.tidy([...control.labels].at(-1)?.textContent || control.value),
       index, chosen: control.checked }])"""


def enter(tab: Tab, control: Locator, value: Value) -> Value:
    """Returns the value as entered: the first option then has a label."""
    tab.find(control, hidden_too=not isinstance(value, str))
    if isinstance(value, Option):
        return _choose(control, value)
    if isinstance(value, bool):
        _tick(control, value)
        return value
    try:
        control.fill(value)
        tab.cut_short |= control.evaluate(
            "(field, length) => field.maxLength >= 0 && field.maxLength < length", len(value)
        )
    except Error:  # Its text quotes the value, which may be a password.
        raise Lost("a field could not be typed in") from None
    return value


def read(tab: Tab, control: Locator, like: Value) -> Value:
    """What the field holds, in the terms of `like`."""
    tab.find(control, hidden_too=True)
    if isinstance(like, Option):
        chosen = [option["label"] for option in control.evaluate_all(_OPTIONS) if option["chosen"]]
        return Option(like.label, like.label in chosen)
    if isinstance(like, bool):
        return control.is_checked()
    return control.evaluate("field => field.isContentEditable ? field.innerText : field.value")


def _tick(control: Locator, ticked: bool) -> None:
    # A styled checkbox hides the real one behind its label.
    control.evaluate("(box, ticked) => box.checked === ticked || box.click()", ticked)


def _choose(control: Locator, wanted: Option) -> Option:
    options = control.evaluate_all(_OPTIONS)
    # Records of the application's own come before samples, which another test may be about to delete.
    # A sample account is given an administrator's rights only if there is no other choice.
    ranked = sorted(
        options,
        key=lambda one: (bool(MARKER.search(one["label"])), bool(re.search(WORDS["powerful"], one["label"], re.I))),
    )
    exact = [option for option in ranked if wanted.label in ("", option["label"])]
    option = next(
        iter(exact or [option for option in ranked if wanted.label in re.split(r"[\s()]", option["label"])]), None
    )
    if option is None:
        raise Blocked(f"there is no option {wanted.label!r} to choose" if wanted.label else "a list has no options")
    label, holder = option["label"], control.nth(option["index"])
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
