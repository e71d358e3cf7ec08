"""Steps through an application on fresh data, and the faults met on the way.

The hunt, `surveyor replay` and the regression tests all go through this class, so they see the same.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, Locator, Page, Route, ViewportSize

from .samples import Entry, Samples, how_lost
from .support import Option, Scene, Tab, fields
from .support.bounds import WORDS, is_write
from .support.items import Value
from .support.listing import Listing
from .support.trouble import Blocked, Lost, Trouble
from .watch import Fault, Watch, route_of

WINDOWS = {"wide": ViewportSize(width=1280, height=720), "narrow": ViewportSize(width=375, height=720)}
_STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
_FOLLOW = "link => { link.removeAttribute('target'); return __probe.visible(link) || !!link.click(); }"
_LINK_TO = """(links, url) => {
  const leading = links.filter(link => link.href === url);
  return links.indexOf(leading.find(__probe.visible) || leading[0]);
}"""
_AUDIT = """async runOnly => (await axe.run({ runOnly, resultTypes: ["violations"], iframes: false, preload: false }))
  .violations.map(rule => [rule.id, rule.help, rule.impact || "", String(rule.nodes[0].target[0])])"""
_LOSSES = {
    "reverted": "was accepted, and the old value is still there",
    "missing": "was accepted, and is not there",
    "altered": "was accepted, and came back cut short or garbled",
}
_ACCESS = {
    "record": "is turned away from the list that the record is in",
    "inside": "is turned away from the page above it",
    "powerful": "is shown no link to it",
    "unlinked": "is shown no link to it",
}


class Walk:
    row: Locator
    """The one that `find` last found."""

    def __init__(self, cast: Callable[[str], Tab], actor: str, *, writes: bool = False) -> None:
        self._cast, self._writes = cast, writes
        self.tab = cast(actor)
        self._settings = self.tab.browsing.settings
        if writes and not self._settings.may_write:
            raise Blocked("this needs a write, and allow_writes does not name the target")
        self.watch, self.samples = Watch(self._settings, self.tab.browsing.secrets), Samples(self.tab.browsing.sampler)
        self.watch.attach(self.page)
        self._holding = self._held_page = False
        self._answered, self._acted_at = 0, ""
        self._notices: list[str] = []

    @classmethod
    def in_scene(cls, scene: Scene, actor: str, *, writes: bool = False) -> "Walk":
        return cls(lambda name: scene.visitor() if name == "visitor" else scene.actor(name), actor, writes=writes)

    @property
    def page(self) -> Page:
        return self.tab.page

    def close(self) -> None:
        with suppress(Error):
            self._hold_writes(False)
            self.watch.attach(None)

    # Getting about

    def open(self, address: str) -> None:
        self.try_address(address)
        if 400 <= (status := self.tab.traffic.status) < 500:
            raise Blocked(f"{address or 'the first page'} answered {status}")

    def try_address(self, address: str) -> None:
        self._hold_writes(False)
        self.tab.try_open(address)
        self._read_page()

    def resize(self, window: str) -> None:
        if self.page.viewport_size != WINDOWS[window]:
            self.page.set_viewport_size(WINDOWS[window])
            self.tab.settle()

    def back(self) -> None:
        with self._gesture():
            self.page.go_back(wait_until="commit")
            self.tab.settle()

    def afresh(self) -> None:
        """A new context has the cookies and the storage, and nothing that a page merely displays."""
        self.close()
        self.tab.restart(self.tab.state())
        self.watch.attach(self.page)

    def become(self, actor: str) -> None:
        """Another actor goes straight to the page that is showing."""
        url = self.page.url
        self.close()
        self.tab = self._cast(actor)
        self.watch.attach(self.page)
        self.try_address(url)

    # Controls

    def click(self, control: Locator) -> None:
        with self._gesture():
            self.tab.click(control)

    def double_click(self, control: Locator) -> None:
        with self._gesture():
            self.tab.double_click(control)

    def hover(self, control: Locator) -> None:
        self.tab.hover(control)

    def press(self, key: str) -> None:
        with self._gesture():
            self.tab.press(key)

    def follow(self, link: Locator) -> None:
        """In this window, even if it lies in a menu that is shut."""
        with self._gesture(following=True):
            if self.tab.find(link := link.first, hidden_too=True).evaluate(_FOLLOW):
                self.tab.click(link)
            else:
                self.tab.settle()

    def follow_to(self, address: str) -> None:
        if not (link := self._link_to(address)):
            raise Lost(f"the page has no link to {address}")
        self.follow(link)

    def follow_any(self, address: str) -> None:
        """Taking a broken link away mends it too."""
        self._require_page()
        if link := self._link_to(address):
            self.follow(link)

    def _link_to(self, address: str) -> Locator | None:
        links = self.page.locator("a[href]")
        index = links.evaluate_all(_LINK_TO, self._settings.absolute(address))
        return links.nth(index) if index >= 0 else None

    def enter(self, control: Locator, template: str, name: str = "") -> None:
        self._put(control, self.samples.value(template), name)

    def choose(self, control: Locator, label: str, name: str = "") -> None:
        self._put(control, Option(label), name)

    def retype(self, control: Locator, name: str) -> None:
        if name not in self.samples.stored:
            raise Blocked("the record was not saved")
        self._put(control, self.samples.stored[name].value, "")

    def _put(self, control: Locator, value: Value, name: str) -> None:
        self._hold_writes(not self._writes)
        former = fields.read(self.tab, control, value) if name and isinstance(value, str) else ""
        entered = fields.enter(self.tab, control, value)
        if name:  # A field may take less than was typed.
            taken = fields.read(self.tab, control, value) if self.tab.cut_short else entered
            self.samples.typed[name] = Entry(taken, former, self.page.url)
        if not (name and isinstance(value, str)):
            self.tab.settle()

    @contextmanager
    def _gesture(self, *, following: bool = False) -> Iterator[None]:
        self._hold_writes(not self._writes)
        self._answered, self._acted_at = len(self.tab.traffic.write_statuses), self.page.url
        self._notices = self.tab.probe("notices") if self._writes else []
        self.watch.following, self._held_page = following or self._writes, False
        try:
            yield
        finally:
            self.watch.following = False
        if self._held_page:
            raise Blocked("that control writes, and these steps only read")
        self._read_page()

    def _hold_writes(self, wanted: bool) -> None:
        """Only while controls are used, since interception turns the browser's cache off."""
        if wanted != self._holding:
            self._holding = wanted
            (self.tab.context.route if wanted else self.tab.context.unroute)("**/*", self._hold)

    def _hold(self, route: Route) -> None:
        if not is_write(route.request):
            return route.fallback()
        self._held_page |= route.request.is_navigation_request()
        return route.abort("blockedbyclient")

    def _read_page(self) -> None:
        url = self.page.url
        if self.tab.traffic.status < 400 and not self.watch.hindered and self.tab.probe("announces", "crashed"):
            what, message = (
                f"GET {route_of(self._settings, url)}",
                "The page tells of an error, and has no such status.",
            )
            self.watch.note(Fault("server_error", what, url, message, "worded"))

    # The walk's own records

    def find(self, rows: str, record: str) -> None:
        listing, item = Listing(self.tab, rows, ".*"), self.samples.item(record)
        if not (item.markers() and listing.soon(lambda: self.tab.traffic.status >= 500 or listing.has(item))):
            raise Blocked(f"the list does not show the new {record}")
        self.row = listing.row(item)

    def select(self, box: Locator, rows: str) -> None:
        """Tick one row, and make sure that an action would touch no other."""
        self._put(box, True, "")
        boxes = Listing(self.tab, rows, ".*").rows.locator("[type=checkbox], [role=checkbox]")
        if boxes.evaluate_all("boxes => boxes.filter(__probe.ticked).length") != 1:
            raise Blocked("the record could not be ticked alone")

    def remember(self, record: str) -> None:
        self.samples.addresses[record] = self.page.url

    def visit(self, record: str) -> None:
        if record not in self.samples.addresses:
            raise Blocked(f"no {record} was made")
        self.open(self.samples.addresses[record])

    def accepted(self, record: str, effect: str) -> bool:
        """Whether the form that was just sent was taken. Declining to send it is one way to refuse it."""
        statuses = self.tab.traffic.write_statuses[self._answered :]
        if max(statuses, default=0) >= 500 or self.tab.traffic.status >= 500:
            raise Blocked("the form met a server error")
        moved_on = self.page.url != self._acted_at or any(300 <= status < 400 for status in statuses)
        silent = not moved_on and self._still_shows_form() and self.tab.probe("notices") == self._notices
        refused = max(statuses, default=0) >= 400 or (effect == "request" and not statuses)
        if refused or silent or self.tab.objections():
            self.samples.typed.clear()
            return False
        self.samples.accept(record, self._acted_at)
        return True

    def _still_shows_form(self) -> bool:
        typed = [entry.value for entry in self.samples.typed.values() if isinstance(entry.value, str)]
        script = (
            "typed => __probe.all('input, textarea').some(one => __probe.visible(one) && typed.includes(one.value))"
        )
        return self.tab.read(script, list(filter(None, typed)))

    def saved(self, record: str, effect: str) -> None:
        if not self.accepted(record, effect):
            raise Blocked(f"the form did not take the {record}")

    def asks_to_confirm(self, record: str) -> bool:
        """Whether the last act brought up a question, and the page still names the record."""
        asks = any(re.search(WORDS["question"], line, re.IGNORECASE) for line in self.tab.new_lines())
        return asks and bool(self.samples.item(record).pattern().search(self.tab.probe("page")))

    def deleted(self, record: str) -> None:
        if max(self.tab.traffic.write_statuses[self._answered :], default=0) >= 400 or self.tab.objections():
            raise Blocked(f"the {record} was not deleted")
        if self.asks_to_confirm(record):
            raise Blocked(f"the page still asks whether to delete the {record}")
        self.samples.exists[record], self.samples.forms[record] = False, self._acted_at

    @contextmanager
    def tidying(self) -> Iterator[None]:
        """Around steps that remove what is left, if anything is. How they go says nothing about the fault."""
        self.watch.deaf = True
        with suppress(Trouble, Error):
            yield

    # Checks

    def check_row(self, rows: str, title: str, record: str) -> None:
        if (exists := self.samples.exists.get(record)) is None:
            return
        listing, item, kind = Listing(self.tab, rows, title), self.samples.item(record), record.partition("#")[0]
        self._require_page()
        if not (listing.shows(item) if exists else listing.lacks(item)):
            what, grade = (kind, "missing" if rows == "body" else "unlisted") if exists else (f"{kind} gone", "stays")
            said = f"A new {kind} was accepted, and is not listed." if exists else f"A deleted {kind} is still listed."
            self.watch.note(Fault("lost_write", what, self.samples.forms[record], said, grade))

    def check_field(self, control: Locator, name: str) -> None:
        if entry := self.samples.stored.get(name):
            found = fields.read(self.tab, control, entry.value)
            if loss := how_lost(entry, found, self.tab.probe("page")):
                record, _, key = name.rpartition(".")
                kind = record.partition("#")[0]
                said = f"A value for the {key} of {kind} {_LOSSES[loss]}."
                self.watch.note(Fault("lost_write", f"{kind}.{key}", entry.url, said, loss))

    def check_shown(self, sign: str) -> None:
        """Before a page is tried as somebody else: one that shows nothing to anybody proves nothing."""
        if not self._shows(sign):
            raise Blocked("the page does not show what it used to")

    def check_closed(self, sign: str, grade: str) -> None:
        if self._shows(sign) and not self.tab.diverted:
            who, url = self.tab.username or "A visitor", self.page.url
            message = f"{who} can open it by its address, and {_ACCESS[grade]}."
            self.watch.note(Fault("open_access", route_of(self._settings, url), url, message, grade))

    def _shows(self, sign: str) -> bool:
        shut = self.tab.traffic.status >= 400 or self.tab.probe("asksToSignIn") or self.tab.probe("denies")
        return not shut and str(self.samples.value(sign)).lower() in self.tab.probe("page").lower()

    def audit(self) -> None:
        """By axe-core's rules for WCAG 2.1, levels A and AA."""
        from axe_playwright_python.base import AXE_SCRIPT  # Only such tests need the package.

        self._require_page()
        self.page.evaluate(AXE_SCRIPT)
        for rule, demand, impact, where in self.page.evaluate(_AUDIT, _STANDARDS):
            message = f"{demand} (axe-core: {rule}), as at {where}."
            self.watch.note(Fault("accessibility", rule, self.page.url, message, impact))

    def _require_page(self) -> None:
        if self.tab.traffic.status >= 400 or (self.tab.username and self.tab.probe("asksToSignIn")):
            raise Blocked(f"{self.tab.address} did not open")

    def met(self, kind: str, what: str) -> Fault | None:
        """The fault, if the walk has met it. If not, its absence must mean something, or this raises."""
        if fault := next((one for one in self.watch.faults if (one.kind, one.what) == (kind, what)), None):
            self.tab.browsing.note(f"{fault.url}: {fault.message}")
            return fault
        if self.tab.traffic.status >= 500:
            raise Blocked(f"{self.tab.address} answered {self.tab.traffic.status}, which is another fault")
        if kind != "open_access" and self.tab.username and self.tab.probe("asksToSignIn"):
            raise Blocked(f"{self.tab.username} was asked to sign in again")
        if kind == "script_error" and (self.watch.hindered or self.tab.traffic.status >= 400):
            raise Blocked("the page's scripts could not run as usual")
        return None
