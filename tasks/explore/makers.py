"""Learning who else is offered a form, and what their version of it lacks."""

from contextlib import suppress
from itertools import takewhile

from ...core.appmap import VISITOR
from ...sensors.support.trouble import Trouble
from .live import LivePages
from .specimen import Specimen


def learn_makers(specimen: Specimen) -> None:
    """The crawls after the first are short, and may not have come by the form."""
    entity, lacking = specimen.entity, set[str]()
    for actor, tab in specimen.expedition.tabs.items() if not entity.parent else ():
        if actor not in (entity.makers[0], VISITOR):
            with suppress(Trouble), specimen.expedition.browsing.glancing():
                controls = LivePages(tab, entity.listing).open_form(entity.create).controls
                tab.find(controls[entity.create.fields[0].key], hidden_too=True)
                entity.makers = list(dict.fromkeys([*entity.makers, actor]))
                first_page = takewhile(lambda field: not field.turn, entity.create.fields)
                lacking |= {field.key for field in first_page if field.filled and not controls[field.key].count()}
    if lacking := lacking - set(entity.listing.fields):
        _do_without(specimen, lacking)


def _do_without(specimen: Specimen, keys: set[str]) -> None:
    """Samples leave out the fields that only some actors have, if the form takes that."""
    entity, form = specimen.entity, specimen.entity.create.model_copy(deep=True)
    for field in form.fields:
        field.filled &= field.key not in keys
    item = specimen.pages.create(form)
    if specimen.pages.listing().has(item):
        entity.create = form
        entity.page_fields = [key for key in entity.page_fields if key not in keys]
