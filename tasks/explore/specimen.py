"""One of the explorer's own records, and the pages that are about it. Experiments touch nothing else."""

from dataclasses import dataclass, field
from functools import cached_property

from ...core.appmap import Entity, Move, Target
from ...sensors.locators import steady_words
from ...sensors.page import Control, Snapshot, read_page
from ...sensors.support import Item
from ...sensors.support.items import MARKER
from .expedition import Expedition
from .live import LivePages
from .places import Place, is_about

_WHOLE_ROW = Target(by="css", value=":scope", scope="row", words="the row")


@dataclass
class Specimen:
    expedition: Expedition
    entity: Entity
    pages: LivePages
    item: Item
    twin: Item
    places: list[Place] = field(default_factory=list)
    """Its own page first, if it has one."""
    menus: list[Place] = field(default_factory=list)
    """Those in its row and on its page, opened."""
    inherited: frozenset[str] = frozenset()
    """The names of controls on its parent's page, which may stand on its own page too and still be the parent's."""

    @cached_property
    def row(self) -> Place:
        """Its list, as it was before any experiment."""
        return Place(reach := [Move(do="list")], self.look(reach))

    def renew(self) -> None:
        """An experiment may take the record off the list, by closing it for one. Then another takes its place."""
        if not self.pages.listing().has(self.item):
            self.item = self.pages.create(self.entity.create)
            self.pages.confirm(self.item)

    def look(self, reach: list[Move], item: Item | None = None) -> Snapshot:
        self.pages.tab.showing = None
        if self.is_menu(reach):
            self.pages.follow(reach[:-1], item or self.item)
            read_page(self.pages.tab)  # So that the next reading can tell what the menu brought up.
            self.pages.follow(reach[-1:], item or self.item)
        else:
            self.pages.follow(reach, item or self.item)
        return read_page(self.pages.tab, self.entity.listing.rows) if on_list(reach) else read_page(self.pages.tab)

    def tools(self, *, anew: bool = True) -> list[Control]:
        """The controls around the list."""
        if anew:
            self.pages.listing()
        page = read_page(self.pages.tab, self.entity.listing.rows)
        return [c for c in page.visible if not c.row and not c.in_heading_cell and not MARKER.search(c.name)]

    @property
    def spots(self) -> list[list[Move]]:
        """Where the controls that act on it are likeliest: its row, its page, and their menus."""
        return [[Move(do="list")], *(place.reach for place in (*self.places[:1], *self.menus))]

    def is_menu(self, reach: list[Move]) -> bool:
        return any(menu.reach == reach for menu in self.menus)

    def own_controls(self, reach: list[Move], page: Snapshot, item: Item | None = None) -> list[Control]:
        if self.is_menu(reach):
            own, other = (self.twin, self.item) if item is self.twin else (self.item, self.twin)
            # A menu in the page's frame may serve the whole site, so there only links to this record count.
            return [c for c in page.visible if c.appeared and (not c.in_chrome or is_about(c.href, own, other))]
        if on_list(reach):  # What is hidden in a row comes up on hovering, unless it is in a menu.
            in_menus = {steady_words(c.name) for menu in self.menus for c in menu.page.visible if c.appeared}
            in_row = [control for control in page.controls if control.in_row_of(item or self.item)]
            return [control for control in in_row if control.visible or steady_words(control.name) not in in_menus]
        return [control for control in page.visible if not control.in_chrome and control.name not in self.inherited]

    def aim(self, reach: list[Move], control: Control, item: Item | None = None) -> tuple[list[Move], Target]:
        """A target for a control, and the hovering that it needs to appear."""
        item = (item or self.item) if on_list(reach) else None
        hover = [Move(do="hover", target=_WHOLE_ROW)] if item and not control.visible else []
        self.pages.follow(hover, item)
        return hover, self.pages.describe(control, item)


def on_list(reach: list[Move]) -> bool:
    return len(reach) == 1 and reach[0].do == "list"


def marked_text() -> Target:
    return Target(
        by="text", value="", name=MARKER.pattern, name_is_pattern=True, nth=0, scope="row", words="the record"
    )
