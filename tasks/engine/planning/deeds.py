"""The writes that a sentence can name, each with how to see that it happened and that it didn't."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ....core.appmap import Effect, Entity, Field, Move
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article, mentions
from . import staging
from .script import Check, Sample, Script, Slots
from .sessions import signing_in
from .vocabulary import THE_ACTOR, NoPath, State, Thing, bare, enumerated


@dataclass
class Deed:
    verb: tuple[str, str]
    """As in "to add" and "she adds"."""
    rest: str
    sample: Sample
    prepare: list[Call]
    act: Call
    effect: Effect
    moves: list[Move]
    done: Callable[[], Check]
    undone: Callable[[], Check]
    affects: str = ""
    """The actor whose rights it changes."""
    after: Callable[[], None] = field(default=lambda: None)
    """Updates what the script knows, once the deed is really done."""


def listed(sample: Sample, *keys: str) -> list[Call]:
    return [sample.call("look_at_list", manner="afresh"), sample.call("shows", keys=list(keys))]


def unlisted(script: Script, sample: Sample) -> Check:
    other = staging.witness(script, sample)
    calls = [sample.call("look_at_list", manner="afresh"), other.call("still_shows"), sample.call("lacks", keys=[])]
    return f"the list does not have {sample}, and still has {other}", calls


def reading(sample: Sample, fields: list[Field]) -> list[Call]:
    """Read each field where it can be read: in the list, on the record's page, or in its form."""
    entity = sample.entity
    in_list = [f.key for f in fields if f.key in entity.listing.fields]
    calls = listed(sample, *in_list)
    for one in fields:
        if one.key in in_list or one.kind == "password":
            continue
        if form := entity.edit_form(one.key):
            calls.append(sample.call("form_holds", manner="afresh", form=form.name, key=one.key))
        elif one.key in entity.page_fields:
            calls.append(sample.call("page_shows", manner="afresh", key=one.key))
        else:
            raise NoPath(f"Exploration found no place that shows the {one.label} of {article(entity.name)}", one.label)
    return calls


def parent_named(script: Script, thing: Thing, phrase: str, actor: str | None) -> Sample | None:
    if not phrase:
        return None
    if found := staging.named_parent(script, thing.entity, phrase):
        return script.mention(found)
    parent = staging.target(script, phrase, actor)
    if parent.entity.name != thing.entity.parent:
        raise NoPath(f"Exploration found no {thing.entity.name} inside {phrase}", phrase)
    staging.addressed(script, parent)
    return parent


def create(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    thing = script.words.thing(phrase := slots.take("entity"), script.entity)
    entity, script.facts["object"] = thing.entity, phrase
    if account := entity.account if script.ahead("sign_in") else None:
        thing = replace(thing, states=tuple(dict.fromkeys([*thing.states, *staging.usable(entity)])))
    # In "with a title and the Author role", the second is no field but one of its options.
    options = {name: script.words.named_option(entity, name) for name in enumerated(slots.take("fields")) if name}
    names = [name for name, option in options.items() if not option]
    thing = replace(thing, states=(*thing.states, *filter(None, options.values())))
    thing = replace(thing, owner="") if thing.owner == THE_ACTOR else thing  # What one makes is one's own.
    if (
        thing.owner
        or "existing" in phrase
        or not all(staging.is_set_at_creation(entity, state) for state in thing.states)
    ):
        raise NoPath(f"The form cannot make “{phrase}” in one step", phrase)
    parent = parent_named(script, thing, slots.take("parent"), actor)
    owner = staging.another_maker(script, entity, actor or "") if claim.mood == "cannot" else actor or entity.makers[0]
    sample = staging.new_sample(script, thing, script.present(owner), parent=parent)
    if actor and sample.parent:
        staging.admit_member(script, sample if actor not in entity.makers else sample.parent, actor)
    fields = [script.words.field(entity, name) for name in names]
    if missing := [one.label for one in fields if not entity.create.field(one.key) or not one.sample]:
        raise NoPath(f"The form for a new {entity.name} takes no {missing[0]}", missing[0])
    prepare = [*staging.sampling(sample), *(sample.call("fill_too", key=one.key) for one in fields if not one.filled)]
    rest = article(sample.name)
    if name := slots.take("omitted"):
        omitted = script.words.field(entity, name)
        if omitted.kind != "text" or not set(entity.listing.fields) - {omitted.key}:
            raise NoPath(f"Surveyor could not find {article(entity.name)} again that has no {omitted.label}", name)
        prepare += [sample.call("put", key=omitted.key, value="")] * bool(entity.create.field(omitted.key))
        rest += f" with no {omitted.label}"

    def done() -> Check:
        calls = [
            *reading(sample, fields),
            *(c for s in thing.states for c in staging.observing(sample, s) if entity.edit_form(s.key)),
        ]
        if owner not in entity.makers and not entity.listing.personal:  # A newcomer may not be let into the list.
            reader = script.present(staging.another_maker(script, entity))
            calls = [call.model_copy(update={"actor": reader}) for call in calls]
        read = ", ".join(one.label for one in fields if one.kind != "password")
        return f"the list has {sample}{f', with its {read}' if read else ''}", calls

    def undone() -> Check:
        own = [sample.call("try_list", actor or "", "afresh"), sample.call("lacks", keys=[])]
        return f"no list has {sample}", [
            sample.call("look_at_list", manner="afresh"),
            sample.call("lacks", keys=[]),
            *own,
        ]

    def after() -> None:
        script.mention(sample).made = script.act
        script.facts["entered"] = " ".join(one.key for one in fields if one.kind == "text")
        script.account = sample if account else script.account

    moves, act = [*entity.create.reach, *entity.create.submit], sample.call("create")
    affects = sample.name if account else ""
    return Deed(("add", "adds"), rest, sample, prepare, act, entity.create.effect, moves, done, undone, affects, after)


def main_field(sample: Sample) -> Field:
    entity = sample.entity
    editable = [f for f in entity.fields if f.kind == "text" and f.filled and f.sample and entity.edit_form(f.key)]
    if not editable:
        raise NoPath(f"Exploration found no way to change {article(entity.name)}")
    return min(editable, key=lambda f: (not mentions(f.label, "main_text"), f.key not in entity.listing.fields))


def changed(script: Script, old: Sample, what: Field) -> tuple[Sample, Call, str]:
    """The record as it will be, the call that makes up its new value, and the form that takes it."""
    form = old.entity.edit_form(what.key)
    if not form or not what.sample or what.kind not in ("text", "password"):
        raise NoPath(f"Exploration found no way to type a new {what.label} for {article(old.entity.name)}", what.label)
    new = replace(old, name=script.name(f"changed {old.original.name}"), previous=old)
    return new, new.call("change", old=old.name, key=what.key), form.name


def update(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    phrase, name = slots.take("entity"), slots.take("field")
    entity = script.words.thing(phrase, script.entity).entity if not script.words.among(name, "passwords") else None
    what = script.words.field(entity or staging.account_entity(script), name) if name else None
    if entity and what and what.kind == "choice" and what.options[1:]:
        script.facts["field"] = what.key
        return _turn(script, phrase, actor, entity, script.words.choice(what, what.options[1]))
    is_password = bool(what and what.kind == "password")
    old = staging.throwaway(script, phrase, actor) if is_password else staging.target(script, phrase, actor)
    what = what or main_field(old)
    if slots.take("renaming") and not mentions(what.label, "main_text"):
        raise NoPath(f"{article(old.entity.name).capitalize()} has no name or title that can be changed")
    new, prepare, form_name = changed(script, old, what)
    form = old.entity.edit_form(what.key)
    assert form
    if (place := slots.peek("parent")) and any(
        m.target and script.words.same(m.target.words, re.sub(" (page|form|screen|tab)$", "", bare(place)))
        for m in form.reach
    ):
        slots.take("parent")

    def done() -> Check:
        if is_password:
            return f"the new password opens {old}", signing_in(script, new.original.name, new, succeeds=True)
        return f"{old} has the new {what.label}", reading(new, [what])

    def undone() -> Check:
        if is_password:
            raise NoPath(f"Surveyor cannot show that the {what.label} stayed as it was", basis="partial")
        if not (what.filled and "{marker}" in (what.sample or "")):
            lacks = new.call("form_lacks", manner="afresh", form=form_name, key=what.key, old=old.name)
            return f"{old} does not have the new {what.label}", [*listed(old), lacks]
        return f"{old} has its old {what.label}", reading(old, [what])

    def after() -> None:
        script.mention(new)
        script.facts["field"] = what.key
        script.account = new if is_password else script.account

    act = new.call("update", form=form_name, key=what.key, old=old.name)
    rest, moves = f"the {what.label} of {old}", [*form.reach, *form.submit]
    affects = old.original.name if is_password else ""
    return Deed(("change", "changes"), rest, old, [prepare], act, form.effect, moves, done, undone, affects, after)


def erase(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    slots.take("maybe_new")
    sample = staging.target(script, slots.take("entity"), actor)
    what = script.words.field(sample.entity, slots.take("field"))
    new, _, form_name = changed(script, sample, what)
    form = sample.entity.edit_form(what.key)
    assert form

    def unknown() -> Check:
        raise NoPath("The sentence doesn't say what follows from saving it empty", basis="partial")

    prepare = [new.call("emptied", old=sample.name, key=what.key), sample.call("count_before")]
    act = new.call("update", form=form_name, key=what.key, old=sample.name)
    return Deed(
        ("save", "saves"),
        f"{sample} with an empty {what.label}",
        sample,
        prepare,
        act,
        form.effect,
        form.submit,
        unknown,
        unknown,
    )


def _is_confirmed_so(script: Script, sample: Sample, words: str, typed: str | None) -> bool:
    """If the sentence says what is typed to confirm, the application must ask for that. Any field may be the "name"."""
    said = re.search(r"\b(name|title|id|identifier)\b", words, re.IGNORECASE)
    if not said or typed is None:
        return not said
    named = script.words.find_field(sample.entity, said[1])
    return said[1].lower() == "name" or bool(named and named.key == typed)


def delete(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    phrase = slots.take("entity")
    on_account = script.words.thing(phrase, script.entity).entity.account and script.ahead("sign_in")
    sample = (staging.throwaway if on_account else staging.target)(script, phrase, actor)
    if not (how := sample.entity.delete):
        raise NoPath(f"Exploration found no way to delete {article(sample.entity.name)}")
    typed = next((move.text for move in how.moves if move.do == "type_name"), None)
    if how.confirmation is not None and _is_confirmed_so(script, sample, slots.peek("confirmed"), typed):
        slots.take("confirmed")
    if script.ahead("asks_confirmation") and claim.mood != "cannot":
        who = script.present(actor or sample.owner)
        script.do("ask", f"{script.title(who)} asks to delete {sample}", [sample.call("ask_to_delete", who)], "skip")
        script.check(
            "a confirmation is asked for before it goes", [sample.call("asks_for_confirmation", who), *listed(sample)]
        )
        script.facts["confirmation"] = "checked"
    return Deed(
        ("delete", "deletes"), str(sample), sample, [], sample.call("delete"), how.effect, how.moves,
        lambda: unlisted(script, sample), lambda: (f"the list still has {sample}", listed(sample)),
        sample.original.name if on_account else "", lambda: setattr(sample, "deleted", True),
    )  # fmt: skip


def restore(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    """Out of the bin: the filter of that name shows the record, and its row has the button."""
    slots.take("verb")
    phrase = re.sub(r"\b(trashed|deleted|removed) ", "", slots.take("entity"))
    sample = script.latest(phrase) if script.did == "delete" else staging.target(script, phrase, actor)
    entity, filters = sample.entity, sample.entity.listing.filters
    index = next((n for n, one in enumerate(filters) if script.words.among(one.name, "bins")), None)
    if index is None or not entity.delete or claim.mood == "cannot":
        raise NoPath(f"Exploration found no bin from which {article(entity.name)} is restored", claim.words)
    if script.words.among(bare(slots.peek("parent")), "bins"):
        slots.take("parent")
    deletion = [] if sample.deleted else [sample.call("delete")]
    script.add("given", f"{sample} is deleted, and not listed", [*deletion, *unlisted(script, sample)[1]])
    prepare = [sample.call("narrow", actor or "", filter=index)]
    return Deed(
        ("restore", "restores"), str(sample), sample, prepare, sample.call("use_in_row", name="Restore"), "link", [],
        lambda: (f"the list has {sample} again", listed(sample)), lambda: unlisted(script, sample),
        after=lambda: setattr(sample, "deleted", False),
    )  # fmt: skip


def set_state(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    phrase, words = slots.take("entity"), slots.take("state").lower()
    entity = (
        script.account.entity
        if script.account and script.means_account(phrase)
        else script.words.thing(phrase, script.entity).entity
    )
    deed = _turn(script, phrase, actor, entity, script.words.state(entity, words))
    if entity.listing.link and claim.mood == "when" and (reason := slots.take("reason")):
        _require_reason(script, deed, reason)
    return deed


def _require_reason(script: Script, deed: Deed, reason: str) -> None:
    """ "Resolved as fixed" is what was done only if the record's page says so afterwards, and did not before."""
    sample, after = deed.sample, deed.after
    script.add("given", f"{sample} is not “{reason}”", [sample.call("page_says", text=reason, holds=False)])

    def confirm() -> None:
        after()
        said = sample.call("page_says", manner="afresh", text=reason, holds=True)
        script.add("control", f"{sample} is now “{reason}”", [said])

    deed.after = confirm


def assign(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    """Choosing an option: one that is named, or the username of the actor who is."""
    phrase, name, value = slots.take("entity"), slots.take("field"), bare(slots.take("value"))
    entity = script.words.thing(phrase, script.entity).entity
    person = (
        actor if value.lower() in ("themselves", "himself", "herself", "myself") else script.words.configured(value)
    )
    wanted = [value, *([script.words.actors[person].username] if person in script.words.actors and person else [])]
    found = [
        (one, option)
        for one in ([script.words.field(entity, name)] if name else entity.fields)
        for option in one.options
        if any(script.words.same(option, word) for word in wanted)
        and (name or not person or mentions(one.label, "assignee"))
    ]
    if len(found) != 1:
        raise NoPath(f"Exploration found no one list of {entity.plural} in which “{value}” can be chosen", value)
    script.facts["field"], script.facts["chosen"] = found[0][0].key, value
    return _turn(script, phrase, actor, entity, script.words.choice(*found[0]))


def _turn(script: Script, phrase: str, actor: str | None, entity: Entity, state: State) -> Deed:
    thing = script.words.find_thing(phrase, entity)
    if was := next((one for one in (thing.states if thing else ()) if one.key == state.key and one.rival), None):
        state = replace(state, rival=was.name) if was != state else state
    personal = bool(actor) and staging.is_personal(entity, state)
    if actor and personal:
        script.actor = script.present(actor)
    on_account = bool(
        entity.account and (script.account or script.ahead("sign_in", "create", "view", "update", "delete"))
    )
    sample = (
        staging.throwaway(script, phrase, actor, ~state)
        if on_account
        else staging.target(script, phrase, actor, ~state)
    )
    sample.watcher = script.actor if personal else sample.watcher
    *prepare, act = staging.setting(sample, state)
    how = next(s for s in entity.switches if s.key == state.key) if state.is_switch else entity.edit_form(state.key)
    assert how

    if any(one.key == state.key and one.label in one.options for one in entity.fields):
        script.doubt(f"“{state.name}” may be an action, which its form does not remember")

    def after() -> None:
        sample.states[state.key] = state
        script.facts["field"] = state.key

    verb, what = (("choose", "chooses"), f"“{state.name}”") if state.rival else (("turn", "turns"), str(state))
    return Deed(
        verb, f"{what} for {sample}", sample, prepare, act, how.effect, [],
        lambda: (f"{sample} has {state}", staging.observing(sample, state)),
        lambda: (f"{sample} still has {~state}", staging.observing(sample, ~state)),
        sample.original.name if on_account else "", after,
    )  # fmt: skip
