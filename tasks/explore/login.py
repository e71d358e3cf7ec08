"""A person signs in, and the session is saved. It is the way through single sign-on."""

import time
from contextlib import closing, suppress
from pathlib import Path

from playwright.sync_api import Error

from ...core.errors import InputError, RefusedError
from ...core.signin import SignIn
from ...sensors.support import Tab
from ...sensors.support.sessions import SavedSession, Session
from ...sensors.support.settings import origin
from ...sensors.support.tab import Browsing
from ...sensors.support.trouble import Trouble
from .entrance import LiveSignIn


def save_login(browsing: Browsing, actor: str, timeout: float) -> Path:
    """Waits until a new context with the window's cookies and storage is let in, where a visitor is not."""
    settings, saved = browsing.settings, SavedSession(browsing.settings, actor)
    tab, fenced = Tab(browsing, settings.actors[actor]["username"]), list[str]()
    tab.context.on("request", lambda sent: fenced.append(sent.url) if sent.is_navigation_request() else None)
    deadline, tried, problem = time.monotonic() + timeout, None, f"Nobody signed in within {timeout:g} s"
    with browsing.bounds.signing_in_by_hand():
        with suppress(Trouble):
            tab.try_open(settings.sign_in_url)
        if _is_let_in(browsing, None):
            raise InputError(
                "sign_in_not_found",
                f"{settings.url} does not ask a visitor to sign in, so nothing would show that {actor} has. "
                "Point target.url at a page that does.",
            )
        while time.monotonic() < deadline:
            with suppress(Error, Trouble):  # The person is moving from page to page.
                if tab.page.is_closed():
                    problem = "The window was closed before the application let anybody in"
                    break
                if tab.page.url.startswith("chrome-error:") and not settings.may_read(fenced[-1]):
                    message = f"Signing in leads to {origin(fenced[-1])}. Name it in target.allow_reads."
                    raise InputError("origin_not_allowed", message, then=saved.command)
                if _looks_inside(tab) and (state := tab.state()) != tried and _is_let_in(browsing, tried := state):
                    saved.save(tab.state())
                    return saved.path
                tab.page.wait_for_timeout(250)
    raise RefusedError("login_unfinished", f"{problem}. Nothing was saved.", then=saved.command, actor=actor)


def _looks_inside(tab: Tab) -> bool:
    """Saving a state takes a window of its own, which must not open while the person types."""
    at_target = origin(tab.page.url) == origin(tab.browsing.settings.url)
    return tab.kind() == "ready" and at_target and not (tab.probe("offersToSignIn") or tab.probe("asksForCode"))


def _is_let_in(browsing: Browsing, state: Session | None) -> bool:
    with closing(Tab(browsing, state=state)) as tab, suppress(Trouble):
        return LiveSignIn(tab, SignIn()).signed_in()
    return False
