"""The read-only check of writes whose outcome is unknown.

A marker that only one write has carried can be in the application only if that write was taken. Its absence shows
nothing: the record may lie on a page that nobody looked at.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error

from ...core.appmap import AppMap
from ...core.config import Config
from ...core.record import Progress
from ...core.workspace import Workspace
from ...sensors.browser import browsing
from ...sensors.support import Item, Tab
from ...sensors.support.items import MARKER
from ...sensors.support.receipts import Receipt
from ...sensors.support.trouble import Trouble
from .door import sign_everyone_in
from .entrance import find_sign_in
from .expedition import Expedition
from .live import LivePages

_MAX_PARENTS = 3


def check_receipts(config: Config, progress: Progress) -> list[Receipt]:
    """Those that it has settled."""
    with browsing(config) as session, (expedition := Expedition(session, config, progress, inf)).failing():
        sign_everyone_in(expedition, find_sign_in(session))
        return settle_doubts(expedition, again=True)


def settle_doubts(expedition: Expedition, *, again: bool = False) -> list[Receipt]:
    """Before a command writes. Unless asked `again`, it looks for each write only once."""
    session, settled = expedition.browsing, []
    receipts = session.writes.receipts
    for receipt in receipts.in_doubt():
        if receipt.is_checkable_at(session.settings.site) and (again or not receipt.checked):
            expedition.progress(f"looking for what “{receipt.act}” wrote")
            with session.writes.checking():
                seen = next(_sightings(expedition, receipt), "")
            if (found := receipts.conclude(receipt, seen)).state == "applied":
                settled.append(found)
    return settled


def _sightings(expedition: Expedition, receipt: Receipt) -> Iterator[str]:
    app = Workspace(Path(expedition.config.project)).load(AppMap) or AppMap()
    item = Item({marker: marker for marker in receipt.markers})
    for actor, own in expedition.tabs.items():
        with closing(own.afresh()) as tab:
            for address in _addresses(expedition, receipt):
                with suppress(Trouble, Error):
                    if not expedition.is_door(address, tab) and _shows(tab, address, item):
                        yield f"{actor} sees its sample on {address or 'the first page'}"
            for entity in (entity for entity in app.entities if not entity.parent):
                with suppress(Trouble, Error):
                    if LivePages(tab, entity.listing).listing().has(item):
                        yield f"{actor} sees its sample in the list of {entity.plural}"


def _addresses(expedition: Expedition, receipt: Receipt) -> list[str]:
    """The page of the form, and those above it and above the write's address, where lists usually are."""
    settings, found = expedition.browsing.settings, [receipt.page]
    for path in (urlsplit(receipt.page).path, receipt.act.partition(" ")[2]):
        parts = path.rstrip("/").split("/") if path.startswith("/") else []
        found += [settings.site + "/".join(parts[:end]) for end in range(len(parts) - 1, 1, -1)][:_MAX_PARENTS]
    addresses = dict.fromkeys([*(settings.relative(url) for url in found if url), ""])
    return [address for address in addresses if not (MARKER.search(address) or expedition.avoids(address))]


def _shows(tab: Tab, address: str, item: Item) -> bool:
    """Not an error page, which may quote what it was sent, nor a notice that waited in the session."""
    return all(tab.try_open(address) < 400 and item.pattern().search(tab.probe("page")) for _ in range(2))
