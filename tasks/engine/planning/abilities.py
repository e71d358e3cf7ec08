"""What an actor does, can do and may not do."""

from ....core.appmap import VISITOR, Screen
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import split
from . import staging
from .deeds import DEEDS, Deed
from .script import HANDLERS, Script, Slots, handles, sabotage_for
from .vocabulary import NoPath, Thing, enumerated
from .widgets import apply_filter

_INTRUDER = "intruder"


def for_each_actor(script: Script, claim: Claim, slots: Slots) -> bool:
    """Plans "A and B can…" and "only A can…" one actor at a time. Returns whether the claim was of that kind."""
    only = claim.actor.lower().startswith("only ")
    phrases = enumerated(claim.actor[len("only ") :] if only else claim.actor)
    if not only and len(phrases) == 1:
        return False
    if claim.mood not in ("can", "cannot") or (only and claim.mood != "can") or script.index < len(script.claims) - 1:
        raise NoPath("Surveyor cannot follow several actors through what comes after", claim.actor, "partial")
    named = {script.words.actor(phrase, denied=True) for phrase in phrases}
    roles = {script.words.actors[name].role for name in named if name in script.words.actors}
    others = [name for name, actor in script.words.actors.items() if name not in named and actor.role not in roles]
    denied = [*others, *[VISITOR] * (VISITOR not in named)] if only else []
    for phrase, mood in [*((phrase, claim.mood) for phrase in phrases), *((name, "cannot") for name in denied)]:
        script.facts.pop("object", None)
        slots.refill(claim.slots)
        HANDLERS[claim.kind][0](script, claim.model_copy(update={"actor": phrase, "mood": mood}), slots)
    return True


def write(script: Script, claim: Claim, slots: Slots) -> None:
    if for_each_actor(script, claim, slots):
        return
    passive = claim.kind in ("grant", "revoke") and not slots.peek("member")  # "Once removed from…" names no actor.
    actor = None if passive else script.who(claim)
    if claim.kind != "create":
        staging.set_place(script, slots, actor)
    deed = DEEDS[claim.kind](script, claim, slots, actor)
    actor = script.present(actor or deed.sample.owner)
    _match_manner(script, deed, slots)
    if claim.mood == "cannot":
        _refuse(script, deed, actor)
        script.entity = deed.sample.entity
    else:
        _perform(script, claim, deed, actor, slots.take("filter"))
    script.actor = actor


for _kind in DEEDS:
    handles(_kind, "given", "when", "can", "cannot")(write)


def _match_manner(script: Script, deed: Deed, slots: Slots) -> None:
    """A sentence may say how a thing is done. That counts as checked only if the learned moves do it that way."""
    made = {move.do for move in deed.moves}
    if (key := slots.peek("key").lower()) in ("enter", "return") and any(move.text == "Enter" for move in deed.moves):
        slots.take("key")
    if (gesture := slots.peek("gesture").lower()) and ("double_click" if "double" in gesture else "hover") in made:
        slots.take("gesture")
    clicked = [move.target.words for move in deed.moves if move.do == "click" and move.target]
    if (name := slots.peek("control")) and any(script.words.same(name.strip('"'), words) for words in clicked):
        slots.take("control")
    if how := slots.peek("key") or slots.peek("gesture") or slots.peek("control"):
        raise NoPath(f"The way that exploration found to {deed.verb[0]} it does not use “{key or how}”", how)


def _by(call: Call, actor: str, manner: str = "") -> Call:
    return Call.model_validate(call.model_dump() | {"actor": actor, "manner": manner})


def _perform(script: Script, claim: Claim, deed: Deed, actor: str, under_filter: str) -> None:
    if under_filter:
        apply_filter(script, deed.sample, actor, script.words.filter(deed.sample.entity, under_filter), as_set_up=True)
    cause = script.cause if claim.mood == "can" else None
    text = f"{script.title(actor)} {deed.verb[1]} {deed.rest}"
    draft = script.do(claim.kind, text, [*deed.prepare, _by(deed.act, actor)], sabotage_for(deed.effect))
    deed.after()
    script.done[deed.sample.original] = (draft, deed.done)
    if claim.mood == "can":
        script.check(*deed.done(), broken_by=cause)
    elif claim.mood == "given":
        script.add("control", *deed.done())
    if deed.changes_rights:
        script.cause = draft


def _refuse(script: Script, deed: Deed, actor: str) -> None:
    """Try it in the browser, then send the request that a permitted actor's browser makes. That request must work for
    the permitted actor afterwards, or its refusal showed nothing.
    """
    sample = deed.sample
    permitted = script.present(
        sample.owner if sample.owner != actor else staging.another_maker(script, sample.entity, actor)
    )
    replayable = deed.effect == "request"
    calls = [
        *deed.prepare,
        *[_by(deed.act, permitted, "held")] * replayable,
        Call(do="stand_in", actor=_INTRUDER, args={"refused": actor, "permitted": permitted}),
        _by(deed.act, _INTRUDER, "tried"),
        *[Call(do="send_held", actor=_INTRUDER)] * replayable,
    ]
    how = ", in the browser and by sending the request directly" if replayable else ""
    script.do("refused", f"{script.title(actor)} tries to {deed.verb[0]} {deed.rest}{how}", calls, "permit", "attempt")
    script.check(*deed.undone(), broken_by=script.cause)
    again = Call(do="send_held", actor=permitted) if replayable else _by(deed.act, permitted)
    script.add("control", f"the same works for {script.title(permitted)}", [again, *deed.done()[1]])
    if deed.act.do == "delete":
        sample.deleted = True


@handles("view", "when", "can", "cannot")
def view(script: Script, claim: Claim, slots: Slots) -> None:
    if for_each_actor(script, claim, slots):
        return
    actor = script.who(claim)
    of_list, phrase = slots.take("listed"), slots.take("entity")
    plural = bool(phrase) and split(phrase)[-1].endswith("s")
    thing = script.words.find_thing(of_list or phrase, script.entity)
    screens = script.words.screens(of_list or phrase)
    if thing and (of_list or (plural and screens) or not thing.entity.listing.link):
        _view_list(script, claim, thing, actor)
    elif thing or not screens:
        _view_record(script, claim, phrase or of_list, actor)
    else:
        _view_screen(script, claim, screens, actor)


def _view_record(script: Script, claim: Claim, phrase: str, actor: str | None) -> None:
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
            Call(do="stand_in", actor=_INTRUDER, args={"refused": actor, "permitted": sample.owner}),
            sample.call("look_at", _INTRUDER),
        ]
        script.do("view", f"{script.title(actor)} goes straight to the address of {sample}", calls, "permit", "attempt")
        revoked = (
            script.cause
            if script.cause and actor in (script.cause.calls[-1].args.get("member"), script.cause.calls[-1].record)
            else None
        )
        script.check(f"{script.title(actor)} sees nothing of it", [sample.call("reveals_nothing")], broken_by=revoked)
        script.add(
            "control", f"{script.title(sample.owner)} sees it there", [sample.call("look_at"), sample.call("reveals")]
        )
        return
    script.add("when", f"{script.title(actor)} opens {sample}", [sample.call("look_at", actor)])
    if claim.mood == "can" and script.cause:
        script.check("it is shown", [sample.call("reveals")], broken_by=script.cause)
    elif claim.mood == "can":
        script.check_shown("it is shown", [sample.call("reveals")])


def _view_list(script: Script, claim: Claim, thing: Thing, actor: str | None) -> None:
    if thing.states or thing.owner or claim.mood == "when":
        raise NoPath("Surveyor cannot check access to a part of a list", basis="partial")
    denied = claim.mood == "cannot"
    owner = (
        staging.another_maker(script, thing.entity, actor or "") if denied else staging.owner_for(script, thing, actor)
    )
    sample = script.mention(staging.existing(script, thing, owner))
    actor = script.actor = script.present(actor or owner)
    staging.admit_member(script, sample, actor)
    the_list = f"the list with {sample}"
    if denied:
        calls = [
            Call(do="stand_in", actor=_INTRUDER, args={"refused": actor, "permitted": owner}),
            sample.call("try_list", _INTRUDER),
        ]
        script.do("view", f"{script.title(actor)} goes straight to {the_list}", calls, "permit", "attempt")
        checks = [sample.call("lacks", keys=[]), sample.call("reveals_nothing"), Call(do="refuses")]
        script.check("access is refused, and the record is not shown", checks, broken_by=script.cause)
        script.add(
            "control",
            f"{script.title(owner)} sees it there",
            [sample.call("look_at_list"), sample.call("shows", keys=[])],
        )
        return
    script.add("when", f"{script.title(actor)} opens {the_list}", [sample.call("try_list", actor)])
    others = [Call(do="doubt", args={"cause": "the list may hold only its reader's own records"})] * (actor != owner)
    checks = [Call(do="admits"), *others, sample.call("shows", keys=[])]
    if script.cause:
        script.check("the list is shown", checks, broken_by=script.cause)
    else:
        script.check_shown("the list is shown", checks)


def _view_screen(script: Script, claim: Claim, screens: list[Screen], actor: str | None) -> None:
    if len({tuple(screen.signs) for screen in screens}) > 1:
        screens = (
            [screen for screen in screens if screen.names[0] == screens[0].names[0]][:1]
            if _nested(screens)
            else screens
        )
    if len(screens) > 1 or not screens[0].signs:
        raise NoPath("Several screens go by that name" if len(screens) > 1 else "That screen has no text to know it by")
    screen, name = screens[0], f"“{screens[0].names[0]}”"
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
    calls = [Call(do="stand_in", actor=_INTRUDER, args={"refused": actor, "permitted": permitted}), look(_INTRUDER)]
    script.do("view", f"{script.title(actor)} goes straight to {name}", calls, "permit", "attempt")
    script.check("access is refused", [Call(do="is_not_screen", args=shown.args)], broken_by=script.cause)
    script.add("control", f"{script.title(permitted)} sees it there", [look(permitted), shown])


def _nested(screens: list[Screen]) -> bool:
    """An area's first page and the pages below it may share its name."""
    return all(screen.address.startswith(screens[0].address) for screen in screens)


@handles("loses_access", "then")
@handles("hidden_from", "then")
def shut_out(script: Script, claim: Claim, slots: Slots) -> None:
    phrase = slots.take("entity")
    for who in enumerated(slots.take("actors") or script.facts.get("member", "")):
        denial = claim.model_copy(update={"mood": "cannot", "actor": who})
        thing = script.words.thing(phrase, script.entity)
        if not script.spoken_of(thing.entity):
            staging.target(script, phrase, None)
        _view_record(script, denial, "it", script.who(denial))
        if claim.kind == "hidden_from":
            sample = script.latest()
            script.drafts[-2].calls += [sample.call("try_list", script.actor), sample.call("lacks", keys=[])]
