"""Learning the buttons of a record that go by a verb from the requirements, such as "Retire"."""

from ...core.appmap import Command, Move
from ...core.words import mentions, stems
from ...sensors.page import Control
from ...sensors.support.trouble import Blocked
from .places import may_follow
from .removal import click_through
from .specimen import Specimen, on_list
from .switches import state_words

_MAX_TRIED = 3
_LEARNED_ELSEWHERE = ("create", "edit", "delete", "submit", "cancel", "export", "history", "search", "menu", "paging")


def learn_commands(specimen: Specimen) -> None:
    """Each is tried on a record of its own, since nothing is known to undo it."""
    found: dict[str, list[Move]] = {}
    for reach in specimen.spots if specimen.expedition.wanted else ():
        for control in specimen.own_controls(reach, specimen.look(reach)):
            if (verb := _verb(specimen, control)) and (on_list(reach) or control.stands_alone):
                found.setdefault(verb, reach)
    for verb, reach in list(found.items())[:_MAX_TRIED]:
        with specimen.expedition.trying(f"{verb} {specimen.entity.name}"):
            _try(specimen, verb, reach)


def _verb(specimen: Specimen, control: Control) -> str:
    expedition, verb = specimen.expedition, state_words(specimen, control.name)
    acts = (control.is_button and control.editable) or (
        bool(control.href) and mentions(verb, "acting") and not may_follow(expedition, control)
    )
    switched = [words for switch in specimen.entity.switches for words in (*switch.on_words, *switch.off_words)]
    known = verb in switched or any(mentions(verb, group) for group in _LEARNED_ELSEWHERE)
    named = len(stems(verb)) == 1 and expedition.is_wanted(verb)
    return verb if acts and named and not (known or control.role == "tab" or expedition.avoids(control.name)) else ""


def _try(specimen: Specimen, verb: str, reach: list[Move]) -> None:
    entity, pages = specimen.entity, specimen.pages
    pages.confirm(item := pages.create(entity.create))
    controls = specimen.own_controls(reach, specimen.look(reach, item), item)
    if not (control := next((control for control in controls if _verb(specimen, control) == verb), None)):
        return
    hover, target = specimen.aim(reach, control, item)
    how = click_through(pages, [*reach, *hover, Move(do="click", target=target)], item, verb=verb)
    objected, listing = pages.tab.objections(), pages.afresh().listing()
    if not listing.has(specimen.item):
        raise Blocked("another record went with it")
    unlists = not listing.has(item)
    if unlists or (how.effect != "link" and not objected):
        entity.commands.append(Command(verb=verb, how=how, unlists=unlists))
