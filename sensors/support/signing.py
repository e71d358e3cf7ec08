"""Signing in and out."""

from playwright.sync_api import Page

from .items import Item
from .pages import Form
from .settings import Credentials
from .tab import Tab
from .views import View


class SignInPage:
    home: str
    """A page that asks an anonymous visitor to sign in, and doesn't ask a user."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    @property
    def page(self) -> Page:
        return self.tab.page

    def form(self) -> Form:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError

    def sign_in(self, credentials: Credentials) -> None:
        """Submit the form. Whether that worked is for `signed_in` to say."""
        __tracebackhide__ = True
        form = self.form().fill(Item({"username": credentials.username, "password": credentials.password}))
        self.tab.tokens = self.tab.probe("tokens")
        with self.tab.browsing.bounds.signing_in(credentials):
            form.send()
        self.tab.username = credentials.username

    def sign_out(self) -> None:
        with self.tab.browsing.bounds.signing_out():
            self.leave()

    def signed_in(self) -> bool:
        status = self.tab.try_open(self.home)
        return status not in (401, 403) and not View(self.tab).asks_to_sign_in()
