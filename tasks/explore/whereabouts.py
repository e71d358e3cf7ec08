"""Learning where a record's controls are: its own page, its menus, and the pages that are about it."""

from urllib.parse import parse_qsl, urlsplit

from ...core.appmap import Move, Subpage, Target
from ...core.words import mentions
from ...sensors.locators import steady_words
from ...sensors.page import Control, Snapshot, find_opener, read_page
from ...sensors.support.items import MARKER
from .places import Place, is_about, may_follow, segments
from .specimen import Specimen, marked_text, on_list

_MAX_PLACES = 16
_MAX_MENUS_PER_SPOT = 2
_INVITES_A_CLICK = "text => getComputedStyle(text).cursor === 'pointer' && !text.closest('label, a[href]')"
_PROMISING = ("create", "edit", "people", "history")


def learn_link(specimen: Specimen) -> None:
    """The link in a row that leads to the record's own page: one whose address differs from row to row."""
    reach, page = specimen.row.reach, specimen.row.page
    others = {control.href for control in page.controls if not control.in_row_of(specimen.item)}
    links = [
        link
        for link in specimen.own_controls(reach, page)
        if link.visible
        and may_follow(specimen.expedition, link)
        and link.href not in others
        and not _is_anchor(link.href, page.url)
        and not mentions(link.name, "times")
    ]
    if link := min(links, key=_remoteness, default=None):
        specimen.entity.listing.link = specimen.pages.describe(link, specimen.item)
        for item in (specimen.item, specimen.twin):
            specimen.pages.confirm(item)
    elif specimen.pages.locate(marked_text(), specimen.item).evaluate(_INVITES_A_CLICK):
        _click_row(specimen)


def _remoteness(link: Control) -> tuple[bool, bool]:
    """The record's own name leads to it more surely than "View" or "Edit", and those more than other words."""
    return not MARKER.search(link.name), not any(mentions(link.name, group) for group in ("list_words", "edit"))


def _click_row(specimen: Specimen) -> None:
    """A row without a link may lead to a page by script, or open a panel beside the list."""
    pages, reach = specimen.pages, [Move(do="list"), Move(do="click", target=marked_text())]
    before = pages.page.url
    pages.follow(reach[1:], specimen.item)
    if pages.page.url != before:
        pages.tab.open(pages.page.url)
        shown = pages.tab.probe("page").lower()
        if any(marker in shown for marker in specimen.item.markers()) and not _shows_twin(specimen, shown):
            specimen.entity.listing.link = marked_text()
            for item in (specimen.item, specimen.twin):
                pages.confirm(item)
            return
    specimen.menus.append(panel := Place(reach, read_page(pages.tab)))
    panel.page = specimen.look(reach)
    if not any(control.appeared for control in panel.page.visible):
        specimen.menus.remove(panel)


def _shows_twin(specimen: Specimen, shown: str) -> bool:
    return any(marker in shown for marker in specimen.twin.markers())


def _is_anchor(url: str, here: str) -> bool:
    return segments(url) == segments(here) and urlsplit(url).query == urlsplit(here).query


def read_own_page(specimen: Specimen) -> None:
    item = specimen.item
    if item.address:
        home = [Move(do="record")]
        specimen.places.append(Place(home, specimen.look(home), actors=specimen.entity.makers))
        shown = specimen.pages.tab.probe("page").lower()
        specimen.entity.page_fields = [key for key in item.values if any(m in shown for m in item.markers(key))]


def open_menus(specimen: Specimen) -> None:
    """A menu is kept if it brings up a way to edit, delete or switch."""
    for place in (specimen.row, *specimen.places[:1], *specimen.menus):
        for wanted in _openers(specimen, reach := place.reach, place.page)[:_MAX_MENUS_PER_SPOT]:
            with specimen.expedition.trying(f"open a menu of {specimen.entity.name}"):
                openers = _openers(specimen, reach, specimen.look(reach))
                if opener := next((c for c in openers if c.words == wanted.words), None):
                    hover, target = specimen.aim(reach, opener)
                    _open_menu(specimen, [*reach, *hover], target)
    if specimen.places and not specimen.menus:
        _open_around_delete(specimen, specimen.places[0])


def _open_menu(specimen: Specimen, reach: list[Move], opener: Target) -> None:
    specimen.pages.follow([click := Move(do="click", target=opener)], specimen.item)
    page = read_page(specimen.pages.tab)
    offered = " ".join(control.name for control in page.visible if control.appeared)
    if any(mentions(offered, group) for group in ("edit", "delete", "switch")) and not mentions(offered, "sign_out"):
        specimen.menus.append(Place([*reach, click], page))


def _open_around_delete(specimen: Specimen, home: Place) -> None:
    """What opens a menu need not be a button. It is then known as what stands around a hidden "Delete"."""

    def deleting(page: Snapshot) -> list[Control]:
        return [c for c in page.controls if mentions(c.name, "delete") and c.stands_alone and not c.is_field]

    if deleting(home.page) and not any(control.visible for control in deleting(home.page)):
        for hidden in deleting(specimen.look(home.reach))[:1]:
            if around := find_opener(specimen.pages.tab, hidden.ref):
                _open_menu(specimen, home.reach, Target(by="css", value=around, nth=0, words="the menu"))


def _openers(specimen: Specimen, reach: list[Move], page: Snapshot) -> list[Control]:
    in_toolbar = [c for c in page.visible if c.in_chrome and mentions(c.name, "menu") and not on_list(reach)]
    found = [c for c in [*specimen.own_controls(reach, page), *in_toolbar] if _opens_menu(specimen, c)]
    return sorted(found, key=lambda c: (not mentions(c.name, "menu"), c.ref))


def _opens_menu(specimen: Specimen, control: Control) -> bool:
    named = mentions(f"{control.name} {control.hint}", "menu") or control.is_ellipsis
    acts = control.submits or mentions(control.name, "acting") or specimen.expedition.avoids(control.name)
    return control.is_button and bool(control.visible or control.row) and (control.pops_up or named) and not acts


def map_places(specimen: Specimen) -> None:
    """Visit the pages whose addresses name this record, the promising ones first."""
    if not specimen.places:
        return
    expedition, item = specimen.expedition, specimen.item
    seen = {"/".join([*segments(item.address), *_routing(item.address)])}
    queue: list[tuple[Place, Control]] = []

    def consider(source: Place, controls: list[Control]) -> None:
        for link in controls:
            about = link.visible and may_follow(expedition, link) and is_about(link.href, item, specimen.twin)
            about = about and not MARKER.search(link.name)  # Another record's link could not be told from it.
            near = len(source.reach) == 1 or any(mentions(link.name, group) for group in _PROMISING)
            if about and near and len(source.reach) < 4 and link.href != item.address and _route(link) not in seen:
                seen.add(_route(link))
                queue.append((source, link))
        queue.sort(key=lambda entry: not any(mentions(entry[1].name, group) for group in _PROMISING))

    # On its own page, a link in a row is about that row.
    consider(specimen.places[0], [link for link in specimen.places[0].page.controls if not _in_a_record(link)])
    for spot in (specimen.row, *specimen.menus):
        consider(spot, specimen.own_controls(spot.reach, spot.page))
    while queue and len(specimen.places) < _MAX_PLACES:
        source, wanted = queue.pop(0)
        with expedition.trying(f"follow “{wanted.name}” from {specimen.entity.name}"):
            page = specimen.look(source.reach)
            if link := next((c for c in page.visible if c.href == wanted.href), None):
                click = Move(do="click", target=specimen.aim(source.reach, link)[1])
                specimen.pages.follow([click], item)
                if specimen.pages.tab.traffic.status < 400:
                    page = read_page(specimen.pages.tab)
                    place = Place([*source.reach, click], page, [link.name], specimen.entity.makers, sources=[source])
                    specimen.places.append(place)
                    consider(place, page.controls)
                    if len(place.reach) == 2 and (name := steady_words(link.name)):
                        specimen.entity.pages.append(Subpage(name=name, reach=place.reach))


def _in_a_record(link: Control) -> bool:
    return not link.stands_alone and mentions(link.name, "edit")


def _route(link: Control) -> str:
    """Filters and sort orders are the same page. One script may serve all forms, and then its query says which."""
    is_form = any(mentions(link.name, group) for group in ("create", "edit"))
    words = [value for _, value in parse_qsl(urlsplit(link.href).query) if is_form and value.isalpha()]
    return "/".join([*segments(link.href), *dict.fromkeys([*_routing(link.href), *words])])


def _routing(url: str) -> list[str]:
    return [value for name, value in parse_qsl(urlsplit(url).query) if mentions(name, "routing")]
