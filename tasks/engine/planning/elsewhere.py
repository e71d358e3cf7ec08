"""Places other than a record's page and its own list: screens that list it too, and the pages that are about it."""

from ....core.appmap import Entity, Screen
from ....core.requirements import Claim
from ....core.scenarios import Call
from . import staging
from .script import INTRUDER, Script, Slots, doubting, standing_in
from .vocabulary import NoPath, Thing, bare, is_definite

_OWN = ("my ", "their ", "his ", "her ")


def _holds(script: Script, entity: Entity, phrase: str) -> bool:
    """Whether "that domain" is the one that was chosen in the record's form."""
    chosen = is_definite(phrase) and script.words.find_field(entity, phrase)
    return bool(chosen and chosen.kind == "choice")


def _screen(script: Script, phrase: str, viewer: str = "") -> tuple[Screen, str] | None:
    """The screen, and who looks at it: one that is somebody's own has their username in its address."""
    whose, _, name = phrase.rpartition("'s ")
    if whose and script.entity and _holds(script, script.entity, whose):
        whose = ""
    actor = script.words.configured(whose) if whose else script.actor
    actor = (viewer and script.person(viewer, "can")) or actor
    screens = script.words.screens(name)
    screens = [screen for screen in screens if actor in screen.actors] or screens
    if whose or phrase.lower().startswith(_OWN):
        screens = [screen for screen in screens if "{username}" in screen.address] or screens * (
            actor == script.actor or bool(viewer)
        )
    screen = screens[0] if len(screens) == 1 else script.words.screen(name) if screens else None
    return (screen, actor) if actor and screen else None


def listed_on_screen(script: Script, slots: Slots, *keys: str) -> bool:
    """Plans "it is listed on…" a screen of that name. Returns whether the claim was of that kind."""
    slot = "listed" if slots.peek("listed") else "parent"
    phrase, sample = slots.peek(slot), script.latest(slots.peek("entity"))
    whose, _, own = phrase.rpartition("'s ")
    if (
        sample.parent
        and script.words.same(bare(whose), sample.parent.entity.name)
        and script.words.is_within(sample.entity.listing.reach, own)
    ):
        slots.take(slot)
        return False
    thing = script.words.find_thing(phrase, sample.entity) if phrase else None
    if not phrase or (thing and (not thing.states or script.words.find_filter(sample.entity, thing.states[0]))):
        return False
    at_home = script.words.is_within(sample.entity.listing.reach, phrase) or script.words.is_home_of(
        sample.entity, phrase
    )
    if at_home and not thing:
        slots.take(slot)
        return False
    if not (found := _screen(script, phrase, slots.peek("someone"))):
        return False
    (screen, actor), name = found, f"“{bare(phrase)}”"
    slots.take(slot)
    slots.take("entity")
    actor = staging.onlooker(script, slots, sample) or actor
    # Nobody has seen that this screen lists such records, so that it does not is no proof of a defect.
    unsure = doubting(f"{name} may not be the place that lists it")
    calls = [sample.call("look_on", script.present(actor), "afresh", address=screen.address), unsure]
    calls.append(sample.call("shows", keys=list(keys)))
    if thing:
        other = staging.witness(script, sample, *(~state for state in thing.states))
        calls.append(other.call("lacks", keys=[]))
    script.check(f"{name} shows {sample}{', and not one without that state' if thing else ''}", calls)
    return True


def left_screen(script: Script, slots: Slots) -> bool:
    """Plans "it is no longer listed on…" a screen of that name, where it must have been before."""
    slot = "listed" if slots.peek("listed") else "parent"
    phrase, sample = slots.peek(slot), script.latest(slots.peek("entity"))
    if not phrase or not script.act or script.words.is_home_of(sample.entity, phrase):
        return False
    if script.words.find_thing(phrase, sample.entity) or not (found := _screen(script, phrase)):
        return False
    (screen, actor), name = found, f"“{bare(phrase)}”"
    slots.take(slot)
    slots.take("entity")
    other = staging.witness(script, sample, *(~state for state in sample.states.values() if not sample.deleted))
    look = sample.call("look_on", script.present(actor), "afresh", address=screen.address)
    script.before_act(f"{name} shows {sample}", [look, sample.call("shows", keys=[])])
    script.doubt(f"{name} may speak of it outside its list")
    script.check(
        f"{name} shows {other}, and not {sample}", [look, other.call("still_shows"), sample.call("lacks", keys=[])]
    )
    return True


def viewed_subpage(script: Script, claim: Claim, phrase: str, actor: str | None) -> bool:
    """Plans "open the project's settings". Returns whether the claim was of that kind."""
    whose, _, name = phrase.rpartition("'s ") if "'s " in phrase else phrase.rpartition(" of ")[::-1]
    whose, name = ("it", phrase[len("its ") :]) if phrase.startswith("its ") else (whose, name)
    thing = script.words.find_thing(whose, script.entity) if whose and name else None
    names = (bare(name), bare(name).removesuffix(" page"))
    pages = thing.entity.pages if thing else []
    index = next((n for n, page in enumerate(pages) if any(script.words.same(page.name, one) for one in names)), None)
    if thing is None or index is None:
        return False
    if claim.mood == "when":
        raise NoPath("Surveyor cannot follow what happens on that page", phrase, "partial")
    if claim.mood == "cannot" and actor and not (script.spoken_of(thing.entity) or thing.owner):
        owner = staging.another_maker(script, thing.entity, actor)
        script.mention(staging.existing(script, Thing(thing.entity, thing.states), owner))
        staging.admit_member(script, script.latest(), actor)
        whose = "it"
    sample = staging.target(script, whose, actor)
    staging.addressed(script, sample)
    actor = script.actor = script.present(actor or sample.owner)
    page, find = f"“{pages[index].name}” of {sample}", sample.call("find_subpage", index=index)
    opens = [Call(do="admits"), sample.call("reveals")]
    if claim.mood == "can":
        script.add("when", f"{script.title(actor)} opens {page}", [find, Call(do="look_at_subpage", actor=actor)])
        script.check_shown("it is shown", opens)
        return True
    stand_in = standing_in(actor, sample.owner)
    calls = [find, stand_in, Call(do="look_at_subpage", actor=INTRUDER)]
    script.do("view", f"{script.title(actor)} goes straight to {page}", calls, "permit", "attempt")
    script.check("access is refused", [Call(do="is_refused")])
    there = Call(do="look_at_subpage", actor=sample.owner)
    script.add("control", f"it opens for {script.title(sample.owner)}", [there, *opens])
    return True
