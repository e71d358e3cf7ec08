"""Finding pages that no link leads to: those behind tabs, menus and buttons that navigate by script."""

from dataclasses import replace

from ...core.moves import Move
from ...core.words import mentions, split
from ...sensors.page import Control, Snapshot, read_page
from .expedition import Expedition
from .live import LivePages
from .places import Place, has_id, may_follow, routed

_MAX_CLICKS = 14
_FEW_LINKS = 8
_NOT_NAVIGATION = ("acting", "edit", "delete", "switch", "submit", "paging", "search", "sign_in", "export")


class ScriptedLinks:
    """One actor's clicks. Their writes are held back, since the crawl only reads."""

    def __init__(self, expedition: Expedition, actor: str) -> None:
        self._expedition = expedition
        self._tab = expedition.tabs[actor]
        self._tried: set[str] = set()
        self.panels: dict[str, Place] = {}
        """What a tab shows without changing the address."""

    def links(self, place: Place, page: Snapshot) -> list[Control]:
        """Controls that led to another address, as links, and the links that menus brought up."""
        sparse = self._has_few_links(page)
        found: list[Control] = []
        for control in page.visible if not has_id(routed(self._expedition, page.url)) else []:
            if self._navigates(control, sparse) and control.name not in self._tried and len(self._tried) < _MAX_CLICKS:
                self._tried.add(control.name)
                with self._expedition.trying(f"open “{control.name}”"):
                    found += self._click(place, page, control)
        return found

    def _has_few_links(self, page: Snapshot) -> bool:
        seen: set[str] = set()
        for link in page.controls:
            if len(seen) < _FEW_LINKS and may_follow(self._expedition, link):
                seen.add(link.href)
        return len(seen) < _FEW_LINKS

    def _navigates(self, control: Control, sparse: bool) -> bool:
        name = control.name
        if not control.is_button or control.submits or not control.stands_alone or not 0 < len(split(name)) <= 3:
            return False
        if self._expedition.avoids(name) or any(mentions(name, group) for group in _NOT_NAVIGATION):
            return False
        return control.role == "tab" or (sparse and (control.in_chrome or control.in_menu or control.role != "button"))

    def _click(self, place: Place, page: Snapshot, wanted: Control) -> list[Control]:
        tab, pages = self._tab, LivePages(self._tab)
        tab.open(page.url)
        control = next((c for c in read_page(tab).visible if (c.role, c.name) == (wanted.role, wanted.name)), None)
        if control is None:
            return []
        click = Move(do="click", target=pages.describe(control))
        with tab.holding_writes(), tab.declining_dialogs():
            pages.follow([click])
            after = read_page(tab)
        if after.url != page.url:
            return [replace(control, href=after.url)]
        new = [one for one in after.visible if one.appeared]
        if any(one.is_field or mentions(one.name, "create") for one in new if not one.href):
            panel = Place([*place.reach, click], replace(after, heading=control.name), [control.name], sources=[place])
            self.panels[f"{place.reach[0].text} {control.name}"] = panel
        return [one for one in new if one.href]
