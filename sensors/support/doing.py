"""The actions of written steps. Each is noted with what it wrote, so that it can be gone through again elsewhere."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playwright.sync_api import Download, Error, Page, Request

from . import fields
from .bounds import WORDS
from .controls import Missing, Where, ask, bind, matches
from .items import Option
from .scene import Scene
from .settings import Credentials, origin
from .tab import Tab
from .trouble import Blocked
from .values import PLACEHOLDER, Values

Act = Callable[[Tab], None]
_DATA = Path(__file__).resolve().parent.parent / "data"
LED_ON = "The write led to another page."
_KEYS = {"ctrl": "Control", "cmd": "Meta", "esc": "Escape", "return": "Enter"}
_STORED = "JSON.stringify(Object.entries(localStorage).sort())"
_FILLED = """field => (window.__filled = field, /search|filter/i.test(
  [field.type, field.role, field.name, field.placeholder, field.ariaLabel].join()) && !!field.matches("input"))"""


@dataclass
class Journey:
    """What an actor has done since the browser came to an address."""

    address: str
    acts: list[Act] = field(default_factory=list)
    clicks: list[Act] = field(default_factory=list)
    """Those before the last write that may have opened a part of the page."""
    since_write: list[tuple[Act, bool]] = field(default_factory=list)
    """Each with whether it is a click."""


@dataclass
class Window:
    journey: Journey
    last: Journey
    """The one that the last act belonged to."""
    at: str
    """Where the last written step left the browser."""
    page: Page | None = None
    downloads: list[Download] = field(default_factory=list)
    wrote: bool = False
    """Whether the last act did."""
    behind: bool = False
    """Whether another actor has written since this page was loaded."""
    posted: bool = False
    """Whether the page is the very answer to a form, and so cannot be opened again."""
    searching: bool = False
    signing_in: Credentials | None = None


class Doing:
    def __init__(self, scene: Scene, data: str, *, written: bool = False) -> None:
        """`written` says that steps of another kind may write too."""
        given = json.loads((_DATA / f"{data}.json").read_text(encoding="utf-8"))
        self.scene = scene
        self.values = Values(scene, given["templates"])
        self._avoid: list[str] = given["avoid"]
        self._windows: dict[Tab, Window] = {}
        self._written = written
        self._tampered = False
        self._typed: dict[str, str] = {}
        """Each text that was typed, and the role of the step that first did."""
        self._shown: str = ""
        """All that any actor has had before their eyes."""
        self._doubt = ""

    def go(self, tab: Tab, address: str, anyhow: bool = False) -> None:
        address = self.values.of(address)
        if not self.scene.settings.may_read(url := self.scene.settings.absolute(address)):
            raise Blocked(f"{origin(url)} is neither the target nor named under allow_reads")
        try:
            tab.try_open(address) if anyhow else tab.open(address)
        finally:
            self._arrive(tab, url)

    def reload(self, tab: Tab) -> None:
        self.go(tab, tab.page.url, anyhow=True)  # The browser's own reload would send a form again.

    def back(self, tab: Tab) -> None:
        tab.page.go_back()
        tab.settle()
        self._arrive(tab)

    def remember(self, tab: Tab, name: str) -> None:
        self.values.known[f"{{{name}}}"] = tab.page.url

    def sign_in(self, tab: Tab, actor: str = "", username: str = "", password: str = "", wrong: str = "") -> None:
        scene = self.scene
        given = (
            scene.credentials(actor) if actor else scene.settings.account(*map(self.values.of, (username, password)))
        )
        tab.context.clear_cookies()
        scene.door(tab).sign_in(scene.mistyped(given, wrong) if wrong else given)
        if self._role == "given" and not wrong and not scene.door(tab.afresh()).signed_in():
            raise Blocked(f"{given.username} could not sign in")
        self._arrive(tab)

    def sign_out(self, tab: Tab) -> None:
        self.scene.door(tab).sign_out()
        self._arrive(tab)

    def click(self, tab: Tab, **where: Any) -> None:
        where = self._where(where)

        def act(one: Tab) -> None:
            if where.get("within") == "menu" and where.get("holding") and not _offered(one, where):
                one.click(bind(one, "control", {"name": where["holding"]}, self._avoid)[0])
            control, _ = bind(one, "control", where, self._avoid)
            control.evaluate("link => link.target === '_blank' && link.removeAttribute('target')")
            one.click(control)

        self._do(tab, act, opens=True)

    def double_click(self, tab: Tab, **where: Any) -> None:
        self._do(tab, lambda one: one.double_click(bind(one, "control", self._where(where), self._avoid)[0]))

    def hover(self, tab: Tab, **where: Any) -> None:
        self._do(tab, lambda one: one.hover(bind(one, "control", self._where(where))[0]))

    def press(self, tab: Tab, key: str, **where: Any) -> None:
        def act(one: Tab) -> None:
            if where:
                bind(one, "text", self._where(where))[0].focus()
            one.press("+".join(map(_key, key.split("+"))))

        self._do(tab, act)

    def submit(self, tab: Tab, **where: Any) -> None:
        self.click(tab, role="submit", **where)

    def fill(self, tab: Tab, value: str, **where: Any) -> None:
        window = self._window(tab)
        owner = next((found["name"] for found in PLACEHOLDER.finditer(value) if found["part"] == "password"), "")

        def act(one: Tab) -> None:
            control, _ = bind(one, "text", self._where(where))
            if owner in self.scene.settings.actors:
                if control.get_attribute("type") != "password":
                    raise Blocked(f"{owner}'s password is typed only into a password field")
                window.signing_in = self.scene.credentials(owner) if one.probe("asksToSignIn") else None
            if self.scene.tampering == "substitute":
                text = self.values.valid(value, control.get_attribute("type") or "")
            else:
                text = self.values.of(value)
            self._typed.setdefault(text, self._role)
            window.searching = control.evaluate(_FILLED)
            fields.enter(one, control, text)
            if control.evaluate("field => field.matches(':focus')"):
                one.page.keyboard.press("Shift")  # Some pages hear only of keys.
            one.settle()

        self._do(tab, act)

    def choose(self, tab: Tab, value: str, negated: bool = False, **where: Any) -> None:
        where, value = self._where(where), self.values.of(value)

        def act(one: Tab) -> None:
            if _offered(one, {**where, "option": value}, "field"):
                control, said = bind(one, "field", {**where, "option": value})
                control.first.evaluate(_FILLED)
                fields.enter(one, control, Option(said["option"], chosen=not negated))
                return one.settle()
            if where.get("name"):  # A list of the page's own making: open it, and click the entry.
                opener, said = bind(one, "field" if _offered(one, where, "field") else "control", where)
                if opener.first.evaluate("field => field.matches('select, [type=radio]')"):
                    raise Missing(f"the {said['said']} has no option “{value}”")
                one.click(opener)
            entry = {"name": value, "prefer": "option"}
            listed = entry | {"within": "menu"}
            return one.click(bind(one, "control", listed if _offered(one, listed) else entry, self._avoid)[0])

        self._do(tab, act)

    def tick(self, tab: Tab, negated: bool = False, **where: Any) -> None:
        def act(one: Tab) -> None:
            control, _ = bind(one, "box", self._where(where))
            control.evaluate(_FILLED)
            if control.evaluate("box => box.matches('input')"):
                fields.enter(one, control, not negated)
                one.settle()
            elif control.is_checked() == negated:
                one.click(control)

        self._do(tab, act)

    def upload(self, tab: Tab, file: str, **where: Any) -> None:
        """A file in the suite's data folder; or, if its name has a placeholder, a new one that holds its own name."""
        name = self.values.of(file)
        path = (_DATA / name).resolve()
        if name == file and not (path.is_relative_to(_DATA) and path.is_file()):
            raise Blocked(f"there is no file “{file}” in e2e/data")

        def act(one: Tab) -> None:
            control, _ = bind(one, "file", self._where(where))
            control.evaluate(_FILLED)
            control.set_input_files(path if name == file else {"name": name, "mimeType": "", "buffer": name.encode()})
            one.settle()

        self._do(tab, act)

    @property
    def _role(self) -> str:
        return self.scene.steps[-1]["role"]

    def _where(self, where: Where) -> dict[str, Any]:
        return {key: self.values.of(said) if isinstance(said, str) else said for key, said in where.items()}

    def _window(self, tab: Tab) -> Window:
        window = self._windows.setdefault(tab, Window(Journey(""), Journey(""), ""))
        if window.at != tab.page.url:  # A domain step has taken it elsewhere, or the page itself has.
            window.at, window.journey = tab.page.url, Journey(tab.page.url)
        if window.page is not tab.page:
            window.page = tab.page
            tab.page.on("download", lambda download: window.downloads.append(download))
        self._tampered |= bool(self.scene.tampering)
        return window

    def _arrive(self, tab: Tab, address: str = "") -> None:
        window = self._window(tab)
        window.journey = window.last = Journey(address or tab.page.url)
        window.wrote = window.behind = window.posted = window.searching = False
        window.signing_in = None
        self._glance(tab)

    def _glance(self, tab: Tab) -> None:
        with suppress(Error):
            self._shown += " ".join(text for _, text in ask(tab, "page", {})).lower()

    def _do(self, tab: Tab, act: Act, *, opens: bool = False) -> None:
        window, before, traffic, bounds = self._window(tab), tab.page.url, tab.traffic, self.scene.bounds
        journey = window.last = window.journey
        journey.acts.append(act)
        if self.scene.tampering == "skip":
            return
        self._glance(tab)
        sent, answered, stored = len(traffic.writes), len(traffic.write_statuses), _stored(tab)
        objected, window.wrote = tab.probe("wording")["objections"], False
        with bounds.signing_in(window.signing_in) if window.signing_in else bounds.signing_out():
            act(tab)
        # Where a link leads, the next page may send and store things of its own accord.
        requests = [one for one in traffic.writes[sent:] if _changes_data(one, before, window)]
        window.wrote = bool(requests) or (tab.page.url == before and _stored(tab) != stored)
        moved, tab.diverted = tab.page.url != before, False
        if moved or requests:
            window.posted = any(one.is_navigation_request() and not one.redirected_to for one in traffic.writes[sent:])
        self._glance(tab)
        objections = [said for said in tab.probe("wording")["objections"] if said not in objected]
        if objections and (window.posted or not moved):
            self._doubt = f"the application objected: “{objections[0][:160]}”"
        elif window.wrote:
            self._doubt = ""
        if window.wrote:
            journey.clicks += [one for one, clicks in journey.since_write if clicks]
            journey.since_write = []
            if moved:
                self.scene.note(LED_ON)
            self._note_write(tab, traffic.write_statuses[answered:])
        else:
            journey.since_write.append((act, opens))
        if moved:
            window.searching, window.signing_in = False, None

    def _note_write(self, tab: Tab, statuses: list[int]) -> None:
        if not self.scene.settings.may_write:
            raise Blocked("this needs a write, and allow_writes does not name the target")
        self.scene.steps[-1]["wrote"] = self._written = True
        for other, window in self._windows.items():
            window.behind = other is not tab
        if self._role == "given" and max(statuses, default=0) >= 400:
            raise Blocked(f"the application answered {max(statuses)}")


def _changes_data(request: Request, page: str, window: Window) -> bool:
    """Not every POST does: a search, a GraphQL query, and signing in or out change no record."""
    body = (request.post_data_buffer or b"")[:300]
    reads = window.signing_in or re.search(rb'"query":\s*"\s*(query|\{)', body)
    searches = window.searching and re.search("search|filter|query|find", request.url, re.IGNORECASE)
    own = request.headers.get("referer", page).partition("#")[0] == page.partition("#")[0]
    own = own or request.is_navigation_request() or request.headers["referer"].count("/") <= 3
    return own and not (reads or searches or re.search(WORDS["sign_out"], request.url, re.IGNORECASE))


def _offered(tab: Tab, where: Where, sort: str = "control") -> bool:
    with suppress(Missing):
        return bool(matches(tab, sort, where))
    return False


def _stored(tab: Tab) -> object:
    with suppress(Error):
        return tab.state().get("origins") if tab.page.evaluate("indexedDB.databases()") else tab.page.evaluate(_STORED)
    return None


def _key(name: str) -> str:
    name = re.sub(r"^(?:arrow ?)?(up|down|left|right)$", lambda way: f"Arrow{way[1].title()}", name.strip())
    return _KEYS.get(name, name[0].upper() + name[1:] if len(name) > 1 else name)
