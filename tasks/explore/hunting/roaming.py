"""Using controls in the browser itself, where scripts run: every button of each screen, and seeded random walks.

After each step the same things must hold: no server error, no dead link, no uncaught exception, no slow answer.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

from ....core.findings import Act, Step, Trail
from ....sensors.page import read_page
from . import gestures
from .chase import Chase, Job
from .gestures import Gesture
from .playing import Play
from .sightings import opening

_MAX_PRESSES = 10
_WALKS_PER_SCREEN = 2
_MAX_WALKS = 40
_WALK_STEPS = 6
_BACK = Step(meaning="go back", acts=[Act(do="back")])


def pressing(chase: Chase) -> Iterator[Job]:
    """A control that many screens share is used on one of them, in each window."""
    for window in ([], [gestures.NARROW]):
        used: set[str] = set()
        for screen, actors in sorted(chase.screens, key=lambda found: -len(found[0].signs)):
            start = Trail(actor=actors[0], steps=[*window, opening(screen.address)])
            name = f"use the controls at {screen.address or 'the first page'}"
            yield Job(name, screen.address, partial(_press_all, chase, start, used))


def walking(chase: Chase) -> Iterator[Job]:
    screens = list(chase.screens)
    for number in range(min(_WALKS_PER_SCREEN * len(screens), _MAX_WALKS)):
        chance = Random(f"{chase.expedition.config.seed} {number}")
        screen, actors = chance.choice(screens)
        window = [gestures.NARROW] * (chance.random() < 0.25)
        start = Trail(actor=chance.choice(actors), steps=[*window, opening(screen.address)])
        yield Job("take a random walk", screen.address, partial(_wander, chase, start, chance))


def auditing(chase: Chase) -> Iterator[Job]:
    for window in ([], [gestures.NARROW]):
        for screen, actors in chase.screens:
            audit = Step(meaning="run axe-core", acts=[Act(do="audit")])
            trail = Trail(actor=actors[0], steps=[*window, opening(screen.address), audit])
            yield Job(f"audit {screen.address or 'the first page'}", screen.address, partial(_audit, chase, trail))


def _audit(chase: Chase, trail: Trail) -> None:
    with chase.playing(trail) as play:
        chase.player.go_on(play, trail.steps)
    chase.tried["accessibility audits"] += 1


def _offered(chase: Chase, play: Play, chance: Random) -> list[list[Gesture]]:
    expedition, tab = chase.expedition, play.tab
    page = read_page(tab)
    return [
        list(gestures.links(expedition, tab, page)),
        [*gestures.buttons(expedition, tab, page), *gestures.menus(expedition, tab, page)],
        list(gestures.fields(expedition, tab, page, chance)),
    ]


def _press_all(chase: Chase, start: Trail, used: set[str]) -> None:
    """What a click brings up is used next. After one that leads elsewhere, or is stopped, the screen is opened anew."""
    chance = Random(f"{chase.expedition.config.seed} {start.steps[-1].meaning}")
    with chase.playing(start, fresh=True) as play:
        chase.player.go_on(play, start.steps)
        home = play.walk.page.url
        for _ in range(_MAX_PRESSES):
            new = [one for group in _offered(chase, play, chance)[1:] for one in group if one.kind not in used]
            if not new:
                return
            used.add((gesture := min(new, key=lambda one: not one.appeared)).kind)
            if not _make(chase, play, gesture) or play.walk.page.url != home:
                play.jump(start.steps, home)


def _wander(chase: Chase, start: Trail, chance: Random) -> None:
    """It leans to what stays on the page, since combinations are what the tour has not tried."""
    with chase.playing(start, fresh=True) as play:
        chase.player.go_on(play, start.steps)
        chase.tried["random walks"] += 1
        for _ in range(_WALK_STEPS):
            here = play.walk.page.url.partition("?")[0]
            offered = [one for group in _offered(chase, play, chance) for one in group]
            offered += [Gesture("back", lambda: _BACK)] * (len({one.url for one in play.moments} - {"about:blank"}) > 1)
            weights = [_weight(one, here) for one in offered]
            if not offered or not _make(chase, play, chance.choices(offered, weights)[0]):
                return
            if play.tab.traffic.status >= 400 or not play.walk.page.url.startswith(play.tab.browsing.settings.site):
                return


def _weight(gesture: Gesture, here: str) -> float:
    leaves = gesture.name.startswith("http") and gesture.name.partition("?")[0] != here
    return (1 if leaves else 6) * (8 if gesture.appeared else 1) / (3 if gesture.in_chrome else 1)


def _make(chase: Chase, play: Play, gesture: Gesture) -> bool:
    """A control that cannot be used is no gap: it may be covered, or may turn out to write."""
    chase.expedition.check_time()
    play.stopped = ""
    with chase.player.stopping(play), play.tab.browsing.glancing():
        play.take(gesture.step())
        chase.tried["controls used"] += 1
    return not play.stopped
