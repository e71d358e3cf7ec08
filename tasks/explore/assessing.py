"""Auditing screens for an assessment. Unlike the hunt, this also tells which ones were audited and found clean."""

import math
from collections.abc import Mapping
from contextlib import closing

from ...core.appmap import Screen
from ...core.config import Config
from ...core.record import Progress
from ...sensors.browser import browsing
from ...sensors.support import Tab
from ...sensors.support.trouble import Blocked
from ...sensors.walk import WINDOWS, Walk
from ...sensors.watch import Fault
from .door import sign_everyone_in
from .entrance import find_sign_in
from .expedition import Expedition


def audit_screens(
    config: Config, screens: Mapping[str, Screen], progress: Progress
) -> tuple[dict[str, list[Fault]], list[str]]:
    """The violations on each screen that opened in every window, and why the others did not."""
    audited = {}
    with browsing(config) as session:
        expedition = Expedition(session, config, progress, math.inf)
        with expedition.trying("sign in"):
            sign_everyone_in(expedition, find_sign_in(session) if config.actors else None)
        for name, screen in screens.items():
            progress(f"auditing {name}")
            with expedition.trying(f"audit {name}"):
                audited[name] = _audit(_tab_for(expedition, screen), screen.address)
        expedition.keep_saved_sessions()
    return audited, expedition.gaps


def _tab_for(expedition: Expedition, screen: Screen) -> Tab:
    for tab in filter(None, map(expedition.tabs.get, screen.actors)):
        if not expedition.is_door(screen.address, tab):
            return tab
    raise Blocked("nobody who can open it is signed in")


def _audit(tab: Tab, address: str) -> list[Fault]:
    with closing(Walk(lambda _: tab, tab.username)) as walk:
        for window in WINDOWS:
            walk.resize(window)
            walk.open(address)
            # A visitor is sent on to the page for signing in. Anybody else was meant to stay.
            if tab.diverted and (tab.username or not tab.probe("asksToSignIn")):
                raise Blocked(f"it leads on to {tab.address or 'the first page'}")
            walk.audit()
    return [fault for fault in walk.watch.faults if fault.kind == "accessibility"]
