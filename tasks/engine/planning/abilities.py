"""The writes that an actor makes, can make and may not make."""

from collections.abc import Callable

from ....core.appmap import VISITOR
from ....core.requirements import Claim
from ....core.scenarios import Call
from . import buttons, deeds, staging
from .commands import command
from .deeds import Deed
from .filters import apply_filter
from .memberships import membership
from .remarks import remark
from .script import HANDLERS, INTRUDER, Check, Script, Slots, doubting, handles, sabotage_for, standing_in
from .vocabulary import NoPath, bare, enumerated, is_definite

_DEEDS = {
    "create": deeds.create,
    "was_created": deeds.create,
    "update": deeds.update,
    "copy": buttons.copy,
    "erase": deeds.erase,
    "delete": deeds.delete,
    "restore": deeds.restore,
    "set_state": deeds.set_state,
    "assign": deeds.assign,
    "command": command,
    "remark": remark,
    "grant": membership,
    "revoke": membership,
}


def _each_ordinary_role(script: Script, claim: Claim) -> list[str]:
    """That "a user" cannot touch another's record is said of each role that has no right to it."""
    if claim.mood != "cannot" or "another user" not in claim.slots.get("entity", ""):
        return []
    if not script.words.among(bare(claim.actor), "any_user") or script.words.configured(claim.actor):
        return []
    actors = script.words.actors.items()
    strangers = [
        n for n, a in actors if not (script.words.same(a.role, "admin") or script.words.has_role(n, "members"))
    ]
    strangers = [name for name in strangers if not script.words.has_role(name, "owners")] or strangers
    return list({script.words.actors[name].role: name for name in strangers}.values())


def _rest_is_alike(script: Script, claim: Claim) -> bool:
    """What follows must be more abilities of the same people, since an outcome would be about one of them only."""
    later = script.claims[script.index + 1 :]
    return all(one.mood in ("can", "cannot") and one.actor == claim.actor and _is_general(one) for one in later)


def _is_general(claim: Claim) -> bool:
    return not is_definite(claim.slots.get("entity", "")) or claim.mood == "cannot"


def for_each_actor(script: Script, claim: Claim, slots: Slots) -> bool:
    """Plans "A and B can…" and "only A can…" one actor at a time. Returns whether the claim was of that kind."""
    only = claim.actor.lower().startswith("only ")
    phrases = enumerated(claim.actor[len("only ") :] if only else claim.actor)
    if each := _each_ordinary_role(script, claim):
        phrases = each
    elif not only and len(phrases) == 1:
        return False
    if claim.mood not in ("can", "cannot") or (only and claim.mood != "can") or not _rest_is_alike(script, claim):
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
    deed = _DEEDS[claim.kind](script, claim, slots, actor)
    actor = script.present(actor or deed.sample.owner)
    _match_manner(script, claim, deed, slots)
    for slot in ("place", "parent"):
        if script.words.is_within(deed.moves, slots.peek(slot)):
            slots.take(slot)
    if claim.mood == "cannot":
        _refuse(script, deed, actor)
        script.entity = deed.sample.entity
    else:
        _perform(script, claim, deed, actor, slots.take("filter"))
    script.actor = actor


for _kind in _DEEDS:
    handles(_kind, "given", "when", "can", "cannot")(write)


@handles("exists", "given")
def exists(script: Script, claim: Claim, slots: Slots) -> None:
    """The record is made for whoever acts on it next."""
    acting = next((later for later in script.claims[script.index + 1 :] if later.actor), None)
    staging.target(script, slots.take("entity"), script.who(acting) if acting else None)


def _match_manner(script: Script, claim: Claim, deed: Deed, slots: Slots) -> None:
    """A sentence may say how a thing is done. That counts as checked only if the learned moves do it that way."""
    slots.take("pressed")
    made = {move.do for move in deed.moves}
    if (key := slots.peek("key").lower()) in ("enter", "return") and any(move.text == "Enter" for move in deed.moves):
        slots.take("key")
    if (gesture := slots.peek("gesture").lower()) and ("double_click" if "double" in gesture else "hover") in made:
        slots.take("gesture")
    clicked = [move.target.words for move in deed.moves if move.do == "click" and move.target]
    if (name := slots.peek("control")) and any(
        script.words.same(name.strip('"'), words.rpartition(" to ")[2]) for words in clicked
    ):
        slots.take("control")
    elif deed.act.do in ("create", "update") and buttons.may_send(name := name.strip('"'), claim):
        deed.act.args["button"], deed.rest = name, f"{deed.rest} with “{name}”"
        slots.take("control")
        if claim.mood != "when":
            deed.done = _unsure(deed.done, f"exploration never tried “{name}”")
    if how := slots.peek("key") or slots.peek("gesture") or slots.peek("control"):
        raise NoPath(f"The way that exploration found to {deed.verb[0]} it does not use “{key or how}”", how)


def _unsure(check: Callable[[], Check], cause: str) -> Callable[[], Check]:
    def doubted() -> Check:
        text, calls = check()
        return text, [doubting(cause), *calls]

    return doubted


def _by(call: Call, actor: str, manner: str = "") -> Call:
    return Call.model_validate(call.model_dump() | {"actor": actor, "manner": manner})


def _perform(script: Script, claim: Claim, deed: Deed, actor: str, under_filter: str) -> None:
    if under_filter:
        apply_filter(script, deed.sample, actor, script.words.filter(deed.sample.entity, under_filter), as_set_up=True)
    cause = script.cause_for(actor) if claim.mood == "can" else None
    text = f"{script.title(actor)} {deed.verb[1]} {deed.rest}"
    if script.narrowing:
        deed.act.args["from_here"] = True
    draft = script.do(claim.kind, text, [*deed.prepare, _by(deed.act, actor)], sabotage_for(deed.effect))
    deed.after()
    script.done[deed.sample.original], script.effect = (draft, deed.done), deed.done
    if claim.mood == "can":
        script.check(*deed.done(), broken_by=cause)
    elif claim.mood == "given":
        script.add("control", *deed.done())
    if deed.affects:
        script.cause, script.affected = draft, deed.affects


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
        standing_in(actor, permitted),
        _by(deed.act, INTRUDER, "tried"),
        *[Call(do="send_held", actor=INTRUDER)] * replayable,
    ]
    how = ", in the browser and by sending the request directly" if replayable else ""
    script.do("refused", f"{script.title(actor)} tries to {deed.verb[0]} {deed.rest}{how}", calls, "permit", "attempt")
    script.check(*deed.undone(), broken_by=script.cause_for(actor))
    again = Call(do="send_held", actor=permitted) if replayable else _by(deed.act, permitted)
    script.add("control", f"the same works for {script.title(permitted)}", [again, *deed.done()[1]])
    if deed.act.do == "delete":
        sample.deleted = True
