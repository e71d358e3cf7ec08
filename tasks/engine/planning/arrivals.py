"""Where the browser is after a write, or after one that was given up."""

import re

from ....core.appmap import Form
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article
from . import staging
from .deeds import main_field
from .filters import an_option, apply_filter
from .outcomes import changed_field
from .script import Draft, Narrowing, Sample, Script, Slots, handles
from .settling import ENDED_BY_A_BUTTON
from .vocabulary import NoPath, State, Thing, bare

_TELLS_OF_THE_WRITE = ("listed", "unlisted", "persists", "shows_new", "copied", "unaffected")


@handles("lands_after_writing", "then")
def lands_after_writing(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest(slots.take("entity"))
    actor = _arrived(script, sample)
    if slots.take("blank"):
        call = sample.call("is_on_new_form", actor)
        _check(script, f"the browser shows an empty form for a new {sample.entity.name}", call)
    elif slots.take("form"):
        _on_its_form(script, slots, sample, actor)
    elif slots.take("same"):
        _on_the_same_page(script, sample, actor)
    elif slots.take("page"):
        if not sample.entity.listing.link or sample.deleted:
            raise NoPath(f"Exploration found no page that {sample} would have then")
        script.add("control", f"{sample} has a page", [sample.call("confirm", manner="afresh")])
        script.check_shown("the browser is on it", [Call(do="is_on", actor=actor, record=sample.name)])
    elif (phrase := slots.take("screen")) and not script.words.is_home_of(sample.entity, phrase):
        _on_a_screen(script, sample, actor, phrase)
    else:
        _on_a_list(script, sample, actor, slots.take("listed"))


@handles("no_error_page", "then")
def no_error_page(script: Script, claim: Claim, slots: Slots) -> None:
    _arrived(script, script.latest())


def _arrived(script: Script, sample: Sample) -> str:
    """Who acted. An error page tells against any place. Any other page counts only if the act took effect, since
    doing nothing leaves a form open too.
    """
    if script.did not in ENDED_BY_A_BUTTON or not (act := script.act):
        raise NoPath("Surveyor checks where the browser arrives only after a sign-in or a write", basis="partial")
    actor = act.calls[-1].actor
    sound = Draft("then", "no error page follows", [sample.call("arrives", actor)], "divert")
    if not any(draft.text == sound.text for draft in script.drafts[script.drafts.index(act) :]):
        sound.broken_by = sound
        script.drafts.insert(script.drafts.index(act) + 1, sound)
    text, calls = script.effect()
    if script.ahead(*_TELLS_OF_THE_WRITE):
        script.check(text, calls)
    elif not script.has_looked(calls):
        script.add("control", text, calls)
    return actor


def _check(script: Script, text: str, *calls: Call) -> None:
    if not script.has_looked(list(calls)):
        script.check_shown(text, list(calls), "divert")


def _on_its_form(script: Script, slots: Slots, sample: Sample, actor: str) -> None:
    if sample.deleted:
        raise NoPath(f"The sentence leaves no {sample.entity.name} whose form could be shown", basis="partial")
    form, name = _form_of(script, sample), slots.peek("field")
    field = changed_field(script, sample, name) or (name and script.words.find_field(sample.entity, name))
    is_compared = field and form.field(field.key) and "{marker}" in (field.sample or "")
    if script.words.among(name, "any_value") or (is_compared and field and (field.filled or sample.previous)):
        slots.take("field")
    _check(script, f"the browser shows the form of {sample}", sample.call("is_on_its_form", actor, form=form.name))


def _form_of(script: Script, sample: Sample) -> Form:
    """The one that was just sent, or else the one that has the record's name."""
    assert script.act
    used = script.act.calls[-1].args.get("form")
    form = next((one for one in sample.entity.edits if one.name == used), None)
    form = form or sample.entity.edit_form(main_field(sample).key)
    assert form
    return form


def _on_the_same_page(script: Script, sample: Sample, actor: str) -> None:
    """A deletion that is confirmed on another page started on the one before, and a form's address may hold a name."""
    assert script.act
    done, how = script.act.calls[-1].do, sample.entity.delete
    if done in ("delete", "cancel_delete") and how and how.moves[2:]:
        if how.moves[0].do != "list":
            raise NoPath(f"Deleting {article(sample.entity.name)} takes several pages; say which", basis="partial")
        _on_a_list(script, sample, actor, "")
    elif done == "update" and _form_of(script, sample).reach[-1].do == "record":
        _on_its_form(script, Slots({}), sample, actor)
    else:
        _check(script, "the browser stays on that page", sample.call("is_unmoved", actor))


def _on_a_screen(script: Script, sample: Sample, actor: str, phrase: str) -> None:
    if not (screen := script.words.screen(phrase)):
        raise NoPath(f"Exploration found no one address of {phrase}", phrase)
    call = sample.call("is_on_screen", actor, address=screen.address, signs=screen.signs)
    if not screen.signs:
        script.doubt("the same page may have another address")
    _check(script, f"the browser is on {phrase}", call)


def _on_a_list(script: Script, sample: Sample, actor: str, of: str) -> None:
    at_home = not of or script.words.is_home_of(sample.entity, of)
    thing = Thing(sample.entity) if at_home else script.words.thing(of, sample.entity)
    if thing.states or thing.owner or (thing.entity.parent and thing.entity is not sample.entity):
        raise NoPath(f"Exploration found no one address of the list of {bare(of)}", of)
    call = sample.call("is_on_list", actor, narrowed=script.narrowing is not None)
    if thing.entity is not sample.entity:
        call = call.model_copy(update={"entity": thing.entity.name, "parent": ""})
    _check(script, f"the browser is on the list of {thing.entity.plural}", call)


@handles("narrowing", "given", "when")
def narrowing(script: Script, claim: Claim, slots: Slots) -> None:
    """The list is searched or filtered, and the record that the next claim acts on is reached from there."""
    write = script.claims[script.index + 1]
    actor, of = script.who(claim), slots.take("entity")
    script.entity = script.words.thing(of, script.entity).entity if of else script.entity
    entity = script.words.thing(phrase := write.slots.get("entity", ""), script.entity).entity
    if of and entity is not script.entity:
        raise NoPath(f"“{phrase}” is not in the list of {bare(of)}", phrase, "partial")
    by_search = "search" in slots.take("by").lower()
    state = None if by_search else _filtered_by(script, Thing(entity), slots)
    if not state and not entity.listing.search:
        raise NoPath(f"Exploration found no search or filter that finds {article(entity.name)}")
    sample = staging.target(script, phrase, actor, *filter(None, [state]))
    actor = script.actor = script.present(actor or sample.owner)
    outsider = staging.witness(script, sample, *([~state] if state else []))
    if state:
        apply_filter(script, sample, actor, script.words.filter_for(entity, state), as_set_up=True)
        script.narrowing = Narrowing(outsider, insider=staging.witness(script, sample, state))
    else:
        key = script.words.field(entity, name).key if (name := slots.take("fields")) else entity.listing.searched[0]
        if key not in entity.listing.searched:
            raise NoPath(f"Exploration did not find {article(entity.name)} by searching for its {name}", name)
        script.add("when", f"{script.title(actor)} searches for {sample}", [sample.call("search", actor, key=key)])
        script.narrowing = Narrowing(outsider, {"sought": sample.name, "key": key})
    looks = [sample.call("look_here", actor), outsider.call("lacks", keys=[]), sample.call("shows", keys=[])]
    script.add("control", f"the list shows {sample}, and not {outsider}", looks)


def _filtered_by(script: Script, thing: Thing, slots: Slots) -> State | None:
    """The state that the named filter stands for. With no name, any filter will do, or else the search."""
    entity = thing.entity
    if name := bare(slots.take("filter") or slots.take("field")).lower():
        return script.words.find_state(entity, name) or an_option(script, entity, name)
    names = (words for one in entity.listing.filters for words in (one.name, re.sub("(?i)^by ", "", one.group)))
    states = (script.words.find_state(entity, words.lower()) for words in names if words)
    return next((state for state in states if state and script.words.find_filter(entity, state)), None)


@handles("still_narrowed", "then")
def still_narrowed(script: Script, claim: Claim, slots: Slots) -> None:
    slots.take("by")
    if not (before := script.narrowing):
        raise NoPath("The sentence doesn't search or filter the list first", basis="partial")
    sample = script.latest()
    actor = _arrived(script, sample)
    _on_a_list(script, sample, actor, slots.take("listed"))
    calls = [before.outsider.call("is_narrowed", actor, **before.search)]
    if before.insider:
        calls += [sample.call("look_here", actor), before.insider.call("still_shows")]
    _check(script, f"it still leaves out {before.outsider}", *calls)
