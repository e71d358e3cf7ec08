"""Awkward values for a record's forms. Each knows the plainer ones that reducing may put in its place."""

from collections.abc import Iterator

from ....core.appmap import Entity, Field, Form
from ....core.findings import Act
from ....core.words import has_phrase, mentions
from ..expedition import Expedition
from .inputs import inputs
from .recipes import Entries, Recipe

_MAX_SINGLY = 2


def own_fields(expedition: Expedition, entity: Entity, form: Form) -> list[Field]:
    """Those that describe the record. Rights stay as they are, and so does what asks for something to happen."""
    usual = {field.key for field in entity.create.fields if field.filled and field.kind == "text"}

    def describes(field: Field) -> bool:
        words = " ".join([field.label, *field.aliases])
        barred = expedition.avoids(words) or mentions(words, "powerful") or mentions(words, "rights")
        passing = has_phrase(words, inputs("passing")) and field.key not in usual
        return field.kind in ("text", "choice", "checkbox") and not (barred or passing or field.repeats or field.turn)

    return [field for field in form.fields if describes(field) and (field.kind != "choice" or field.options)]


def is_marked(field: Field) -> bool:
    return field.kind == "text" and "{marker}" in (field.sample or "")


def is_free(field: Field) -> bool:
    """Whether it takes any words, and not an address or the like."""
    return is_marked(field) and (field.sample or "").partition(" ")[0] == "{marker}"


class Awkward:
    """Each method gives series of entries. In a series, the later ones are for when the first is refused."""

    def __init__(self, recipe: Recipe, fields: list[Field], *, editing: bool = False) -> None:
        self._recipe, self._fields, self._editing = recipe, fields, editing
        self._marked = sorted(filter(is_marked, fields), key=lambda field: not field.filled)
        self._free = [field for field in self._marked if is_free(field)] or self._marked

    def _plain(self, field: Field) -> Act | None:
        return None if self._editing else self._recipe.usual(field)

    def _text(self, field: Field, extra: str, quirk: str, *simpler: Act) -> Act:
        template = self._recipe.template(field, 1 + self._editing, extra)
        return self._recipe.put(field, template, quirk, [self._plain(field), *simpler])

    def texts(self) -> Iterator[list[Entries]]:
        """All kinds in all fields at once, since most forms take them."""
        kinds: dict[str, str] = inputs("texts")

        def mixed(field: Field) -> Act:
            each = [self._text(field, extra, quirk) for quirk, extra in kinds.items()]
            return self._text(field, "".join(kinds.values()), "quotes, accents and punctuation", *each)

        singly = [
            {f.key: self._text(f, extra, quirk)} for f in self._free[:_MAX_SINGLY] for quirk, extra in kinds.items()
        ]
        if self._free:
            yield [{field.key: mixed(field) for field in self._free}, *singly]

    def lengths(self) -> Iterator[list[Entries]]:
        """A field with a limit takes just as much as that allows, which is its boundary."""
        for quirk, extra in inputs("lengths").items() if self._marked else ():
            every = {field.key: self._text(field, extra, quirk) for field in self._marked}
            yield [every, *({key: act} for key, act in every.items() if len(every) > 1)][: 2 + _MAX_SINGLY]

    def numbers(self) -> Iterator[list[Entries]]:
        for group, shape in (("numbers", "{number"), ("dates", "{date}")):
            fields = [field for field in self._fields if (field.sample or "").startswith(shape)]
            for quirk, value in inputs(group).items() if fields else ():
                every = {f.key: self._recipe.put(f, value + _time(f), quirk, [self._plain(f)]) for f in fields}
                yield [every, *({key: act} for key, act in every.items() if len(every) > 1)][: 2 + _MAX_SINGLY]

    def blanks(self) -> Iterator[list[Entries]]:
        """Spaces get past the browser's own check. The field by which the list shows the record keeps its marker."""
        shown = self._recipe.entity.listing.fields
        for field in [field for field in self._fields if field.kind == "text" and field.filled][: 1 + _MAX_SINGLY]:
            if shown != [field.key] or not self._editing:
                yield [{field.key: self._recipe.put(field, inputs("blank"), "only spaces", [self._plain(field)])}]


def _time(field: Field) -> str:
    return (field.sample or "").removeprefix("{date}") if "{date}" in (field.sample or "") else ""
