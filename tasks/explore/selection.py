"""Learning what can be done to several ticked rows together. Only the explorer's own rows are ever ticked."""

from ...core.appmap import Selection
from ...core.moves import Move, Realization
from ...core.words import lexicon, mentions, stems
from ...sensors.locators import steady_words
from ...sensors.page import Control
from ...sensors.support.trouble import Blocked
from .removal import click_through
from .specimen import Specimen

_MAX_ACTIONS = 3


def learn_selection(specimen: Specimen) -> None:
    entity, pages, on_list = specimen.entity, specimen.pages, [Move(do="list")]
    # A checkbox that writes by itself is a switch.
    if any(switch.off is None for switch in entity.switches):
        return
    boxes = [c for c in specimen.own_controls(on_list, specimen.look(on_list)) if c.type == "checkbox" and c.visible]
    if not boxes or boxes[0].checked:
        return
    box = pages.describe(boxes[0], specimen.item)
    if box.name:  # Its name is likely to quote the row, or to change once it is ticked.
        box = box.model_copy(update={"by": "css", "value": "[type=checkbox], [role=checkbox]", "name": ""})
    entity.listing.selection = selection = Selection(box=box)
    try:
        pages.select(specimen.item)
        for name, moves in list(_actions(specimen, specimen.tools(anew=False), boxes[0]).items())[:_MAX_ACTIONS]:
            if done := _try(specimen, name, moves):
                selection.actions[name] = done
                if mentions(name, "delete") and not entity.delete:
                    entity.delete = _for_one(done, Move(do="tick", target=box))
    finally:
        entity.listing.selection = selection if selection.actions else None


def _actions(specimen: Specimen, tools: list[Control], box: Control) -> dict[str, list[Move]]:
    """Buttons, and the options of a list that has a button to go with it and is not in a form that only filters."""
    describe, found = specimen.pages.describe, {}
    for control in tools:
        if control.is_button and not control.in_chrome and _acts(specimen, control.name):
            found[steady_words(control.name)] = [Move(do="click", target=describe(control))]
        after = (c for c in tools if c.form == control.form and c.ref > control.ref and c.is_button)
        filters = control.sends_get and not box.sends_get
        if control.tag == "select" and not filters and (go := next((c for c in after if mentions(c.name, "go")), None)):
            for option in filter(lambda option: _acts(specimen, option), control.options):
                choice = Move(do="choose", target=describe(control), text=option)
                found.setdefault(steady_words(option), [choice, Move(do="click", target=describe(go))])
    return found


def _acts(specimen: Specimen, name: str) -> bool:
    """ "Delete selected tasks" does. "Delete all" and "Delete project" are not about the ticked rows."""
    idle = [specimen.entity.name, *specimen.entity.aliases, "move to"]
    idle += [word for group in ("selected", "any_record", "state_idle") for word in lexicon(group)]
    rest = set(stems(steady_words(name))) - {word for text in idle for word in stems(text)}
    verbs = {word for verb in (*lexicon("delete"), *lexicon("switch")) for word in stems(verb)}
    return len(rest) == 1 and rest <= verbs and not specimen.expedition.avoids(name)


def _try(specimen: Specimen, name: str, moves: list[Move]) -> Realization | None:
    pages = specimen.pages
    pages.select(item := pages.create(specimen.entity.create))
    pages.follow(moves[:-1])
    done = click_through(pages, moves, item)
    if not pages.listing().has(specimen.item):
        raise Blocked(f"“{name}” acted on a record that was not ticked")
    return done if done.effect != "link" and not pages.tab.objections() else None


def _for_one(action: Realization, tick: Move) -> Realization:
    confirmation = None if action.confirmation is None else action.confirmation + 2
    return Realization(moves=[Move(do="list"), tick, *action.moves], effect=action.effect, confirmation=confirmation)
