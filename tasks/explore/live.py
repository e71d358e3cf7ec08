"""Page objects that carry out moves as they are learned. Generated page objects make the same calls."""

from collections.abc import Callable
from functools import partial

from playwright.sync_api import Locator

from ...core import appmap
from ...core.appmap import Effect, Listing, Move, Target
from ...sensors.locators import describe, locate
from ...sensors.page import Control
from ...sensors.support import Form, Item, Pages, Tab
from ...sensors.support.trouble import Lost


class LivePages(Pages):
    def __init__(self, tab: Tab, listing: Listing | None = None, parent: Item | None = None) -> None:
        super().__init__(tab, parent)
        self.member: Tab | None = None
        self._listing = listing
        self.rows, self.title = (listing.rows, listing.title) if listing else ("", "")

    def afresh(self) -> "LivePages":
        return LivePages(self.tab.afresh(), self._listing, self.parent)

    def reach_list(self) -> None:
        self.follow(self._listing.reach if self._listing else [])

    def link(self, row: Locator) -> Locator | None:
        return locate(row, self._listing.link) if self._listing and self._listing.link else None

    def box(self, row: Locator) -> Locator:
        assert self._listing and self._listing.selection
        return locate(row, self._listing.selection.box)

    def locate(self, target: Target, item: Item | None = None) -> Locator:
        found = locate(self.row(item) if target.scope == "row" and item else self.page, target)
        return self.beside(found, self.member) if target.scope == "member" and self.member else found

    def describe(self, control: Control, item: Item | None = None) -> Target:
        """Within the record's row, if one is given."""
        target = describe(control, self.row(item), "row") if item else describe(control, self.page)
        if target is None:
            raise Lost(f"no locator finds the control {control.words!r} again")
        return target

    def follow(self, moves: list[Move], item: Item | None = None) -> None:
        for move in moves:
            if move.do == "open":
                self.tab.open(move.text)
            elif move.do == "parent":
                self.visit_parent()
            elif move.do == "press":
                self.tab.press(move.text)
            elif move.do in ("list", "record"):
                assert item
                (self.find_row if move.do == "list" else self.visit)(item)
            elif move.do == "type_name":
                assert item and move.target
                self.type_name(self.locate(move.target, item), item, move.text)
            elif move.do == "choose":
                assert move.target
                self.choose(self.locate(move.target, item), move.text)
            else:
                assert move.target
                getattr(self if move.do == "tick" else self.tab, move.do)(self.locate(move.target, item))

    def bind(self, form: appmap.Form, item: Item | None = None) -> Form:
        """A form that is already open."""
        return Form(
            self.tab,
            {field.key: self.locate(field.target, item) for field in form.fields},
            lambda: self.follow(form.submit[:1], item),
            finish=partial(self.follow, form.submit[1:], item) if form.submit[1:] else None,
            turns={field.key: partial(self.tab.click, self.locate(field.turn)) for field in form.fields if field.turn},
            repeats={field.key: field.repeats for field in form.fields if field.repeats},
        )

    def open_form(self, form: appmap.Form, item: Item | None = None) -> Form:
        self.tab.showing = None
        self.follow(form.reach, item)
        return self.bind(form, item)

    def effect_of(self, act: Callable[[], object]) -> Effect | None:
        """How an act wrote, if it was seen to."""
        sent, stored = len(self.tab.traffic.writes), self.tab.state().get("origins")
        act()
        if len(self.tab.traffic.writes) > sent:
            return "request"
        return "storage" if self.tab.state().get("origins") != stored else None

    def sample(self, form: appmap.Form) -> Item:
        templates = {field.key: field.sample for field in form.fields if field.sample and not field.repeats}
        filled = [field.key for field in form.fields if field.filled and field.key in templates]
        return self.tab.browsing.sampler.item(templates, filled)

    def create(self, form: appmap.Form) -> Item:
        item = self.sample(form)
        self.open_form(form).fill(item).hand_in()
        return item
