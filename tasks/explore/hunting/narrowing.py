"""Filtering, searching and sorting a list all at once, so that the hunt's own record stays in view."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Error

from ....core.findings import Act, Step
from ....core.words import mentions
from ....sensors.page import read_page
from ....sensors.support.items import MARKER
from ....sensors.support.listing import Listing
from ....sensors.support.trouble import Trouble
from ..places import routed, segments
from .chase import Chase
from .gestures import by_name, clicking, may_visit
from .playing import Play
from .recipes import Recipe

_MAX_ROUNDS = 6
_MAX_LINKS = 30


def narrow(chase: Chase, play: Play, recipe: Recipe) -> list[Step]:
    """From the list, and gives the steps that it took. If an action then fails, reducing finds the one to blame."""
    listing, begun = recipe.entity.listing, len(play.trail.steps)
    key = next(iter(listing.searched), None)
    if listing.search and key:
        typing = Act(do="enter", target=listing.search, args=[f"{{marker:{recipe.record}.{key}}}"])
        _keep_if_shown(
            play, recipe, Step(meaning=f"search for {recipe.noun}", acts=[typing, Act(do="press", args=["Enter"])])
        )
    used: set[str] = set()
    for _ in range(_MAX_ROUNDS):
        if not (step := _next_filter(chase, play, recipe, used)):
            break
        _keep_if_shown(play, recipe, step)
    if not used:  # The list may be filtered by script, with no address to ask for.
        for known in (*listing.filters[:3], *listing.sorts[:1]):
            if " option:" not in known.target.value:
                _keep_if_shown(
                    play, recipe, Step(meaning=f"click “{known.name}”", acts=[Act(do="click", target=known.target)])
                )
    return play.trail.steps[begun:]


def see_through(play: Play, recipe: Recipe, *, deletes: bool) -> None:
    """An action on ticked rows may send them to a page that only asks, and the map takes that for the write."""
    if play.walk.asks_to_confirm(recipe.record):
        buttons = [one for one in read_page(play.tab).visible if one.submits and not (one.in_chrome or one.row)]
        for yes in [one for one in buttons if mentions(one.name, "confirm") and not mentions(one.name, "cancel")][:1]:
            play.take(clicking(play.tab, yes))
    if deletes:
        play.perform(Act(do="deleted", args=[recipe.record]))


def _next_filter(chase: Chase, play: Play, recipe: Recipe, used: set[str]) -> Step | None:
    """A link that adds a parameter not used yet, and whose page has the record. A filter comes before a sort order."""
    page, expedition = read_page(play.tab), chase.expedition
    have, here = set(parse_qsl(urlsplit(page.url).query)), segments(routed(expedition, page.url))

    def adds(url: str) -> set[str]:
        return {name for name, _ in set(parse_qsl(urlsplit(url).query)) - have}

    links = {
        link.href: link
        for link in sorted(page.visible, key=lambda link: link.in_heading_cell)
        if may_visit(expedition, link, page.url) and segments(routed(expedition, link.href)) == here
        if adds(link.href) - used and not MARKER.search(link.name) and not mentions(link.name, "create")
    }
    markers = play.walk.samples.item(recipe.record).markers()
    for answer in chase.ask(play, list(links)[:_MAX_LINKS], [f"{marker}<" for marker in markers]):
        if answer.holds:
            used |= adds(answer.asked)
            return by_name(play.tab, links[answer.asked])
    return None


def _keep_if_shown(play: Play, recipe: Recipe, step: Step) -> None:
    steps, url = play.trail.steps, play.walk.page.url
    with suppress(Trouble, Error):
        play.take(step)
        if Listing(play.tab, recipe.entity.listing.rows, ".*").has(play.walk.samples.item(recipe.record)):
            return
    play.jump(steps, url)
