"""Observations. Each says what it saw; one that cannot see raises, so that blindness is never taken for absence."""

import re
import time
from collections.abc import Callable
from typing import TypeVar

from playwright.sync_api import Locator

from .bounds import WORDS
from .items import MARKER, Item
from .tab import Tab
from .trouble import Blocked, Lost, Unreachable

T = TypeVar("T")
PATIENCE_S = 1.2
MAX_PAGES = 25


class View:
    """The page that a tab is showing."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    def soon(self, holds: Callable[[], T]) -> T:
        """Look again for a moment before giving up, since a page may draw late."""
        deadline = time.monotonic() + PATIENCE_S
        while not (result := holds()) and time.monotonic() < deadline:
            self.tab.page.wait_for_timeout(100)
        return result

    def report(self, seen: bool, if_so: str, if_not: str) -> bool:
        self.tab.browsing.note(if_so if seen else if_not)
        return seen

    def conceal(self, *values: str) -> None:
        """The sabotage that removes a shown value."""
        if self.tab.browsing.tampering == "conceal":
            for value in values:
                self.tab.probe("conceal", value)

    def says(self, *texts: str) -> bool:
        self.conceal(*texts)
        seen = self.soon(lambda: self._has(*texts))
        return self.report(seen, f"The page shows {_quoted(*texts)}.", f"The page does not show {_quoted(*texts)}.")

    def shows(self, item: Item, *keys: str) -> bool:
        return self.says(*item.markers(*keys))

    def says_in_one_line(self, *texts: str) -> bool:
        self.conceal(*texts)
        words = [re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE) for text in texts]
        line = self.soon(lambda: next((ln for ln in self.tab.probe("lines") if all(w.search(ln) for w in words)), ""))
        return self.report(bool(line), f"A line reads {_quoted(line)}.", f"No line holds {_quoted(*texts)}.")

    def reveals(self, item: Item) -> bool:
        """Whether anything of the record is on the page. An error page that repeats the address reveals nothing."""
        self._require_answer()
        status, url = self.tab.traffic.status, self.tab.page.url.lower()
        telling = [marker for marker in item.markers() if status < 400 or marker not in url]
        self.conceal(*telling)
        refused = status >= 400
        seen = any(map(self._has, telling)) if refused else self.soon(lambda: any(map(self._has, telling)))
        return self.report(
            seen, f"The page (status {status}) shows the record.", f"{self._refusal()} shows nothing of it."
        )

    def refuses(self) -> bool:
        """Whether the application turned the actor away: by status, by sending them elsewhere, or in words."""
        self._require_answer()
        refused = self.tab.traffic.status >= 400 or self.tab.diverted or self.tab.probe("asksToSignIn")
        refused = refused or self.tab.probe("denies")
        return self.report(refused, f"{self._refusal()} is a refusal.", "The page opens.")

    def require_refusal(self) -> None:
        if not self.refuses():
            raise Blocked(
                "the list opens for this actor, without the record; a person must judge whether that is allowed"
            )

    def is_screen(self, *signs: str) -> bool:
        """Whether this is the screen with these texts. If it is neither that nor a refusal, nobody can say."""
        self._require_answer()
        self.conceal(*signs)
        shut = self.tab.traffic.status >= 400 or self.tab.probe("asksToSignIn")
        if not shut and self.soon(lambda: self._has(*signs)):
            return self.report(True, f"The page shows {_quoted(*signs)}.", "")
        if not (self.refuses() or self.tab.browsing.tampering):
            raise Lost(f"the page opens, but does not show {_quoted(*signs)}")
        return False

    def is_at(self, address: str) -> bool:
        there = self.tab.address == address.replace("{username}", self.tab.username) and not self.tab.probe(
            "asksToSignIn"
        )
        self.tab.browsing.note(f"The browser is at {self.tab.page.url}, titled {_quoted(self.tab.page.title())}.")
        return there

    def asks_to_sign_in(self) -> bool:
        self._require_answer()
        asks = self.tab.probe("asksToSignIn") or self.tab.probe("offersToSignIn")
        if not asks and self.tab.traffic.status >= 400:
            raise Lost(f"{self.tab.address or 'the first page'} answered {self.tab.traffic.status}")
        where = self.tab.address or "The first page"
        return self.report(asks, f"{where} asks to sign in.", f"{where} opens without asking to sign in.")

    def objects(self, *words: str) -> bool:
        """Whether the last act brought up an error message. One in other words than expected settles nothing."""
        self.conceal(*self.tab.objections())
        said = " ".join(self.soon(self.tab.objections))
        if said and not all(word.lower() in said.lower() for word in words):
            raise Blocked(f"the message is {_quoted(said[:200])}, and a person must judge whether that says the same")
        return self.report(bool(said), f"The page objects: {_quoted(said[:200])}.", "No error message appeared.")

    def asks_for_confirmation(self) -> bool:
        asked = self.tab.dialogs + [line for line in self.tab.new_lines() if re.search(WORDS["question"], line, re.I)]
        return self.report(bool(asked), f"It asks: {_quoted(*asked[:1])}.", "It asks nothing.")

    def has_focus(self, control: Locator) -> bool:
        self.tab.find(control)
        if self.tab.browsing.tampering == "conceal":
            control.blur()
        seen = self.soon(lambda: control.evaluate("field => field.matches(':focus')"))
        return self.report(seen, "The field has the focus.", "The field does not have the focus.")

    def is_empty(self, control: Locator) -> bool:
        seen = self.soon(lambda: not self.tab.find(control).input_value())
        return self.report(seen, "The field is empty.", f"The field holds {_quoted(control.input_value())}.")

    def is_selected(self, control: Locator) -> bool:
        seen = self.soon(lambda: self.tab.find(control).evaluate("control => __probe.selected(control)"))
        name = _quoted(control.inner_text())
        return self.report(seen, f"{name} is marked as selected.", f"{name} is not marked as selected.")

    def displays(self, control: Locator) -> bool:
        return self.report(self.soon(control.first.is_visible), "It is visible.", "It is hidden.")

    def hides(self, control: Locator) -> bool:
        return self.report(self.soon(control.first.is_hidden), "It is hidden.", "It is visible.")

    def reads(self, control: Locator, pattern: str) -> bool:
        def text() -> str:
            return " ".join(self.tab.find(control, hidden_too=True).inner_text().split())

        seen = bool(self.soon(lambda: re.search(pattern, text(), re.IGNORECASE)))
        return self.report(seen, f"It reads {_quoted(text())}.", f"It reads {_quoted(text())}.")

    def _has(self, *texts: str) -> bool:
        page = self.tab.probe("page").lower()
        return bool(texts) and all(text.lower() in page for text in texts)

    def _require_answer(self) -> None:
        if self.tab.traffic.status >= 500:
            raise Unreachable(f"{self.tab.address} answered {self.tab.traffic.status}")

    def _refusal(self) -> str:
        return "The sign-in page" if self.tab.probe("asksToSignIn") else f"The page (status {self.tab.traffic.status})"


class Listing(View):
    """A list of records, over all its pages. Only its rows count: a success message is no evidence."""

    def __init__(self, tab: Tab, rows: str, title: str) -> None:
        super().__init__(tab)
        self._rows = rows
        self._title = title
        self._first_page = tab.page.url
        self._turned = False

    def texts(self, until: Item | None = None) -> list[str]:
        """The text of each row. With `until`, it stops at the page that has that record."""
        if self._turned:
            self.tab.open(self._first_page)
        found: list[str] = []
        for number in range(2, MAX_PAGES + 2):
            here = self.tab.page.locator(self._rows).evaluate_all(
                "rows => rows.filter(__probe.visible).map(__probe.text)"
            )
            self._turned = number > 2
            if self._turned and here == found[-len(here) :]:
                return found
            found += here
            if (until and _matching(here, until)) or not (following := self.tab.probe("nextPage", number)):
                return found
            self.tab.open(following)
        raise Blocked(f"the list has more than {MAX_PAGES} pages")

    def row(self, item: Item) -> Locator:
        return self.tab.page.locator(self._rows).filter(has_text=re.compile("|".join(item.markers()), re.I)).first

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
            return self.report(True, f"A row reads {_quoted(found[0][:160])}.", "")
        texts = self.texts()
        if other := _matching(texts, item):
            return self.report(False, "", f"Its row reads {_quoted(other[0][:160])}, without {_quoted(*wanted)}.")
        self._require_rows(texts, item)
        return self.report(False, "", f"None of the {len(texts)} rows shows {_quoted(*item.markers()[:1])}.")

    def lacks(self, item: Item, *keys: str) -> bool:
        """Whether no row shows the record, or these fields of it."""
        markers = item.markers(*keys)

        def rows() -> list[str]:
            return [row for row in self.texts() if any(marker in row.lower() for marker in markers)]

        if not markers:
            raise Blocked("the record has no marker by which it could be missed")
        if self.soon(lambda: not rows()):
            return self.report(True, f"No row shows {_quoted(*markers[:1])}.", "")
        return self.report(False, "", f"A row reads {_quoted(*(row[:160] for row in rows()[:1]))}.")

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

    def position(self, item: Item, end: str) -> bool:
        """Whether the record is the `first` or the `last` row."""
        texts = self.texts()
        self._require_rows(texts, item)
        places = [number for number, row in enumerate(texts, 1) if _matching([row], item)]
        self.tab.browsing.note(f"It is row {places[0]} of {len(texts)}." if places else "It is not in the list.")
        return (1 if end == "first" else len(texts)) in places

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
    return [row for row in rows if any(marker in row.lower() for marker in item.markers())]


def _quoted(*texts: str) -> str:
    return " and ".join(f"“{text}”" for text in texts)
