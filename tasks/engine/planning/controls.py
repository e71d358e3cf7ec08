"""Menus, links and buttons that are shown to one role and hidden from another."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ....core.appmap import Entity, Move
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import mentions
from . import staging
from .script import INTRUDER, Script, Slots, doubting, standing_in
from .vocabulary import NoPath, Thing, bare

_CONTROL = re.compile(r"(.+?) (?:menu (?:item|entry|option)|menu|button|link|tab|icon|option|control|action)s?")
_SEEING = re.compile(
    r"\b(?:sees?|show[ns]?|displayed|(?:in)?visible|hid(?:es?|den)|offer\w*|appears?|gets?|absent|no)\b"
)


@dataclass(frozen=True)
class _Place:
    words: str
    look: Callable[[str], Call]
    permitted: list[str]


def control_seen(script: Script, claim: Claim, slots: Slots, actor: str | None) -> bool:
    """Plans "a guest does not see the Edit button". Returns whether the claim was of that kind."""
    found = _CONTROL.fullmatch(bare(phrase := slots.peek("entity")))
    if not (found and actor and _SEEING.search(claim.words)) or claim.mood == "when" or script.words.find_thing(phrase):
        return False
    slots.take("entity")
    name, denied = found[1].strip('"'), claim.mood == "cannot"
    place, shown = _place(script, slots, name), Call(do="has_control", args={"name": name})
    actor = script.actor = script.present(actor)
    if not denied:
        script.add("when", f"{script.title(actor)} opens {place.words}", [place.look(actor)])
        script.check_shown(f"“{name}” is offered", [doubting("it may stand elsewhere"), shown])
        return True
    if not (others := [other for other in place.permitted if other != actor]):
        raise NoPath(f"Another actor must be offered “{name}”", name, "no_actor")
    stand_in = standing_in(actor, script.present(others[0]))
    script.do(
        "view", f"{script.title(actor)} opens {place.words}", [stand_in, place.look(INTRUDER)], "permit", "attempt"
    )
    unsure = doubting("another control may go by that name")
    script.check(f"“{name}” is not offered", [unsure, Call(do="lacks_control", args=shown.args)])
    script.add("control", f"{script.title(others[0])} is offered it there", [place.look(others[0]), shown])
    return True


def _place(script: Script, slots: Slots, name: str) -> _Place:
    """Where the sentence says that it is, or else where exploration used it, or else the first page."""
    of_list, phrase = slots.take("listed"), slots.take("place") or slots.take("parent")
    if re.fullmatch(r"(?:\w+ )?(?:menu|navigation|navigation bar|menu bar|sidebar|header|top bar)", bare(phrase)):
        phrase = ""
    thing = script.words.find_thing(of_list or re.sub("(?:'s)? page$", "", phrase) or "?")
    thing = thing or script.words.find_thing(of_list or phrase or "?")
    entities = [thing.entity] if thing else [] if of_list or phrase else script.app.entities
    used = [(entity, start) for entity in entities if (start := _start(script, entity, name))]
    if thing or len(used) == 1:
        thing = thing or Thing(used[0][0])
        sample = staging.existing(script, thing, staging.owner_for(script, thing, None))
        makers = [sample.owner, *thing.entity.makers]
        if of_list or not thing.entity.listing.link or (used and used[0][1] != "record"):
            return _Place(f"the list with {sample}", lambda who: sample.call("try_list", who), makers)
        return _Place(str(sample), lambda who: sample.call("look_at", who), makers)
    screen = script.words.screen(of_list or phrase)
    if used or (not screen and (of_list or phrase)):
        raise NoPath(f"Surveyor cannot tell on which page “{name}” is", phrase or name, "partial")
    address = screen.address if screen else script.app.sign_in.home if script.app.sign_in else ""
    leads_to = script.words.screens(name)
    permitted = leads_to[0].actors if leads_to else list(script.words.actors)
    words = phrase or "the first page"
    return _Place(words, lambda who: Call(do="look_at_screen", actor=who, args={"address": address}), permitted)


def _start(script: Script, entity: Entity, name: str) -> str:
    """From where exploration clicked a control of this name: a record's page, or its list."""
    ways: list[list[Move]] = [form.reach for form in (entity.create, *entity.edits)]
    for moves in [*ways, *([entity.delete.moves] if entity.delete else [])]:
        clicked = next((move.target.words for move in moves if move.do == "click" and move.target), "")
        if script.words.same(clicked, name):
            return moves[0].do
    adds = mentions(name, "create") and script.words.same(name.partition(" ")[2], entity.name)
    return "list" if adds else ""
