"""One of the explorer's own records, and the pages that are about it. Experiments touch nothing else."""

from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from ...core.appmap import Entity, Move, Target
from ...core.words import mentions
from ...sensors.page import Control, Snapshot, read_page
from ...sensors.support import Item
from ...sensors.support.items import MARKER
from .expedition import Expedition
from .live import LivePages
from .places import Place, may_follow, segments

_MAX_PLACES = 16
_PROMISING = ("create", "edit", "people", "history")


@dataclass
class Specimen:
    expedition: Expedition
    entity: Entity
    pages: LivePages
    item: Item
    twin: Item
    places: list[Place] = field(default_factory=list)
    """Its own page first, if it has one."""
    inherited: frozenset[str] = frozenset()
    """The names of controls on its parent's page, which may stand on its own page too and still be the parent's."""

    def renew(self) -> None:
        """An experiment may take the record off the list, by closing it for one. Then another takes its place."""
        if not self.pages.listing().has(self.item):
            self.item = self.pages.create(self.entity.create)
            self.pages.confirm(self.item)

    def look(self, reach: list[Move], item: Item | None = None) -> Snapshot:
        self.pages.tab.showing = None
        self.pages.follow(reach, item or self.item)
        return self.read(reach)

    def read(self, reach: list[Move]) -> Snapshot:
        return read_page(self.pages.tab, self.entity.listing.rows) if on_list(reach) else read_page(self.pages.tab)

    @property
    def spots(self) -> list[list[Move]]:
        """Where its controls may be: its row, then its pages."""
        return [[Move(do="list")], *(place.reach for place in self.places)]

    def own_controls(self, reach: list[Move], page: Snapshot, item: Item | None = None) -> list[Control]:
        if on_list(reach):
            return [control for control in page.controls if control.in_row_of(item or self.item)]
        return [control for control in page.visible if not control.in_chrome and control.name not in self.inherited]

    def aim(self, reach: list[Move], control: Control, item: Item | None = None) -> tuple[list[Move], Target]:
        """A target for a control, and the hovering that it needs to appear."""
        item = (item or self.item) if on_list(reach) else None
        hover = [Move(do="hover", target=marked_text())] if item and not control.visible else []
        self.pages.follow(hover, item)
        return hover, self.pages.describe(control, item)


def on_list(reach: list[Move]) -> bool:
    return len(reach) == 1 and reach[0].do == "list"


def marked_text() -> Target:
    return Target(
        by="text", value="", name=MARKER.pattern, name_is_pattern=True, nth=0, scope="row", words="the record"
    )


def learn_link(specimen: Specimen) -> None:
    """The link in a row that leads to the record's own page: one whose address differs from row to row."""
    reach = [Move(do="list")]
    page = specimen.look(reach)
    others = {control.href for control in page.controls if not control.in_row_of(specimen.item)}
    links = [
        link
        for link in specimen.own_controls(reach, page)
        if link.visible
        and may_follow(specimen.expedition, link)
        and link.href not in others
        and not _is_anchor(link.href, page.url)
    ]
    if link := min(links, key=lambda link: not MARKER.search(link.name), default=None):
        specimen.entity.listing.link = specimen.pages.describe(link, specimen.item)
        for item in (specimen.item, specimen.twin):
            specimen.pages.confirm(item)


def _is_anchor(url: str, here: str) -> bool:
    return segments(url) == segments(here) and urlsplit(url).query == urlsplit(here).query


def map_places(specimen: Specimen) -> None:
    """Visit the pages whose addresses name this record, the promising ones first."""
    if not specimen.item.address:
        return
    expedition, item = specimen.expedition, specimen.item
    home = [Move(do="record")]
    specimen.places.append(Place(home, specimen.look(home), actors=specimen.entity.makers))
    shown = specimen.pages.tab.probe("page").lower()
    specimen.entity.page_fields = [key for key in item.values if any(m in shown for m in item.markers(key))]
    seen = {_route(item.address)}
    queue: list[tuple[Place, Control]] = []

    def consider(source: Place, controls: list[Control]) -> None:
        for link in controls:
            about = link.visible and may_follow(expedition, link) and _is_about(link.href, item, specimen.twin)
            near = len(source.reach) == 1 or any(mentions(link.name, group) for group in _PROMISING)
            if about and near and len(source.reach) < 4 and _route(link.href) not in seen:
                seen.add(_route(link.href))
                queue.append((source, link))
        queue.sort(key=lambda entry: not any(mentions(entry[1].name, group) for group in _PROMISING))

    consider(specimen.places[0], specimen.places[0].page.controls)
    row = Place([Move(do="list")], specimen.look([Move(do="list")]))
    consider(row, specimen.own_controls(row.reach, row.page))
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


def _route(url: str) -> str:
    """Filters and sort orders are the same page; a query that names an action is another."""
    naming = [value for name, value in parse_qsl(urlsplit(url).query) if mentions(name, "routing")]
    return "/".join([*segments(url), *naming])


def _is_about(url: str, item: Item, twin: Item) -> bool:
    """Whether an address holds the part by which this record's address differs from its twin's."""
    own, other = segments(item.address), segments(twin.address)
    if own != other:
        length = next((index for index, pair in enumerate(zip(own, other, strict=False)) if pair[0] != pair[1]), 0) + 1
        path = segments(url)
        # The verb may stand before the id, as in /books/show/7 and /books/edit/7.
        verb_first = length == len(own) == len(path) > 2 and (path[: length - 2], path[-1]) == (
            own[: length - 2],
            own[-1],
        )
        return path[:length] == own[:length] or (verb_first and mentions(path[-2], "edit") != mentions(own[-2], "edit"))
    telling = set(parse_qsl(urlsplit(item.address).query)) - set(parse_qsl(urlsplit(twin.address).query))
    return bool(telling) and telling <= set(parse_qsl(urlsplit(url).query))
