"""Sparing an experiment the load of a page that is showing already, just as it came."""

from collections.abc import Callable
from functools import partial

from ...core.appmap import Listing, Move
from ...sensors.support import Item, Tab
from ...sensors.support.views import View
from .live import LivePages

_WATCH = """asked => {
  window.__untouched = asked + location.href;
  for (const kind of ["pointermove", "click", "keydown", "input", "change", "scroll"])
    addEventListener(kind, () => delete window.__untouched, { capture: true, once: true });
}"""
_TAKE_UP = "asked => window.__untouched === asked + location.href && delete window.__shown"  # As if never read.


class ThriftyPages(LivePages):
    """One experiment often ends on the page with which the next begins. Reading back is done `afresh`, and loads."""

    def __init__(self, tab: Tab, listing: Listing | None = None, parent: Item | None = None) -> None:
        super().__init__(tab, listing, parent)
        self._writes_at_load = -1

    def follow(self, moves: list[Move], item: Item | None = None) -> None:
        for move in moves:
            if move.do == "open":
                self._arrive(move.text, partial(self.tab.open, move.text))
            else:
                super().follow([move], item)

    def reach_list(self) -> None:
        if self._listing and len(reach := self._listing.reach) > 1:
            self._arrive(f"{self.parent and self.parent.address} {reach}", partial(super().follow, reach))
        else:
            super().reach_list()

    def visit(self, item: Item) -> View:
        if not item.address:
            return super().visit(item)
        self._arrive(item.address, partial(self.tab.open, item.address))
        return View(self.tab)

    def _arrive(self, way: str, go: Callable[[], None]) -> None:
        """The first page after a write may hold a notice of it, and what is done in a frame goes unseen."""
        tab, ledger = self.tab, self.tab.browsing.writes
        writes = ledger.for_samples + ledger.for_others + len(ledger.unasked)
        asked, is_calm = f"{writes} {way} ", writes == self._writes_at_load
        if is_calm and len(tab.page.frames) == 1 and tab.read(_TAKE_UP, asked):
            return
        self._writes_at_load = writes
        go()
        if is_calm:
            tab.read(_WATCH, asked)
