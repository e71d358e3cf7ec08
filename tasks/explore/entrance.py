"""The sign-in page, carried out as it was learned. The generated one makes the same calls."""

from ...core.signin import SignIn
from ...sensors.support import Form, SignInPage, Tab
from .live import LivePages


class LiveSignIn(SignInPage):
    def __init__(self, tab: Tab, learned: SignIn) -> None:
        super().__init__(tab)
        self.home = learned.home
        self._learned = learned
        self._pages = LivePages(tab)

    def form(self) -> Form:
        learned, pages = self._learned, self._pages
        pages.follow(learned.reach)
        controls = {"username": pages.locate(learned.username), "password": pages.locate(learned.password)}
        return Form(self.tab, controls, lambda: pages.follow(learned.submit))
