"""Searching a list."""

from ....core.appmap import Entity
from ....core.requirements import Claim
from ....core.words import article
from . import staging
from .script import Sample, Script, Slots, handles
from .vocabulary import NoPath, Thing, enumerated


@handles("search", "when", "can")
def search(script: Script, claim: Claim, slots: Slots) -> None:
    thing = script.words.thing(slots.take("entity"), script.entity)
    entity, listing = thing.entity, thing.entity.listing
    if not listing.search:
        raise NoPath(f"Exploration found no search that finds {article(entity.name)}")
    if script.words.is_within(listing.reach, slots.peek("place")):
        slots.take("place")
    actor, owner = staging.reader(script, claim, entity)
    names, in_part = [name for name in enumerated(slots.take("fields")) if name], bool(slots.take("part"))
    fields = [script.words.field(entity, name) for name in names] or [
        f for f in entity.fields if f.key == listing.searched[0]
    ]
    if len(fields) > 1 and claim.mood != "can":
        raise NoPath("Surveyor follows only one search through what comes after", basis="partial")
    for field in fields:
        if not (entity.create.field(field.key) and field.filled and "{marker}" in (field.sample or "")):
            raise NoPath(f"Surveyor cannot give the {field.label} a word of its own to search for", field.label)
        worded = [Sample("", entity, owner).call("among_words", key=field.key)] * in_part
        sample = script.mention(staging.existing(script, thing, owner, values=worded))
        other = staging.witness(script, sample)
        text = f"{script.title(actor)} searches for {'a word from ' if in_part else ''}the {field.label} of {sample}"
        script.do("search", text, [sample.call("search", actor, key=field.key)], "skip")
        if claim.mood == "can":
            _check_found(script, sample, other)


def _check_found(script: Script, sample: Sample, other: Sample) -> None:
    calls = [sample.call("look_here", script.actor), sample.call("shows", keys=[]), other.call("lacks", keys=[])]
    script.check(f"{sample} is found, and no other", [*calls, sample.call("is_alone")])


def _searched(script: Script) -> Entity:
    """Of several lists, the one that the message names: "No bills found"."""
    said = script.words.canon(message.slots.get("text", "")) if (message := script.ahead("says")) else ()
    named = [entity for entity in script.app.entities if set(script.words.canon(entity.name)) <= set(said)]
    able = [entity for entity in named or script.app.entities if entity.listing.search and not entity.parent]
    if able[1:] and not script.entity:
        script.doubt(f"the sentence may mean another search than that of {able[0].name}")
        return able[0]
    return script.sole_entity(lambda entity: entity.listing.search and (entity in named or not named), "a search")


@handles("search_in_vain", "when")
def search_in_vain(script: Script, claim: Claim, slots: Slots) -> None:
    phrase = slots.take("entity")
    entity = script.words.thing(phrase).entity if phrase else _searched(script)
    if not entity.listing.search:
        raise NoPath(f"Exploration found no search that finds {article(entity.name)}")
    actor, owner = staging.reader(script, claim, entity)
    there = script.mention(staging.existing(script, Thing(entity), owner))
    unmade = staging.new_sample(script, Thing(entity), owner, f"unknown {entity.name}", there.parent)
    calls = [unmade.call("sample"), unmade.call("search", actor, key=entity.listing.searched[0])]
    script.do("search_in_vain", f"{script.title(actor)} searches for a word that no {entity.name} has", calls, "skip")


@handles("nothing_found", "then")
def nothing_found(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did != "search_in_vain":
        raise NoPath("The sentence doesn't search for something that is not there first", basis="partial")
    sample = script.latest(slots.take("entity"))
    script.doubt("a row may only say that there are no results")
    script.check("nothing is listed", [sample.call("look_here", script.actor), sample.call("is_empty")])


@handles("only_matching", "then")
def only_matching(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did != "search":
        raise NoPath("The sentence doesn't search first", basis="partial")
    sample = script.latest(slots.take("entity"))
    _check_found(script, sample, staging.witness(script, sample))


@handles("unfindable", "then")
def unfindable(script: Script, claim: Claim, slots: Slots) -> None:
    """The same search found the record before it was deleted."""
    sample = script.latest(slots.take("entity"))
    if not (listing := sample.entity.listing).search:
        raise NoPath(f"Exploration found no search that finds {article(sample.entity.name)}")
    actor = script.present(script.who(claim) or script.actor)
    looking = [sample.call("search", actor, key=listing.searched[0]), sample.call("look_here", actor)]
    script.before_act(f"a search finds {sample}", [*looking, sample.call("shows", keys=[])])
    script.check("the same search does not find it", [*looking, sample.call("lacks", keys=[])])
