"""Which forms and buttons on a page look as if they make a record, and what they call it."""

from collections.abc import Iterator
from dataclasses import dataclass

import inflection

from ...core.words import lexicon, mentions, split, stems
from ...sensors.locators import steady_words
from ...sensors.page import Control
from ...sensors.support.items import MARKER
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
    has_own_page: bool = False

    @property
    def control(self) -> Control:
        """Whoever sees this can make the record."""
        found = self.opener or (self.sheet and (self.sheet.submit or self.sheet.entries[0]))
        assert found
        return found

    @property
    def makers(self) -> list[str]:
        return [actor for actor in self.place.actors if self.control.name in self.place.offered[actor]]


def offers(expedition: Expedition, place: Place) -> Iterator[Offer]:
    page = place.page
    path = segments(page.url)
    unnamed = _unnamed(place) if any(map(_adds, place.titles)) else []
    creating = unnamed or any(map(created_noun, place.titles)) or any(mentions(part, "create") for part in path[-1:])
    last = path[-1].partition(".")[0] if path else ""
    in_path = [created_noun(last) or "".join(path[-2:-1])] if mentions(last, "create") else []
    blank = [sheet for sheet in sheets(page) if is_blank(sheet) and not expedition.avoids(sheet.words)]
    main = max(blank, key=lambda sheet: len(sheet.fields), default=None)
    for sheet in blank:
        button, first = sheet.submit.name if sheet.submit else "", sheet.entries[0]
        own = [created_noun(text) for text in (first.group, button, first.label, first.placeholder)]
        own = [noun for noun in own if noun not in lexicon("main_text")]  # "Add title" names the field.
        own += [created_noun(name) for name in first.hint.split()]
        if creating and sheet is main:
            nouns = _tidy([*map(created_noun, place.titles), *own])
            nouns += in_path if created_noun(last) or not nouns else []
            nouns = nouns or unnamed[:1]
            if nouns and nouns[0] in lexicon("any_record"):  # The address may say of what: /products/records/new.
                nouns = [*[part for part in _tidy(path[:-1]) if part not in lexicon("any_record")][-1:], *nouns]
        elif not sheet.typed and place.reach[0].do == "open":
            continue  # A lone upload is as likely to replace a logo or an avatar as to add a record.
        elif any(own) or mentions(button, "create") or (len(sheet.fields) == 1 and not sheet.submit):
            nouns = own if any(own) else [first.group or page.heading]
        elif split(button)[-1:] in (["comment"], ["reply"], ["post"]):
            nouns = split(button)[-1:]
        else:
            continue
        if nouns := _tidy(nouns):
            yield Offer(place, nouns, sheet, has_own_page=bool(creating) and sheet is main)
    in_forms = {button.ref for sheet in sheets(page) if not sheet.is_search for button in sheet.buttons}
    for button in page.visible:
        opens = button.is_button and button.ref not in in_forms and not expedition.avoids(button.name)
        nouns = _subjects(place)[:1] * _adds(button.name) + [created_noun(button.name)]
        if opens and (nouns := _tidy(nouns)):
            yield Offer(place, nouns, opener=button)


def is_blank(sheet: Sheet) -> bool:
    empty = [field for field in sheet.entries[:2] if not field.value and not field.in_chrome]
    own = not any(MARKER.search(field.value) for field in sheet.typed)
    # A first field may come with a suggestion, but a form that is mostly filled in edits something.
    suggested = bool(empty) and sheet.submit is not None and mentions(sheet.submit.name, "create")
    return own and not sheet.is_search and bool(empty) and (empty[0] is sheet.entries[0] or suggested)


def _adds(name: str) -> bool:
    """Whether a control adds something, and leaves it to the page to say what."""
    words = [word for word in split(steady_words(name)) if word not in (*lexicon("any_record"), *lexicon("articles"))]
    return name.strip() == "+" or (bool(words) and all(word in lexicon("create") for word in words))


def _unnamed(place: Place) -> list[str]:
    """What a bare "New" adds: what both its page's title and its address name, or else what was listed beside it."""
    in_address = set(stems(" ".join(segments(place.page.url))))
    own = [noun for noun in _tidy(_subjects(place)) if set(stems(noun)) <= in_address and not _adds(noun)]
    return own or [noun for source in place.sources[:1] for noun in _subjects(source)]


def _subjects(place: Place) -> list[str]:
    """What a list is of, by its titles."""
    return [" ".join(word for word in split(title) if word not in lexicon("list_words")) for title in place.titles]


def _tidy(nouns: list[str]) -> list[str]:
    named = (split(steady_words(noun)) for noun in nouns)
    plain = (words[:-1] if len(words) > 1 and words[-1] in lexicon("form_words") else words for words in named)
    singular = (inflection.singularize(" ".join(words)) for words in plain)
    return list(dict.fromkeys(noun for noun in singular if noun and len(noun.split()) <= 3))
