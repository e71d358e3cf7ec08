"""What must be so after an action on a record."""

import re

from ....core.appmap import Field, Filter
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article
from . import elsewhere, staging
from .deeds import changed, listed, main_field, reading, unlisted
from .rules import rejects_it
from .script import Sample, Script, Slots, handles
from .sightings import check_field, is_unmarked
from .vocabulary import NoPath, Thing, bare, enumerated, is_definite


def _in_list(script: Script, slots: Slots) -> tuple[Sample, Filter | None]:
    """The record that an outcome is about, and the filter that "the list of open …" implies."""
    slots.take("anybodys")
    sample = script.latest(slots.take("entity"))
    if slots.peek("listed") and script.words.configured(slots.peek("parent")) == sample.owner:  # "The owner's list"
        slots.take("parent")
    if sample.parent and slots.peek("parent").lower() in ("it", "there"):
        slots.take("parent")
    if (place := slots.peek("parent")) and sample.parent and script.words.same(bare(place), sample.parent.entity.name):
        slots.take("parent")
    if not (of := slots.take("listed") or slots.take("parent")):
        return sample, None
    if script.words.is_home_of(sample.entity, of):
        return sample, None
    if sample.parent:  # "The project's open tasks" are the open tasks.
        of = of.lower().replace(f"{sample.parent.entity.name}'s ", "")
    thing = script.words.thing(of, sample.entity)
    if thing.entity is not sample.entity or thing.owner or len(thing.states) > 1:
        raise NoPath(f"“{of}” is not the list of {sample.entity.plural}", of)
    return sample, script.words.filter_for(sample.entity, thing.states[0]) if thing.states else None


def _under(sample: Sample, chosen: Filter) -> Call:
    return sample.call("look_under", manner="afresh", filter=sample.entity.listing.filters.index(chosen))


@handles("listed", "then", afresh=True)
def is_listed(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did == "update" and slots.peek("entity").lower() in ("", "it") and not slots.peek("end"):
        slots.take("entity")  # "It" may be the record or the new value, so both must be there.
        shows_new(script, claim.model_copy(update={"kind": "shows_new"}), slots)
        return
    if elsewhere.listed_on_screen(script, slots):
        return
    sample, chosen = _in_list(script, slots)
    if not chosen and (reader := staging.onlooker(script, slots, sample)):
        calls = [sample.call("try_list", reader, "afresh"), sample.call("shows", keys=[])]
        script.check_shown(f"{script.title(reader)} sees {sample} in the list", calls)
    elif chosen:
        script.check(
            f"{sample} is listed under “{chosen.name}”", [_under(sample, chosen), sample.call("shows", keys=[])]
        )
    elif script.did in ("create", "was_created"):
        if script.claims[script.index - 1].mood != "can":  # "Can add" has already looked.
            script.check(f"the list has {sample}", listed(sample))
    else:
        script.check_shown(f"the list has {sample}", listed(sample))
    if slots.peek("end"):
        moved(script, claim, slots)
    if slots.peek("author"):
        _check_author(script, slots, sample)


def _check_author(script: Script, slots: Slots, sample: Sample) -> None:
    """A name that stands in every row is not the author's, so another's record must not have it."""
    named = re.match(r"(?:the|an?) (\w+)(?:'s| as)", slots.peek("author"))
    if sample.owner not in script.words.actors or (
        named and script.words.configured(named[1]) not in (None, sample.owner)
    ):
        return
    slots.take("author")
    maker = staging.another_maker(script, sample.entity, sample.owner)
    other = staging.existing(script, Thing(sample.entity), maker, parent=sample.parent)
    name = script.words.actors[sample.owner].username
    script.doubt("the author may go by another name than their username")
    script.check_shown(
        f"{sample} is shown with “{name}”", [sample.call("row_says", manner="afresh", text=name, holds=True)]
    )
    script.add("control", f"{other} is not", [other.call("row_says", sample.owner, "afresh", text=name, holds=False)])


@handles("moved", "then")
def moved(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest()
    end = "last" if slots.take("end").lower() in ("end", "bottom") else "first"
    for _ in range(2):  # One that sorts before it and one after, so that no alphabetical order passes by chance.
        staging.existing(script, Thing(sample.entity), sample.owner, parent=sample.parent)
    if claim.kind == "moved":
        script.before_act(
            f"{sample} is not {end}", [sample.call("look_at_list"), sample.call("is_not_at_end", end=end)]
        )
    script.check(
        f"{sample} is {end} in the list",
        [sample.call("look_at_list", manner="afresh"), sample.call("is_at_end", end=end)],
    )


@handles("listed_under", "then")
def listed_under(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest(slots.take("entity"))
    for name in enumerated(slots.take("filters")):
        chosen = script.words.filter(sample.entity, name)
        script.check_shown(
            f"{sample} is listed under “{chosen.name}”", [_under(sample, chosen), sample.call("shows", keys=[])]
        )


@handles("unlisted", "then", afresh=True)
def is_unlisted(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did == "flawed" and slots.rest().keys() <= {"entity"} and "delet" not in claim.words:
        slots.refill({"entity": slots.take("entity") or "it"})
        rejects_it(script, claim, slots)
        return
    if re.search(r"\bdelet", claim.words) and script.did in ("set_state", "assign", "update", "flawed"):
        raise NoPath("A record that leaves the list need not have been deleted", basis="partial")
    if elsewhere.left_screen(script, slots):
        return
    sample, chosen = _in_list(script, slots)
    if chosen:
        other = staging.witness(script, sample, *(~state for state in sample.states.values()))
        calls = [_under(sample, chosen), other.call("still_shows"), sample.call("lacks", keys=[])]
        script.check(f"{sample} is not listed under “{chosen.name}”, while {other} is", calls)
        return
    text, calls = unlisted(script, sample)
    # A row whose text was erased has no marker either, so the rows are counted too.
    script.check(text, calls + [sample.call("count_is", change=-1)] * (script.did == "erase"))


@handles("leaves_view", "then")
def leaves_view(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest(slots.take("entity"))
    if not script.filter:
        raise NoPath("The sentence doesn't say which view that is", basis="partial")
    other = staging.witness(script, sample, *(~state for state in sample.states.values()))
    calls = [sample.call("look_here", script.actor), other.call("still_shows"), sample.call("lacks", keys=[])]
    script.check(f"{sample} leaves the view without a reload, and {other} stays", calls)


def changed_field(script: Script, sample: Sample, name: str) -> Field | None:
    """After a change to the phone number, "the new number" and "the new value" are that."""
    field = next((one for one in sample.entity.fields if one.key == script.facts.get("field")), None)
    if field is None or not name or script.words.same(name, field.label.split()[-1]):
        return field
    named = script.words.find_field(sample.entity, name)
    return field if named == field or (not named and script.words.among(name, "any_value")) else None


@handles("shows_new", "then", afresh=True)
@handles("old_gone", "then", afresh=True)
def shows_new(script: Script, claim: Claim, slots: Slots) -> None:
    name = slots.take("field")
    if script.did in ("create", "was_created") and claim.kind == "shows_new" and name and not slots.peek("entity"):
        # "The list shows the new invoice."
        slots.refill(slots.rest() | {"entity": f"the {name}"})
        is_listed(script, claim, slots)
        return
    if slots.peek("parent") and script.did == "update" and claim.kind == "shows_new":
        field = script.words.field(script.latest().entity, name) if name else None
        key = script.facts["field"]
        if (not field or field.key == key) and elsewhere.listed_on_screen(script, slots, key):
            return
    page_named = bool(slots.take("page"))
    on_page = page_named or bool(slots.peek("entity")) or bool(slots.take("anywhere"))
    sample, chosen = _in_list(script, slots)
    if chosen:
        raise NoPath("Surveyor looks for a changed value only in the whole list", basis="partial")
    field = changed_field(script, sample, name) or script.words.field(sample.entity, name)
    if script.words.same(slots.peek("chosen"), script.facts.get("chosen", "")):
        slots.take("chosen")
    if field.kind == "choice" and sample.original in script.done and script.facts.get("field") == field.key:
        script.check(*script.done[sample.original][1]())
        if page_named or not on_page or "chosen" in claim.slots:
            check_field(script, sample, field, script.actor, in_list=not on_page)
        return
    if not sample.previous or script.facts.get("field") != field.key:
        raise NoPath(f"The sentence doesn't change the {field.label} first", basis="partial")
    if reader := staging.onlooker(script, slots, sample):
        check_field(script, sample, field, reader, in_list=not on_page or field.key not in sample.entity.page_fields)
        return
    if is_unmarked(field) and (page_named or not on_page) and claim.kind == "shows_new":
        check_field(script, sample, field, script.actor, in_list=not on_page)
        return
    if on_page and not page_named and field.key not in sample.entity.page_fields:
        script.check(f"{sample} has the new {field.label}", reading(sample, [field]))
        return
    if on_page:
        if field.key not in sample.entity.page_fields:
            raise NoPath(f"The page of {article(sample.entity.name)} does not show its {field.label}", field.label)
        script.check(
            f"its page shows the new {field.label}", [sample.call("page_shows", manner="afresh", key=field.key)]
        )
        return
    if field.key not in sample.entity.listing.fields:
        raise NoPath(f"The list does not show the {field.label}", field.label)
    replaced = [sample.previous.call("lacks", keys=[field.key])] * bool(
        slots.take("replacing") or claim.kind == "old_gone"
    )
    text = f"the list shows the new {field.label}{', and not the old one' if replaced else ''}"
    script.check(text, [*listed(sample, field.key), *replaced])


@handles("asks_confirmation", "then")
def asks_confirmation(script: Script, claim: Claim, slots: Slots) -> None:
    """The check was written with the deletion, since it comes in the middle of it."""
    if not script.facts.pop("confirmation", None):
        raise NoPath("Surveyor checks for a confirmation only when a record is deleted", basis="partial")
    if script.index == len(script.claims) - 1 and script.drafts[-1] is script.act:
        script.drafts.pop()


@handles("in_state", "then", afresh=True)
@handles("becomes", "then")
def in_state(script: Script, claim: Claim, slots: Slots) -> None:
    in_list = bool(re.search(r"\b(list|table|overview)\b", claim.words))
    sample, chosen = _in_list(script, slots) if in_list else (script.latest(slots.take("entity")), None)
    state = script.words.state(sample.entity, slots.take("state").lower())
    if in_list and (chosen or not state.is_switch):
        field = next((one for one in sample.entity.fields if one.key == state.key), None)
        if chosen or not field or field.kind != "choice" or sample.states.get(state.key) != state:
            raise NoPath(f"Surveyor cannot tell how the list shows {state}", basis="partial")
        check_field(script, sample, field, script.actor, in_list=True)
        return
    script.check(f"{sample} has {state}", listed(sample) * (script.did == "create") + staging.observing(sample, state))


@handles("struck", "then")
def struck(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest()
    if (name := slots.take("field")) and script.words.field(
        sample.entity, name
    ).key not in sample.entity.listing.fields:
        raise NoPath(f"The list does not show the {name}", name)
    script.check(f"{sample} is struck through", [*listed(sample), sample.call("is_struck")])


@handles("abandon_edit", "when")
def abandon_edit(script: Script, claim: Claim, slots: Slots) -> None:
    actor = script.who(claim)
    sample = staging.target(script, slots.take("entity"), actor)
    actor, field = script.present(actor or sample.owner), main_field(sample)
    if not slots.take("key").lower().startswith("esc"):
        raise NoPath("Surveyor abandons an edit only with Escape", basis="partial")
    new, prepare, form = changed(script, sample, field)
    calls = [prepare, new.call("abandon", actor, form=form, key=field.key, old=sample.name)]
    script.do(
        "abandon_edit",
        f"{script.title(actor)} types a new {field.label} for {sample} and presses Escape",
        calls,
        "substitute",
    )
    script.actor, script.facts["field"], script.facts["draft"] = actor, field.key, new.name


@handles("discards", "then")
def discards(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest()
    field = main_field(sample)
    if script.did != "abandon_edit" or (
        (name := slots.take("field")) and script.words.field(sample.entity, name) != field
    ):
        raise NoPath("The sentence doesn't abandon a change to that field first", basis="partial")
    on_screen = [sample.call("look_here", script.actor), sample.call("shows", keys=[field.key])]
    script.check(
        f"{sample} keeps its old {field.label}", reading(sample, [field]) + on_screen * (not sample.entity.listing.link)
    )


@handles("persists", "then", afresh=True)
def persists(script: Script, claim: Claim, slots: Slots) -> None:
    """Each action of the sentence gets its own check, in a new context."""
    sample = script.latest(phrase := slots.take("entity"))
    entity = sample.entity
    if not script.done or (sample.deleted and is_definite(phrase)):
        raise NoPath("The sentence makes or changes nothing that could be kept", basis="partial")
    if changed_field(script, sample, slots.peek("field")):
        slots.take("field")
    for name in enumerated(slots.take("fields")):
        if (
            name
            and not script.words.same(name, "state")
            and script.words.field(entity, name).key not in entity.listing.fields
        ):
            raise NoPath(f"The list does not show the {name}", name)
    for draft, check in script.done.values():
        script.check(*check(), broken_by=draft)
    if slots.take("reopened"):
        _check_reopened(script, sample)


def _check_reopened(script: Script, sample: Sample) -> None:
    """What was just entered is read in the record's form, even where the list shows it too."""
    entity, keys = sample.entity, script.facts.get("field" if sample.previous else "entered", "").split()
    forms = {key: entity.edit_form(key) for key in keys or entity.listing.fields if key not in sample.states}
    calls = [
        sample.call("form_holds", manner="afresh", form=form.name, key=key)
        if form
        else sample.call("page_shows", manner="afresh", key=key)
        for key, form in forms.items()
    ]
    if not (all(forms.values()) or entity.listing.link):
        raise NoPath(f"Exploration found no way to open {article(entity.name)}")
    script.check(f"{sample} has it when it is opened again", [*listed(sample), *calls])
