"""From a control on a page to a description that will find it again, and back."""

import re
from collections.abc import Iterator
from typing import Any, Literal, cast

from playwright.sync_api import FrameLocator, Locator, Page

from ..core.appmap import Target
from .page import Control
from .support.items import MARKER

_VARYING = re.compile(rf"\S*{MARKER.pattern}\S*|\d+", re.IGNORECASE)


def pattern_of(text: str, *varying: str) -> str:
    """A regular expression for a text, whatever the counts, sample values and given names in it."""
    for name in varying:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "svqxxxxxxxx", text)
    fixed = [re.sub(r"([\\.^$*+?()\[\]{}|/])", r"\\\1", part) for part in _VARYING.split(text)]
    wild = [r"\d+" if part.isdigit() else ".+" for part in _VARYING.findall(text)]
    return "".join(part + after for part, after in zip(fixed, [*wild, ""], strict=True))


def steady_words(text: str) -> str:
    """A text without its counts and sample values, and without the punctuation of a label."""
    return " ".join(_VARYING.sub(" ", text).replace("()", "").replace("( )", "").split()).strip(" :*")


def locate(within: Page | Locator, target: Target) -> Locator:
    """tasks/automate/page_objects.py writes the same calls as source code."""
    scope: Page | Locator | FrameLocator = within
    for frame in target.frames:
        scope = scope.locator(frame).content_frame
    name = re.compile(target.name) if target.name_is_pattern else target.name
    exact = not target.name_is_pattern
    match target.by:
        case "role":
            role = cast(Any, target.value)
            found = scope.get_by_role(role, name=name, exact=exact) if name else scope.get_by_role(role)
        case "label":
            found = scope.get_by_label(name, exact=exact)
        case "placeholder":
            found = scope.get_by_placeholder(name, exact=exact)
        case "text":
            found = scope.get_by_text(name, exact=exact)
        case "css":
            found = scope.locator(target.value)
    return found if target.nth is None else found.nth(target.nth)


def refs_of(locator: Locator) -> list[int]:
    """For each element that it finds, the `ref` of the control that was last read there, or -1."""
    return locator.evaluate_all("found => found.map(one => top.__controls.indexOf(one))")


def describe(
    control: Control, within: Page | Locator, scope: Literal["page", "row", "member"] = "page", *varying: str
) -> Target | None:
    """The most readable description that finds just this control. The page must be as it was when it was read.

    Beside a member, it is enough that the control is among those found.
    """
    words = steady_words(control.label if control.is_field else control.words)
    fallback, frames = None, [] if scope == "row" else control.frames
    for candidate in _candidates(control, varying):
        target = candidate.model_copy(update={"scope": scope, "words": words, "frames": frames})
        refs = refs_of(locate(within, target))
        if refs == control.kin or (scope == "member" and control.ref in refs):
            return target
        if control.ref in refs and fallback is None:
            fallback = target.model_copy(update={"nth": refs.index(control.ref)})
    return fallback


def _candidates(control: Control, varying: tuple[str, ...]) -> Iterator[Target]:
    def named(by: Literal["role", "label", "placeholder"], text: str) -> Target:
        pattern = pattern_of(text, *varying)
        fixed = not _VARYING.search(text) and ".+" not in pattern
        value = control.role if by == "role" else ""
        return Target(by=by, value=value, name=text if fixed else f"^{pattern}$", name_is_pattern=not fixed)

    if len(control.kin) == 1 and control.type != "radio":
        if MARKER.search(control.name) and control.role == "link":
            yield Target(by="role", value="link", name=MARKER.pattern, name_is_pattern=True)
        elif control.role == "link" and control.in_menu and (name := steady_words(control.name)):
            # A link to a list often counts it, and shows no count while there is nothing.
            yield Target(
                by="role", value="link", name=rf"^{pattern_of(name, *varying)}[\s\d()]*$", name_is_pattern=True
            )
            yield named("role", control.name)
        elif control.name:
            yield named("role", control.name)
            if control.is_field:
                yield named("label", control.name)
        if control.name and not control.is_field:  # An icon font adds a character of its own to the name.
            around = rf"^\W*{pattern_of(control.name, *varying)}\W*$"
            yield Target(by="role", value=control.role, name=around, name_is_pattern=True)
        if control.placeholder:
            yield named("placeholder", control.placeholder)
        if not control.name and control.row:
            yield Target(by="role", value=control.role)
    hideable = control.is_choice or control.type in ("checkbox", "file")
    for selector in control.selectors:
        yield Target(by="css", value=selector if hideable else f"{selector}:visible")
