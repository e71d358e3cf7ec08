"""Downloading a list, and uploading a file to a record."""

from ....core.requirements import Claim
from ....core.words import article
from . import staging
from .abilities import write
from .script import Script, Slots, doubting, handles
from .vocabulary import NoPath, bare


@handles("download", "can")
def download(script: Script, claim: Claim, slots: Slots) -> None:
    thing = script.words.thing(slots.take("listed") or slots.take("entity"), script.entity)
    entity, wanted = thing.entity, slots.take("format").lower()
    if script.words.same(bare(slots.peek("parent")), entity.parent):
        slots.take("parent")
    endings = ("xlsx", "xls") if wanted == "excel" else (wanted,)
    index = next((n for n, export in enumerate(entity.listing.exports) if not wanted or export.format in endings), None)
    if index is None or thing.states:
        raise NoPath(
            f"Exploration found no way to download the list of {entity.plural} as {wanted.upper() or 'a file'}"
        )
    actor, owner = staging.reader(script, claim, entity)
    sample = script.mention(staging.existing(script, thing, owner))
    script.do(
        "download", f"{script.title(actor)} downloads the list", [sample.call("export", actor, index=index)], "skip"
    )
    script.check(f"the file holds {sample}", [sample.call("downloaded")])


@handles("upload", "when", "can", "cannot")
def upload(script: Script, claim: Claim, slots: Slots) -> None:
    """A file is a record inside the one that it is attached to, or a field of that one."""
    phrase, name = slots.take("entity"), slots.take("field")
    thing = script.words.thing(phrase, script.entity)
    inner = [
        e for e in script.app.entities if e.parent == thing.entity.name and any(f.kind == "file" for f in e.fields)
    ]
    generic = script.words.among(bare(name), "files")
    if len(inner) == 1 and (generic or script.words.same(bare(name), inner[0].name)):
        slots.refill(slots.rest() | {"entity": article(inner[0].name), "parent": phrase or "it"})
        write(script, claim.model_copy(update={"kind": "create", "slots": slots.rest()}), slots)
        return
    fields = [
        f
        for f in thing.entity.create.fields
        if f.kind == "file" and (generic or script.words.same(bare(name), f.label))
    ]
    if len(fields) != 1 or claim.mood == "cannot" or not thing.entity.listing.link:
        raise NoPath(f"Exploration found no way to upload {name} to {article(thing.entity.name)}", name)
    actor = script.actor = script.present(script.who(claim) or thing.entity.makers[0])
    sample = script.mention(staging.new_sample(script, thing, actor))
    calls = [*staging.sampling(sample), sample.call("fill_too", key=fields[0].key), sample.call("create")]
    sample.made = script.do(
        "create", f"{script.title(actor)} adds {article(sample.name)} with a file", calls, "swallow"
    )
    unsure = doubting("the record's page may not be where its file is named")
    look = [sample.call("look_at_list", manner="afresh"), sample.call("shows", keys=[])]
    script.check(
        "its page names the file", [*look, unsure, sample.call("page_shows", manner="afresh", key=fields[0].key)]
    )
