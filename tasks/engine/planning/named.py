"""Records that a sentence calls by name. They were there before the test, so each is seen before it is missed."""

from ....core.appmap import Entity
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article
from . import staging
from .script import INTRUDER, Sample, Script, Slots, doubting, handles, standing_in
from .vocabulary import NoPath


def viewed_by_name(script: Script, claim: Claim, slots: Slots, actor: str | None) -> bool:
    """Plans "a guest cannot see the payroll folder". Returns whether the claim was of that kind."""
    phrase, of_list = slots.peek("entity"), script.words.find_thing(slots.peek("listed"), script.entity)
    found = script.words.named(phrase, of_list and of_list.entity)
    if not found or not actor or claim.mood == "when" or (script.words.screens(phrase) and not of_list):
        return False
    slots.take("entity")
    in_list = bool(of_list and of_list.entity is found[0] and not of_list.states and slots.take("listed"))
    in_list = in_list or (script.words.is_home_of(found[0], slots.peek("place")) and bool(slots.take("place")))
    denied = claim.mood == "cannot"
    sample = staging.find_named(script, *found, *[actor] * denied)
    actor, script.entity = script.present(actor), sample.entity
    has_page, script.actor = bool(sample.entity.listing.link) and not in_list, actor
    if not denied:
        script.add("when", f"{script.title(actor)} opens the list", [sample.call("try_list", actor)])
        on_page = [sample.call("look_at", actor), Call(do="admits"), sample.call("reveals")] * has_page
        script.check_shown(f"{sample} is shown", [sample.call("shows", keys=[]), *on_page])
        return True
    stand_in = standing_in(actor, sample.owner)
    looking = [stand_in, sample.call("try_list", INTRUDER)]
    script.do("view", f"{script.title(actor)} looks for {sample}", looking, "permit", "attempt")
    unsure = doubting("its page may open empty, and not with a refusal")
    on_page = [unsure, sample.call("look_at", INTRUDER), Call(do="is_refused")] * has_page
    script.check(f"{sample} is not shown", [sample.call("lacks", keys=[]), *on_page])
    return True


@handles("search_for", "when")
def search_for(script: Script, claim: Claim, slots: Slots) -> None:
    term, entity = slots.take("term"), script.words.thing(slots.take("entity"), script.entity).entity
    if not entity.listing.search or entity.parent:
        raise NoPath(f"Exploration found no one search that finds {article(entity.name)}")
    if script.words.is_within(entity.listing.reach, slots.peek("place")):
        slots.take("place")
    actor, _ = staging.reader(script, claim, entity)
    call = Call(do="search_for", actor=actor, entity=entity.name, args={"text": term})
    script.do("search_for", f"{script.title(actor)} searches for “{term}”", [call], "skip")


def _row(script: Script, slots: Slots, entity: Entity) -> Sample:
    phrase, of_list = slots.take("entity"), script.words.find_thing(slots.take("listed"), entity)
    found = script.words.named(phrase, entity)
    if not (found and found[0] is entity and of_list and of_list.entity is entity and not of_list.states):
        raise NoPath(f"“{phrase}” is not the name of {article(entity.name)}", phrase)
    return staging.find_named(script, *found)


@handles("found_by_name", "then")
@handles("missed_by_name", "then")
def found_by_name(script: Script, claim: Claim, slots: Slots) -> None:
    """A search that left every row would show the record too, so another must be gone."""
    assert script.entity
    sample = _row(script, slots, script.entity)
    look, kinds = sample.call("look_here", script.actor), {one.kind for one in script.claims}
    if claim.kind == "missed_by_name":
        if "found_by_name" not in kinds:
            raise NoPath("The sentence doesn't say what the search finds", basis="partial")
        script.check(f"{sample} is left out", [look, sample.call("lacks", keys=[])])
        return
    script.check_shown(f"{sample} is found", [look, sample.call("shows", keys=[])])
    if (alone := slots.take("alone")) or "missed_by_name" not in kinds:
        other = staging.witness(script, sample)
        script.check(
            f"{other} is left out", [look, other.call("lacks", keys=[]), *[sample.call("is_alone")] * bool(alone)]
        )
