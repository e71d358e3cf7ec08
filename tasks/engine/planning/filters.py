"""Narrowing a list to the records in one state."""

from ....core.appmap import Entity, Filter
from ....core.requirements import Claim
from ....core.scenarios import Call
from . import staging
from .script import Sample, Script, Slots, handles
from .vocabulary import NoPath, State, Thing, bare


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
    actor, owner = staging.reader(script, claim, entity)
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


def an_option(script: Script, entity: Entity, name: str) -> State:
    """To filter by a list's field is to filter by one of its options, and by "state" by one side of a switch."""
    filters = [known.name for known in entity.listing.filters]
    if name in ("state", "status") and not script.words.find_field(entity, name):
        states = (script.words.find_state(entity, one.lower()) for one in reversed(filters))
        if state := next((one for one in states if one and one.is_switch), None):
            return state
    field = script.words.field(entity, name)
    if option := next((one for one in field.options if any(script.words.same(one, f) for f in filters)), None):
        return script.words.choice(field, option)
    raise NoPath(f"The list of {entity.plural} has no filter for the {field.label}", name)


@handles("filter_by", "when", "can")
def filter_by(script: Script, claim: Claim, slots: Slots) -> None:
    entity = script.words.thing(slots.take("entity"), script.entity).entity
    name = bare(slots.take("field")).lower()
    state = script.words.find_state(entity, name) or an_option(script, entity, name)
    if (outcome := script.ahead("only")) and (
        wanted := wanted_state(script, Slots(outcome.slots), entity)
    ).key == state.key:
        state = wanted
    _filtered(script, claim, entity, script.words.filter_for(entity, state), state)


def wanted_state(script: Script, slots: Slots, context: Entity | None) -> State:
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
    state = wanted_state(script, slots, script.entity)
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
