"""Observations of where an act has left the browser.

A page is known by two signs, its address and what it holds, and both are compared with the same page as a new browser
context gets it. So a locator that no longer fits is noticed there, and is never taken for having arrived elsewhere.
"""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Locator

from . import fields
from .bounds import WORDS
from .items import MARKER, Item
from .listing import Listing
from .tab import Tab
from .trouble import Blocked
from .views import View, quoted

if TYPE_CHECKING:
    from .pages import Form

_GONE = (404, 410)


def is_error_page(status: int) -> bool:
    return status in _GONE or status >= 500


def caption(tab: Tab) -> str:
    """The title and the main heading, less what changes with the data."""
    return " ".join(re.sub(r"\d", "", MARKER.sub("", tab.probe("caption"))).split())


def leads_to(url: str, page: str) -> bool:
    """Whether an address is that page's. It may say more, and the way back and tokens are no part of a page's own."""

    def parts(address: str) -> tuple[tuple[str, str], set[tuple[str, str]]]:
        whole = urlsplit(address)
        route, _, more = whole.fragment.partition("?")
        query = parse_qsl(f"{whole.query}&{more}")
        own = {one for one in query if not (re.search("[/=]", one[1]) or re.search(WORDS["token"], one[0], re.I))}
        return (whole.path.rstrip("/"), route.strip("!/") if "/" in route else ""), own

    (here, said), (there, needed) = parts(url), parts(page)
    return here == there and needed <= said


class Arrival(View):
    def __init__(self, listing: Listing) -> None:
        """`listing` is the page as it is now, read as if it were the list."""
        super().__init__(listing.tab)
        self._listing = listing

    def is_sound(self) -> bool:
        """Whether the application answered the act with something else than an error page."""
        if self.tab.browsing.tampering == "divert":
            self._stand_in(500)
        status = max([self.tab.traffic.status, *(one for one in self.tab.traffic.write_statuses[-1:] if one >= 500)])
        said = f"The browser is at {self.tab.page.url}, and the application answered {status}."
        return self.report(not is_error_page(status), said, said)

    def is_form(self, controls: Mapping[str, Locator], expected: "Form", item: Item) -> bool:
        """Whether this is that form, and holds what that one does in each field where the record has a marker."""
        keys = [key for key in expected.controls if item.markers(key)]
        if not keys:
            raise Blocked("the form has no field by which one record could be told from another")
        wanted = {key: fields.read(expected.tab, expected.controls[key], "") for key in keys}
        self._divert()

        def difference() -> str:
            for key in keys:
                if not controls[key].count():
                    return f"It has no field {quoted(key)}."
                if (found := fields.read(self.tab, controls[key], "")) != wanted[key]:
                    return f"Its field {quoted(key)} holds {quoted(str(found))}, not {quoted(str(wanted[key]))}."
            return ""

        if self.soon(lambda: not difference()):
            return self._verdict(leads_to(self.tab.page.url, expected.tab.page.url), True)
        return self.report(False, "", f"{self._where()} {difference()}")

    def is_list(self, expected: Listing, *, narrowed: bool = False) -> bool:
        """Whether this is that list. One that is `narrowed` may have no row left to be known by."""
        address, title = expected.tab.page.url, caption(expected.tab)
        rows = set(expected.texts())
        self._divert()

        def has_its_rows() -> bool:
            shown = self._listing.rows.evaluate_all("rows => rows.filter(__probe.visible).map(__probe.text)")
            return bool(rows.intersection(shown)) or ((narrowed or not rows) and caption(self.tab) == title)

        holds, there = self.soon(has_its_rows), leads_to(self.tab.page.url, address)
        if holds != there and caption(self.tab) != title:  # Other pages list records too, or share a list's path.
            holds = there = False
        return self._verdict(there, holds)

    def is_at_screen(self, address: str, *signs: str) -> bool:
        self._divert()
        url = self.tab.browsing.settings.absolute(address.replace("{username}", self.tab.username))
        there = self.soon(lambda: leads_to(self.tab.page.url, url))
        return self._verdict(there, self.soon(lambda: self._has(*signs)) if signs else self.tab.page.url == url)

    def is_unmoved(self) -> bool:
        """Whether this is the page on which the act was done."""
        address, title = self.tab.acted_on
        self._divert()
        return self._verdict(leads_to(self.tab.page.url, address), caption(self.tab) == title)

    def is_narrowed(self, whole: Listing, outsider: Item, sought: str = "") -> bool:
        """Whether the list leaves out a record that the whole list has. A search must also still be spelt out."""
        if self.tab.browsing.tampering == "divert":
            self.tab.open(whole.tab.page.url)
        whole.still_shows(outsider)
        if not self._listing.lacks(outsider):
            return False
        if sought and not (self._has(sought) or sought in self.tab.page.url):
            raise Blocked("the list has fewer records, and nothing on the page says that the search is why")
        return True

    def _verdict(self, same_address: bool, same_content: bool) -> bool:
        if self.tab.probe("asksToSignIn"):
            raise Blocked("the application asks to sign in again")
        if same_address != same_content and not self.tab.browsing.tampering:
            alike = "address" if same_address else "content"
            raise Blocked(f"{self.tab.page.url} is like that page only in its {alike}, and a person must judge it")
        return self.report(same_address and same_content, self._where(), self._where())

    def _where(self) -> str:
        return f"The browser is at {self.tab.page.url}, titled {quoted(self.tab.page.title())}."

    def _divert(self) -> None:
        """The sabotage that sends the browser elsewhere: to the first page, or away from it."""
        if self.tab.browsing.tampering == "divert":
            before = self.tab.page.url
            self.tab.try_open("")
            if leads_to(self.tab.page.url, before) or leads_to(before, self.tab.page.url):
                self._stand_in(200)

    def _stand_in(self, status: int) -> None:
        url = f"{self.tab.browsing.settings.site}/surveyor-elsewhere"
        page = "<title>Elsewhere</title><h1>Elsewhere</h1>"
        self.tab.page.route(url, lambda route: route.fulfill(status=status, content_type="text/html", body=page))
        self.tab.try_open(url)
