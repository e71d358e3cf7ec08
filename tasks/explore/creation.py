"""Learning to make a record: which forms make one, what they accept, and where it can be read back."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import inflection

from ...core.appmap import Entity, Field, Finding, Form, Listing, Move
from ...core.words import has_phrase, mentions, split, stems
from ...sensors.locators import pattern_of, steady_words
from ...sensors.page import Control, Snapshot, find_rows, read_page
from ...sensors.support import Item
from ...sensors.support.listing import MAX_PAGES
from ...sensors.support.listing import Listing as ListingView
from ...sensors.support.trouble import Blocked, Trouble
from .expedition import Expedition
from .live import LivePages
from .places import Place, address_words, segments
from .sheets import Sheet, created_noun, read_fields, samples_for, sheets, submit_moves

_MAX_ROUNDS = 7
_MAX_LISTS_TRIED = 8
_LISTS_COMPARED = 2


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
    in_path = [created_noun(path[-1]) or (path[-2] if len(path) > 1 else "")] if creating and path else []
    blank = [sheet for sheet in sheets(page) if _is_blank(sheet) and not expedition.avoids(sheet.words)]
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


def _is_blank(sheet: Sheet) -> bool:
    return bool(sheet.typed) and not sheet.typed[0].value and not sheet.is_search and not sheet.typed[0].in_chrome


def _tidy(nouns: list[str]) -> list[str]:
    singular = (inflection.singularize(" ".join(split(steady_words(noun)))) for noun in nouns)
    return list(dict.fromkeys(noun for noun in singular if noun and len(noun.split()) <= 3))


def learn_entity(
    expedition: Expedition, pages: LivePages, offer: Offer, places: list[Place], makers: list[str]
) -> tuple[Entity, Item, Item]:
    """Make two records, and find the list that shows both in a fresh context."""
    form, first = _learn_form(pages, offer)
    landing = pages.page.url
    second = pages.create(form)
    reader, found = pages.afresh(), list[tuple[bool, Listing]]()
    for place in _likely_lists(offer, places, landing, makers)[:_MAX_LISTS_TRIED]:
        with suppress(Trouble):
            if listing := _read_list(reader, place, first, second):
                found.append((_is_named(place, offer.nouns), listing))
        if len(found) == _LISTS_COMPARED or (found and found[-1][0] and len(found[-1][1].fields) > 1):
            break
    if found:  # A dashboard may list them too, in brief. The named, fullest list is the real one.
        listing = max(found, key=lambda entry: (entry[0], len(entry[1].fields)))[1]
        name, *aliases = offer.nouns
        return Entity(name=name, aliases=aliases, makers=makers, create=form, listing=listing), first, second
    if any(_is_named(place, offer.nouns) for place in places if place is not offer.place) and not _shown(pages, second):
        message = f"A new {offer.nouns[0]} was accepted, and no list shows it."
        steps = [f"sign in as {makers[0]}", f"fill in and submit the form at {offer.place.page.url}"]
        if not pages.parent:
            expedition.find(
                Finding(kind="lost_write", severity="medium", url=offer.place.page.url, steps=steps, message=message)
            )
    raise Blocked("the form was accepted, but no list shows the new records")


def _shown(pages: LivePages, item: Item) -> bool:
    """Whether the page that followed the form shows the record when it is loaded again, without its success message."""
    tab = pages.tab.afresh()
    tab.try_open(pages.page.url)
    return any(marker in tab.probe("page").lower() for marker in item.markers())


def _read_list(reader: LivePages, place: Place, first: Item, second: Item) -> Listing | None:
    reader.follow(place.reach)
    if not (rows := _rows_on_any_page(reader, first, second)):
        return None
    text = ListingView(reader.tab, rows, "").row(first).inner_text().lower()
    fields = [key for key in first.values if any(marker in text for marker in first.markers(key))]
    return (
        Listing(reach=place.reach, rows=rows, title=pattern_of(reader.page.title()), fields=fields) if fields else None
    )


def _rows_on_any_page(reader: LivePages, first: Item, second: Item) -> str:
    for number in range(2, MAX_PAGES + 2):
        if (rows := find_rows(reader.tab, first, second)) or not (following := reader.tab.probe("nextPage", number)):
            return rows
        reader.tab.open(following)
    return ""


def _is_named(place: Place, nouns: list[str]) -> bool:
    names = [*place.titles, *segments(place.page.url)[-1:]]
    return any(stems(name) == stems(noun) for name in names for noun in nouns)


def _likely_lists(offer: Offer, places: list[Place], landing: str, makers: list[str]) -> list[Place]:
    """A feed of recent activity shows new records too, so a page named after them comes first."""

    def score(place: Place) -> int:
        return (
            4 * _is_named(place, offer.nouns)
            + 3 * (segments(place.page.url) == segments(landing))
            + 2 * any(source is place for source in offer.place.sources)
            + 2 * (place is offer.place)
            + 5 * set(makers).issubset(place.actors)
            - 4 * mentions(address_words(place.page.url).rpartition(" ")[2], "create")
        )

    return sorted((place for place in places if makers[0] in place.actors), key=score, reverse=True)


def _learn_form(pages: LivePages, offer: Offer) -> tuple[Form, Item]:
    """Submit until the application stops objecting. Each round changes a value, so no refused write is repeated."""
    reach = list(offer.place.reach)
    pages.follow(reach)
    page = read_page(pages.tab)
    if offer.opener:
        opener = next((c for c in page.visible if c.is_button and c.name == offer.opener.name), None)
        if opener is None:
            raise Blocked("its button is gone")
        reach.append(Move(do="click", target=pages.describe(opener)))
        pages.follow(reach[-1:])
        before, page = {_labels(sheet) for sheet in sheets(page)}, read_page(pages.tab)
        sheet = next((sheet for sheet in sheets(page) if _is_blank(sheet) and _labels(sheet) not in before), None)
    else:
        sheet = _again(page, offer.sheet)
    if sheet is None:
        raise Blocked("no form came up")
    form = Form(name="create", reach=reach, fields=read_fields(pages, sheet), submit=submit_moves(pages, sheet))
    tried: dict[str, set[str]] = {}
    for field, control in zip(form.fields, sheet.fields, strict=True):
        wanted = control.required if field.kind in ("choice", "checkbox") else True
        field.filled = wanted and not (control.checked or (control.value and field.kind != "checkbox"))
    objections: list[str] = []
    for _ in range(_MAX_ROUNDS):
        item = pages.sample(form)
        opened = pages.open_form(form).fill(item)
        effect = pages.effect_of(opened.send)
        after = _again(read_page(pages.tab), sheet)
        objections = pages.tab.objections() if after or pages.tab.traffic.status >= 400 else []
        if pages.tab.traffic.unanswered or pages.tab.traffic.status >= 500:
            raise Blocked(f"the form got {'no answer' if pages.tab.traffic.unanswered else 'a server error'}")
        if effect and not objections:
            form.effect = effect
            return form, item
        if after is None or not _adapt(form.fields, sheet.fields, after.fields, objections, tried):
            break
    raise Blocked(f"the application objected: “{objections[0][:160]}”" if objections else "submitting wrote nothing")


def _labels(sheet: Sheet) -> tuple[str, ...]:
    return tuple(field.field_name or field.label for field in sheet.fields)


def _again(page: Snapshot, sheet: Sheet | None) -> Sheet | None:
    return next((other for other in sheets(page) if sheet and _labels(other) == _labels(sheet)), None)


def _adapt(
    fields: list[Field], before: list[Control], after: list[Control], objections: list[str], tried: dict[str, set[str]]
) -> bool:
    """Change what the application objected to. Returns whether anything is left to try."""
    complaints = [
        control.complaint or next((said for said in objections if has_phrase(said, [field.label])), "")
        for field, control in zip(fields, after, strict=True)
    ]
    faulted = [entry for entry in zip(fields, before, complaints, strict=True) if entry[2]]
    changed = False
    for field, control, complaint in faulted:
        if not field.filled:
            field.filled = changed = True
            continue
        tried.setdefault(field.key, set()).add(field.sample or "")
        if fresh := [sample for sample in samples_for(control, complaint) if sample not in tried[field.key]]:
            field.sample, changed = fresh[0], True
        elif not control.required and field.sample:
            field.filled, field.sample, changed = False, None, True
    if faulted:
        return changed
    # An objection that names no field: first choose what is unchosen, then leave out what is optional.
    pairs = list(zip(fields, before, strict=True))
    if unchosen := [f for f, c in pairs if f.kind == "choice" and c.options and not (f.filled or c.value or c.checked)]:
        for field in unchosen:
            field.filled = True
        return True
    optional = [f for f, c in pairs if f.kind == "text" and f.filled and not c.required and c is not before[0]]
    for field in optional:
        field.filled = False
    return bool(optional)
