"""Finding where an application asks who is there, and going in as it was learned."""

from contextlib import closing, suppress

from playwright.sync_api import Error

from ...core.appmap import Move, Target
from ...core.signin import SignIn
from ...core.words import mentions
from ...sensors.page import Control, Snapshot, read_page
from ...sensors.support import Form, SignInPage, Tab
from ...sensors.support.settings import origin
from ...sensors.support.tab import Browsing
from ...sensors.support.trouble import Trouble
from .live import LivePages
from .sheets import Sheet, sheets, submit_moves

_MAX_HOPS = 2  # To the sign-in page, and there to the choice of a password.
_MAX_LEADS = 2
_MAX_TYPED = 3


class LiveSignIn(SignInPage):
    """The generated page makes the same calls."""

    def __init__(self, tab: Tab, learned: SignIn) -> None:
        super().__init__(tab)
        self.home, self.basic = learned.home, learned.basic
        self._learned = learned
        self._pages = LivePages(tab)

    def form(self) -> Form:
        learned, pages = self._learned, self._pages
        if not learned.has_form:
            return super().form()
        pages.follow(learned.reach)
        targets = {"username": learned.username, "password": learned.password}
        controls = {key: pages.locate(target) for key, target in targets.items() if target}
        return Form(self.tab, controls, lambda: pages.follow(learned.submit))


def find_sign_in(browsing: Browsing) -> SignIn | None:
    """A form or a challenge for a password. For saved sessions, it is enough that a visitor is turned away."""
    settings = browsing.settings
    with closing(Tab(browsing)) as tab, tab.at_the_door():
        found = _search(LivePages(tab), [Move(do="open", text=settings.sign_in_url)], _MAX_HOPS)
        if found or not any(map(settings.is_saved, settings.actors)):
            return found
        return None if LiveSignIn(tab, formless := SignIn()).signed_in() else formless


def _search(pages: LivePages, reach: list[Move], hops: int) -> SignIn | None:
    tab = pages.tab
    try:
        pages.follow(reach)
    except (Trouble, Error):
        if not tab.browsing.browser.is_connected():
            raise
        return None
    if tab.traffic.wants_password:
        return SignIn(basic=True, home=reach[0].text if len(reach) == 1 else tab.address)
    page = read_page(tab)
    if sheet := _sign_in_sheet(page, asks=tab.probe("asksToSignIn")):
        return SignIn(
            reach=reach,
            username=pages.describe(_username(sheet)),
            password=pages.describe(sheet.passwords[0]) if sheet.passwords else None,
            submit=submit_moves(pages, sheet) if sheet.passwords else _onward(pages, sheet),
        )
    by_key = _by_key(pages, page, reach)  # It may guard only this page, so a form with a name comes first.
    for further in _leads(pages, page, reach) if hops else ():
        if (found := _search(pages, further, hops - 1)) and not (by_key and found.is_by_key):
            return found
    return by_key


def _by_key(pages: LivePages, page: Snapshot, reach: list[Move]) -> SignIn | None:
    """A form that asks for a password, a key or a token, and for no name."""
    sheet = next((sheet for sheet in sheets(page) if len(sheet.passwords) == 1 and not sheet.typed), None)
    if not (sheet and pages.tab.probe("asksToSignIn")):
        return None
    return SignIn(reach=reach, password=pages.describe(sheet.passwords[0]), submit=submit_moves(pages, sheet))


def _leads(pages: LivePages, page: Snapshot, reach: list[Move]) -> list[list[Move]]:
    settings, found = pages.tab.browsing.settings, []
    named = [c for c in page.controls if not c.is_field and mentions(c.name, "sign_in") and c.href != page.url]
    for control in sorted(named, key=lambda c: (not c.visible, len(c.name) > 12)):
        with suppress(Trouble):
            # A link to a sign-on service holds values that last for one visit, so it is clicked and not remembered.
            if control.href and origin(control.href) == origin(settings.url):
                found.append([Move(do="open", text=settings.relative(control.href))])
            elif control.visible and (not control.href or settings.may_read(control.href)):
                found.append([*reach, Move(do="click", target=pages.describe(control))])
    # A page may ask how to sign in before it shows a form.
    for way in page.visible if named else ():
        if way.type == "radio" and mentions(way.name, "by_password"):
            found.insert(
                0, [*reach, Move(do="click", target=Target(by="label", value="", name=way.name, words=way.name))]
            )
        elif way.role == "tab" and mentions(way.name, "by_password"):
            found.insert(0, [*reach, Move(do="click", target=pages.describe(way))])
    return [moves for number, moves in enumerate(found) if moves not in found[:number]][:_MAX_LEADS]


def _sign_in_sheet(page: Snapshot, *, asks: bool) -> Sheet | None:
    """One with a password, before one for the first of two steps. A form to register may stand beside it."""
    fitting = [
        sheet
        for sheet in sheets(page)
        if 1 <= len(sheet.typed) <= (_MAX_TYPED if asks else _MAX_TYPED - 1)
        and (len(sheet.passwords) == 1 or (asks and not sheet.passwords and any(map(_is_name, sheet.typed))))
    ]

    def rank(sheet: Sheet) -> tuple[bool, bool]:
        return not sheet.passwords, not any(mentions(button.name, "sign_in") for button in sheet.buttons)

    return min(fitting, key=rank, default=None)


def _is_name(field: Control) -> bool:
    return field.type == "email" or mentions(f"{field.label} {field.field_name} {field.placeholder}", "username")


def _username(sheet: Sheet) -> Control:
    before = [field for field in sheet.typed if all(field.ref < password.ref for password in sheet.passwords)]
    return next(filter(_is_name, sheet.typed), (before or sheet.typed)[-1])


def _onward(pages: LivePages, sheet: Sheet) -> list[Move]:
    button = next((button for button in sheet.buttons if pages.tab.probe("goesOn", button.name)), None)
    return [Move(do="click", target=pages.describe(button))] if button else submit_moves(pages, sheet)
