"""Pages that open for an actor whom the application itself keeps away from them.

No requirement says who may see what, so the evidence is an inconsistency: the page above is closed to them, or the
link that others are shown is withheld from them, and yet the page shows them what it shows the others.
"""

from collections.abc import Iterator
from functools import partial

from ....core.appmap import Screen
from ....core.findings import Act, Step, Trail
from ....core.words import has_phrase, mentions
from ....sensors.page import read_page
from ..places import address_words, has_id, routed, segments
from .chase import Chase, Job
from .inputs import inputs
from .sightings import opening


def is_closed(chase: Chase, actor: str, address: str) -> bool:
    with chase.player.playing(Trail(actor=actor, steps=[])) as play:
        play.walk.try_address(address)
        tab = play.tab
        return 400 <= tab.traffic.status < 500 or tab.probe("asksToSignIn") or tab.probe("denies")


def trespassing(sign: str, actor: str, grade: str) -> list[Step]:
    acts = [
        Act(do="check_shown", args=[sign]),
        Act(do="become", args=[actor]),
        Act(do="check_closed", args=[sign, grade]),
    ]
    return [Step(meaning=f"open the same address as {actor}", acts=acts)]


class Trespass:
    def __init__(self, chase: Chase) -> None:
        self._chase, self._settings = chase, chase.expedition.browsing.settings
        self._closed: dict[tuple[str, str], bool] = {}
        self._menus: dict[str, set[str]] = {}
        self._at = {self._path(screen): screen for screen, _ in reversed(list(chase.screens))}
        """The first screen with each path."""

    def __iter__(self) -> Iterator[Job]:
        for screen, actors in self._chase.screens:
            words = f"{address_words(screen.address)} {' '.join(screen.names[:1])}"
            if (
                screen.signs
                and screen.address
                and "{" not in screen.address
                and not has_phrase(words, inputs("public"))
            ):
                for other in [actor for actor in self._chase.expedition.tabs if actor not in screen.actors]:
                    work = partial(self._try, screen, actors[0], other)
                    yield Job(f"try {screen.address} as {other}", screen.address, work)

    def _path(self, screen: Screen) -> tuple[str, ...]:
        return tuple(segments(routed(self._chase.expedition, self._settings.absolute(screen.address))))

    def _try(self, screen: Screen, owner: str, other: str) -> None:
        if not (grade := self._grounds(screen, owner, other)):
            return
        self._chase.tried["pages tried as another actor"] += 1
        if not self._is_closed(other, screen.address):
            trail = Trail(actor=owner, steps=[opening(screen.address), *trespassing(screen.signs[0], other, grade)])
            with self._chase.playing(trail) as play:
                self._chase.player.go_on(play, trail.steps)

    def _grounds(self, screen: Screen, owner: str, other: str) -> str:
        path, url = self._path(screen), self._settings.absolute(screen.address)
        parent = next(filter(None, (self._at.get(path[:length]) for length in reversed(range(len(path))))), None)
        if parent and other not in parent.actors and self._is_closed(other, parent.address):
            return "inside"
        if has_id(url) or url not in self._menu(owner) or url in self._menu(other):
            return ""
        words = f"{address_words(screen.address)} {' '.join(screen.names)}"
        return "powerful" if mentions(words, "powerful") or mentions(words, "rights") else "unlinked"

    def _is_closed(self, actor: str, address: str) -> bool:
        if (actor, address) not in self._closed:
            self._closed[actor, address] = is_closed(self._chase, actor, address)
        return self._closed[actor, address]

    def _menu(self, actor: str) -> set[str]:
        """Where the navigation of the actor's first screen leads."""
        if actor not in self._menus:
            self._menus[actor] = set()
            for screen in [screen for screen, actors in self._chase.screens if actor in actors][:1]:
                with self._chase.player.playing(Trail(actor=actor, steps=[])) as play:
                    play.walk.open(screen.address)
                    self._menus[actor] = {c.href for c in read_page(play.tab).controls if c.in_chrome or c.in_menu}
        return self._menus[actor]
