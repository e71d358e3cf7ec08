"""Comments that are no records of their own, but a field that adds its text to a record's page."""

import re

from ....core.appmap import Entity, Field
from ....core.requirements import Claim
from ....core.words import split
from . import staging
from .deeds import Deed, changed
from .script import Script, Slots, handles
from .settling import Around, Rules, amended, in_mood, recast
from .vocabulary import NoPath, Vocabulary, bare

settles = Rules()


def _field(words: Vocabulary, entity: Entity) -> Field | None:
    texts = [field for field in entity.fields if field.kind == "text" and entity.edit_form(field.key)]
    found = [field for field in texts if words.among(split(field.label)[-1], "remarks") and field.sample == "{marker}"]
    return found[0] if len(found) == 1 and entity.listing.link else None


def _is_a_remark(words: Vocabulary, phrase: str) -> bool:
    return words.among(phrase.rpartition(" ")[2], "remarks") and not words.find_thing(phrase)


@settles("create", "grant")
def _written_on_a_record(claim: Claim, around: Around) -> Claim:
    said, on = ("entity", "parent") if claim.kind == "create" else ("member", "entity")
    phrase, thing = claim.slots.get(said, ""), around.thing(claim.slots.get(on, "?"))
    field = _field(around.words, thing.entity) if thing and _is_a_remark(around.words, phrase) else None
    if not field or not (len(split(bare(phrase))) == 1 or around.words.same(bare(phrase), field.label)):
        return claim
    return recast(claim, "remark", **{said: "", on: "entity"})


@settles("listed", "view", "shows_new", "page_tells")
def _read_there(claim: Claim, around: Around) -> Claim:
    phrase = claim.slots.get("field") or claim.slots.get("fields") or claim.slots.get("entity", "")
    written = next((one for one in reversed(around.before) if one.kind == "remark"), None)
    if not written or claim.mood not in ("then", "can") or not (phrase == "it" or _is_a_remark(around.words, phrase)):
        return claim
    slots = {name: words for name, words in claim.slots.items() if words != phrase}
    for name in ("parent", "place", "entity", "listed"):
        record = re.sub("'s (?:page|history|comments|notes|messages|discussion)$", "", slots.get(name, "?"))
        if record in ("there", "it", "its history") or around.same_kind(record, written.slots["entity"]):
            del slots[name]
    seen = recast(claim.model_copy(update={"slots": slots}), "remark_seen", page="", anywhere="", again="")
    return in_mood(amended(seen, someone=claim.actor) if claim.actor else seen, "then")


def remark(script: Script, claim: Claim, slots: Slots, actor: str | None) -> Deed:
    old = staging.target(script, slots.take("entity"), actor)
    field = _field(script.words, old.entity)
    assert field
    new, prepare, name = changed(script, old, field)
    form = old.entity.edit_form(field.key)
    assert form
    script.doubt(f"Surveyor took the field “{field.label}” for the place to write it")

    def after() -> None:
        script.mention(new)
        script.facts["field"] = field.key

    shows, lacks = (new.call(do, manner="afresh", key=field.key) for do in ("page_shows", "page_lacks"))
    return Deed(
        ("write", "writes"), f"in “{field.label}” of {old}", old, [prepare],
        new.call("update", form=name, key=field.key, old=old.name), form.effect, [*form.reach, *form.submit],
        lambda: ("its page shows that text", [shows]), lambda: ("its page does not show that text", [lacks]),
        after=after,
    )  # fmt: skip


@handles("remark_seen", "then")
def remark_seen(script: Script, claim: Claim, slots: Slots) -> None:
    sample = script.latest()
    if not sample.previous:
        raise NoPath("The sentence writes nothing on that record first", basis="partial")
    reader = staging.onlooker(script, slots, sample) or script.actor
    call = sample.call("page_shows", reader, "afresh", key=script.facts["field"])
    script.check(f"{script.title(reader)} sees that text on its page", [call])
