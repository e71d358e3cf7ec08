"""What the hunters share."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ....core.appmap import AppMap, Screen
from ....core.findings import Step, Trail
from ....core.words import lexicon
from ....sensors import scout
from ....sensors.support.items import MARKER
from ....sensors.support.kinds import THROTTLED
from ....sensors.watch import MISSING, Fault, answer_faults, link_fault
from ..expedition import Expedition, OutOfTime
from ..places import may_open
from .ledger import Ledger
from .playing import Play, Player
from .sightings import Sighting

_ASKING_S = 6
_MAX_NEW_LEADS = 3


class Job(NamedTuple):
    """A short piece of work that starts by opening a page."""

    name: str
    address: str
    do: Callable[[], None]


@dataclass
class Chase:
    expedition: Expedition
    app: AppMap
    player: Player
    ledger: Ledger
    tried: Counter[str] = field(default_factory=Counter)
    asked: set[tuple[str, str]] = field(default_factory=set)
    """By each actor, the addresses that have been asked for."""

    @property
    def screens(self) -> Iterator[tuple[Screen, list[str]]]:
        """With those of its actors who are here. A first page that would sign them out is not one."""
        tabs = self.expedition.tabs
        for screen in sorted(self.app.screens, key=lambda screen: "?" in screen.address):
            present = [a for a in screen.actors if a in tabs and not self.expedition.is_door(screen.address, tabs[a])]
            if present and not MARKER.search(screen.address):
                yield screen, present

    @contextmanager
    def playing(self, trail: Trail, *, fresh: bool = False) -> Iterator[Play]:
        """Whatever the play meets is entered in the ledger, however it ends."""
        with self.player.playing(trail, fresh=fresh) as play:
            try:
                yield play
            finally:
                for sighting in play.sightings:
                    self.ledger.enter(sighting)

    def may_ask(self, url: str, name: str) -> bool:
        """As the crawl's rule, but that an export may be asked for, since its body is not fetched."""
        formats = "|".join({*lexicon("formats"), *lexicon("export")})
        return may_open(self.expedition, re.sub(rf"\.\w{{2,4}}(?=\?|$)|(?<==)({formats})\b", "", url), name)

    def sound_out(
        self, play: Play, urls: Sequence[str], way: Callable[[str, Fault], list[Step]], *, linked: bool = False
    ) -> list[scout.Answer]:
        """Ask for those that are new. `way` gives the steps that lead on from here to one that answers badly."""
        settings, actor = self.expedition.browsing.settings, play.trail.actor
        new = [url for url in dict.fromkeys(urls) if (actor, url) not in self.asked]
        answers, leads = self.ask(play, new), 0
        self.asked |= {(actor, answer.asked) for answer in answers}
        for answer in answers:
            faults = answer_faults(settings, "GET", answer.url, answer.status, answer.seconds)
            if linked and not faults and answer.status in (*MISSING, 0):
                faults = [link_fault(settings, answer.asked, f"Status {answer.status}.")]
            for fault in faults if leads < _MAX_NEW_LEADS else ():
                lead = Sighting(fault, play.trail.along([*play.trail.steps, *way(answer.asked, fault)]))
                if not self.ledger.knows(lead):
                    self.ledger.enter(lead, is_lead=True)
                    leads += not linked  # Many values in one form mostly fail for one reason.
        return answers

    def ask(self, play: Play, urls: list[str], sought: Sequence[str] = ()) -> list[scout.Answer]:
        self.expedition.check_time()
        play.walk.watch.deaf = True
        try:
            answers = scout.ask(play.tab, urls, min(_ASKING_S, self.expedition.deadline - time.monotonic()), sought)
        finally:
            play.walk.watch.deaf = False
        self.tried["addresses asked for"] += len(answers)
        if any(answer.status == THROTTLED for answer in answers):
            self.expedition.gap("The application answered 429, too many requests, so the hunt stopped.")
            self.expedition.deadline = time.monotonic()
            raise OutOfTime
        return answers
