"""Learning to delete a record, with whatever confirmation that takes."""

from ...core.appmap import Effect, Move, Realization
from ...core.words import has_phrase, lexicon, mentions, split, stems
from ...sensors.page import Control, Snapshot, read_page
from ...sensors.support import Item
from ...sensors.support.trouble import Blocked
from ...sensors.support.views import View
from .live import LivePages
from .sheets import is_search_box
from .specimen import Specimen, on_list

_MAX_CONFIRMATIONS = 2


def learn_delete(specimen: Specimen) -> None:
    entity, pages, item = specimen.entity, specimen.pages, specimen.twin
    places = [*specimen.menus, *specimen.places]
    promising = [place.reach for place in places if any(_deletes(specimen, c) for c in place.page.visible)]
    in_forms = [form.reach for form in entity.edits[:1] if form.reach[-1].do == "click" and form.reach not in promising]
    for reach in [specimen.spots[0], *promising, *in_forms]:
        page = specimen.look(reach, item)
        controls = [c for c in specimen.own_controls(reach, page, item) if _deletes(specimen, c)]
        # On the record's own page, a control in a row belongs to that row and not to the record.
        controls = [c for c in controls if on_list(reach) or specimen.is_menu(reach) or c.stands_alone]
        if reach in in_forms:  # The list may still be there, behind the form.
            controls = [c for c in controls if not c.row and any(f.form == c.form and f.is_field for f in page.visible)]
        if not (control := min(controls, key=_vagueness, default=None)):
            continue
        hover, target = specimen.aim(reach, control, item)
        key, box = (
            _asked_for(pages, item) or entity.listing.fields[0],
            None if on_list(reach) else _box_for_name(page, control),
        )
        typing = [Move(do="type_name", target=pages.describe(box), text=key)] if box else []
        pages.follow(typing, item)
        done = click_through(pages, [*reach, *hover, *typing, Move(do="click", target=target)], item, key)
        if typing and done.confirmation is None:
            done.confirmation = len(reach)
        listing = pages.afresh().listing()
        if not listing.has(specimen.item):
            raise Blocked("another record went with it")
        if listing.lacks(item) or (done.effect != "link" and not pages.tab.objections()):
            entity.delete = done
            return


def _box_for_name(page: Snapshot, button: Control) -> Control | None:
    """A form that has only one empty box, and the button that deletes, asks for the record's name."""
    others = [c for c in page.visible if c.form == button.form and c is not button and not c.href]
    return others[0] if len(others) == 1 and _takes_a_name(others[0]) and button.is_button else None


def _asked_for(pages: LivePages, item: Item) -> str:
    """The field whose value the page quotes in a request to type it."""
    asking = " ".join(line for line in pages.tab.probe("lines") if has_phrase(line, ["type", "enter"])).lower()
    return next((key for key in item.values if any(marker in asking for marker in item.markers(key))), "")


def _takes_a_name(box: Control) -> bool:
    return box.is_typed and box.type != "password" and not (box.value or is_search_box(box))


def _vagueness(control: Control) -> tuple[bool, bool]:
    """A form's widgets have their own "Remove" buttons, so the lexicon's first word and a real link are preferred."""
    return lexicon("delete")[0] not in split(control.words), not (control.href or control.submits)


def _deletes(specimen: Specimen, control: Control) -> bool:
    """ "Delete" and "Delete this task" do; "Delete all" and "Remove picture" don't."""
    if control.is_field or not mentions(control.words, "delete") or specimen.expedition.avoids(control.name):
        return False
    names = [specimen.entity.name, *specimen.entity.aliases]
    allowed = {word for name in [*names, *lexicon("delete"), "this", "move to"] for word in stems(name)}
    return all(word in allowed or word.startswith("svq") for word in stems(control.name))


def click_through(pages: LivePages, moves: list[Move], item: Item | None, key: str = "", verb: str = "") -> Realization:
    """Make the last of the moves, and answer the questions that follow, with yes or the `verb`, until it writes."""
    confirmation = None
    effect: Effect | None = None
    pending = moves[-1:]
    for _ in range(_MAX_CONFIRMATIONS + 1):
        url, before = pages.page.url, {(c.ref, c.name) for c in read_page(pages.tab).visible}
        effect = pages.effect_of(lambda pending=pending: pages.follow(pending, item))
        if pages.tab.dialogs and confirmation is None:
            confirmation = len(moves)
        if effect:
            break
        new = [c for c in read_page(pages.tab).visible if pages.page.url != url or (c.ref, c.name) not in before]
        if not (answer := next((c for c in new if _confirms(c, verb)), None)) or not _asks(pages):
            break
        boxes = [c for c in new if c.is_typed and c.form == answer.form and c.editable and c.type != "password"]
        typed = key and ((item and _asked_for(pages, item)) or key)
        pending = [Move(do="type_name", target=pages.describe(box), text=typed) for box in boxes[:1] if typed]
        pending.append(Move(do="click", target=pages.describe(answer)))
        confirmation = len(moves) if confirmation is None else confirmation
        moves = [*moves, *pending]
    return Realization(moves=moves, effect=effect or "link", confirmation=confirmation)


def _confirms(control: Control, verb: str) -> bool:
    agrees = mentions(control.name, "confirm") or (bool(verb) and verb in split(control.name))
    says_yes = agrees and split(control.name)[0] not in lexicon("cancel")
    return control.is_button and not control.in_chrome and says_yes and control.stands_alone


def _asks(pages: LivePages) -> bool:
    """A link may have deleted at once and led to a list, where a "Delete" button is another record's."""
    return View(pages.tab).asks_for_confirmation()
