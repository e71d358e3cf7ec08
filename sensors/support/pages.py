"""What generated page objects build on."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Self

from playwright.sync_api import Locator, Page

from . import fields
from .arrivals import Arrival, caption, is_error_page
from .files import Downloads
from .items import Item, Option, Value
from .listing import Listing
from .tab import Tab
from .trouble import Avoided, Blocked, Lost, Trouble, Unreachable
from .views import View, called, soon
from .writes import Intent


def _note_place(tab: Tab) -> None:
    tab.acted_on = (tab.page.url, caption(tab))


def _offered(tab: Tab, name: str) -> Locator:
    if not soon(tab, (found := called(tab.page, name)).count, tab.browsing.find_ms / 1000):
        raise Lost(f"the page has no button or link “{name}”")
    return found


@contextmanager
def writing(tab: Tab, by_request: bool) -> Iterator[None]:
    """Around an act that changes something. If it didn't go as learned, a red check after it proves no defect."""
    if not tab.browsing.settings.may_write:
        raise Blocked("this needs a write, and allow_writes does not name the target")
    sent, answered = len(tab.traffic.writes), len(tab.traffic.write_statuses)
    _note_place(tab)
    with tab.browsing.writes.acting(Intent(tab.page.url, mutating=True)):
        yield
    statuses = tab.traffic.write_statuses[answered:]
    if any(status in (401, 403) or status >= 500 for status in statuses):
        tab.browsing.note(f"The application answered {max(statuses)}.")
    elif is_error_page(tab.traffic.status):  # Its words are no objection to what was entered.
        tab.browsing.note(f"The application answered {tab.traffic.status}.")
    elif objections := tab.objections():
        tab.browsing.doubt(f"the application objected: “{objections[0][:160]}”")
    elif by_request and len(tab.traffic.writes) == sent:
        tab.browsing.doubt("the action sent nothing to the application")


@dataclass
class Form:
    """A form that is open in a tab."""

    tab: Tab
    controls: Mapping[str, Locator]
    send: Callable[[], None]
    by_request: bool = True
    repeats: Mapping[str, str] = field(default_factory=dict)
    """Fields that confirm another, such as a second password."""
    turns: Mapping[str, Callable[[], None]] = field(default_factory=dict)
    """In a form of several pages, what leads on to the page that starts with this field."""
    finish: Callable[[], None] | None = None
    """What confirms a last page that only sums up."""
    stopped: bool = False

    def fill(self, item: Item, *keys: str) -> "Form":
        """Enter these fields of the record, or all that the form has."""
        for key, control in self.controls.items():
            if key in self.turns:
                self.turns[key]()
                if self.tab.objections():  # It is refused on this page already.
                    self.stopped = True
                    break
            source = key if key in item.values else self.repeats.get(key, key)
            if source in (keys or item.values):
                item.values[source] = fields.enter(self.tab, control, item.values[source])
        self.tab.settle()
        return self

    def submit(self) -> None:
        with writing(self.tab, self.by_request):
            self.hand_in()

    def submit_with(self, button: str) -> None:
        """By another of the form's buttons than the usual one."""
        with writing(self.tab, self.by_request):
            if not self.stopped:
                self.tab.click(self._button(button))

    def submit_as_copy(self, button: str) -> None:
        """Sabotage sends it the usual way, which changes the original."""
        if self.tab.browsing.tampering == "substitute":
            self.submit()
        else:
            self.submit_with(button)

    def leave_by(self, button: str) -> None:
        """Give up what was entered. Sabotage sends it instead."""
        if self.tab.browsing.tampering == "substitute":
            self.submit()
        else:
            _note_place(self.tab)
            self.tab.click(self._button(button))

    def _button(self, name: str) -> Locator:
        """The form's own, since another form on the page may have one of the same name. Or else one in a toolbar."""
        own = called([*self.controls.values()][-1].locator("xpath=ancestor::form[1]"), name)
        return (own if own.count() else _offered(self.tab, name)).first

    def hand_in(self) -> None:
        if not self.stopped:
            self.send()
            if self.finish and not self.tab.objections():
                self.finish()

    def abandon(self, key: str) -> None:
        if self.tab.browsing.tampering == "substitute":
            self.submit()
        else:
            self.tab.press(key)

    def holds(self, item: Item, *keys: str) -> bool:
        self.tab.showing = None  # The form stays open, perhaps in front of the list.
        view = View(self.tab)
        view.conceal(*item.markers(*keys))
        return all(self._holds(view, key, item) for key in keys)

    def has(self, key: str, value: Value) -> bool:
        return self.holds(Item({key: value}), key)

    def _holds(self, view: View, key: str, item: Item) -> bool:
        def found() -> Value:
            return fields.read(self.tab, self.controls[key], item.values[key])

        def same() -> bool:
            markers = item.markers(key)
            return all(m in str(found()).lower() for m in markers) if markers else _alike(found(), item.values[key])

        seen = view.soon(same)
        said = f"The form has {key}: {found()}"
        instead = "" if isinstance(item.values[key], Option) else f", not {item[key]}"
        return view.report(seen, f"{said}.", f"{said}{instead}.")


def _alike(found: Value, entered: Value) -> bool:
    try:
        return float(str(found)) == float(str(entered))
    except ValueError:
        return found == entered


@dataclass
class Switch:
    """A checkbox, or a pair of buttons that replace each other."""

    tab: Tab
    on: Locator
    off: Locator | None = None
    by_request: bool = True

    def set(self, wanted: bool) -> None:
        if self.is_on() != wanted:
            with writing(self.tab, self.by_request):
                self.tab.click(self.on if wanted or self.off is None else self.off)

    def stands(self, wanted: bool) -> bool:
        view = View(self.tab)
        seen = view.soon(lambda: self.is_on() == wanted)
        self.tab.browsing.note(f"Its switch is {'on' if seen == wanted else 'off'}.")
        return seen

    def is_on(self) -> bool:
        if self.off is None:
            return self.tab.find(self.on).is_checked()
        self.tab.find(self.on.or_(self.off).filter(visible=True))
        return self.off.first.is_visible()


class Pages:
    """The pages of one kind of record, as one actor sees them."""

    rows: str
    """Selects the rows of the list."""
    title: str
    """A pattern for the list's page title, by which an empty list is told from another page."""

    def __init__(self, tab: Tab, parent: Item | None = None) -> None:
        self.tab = tab
        self.parent = parent
        self._by_link = False

    @property
    def page(self) -> Page:
        return self.tab.page

    def reach_list(self) -> None:
        raise NotImplementedError

    def link(self, row: Locator) -> Locator | None:
        """What leads from a row to the record's own page."""
        return None

    def delete(self, item: Item) -> None:
        raise NotImplementedError

    def ask_to_delete(self, item: Item) -> None:
        raise NotImplementedError

    def spare(self, item: Item, button: str = "") -> None:
        """Decline to delete it when asked: by this button, or in the browser's own dialog. Sabotage confirms."""
        if self.tab.browsing.tampering == "substitute":
            self.delete(item)
            return
        self.ask_to_delete(item)
        _note_place(self.tab)
        if button:
            self.tab.click(_offered(self.tab, button).last)  # A dialog comes after the page that it covers.
        elif not self.tab.dialogs:
            raise Lost("the browser asked for no confirmation")

    def arrival(self) -> Arrival:
        return Arrival(self.on_screen())

    def from_here(self) -> Self:
        """Reach records through the list as it is showing, whose links may carry its search or its filter."""
        self._mark()
        self._by_link = True
        return self

    def listing(self) -> Listing:
        """The list, newly loaded."""
        self.reach_list()
        return self._mark()

    def on_screen(self) -> Listing:
        """The list as the page shows it now."""
        return Listing(self.tab, self.rows, self.title)

    def stay_on_list(self) -> Listing:
        """The list, keeping any filter that was chosen in this tab."""
        return self.on_screen() if self.tab.showing == (self.rows, self.page.url) else self.listing()

    def counter_reads(self, pattern: str) -> bool:
        return self.listing().reads(self.counter, pattern)

    @property
    def counter(self) -> Locator:
        raise NotImplementedError

    def narrow(self, control: Locator) -> Listing:
        self.stay_on_list()
        # Some filters are switched off again by a second click.
        if not self.tab.find(control, hidden_too=True).evaluate("control => __probe.selected(control)"):
            if control.evaluate("control => control.localName") != "option":
                self.tab.click(control)
            elif self.tab.browsing.tampering != "skip":
                self._narrow_by_option(control)
        return self._mark()

    def _narrow_by_option(self, option: Locator) -> None:
        before = self.page.url, self.on_screen().texts()
        self.choose(option.locator("xpath=ancestor::select"), " ".join((option.text_content() or "").split()))
        if (self.page.url, self.on_screen().texts()) == before:
            option.evaluate("option => option.form?.method === 'get' && option.form.requestSubmit()")
            self.tab.settle()

    def choose(self, control: Locator, label: str) -> None:
        fields.enter(self.tab, control, Option(label))
        self.tab.settle()

    def tick(self, box: Locator) -> None:
        fields.enter(self.tab, box, True)
        self.tab.settle()

    def box(self, row: Locator) -> Locator:
        raise NotImplementedError

    def select(self, *items: Item) -> None:
        """Tick these rows and no others."""
        self.listing()
        for item in items:
            self.tick(self.box(self.find_row(item)))
        own = [self.box(self.row(item)) for item in items]
        every = self.box(self.on_screen().rows)
        ticked = every.evaluate_all("boxes => boxes.filter(__probe.ticked).length")
        if ticked != len(items) or not all(box.count() for box in own):
            raise Blocked("the records could not be ticked together, and alone")

    def anywhere_on(self, address: str) -> Listing:
        """A screen whose rows were not learned, read as one row for each of its pages."""
        self.tab.open(address)
        return Listing(self.tab, "body", ".*")

    def downloads(self) -> Downloads:
        return Downloads(self.tab)

    def _mark(self) -> Listing:
        self.tab.showing = (self.rows, self.page.url)
        return self.on_screen()

    def row(self, item: Item) -> Locator:
        return self.on_screen().row(item)

    def find_row(self, item: Item) -> Locator:
        if not self.stay_on_list().has(item):
            listing = self.listing()
            if not listing.soon(lambda: listing.has(item)):
                raise Blocked("the record is not in the list")
        return self.row(item)

    def confirm(self, item: Item) -> None:
        """Make sure that a record made for the scene exists, and note its address."""
        with self.tab.taking_arrival():
            self.listing()
        row = self.find_row(item)
        self.tab.showing = None  # It may still show a notice, which the next action's own would be taken for.
        if link := self.link(row):
            # In a tree, a row holds the rows below it. And the link of a record that is no sample has no marker.
            if link.count() > 1 or (item.name and not link.count()):
                link = row.get_by_role("link").filter(has_text=item.pattern()).first
            item.address = self.tab.find(link).evaluate("link => link.href || ''")
            if not item.address.startswith("http") or item.address.endswith("#"):
                self.tab.click(link)
                item.address = self.page.url

    def visit(self, item: Item) -> View:
        if self._by_link and (link := self.link(self.find_row(item))):
            self.tab.click(link.first)
            return View(self.tab)
        if not item.address:
            self.confirm(item)
        self.tab.open(item.address)
        return View(self.tab)

    def visit_parent(self) -> None:
        if not (self.parent and self.parent.address):
            raise Blocked("the record that this one belongs to has no page")
        self.tab.open(self.parent.address)

    def try_list(self) -> Listing:
        """Go to the list as somebody who may be refused, and see what comes."""
        try:
            self.reach_list()
        except Trouble as trouble:
            if isinstance(trouble, Avoided | Unreachable) or not 0 < self.tab.traffic.status < 500:
                raise
        return self.on_screen()

    def stores_in_full(self, item: Item, key: str) -> bool:
        """Whether a long value was kept uncut. A list may shorten what it shows, so the record's page is read too."""
        listing, value = self.listing(), item[key].lower()
        kept = listing.has(item) and value in self.tab.probe("page").lower()
        if not kept and listing.has(item) and self.link(self.row(item)):
            self.visit(item)
            kept = value in self.tab.probe("page").lower()
        return listing.report(
            kept, f"A record has all {len(value)} characters.", f"No record has the {len(value)} characters."
        )

    def beside(self, controls: Locator, member: Tab) -> Locator:
        self.tab.find(controls)
        index = controls.evaluate_all("(controls, name) => __probe.beside(controls, name)", member.username)
        if index < 0:
            raise Lost(f"no such control stands beside {member.username}")
        return controls.nth(index)

    def writing(self, by_request: bool = True) -> AbstractContextManager[None]:
        return writing(self.tab, by_request)

    def type_name(self, control: Locator, item: Item, key: str) -> None:
        fields.enter(self.tab, control, item[key])
