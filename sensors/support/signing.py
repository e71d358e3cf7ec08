"""Signing in and out.

Exploration learns the first form. What may follow it, a page for the password and one for a code, is recognised when
it comes. A password is sent once: what was refused is not sent again, and a CAPTCHA is never attempted.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from playwright.sync_api import Error, Locator, Page

from . import fields
from .codes import read_totp, unused_code
from .items import Item, Option
from .kinds import DOOR_WORDS, LOCKED, THROTTLED
from .pages import Form
from .sessions import SavedSession, private_folder
from .settings import Credentials, origin
from .tab import Tab
from .trouble import Blocked, Challenged, Lost
from .views import View

_BY_HAND = "give the actor `sign_in: saved` and run `surveyor login`"
CAPTCHA = f"a CAPTCHA stands in the way, and Surveyor solves none. Turn it off on this deployment, or {_BY_HAND}"
_PASSWORD = "input[type=password]:not([aria-hidden=true], [tabindex='-1']):visible"


class SignInPage:
    home: str
    """A page that asks an anonymous visitor to sign in, and doesn't ask a user."""
    basic = False
    """Whether it asks by HTTP basic authentication."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self._settings = tab.browsing.settings
        self.said: list[str] = []
        """What the application objected to the last attempt."""

    @property
    def page(self) -> Page:
        return self.tab.page

    def form(self) -> Form:
        """Without a `password` control, the password is asked for after this form has been sent."""
        raise Blocked("no sign-in form is known")

    def leave(self) -> None:
        raise Blocked("no way to sign out is known")

    def sign_in(self, credentials: Credentials) -> None:
        """Go through the steps. Whether that worked is for `signed_in` to say."""
        __tracebackhide__ = True
        barred = self._settings.barred
        if credentials.actor in barred:
            raise Challenged(barred[credentials.actor])
        try:
            (self._by_basic if self.basic or credentials.basic else self._by_form)(credentials)
            self._heed_answer(credentials)
        except Challenged as challenge:
            reason = self.tab.browsing.secrets.scrub(f"{credentials.username} cannot sign in: {challenge}")
            if credentials.actor:
                barred[credentials.actor] = reason
            raise Challenged(reason) from None
        self.tab.username = credentials.username

    def resume(self, actor: str) -> None:
        """Take up the session that `surveyor login` saved, and save what the application has renewed of it."""
        saved = SavedSession(self._settings, actor)
        state = saved.load()
        try:
            self.tab.restart(state)
        except Error:
            raise saved.unusable("cannot be read") from None
        self.tab.username = self._settings.actors[actor]["username"]
        if not self.signed_in():
            raise saved.unusable("has expired")
        saved.save(self.tab.state())

    def sign_out(self) -> None:
        saved = [actor["username"] for name, actor in self._settings.actors.items() if self._settings.is_saved(name)]
        if self.tab.username in saved:
            raise Blocked(f"signing out would end the saved session of {self.tab.username}, which all tests share")
        with self.tab.browsing.bounds.signing_out():
            self.leave()

    def signed_in(self) -> bool:
        if self.tab.basic and self.tab.traffic.wants_password:
            return False  # Each further load would send the refused password again.
        status = self.tab.try_open(self.home)
        if self.tab.probe("wall"):
            raise Challenged(CAPTCHA)
        # A sign-on service may ask in any words, or in none.
        away = origin(self.page.url) not in {origin(self._settings.url), *self._settings.writable}
        if status in (401, 403) or self.tab.probe("asksForCode") or (away and not self.tab.probe("hasWayOut")):
            return False
        return not View(self.tab).asks_to_sign_in()

    def _by_basic(self, credentials: Credentials) -> None:
        # No write is sent that sabotage could swallow, so it withholds the password.
        if self.tab.browsing.tampering != "swallow":
            self.tab.restart({"basic": self._settings.for_browser(credentials)})
        self.tab.try_open(self.home)

    def _by_form(self, credentials: Credentials) -> None:
        __tracebackhide__ = True
        try:
            with self.tab.at_the_door():
                form, further = self.form(), dict(credentials.fields)
        finally:
            self._require_no_captcha()  # Also when it is why the form was not reached.
        form.fill(Item({"username": credentials.username, "password": credentials.password}))
        send = form.send
        if "password" not in form.controls:
            self._fill_further(further)
            self._send(credentials, send)
            if not self._is_asked(password := self.page.locator(_PASSWORD).first):
                return
            self._require_no_captcha()
            fields.enter(self.tab, password, credentials.password)
            send = partial(self._go_on, password)
        self._fill_further(further)
        if further:
            raise Lost(f"the sign-in form has no field called “{next(iter(further))}”")
        self.tab.tokens = self.tab.probe("tokens")
        if credentials.totp and (beside := self._code_field()):
            self._type_code(beside, self._new_code(credentials))
        self._send(credentials, send)
        if self.tab.probe("asksForCode"):
            self._answer_code(credentials)

    def _fill_further(self, further: dict[str, str | bool]) -> None:
        """Fill, and strike off, the actor's `fields` that this step has. Tick what must be ticked."""
        for name, value in list(further.items()):
            called = re.compile(rf"^\W*{re.escape(name)}".replace("/", r"\/"), re.IGNORECASE)
            found = self.page.get_by_label(called).or_(self.page.get_by_placeholder(called))
            if (found := found if isinstance(value, bool) else found.filter(visible=True)).count():
                is_list = found.first.evaluate("field => !!field.options")
                fields.enter(self.tab, found.first, Option(str(value)) if is_list else value)
                del further[name]
        for box in self.page.locator("form:has(input:focus, input[type=password]) input[type=checkbox]:required").all():
            fields.enter(self.tab, box, True)

    def _is_asked(self, password: Locator) -> bool:
        if not self.said:
            with suppress(Error):
                password.wait_for(timeout=self.tab.browsing.find_ms)
        return password.is_visible()

    def _answer_code(self, credentials: Credentials) -> None:
        if not credentials.totp:
            raise Challenged(f"a one-time code is asked for. Name its secret in the actor's totp_env, or {_BY_HAND}")
        for _ in range(2):  # Somebody else may just have used the first code.
            if not (self.tab.probe("asksForCode") and (field := self._code_field())):
                return
            sent = len(self.tab.traffic.writes)
            code = self._new_code(credentials)
            with self.tab.browsing.bounds.signing_in(credentials, code):
                self._type_code(field, code)
                if len(self.tab.traffic.writes) == sent:  # Some forms send themselves at the last digit.
                    self._go_on(field)
            self.said = self.tab.objections() or self.said

    def _code_field(self) -> Locator | None:
        inputs = self.page.locator("input")
        index = inputs.evaluate_all("inputs => inputs.indexOf(__probe.codeFields()[0])")
        return inputs.nth(index) if index >= 0 else None

    def _new_code(self, credentials: Credentials) -> str:
        account = f"{origin(self._settings.url)} {credentials.username}"
        code = unused_code(read_totp(credentials.totp), account, private_folder(self._settings))
        self.tab.browsing.secrets.add(code)
        return code

    def _type_code(self, field: Locator, code: str) -> None:
        self.page.evaluate("__probe.codeFields().forEach(field => { field.value = '' })")
        field.press_sequentially(code)  # Key by key, so that a row of boxes moves on.
        self.tab.settle()

    def _go_on(self, field: Locator) -> None:
        around = field.locator("xpath=ancestor::*[self::form or self::dialog or self::body][1]")
        buttons = around.get_by_role("button", name=re.compile(DOOR_WORDS["go_on"], re.IGNORECASE))
        if buttons.count():
            self.tab.click(buttons.last)
        else:
            self.tab.press("Enter")

    def _send(self, credentials: Credentials, send: Callable[[], None]) -> None:
        with self.tab.browsing.bounds.signing_in(credentials):
            send()
        self.said = self.tab.objections()

    def _require_no_captcha(self) -> None:
        if self.tab.probe("captcha") or _says("captcha", self.said):
            raise Challenged(CAPTCHA)

    def _heed_answer(self, credentials: Credentials) -> None:
        tab, actor = self.tab, credentials.actor
        lines, statuses = tab.new_lines(), (tab.traffic.status, *tab.traffic.write_statuses[-1:])
        if (said := tab.probe("notice", "throttled", lines)) or THROTTLED in statuses:
            raise Challenged(f"there have been too many attempts (“{said or THROTTLED}”). Wait, or lift the limit")
        # A throwaway account may have been locked on purpose, and then that is the very thing to see.
        if actor and ((said := tab.probe("notice", "locked", lines)) or LOCKED in statuses):
            raise Challenged(f"the account is locked (“{said or LOCKED}”). Unlock it, or configure another")
        is_wrong = (tab.basic and tab.traffic.wants_password) or _says("wrong", self.said)
        if credentials.mistyped:
            if _says("last_tries", lines):
                self._settings.warned.add(actor)
        elif is_wrong and actor and tab.probe("asksToSignIn") and not tab.browsing.tampering:
            self._settings.barred[actor] = f"the password of {credentials.username} was refused, and is not sent again"
        elif not is_wrong and (tab.probe("wall") or tab.probe("asksToSignIn")):
            self._require_no_captcha()


def _says(words: str, lines: list[str]) -> bool:
    return any(re.search(DOOR_WORDS[words], line, re.IGNORECASE) for line in lines)
