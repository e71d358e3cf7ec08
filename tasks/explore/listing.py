"""Learning the tools around a list: search, filters, a counter and actions on all rows."""

import json
from contextlib import suppress
from urllib.parse import urlsplit

from ...core.appmap import Filter, Move, Target
from ...core.words import lexicon, mentions, split, stems
from ...sensors.locators import steady_words
from ...sensors.page import Control, find_counter, find_result, read_page
from ...sensors.support.trouble import Trouble
from .expedition import Expedition
from .live import LivePages
from .places import routed, segments
from .removal import click_through
from .sheets import is_search_box
from .specimen import Specimen

_MAX_FILTERS = 24
_MAX_OPTIONS = 8
_MAX_BULK = 3
_MAX_SEARCH_BOXES = 2


def learn_audience(specimen: Specimen) -> None:
    entity = specimen.entity
    if len(entity.makers) > 1 and not entity.parent:
        other = LivePages(specimen.expedition.tabs[entity.makers[1]], entity.listing)
        entity.listing.personal = not other.try_list().has(specimen.item)


def learn_search(specimen: Specimen) -> None:
    pages, listing = specimen.pages, specimen.entity.listing
    # The list's own box usually comes after the one that searches the whole site.
    boxes = sorted(filter(is_search_box, specimen.tools()), key=lambda box: (box.in_chrome, -box.ref))
    for target in [pages.describe(box) for box in boxes[:_MAX_SEARCH_BOXES]]:
        for key in listing.fields[:3]:
            pages.listing()
            pages.tab.search(pages.locate(target), specimen.item.markers(key)[0])
            if not pages.on_screen().has(specimen.item) and (results := find_result(pages.tab, specimen.item)):
                pages.rows = listing.rows = f"{listing.rows}, {results}"  # A search of the whole site has its own page.
            if pages.on_screen().has(specimen.item):
                listing.search = target
                listing.searched.append(key)
        if listing.search:
            return


def learn_filters(specimen: Specimen) -> None:
    """A filter is known by its name alone. What it is seen to do is for a test to judge."""
    expedition, pages, listing = specimen.expedition, specimen.pages, specimen.entity.listing
    states = [words for switch in specimen.entity.switches for words in (*switch.on_words, *switch.off_words)]
    states += [word for state, others in lexicon("opposites").items() for word in (state, *others)]
    tools = specimen.tools()
    here = pages.page.url
    for control in tools:
        name = steady_words(control.name)
        if control.href:
            acts = any(mentions(name, group) for group in ("create", "edit", "paging", "delete", "export"))
            narrows = _is_variant(expedition, control.href, here) and not acts and not expedition.avoids(name)
        else:
            narrows = control.is_button and any(stems(name) == stems(state) for state in [*states, "all"])
        if narrows and not control.in_chrome and split(name) and len(listing.filters) < _MAX_FILTERS:
            listing.filters.append(Filter(name=name, group=steady_words(control.group), target=pages.describe(control)))
    for control in tools:
        if control.tag == "select" and not control.in_chrome and not control.sends_post:
            listing.filters += _options_as_filters(control)[: _MAX_FILTERS - len(listing.filters)]


def _is_variant(expedition: Expedition, url: str, here: str) -> bool:
    """The same page with a query, or with a fragment that differs in its last step."""
    path, own = segments(routed(expedition, url)), segments(routed(expedition, here))
    stays = urlsplit(url).path == urlsplit(here).path and ("?" in url or "#" in url)
    return stays and path[: len(own[:-1])] == own[:-1] and len(path) <= len(own) + 1


def _options_as_filters(select: Control) -> list[Filter]:
    about = steady_words(f"{select.label} {select.field_name}")
    if mentions(about, "paging") or mentions(about, "bulk_action") or not (found := select.selectors[:1]):
        return []
    return [
        Filter(
            name=name,
            group=steady_words(select.label),
            target=Target(by="css", value=f"{found[0]} option:text-is({json.dumps(name)})", nth=0, words=name),
        )
        for name in select.options[:_MAX_OPTIONS]
        if steady_words(name) == name and not mentions(name, "delete")
    ]


def learn_sorts(specimen: Specimen) -> None:
    specimen.pages.listing()
    for control in read_page(specimen.pages.tab).visible:
        if control.in_heading_cell and not control.is_field and split(name := steady_words(control.name)):
            with suppress(Trouble):
                specimen.entity.listing.sorts.append(Filter(name=name, target=specimen.pages.describe(control)))


def learn_counter(specimen: Specimen) -> None:
    listing = specimen.pages.listing()
    if listing.only_samples() and (found := find_counter(listing.tab, specimen.pages.rows, listing.count())):
        specimen.entity.listing.counter = Target(by="css", value=found, words="counter")


def learn_bulk(specimen: Specimen) -> None:
    """Only on a list that holds nothing but the explorer's own records. It may empty the list, so it comes last."""
    pages, entity = specimen.pages, specimen.entity
    tried = {known.name for known in entity.listing.filters}
    while len(entity.listing.bulk) < _MAX_BULK and pages.listing().only_samples():
        specimen.expedition.check_time()
        if entity.switches:  # Some controls appear only once a row is in the other state.
            item, switch = pages.create(entity.create), entity.switches[0]
            pages.follow([*switch.reach, Move(do="click", target=switch.on)], item)
        control = next(
            (c for c in specimen.tools() if _is_bulk(specimen, c) and steady_words(c.name) not in tried), None
        )
        if control is None:
            return
        tried.add(steady_words(control.name))
        done = click_through(pages, [Move(do="click", target=pages.describe(control))], None)
        if done.effect != "link":
            entity.listing.bulk.append(done)


def _is_bulk(specimen: Specimen, control: Control) -> bool:
    clickable = (control.is_button or control.type == "checkbox") and not control.in_chrome
    return clickable and mentions(control.name, "bulk") and not specimen.expedition.avoids(control.name)
