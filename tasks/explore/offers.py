"""Which forms and buttons on a page look as if they make a record, and what they call it."""

from collections.abc import Iterator
from dataclasses import dataclass

import inflection

from ...core.words import lexicon, mentions, split
from ...sensors.locators import steady_words
from ...sensors.page import Control
from .expedition import Expedition
from .places import Place, segments
from .sheets import Sheet, created_noun, sheets


@dataclass(frozen=True)
class Offer:
    """A form, or a button that should bring one up, that looks as if it makes a record."""

    place: Place
    nouns: list[str]
    sheet: Sheet | None = None
    opener: Control | None = None

    @property
    def control(self) -> Control:
        """Whoever sees this can make the record."""
        found = self.opener or (self.sheet and (self.sheet.submit or self.sheet.typed[0]))
        assert found
        return found


def offers(expedition: Expedition, place: Place) -> Iterator[Offer]:
    page = place.page
    path = segments(page.url)
    creating = any(map(created_noun, place.titles)) or any(mentions(part, "create") for part in path[-1:])
    in_path = [created_noun(path[-1]) or "".join(path[-2:-1])] if path and mentions(path[-1], "create") else []
    blank = [sheet for sheet in sheets(page) if is_blank(sheet) and not expedition.avoids(sheet.words)]
    main = max(blank, key=lambda sheet: len(sheet.fields), default=None)
    for sheet in blank:
        button, first = sheet.submit.name if sheet.submit else "", sheet.typed[0]
        own = [created_noun(text) for text in (first.group, button, first.label, first.placeholder)]
        own += [created_noun(name) for name in first.hint.split()]
        if creating and sheet is main:
            nouns = [*map(created_noun, place.titles), *own, *in_path]
        elif any(own) or mentions(button, "create") or (len(sheet.fields) == 1 and not sheet.submit):
            nouns = own if any(own) else [first.group or page.heading]
        elif split(button)[-1:] in (["comment"], ["reply"], ["post"]):
            nouns = split(button)[-1:]
        else:
            continue
        if nouns := _tidy(nouns):
            yield Offer(place, nouns, sheet)
    in_forms = {button.ref for sheet in sheets(page) if not sheet.is_search for button in sheet.buttons}
    for button in page.visible:
        opens = button.is_button and button.ref not in in_forms and not expedition.avoids(button.name)
        if opens and (noun := created_noun(button.name)):
            yield Offer(place, _tidy([noun]), opener=button)


def is_blank(sheet: Sheet) -> bool:
    return bool(sheet.typed) and not sheet.typed[0].value and not sheet.is_search and not sheet.typed[0].in_chrome


def _tidy(nouns: list[str]) -> list[str]:
    named = (split(steady_words(noun)) for noun in nouns)
    plain = (words[:-1] if len(words) > 1 and words[-1] in lexicon("form_words") else words for words in named)
    singular = (inflection.singularize(" ".join(words)) for words in plain)
    return list(dict.fromkeys(noun for noun in singular if noun and len(noun.split()) <= 3))
