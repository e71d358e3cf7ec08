"""The fields that code and contracts declare, by the words that a person would use for them."""

from collections import defaultdict
from dataclasses import dataclass

from ...core.knowledge import Attribute, Knowledge, Schema
from ...core.words import lexicon
from .naming import singular, words_of

Key = tuple[str, str]
"""A kind of record, and one of its fields."""


@dataclass(frozen=True)
class Declared:
    schema: Schema
    field: Attribute

    def __str__(self) -> str:
        return f"{self.schema.name}.{self.field.name}"


class Fields:
    def __init__(self, knowledge: Knowledge) -> None:
        groups = [*lexicon("synonyms"), *([fact.name, *fact.synonyms] for fact in knowledge.facts if fact.synonyms)]
        self._usual = {_joined(word): _joined(group[0]) for group in groups for word in group}
        self.by_name: defaultdict[Key, list[Declared]] = defaultdict(list)
        self._aliases: dict[Key, Key] = {}
        self._owners: defaultdict[str, set[Key]] = defaultdict(set)
        for schema in (schema for schema in knowledge.schemas if schema.entity):
            for field in schema.fields:
                key = self._key(schema.entity), self._key(field.name)
                self.by_name[key].append(Declared(schema, field))
                for name in filter(None, map(self._key, (field.name, field.label))):
                    self._owners[name].add(key)
                    for entity in filter(None, map(self._key, (schema.entity, schema.label, schema.name))):
                        self._aliases.setdefault((entity, name), key)

    def _key(self, words: str) -> str:
        return self._usual.get(joined := _joined(words), joined)

    def find(self, entity: str, field: str) -> Key | None:
        key = self._key(entity), self._key(field)
        return key if key in self.by_name else self._aliases.get(key)

    def find_phrase(self, phrase: str) -> Key | None:
        """ "A project name" is the name of a project. "A password" is that of the one kind of record that has one."""
        words = words_of(phrase).split()
        cuts = (self.find(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words) - 1, 0, -1))
        owners = self._owners.get(self._key(phrase), set())
        return next(filter(None, cuts), next(iter(owners)) if len(owners) == 1 else None)


def _joined(name: str) -> str:
    """One spelling for "flat pages", `FlatPage` and `flatpage`."""
    words = [word for word in words_of(name).split() if word not in (*lexicon("articles"), "s", "each", "every")]
    return singular("".join(words))
