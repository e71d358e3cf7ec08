"""Learning to change a record, and where its changes are told."""

from ...core.appmap import Form, History, Move
from ...core.words import mentions, stems
from ...sensors.page import Snapshot, read_page
from ...sensors.support.trouble import Blocked
from ...sensors.support.views import View
from ...sensors.watch import Fault
from .hunting.recipes import Recipe
from .hunting.sightings import Sighting
from .sheets import Sheet, read_fields, sheets, submit_moves
from .specimen import Specimen, marked_text, on_list


def learn_edits(specimen: Specimen) -> None:
    """An edit form is one that comes up holding the record's own values."""
    entity = specimen.entity
    for place in (*specimen.places, *specimen.menus):
        if _filled_sheet(specimen, place.page) or _password_sheet(specimen, place.page):
            with specimen.expedition.trying(f"read a form of {entity.name}"):
                _keep_form(specimen, place.reach, specimen.look(place.reach))
    for reach in specimen.spots:
        if not any(field.kind == "text" for form in entity.edits for field in form.fields):
            with specimen.expedition.trying(f"find how to edit {entity.name}"):
                _try_openers(specimen, reach)
    if entity.edits:
        with specimen.expedition.trying(f"edit {entity.name}"):
            _try_edit(specimen)


def _filled_sheet(specimen: Specimen, page: Snapshot) -> Sheet | None:
    def is_filled(sheet: Sheet) -> bool:
        own = any(marker in field.value.lower() for field in sheet.typed for marker in specimen.item.markers())
        savable = sheet.submit or (len(sheet.fields) == 1 and not sheet.buttons) or page.url == specimen.pages.page.url
        return own and bool(savable) and not sheet.is_search and not specimen.expedition.avoids(sheet.words)

    return next(filter(is_filled, sheets(page)), None)


def _password_sheet(specimen: Specimen, page: Snapshot) -> Sheet | None:
    if not any(field.kind == "password" for field in specimen.entity.create.fields):
        return None
    return next((sheet for sheet in sheets(page) if 1 <= len(sheet.passwords) <= 2 and not sheet.typed), None)


def _try_openers(specimen: Specimen, reach: list[Move]) -> None:
    page = specimen.look(reach)
    buttons = [c for c in specimen.own_controls(reach, page) if c.is_button and mentions(c.words, "edit")]
    if buttons:
        hover, target = specimen.aim(reach, buttons[0])
        opening = [*hover, Move(do="click", target=target)]
    elif on_list(reach) and not specimen.entity.listing.link:
        opening = [Move(do="double_click", target=marked_text())]
    else:
        return
    specimen.pages.follow(opening, specimen.item)
    _keep_form(specimen, [*reach, *opening], read_page(specimen.pages.tab))


def _keep_form(specimen: Specimen, reach: list[Move], page: Snapshot) -> None:
    entity, item = specimen.entity, specimen.item
    if not (sheet := _filled_sheet(specimen, page) or _password_sheet(specimen, page)):
        return
    submit = submit_moves(specimen.pages, sheet)
    fields = read_fields(specimen.pages, sheet)
    printed = {stems(control.label) for control in page.visible if control.is_field}
    for field, control in zip(fields, sheet.fields, strict=True):
        # A field is the same as one of the first form if it holds that field's value, whatever it is called here.
        holding = [key for key in item.values if any(marker in control.value.lower() for marker in item.markers(key))]
        twins = [f for f in entity.create.fields if f.kind == field.kind == "password" and not f.repeats]
        known = entity.create.field(holding[0] if holding else field.key) or next(iter(twins), None)
        if known and known.key != field.key and stems(known.label) in printed and field.kind == "text":
            continue  # It started as a copy of that field, which is here too.
        if known and field.repeats:
            field.repeats = known.repeats or known.key
        elif known and not any(other.key == known.key and other is not field for other in fields):
            field.key, field.label, field.sample = known.key, known.label, known.sample
    if any(not entity.edit_form(field.key) for field in fields):
        name = "edit" if not entity.edits else f"edit_{fields[0].key}"
        entity.edits.append(Form(name=name, reach=reach, fields=fields, submit=submit))


def _try_edit(specimen: Specimen) -> None:
    """Change one field, to learn how the form writes and whether the list follows."""
    entity, pages, item = specimen.entity, specimen.pages, specimen.item
    keys = [key for key in item.values if item.markers(key) and entity.edit_form(key)]
    if not keys:
        return
    key = min(keys, key=lambda key: (item.markers(key)[0] in item.address, key not in entity.listing.fields))
    form = entity.edit_form(key)
    assert form
    changed = item.but({key: pages.tab.browsing.sampler.value(item.templates[key])})
    opened = pages.open_form(form, item).fill(changed, key)
    url = pages.page.url
    effect = pages.effect_of(opened.send)
    objections = pages.tab.objections()
    reader = pages.afresh()
    if key in entity.listing.fields:
        kept = reader.listing().shows(changed, key)
    else:
        kept = reader.open_form(form, changed).holds(changed, key)
    if not kept and (objections or not (effect or entity.create.effect == "storage")):
        entity.edits.remove(form)
        raise Blocked(f"the application objected: “{objections[0][:160]}”" if objections else "saving wrote nothing")
    form.effect = effect or entity.create.effect
    if kept:
        specimen.item = changed
        _learn_history(specimen, (form.field(key) or form.fields[0]).label)
    else:
        _note_loss(specimen, form, key, url)


def _note_loss(specimen: Specimen, form: Form, key: str, url: str) -> None:
    expedition, entity = specimen.expedition, specimen.entity
    recipe, fields = Recipe(entity, expedition.entities), [field for field in form.fields if field.key == key]
    change = recipe.edit(form, {key: recipe.put(fields[0], recipe.template(fields[0], 2))})
    trail = recipe.trail(recipe.create(), change, recipe.check_form(form, fields))
    message = f"A change to the {key} of {entity.name} was accepted, and is not there."
    fault = Fault("lost_write", f"{recipe.record}.{key}", url, message, "reverted")
    expedition.find(Sighting(fault, trail).finding(expedition.browsing.secrets))


def _learn_history(specimen: Specimen, label: str) -> None:
    place = next((place for place in specimen.places if any(mentions(name, "history") for name in place.names)), None)
    if place:
        specimen.look(place.reach)
        view, who = View(specimen.pages.tab), specimen.pages.tab.username
        if view.says_in_one_line(label):
            both = bool(who) and view.says_in_one_line(who, label)
            specimen.entity.history = History(reach=place.reach, tells=["who", "field"] if both else ["field"])
