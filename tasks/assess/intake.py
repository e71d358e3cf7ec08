"""A reviewer's input, as a JSON list or as JSON Lines, made into an event."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal, get_args

from pydantic import ValidationError

from ...core.assessments.deltas import Argument, Delta, Grade, Listing
from ...core.assessments.events import Appraise, Deliberate, Revise, Survey
from ...core.editable import explained
from ...core.errors import InputError
from ...core.record import Record

Given = Literal["survey", "appraise", "deliberate", "revise"]
Batch = Survey | Appraise | Deliberate | Revise

_SHAPES: dict[Given, tuple[type[Batch], str, type[Record] | None]] = {
    "survey": (Survey, "units", Listing),
    "appraise": (Appraise, "findings", Grade),
    "deliberate": (Deliberate, "voices", Argument),
    "revise": (Revise, "deltas", None),
}
_DELTAS = {get_args(kind.model_fields["op"].annotation)[0]: kind for kind in get_args(get_args(Delta)[0])}
_SPACE = re.compile(r"\s*")


def read_batch(phase: Given, text: str, source: str, *, more: bool = False) -> Batch:
    if not text.strip():
        raise _invalid(phase, f"{source} is empty.")
    try:
        values = list(_values(text))
    except json.JSONDecodeError as error:
        is_cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "is cut off" if is_cut_off else f"is not JSON ({error.msg}, column {error.colno})"
        raise _invalid(phase, f"{source} {cause} at line {error.lineno}.") from None
    except RecursionError:
        raise _invalid(phase, f"{source} is nested too deeply.") from None
    except ValueError as error:
        raise _invalid(phase, f"{source}: {error}.") from None
    return batch_of(phase, [item for one in values for item in (one if isinstance(one, list) else [one])], more=more)


def batch_of(phase: Given, items: list[Any], *, more: bool = False) -> Batch:
    event, field, kind = _SHAPES[phase]
    records = []
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise _invalid(phase, f"Item {number} must hold keys and values.", item=number)
        if not (shape := kind or _DELTAS.get(str(item.get("op")))):
            raise _invalid(phase, f"Item {number} needs an op, which is one of {', '.join(_DELTAS)}.", item=number)
        try:
            records.append(shape.model_validate({key: value for key, value in item.items() if value is not None}))
        except ValidationError as error:
            raise _invalid(phase, f"Item {number}: {explained(shape, error)}", item=number) from None
    return event.model_validate({field: records, "more": more})


def _values(text: str) -> Iterator[object]:
    decoder, end = json.JSONDecoder(object_pairs_hook=_each_key_once), 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        value, end = decoder.raw_decode(text, space.end())
        yield value


def _each_key_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key[:80]} is given twice")
    return found


def _invalid(phase: Given, message: str, **details: object) -> InputError:
    return InputError("input_invalid", message, then=f"surveyor assess {phase} --help", **details)
