"""What an actor can see, and may not."""

import re

from ....core.appmap import Screen
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import split
from . import controls, elsewhere, named, sightings, staging
from .abilities import for_each_actor
from .script import INTRUDER, Script, Slots, doubting, handles, standing_in
from .vocabulary import NoPath, Thing, enumerated


@handles("view", "when", "can", "cannot")
def view(script: Script, claim: Claim, slots: Slots) -> None:
    if for_each_actor(script, claim, slots):
        return
    actor = script.who(claim)
    if controls.control_seen(script, claim, slots, actor) or named.viewed_by_name(script, claim, slots, actor):
        return
    staging.set_place(script, slots, actor)
    of_list, phrase = slots.take("listed"), slots.take("entity")
    if (
        not of_list
        and (found := re.fullmatch("(?:the )?(.+) list", phrase, re.IGNORECASE))
        and script.words.find_thing(found[1])
    ):
        of_list, phrase = found[1], ""
    if of_list and phrase:
        raise NoPath(f"“{phrase}” is not the name of a record in that list", phrase)
    plural = bool(phrase) and split(phrase)[-1].endswith("s")
    thing = script.words.find_thing(of_list or phrase, script.entity)
    screens = script.words.screens(of_list or phrase)
    if thing and script.words.is_within(thing.entity.listing.reach, slots.peek("place")):
        slots.take("place")
    if claim.mood == "can" and not of_list and sightings.seen_by(script, phrase, actor):
        return
    if not (thing or of_list) and elsewhere.viewed_subpage(script, claim, phrase, actor):
        return
    if thing and thing.owner and thing.entity.listing.link and not of_list:
        _view_record(script, claim, phrase, actor, unlisted=True)
    elif thing and (of_list or (plural and screens) or not thing.entity.listing.link):
        _view_list(script, claim, thing, actor, anybodys=bool(slots.take("anybodys")))
    elif thing or not screens:
        _view_record(script, claim, phrase or of_list, actor)
    else:
        _view_screen(script, claim, script.words.screen(of_list or phrase), actor)


def _view_record(script: Script, claim: Claim, phrase: str, actor: str | None, *, unlisted: bool = False) -> None:
    """With `unlisted`, a record that is denied must be missing from the actor's list too."""
    thing = script.words.thing(phrase, script.entity)
    denied = claim.mood == "cannot"
    whose_unsaid = not (script.spoken_of(thing.entity) or thing.owner)
    if denied and whose_unsaid and actor and staging.owner_for(script, thing, actor) == actor:
        raise NoPath(f"{actor} can make such records, and the sentence doesn't say whose this is", phrase, "partial")
    sample = staging.target(script, phrase, actor)
    staging.addressed(script, sample)
    actor = script.actor = script.present(actor or sample.owner)
    if denied:
        calls = [
            standing_in(actor, sample.owner),
            sample.call("look_at", INTRUDER),
        ]
        script.do("view", f"{script.title(actor)} goes straight to the address of {sample}", calls, "permit", "attempt")
        in_list = [sample.call("try_list", actor), sample.call("lacks", keys=[])] * unlisted
        checks = [sample.call("reveals_nothing"), *in_list]
        script.check(f"{script.title(actor)} sees nothing of it", checks, broken_by=script.cause_for(actor))
        script.add(
            "control", f"{script.title(sample.owner)} sees it there", [sample.call("look_at"), sample.call("reveals")]
        )
        return
    script.add("when", f"{script.title(actor)} opens {sample}", [sample.call("look_at", actor)])
    script.facts["opened"] = sample.name
    if claim.mood == "can" and script.cause_for(actor):
        script.check("it is shown", [sample.call("reveals")], broken_by=script.cause_for(actor))
    elif claim.mood == "can":
        script.check_shown("it is shown", [sample.call("reveals")])


def _view_list(script: Script, claim: Claim, thing: Thing, actor: str | None, *, anybodys: bool) -> None:
    """That an actor sees all records is not shown by one of their own."""
    if thing.owner and claim.mood == "cannot" and actor and not thing.states:
        _view_own_only(script, thing, actor)
        return
    if thing.states or thing.owner or claim.mood == "when":
        raise NoPath("Surveyor cannot check access to a part of a list", basis="partial")
    denied = claim.mood == "cannot"
    if denied or (anybodys and set(thing.entity.makers) != {actor}):
        owner = staging.another_maker(script, thing.entity, actor or "")
    else:
        owner = staging.owner_for(script, thing, actor)
    sample = script.mention(staging.existing(script, thing, owner))
    actor = script.actor = script.present(actor or owner)
    staging.admit_member(script, sample, actor)
    the_list = f"the list with {sample}"
    if denied:
        calls = [
            standing_in(actor, owner),
            sample.call("try_list", INTRUDER),
        ]
        script.do("view", f"{script.title(actor)} goes straight to {the_list}", calls, "permit", "attempt")
        checks = [sample.call("lacks", keys=[]), sample.call("reveals_nothing"), Call(do="refuses")]
        script.check("access is refused, and the record is not shown", checks, broken_by=script.cause_for(actor))
        script.add(
            "control",
            f"{script.title(owner)} sees it there",
            [sample.call("look_at_list"), sample.call("shows", keys=[])],
        )
        return
    script.add("when", f"{script.title(actor)} opens {the_list}", [sample.call("try_list", actor)])
    others = [doubting("the list may hold only its reader's own records")] * (actor != owner)
    checks = [Call(do="admits"), *others, sample.call("shows", keys=[])]
    if script.cause_for(actor):
        script.check("the list is shown", checks, broken_by=script.cause_for(actor))
    else:
        script.check_shown("the list is shown", checks)


def _view_own_only(script: Script, thing: Thing, actor: str) -> None:
    """A record that has no page can be seen only in a list, and the actor's list opens without it."""
    owner = staging.owner_for(script, thing, actor)
    sample = script.mention(staging.existing(script, Thing(thing.entity), owner))
    own = staging.existing(script, Thing(thing.entity), actor) if actor in thing.entity.makers else None
    if owner == actor or thing.entity.parent or not own:
        raise NoPath("Surveyor cannot check access to a part of a list", basis="partial")
    stand_in = standing_in(actor, owner)
    script.actor = actor
    script.do("view", f"{actor} opens the list", [stand_in, sample.call("try_list", INTRUDER)], "permit", "attempt")
    script.check(f"it does not have {sample}, which is {owner}'s", [sample.call("lacks", keys=[])])
    script.add("control", f"it has {own}", [own.call("shows", keys=[])])


def _view_screen(script: Script, claim: Claim, screen: Screen | None, actor: str | None) -> None:
    if not (screen and screen.signs):
        raise NoPath("That screen has no text to know it by" if screen else "Several screens go by that name")
    name = f"“{screen.names[0]}”"
    actor = script.actor = script.present(actor or screen.actors[0])
    shown = Call(do="is_screen", args={"signs": screen.signs})

    def look(who: str) -> Call:
        return Call(do="look_at_screen", actor=who, args={"address": screen.address})

    if claim.mood != "cannot":
        script.add("when", f"{script.title(actor)} opens {name}", [look(actor)])
        script.facts["screen"] = screen.address
        if claim.mood == "can":
            script.check_shown("it is shown", [shown])
        return
    if not (others := [other for other in screen.actors if other != actor]):
        raise NoPath(f"To show a refusal, another actor must be able to open {name}", basis="no_actor")
    permitted = script.present(others[0])
    calls = [standing_in(actor, permitted), look(INTRUDER)]
    script.do("view", f"{script.title(actor)} goes straight to {name}", calls, "permit", "attempt")
    script.check("access is refused", [Call(do="is_not_screen", args=shown.args)], broken_by=script.cause_for(actor))
    script.add("control", f"{script.title(permitted)} sees it there", [look(permitted), shown])


@handles("loses_access", "then")
@handles("hidden_from", "then")
def shut_out(script: Script, claim: Claim, slots: Slots) -> None:
    phrase = slots.take("entity")
    for who in enumerated(slots.take("actors") or script.facts.get("member", "")):
        denial = claim.model_copy(update={"mood": "cannot", "actor": who})
        thing = script.words.thing(phrase, script.entity)
        if not script.spoken_of(thing.entity):
            staging.target(script, phrase, None)
        _view_record(script, denial, "it", script.who(denial), unlisted=claim.kind == "hidden_from")
