"""Forms that only read, such as searches and filters, and the values that are put to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from ....core.findings import Act, Step
from ....core.words import mentions
from ....sensors import scout
from ....sensors.page import Control, Snapshot
from ....sensors.support import Tab
from ....sensors.support.items import MARKER
from ..expedition import Expedition
from ..sheets import sheets
from .gestures import clicking, setting
from .inputs import inputs

Query = tuple[tuple[Control, str | bool], ...]
_MAX_FIELDS = 5
_MAX_OPTIONS = 24
_WRITING = ("create", "saving", "delete", "acting", "sign_in")


@dataclass(frozen=True)
class Enquiry:
    texts: list[Control]
    lists: list[Control]
    boxes: list[Control]
    submit: Control | None

    def few(self) -> Iterator[Query]:
        """Each field by itself, with the plainest values."""
        yield from (((box, text),) for _, text in inputs("queries")[: inputs("in_every_view")] for box in self.texts)
        yield from (((box, not box.checked),) for box in self.boxes)
        yield from (((one, option),) for one in self.lists for option in _options(one)[:2])

    def singles(self) -> Iterator[Query]:
        """A text may mean nothing until a list has said what it is compared with."""
        yield from self.few()
        yield from ((*self._subject, (box, text)) for _, text in inputs("queries") for box in self.texts)
        yield from ((pick,) for pick in self._picks)

    def pairs(self) -> Iterator[Query]:
        yield from product(self._picks[:6], [(box, not box.checked) for box in self.boxes])
        few = inputs("queries")[: inputs("in_every_view")]
        for (_, text), pick, box in product(few, self._picks, self.texts[:1]):
            yield (*(one for one in self._subject if one[0] is not pick[0]), pick, (box, text))

    @property
    def _picks(self) -> list[tuple[Control, str]]:
        return [(one, option) for one in self.lists for option in _options(one)]

    @property
    def _subject(self) -> list[tuple[Control, str]]:
        """The first list that has nothing chosen and stands before the text, with its first option."""
        before = [one for one in self.lists if self.texts and one.ref < self.texts[0].ref]
        return [(one, _options(one)[0]) for one in before if not one.value and _options(one)][:1]

    def steps(self, tab: Tab, query: Query) -> list[Step]:
        """One for each field, so that reducing can leave any out."""
        quirks = {text: quirk for quirk, text in inputs("queries")}
        settings = [setting(tab, control, value, quirks.get(str(value), "")) for control, value in query]
        steps = [Step(meaning=words, acts=[act]) for words, act in settings]
        if self.submit:
            steps.append(clicking(tab, self.submit))
        elif query[-1][0].is_typed:
            steps.append(Step(meaning="press Enter", acts=[Act(do="press", args=["Enter"])]))
        return steps


def enquiries(expedition: Expedition, tab: Tab, page: Snapshot) -> Iterator[Enquiry]:
    for sheet in sheets(page):
        submit = next((button for button in sheet.buttons if button.submits), None)
        name = submit.name if submit else ""
        writes = any(mentions(name, group) for group in _WRITING) and not (sheet.is_search or mentions(name, "go"))
        named = [field for field in sheet.fields if field.field_name and field.type != "file" and len(field.kin) == 1]
        if named and not (writes or sheet.passwords or expedition.avoids(name)) and scout.reads_by_get(tab, named[0]):
            yield Enquiry(
                texts=[field for field in named if field.is_typed][:_MAX_FIELDS],
                lists=[field for field in named if field.tag == "select"][:_MAX_FIELDS],
                boxes=[field for field in named if field.type == "checkbox"][:_MAX_FIELDS],
                submit=submit,
            )


def _options(select: Control) -> list[str]:
    return [option for option in select.options if not MARKER.search(option)][:_MAX_OPTIONS]
