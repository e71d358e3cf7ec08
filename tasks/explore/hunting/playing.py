"""Carrying out the steps of a trail, and noting at which act each fault was met."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime

from playwright.sync_api import Error

from ....core.findings import Act, Moment, Step, Trail
from ....core.words import mentions
from ....sensors.locators import locate
from ....sensors.support import Tab
from ....sensors.support.sessions import renewed
from ....sensors.support.steps import first_line
from ....sensors.support.trouble import Blocked, Trouble
from ....sensors.walk import Walk
from ..expedition import Expedition
from .sightings import Sighting, hidden


class Refused(Trouble):
    """The application would not take awkward input, as is its right."""


@dataclass
class Play:
    """One walk under way, or done. Its trail grows with each step."""

    walk: Walk
    trail: Trail
    hasty: bool = False
    """Whether it only looks for leads, and so reads back in the context that wrote."""
    started: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    seconds: float = 0
    sightings: list[Sighting] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    stopped: str = ""
    refused: bool = False

    @property
    def tab(self) -> Tab:
        return self.walk.tab

    def take(self, step: Step) -> None:
        before, met = self.trail.steps, len(self.sightings)
        try:
            for number, act in enumerate(step.acts, 1):
                self.trail = self.trail.along([*before, step.model_copy(update={"acts": step.acts[:number]})])
                self._noting(act)
        finally:
            secrets = self.tab.browsing.secrets
            seen = [one.finding(secrets).message for one in self.sightings[met:]]
            url, status = hidden(secrets, self.walk.page.url), self.tab.traffic.status
            self.moments.append(Moment(step=step.words, url=url, status=status, seen=seen))

    def jump(self, steps: list[Step], url: str) -> None:
        """Straight to where these steps are known to lead."""
        self.trail = self.trail.along(steps)
        self.walk.resize(next((act.args[0] for act in self.trail.acts if act.do == "resize"), "wide"))
        self._noting(Act(do="open", args=[url]))

    def _noting(self, act: Act) -> None:
        try:
            self.perform(act)
        finally:
            faults = self.walk.watch.faults
            self.sightings += [Sighting(fault, self.trail) for fault in faults[len(self.sightings) :]]

    def perform(self, act: Act) -> None:
        """regression.py writes the same calls as source code."""
        if act.do == "afresh" and self.hasty:
            return
        walk, target = self.walk, act.target
        if target and target.scope == "row" and not hasattr(walk, "row"):
            raise Blocked("no row has been found")
        control = [locate(walk.row if target.scope == "row" else walk.page, target)] if target else []
        if getattr(walk, act.do)(*control, *act.args) is False:
            raise Refused("the application refuses that input")

    def sighting_of(self, kind: str, what: str) -> Sighting | None:
        return next((one for one in self.sightings if (one.fault.kind, one.fault.what) == (kind, what)), None)


class Player:
    def __init__(self, expedition: Expedition) -> None:
        self._expedition = expedition
        self._first = {actor: tab.state() for actor, tab in expedition.tabs.items()}
        self._holders: dict[str, str] = {}
        """The addresses of records that hasty plays have made to hold others, and share."""
        self.left: set[str] = set()
        """The kinds of record of which a sample could not be removed."""

    def _own(self, actor: str) -> Tab:
        if actor not in self._expedition.tabs:
            raise Blocked(self._expedition.config.barred.get(actor) or f"surveyor.yaml has no actor named {actor}")
        return self._expedition.tabs[actor]

    @contextmanager
    def playing(self, trail: Trail, *, fresh: bool = False, hasty: bool = True) -> Iterator[Play]:
        """A `fresh` context has the actor's session as it is now, and nothing that the hunt has stored since."""
        opened: list[Tab] = []

        def cast(actor: str) -> Tab:
            own, settings = self._own(actor), self._expedition.browsing.settings
            if not fresh:
                return own
            state = renewed(self._first[actor], own.state(), own.stored_credentials("localStorage") or {}, settings.url)
            opened.append(Tab(own.browsing, own.username, state))
            return opened[-1]

        began, walk = time.monotonic(), None
        try:
            walk = Walk(cast, trail.actor, writes=trail.writes)
            walk.resize("wide")
            yield (play := Play(walk, trail.along([]), hasty))
            play.seconds = round(time.monotonic() - began, 1)
        finally:
            if walk:
                walk.close()
            for tab in opened:
                tab.close()

    def replay(self, trail: Trail, kind: str, what: str, *, doubtful: bool = False) -> Play:
        """In a new context and on new data. Unless the fault was met or the play `stopped`, it is not there.

        A `doubtful` trail has had steps taken out, so its controls may well be missing, and are not waited for.
        """
        with self.playing(trail, fresh=True, hasty=False) as play, self.tidying(play):
            with self.stopping(play), play.tab.browsing.glancing() if doubtful else nullcontext():
                for step in trail.steps:
                    play.take(step)
            if not play.stopped:
                with self.stopping(play):
                    play.walk.met(kind, what)
        return play

    def go_on(self, play: Play, steps: list[Step]) -> None:
        """In a hasty play, which makes each holder only once."""
        addresses = play.walk.samples.addresses
        for step in steps:
            self._expedition.check_time()
            if step.prepares in self._holders:
                addresses[step.prepares] = self._holders[step.prepares]
                play.trail = play.trail.along([*play.trail.steps, step])
                continue
            play.take(step)
            if step.prepares:
                self._holders[step.prepares] = addresses.get(step.prepares, "")

    @contextmanager
    def stopping(self, play: Play) -> Iterator[None]:
        try:
            yield
        except Refused:
            play.refused = True
        except (Trouble, Error) as trouble:
            if not self._expedition.browsing.browser.is_connected():
                raise
            play.stopped = hidden(self._expedition.browsing.secrets, first_line(trouble))

    @contextmanager
    def tidying(self, play: Play) -> Iterator[None]:
        """Whatever came of the steps, and even if the time is up.

        A form may have saved its record although it crashed, or although the trail ends before that is judged.
        """
        try:
            yield
        finally:
            samples, crashed = play.walk.samples, any(one.fault.kind == "server_error" for one in play.sightings)
            for step in play.trail.tidy:
                record = step.acts[-1].args[0]
                unjudged = any(name.startswith(f"{record}.") for name in samples.typed)
                if record in samples.exists or unjudged or (crashed and samples.item(record).markers()):
                    self._tidy(play, step, record)

    def _tidy(self, play: Play, step: Step, record: str) -> None:
        exists, twice = play.walk.samples.exists, play.trail.tidy.count(step) > 1
        if exists.get(record) is False and not twice:
            return
        may_be_gone = any(mentions(last.meaning, "delete") for last in play.trail.steps[-1:])
        with play.walk.tidying():
            if play.tab.username != self._own(play.trail.actor).username:
                play.walk.become(play.trail.actor)
            for act in step.acts:
                play.perform(act)
                may_be_gone = may_be_gone and act.do != "find"
        if exists.get(record) and not may_be_gone:
            self.left.add(record.partition("#")[0])
