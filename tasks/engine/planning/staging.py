"""Setting the scene: the records, accounts and memberships that a sentence takes for granted."""

from ....core.appmap import VISITOR, Entity
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article
from .script import Draft, Sample, Script, Slots
from .vocabulary import SOMEONE_ELSE, THE_ACTOR, NoPath, State, Thing, is_definite


def root_of(script: Script, entity: Entity) -> Entity:
    return root_of(script, script.app.entity(entity.parent)) if entity.parent else entity


def is_guest(script: Script, entity: Entity, actor: str) -> bool:
    """Whether the actor's role is one towards somebody else's record: a member of it, or an outsider."""
    relational = script.words.has_role(actor, "members") or script.words.has_role(actor, "outsiders")
    return relational and bool(root_of(script, entity).sharing)


def another_maker(script: Script, entity: Entity, *others: str) -> str:
    makers = [maker for maker in entity.makers if maker not in others and not is_guest(script, entity, maker)]
    if not makers:
        raise NoPath(
            f"To show a refusal, another actor must be able to work with {article(entity.name)}", basis="no_actor"
        )
    return min(makers, key=lambda maker: (not script.words.has_role(maker, "owners"), maker == VISITOR))


def owner_for(script: Script, thing: Thing, actor: str | None) -> str:
    if thing.owner in (SOMEONE_ELSE, THE_ACTOR):
        if not actor:
            raise NoPath("The sentence says whose record it is, and not who acts", basis="partial")
        if thing.owner == SOMEONE_ELSE:
            return another_maker(script, thing.entity, actor)
        if actor not in thing.entity.makers:
            raise NoPath(f"Exploration found no way for {actor} to make {article(thing.entity.name)}")
        return actor
    if thing.owner:
        return thing.owner
    if actor in thing.entity.makers and actor and not is_guest(script, thing.entity, actor):
        return actor
    return another_maker(script, thing.entity)


def reader(script: Script, claim: Claim, entity: Entity) -> tuple[str, str]:
    """Who acts, and who makes the records for it."""
    actor = script.who(claim)
    owner = owner_for(script, Thing(entity), actor)
    script.actor, script.entity = script.present(actor or owner), entity
    return script.actor, owner


def new_sample(script: Script, thing: Thing, owner: str, name: str = "", parent: Sample | None = None) -> Sample:
    """A record that is yet to be made, with a parent if it needs one."""
    entity = thing.entity
    if thing.owner not in ("", owner):
        raise NoPath(f"Surveyor has no way to check whose {entity.name} it is here", basis="partial")
    for needed in map(script.app.entity, entity.needs):
        if script.facts.setdefault(f"has {needed.name}", "") == "":
            script.facts[f"has {needed.name}"] = "made"
            existing(script, Thing(needed), owner_for(script, Thing(needed), owner), f"{needed.name} to choose")
    if entity.parent and parent is None:
        above = script.app.entity(entity.parent)
        parent = script.spoken_of(above) or existing(script, Thing(above), owner_for(script, Thing(above), owner))
        script.samples = [parent, *(known for known in script.samples if known is not parent)]
    return Sample(script.name(name or entity.name), entity, owner, parent, {state.key: state for state in thing.states})


def is_set_at_creation(entity: Entity, state: State) -> bool:
    field = None if state.is_switch else entity.create.field(state.key)
    return bool(field and (not state.rival or state.name in field.options))


def sampling(sample: Sample) -> list[Call]:
    """Makes up the record's values, with the states that its form can set."""
    in_form = [state for state in sample.states.values() if is_set_at_creation(sample.entity, state)]
    return [sample.call("sample"), *(_put(sample, state) for state in in_form)]


def _put(sample: Sample, state: State) -> Call:
    if state.rival:
        return sample.call("put_option", key=state.key, option=state.name, chosen=True)
    return sample.call("put", key=state.key, value=state.on)


def existing(
    script: Script,
    thing: Thing,
    owner: str,
    name: str = "",
    parent: Sample | None = None,
    values: list[Call] | None = None,
) -> Sample:
    """A record that is there before the action starts."""
    sample = new_sample(script, thing, script.present(owner), name, parent)
    own = [call.model_copy(update={"record": sample.name}) for call in values or []]
    calls = [*sampling(sample), *own, sample.call("create"), sample.call("confirm")]
    for state in thing.states:
        if not is_set_at_creation(thing.entity, state):
            who = script.actor if is_personal(sample.entity, state) else ""
            sample.watcher = who or sample.watcher
            calls += [*setting(sample, state, who), sample.call("confirm"), *observing(sample, state, "")]
    states = " and ".join(map(str, thing.states))
    text = f"{script.title(owner)} has added {article(sample.name)}{f', with {states}' if states else ''}"
    sample.made = script.set_up(text, calls, after=sample.parent.made if sample.parent else None)
    return sample


def find_named(script: Script, entity: Entity, name: str, *others: str) -> Sample:
    """A record that is there already, as somebody sees it who is none of these."""
    if known := next((one for one in script.witnesses if one.is_named and one.name == name), None):
        return known
    if entity.parent:
        raise NoPath(f"The sentence doesn't say in which {entity.parent} “{name}” is", name, "partial")
    able = [actor for actor in (script.actor, *entity.makers, *script.words.actors) if actor and actor not in others]
    if not able:
        raise NoPath(f"Another actor must be able to see “{name}”", name, "no_actor")
    sample = Sample(script.name(name), entity, script.present(able[0]), is_named=True)
    calls = [sample.call("named", name=name), sample.call("confirm")]
    sample.made = script.set_up(f"{script.title(sample.owner)} finds {sample} in the list of {entity.plural}", calls)
    script.witnesses.append(sample)
    return sample


def witness(script: Script, like: Sample, *states: State) -> Sample:
    """Another record beside this one. While it can be seen, the other's absence means something."""
    for known in script.witnesses:
        beside = known.entity is like.entity and known.parent is like.parent and not known.is_named
        if beside and tuple(known.states.values()) == states:
            return known
    owner = like.owner if like.owner in like.entity.makers else another_maker(script, like.entity)
    script.witnesses.append(made := existing(script, Thing(like.entity, states), owner, parent=like.parent))
    return made


def target(script: Script, phrase: str, actor: str | None, *needs: State) -> Sample:
    """The record that an action is done to: the one just spoken of, or one made for the purpose."""
    thing = script.words.thing(phrase, script.entity)
    known = script.spoken_of(thing.entity)
    if known and (not phrase or is_definite(phrase) or phrase == script.facts.get("object")):
        plural = phrase == script.facts.get("object") and phrase.endswith("s") and not is_definite(phrase)
        if not plural:
            return script.mention(script.latest(phrase) if is_definite(phrase) else known)
    script.facts["object"] = phrase
    states = {state.key: state for state in (*needs, *thing.states)}
    if any(states[state.key] != state for state in needs):
        raise NoPath(f"“{phrase}” is already in the state that the action would bring about", phrase, "partial")
    # "Any record" is not shown by one of the actor's own.
    anybodys = phrase.lower().startswith("any ") and actor and not thing.owner and script.words.actors
    owner = another_maker(script, thing.entity, actor or "") if anybodys else owner_for(script, thing, actor)
    sample = existing(script, Thing(thing.entity, tuple(states.values())), owner)
    if actor:
        admit_member(script, sample, actor)
    return script.mention(sample)


def set_place(script: Script, slots: Slots, actor: str | None) -> None:
    """ "…a task in a private project" makes that project first, so that the task is made inside it."""
    inner = script.words.find_thing(slots.peek("entity") or slots.peek("listed"))
    outer = script.words.find_thing(slots.peek("parent"))
    if inner and outer and inner.entity.parent == outer.entity.name:
        target(script, slots.take("parent"), actor)
    elif inner and (found := named_parent(script, inner.entity, slots.peek("parent"))):
        slots.take("parent")
        script.mention(found)


def named_parent(script: Script, entity: Entity, phrase: str) -> Sample | None:
    """Records may be made inside one that is there already."""
    above = script.app.entity(entity.parent) if entity.parent and phrase else None
    found = script.words.named(phrase, above) if above else None
    return find_named(script, *found) if found and found[0] is above else None


def admit_member(script: Script, sample: Sample, actor: str) -> None:
    """An actor whose role is "member" is made a member of the record, unless the sentence itself sees to that."""
    newcomer = sample.parent and not sample.parent.is_named and actor not in sample.entity.makers
    while sample.parent and not sample.entity.sharing:
        sample = sample.parent
    sharing_told = any(claim.kind in ("grant", "revoke") for claim in script.claims)
    if sample.entity.sharing and script.words.has_role(actor, "members") and not (sharing_told or sample.is_named):
        share(script, sample, actor)
    elif newcomer and not sharing_told and script.claims[script.index].mood != "cannot":
        script.doubt(f"the role of {script.title(actor)} may not hold in a new {sample.entity.name}")


def onlooker(script: Script, slots: Slots, sample: Sample) -> str:
    """Somebody else to whom an outcome is shown, if the sentence names one."""
    if not (phrase := slots.take("someone")) or not (actor := script.person(phrase, "can")):
        return ""
    admit_member(script, sample, script.present(actor))
    if sample.entity.listing.personal and actor != sample.owner:
        script.doubt("the list may hold only its reader's own records")
    return actor


def give_value(script: Script, sample: Sample, call: Call) -> None:
    """Have the record made with a value that only a later part of the sentence speaks of."""
    making = ("change" if sample.previous else "sample", sample.name)
    draft = next((one for one in script.drafts if any((c.do, c.record) == making for c in one.calls)), None)
    key = str(call.args["key"])
    if not draft or not (script.facts.get("field") == key if sample.previous else sample.entity.create.field(key)):
        raise NoPath(f"The form for a new {sample.entity.name} takes no such value")
    after = next(n for n, one in enumerate(draft.calls) if (one.do, one.record) == making)
    draft.calls.insert(after + 1, call)


def share(script: Script, sample: Sample, member: str) -> Draft | None:
    if member in sample.members:
        return None
    sample.members.add(script.present(member))
    calls = [sample.call("grant", member=member), sample.call("look_at", member), sample.call("reveals")]
    return script.set_up(f"{sample} is shared with {member}, who can see it", calls, after=sample.made)


def addressed(script: Script, sample: Sample) -> None:
    """A record made in a `when` has no known address until it has been looked up."""
    made = sample.original.made
    if made and made.role != "given":
        sample.original.made = script.add("given", f"{sample} is in the list", [sample.call("confirm")])


def is_personal(entity: Entity, state: State) -> bool:
    return state.is_switch and any(switch.personal for switch in entity.switches if switch.key == state.key)


def setting(sample: Sample, state: State, actor: str = "") -> list[Call]:
    if state.is_switch:
        return [sample.call("switch", actor, key=state.key, on=state.on)]
    if not (form := sample.entity.edit_form(state.key)):
        raise NoPath(f"Exploration found no form that changes “{state.name}” of {article(sample.entity.name)}")
    change = sample.call("update", actor, form=form.name, key=state.key, old=sample.name)
    return [_put(sample, state), change]


def observing(sample: Sample, state: State, manner: str = "afresh") -> list[Call]:
    if state.is_switch:
        who = sample.watcher if is_personal(sample.entity, state) else ""
        return [sample.call("switch_stands", who, manner, key=state.key, on=state.on)]
    if not (form := sample.entity.edit_form(state.key)):
        raise NoPath(f"Exploration found no form that shows “{state.name}” of {article(sample.entity.name)}")
    if state.rival:
        chosen = {"option": state.name, "chosen": True}
        return [sample.call("form_has_option", manner=manner, form=form.name, key=state.key, **chosen)]
    return [sample.call("form_has", manner=manner, form=form.name, key=state.key, value=state.on)]


def account_entity(script: Script) -> Entity:
    if entity := next((entity for entity in script.app.entities if entity.account), None):
        return entity
    basis = "no_path" if script.app.may_write else "no_writes"
    raise NoPath("This needs a throwaway account, and exploration found no way to make one", basis=basis)


def usable(entity: Entity) -> list[State]:
    """The checkboxes without which a new account cannot sign in."""
    needed = entity.account.needs if entity.account else []
    return [State(field.key, False, True, field.label) for field in entity.fields if field.key in needed]


def throwaway(script: Script, phrase: str, maker: str | None, *needs: State) -> Sample:
    """An account that can sign in, made for the scenario: a configured actor's rights are never changed."""
    if script.account and (script.means_account(phrase) or phrase.lower() in ("", "it", "them")):
        return script.account
    entity = account_entity(script)
    assert entity.account
    role = script.words.option(entity, phrase)
    thing = Thing(entity) if role else script.words.thing(phrase)
    if thing.entity is not entity:
        raise NoPath(f"“{phrase}” is not an account", phrase)
    states = {state.key: state for state in (*usable(entity), *needs, *thing.states)}
    sample = existing(
        script, Thing(entity, tuple(states.values())), owner_for(script, thing, maker), "throwaway account"
    )
    if role:
        choice = choosing(sample, role[0].key, role[1], chosen=True)
        sample.made = script.set_up(f"{sample} has “{role[1]}” in {role[0].label}", choice, after=sample.made)
    session = sample.call(
        "account_signed_in", sample.name, username=entity.account.username, password=entity.account.password
    )
    if all(state.on for state in states.values()):
        sample.made = script.set_up(f"{sample} is signed in", [session], after=sample.made)
        script.mark_present(sample.name)
    script.account, script.facts["member"] = sample, phrase
    return sample


def choosing(sample: Sample, key: str, option: str, *, chosen: bool, actor: str = "") -> list[Call]:
    if not (form := sample.entity.edit_form(key)):
        raise NoPath(f"Exploration found no form that changes the {key} of {article(sample.entity.name)}")
    change = sample.call("update", actor, form=form.name, key=key, old=sample.name)
    return [sample.call("put_option", key=key, option=option, chosen=chosen), change]
