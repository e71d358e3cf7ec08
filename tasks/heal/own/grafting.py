"""New realizations under old names. A test calls a part by its name and its fields by their keys, and these stay."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ....core.appmap import AppMap, Command, Entity, Export, Field, Filter, Form, Selection, Subpage, Switch
from ....core.moves import Realization
from ....core.words import stems
from .parts import Part, at

T = TypeVar("T")


def counterpart(part: Part, app: AppMap, learned: AppMap) -> list[Any] | None:
    """The values that `learned` has for a part of `app`, if it has that part."""
    if not part.entity:
        values = part.values(learned)
        return values if any(values) else None
    old = app.entity(part.entity)
    if not (new := _entity(old, app, learned)):
        return None
    if part.kind == "list":
        return [new.listing.reach, new.listing.rows, new.listing.title, new.listing.link]
    (before,), offered = part.values(app), at(new, part.kind)
    after = _likest(before, offered, _names) if part.index >= 0 else offered
    if after is None and part.index >= 0 and part.kind in ("edits", "switches"):
        after = offered[0] if len(offered) == len(at(old, part.kind)) == 1 else None
    return None if after is None else [_under_old_names(before, after)]


def still_called(part: Part, app: AppMap, values: list[Any]) -> list[Any]:
    """A page object names an action on all rows after the words of its first control, so these stay."""
    if part.kind != "listing.bulk":
        return values
    old, new = part.values(app)[0].moves[0].target, values[0].model_copy(deep=True)
    if old and new.moves[0].target:
        new.moves[0].target.words = old.words
    return [new]


def _entity(old: Entity, app: AppMap, learned: AppMap) -> Entity | None:
    """Exploration keeps what it could not learn again, so a renamed entity is there twice: as it was, and as it is."""
    same = next((one for one in learned.entities if one.name == old.name), None)
    if same and not (same.unfinished and (same.create, same.listing) == (old.create, old.listing)):
        return same
    known = {one.name for one in app.entities}
    fresh = [one for one in learned.entities if one.name not in known]
    named = _likest(old, fresh, lambda entity: _stemmed(entity.name, *entity.aliases))
    alike = [one for one in fresh if 2 * len(_pairs(old.create, one.create)) > len(old.create.fields)]
    return named or (alike[0] if len(alike) == 1 else same)


def _likest(old: T, offered: Sequence[T], names: Callable[[T], set[Any]]) -> T | None:
    """The one that shares most names with `old`. A tie is no answer."""
    scores = [len(names(old) & names(one)) for one in offered]
    best = max(scores, default=0)
    return offered[scores.index(best)] if best and scores.count(best) == 1 else None


def _stemmed(*names: str) -> set[Any]:
    return {stems(name) for name in names} - {()}


def _names(thing: object) -> set[Any]:
    match thing:
        case Form(name=name, fields=fields):
            return {name, *(stems(field.key) for field in fields)}
        case Switch(key=key, on_words=on, off_words=off):
            return _stemmed(key, *on, *off)
        case Filter(name=name, group=group):
            return {stems(name), (stems(name), stems(group))}
        case Command(verb=name) | Subpage(name=name) | Export(format=name):
            return _stemmed(name)
        case Realization(moves=moves):
            return _stemmed(*(move.target.words for move in moves[:1] if move.target))
    return set()


def _under_old_names(old: Any, new: Any) -> Any:
    match old:
        case Form():
            return _form(old, new)
        case Switch():
            return new.model_copy(update={key: getattr(old, key) for key in ("key", "on_words", "off_words")})
        case Filter() | Subpage():
            return new.model_copy(update=old.model_dump(include={"name", "group"}))
        case Command():
            return old.model_copy(update={"how": new.how})
        case Selection():
            now = {stems(name): how for name, how in new.actions.items()}
            return Selection(
                box=new.box, actions={name: now.get(stems(name), how) for name, how in old.actions.items()}
            )
    return new


def _pairs(old: Form, new: Form) -> dict[str, Field]:
    """For each new field's key, the old field that it is."""
    pairs: dict[str, Field] = {}
    for names in (lambda field: {field.key}, lambda field: _stemmed(field.label, *field.aliases)):
        for field in old.fields:
            free = [one for one in new.fields if one.key not in pairs and one.kind == field.kind]
            if field not in pairs.values() and (same := _likest(field, free, names)):
                pairs[same.key] = field
    if len(old.fields) == len(new.fields) == 1 and old.fields[0].kind == new.fields[0].kind:
        return {new.fields[0].key: old.fields[0]}
    return pairs


def _form(old: Form, new: Form) -> Form:
    """A field that is gone stays on the form, unfilled: a test that enters it is then lost, and does not pass it by."""
    pairs = _pairs(old, new)
    keys = {key: field.key for key, field in pairs.items()}
    fields = [_field(pairs.get(field.key), field, keys) for field in new.fields]
    gone = [field.model_copy(update={"filled": False}) for field in old.fields if field not in pairs.values()]
    return new.model_copy(update={"name": old.name, "fields": _once([*fields, *gone])})


def _field(old: Field | None, new: Field, keys: dict[str, str]) -> Field:
    how = {"target": new.target, "turn": new.turn, "repeats": keys.get(new.repeats, new.repeats)}
    if old is None:
        return new.model_copy(update=how)
    return old.model_copy(update=how | {"sample": new.sample or old.sample, "filled": old.filled or new.filled})


def _once(fields: Iterable[Field]) -> list[Field]:
    first: dict[str, Field] = {}
    for field in fields:
        first.setdefault(field.key, field)
    return list(first.values())
