"""Reading a list row by row, and acting on one exact row. Another may show the same marker, and be somebody's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Locator

from ....core.appmap import Entity, Target
from ....sensors.support import Item, Tab
from ....sensors.support.items import MARKER
from ....sensors.support.listing import MAX_PAGES
from ....sensors.support.trouble import Blocked
from ..live import LivePages
from ..places import has_id, segments

_PREFIX = MARKER.pattern[:3]
_READ = """rows => rows.map(row => {
  const { all, visible, textNodes, tidy } = __probe;
  const roots = [row, ...all("*", row).map(part => part.shadowRoot).filter(Boolean)];
  const isData = node => /svq/i.test(node.data) || !node.parentElement?.closest("button, select, summary");
  const typed = all("input[type=text], input:not([type]), textarea", row).filter(visible).map(field => field.value);
  const texts = [...roots.flatMap(textNodes).filter(isData).map(node => node.data), ...typed];
  return visible(row) ? texts.map(tidy).filter(Boolean) : null;
})"""
_LINK = "links => links.slice(0, 1).flatMap(link => [__probe.tidy(link.textContent), link.href || ''])"


class EndlessList(Blocked):
    pass


@dataclass(frozen=True)
class Row:
    texts: list[str]
    link: str = ""
    address: str = ""
    bare: bool = False
    """Whether it is the only row, and has nothing to click."""

    @property
    def whereabouts(self) -> tuple[str, ...]:
        """Its address, less what a list adds to it, such as the way back to a filter."""
        query = parse_qsl(urlsplit(self.address).query) if not has_id(self.address.partition("?")[0]) else []
        return *segments(self.address), *(value for _, value in query if has_id(f"/{value}"))

    @property
    def markers(self) -> tuple[str, ...]:
        return tuple(marker.lower() for marker in MARKER.findall(" ".join(self.texts)))


class RowPages(LivePages):
    def __init__(self, tab: Tab, entity: Entity, parent: Item | None) -> None:
        super().__init__(tab, entity.listing, parent)
        self._search = entity.listing.search
        self._wanted: tuple[Target | None, Callable[[Row], bool]] = None, lambda _: False
        self._found: Locator | None = None

    def show(self, view: Target | None) -> bool:
        """The list as it opens, under a filter, or searched for markers. An empty list may hide its filters."""
        self.listing()
        if view is None:
            return True
        if not (control := self.locate(view)).first.is_visible():
            return False
        if view == self._search:
            self.tab.search(control, _PREFIX)
        elif not control.evaluate("control => __probe.selected(control)"):
            self.tab.click(control)
        return True

    def walk(self) -> Iterator[tuple[int, Row]]:
        """The rows from here to the last page, each with its place on the page that is then showing."""
        listing, before = self.on_screen(), list[list[str] | None]()
        for number in range(2, MAX_PAGES + 2):
            here = listing.rows.evaluate_all(_READ)
            if here == before:
                return
            known = len(before) if here[: len(before)] == before else 0  # A list may grow instead of turning.
            for index, texts in enumerate(before := here):
                if texts and index >= known:
                    yield index, self._row(index, texts, alone=len(here) == 1)
            if not listing.turn(number):
                return
        raise EndlessList(f"it has more than {MAX_PAGES} pages")

    def _row(self, index: int, texts: list[str], *, alone: bool) -> Row:
        row = self.on_screen().rows.nth(index)
        if not MARKER.search(" ".join(texts)):
            return Row(texts, bare=alone and not row.locator("a, button, input").count())
        link = self.link(row)
        text, address = (link.evaluate_all(_LINK) if link else None) or ("", "")
        return Row(texts, text, address if address.startswith("http") and not address.endswith("#") else "")

    def aim(self, view: Target | None, is_it: Callable[[Row], bool]) -> None:
        """From now on, the record's row is the one that this says it is."""
        self._wanted, self._found = (view, is_it), None

    def find_row(self, item: Item) -> Locator:
        view, is_it = self._wanted
        self.show(view)
        for index, row in self.walk():
            if is_it(row):
                # If the list shifts meanwhile, this finds nothing rather than a neighbour.
                marked = re.compile(row.markers[0], re.IGNORECASE)
                self._found = self.on_screen().rows.nth(index).filter(has_text=marked)
                return self._found
        raise Blocked("it is no longer in its list")

    def row(self, item: Item) -> Locator:
        return self._found or self.find_row(item)
