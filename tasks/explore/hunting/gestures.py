"""What may be done on a page by somebody who only reads, as steps that can be taken again."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from urllib.parse import urlsplit

from ....core.findings import Act, Step
from ....core.moves import Target
from ....core.words import lexicon, mentions
from ....sensors import scout
from ....sensors.locators import locate, pattern_of, refs_of, steady_words
from ....sensors.page import Control, Snapshot
from ....sensors.support import Tab
from ....sensors.support.items import MARKER
from ..expedition import Expedition
from ..live import LivePages
from ..places import may_open
from ..sheets import is_search_box
from .inputs import inputs
from .sightings import following

NARROW = Step(meaning="narrow the window", acts=[Act(do="resize", args=["narrow"])])
_CHANGING = ("acting", "delete", "submit", "sign_in", "export")
_MAX_ICONS = 12


@dataclass(frozen=True)
class Gesture:
    name: str
    """Tells it from the page's other gestures."""
    step: Callable[[], Step]
    """Good while the page is as it was read. Finding a locator takes time, so it is done only on demand."""
    appeared: bool = False
    in_chrome: bool = False

    @property
    def kind(self) -> str:
        """The same for like controls, such as the icons of several columns."""
        return self.name.rstrip("0123456789")


def link_name(link: Control, here: str) -> str:
    """In a record's row, a link called "No" turns something on. Beside the list, it only filters."""
    filters = link.row == link.name and urlsplit(link.href).path == urlsplit(here).path
    return "" if filters and any(link.name.lower() in words for words in lexicon("yes_no").values()) else link.name


def may_visit(expedition: Expedition, link: Control, here: str) -> bool:
    return may_open(expedition, link.href, link_name(link, here))


def by_name(tab: Tab, link: Control) -> Step:
    """Following a link whose address depends on the steps before it, or on the data."""
    varies = bool(MARKER.search(link.name))
    name = f"^{pattern_of(link.name)}$" if varies else link.name
    target = Target(by="role", value=link.role, name=name, name_is_pattern=varies, frames=link.frames, words=link.name)
    if not name or link.ref not in (refs := refs_of(locate(tab.page, target))):
        return following(tab.browsing.settings, link.href, link.name)
    target.nth, target.words = refs.index(link.ref) if len(refs) > 1 else None, steady_words(link.name) or "the link"
    return Step(meaning=f"follow “{MARKER.sub('…', link.name)[:60]}”", acts=[Act(do="follow", target=target)])


def setting(tab: Tab, control: Control, value: str | bool, quirk: str = "") -> tuple[str, Act]:
    """Giving a field a value, in words and as an act."""
    target = LivePages(tab).describe(control)
    label = target.words or control.field_name
    if isinstance(value, bool):
        act = Act(do="enter", target=target, args=["{checked}" if value else "{unchecked}"])
        return f"{'tick' if value else 'untick'} “{label}”", act
    if control.is_choice:
        return f"choose “{value}” in “{label}”", Act(do="choose", target=target, args=[value])
    return f"type “{value}” in “{label}”", Act(do="enter", target=target, args=[value], quirk=quirk)


def links(expedition: Expedition, tab: Tab, page: Snapshot) -> Iterator[Gesture]:
    for link in page.visible:
        if may_visit(expedition, link, page.url) and not MARKER.search(link.name + link.href + link.row):
            yield Gesture(link.href, partial(by_name, tab, link), link.appeared, link.in_chrome)


def menus(expedition: Expedition, tab: Tab, page: Snapshot) -> Iterator[Gesture]:
    """What says that it opens something, and icons. Those of a table's heading come first."""
    for icon in sorted(scout.icons(tab), key=lambda icon: not icon.in_heading_cell)[:_MAX_ICONS]:
        named = icon.name if not icon.in_heading_cell else ""
        if _is_harmless(expedition, f"{named} {icon.selector}") and not MARKER.search(icon.name):
            words = f"the icon at “{icon.name}”" if icon.name else "the icon"
            act = Act(do="click", target=Target(by="css", value=icon.selector, nth=icon.nth, words=words))
            yield Gesture(f"{icon.selector} {icon.nth}", partial(Step, meaning=f"click {words}", acts=[act]))
    yield from _clicks(expedition, tab, [control for control in page.visible if _opens_menu(control)])


def buttons(expedition: Expedition, tab: Tab, page: Snapshot) -> Iterator[Gesture]:
    """One in a record's row acts on that record, and one without a name may do anything."""
    plain = (c for c in page.visible if c.is_button and c.name and not _opens_menu(c))
    return _clicks(expedition, tab, [control for control in plain if control.stands_alone or control.in_heading_cell])


def fields(expedition: Expedition, tab: Tab, page: Snapshot, chance: Random) -> Iterator[Gesture]:
    """Searching, and the lists and boxes that change what a page shows. A form that writes is never sent."""
    for control in page.visible:
        in_record = not (control.stands_alone or control.in_heading_cell or control.sends_get)
        if not (control.is_field and control.editable) or in_record or expedition.avoids(control.label):
            continue
        name = f"{control.role} {control.label} {control.field_name}"
        searches = is_search_box(control) or (control.is_typed and "filter" in control.placeholder.lower())
        if searches or (
            control.is_typed and control.sends_get and control.tag == "input" and control.type in ("", "text")
        ):
            yield Gesture(name, partial(_search, tab, control, chance), control.appeared, control.in_chrome)
        elif control.sends_get or control.sends_post:
            options = [one for one in control.options if _is_harmless(expedition, one) and not MARKER.search(one)]
            if control.type == "checkbox" or (control.tag == "select" and options):
                value = chance.choice(options) if options else not control.checked
                yield Gesture(name, partial(_set, tab, control, value), control.appeared, control.in_chrome)


def _search(tab: Tab, box: Control, chance: Random) -> Step:
    quirk, text = chance.choice(inputs("queries"))
    words, act = setting(tab, box, text, quirk)
    sends = [Act(do="press", args=["Enter"])] * (not box.sends_post)
    return Step(meaning=words + " and press Enter" * bool(sends), acts=[act, *sends])


def _set(tab: Tab, control: Control, value: str | bool) -> Step:
    words, act = setting(tab, control, value)
    return Step(meaning=words, acts=[act])


def _opens_menu(control: Control) -> bool:
    named = mentions(control.words, "menu") or control.tag == "summary" or control.is_ellipsis
    return control.is_button and (control.pops_up or named)


def _clicks(expedition: Expedition, tab: Tab, controls: list[Control]) -> Iterator[Gesture]:
    names: set[str] = set()
    for control in controls:
        name = f"{control.role} {re.sub(r'[0-9]+', '', control.words)}"
        sends = control.submits and not control.sends_get
        harmless = _is_harmless(expedition, control.words) or (control.sends_get and mentions(control.name, "go"))
        if harmless and not (sends or name in names or MARKER.search(control.name + control.row)) and control.editable:
            names.add(name)
            yield Gesture(name, partial(clicking, tab, control), control.appeared, control.in_chrome)


def clicking(tab: Tab, control: Control) -> Step:
    target = LivePages(tab).describe(control)
    return Step(meaning=f"click “{target.words}”", acts=[Act(do="click", target=target)])


def _is_harmless(expedition: Expedition, words: str) -> bool:
    """Writes are held back anyway. This is for what cannot be held: a link that acts, or a socket."""
    words = re.sub(r"(?i)\btoggle\b", "", words)
    return not (expedition.avoids(words) or any(mentions(words, group) for group in _CHANGING))
