"""The code's names for what the pages show. An author may write "old path" for a field labelled "Redirect from"."""

from ....core.appmap import AppMap, Entity
from ....core.knowledge import Knowledge, Schema
from ....core.words import split, stems


def with_known_names(app: AppMap, knowledge: Knowledge) -> AppMap:
    """A copy of the map with more aliases. A name that the map already has keeps its one meaning."""
    if not knowledge.schemas:
        return app
    app = app.model_copy(deep=True)
    taken = {stems(name) for entity in app.entities for name in (entity.name, *entity.aliases)}
    for entity in app.entities:
        about = [one for one in knowledge.schemas if stems(entity.name) in (stems(one.entity), stems(one.label))]
        entity.aliases += _new([name for one in about for name in (one.entity, one.label)], taken)
        _name_fields(entity, about)
    return app


def _name_fields(entity: Entity, schemas: list[Schema]) -> None:
    taken = {stems(name) for field in entity.fields for name in (field.label, *field.aliases)}
    pairs = [(one.name, one.label) for schema in schemas for one in schema.fields if one.label]
    for field in entity.fields:
        own = {stems(name) for name in (field.label, *field.aliases)}
        field.aliases += _new([name for pair in pairs if own & set(map(stems, pair)) for name in pair], taken)


def _new(names: list[str], taken: set[tuple[str, ...]]) -> list[str]:
    fresh = {stems(name): " ".join(split(name)) for name in names if stems(name) and stems(name) not in taken}
    taken.update(fresh)
    return list(fresh.values())
