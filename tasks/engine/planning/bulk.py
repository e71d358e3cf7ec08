"""Controls that act on every row at once, or on those that are ticked."""

from collections.abc import Callable

from ....core.appmap import Entity, Realization
from ....core.requirements import Claim
from ....core.words import mentions, split
from . import staging
from .filters import wanted_state
from .script import Script, Slots, handles, sabotage_for
from .vocabulary import NoPath, Thing


def _bulk(entity: Entity, fits: Callable[[str], bool], what: str) -> tuple[int, Realization]:
    for index, bulk in enumerate(entity.listing.bulk):
        if bulk.moves[0].target and fits(bulk.moves[0].target.words):
            return index, bulk
    raise NoPath(f"Exploration found no control that acts on every {entity.name} as “{what}” does", what)


@handles("set_all", "when", "can")
def set_all(script: Script, claim: Claim, slots: Slots) -> None:
    thing = script.words.thing(slots.take("entity"), script.entity)
    entity, state = thing.entity, script.words.state(thing.entity, slots.take("state").lower())

    def fits(name: str) -> bool:
        named = script.words.find_state(entity, " ".join(word for word in split(name) if word != "all"))
        return "all" in split(name) and bool(named) and named is not None and named.key == state.key

    index, bulk = _bulk(entity, fits, claim.words)
    actor, owner = staging.reader(script, claim, entity)
    if thing.states or not state.is_switch:
        raise NoPath("Surveyor cannot act on a part of a list at once", basis="partial")
    if script.did != "set_all":
        for _ in range(2):
            script.mention(staging.existing(script, Thing(entity, (~state,)), owner))
    samples = [sample for sample in script.samples if sample.entity is entity]
    text = f"{script.title(actor)} turns {state} for all at once"
    script.do("set_all", text, [samples[0].call("bulk", actor, index=index)], sabotage_for(bulk.effect))
    if claim.mood == "can":
        script.check(f"each has {state}", [call for sample in samples for call in staging.observing(sample, state)])


@handles("clears", "then")
def clears(script: Script, claim: Claim, slots: Slots) -> None:
    name, state = slots.take("control").strip('"'), wanted_state(script, slots, None)
    entity = script.entity
    assert entity
    index, bulk = _bulk(entity, lambda words: script.words.same(words, name), name)
    actor, owner = staging.reader(script, claim, entity)
    doomed = [script.mention(staging.existing(script, Thing(entity, (state,)), owner)) for _ in range(2)]
    other = staging.witness(script, doomed[0], ~state)
    script.do(
        "clears",
        f"{script.title(actor)} uses “{name}”",
        [other.call("bulk", actor, index=index)],
        sabotage_for(bulk.effect),
    )
    look = other.call("look_at_list", manner="afresh")
    gone = [sample.call("lacks", keys=[]) for sample in doomed]
    script.check(f"those with {state} are gone, and the other is not", [look, other.call("shows", keys=[]), *gone])


@handles("keeps", "then")
def keeps(script: Script, claim: Claim, slots: Slots) -> None:
    """The check was written with the clearing."""
    state = wanted_state(script, slots, script.entity)
    if script.did != "clears" or script.latest().states.get(state.key) != ~state:
        raise NoPath("The sentence doesn't say what happens to the others", basis="partial")


@handles("bulk", "when", "can")
def on_several(script: Script, claim: Claim, slots: Slots) -> None:
    """Two records are ticked, and a third is not."""
    thing = script.words.thing(slots.take("entity"), script.entity)
    entity = thing.entity
    state = None if slots.take("deleting") else script.words.state(entity, slots.take("state").lower())

    def fits(name: str) -> bool:
        if state is None:
            return mentions(name, "delete")
        return any(script.words.find_state(entity, word) == state for word in split(name))

    actions = entity.listing.selection.actions if entity.listing.selection else {}
    index, how = next(((n, actions[name]) for n, name in enumerate(actions) if fits(name)), (0, None))
    if how is None or thing.states:
        raise NoPath(f"Exploration found no way to do this to several of {entity.name} at once", claim.words)
    actor, owner = staging.reader(script, claim, entity)
    before = (~state,) if state else ()
    first = script.mention(staging.existing(script, Thing(entity, before), owner))
    ticked = [first, staging.existing(script, Thing(entity, before), owner, parent=first.parent)]
    other = staging.witness(script, first, *before)
    calls = [
        first.call("select", actor, records=[one.name for one in ticked]),
        first.call("use_selection", actor, index=index),
    ]
    script.do("bulk", f"{script.title(actor)} ticks two and acts on both at once", calls, sabotage_for(how.effect))
    if state:
        checks = [call for one in ticked for call in staging.observing(one, state)] + staging.observing(other, ~state)
        script.check(f"both have {state}, and the third has not", checks)
    else:
        gone = [one.call("lacks", keys=[]) for one in ticked]
        look = [other.call("look_at_list", manner="afresh"), other.call("still_shows")]
        script.check("both are gone, and the third is not", [*look, *gone])
        first.deleted = True
