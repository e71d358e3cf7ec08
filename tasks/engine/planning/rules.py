"""Rules about values: what must be refused, and what must be tidied."""

from typing import Any

from ....core.appmap import Entity, Field
from ....core.requirements import Claim
from ....core.scenarios import Call
from ....core.words import article
from . import staging
from .deeds import reading
from .script import Sample, Script, Slots, handles
from .settling import REFUSALS
from .vocabulary import NoPath, Thing, bare, is_definite


def _subject(script: Script, slots: Slots) -> tuple[Thing, Field]:
    if not (joined := slots.take("entity_field")):
        thing = script.words.thing(slots.take("entity"), script.entity)
        if name := slots.take("field"):
            return thing, script.words.field(thing.entity, name)
        if slots.peek("taken") and (texts := [f for f in thing.entity.create.fields if f.filled and f.kind == "text"]):
            if texts[1:]:  # To refuse one that shares its first field is to refuse one that shares them all.
                script.doubt(
                    f"the same {thing.entity.name} may be one that has more in common than its {texts[0].label}"
                )
            return thing, texts[0]
        # "An empty note" has one field to be empty, and passwords that differ are the form's only pair.
        kind = "password" if slots.peek("mismatch") else "text"
        if len(fields := [f for f in thing.entity.create.fields if f.kind == kind and not f.repeats]) != 1:
            raise NoPath("The sentence doesn't say which field it means", basis="partial")
        return thing, fields[0]
    # "A project name" is the name of a project. "A password" is that of the one form that has one.
    joined = joined.removesuffix(" field")
    words = bare(joined).split()

    def has_it(entity: Entity) -> bool:
        return any(script.words.same(bare(joined), one.label.partition("(")[0]) for one in entity.create.fields)

    if script.entity and has_it(script.entity):
        return Thing(script.entity), script.words.field(script.entity, joined)
    for cut in range(len(words) - 1, 0, -1):
        if thing := script.words.find_thing(" ".join(words[:cut])):
            return thing, script.words.field(thing.entity, " ".join(words[cut:]))
    entity = script.sole_entity(has_it, f"“{joined}”")
    return Thing(entity), script.words.field(entity, joined)


@handles("rejects", "then")
@handles("create_flawed", "when", "cannot")
def rejects(script: Script, claim: Claim, slots: Slots) -> None:
    """A valid record is made first: it shows that the form works, and that the list can be read."""
    if claim.mood == "when" and not script.ahead(*REFUSALS, "unlisted"):
        if not script.ahead("says"):
            raise NoPath("The sentence doesn't say that this is refused", basis="partial")
        script.doubt("the sentence speaks only of a message, and Surveyor took it for a refusal")
    if (
        script.index
        and script.claims[script.index - 1].mood == "when"
        and script.did not in ("create", "flawed", "wrong_password", "")
    ):
        raise NoPath("Surveyor tries a rule about values only on a new record", basis="partial")
    thing, field = _subject(script, slots)
    entity = thing.entity
    unchosen = field.kind == "choice" and field.filled and slots.rest().keys() <= {"someone", "scope"}
    if not (entity.create.field(field.key) and field.sample and (unchosen or field.kind in ("text", "password"))):
        raise NoPath(f"The form for a new {entity.name} has no {field.label} to type in", field.label)
    named = claim.model_copy(update={"mood": "when", "actor": slots.take("someone") or claim.actor})
    actor = script.actor = script.who(named) or entity.makers[0]
    over, under, taken = slots.take("over"), slots.take("under"), slots.take("taken")
    limit = int(over or under or 0)
    blank = Sample("", entity, actor)
    values = [blank.call("fill_too", key=field.key)] * (not field.filled)
    fitting, beyond = _bounds(script, slots, entity, field)
    values += [blank.call("put", key=key, value=value) for key, value in fitting.items()]
    valid = staging.existing(
        script, thing, actor, values=values + [blank.call("resize", key=field.key, length=limit)] * bool(under)
    )
    _match_scope(script, slots, valid)
    flaws: list[tuple[str, str, dict[str, Any]]]
    if unchosen:
        script.doubt(f"the form may choose {article(field.label)} by itself")
        flaws = [("not chosen", "spoil_choice", {})]
    elif beyond:
        flaws = [(value, "spoil_value", {"value": value}) for value in beyond]
    elif over:
        flaws = [(f"{limit + 1} characters", "spoil_length", {"length": limit + 1})]
    elif under:
        flaws = [(f"{limit - 1} characters", "spoil_length", {"length": limit - 1})]
    elif taken:
        flaws = [(f"that of {valid}", "spoil_copy", {"old": valid.name})]
    elif slots.take("malformed"):
        if field.sample == "{marker}":
            raise NoPath(f"Exploration saw no format that the {field.label} must have", field.label)
        flaws = [("malformed", "spoil_format", {})]
    elif slots.take("negative"):
        if not field.sample.startswith("{number"):
            raise NoPath(f"Exploration did not find the {field.label} to be a number", field.label)
        flaws = [("negative", "spoil_value", {"value": "-1"})]
    elif slots.take("mismatch"):
        if not (repeat := next((f for f in entity.create.fields if f.repeats == field.key), None)):
            raise NoPath(f"The form for a new {entity.name} asks for the {field.label} only once", field.label)
        flaws = [("not repeated exactly", "spoil_repeat", {"key": repeat.key})]
    else:
        flaws = [("empty", "spoil_value", {"value": ""})]
        flaws += [("only spaces", "spoil_value", {"value": "   "})] * bool(slots.take("blank"))
    script.attempts = []
    for words, do, args in flaws:
        bad = staging.new_sample(script, thing, actor, f"invalid {entity.name}", valid.parent)
        prepare = [*staging.sampling(bad), *(call.model_copy(update={"record": bad.name}) for call in values)]
        _attempt(
            script,
            bad,
            valid,
            field,
            words,
            [*prepare, bad.call(do, **{"key": field.key} | args)],
            limit if over else 0,
            bool(taken),
        )
    script.entity = entity


def _bounds(script: Script, slots: Slots, entity: Entity, field: Field) -> tuple[dict[str, str], list[str]]:
    """For a limit on a number or a date: values at the limit, by their keys, and this field's beyond it."""
    above, below, zero, name = map(slots.take, ("above", "below", "zero", "earlier"))
    if name:
        other = script.words.field(entity, name)
        if not (field.sample == other.sample == "{date}" and entity.create.field(other.key)) or other == field:
            raise NoPath(f"Exploration did not find the {field.label} and the {other.label} to be dates", name)
        return {other.key: "2036-06-15", field.key: "2036-06-16"}, ["2036-06-14"]
    if not (above or below or zero):
        return {}, []
    if not (field.sample or "").startswith("{number"):
        raise NoPath(f"Exploration did not find the {field.label} to be a number", field.label)
    if zero:
        return {}, ["0", "-1"][: 1 if zero in ("zero", "0") else 2]
    return {field.key: above or below}, [str(int(above) + 1 if above else int(below) - 1)]


def _attempt(
    script: Script,
    bad: Sample,
    valid: Sample,
    field: Field,
    flaw: str,
    prepare: list[Call],
    longest: int,
    duplicate: bool,
) -> None:
    entity = bad.entity
    others = [key for key in entity.listing.fields if key != field.key]
    by_count = not (longest or duplicate or others)  # With no marker of its own, only the number of rows can tell.
    calls = [*prepare, *[bad.call("count_before")] * by_count, bad.call("create")]
    text = f"{script.title(bad.owner)} tries to add {article(entity.name)} whose {field.label} is {flaw}"
    script.attempts.append(script.do("flawed", text, calls, "substitute", "attempt"))
    look = [bad.call("look_at_list", manner="afresh"), valid.call("still_shows")]
    if longest:
        # Cutting the value short is one way to keep the limit, so it is the value that is looked for.
        script.check(
            f"no {field.label} of that length is kept", [bad.call("not_stored_in_full", manner="afresh", key=field.key)]
        )
        fits = staging.new_sample(script, Thing(entity), bad.owner, f"longest {entity.name}", bad.parent)
        calls = [
            fits.call("sample"),
            fits.call("fill_too", key=field.key),
            fits.call("resize", key=field.key, length=longest),
        ]
        calls += [fits.call("create"), fits.call("stored_in_full", manner="afresh", key=field.key)]
        script.add("control", f"one of {longest} characters is kept whole", calls)
    elif duplicate:
        kept = reading(valid, [f for f in entity.fields if f.key in entity.listing.fields])[1:]
        script.check(f"the list has only {valid}", [look[0], bad.call("one_row", other=valid.name), *kept])
    else:
        absent = bad.call("count_is", change=0) if by_count else bad.call("lacks", keys=others)
        script.check(f"the list has {valid}, and nothing new", [*look, absent])


def _match_scope(script: Script, slots: Slots, valid: Sample) -> None:
    """Both records get the same parent and the same first option, so "in the same …" holds by construction."""
    if scope := slots.peek("scope"):
        entity = valid.entity
        choices = [field.label for field in entity.create.fields if field.kind == "choice" and field.filled]
        if any(script.words.same(bare(scope), name) for name in (entity.parent, *choices)):
            slots.take("scope")


@handles("rejects_it", "then")
def rejects_it(script: Script, claim: Claim, slots: Slots) -> None:
    """The check was written with the attempt."""
    phrase = slots.take("entity") or f"the {slots.take('absent')}"
    if script.did == "wrong_password" and phrase.lower() == "it":
        script.check("no session is opened", [Call(do="is_signed_out", actor=script.actor, manner="afresh")])
        return
    thing = script.words.find_thing(phrase, script.entity)
    if script.did not in ("flawed", "refused") or not (
        is_definite(phrase) and thing and thing.entity is script.entity and not thing.states
    ):
        raise NoPath(f"The sentence doesn't say what is wrong with “{phrase}”", phrase, "partial")


@handles("trims", "then")
def trims(script: Script, claim: Claim, slots: Slots) -> None:
    thing, field = _subject(script, slots)
    if field.key not in thing.entity.listing.fields:
        raise NoPath(f"The list does not show the {field.label}", field.label)
    actor = script.actor or thing.entity.makers[0]
    plain = staging.existing(script, thing, actor)
    padded = staging.new_sample(script, thing, actor, f"padded {thing.entity.name}", plain.parent)
    calls = [*staging.sampling(padded), padded.call("pad", key=field.key), padded.call("create")]
    script.do("create", f"{script.title(actor)} adds one with spaces around its {field.label}", calls, "substitute")
    look = [plain.call("look_at_list", manner="afresh"), padded.call("same_padding", key=field.key, other=plain.name)]
    script.check("it is kept without the spaces", look)
