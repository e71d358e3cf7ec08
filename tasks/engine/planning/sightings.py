"""What a page shows after an action or about a record: a fixed text, a field, an option to choose, or itself."""

import re

from ....core.appmap import Field
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article, mentions
from . import staging
from .script import Sample, Script, Slots, doubting, handles
from .sessions import NEWCOMER
from .vocabulary import NoPath, Thing, bare, enumerated, is_definite

_WRITES = ("create", "update", "delete", "set_state", "assign")


@handles("says", "then")
def says(script: Script, claim: Claim, slots: Slots) -> None:
    text, phrase = slots.take("text").strip('"'), slots.take("screen")
    if slots.peek("own_name") and script.actor in script.words.actors:
        slots.take("own_name")
        text = f"{text} {script.words.actors[script.actor].username}"
        script.doubt("their name may be another than their username")
    shown = f"the page shows “{text}”"
    if script.did in ("wrong_password", "flawed") and (not phrase or _is_the_form(script, phrase)):
        for attempt in script.attempts:
            script.check_at_once(attempt, shown, [Call(do="says", actor=script.actor, args={"text": text})])
    elif script.did in ("sign_in", "sign_out", "search_in_vain", "search_for") and script.act:
        if phrase and not (script.did == "sign_out" and mentions(phrase, "sign_in")):
            raise NoPath(f"Surveyor cannot tell that the page then is “{bare(phrase)}”", phrase, "partial")
        script.act.sabotage = "skip"  # A page may move on even if its write is swallowed.
        browser = script.actor if script.did.startswith("search") else NEWCOMER
        script.check_at_once(script.act, shown, [Call(do="says", actor=browser, args={"text": text})])
    else:
        if phrase:
            _open_screen(script, phrase)
        elif not script.drafts or script.drafts[-1].role == "given":
            raise NoPath("The sentence doesn't say where or when that is shown", basis="partial")
        script.check_shown(shown, [Call(do="says", actor=script.actor, args={"text": text})])


@handles("reassures", "then")
def reassures(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did not in _WRITES or not script.act:
        raise NoPath("The sentence makes or changes nothing that a notice could tell of", basis="partial")
    act, calls = script.act, [doubting("the notice may be one that Surveyor does not know")]
    act.sabotage = "skip"  # A page may claim success even if its write is swallowed.
    script.check_at_once(
        act, "a notice says that it went well", [*calls, Call(do="reassures", actor=act.calls[-1].actor)]
    )


def _is_the_form(script: Script, phrase: str) -> bool:
    return mentions(phrase, "sign_in") if script.did == "wrong_password" else bare(phrase) in ("form", "page")


def _open_screen(script: Script, phrase: str) -> None:
    screen = script.words.screen(phrase)
    if not screen or script.act:
        raise NoPath(f"“{bare(phrase)}” is not the name of one screen", phrase)
    actor = script.actor = script.present(script.actor or screen.actors[0])
    opening = Call(do="open", actor=actor, args={"address": screen.address})
    script.add("when", f"{script.title(actor)} opens {phrase}", [opening])


@handles("list_tells", "then", afresh=True)
@handles("page_tells", "then", afresh=True)
def tells(script: Script, claim: Claim, slots: Slots) -> None:
    """A list, or a record's own page, shows certain fields."""
    in_list, of = claim.kind == "list_tells", slots.take("listed")
    phrase = slots.take("entity") or of * (not script.samples)
    if not (in_list or slots.take("page") or script.facts.get("opened")):
        raise NoPath("The sentence doesn't say where that is shown", basis="partial")
    sample = staging.target(script, phrase, script.actor or None)
    if of and script.words.thing(of, sample.entity) != Thing(sample.entity):
        raise NoPath(f"“{of}” is not the list of {sample.entity.plural}", of)
    if not (in_list or sample.entity.listing.link):
        raise NoPath(f"Exploration found no page of {article(sample.entity.name)}")
    staging.addressed(script, sample)
    actor = script.actor = script.present(staging.onlooker(script, slots, sample) or script.actor or sample.owner)
    for name in enumerated(slots.take("fields")):
        check_field(script, sample, script.words.field(sample.entity, name), actor, in_list=in_list)


def check_field(script: Script, sample: Sample, field: Field, actor: str, *, in_list: bool) -> None:
    entity, place = sample.entity, "the list" if in_list else f"the page of {sample}"
    if field.kind == "choice":
        _check_option(script, sample, field, actor, in_list=in_list)
        return
    if is_unmarked(field):
        _check_value(script, sample, field, actor, in_list=in_list)
        return
    if field.key not in (entity.listing.fields if in_list else entity.page_fields):
        if field.filled or "{marker}" not in (field.sample or "") or field.kind != "text":
            raise NoPath(f"Exploration did not see the {field.label} in {place}", field.label)
        staging.give_value(script, sample, sample.call("fill_too", key=field.key))
        script.doubt(f"exploration never looked for the {field.label} there")
    look = [sample.call("look_at_list", actor, "afresh"), sample.call("shows", keys=[field.key])]
    calls = look if in_list else [sample.call("page_shows", actor, "afresh", key=field.key)]
    script.check_shown(f"{place} shows its {field.label}", calls)


def is_unmarked(field: Field) -> bool:
    return field.kind == "text" and (field.sample or "").startswith(("{number", "{date"))


def _check_value(script: Script, sample: Sample, field: Field, actor: str, *, in_list: bool) -> None:
    """A single digit may stand anywhere, so the record is given a number that does not."""
    if re.fullmatch(r"{number:-?\d+\.\.\d\d?}", field.sample or ""):
        raise NoPath(f"The {field.label} is too small a number to be told from others on the page", field.label)
    if field.sample == "{number}":
        staging.give_value(script, sample, sample.call("put", key=field.key, value=str(413 + len(script.drafts))))
    elif not (field.filled or sample.previous):
        staging.give_value(script, sample, sample.call("fill_too", key=field.key))
    script.doubt(f"the {field.label} may be shown in another form than it was typed in")
    call = sample.call("row_has_value" if in_list else "page_has_value", actor, "afresh", key=field.key)
    text = f"{'the list' if in_list else f'the page of {sample}'} shows its {field.label}"
    (script.check if sample.previous else script.check_shown)(text, [call])


def _check_option(script: Script, sample: Sample, field: Field, actor: str, *, in_list: bool) -> None:
    """An option has no marker, and a page may list them all. So a record with another option must not show it."""
    if len(field.options) < 2:
        raise NoPath(f"The {field.label} has too few options to tell one from another", field.label)
    if not (chosen := sample.states.get(field.key)):
        chosen = sample.states[field.key] = script.words.choice(
            field, (sample.entity.create.field(field.key) or field).options[-1]
        )
        staging.give_value(script, sample, sample.call("put_option", key=field.key, option=chosen.name, chosen=True))
    other = staging.witness(script, sample, ~chosen)

    def reading(record: Sample, *, holds: bool) -> Call:
        return record.call("row_says" if in_list else "page_says", actor, "afresh", text=chosen.name, holds=holds)

    script.doubt(f"the {field.label} may be shown in another form than “{chosen.name}”")
    script.check_shown(f"{sample} is shown with “{chosen.name}”", [reading(sample, holds=True)])
    script.add("control", f"{other} is not", [reading(other, holds=False)])


@handles("offered", "then", afresh=True)
def offered(script: Script, claim: Claim, slots: Slots) -> None:
    """A record can be chosen in the form of another."""
    sample, phrase = script.latest(slots.take("entity")), slots.take("form")
    thing = script.words.find_thing(phrase.removesuffix(" form")) if phrase else None
    forms = [
        (entity, field)
        for entity in ([thing.entity] if thing else [] if phrase else script.app.entities)
        for field in entity.create.fields
        if field.kind == "choice" and script.words.same(field.label, sample.entity.name) and not entity.parent
    ]
    if len(forms) != 1:
        raise NoPath(f"Exploration found no one form in which {article(sample.entity.name)} is chosen", phrase)
    (entity, field), named = forms[0], script.words.actor(slots.take("someone"))
    actor = script.present(named or (script.actor if script.actor in entity.makers else entity.makers[0]))
    args = {"key": field.key, "choice": sample.name}
    script.doubt(f"the {field.label} may be a list that Surveyor cannot read")
    call = Call(do="offers", actor=actor, entity=entity.name, manner="afresh", args=dict(args))
    script.check(f"{script.title(actor)} can choose {sample} for a new {entity.name}", [call])


def seen_by(script: Script, phrase: str, actor: str | None) -> bool:
    """Plans "…and the editor sees the comment", for a record without a page. Returns whether it was of that kind."""
    thing = script.words.find_thing(phrase, script.entity) if is_definite(phrase) else None
    if not thing or not script.spoken_of(thing.entity) or (thing.entity.listing.link and not thing.entity.parent):
        return False
    sample = script.latest(phrase)
    if thing.entity.listing.link and thing.entity.page_fields != thing.entity.listing.fields:
        return False
    actor = script.actor = script.present(actor or sample.owner)
    staging.admit_member(script, sample, actor)
    calls = [sample.call("try_list", actor, "afresh"), sample.call("shows", keys=[])]
    script.check_shown(f"{script.title(actor)} sees {sample}", calls)
    return True
