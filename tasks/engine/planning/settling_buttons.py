"""Settling which write a named button belongs to, and what it does to that write."""

import re

from ....core.requirements import Claim
from ....core.words import article, mentions
from .settling import ENDED_BY_A_BUTTON, PRONOUNS, Around, Rules, amended, in_mood, recast
from .vocabulary import bare

settles = Rules()

_NARROWINGS = ("search", "filter_by", "choose_filter")


def _starts_with(name: str, group: str) -> bool:
    return mentions(re.split(r"\W", bare(name))[0], group)


def _is_a_button_of(write: Claim, press: Claim, around: Around) -> bool:
    """Whether the press is how that write ends, and no further act."""
    theirs = press.actor.lower() in ("", "they", "he", "she", "i", "someone", "the user")
    theirs = theirs or around.words.same(bare(press.actor), bare(write.actor)) or write.actor == "someone"
    same = press.slots.get("entity", "").lower() in PRONOUNS or around.same_kind(
        press.slots["entity"], write.slots.get("entity", "")
    )
    return theirs and same and write.kind in ENDED_BY_A_BUTTON and "cannot" not in (write.mood, press.mood)


@settles("choose_filter")
def _no_filter(claim: Claim, around: Around) -> Claim:
    return _as_a_press(claim, around) if around.action in ENDED_BY_A_BUTTON else claim


def _as_a_press(claim: Claim, around: Around) -> Claim:
    """What is clicked after a write is one of its buttons, unless a list has a filter of that name."""
    name, filters = claim.slots.get("filter"), (one for e in around.words.app.entities for one in e.listing.filters)
    clicked = name and re.search(rf"\b(click|press)\w* (on )?{re.escape(name)}$", claim.words)
    if not name or not clicked or any(around.words.same(one.name, bare(name)) for one in filters):
        return claim
    return recast(claim, "press", filter="control")


@settles("create", "update", "delete", "assign", "set_state")
def _ended_by_a_press(claim: Claim, around: Around) -> Claim:
    press = around.after[0] if around.after else claim
    press = _as_a_press(press, around) if press.kind == "choose_filter" else press
    if press.kind != "press" or "control" in claim.slots or not _is_a_button_of(claim, press, around):
        return claim
    actor = press.actor if claim.actor in ("", "someone") else claim.actor
    return amended(in_mood(claim, press.mood, actor), control=press.slots["control"], pressed="yes")


@settles("press")
def _the_write_of_a_press(claim: Claim, around: Around) -> Claim | list[Claim]:
    """With no write before it, the form that it is on says which one it is; or else its name; or else its outcome."""
    slots, last = claim.slots, around.before[-1] if around.before else None
    if last and "pressed" in last.slots and last.slots.get("control") == slots["control"]:
        return [recast(claim, "pressed", control="", entity="", creating="", editing="", deleting="")]
    name, named = slots["control"], [one.slots.get("entity") or one.slots.get("listed", "") for one in around.after]
    things = filter(None, map(around.thing, named))
    phrase = slots.get("entity") or next((article(thing.entity.name) for thing in things), "")
    write = recast(amended(claim, entity=phrase, pressed="yes"), creating="", editing="", deleting="")
    if "deleting" in slots or _starts_with(name, "delete"):
        return [recast(write, "delete")]
    if "creating" in slots:
        return [recast(write, "create")]
    if "editing" in slots or mentions(name, "copying"):
        return [recast(write, "update")]
    if not any(_starts_with(name, group) for group in ("submit", "giving_up")):
        return claim
    return _either_write(write, around)


@settles("save")
def _new_or_changed(claim: Claim, around: Around) -> Claim | list[Claim]:
    return _either_write(claim, around) if "new" not in claim.slots["entity"].split() else [recast(claim, "create")]


def _either_write(claim: Claim, around: Around) -> list[Claim]:
    """To save a record is to add it or to change it. What is said only of where that leads must hold for both."""
    name, phrase = claim.slots["control"], claim.slots["entity"]
    thing = around.thing(phrase)
    adding, changing = recast(claim, "create"), recast(claim, "update")
    if mentions(name, "copying") or "existing" in phrase or around.spoken_of() or "narrowed" in claim.slots:
        return [changing]
    makes = mentions(name, "create") or any(one.kind in ("was_created", "rejects_it") for one in around.after)
    if makes or not (thing and thing.entity.edits):
        return [adding]
    if around.after and all(one.kind in ("lands", "lands_after_writing", "no_error_page") for one in around.after):
        return [adding, *around.after, amended(in_mood(changing, "when"), entity=article(thing.entity.name))]
    return [changing]


@settles(*_NARROWINGS)
def _before_a_write(claim: Claim, around: Around) -> Claim:
    """A search or a filter that must outlast a write."""
    if claim.mood == "can" or not around.after[1:] or not any(one.kind == "still_narrowed" for one in around.after):
        return claim
    by = "search" if claim.kind == "search" else "filter"
    return recast(amended(claim, by=by), "narrowing", any_filter="", part="")


@settles("update", "delete", "cancel")
def _from_a_narrowed_list(claim: Claim, around: Around) -> Claim | list[Claim]:
    by, kept = (
        claim.slots.get("narrowed", ""),
        next((one for one in around.after if one.kind == "still_narrowed"), None),
    )
    if not (by or kept) or around.action == "narrowing":
        return recast(claim, narrowed="")
    slots = {"by": by or (kept.slots.get("by", "filter") if kept else "")}
    slots |= {"filter": claim.slots["filter"]} if "filter" in claim.slots else {}
    first = Claim(words=claim.words, kind="narrowing", mood="when", actor=claim.actor, slots=slots)
    return [first, recast(claim, narrowed="", filter="")]


@settles("create", "update", "delete")
def _by_what_its_button_does(claim: Claim, around: Around) -> Claim:
    name = claim.slots.get("control", "")
    if _starts_with(name, "giving_up") and claim.mood != "cannot":
        return amended(recast(claim, "cancel"), **{claim.kind: "yes"})
    return recast(claim, "copy") if claim.kind == "update" and mentions(name, "copying") else claim


@settles("cancel")
def _what_is_given_up(claim: Claim, around: Around) -> Claim:
    return recast(claim, creating="create", editing="update", deleting="delete")


def _is_a_record(name: str, around: Around) -> bool:
    return name == "original" or bool(around.thing(name.removeprefix("original ")))


@settles("discards", "keeps", "persists", "listed", "unlisted", "rejects_it")
def _as_it_was(claim: Claim, around: Around) -> Claim:
    """The ways to say that nothing came of an act that was given up, or that a copy's original is unchanged."""
    act = next((one for one in reversed(around.before) if one.kind in ENDED_BY_A_BUTTON), None)
    if (
        act is None
        or act.kind not in ("cancel", "copy")
        or claim.slots.keys() & {"someone", "parent", "filters", "end", "author", "peers"}
    ):
        return claim
    if claim.kind == "discards" and _is_a_record(name := claim.slots.get("field", "?"), around):
        claim = amended(recast(claim, field=""), entity=f"the {name}")
    if claim.kind == "rejects_it" and claim.slots.get("absent") in ("change", "changes"):
        claim = recast(claim, "discards", absent="")
    unchanged = claim.kind == "discards" or re.search("unchanged|untouched|unaffected|as it was", claim.words)
    unsaved = claim.kind == "rejects_it" and not re.search("reject|refus|den[iy]", claim.words)
    if act.kind == "copy":
        meant = "original" in claim.slots.get("entity", "") or claim.kind == "discards"
        return recast(claim, "copied", entity="") if meant and claim.kind not in ("unlisted", "rejects_it") else claim
    stays = claim.kind in ("keeps", "persists", "listed") and "entity" in claim.slots
    nothing = {"create": unsaved or claim.kind in ("discards", "unlisted"), "update": unchanged or unsaved}
    if next((nothing[kind] for kind in nothing if kind in act.slots), stays or unchanged):
        return recast(claim, "unaffected", absent="entity", again="")
    return claim


def _last_button(around: Around) -> str:
    return next((one.slots.get("control", "") for one in reversed(around.before) if one.kind in ENDED_BY_A_BUTTON), "")


@settles("page_tells")
def _its_page_itself(claim: Claim, around: Around) -> Claim:
    """That "its page" is shown after a button was pressed speaks of no field."""
    is_the_page = re.fullmatch("(?:own |details? )?(?:page|view|screen)", claim.slots.get("fields", ""))
    if not (is_the_page and _last_button(around)):
        return claim
    return recast(claim, "lands_after_writing", fields="page")


@settles("shows_new")
def _in_the_form_that_stays(claim: Claim, around: Around) -> Claim:
    """After a button that keeps a form open, the form that shows the new value is that very one."""
    name = _last_button(around)
    if not (mentions(name, "staying") and re.search(r"\bform\b", claim.words)):
        return claim
    return amended(recast(claim, "lands_after_writing", anywhere="", entity=""), form="form")


@settles("was_created", "listed")
def _the_copy(claim: Claim, around: Around) -> Claim:
    phrase = bare(claim.slots.get("entity", ""))
    is_copy = around.words.among(phrase.removeprefix("new "), "copying") or around.same_kind(phrase, "it")
    return recast(claim, "copied", entity="", original="") if around.action == "copy" and is_copy else claim
