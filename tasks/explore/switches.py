"""Learning the two-state properties that one click changes."""

from contextlib import suppress

from ...core.appmap import Move, Switch
from ...core.words import identifier, lexicon, mentions, split, stems
from ...sensors import support
from ...sensors.locators import steady_words
from ...sensors.page import Control
from ...sensors.support.trouble import Trouble
from .live import LivePages
from .specimen import Specimen, on_list

_MAX_PER_SPOT = 3


def learn_switches(specimen: Specimen) -> None:
    for reach in specimen.spots:
        controls = specimen.own_controls(reach, specimen.look(reach))
        boxes = [c for c in controls if on_list(reach) and c.type == "checkbox" and c.visible and not c.checked]
        buttons = [c for c in controls if c.is_button and c.visible and _switches(specimen, c)]
        for control in [*boxes[:1], *buttons[:_MAX_PER_SPOT]]:
            with specimen.expedition.trying(f"try “{steady_words(control.words)}” on {specimen.entity.name}"):
                _try(specimen, reach, control)
            specimen.renew()


def _switches(specimen: Specimen, button: Control) -> bool:
    words = state_words(specimen, button.name)
    return mentions(words, "switch") and len(words.split()) == 1 and not specimen.expedition.avoids(button.name)


def state_words(specimen: Specimen, text: str) -> str:
    """ "Mark task as done" sets "done"."""
    own, words = stems(specimen.entity.name), (word for word in split(steady_words(text)) if stems(word))
    return " ".join(word for word in words if word not in lexicon("state_idle") and stems(word)[0] not in own)


def _try(specimen: Specimen, reach: list[Move], wanted: Control) -> None:
    pages, item = specimen.pages, specimen.item
    before = specimen.own_controls(reach, specimen.look(reach))
    control = next((c for c in before if (c.role, c.name) == (wanted.role, wanted.name) and c.visible), None)
    if control is None:
        return
    on = specimen.aim(reach, control)[1]
    if not (effect := pages.effect_of(lambda: pages.tab.click(pages.locate(on, item)))):
        return
    if on_list(reach) and not pages.listing().has(item):
        return  # With its row gone, there is nowhere here to read the state or to turn it back.
    after = [c for c in specimen.own_controls(reach, specimen.look(reach)) if c.visible]
    off, off_words = None, []
    if control.type == "checkbox":
        # A checkbox in a row often has no name. What the row's own markup calls the new state will do.
        styled = [name for c in after[:1] for name in c.row_classes if name not in control.row_classes]
        on_words = [words for text in [*styled, control.name] if (words := state_words(specimen, text))]
    else:
        names = {steady_words(c.name) for c in before if c.visible}
        new = next((c for c in after if c.is_button and c.name and steady_words(c.name) not in names), None)
        if new is None:
            return
        off, on_words = specimen.aim(reach, new)[1], [state_words(specimen, control.name)]
        off_words = [state_words(specimen, new.name)]
    switch = Switch(key="", on_words=on_words, off_words=off_words, reach=reach, on=on, off=off, effect=effect)
    switch.personal = _is_personal(specimen, switch)
    pages.tab.click(pages.locate(off or on, item))
    switch.key = identifier(on_words[0] if on_words else "ticked")
    if all(known.key != switch.key for known in specimen.entity.switches):
        specimen.entity.switches.append(switch)


def _is_personal(specimen: Specimen, switch: Switch) -> bool:
    """It has just been turned on. Does another actor still see it off?"""
    own = specimen.pages
    others = [tab for tab in specimen.expedition.tabs.values() if tab.username and tab is not own.tab]
    for tab in others[:2]:
        pages = LivePages(tab, specimen.entity.listing, own.parent)
        with suppress(Trouble), specimen.expedition.browsing.glancing():
            pages.follow(switch.reach, specimen.item)
            off = switch.off and pages.locate(switch.off, specimen.item)
            return not support.Switch(tab, pages.locate(switch.on, specimen.item), off).is_on()
    return False
