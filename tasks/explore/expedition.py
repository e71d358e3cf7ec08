"""The state of one exploration."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from playwright.sync_api import Error

from ...core.appmap import Entity, Refusal, SignIn
from ...core.config import Config
from ...core.errors import SurveyorError
from ...core.findings import Finding, Unreached
from ...core.knowledge import Knowledge
from ...core.record import Progress
from ...core.words import has_phrase, lexicon, mentions, stems
from ...sensors.support import Tab
from ...sensors.support.items import MARKER
from ...sensors.support.secrecy import without_tokens
from ...sensors.support.sessions import SavedSession, renewed
from ...sensors.support.steps import first_line
from ...sensors.support.tab import Browsing
from ...sensors.support.trouble import Trouble


class OutOfTime(Exception):
    pass


@dataclass
class Expedition:
    browsing: Browsing
    config: Config
    progress: Progress
    deadline: float
    tabs: dict[str, Tab] = field(default_factory=dict)
    """Each actor's own, signed in."""
    sign_in: SignIn | None = None
    findings: list[Finding] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    unreached: list[Unreached] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    """Those learned so far."""

    wanted: frozenset[str] = frozenset()
    """The stems of words that are worth looking for first."""
    knowledge: Knowledge = field(default_factory=Knowledge)

    began: float = field(default_factory=time.monotonic)

    @property
    def is_pressed(self) -> bool:
        """Whether something is wanted, and a quarter of the time is gone."""
        return bool(self.wanted) and time.monotonic() - self.began > (self.deadline - self.began) / 4

    def is_wanted(self, name: str) -> bool:
        words = set(stems(name)) - set(stems(" ".join(lexicon("list_words"))))
        return bool(words) and words <= self.wanted

    def is_door(self, address: str, tab: Tab) -> bool:
        """Whether this is a first page that asks even a user to sign in. Opening it may end their session."""
        return bool(tab.username and self.sign_in and self.sign_in.home and not address)

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def avoids(self, words: str) -> bool:
        return mentions(words, "avoid") or mentions(words, "sign_out") or has_phrase(words, self.config.target.avoid)

    def covers(self, url: str, name: str) -> bool:
        """Whether a link, by its address and its text, is within what this exploration is about."""
        return True

    def gap(self, text: str) -> None:
        if (text := self.browsing.secrets.scrub(MARKER.sub("…", text))) not in self.gaps:
            self.gaps.append(text)

    def leave(self, left: Unreached) -> None:
        """What the time was too short for."""
        told = (without_tokens(self.browsing.secrets.scrub(MARKER.sub("…", one))) for one in left.addresses)
        if addresses := list(dict.fromkeys(told)):
            self.unreached.append(left := left.model_copy(update={"addresses": addresses}))
            self.gap(str(left))

    def find(self, finding: Finding) -> None:
        if all(known.id != finding.id for known in self.findings):
            self.findings.append(finding)

    def keep_saved_sessions(self) -> None:
        """The application may have replaced their cookies and tokens."""
        settings = self.browsing.settings
        for name, tab in self.tabs.items():
            if settings.is_saved(name) and not tab.probe("asksToSignIn"):
                saved, tokens = SavedSession(settings, name), tab.stored_credentials("localStorage") or {}
                saved.save(renewed(saved.load(), tab.state(), tokens, settings.url))

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        """An experiment that goes wrong is a gap in the map, and the exploration goes on."""
        self.check_time()
        try:
            yield
        except (Trouble, Error) as trouble:
            if not self.browsing.browser.is_connected():
                raise
            self.gap(f"Could not {what}: {first_line(trouble)}.")
        finally:
            for tab in [tab for tab in self.browsing.tabs if tab not in self.tabs.values()]:
                tab.close()

    @contextmanager
    def failing(self) -> Iterator[None]:
        """Trouble outside any experiment ends the command."""
        try:
            yield
        except (Trouble, Error) as trouble:
            cause = self.browsing.secrets.scrub(first_line(trouble))
            raise SurveyorError("exploration_failed", f"The exploration stopped: {cause}.") from None
