"""Observations of a list of records."""

import re

from playwright.sync_api import Locator

from .frames import select
from .items import MARKER, Item
from .tab import Tab
from .trouble import Blocked, Lost
from .views import View, called, quoted

MAX_PAGES = 25
_SCROLL = """async rows => {
  if (!(rows.at(-1)?.getBoundingClientRect().bottom > innerHeight)) return false;
  rows.at(-1).scrollIntoView();
  await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  return true;
}"""


class Listing(View):
    """A list of records, over all its pages. Only its rows count: a success message is no evidence."""

    def __init__(self, tab: Tab, rows: str, title: str) -> None:
        super().__init__(tab)
        self._rows = rows
        self._title = title
        self._first_page = tab.page.url
        self._turned = False
        self._clicked = 0

    def texts(self, until: Item | None = None) -> list[str]:
        """The text of each row. With `until`, it stops at the page that has that record."""
        found, turns = self._read(until), self.tab.browsing.bounds.turns
        if turns.in_company and (self._turned or self._clicked) and not (until and _matching(found, until)):
            with turns.keeping_still():  # Another test's write may have moved a row to a page that had been read.
                return self._read(until)
        return found

    def _read(self, until: Item | None) -> list[str]:
        self._rewind()
        found: list[str] = []
        last: list[str] = []
        for number in range(2, MAX_PAGES + 2):
            here = self.rows.evaluate_all("rows => rows.filter(__probe.visible).map(__probe.text)")
            if number > 2 and here == last:
                return found
            found += here[len(last) :] if here[: len(last)] == last else here  # A list may grow instead of turning.
            last = here
            if until and _matching(here, until):
                return found
            if not self.turn(number):
                if total := self.tab.probe("lengthBeyond", len(found)):
                    raise Blocked(f"the list shows {len(found)} of its {total} rows, and no way to the rest was found")
                return found
        raise Blocked(f"the list has more than {MAX_PAGES} pages")

    def turn(self, number: int) -> bool:
        """Go on to the page of this number: by a link, by a button, or by scrolling to the end."""
        if following := self.tab.probe("nextPage", number):
            self._turned = True
            self.tab.open(following)
        elif self._press("next_button"):
            self._clicked += 1
        else:
            return self._scroll()
        return True

    def _press(self, pager: str) -> bool:
        pressed = self.tab.page.evaluate("which => !!__probe.pager(which) && !__probe.pager(which).click()", pager)
        if pressed:
            self.tab.settle()
        return pressed

    def _scroll(self) -> bool:
        before = self.rows.count()
        if self.rows.evaluate_all(_SCROLL):
            self.tab.settle()
        return self.rows.count() > before

    def _rewind(self) -> None:
        if self._turned:
            self.tab.open(self._first_page)
        else:  # Loading it anew would lose a search that only the page's script knows of.
            while self._clicked and self._press("previous_button"):
                self._clicked -= 1
        self._turned, self._clicked = False, 0

    @property
    def rows(self) -> Locator:
        return select(self.tab.page, self._rows or "body")

    def row(self, item: Item) -> Locator:
        return self.rows.filter(has_text=item.pattern()).first

    def has(self, item: Item) -> bool:
        """A look without waiting or reporting. Leaves the page with the record showing."""
        return bool(_matching(self.texts(until=item), item))

    def shows(self, item: Item, *keys: str) -> bool:
        """Whether a row is this record's, and shows these fields of it."""
        self.conceal(*item.markers())
        wanted = item.markers(*keys) if keys else []

        def rows() -> list[str]:
            return [row for row in _matching(self.texts(item), item) if all(m in row.lower() for m in wanted)]

        if found := self.soon(rows):
            return self.report(True, f"A row reads {quoted(found[0][:160])}.", "")
        texts = self.texts()
        if other := _matching(texts, item):
            return self.report(False, "", f"Its row reads {quoted(other[0][:160])}, without {quoted(*wanted)}.")
        self._require_rows(texts, item)
        return self.report(False, "", f"None of the {len(texts)} rows shows {quoted(*item.markers()[:1])}.")

    def lacks(self, item: Item, *keys: str) -> bool:
        """Whether no row shows the record, or these fields of it."""
        markers = item.markers(*keys)

        def rows() -> list[str]:
            return [row for row in self.texts() if item.pattern(*keys).search(row)]

        if not markers:
            raise Blocked("the record has no marker by which it could be missed")
        if self.soon(lambda: not rows()):
            return self.report(True, f"No row shows {quoted(*markers[:1])}.", "")
        return self.report(False, "", f"A row reads {quoted(*(row[:160] for row in rows()[:1]))}.")

    def still_shows(self, witness: Item) -> None:
        """Before an absence is believed: a list that cannot show another record either says nothing."""
        if not self.shows(witness):
            raise Blocked("the list does not show the record that should be there")

    def count(self, *items: Item) -> int:
        """The rows of these records, or all rows."""
        texts = self.texts()
        number = len([row for row in texts if not items or any(_matching([row], item) for item in items)])
        self.tab.browsing.note(f"The list has {number} such row(s)." if items else f"The list has {number} row(s).")
        return number

    def require_one_row(self) -> None:
        """A row that is no sample may be a heading or a total, so it is not held against a search."""
        if self.count() != 1:
            raise Blocked("the results hold further rows, and a person must judge whether they match")

    def use(self, item: Item, name: str) -> None:
        """Click what goes by this name in the record's own row."""
        if self.tab.browsing.tampering != "skip" and not self.has(item):
            raise Blocked("the record is not in the list")
        self.tab.hover(self.row(item))
        self.tab.click(called(self.row(item), name).first)

    def position(self, item: Item, end: str) -> bool:
        """Whether the record is the `first` or the `last` row."""
        texts = self.texts()
        self._require_rows(texts, item)
        places = [number for number, row in enumerate(texts, 1) if _matching([row], item)]
        self.tab.browsing.note(f"It is row {places[0]} of {len(texts)}." if places else "It is not in the list.")
        return (1 if end == "first" else len(texts)) in places

    def in_order(self, *items: Item, either_way: bool = False) -> bool:
        self.conceal(*items[0].markers())
        texts = self.texts()
        places = [next((n for n, row in enumerate(texts, 1) if _matching([row], item)), 0) for item in items]
        self.tab.browsing.note(f"They are rows {', '.join(map(str, places))} of {len(texts)}.")
        if not all(places) and not self.tab.browsing.tampering:
            raise Blocked("the list does not show all the records that are to be compared")
        return all(places) and places in (sorted(places), sorted(places, reverse=either_way))

    def only_samples(self) -> bool:
        return all(MARKER.search(row) for row in self.texts())

    def require_only_samples(self) -> None:
        """An action on all rows is safe only if they are all the suite's own."""
        if not self.only_samples():
            raise Blocked("the list holds records that the suite did not make, and this would change them")

    def strikes(self, item: Item) -> bool:
        script = "(row, markers) => markers.some(marker => __probe.struck(row, marker))"
        seen = self.soon(lambda: self.tab.find(self.row(item)).evaluate(script, item.markers()))
        return self.report(seen, "It is struck through.", "It is not struck through.")

    def padding(self, item: Item, key: str) -> list[str]:
        """What stands before and after a value in the page's source, where the eye would see no spaces."""
        self.has(item)
        marker = item.markers(key)[0]
        raw = self.tab.find(self.row(item)).evaluate("(row, marker) => __probe.holding(row, marker)?.data", marker)
        self.tab.browsing.note(f"The text is {raw!r}.")
        return MARKER.split(raw or "")

    def _require_rows(self, texts: list[str], item: Item) -> None:
        if self.tab.probe("asksToSignIn"):
            raise Blocked("the list asks to sign in")
        if not texts and not self.tab.browsing.tampering:
            elsewhere = " ".join(self.tab.probe("lines")).lower()
            searching = any(marker in self.tab.page.url for marker in item.markers())
            if not searching and any(marker in elsewhere for marker in item.markers()):
                raise Lost("the record is on the page, but the list's rows are not where they were")
            if not re.fullmatch(self._title, self.tab.page.title()):
                raise Lost("the page has no rows, and its title is not the list's")


def _matching(rows: list[str], item: Item) -> list[str]:
    return [row for row in rows if item.pattern().search(row)]
