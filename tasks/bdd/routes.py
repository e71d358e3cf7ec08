"""What a contract says about a request: its operation, the samples that it needs, and a body that fits."""

import json
import re
from dataclasses import dataclass
from typing import Any

from ...core.contracts import Contract
from ...core.knowledge import Attribute, Route
from ...core.words import data_file, stems
from ...sensors.support.calling import is_own_id
from ...sensors.support.requesting import FRESH, NEW_ID, UNIQUE
from ..engine.planning.vocabulary import NoPath

_MARKER_LENGTH = 11
_MAX_GUARDED = 8
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[-+]?[0-9]+)?")


def _data(key: str) -> Any:
    return data_file(__file__, "routes.yaml")[key]


def is_parameter(part: str) -> bool:
    return bool(re.fullmatch(r"\{.+\}", part)) and part != UNIQUE


def _parts(path: str) -> list[str]:
    return path.partition("?")[0].strip("/").split("/")


@dataclass(frozen=True)
class Routes:
    contract: Contract

    def find(self, method: str, path: str) -> Route | None:
        """A spelt-out part beats a parameter."""

        def fits(route: Route) -> bool:
            own, asked = _parts(route.path), _parts(path)
            return len(own) == len(asked) and all(a == b or is_parameter(a) for a, b in zip(own, asked, strict=True))

        fitting = [route for route in self.contract.endpoints if route.method == method and fits(route)]
        return min(fitting, key=lambda route: [*map(is_parameter, _parts(route.path))], default=None)

    def without_base(self, path: str) -> str:
        base = self.contract.base
        return path.removeprefix(base) if base and path.startswith(f"{base}/") else path

    def for_deed(self, verb: str, entity: str) -> list[Route]:
        """Those with the fewest parameters."""
        methods, on_one = next(
            (one["methods"], one["on_one"]) for one in _data("deeds") if verb.lower() in one["verbs"]
        )

        def is_meant(route: Route) -> bool:
            parts = _parts(route.path)
            named = parts[-2:-1] if on_one else parts[-1:]
            return is_parameter(parts[-1]) == on_one and [*map(stems, named)] == [stems(entity)]

        for method in methods:
            found = [route for route in self.contract.endpoints if route.method == method and is_meant(route)]
            if found:
                fewest = min(route.path.count("{") for route in found)
                return [route for route in found if route.path.count("{") == fewest]
        return []

    @property
    def guarded(self) -> list[str]:
        """Reads that may tell whether the API knows who is asking. Short ones are likeliest to."""
        reads = [one for one in self.contract.endpoints if one.method == "GET" and one.is_concrete and not one.public]
        reads.sort(key=lambda one: (_parts(one.path)[-1] not in _data("oneself"), not one.needs, len(one.path)))
        return [one.path for one in reads[:_MAX_GUARDED]]

    def body_for(self, route: Route) -> str:
        """Its required fields, and a marker in a text: for a change, in one that is not the record's name."""
        schema = next((one for one in self.contract.schemas if [one.name] == route.takes[:1]), None)
        fields, is_new = schema.fields if schema else [], route.method == "POST"
        texts = [one for one in fields if _takes_a_marker(one)]
        preferred = _data("named_by" if is_new else "described_by")
        known = [one for one in texts if one.name.lower() in preferred]
        known.sort(key=lambda one: preferred.index(one.name.lower()))
        if not (marked := next(iter(known or [one for one in texts if one.required]), None)):
            reason = f"The contract gives {route} no field of free text, so what it writes cannot be recognised"
            raise NoPath(f"{reason}. Give it a body that has {UNIQUE} in it")
        word = UNIQUE if is_new else FRESH
        body = {one.name: _value(one, word) for one in fields if one.required} | {marked.name: word}
        ids = [name for name, value in body.items() if is_new and is_own_id(name, route.path) and type(value) is int]
        return json.dumps(body | dict.fromkeys(ids, NEW_ID))


def _takes_a_marker(field: Attribute) -> bool:
    fits = (field.min_length or 0) <= _MARKER_LENGTH <= (field.max_length or _MARKER_LENGTH)
    return field.type == "string" and fits and not (field.format or field.choices or "password" in field.name.lower())


def _value(field: Attribute, word: str) -> object:
    if field.type in ("integer", "number"):
        low = next(filter(_NUMBER.fullmatch, field.choices), field.minimum if field.minimum is not None else 1)
        return min(json.loads(str(low)), field.maximum if field.maximum is not None else float("inf"))
    if field.choices and field.type in ("string", ""):
        return field.choices[0]
    plain = {"boolean": False, "array": [], "object": {}}
    return plain.get(field.type, _data("formats").get(field.format, "{}").replace("{}", word))
