"""Finding the control that signs out, which is often in a menu."""

from collections.abc import Iterator
from contextlib import suppress

from playwright.sync_api import Error

from ...core.moves import Move, Realization, Target
from ...core.words import has_phrase, mentions
from ...sensors.locators import describe
from ...sensors.page import Control, find_menu, read_page
from ...sensors.support import Tab
from ...sensors.support.trouble import Trouble
from ...sensors.support.views import View
from .expedition import Expedition
from .live import LivePages

_MAX_MENUS = 4


def way_out(expedition: Expedition, pages: LivePages, home: str) -> Realization | None:
    """Signs out the tab, which is showing `home`."""
    moves = [Move(do="open", text=home)]
    if not (control := _shown(pages.tab)):
        for opener in list(_openers(expedition, pages)):
            expedition.check_time()
            if control := _revealed_by(pages, home, opener):
                moves.append(opener)
                break
        else:
            return None
    moves.append(Move(do="click", target=pages.describe(control)))
    with expedition.browsing.bounds.signing_out():
        effect = pages.effect_of(lambda: pages.follow(moves[-1:]))
    return Realization(moves=moves, effect=effect or "link")


def _signs_out(control: Control) -> bool:
    return not control.is_field and mentions(control.name, "sign_out")


def _shown(tab: Tab) -> Control | None:
    return next(filter(_signs_out, read_page(tab).visible), None)


def _openers(expedition: Expedition, pages: LivePages) -> Iterator[Move]:
    """What stands around a hidden control. A menu that is drawn only when it opens is known by its button."""
    tab, page = pages.tab, read_page(pages.tab)
    if hidden := next(filter(_signs_out, page.controls), None):
        around = Target(by="css", value=find_menu(tab, hidden.ref), nth=0, words="the menu")
        yield from (Move(do="click", target=around), Move(do="hover", target=around))

    def is_personal(control: Control) -> bool:
        return has_phrase(control.name, [tab.username]) or tab.probe("namesAccount", f"{control.name} {control.hint}")

    buttons = [c for c in page.visible if c.is_button and not (c.submits or expedition.avoids(c.words))]
    menus = [c for c in buttons if (c.pops_up and (c.in_chrome or not c.row)) or (c.in_chrome and is_personal(c))]
    for control in sorted(menus, key=lambda c: (not is_personal(c), not c.in_chrome, -c.ref))[:_MAX_MENUS]:
        if target := describe(control, tab.page, "page", tab.username):  # Each actor's bears their own name.
            yield Move(do="click", target=target)


def _revealed_by(pages: LivePages, home: str, opener: Move) -> Control | None:
    tab = pages.tab
    with suppress(Trouble, Error):
        tab.open(home)
        address = tab.address
        pages.follow([opener])
        if tab.address == address:  # A link that heads a menu is for hovering on.
            return View(tab).soon(lambda: _shown(tab))
    return None
