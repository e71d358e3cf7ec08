"""The order of a list."""

import re

from ....core.appmap import Field
from ....core.requirements import Claim
from ....core.scenarios import Call
from . import staging
from .script import Sample, Script, Slots, doubting, handles
from .vocabulary import NoPath, Thing


@handles("sorted", "can", "then")
def is_sorted(script: Script, claim: Claim, slots: Slots) -> None:
    """Of three records, the third sorts between the first two, so no order passes for another."""
    entity = script.words.thing(slots.take("listed") or slots.take("entity"), script.entity).entity
    name, direction = slots.take("field"), slots.take("direction")
    if script.words.is_home_of(entity, slots.peek("parent")):
        slots.take("parent")
    field = script.words.field(entity, name) if name else None
    numbers = _numbers(field) if field and entity.create.field(field.key) else []
    marked = field and field.filled and field.key in entity.listing.fields and "{marker}" in (field.sample or "")[:8]
    if field and not (numbers or marked):
        raise NoPath(f"Surveyor cannot put the {field.label} of sample records in a known order", name)
    if claim.mood == "then" and script.act:
        raise NoPath("Surveyor checks a list's order only as the list first opens", basis="partial")
    actor, owner = staging.reader(script, claim, entity)
    first = script.mention(staging.existing(script, Thing(entity), owner))
    second, third = (staging.existing(script, Thing(entity), owner, parent=first.parent) for _ in range(2))
    order = [first, third, second] if field else [first, second, third]
    if field and numbers:  # An order that is neither that of their names nor that of their age.
        order = [second, first, third]
        for sample, number in zip(order, numbers, strict=True):
            staging.give_value(script, sample, sample.call("put", key=field.key, value=str(number)))
    order = order[::-1] if direction in ("descending", "newest") else order
    if claim.mood == "then":
        script.add("when", f"{script.title(actor)} opens the list", [first.call("look_at_list", actor)])
        script.check_shown(f"they stand in order{f' of {field.label}' if field else ' of age'}", [_check(order, False)])
        return
    columns = [n for n, one in enumerate(entity.listing.sorts) if field and script.words.same(one.name, field.label)]
    if not field or not columns or direction not in ("", "ascending"):
        raise NoPath(f"Exploration found no heading by which the list of {entity.plural} is sorted that way", name)
    calls = [first.call("look_at_list", actor), first.call("sort", actor, index=columns[0])]
    script.do("sort", f"{script.title(actor)} sorts the list by {field.label}", calls, "skip")
    unsure = doubting("the heading may sort in a way that Surveyor does not know")
    script.check("they stand in that order", [first.call("look_here", actor), unsure, _check(order, not direction)])


def _numbers(field: Field) -> list[int]:
    """Three that the field takes, rising."""
    if ranged := re.fullmatch(r"{number:(-?\d+)\.\.(-?\d+)}", field.sample or ""):
        low, high = int(ranged[1]), int(ranged[2])
        return [low, (low + high) // 2, high] * (high - low > 1)
    return [3, 8, 12] * (field.sample == "{number}")


def _check(order: list[Sample], either_way: bool) -> Call:
    return Call(do="in_order", args={"records": [sample.name for sample in order], "either_way": either_way})
