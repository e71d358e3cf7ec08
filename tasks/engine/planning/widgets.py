"""What a page shows around a list: the counter, the field for a new record, and fixed texts."""

import re

from ....core.appmap import Entity
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article
from . import staging
from .filters import wanted_state
from .script import Sample, Script, Slots, handles, sabotage_for
from .vocabulary import NoPath, Thing, bare, enumerated


def _empty_list(script: Script, claim: Claim, entity: Entity) -> Sample:
    owner = staging.reader(script, claim, entity)[1]
    blank = staging.new_sample(script, Thing(entity), script.present(owner), f"no {entity.name}")
    script.set_up(
        "the list is empty", [blank.call("look_at_list"), blank.call("is_empty")], blank.parent and blank.parent.made
    )
    return blank


@handles("counts", "then")
def counts(script: Script, claim: Claim, slots: Slots) -> None:
    """Two records and a third in the other state, and then one fewer: a count of the wrong thing shows at once."""
    thing = script.words.thing(slots.peek("entity"), script.entity)
    entity = thing.entity
    state = wanted_state(script, slots, None) if thing.states or slots.peek("state") else None
    slots.take("entity")
    if not entity.listing.counter:
        raise NoPath(f"Exploration found no counter beside the list of {entity.plural}")
    examples = {
        int(found[1]): found[0].strip('"') for found in re.finditer(r'"[^"\d]*(\d+)[^"\d]*"', slots.peek("examples"))
    }
    if len(examples) == slots.peek("examples").count('"') // 2 and all(0 < number <= 4 for number in examples):
        slots.take("examples")
    blank = _empty_list(script, claim, entity)
    if state:
        staging.existing(script, Thing(entity, (~state,)), blank.owner, parent=blank.parent)
    for number in range(1, max([2, *examples]) + 1):
        sample = staging.new_sample(script, Thing(entity), blank.owner, parent=blank.parent)
        calls = [sample.call("sample"), sample.call("create"), *(staging.setting(sample, state) if state else [])]
        script.do(
            "create",
            f"{script.title(blank.owner)} adds {article(sample.name)}",
            calls,
            sabotage_for(entity.create.effect),
        )
        pattern = re.escape(examples[number]).replace("\\ ", " ") if number in examples else str(number)
        check = sample.call("counter_reads", manner="afresh", pattern=rf"(?<!\w){pattern}(?!\w)")
        script.check(f"the counter reads “{examples.get(number, number)}”", [check])


@handles("none", "given", "when")
def none(script: Script, claim: Claim, slots: Slots) -> None:
    phrase = slots.take("entity")
    thing = script.words.thing(phrase) if phrase else Thing(script.sole_entity(lambda _: True, "records"))
    if thing.states or not thing.entity.delete:
        raise NoPath(f"Surveyor cannot bring about a list with no {phrase or 'records'}", phrase)
    blank = _empty_list(script, claim, thing.entity)
    sample = script.mention(staging.existing(script, thing, blank.owner, parent=blank.parent))
    script.do(
        "none",
        f"{script.title(sample.owner)} deletes it, the only one",
        [sample.call("delete")],
        sabotage_for(thing.entity.delete.effect),
    )
    # A deletion that doesn't last is another requirement's failure.
    script.add("control", "the list stays empty", [blank.call("look_at_list", manner="afresh"), blank.call("is_empty")])


@handles("hidden", "then")
def hidden(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did != "none" or not script.act:
        raise NoPath("Surveyor checks that something is hidden only while a list is empty", basis="partial")
    sample = script.latest()
    listing, parts = sample.entity.listing, []
    for name in enumerated(slots.take("parts")):
        if script.words.same(name, "counter") and listing.counter:
            parts.append(-1)
        elif script.words.same(name, "filters") and listing.filters:
            parts += range(len(listing.filters))
        else:
            raise NoPath(f"Exploration found no “{bare(name)}” beside the list", name)
    shown = [sample.call("look_at_list"), *(sample.call("displays", part=part) for part in parts)]
    script.before_act("they are visible while it is there", shown)
    hides = [sample.call("hides", part=part) for part in parts]
    script.check(
        "they are hidden, also after a reload", [sample.call("look_here"), *hides, sample.call("look_at_list"), *hides]
    )


@handles("page_opens", "when")
def page_opens(script: Script, claim: Claim, slots: Slots) -> None:
    actor = script.actor = script.present(script.who(claim) or next(iter(script.words.actors), "visitor"))
    script.add(
        "when", f"{script.title(actor)} opens the page", [Call(do="look_at_screen", actor=actor, args={"address": ""})]
    )
    script.facts["screen"] = ""


def _entry_field(script: Script, phrase: str) -> tuple[Sample, str]:
    entity = (
        script.words.thing(phrase, script.entity).entity if phrase else script.sole_entity(lambda _: True, "records")
    )
    texts = [field for field in entity.create.fields if field.kind == "text"]
    if len(texts) != 1 or entity.create.reach != entity.listing.reach:
        raise NoPath(f"A new {entity.name} is not typed into one field beside the list", phrase)
    return script.spoken_of(entity) or Sample("", entity, script.actor), texts[0].key


@handles("focus", "then")
def focus(script: Script, claim: Claim, slots: Slots) -> None:
    sample, key = _entry_field(script, slots.take("entity"))
    if script.facts.get("screen") != sample.entity.listing.reach[0].text or sample.entity.parent:
        raise NoPath("The sentence doesn't open the page with that field first", basis="partial")
    script.check_shown("the field has the focus", [sample.call("has_focus", script.actor, key=key)])


@handles("field_emptied", "then")
def field_emptied(script: Script, claim: Claim, slots: Slots) -> None:
    sample, key = _entry_field(script, slots.take("entity"))
    if script.did not in ("create", "was_created") or not script.act:
        raise NoPath("The sentence doesn't add a record first", basis="partial")
    script.act.sabotage = "skip"
    script.check("the field is empty", [sample.call("field_is_empty", script.actor, key=key)])
    script.add("control", f"{sample} was added", [sample.call("confirm")])
