"""The tools around a list: search, filters, the counter, actions on all rows, and the field for a new record."""

import re
from collections.abc import Callable

from ....core.appmap import Entity, Filter, Realization
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article, split
from . import staging
from .script import Sample, Script, Slots, handles, sabotage_for
from .vocabulary import NoPath, State, Thing, bare, enumerated


def _reader(script: Script, claim: Claim, entity: Entity) -> tuple[str, str]:
    """Who acts, and who makes the records for it."""
    actor = script.who(claim)
    owner = staging.owner_for(script, Thing(entity), actor)
    script.actor, script.entity = script.present(actor or owner), entity
    return script.actor, owner


@handles("search", "when", "can")
def search(script: Script, claim: Claim, slots: Slots) -> None:
    thing = script.words.thing(slots.take("entity"), script.entity)
    entity, listing = thing.entity, thing.entity.listing
    if not listing.search:
        raise NoPath(f"Exploration found no search that finds {article(entity.name)}")
    actor, owner = _reader(script, claim, entity)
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


@handles("only_matching", "then")
def only_matching(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did != "search":
        raise NoPath("The sentence doesn't search first", basis="partial")
    sample = script.latest(slots.take("entity"))
    _check_found(script, sample, staging.witness(script, sample))


def apply_filter(script: Script, sample: Sample, actor: str, chosen: Filter, *, as_set_up: bool = False) -> None:
    index = sample.entity.listing.filters.index(chosen)
    calls = [sample.call("narrow", actor, filter=index)]
    if as_set_up:
        if not sample.made:  # Filters may be hidden while the list is empty.
            staging.witness(script, sample)
        script.add(
            "control",
            f"the filter “{chosen.name}” is chosen",
            [*calls, sample.call("is_selected", actor, filter=index)],
        )
    else:
        script.do("filter", f"{script.title(actor)} chooses the filter “{chosen.name}”", calls, "skip")
    script.filter = chosen


def _pair(script: Script, entity: Entity, owner: str, state: State) -> tuple[Sample, Sample]:
    """One record in the state and one out of it."""
    inside = script.mention(staging.existing(script, Thing(entity, (state,)), owner))
    return inside, staging.witness(script, inside, ~state)


def _filtered(script: Script, claim: Claim, entity: Entity, chosen: Filter, state: State | None) -> None:
    actor, owner = _reader(script, claim, entity)
    if state is None:
        raise NoPath(
            f"Exploration found no state of {entity.name} that the filter “{chosen.name}” stands for", chosen.name
        )
    apply_filter(script, _pair(script, entity, owner, state)[0], actor, chosen)
    if claim.mood == "can":
        _check_only(script, state)


def _check_only(script: Script, state: State) -> None:
    sample = script.latest()
    if state.key not in sample.states:
        raise NoPath(f"The filter is not about “{state.name}”", basis="partial")
    other = staging.witness(script, sample, ~sample.states[state.key])
    inside, outside = (sample, other) if sample.states[state.key] == state else (other, sample)
    calls = [sample.call("look_here", script.actor), inside.call("shows", keys=[]), outside.call("lacks", keys=[])]
    script.check(f"the list shows {inside}, and not {outside}", calls)


def _with_filter(script: Script, name: str) -> Entity:
    return script.sole_entity(
        lambda e: any(script.words.same(f.name, bare(name)) for f in e.listing.filters), f"a filter “{name}”"
    )


@handles("choose_filter", "given", "when", "can")
def choose_filter(script: Script, claim: Claim, slots: Slots) -> None:
    entity = _with_filter(script, name := slots.take("filter"))
    _filtered(
        script, claim, entity, script.words.filter(entity, name), script.words.find_state(entity, bare(name).lower())
    )


@handles("filter_by", "when", "can")
def filter_by(script: Script, claim: Claim, slots: Slots) -> None:
    entity = script.words.thing(slots.take("entity"), script.entity).entity
    state = script.words.state(entity, bare(slots.take("field")).lower())
    if (outcome := script.ahead("only")) and (
        wanted := _wanted_state(script, Slots(outcome.slots), entity)
    ).key == state.key:
        state = wanted
    _filtered(script, claim, entity, script.words.filter_for(entity, state), state)


def _wanted_state(script: Script, slots: Slots, context: Entity | None) -> State:
    thing = script.words.thing(phrase := slots.take("entity"), context)
    states = [
        *thing.states,
        *(script.words.state(thing.entity, words.lower()) for words in [slots.take("state")] if words),
    ]
    if len(states) != 1 or (context and thing.entity is not context):
        raise NoPath(f"Surveyor cannot tell which records “{phrase}” are", phrase, "partial")
    script.entity = thing.entity
    return states[0]


@handles("only", "then")
def only(script: Script, claim: Claim, slots: Slots) -> None:
    state = _wanted_state(script, slots, script.entity)
    assert script.entity
    if name := slots.take("filter"):
        _filtered(script, claim, script.entity, script.words.filter(script.entity, name), state)
    if script.did not in ("filter", "reload") or not script.filter:
        raise NoPath("The sentence doesn't choose a filter first", basis="partial")
    _check_only(script, state)


@handles("reload", "when")
def reload(script: Script, claim: Claim, slots: Slots) -> None:
    if not script.act:
        raise NoPath("The sentence does nothing before the reload", basis="partial")
    if script.did == "filter" and script.filter:
        index = script.latest().entity.listing.filters.index(script.filter)
        script.add(
            "control", "it is marked as selected", [script.latest().call("is_selected", script.actor, filter=index)]
        )
    script.add("when", f"{script.title(script.actor)} reloads the page", [Call(do="reload", actor=script.actor)])


@handles("filter_selected", "then")
def filter_selected(script: Script, claim: Claim, slots: Slots) -> None:
    sample, name = script.latest(), slots.take("filter")
    if not script.filter:
        raise NoPath("The sentence doesn't choose a filter first", basis="partial")
    chosen = script.words.filter(sample.entity, name) if name else script.filter
    call = sample.call("is_selected", script.actor, filter=sample.entity.listing.filters.index(chosen))
    if chosen is not script.filter and script.act:
        script.act.sabotage = "skip"  # A page would switch even if its write were swallowed.
    script.check(f"the filter “{chosen.name}” is selected", [call])
    if slots.take("applied"):
        _check_only(script, script.words.state(sample.entity, chosen.name.lower()))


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
    actor, owner = _reader(script, claim, entity)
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
    name, state = slots.take("control").strip('"'), _wanted_state(script, slots, None)
    entity = script.entity
    assert entity
    index, bulk = _bulk(entity, lambda words: script.words.same(words, name), name)
    actor, owner = _reader(script, claim, entity)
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
    state = _wanted_state(script, slots, script.entity)
    if script.did != "clears" or script.latest().states.get(state.key) != ~state:
        raise NoPath("The sentence doesn't say what happens to the others", basis="partial")


def _empty_list(script: Script, claim: Claim, entity: Entity) -> Sample:
    owner = _reader(script, claim, entity)[1]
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
    state = _wanted_state(script, slots, None) if thing.states or slots.peek("state") else None
    slots.take("entity")
    if not entity.listing.counter:
        raise NoPath(f"Exploration found no counter beside the list of {entity.name}")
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
    actor = script.actor = script.present(script.actor or next(iter(script.words.actors), "visitor"))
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


@handles("says", "then")
def says(script: Script, claim: Claim, slots: Slots) -> None:
    text, phrase = slots.take("text").strip('"'), slots.take("screen")
    if phrase:
        screens = script.words.screens(phrase)
        if len(screens) != 1 or script.drafts:
            raise NoPath(f"“{bare(phrase)}” is not the name of one screen", phrase)
        actor = script.actor = script.present(screens[0].actors[0])
        script.add(
            "when",
            f"{script.title(actor)} opens {phrase}",
            [Call(do="open", actor=actor, args={"address": screens[0].address})],
        )
    elif not script.drafts or script.drafts[-1].role == "given" or script.did in ("sign_in", "sign_out"):
        raise NoPath("The sentence doesn't say where or when that is shown", basis="partial")
    script.check_shown(f"the page shows “{text}”", [Call(do="says", actor=script.actor, args={"text": text})])
