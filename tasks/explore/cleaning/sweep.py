"""Deleting what the census found, and believing it gone only when another census misses it."""

from collections import Counter
from math import inf

import inflection
from playwright.sync_api import Error

from ....core.appmap import AppMap, Realization
from ....core.cleaning import Cleaning, Fate, Leftover
from ....core.config import Config
from ....core.errors import RefusedError, SurveyorError
from ....core.record import Progress
from ....core.words import article
from ....core.workspace import new_id
from ....sensors.browser import browsing
from ....sensors.page import read_page
from ....sensors.support.items import MARKER
from ....sensors.support.settings import Settings, origin
from ....sensors.support.steps import first_line
from ....sensors.support.trouble import Blocked, InDoubt, Trouble
from ..door import sign_everyone_in
from ..doubts import settle_doubts
from ..entrance import find_sign_in
from ..expedition import Expedition
from ..places import has_id, segments
from .census import Census, Found
from .rows import RowPages

_MAX_ROUNDS = 4
Key = tuple[object, ...]


def require_writes(config: Config) -> None:
    if not Settings.of(config.model_dump()).may_write:
        raise RefusedError(
            "writes_not_allowed",
            f"Cleaning deletes records, and target.allow_writes does not name {origin(config.target.url)}.",
            then="edit surveyor.yaml",
        )


def clean(config: Config, app: AppMap, progress: Progress, *, dry_run: bool = False, headed: bool = False) -> Cleaning:
    require_writes(config)
    with browsing(config, headed=headed) as session:
        try:
            sign_everyone_in(expedition := Expedition(session, config, progress, inf), find_sign_in(session))
            settle_doubts(expedition)  # While their samples are still there.
            return _Sweep(expedition, app).run(dry_run)
        except (Trouble, Error) as trouble:
            cause = session.secrets.scrub(first_line(trouble))
            raise SurveyorError("cleaning_failed", f"The cleaning stopped: {cause}.", then="surveyor clean") from None


class _Sweep:
    def __init__(self, expedition: Expedition, app: AppMap) -> None:
        self._expedition, self._app = expedition, app
        self._known: dict[Key, Found] = {}
        self._deleters: dict[Key, str] = {}
        self._troubles: dict[Key, str] = {}
        self._not_again: set[Key] = set()

    def run(self, dry_run: bool) -> Cleaning:
        """One record's going may free another, or bring it within reach, so rounds go on while any goes."""
        first = census = self._census()
        for _ in range(0 if dry_run else _MAX_ROUNDS):
            due = [
                one for one in _in_order(census.marked) if not _obstacle(one, census) and one.key not in self._not_again
            ]
            if not due:
                break
            for sample in due:
                self._delete(sample)
            before, census = {one.key for one in census.marked}, self._census()
            if before <= {one.key for one in census.marked}:
                break
        return Cleaning(
            id=new_id(),
            dry_run=dry_run,
            records=[self._fate(found, census, dry_run) for found in _in_order(list(self._known.values()))],
            passed_over=sum(found.verdict == "foreign" and bool(found.row.markers) for found in first.rows),
            gaps=[*census.gaps.values(), *_losses(first, census), *_blind_spots(self._app)],
        )

    def _census(self) -> Census:
        census = Census(self._expedition, self._app)
        self._known |= {found.key: found for found in census.marked}
        return census

    def _delete(self, sample: Found) -> None:
        """As each actor who sees it, until one is let."""
        how = sample.entity.delete
        assert how
        for actor in sample.views:
            self._expedition.progress(f"{actor} deletes {sample.entity.name} {sample.name}")
            try:
                _carry_out(how, sample.pages(self._expedition.tabs[actor], actor), sample)
            except (Trouble, Error) as trouble:
                cause = self._expedition.browsing.secrets.scrub(first_line(trouble))
                if actor == next(iter(sample.views)) or isinstance(trouble, _WouldHarm | InDoubt):
                    self._troubles[sample.key] = f"{actor} did not delete it: {cause}."
                if isinstance(trouble, _WouldHarm | InDoubt):
                    self._not_again.add(sample.key)
                    return
            else:
                self._deleters[sample.key] = actor
                self._troubles[sample.key] = f"{actor} deleted it, and it is still listed."
                return

    def _fate(self, found: Found, census: Census, dry_run: bool) -> Leftover:
        def told(fate: Fate, reason: str = "", actor: str = "") -> Leftover:
            inside = f"{found.parent.entity.name} {found.parent.name}" if found.parent else ""
            return Leftover(
                kind=found.entity.name, name=found.name, inside=inside, fate=fate, actor=actor, reason=reason
            )

        with_parent = f"It goes with its {found.entity.parent}."
        if now := census.by_key.get(found.key):
            obstacle = _obstacle(now, census)
            if dry_run and not obstacle:
                return told("would_remove", actor=next(iter(now.views)))
            if dry_run and now.parent and self._fate(now.parent, census, dry_run).fate == "would_remove":
                return told("would_remove", with_parent)
            return told("left", obstacle or self._troubles.get(found.key, "It came within reach last. Run this again."))
        if doubt := _unconfirmed(found, census):
            return told("left", f"It may be gone, but that could not be read back. {doubt}")
        actor = self._deleters.get(found.key, "")
        return told("removed", with_parent if found.parent and not actor else "", actor)


class _WouldHarm(Blocked):
    pass


def _in_order(records: list[Found]) -> list[Found]:
    """What lies inside before what holds it. Accounts last, since anything else may be theirs."""

    def depth(found: Found) -> int:
        return 1 + depth(found.parent) if found.parent else 0

    return sorted(records, key=lambda found: (bool(found.entity.account), -depth(found)))


def _obstacle(found: Found, census: Census) -> str:
    if found.verdict != "own":
        return "It has a sample's text, and also text that Surveyor may not have written. A person must judge."
    if not found.entity.delete:
        return f"No way to delete {article(found.entity.name)} has been learned."
    return census.objection(found)


def _unconfirmed(found: Found, census: Census) -> str:
    """That a record is missed counts only if its list was read, or what held it is gone too."""
    if found.parent is None:
        return census.gaps.get(found.entity.name, "") if found.entity.name in census.unread else ""
    holder = census.by_key.get(found.parent.key)
    return holder.unread if holder else _unconfirmed(found.parent, census)


def _carry_out(how: Realization, pages: RowPages, sample: Found) -> None:
    tab, asks_at = pages.tab, len(how.moves) if how.confirmation is None else how.confirmation
    answered, unanswered = len(tab.traffic.write_statuses), len(tab.traffic.unanswered)
    troubled = len(troubles := tab.browsing.writes.trouble)
    pages.follow(how.moves[: asks_at - 1], sample.item)
    before = {control.href for control in read_page(tab).visible}
    pages.follow(how.moves[asks_at - 1 : asks_at], sample.item)
    if how.moves[asks_at:]:
        _require_harmless(pages, sample, before)
        pages.follow(how.moves[asks_at:], sample.item)
    if troubles[troubled:]:
        raise troubles[troubled]
    if len(tab.traffic.unanswered) > unanswered:
        raise InDoubt("the request got no answer, and is not sent again")
    if (status := max(tab.traffic.write_statuses[answered:], default=0)) >= 400:
        raise Blocked(f"the application answered {status}")
    if objections := tab.objections():
        raise Blocked(f"the application objected: “{objections[0][:160]}”")


def _require_harmless(pages: RowPages, sample: Found, before: set[str]) -> None:
    """The question “are you sure?” often lists what else would go."""
    path = segments(sample.item.address)
    own = path[: next((index + 1 for index, part in enumerate(path) if has_id(f"/{part}")), len(path))]
    for link in read_page(pages.tab).visible:
        new = link.href and link.href not in before and link.row and not link.in_chrome
        if new and has_id(link.href) and not MARKER.search(link.name) and segments(link.href)[: len(own) or 1] != own:
            raise _WouldHarm(f"{pages.tab.browsing.settings.relative(link.href)}, which is no sample, would go with it")


def _losses(before: Census, after: Census) -> list[str]:
    """Nothing should have taken another's record. If one is missed all the same, somebody must hear of it."""
    counts = [
        Counter(one.entity.name for one in c.rows if one.verdict == "foreign" and not one.parent)
        for c in (before, after)
    ]
    return [
        f"The list of {inflection.pluralize(kind)} has {lost} fewer of other people's than before. Unless somebody "
        "else deleted them meanwhile, they went with a sample."
        for kind, lost in (counts[0] - counts[1]).items()
        if kind not in before.gaps | after.gaps
    ]


def _blind_spots(app: AppMap) -> list[str]:
    if not app.may_write:
        return ["The map was made without writes, so it knows no lists. Run `surveyor explore`."]
    return ["The map is incomplete, so it may lack a kind of record. Run `surveyor explore`."] * (not app.complete)
