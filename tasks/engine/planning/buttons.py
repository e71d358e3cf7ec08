"""A form's other buttons: those that send it another way, that save it as a copy, and that give it up.

Exploration used only the usual one. The named one is looked for when the test runs, so one that is missing blocks it.
"""

import re
from dataclasses import replace

from ....core.requirements import Claim
from ....core.words import article, mentions
from . import deeds, staging
from .deeds import Deed, listed, main_field, unlisted
from .script import Check, Sample, Script, Slots, handles
from .vocabulary import NoPath, Thing, enumerated

_CALLED_A_CONTROL = re.compile(r"\b(button|link|click|press|hit)", re.IGNORECASE)


def may_send(name: str, claim: Claim) -> bool:
    """Whether a form may have another button of this name, and it is safe to try. A quoted word may be a value."""
    first = name.partition(" ")[0]
    is_button = mentions(first, "submit") or "pressed" in claim.slots or _CALLED_A_CONTROL.search(claim.words)
    barred = mentions(name, "avoid") or mentions(name, "delete") or mentions(first, "giving_up")
    return bool(name and is_button) and not barred


def copy(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    """Every marked value is typed anew, so that the two records can be told apart and no unique field objects."""
    original, name = staging.target(script, slots.take("entity"), actor), slots.take("control").strip('"')
    entity = original.entity
    form = entity.edit_form(main_field(original).key)
    assert form
    if not may_send(name, claim) or claim.mood == "cannot":
        raise NoPath(f"Surveyor does not try “{name}” for a copy", name, "partial")
    keys = [one.key for one in entity.create.fields if one.filled and "{marker}" in (one.sample or "")]
    keys = [key for key in keys if form.field(key)]
    if (field := slots.peek("field")) and script.words.field(entity, field).key in keys:
        slots.take("field")
    slots.take("renaming")
    made = staging.new_sample(script, Thing(entity), original.owner, "copy", original.parent)
    shown = [key for key in keys if key in entity.listing.fields]
    act = made.call("copy", form=form.name, old=original.name, keys=keys, button=name)

    def done() -> Check:
        calls = [*listed(made, *shown), original.call("shows", keys=shown)]
        return f"the list has {made}, and {original} as it was", calls

    def after() -> None:
        assert script.act
        script.act.sabotage = "substitute"
        script.mention(made).made = script.act

    rest = f"{original} as a new one with “{name}”"
    return Deed(("save", "saves"), rest, made, [made.call("sample")], act, form.effect, [], done, done, after=after)


@handles("copied", "then")
def copied(script: Script, claim: Claim, slots: Slots) -> None:
    if script.did != "copy":
        raise NoPath("The sentence makes no copy first", basis="partial")
    _in_its_list(script, slots, script.latest())
    script.check(*script.effect())


@handles("cancel", "when", "can")
def cancel(script: Script, claim: Claim, slots: Slots) -> None:
    """All of the write is done but its last click."""
    slots.take("pressed")
    kind = next(kind for kind in ("create", "update", "delete") if slots.take(kind))
    name, actor = slots.take("control").strip('"') or "Cancel", script.who(claim)
    if mentions(name, "avoid"):
        raise NoPath(f"Surveyor leaves “{name}” alone", name, "partial")
    deed = {"create": deeds.create, "update": deeds.update, "delete": deeds.delete}[kind](script, claim, slots, actor)
    sample = deed.sample
    if deed.act.do != kind:
        raise NoPath(f"Surveyor has no way to give up this change of {article(sample.entity.name)}", basis="partial")
    actor = script.actor = script.present(actor or sample.owner)
    button = _declining(sample, name) if kind == "delete" else name
    args = deed.act.args | {"button": button} | ({"from_here": True} if script.narrowing else {})
    act = deed.act.model_copy(update={"do": f"cancel_{kind}", "actor": actor, "args": args})
    text = f"{script.title(actor)} starts to {deed.verb[0]} {deed.rest}, and gives up with “{name}”"
    script.do("cancel", text, [*deed.prepare, act], "substitute")
    script.effect = (lambda: unlisted(script, sample)) if kind == "create" else deed.undone
    script.mention(replace(sample, deleted=True) if kind == "create" else sample)
    if kind == "update":
        script.facts["field"] = str(deed.act.args["key"])
    if claim.mood == "can":
        script.check(*script.effect())


def _declining(sample: Sample, name: str) -> str:
    """The button that declines a deletion. The browser's own dialog has no other than Cancel, and needs no name."""
    how = sample.entity.delete
    if not how or how.confirmation is None:
        raise NoPath(f"Exploration saw no question before {article(sample.entity.name)} is deleted")
    return "" if how.confirmation >= len(how.moves) and name.lower() == "cancel" else name


@handles("unaffected", "then")
def unaffected(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest(slots.take("entity"))
    _in_its_list(script, slots, sample)
    names = enumerated(slots.peek("field"))
    if names[0] and all(script.words.field(sample.entity, one).key == script.facts.get("field") for one in names):
        slots.take("field")
    script.check(*script.effect())


def _in_its_list(script: Script, slots: Slots, sample: Sample) -> None:
    if (of := slots.peek("listed")) and script.words.find_thing(of, sample.entity) == Thing(sample.entity):
        slots.take("listed")


@handles("pressed", "given", "when", "can")
def pressed(script: Script, claim: Claim, slots: Slots) -> None:
    """It was done with the write before it."""


@handles("press", "given", "when", "can", "cannot")
def press(script: Script, claim: Claim, slots: Slots) -> None:
    name = slots.take("control").strip('"')
    raise NoPath(f"The sentence doesn't say what is added, changed or deleted with “{name}”", name, "partial")
