"""Learning who else is offered a form, and what their version of it lacks."""

from contextlib import suppress
from itertools import takewhile

from playwright.sync_api import Error

from ...core.appmap import VISITOR
from ...sensors.support import Form, Item
from ...sensors.support.trouble import Trouble
from .live import LivePages
from .specimen import Specimen


def learn_makers(specimen: Specimen) -> None:
    """The crawls after the first are short, and may not have come by the form."""
    entity, lacking = specimen.entity, set[str]()
    first_page = list(takewhile(lambda field: not field.turn, entity.create.fields))
    first = next((field for field in first_page if field.key in entity.listing.fields), None)
    for actor, tab in specimen.expedition.tabs.items() if not entity.parent else ():
        if actor not in (entity.makers[0], VISITOR):
            with suppress(Trouble, Error), specimen.expedition.browsing.glancing():
                form = (pages := LivePages(tab, entity.listing)).open_form(entity.create)
                tab.find(form.controls[(first or entity.create.fields[0]).key], hidden_too=True)
                absent = {field.key for field in first_page if field.filled and not form.controls[field.key].count()}
                if actor in entity.makers or _is_accepted(pages, form, pages.sample(entity.create), absent):
                    entity.makers = list(dict.fromkeys([*entity.makers, actor]))
                    lacking |= absent
    if lacking := lacking - set(entity.listing.fields):
        _do_without(specimen, lacking)


def _is_accepted(pages: LivePages, form: Form, item: Item, absent: set[str]) -> bool:
    """A form that no link led them to may open for anybody, and refuse them only when it is sent."""
    tab, answered = pages.tab, len(pages.tab.traffic.write_statuses)
    wrote = pages.effect_of(form.fill(item, *(key for key in item.values if key not in absent)).hand_in)
    refused = max(tab.traffic.write_statuses[answered:], default=0) >= 400
    return bool(wrote) and not (refused or tab.objections() or tab.probe("denies") or tab.probe("asksToSignIn"))


def _do_without(specimen: Specimen, keys: set[str]) -> None:
    """Samples leave out the fields that only some actors have, if the form takes that."""
    entity, form = specimen.entity, specimen.entity.create.model_copy(deep=True)
    for field in form.fields:
        field.filled &= field.key not in keys
    item = specimen.pages.create(form)
    if specimen.pages.listing().has(item):
        entity.create = form
        entity.page_fields = [key for key in entity.page_fields if key not in keys]
