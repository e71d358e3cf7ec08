"""The map in parts that are repaired one by one: a list, a form, an action, the way in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from pydantic import JsonValue, TypeAdapter

from ....core.appmap import AppMap, Entity
from ....core.moves import Target, targets_in
from ....core.scenarios import Call
from ....core.words import data_file

_ANYTHING = TypeAdapter(Any)
_KINDS = data_file(__file__, "parts.yaml")


@dataclass(frozen=True)
class Part:
    entity: str
    """Empty for the way in and the way out."""
    kind: str
    index: int
    """Which of its kind it is, or -1 where an entity has only one."""
    places: tuple[str, ...]
    """Where it lies in the map, as in `entities.2.delete`."""

    @property
    def name(self) -> str:
        kind = self.kind.removeprefix("listing.")
        return f"{self.entity}: " * bool(self.entity) + kind + f" {self.index + 1}" * (self.index >= 0)

    def values(self, app: AppMap) -> list[Any]:
        return [at(app, place) for place in self.places]

    def targets(self, app: AppMap) -> Iterator[tuple[str, Target]]:
        for place in self.places:
            for inside, target in targets_in(at(app, place)):
                yield ".".join(map(str, (place, *inside))), target

    def ways(self, values: Iterable[object]) -> dict[str, JsonValue]:
        plain = (_ANYTHING.dump_python(value, mode="json", exclude_defaults=True) for value in values)
        return dict(zip(self.places, plain, strict=True))


def at(record: object, place: str) -> Any:
    def inside(whole: Any, key: str) -> Any:
        if isinstance(whole, list):
            return whole[int(key)]
        return whole[key] if isinstance(whole, dict) else whole and getattr(whole, key)

    return reduce(inside, place.split("."), record)


def patched(app: AppMap, ways: Mapping[str, object]) -> AppMap:
    content = app.model_dump()
    for place, value in ways.items():
        holder, _, key = place.rpartition(".")
        whole = at(content, holder)
        whole[int(key) if isinstance(whole, list) else key] = value
    return AppMap.model_validate(content)


def parts_of(app: AppMap) -> list[Part]:
    parts = []
    if app.sign_in:
        door = tuple(f"sign_in.{name}" for name in ("reach", "username", "password", "submit", "home"))
        parts += [Part("", "sign_in", -1, door), Part("", "sign_out", -1, ("sign_in.sign_out",))]
    for number, entity in enumerate(app.entities):
        root = f"entities.{number}"
        parts += [Part(entity.name, kind, -1, (f"{root}.{kind}",)) for kind in _KINDS["single"] if at(entity, kind)]
        for kind in _KINDS["several"]:
            parts += [Part(entity.name, kind, n, (f"{root}.{kind}.{n}",)) for n in range(len(at(entity, kind)))]
        listing = tuple(f"{root}.listing.{name}" for name in ("reach", "rows", "title", "link"))
        parts.append(Part(entity.name, "list", -1, listing))
    return parts


def parts_for(calls: Iterable[Call], app: AppMap) -> list[Part]:
    """Those that the calls go through, each call's own before the list that most of them lean on."""
    parts, found = parts_of(app), list[Part]()
    for call in calls:
        entity = next((entity for entity in app.entities if entity.name == call.entity), None)
        wanted = [(kind, -1) for kind, names in (_KINDS["single"] | _KINDS["door"]).items() if call.do in names]
        wanted += [*_picked(call, entity), ("list", -1)] if entity else []
        own = {(part.kind, part.index): part for part in parts if part.entity in ("", call.entity)}
        found += [own[one] for one in wanted if one in own]
    return list(dict.fromkeys(found))


def _picked(call: Call, entity: Entity) -> Iterator[tuple[str, int]]:
    """Where an entity has several of a kind, the call's arguments say which."""
    args = call.args
    yield from (("edits", n) for n, form in enumerate(entity.edits) if form.name == args.get("form"))
    if call.do.startswith("switch"):
        yield from (("switches", n) for n, switch in enumerate(entity.switches) if switch.key == args.get("key"))
    if isinstance(which := args.get("filter", args.get("part")), int):
        yield "listing.counter" if which < 0 else "listing.filters", which
    if isinstance(which := args.get("index"), int):
        yield from ((kind, which) for kind, names in _KINDS["several"].items() if call.do in names)
