"""One exploration from start to finish, reusing what is known while the application looks the same."""

import time
from contextlib import suppress

from playwright.sync_api import Error

from ...core.appmap import AppMap, Entity
from ...core.config import Config
from ...core.errors import InputError, SurveyorError
from ...core.record import Progress, digest
from ...sensors.browser import browsing
from ...sensors.page import read_page
from ...sensors.support import Tab
from ...sensors.support.trouble import Trouble, Unreachable
from .crawl import Crawl
from .door import find_sign_in, learn_sign_out, sign_everyone_in
from .entities import Laboratory
from .expedition import Expedition, OutOfTime
from .places import screens_of, skeleton

BUDGET_S = 600


def explore(
    config: Config,
    known: AppMap | None,
    progress: Progress,
    *,
    anew: bool = False,
    budget: float = BUDGET_S,
    headed: bool = False,
) -> AppMap:
    """With `anew`, every experiment is made again, however the application looks."""
    with browsing(config, headed=headed) as session:
        expedition = Expedition(session, config, progress, time.monotonic() + budget)
        try:
            return _survey(expedition, known, anew)
        except (Trouble, Error) as trouble:
            cause = session.secrets.scrub(str(trouble).splitlines()[0])
            raise SurveyorError("exploration_failed", f"The exploration stopped: {cause}.") from None


def check_access(config: Config, *, headed: bool = False) -> bool:
    """Raise if there is no browser, or if a password is refused: a run would blame the application.

    Returns whether there was a form to try the passwords on.
    """
    with browsing(config, headed=headed) as session, suppress(Trouble, Error):
        if config.actors and (sign_in := find_sign_in(session)):
            sign_everyone_in(Expedition(session, config, lambda _: None, time.monotonic() + BUDGET_S), sign_in)
            return True
    return False


def _survey(expedition: Expedition, known: AppMap | None, anew: bool) -> AppMap:
    config, session = expedition.config, expedition.browsing
    may_write = session.settings.may_write
    setting = digest(str(may_write), *config.target.avoid, *(f"{n} {a.username}" for n, a in config.actors.items()))
    if (status := _entry_status(expedition)) >= 400 and status not in (401, 403):
        # A broken application teaches nothing, and must not wipe what is known. The run will say what it finds.
        return known or AppMap(gaps=[f"{config.target.url} answered {status}."], may_write=may_write, complete=False)
    sign_in = find_sign_in(session)
    sign_everyone_in(expedition, sign_in)
    changed = None
    if known and known.complete and not anew and known.setting == setting:
        now = _fingerprint(expedition, list(known.fingerprint))
        changed = {address for address in now if now[address] != known.fingerprint[address]}
        if not changed and (sign_in and sign_in.username) == (known.sign_in and known.sign_in.username):
            expedition.progress("the application looks the same")
            return known
    crawl = Crawl(expedition)
    lab = Laboratory(expedition, _unchanged(known.entities, changed) if known and changed is not None else [])
    complete = True
    try:
        # Where there are experiments to make, half of the time is kept for them.
        share = (expedition.deadline - time.monotonic()) / (2 if may_write else 1) / len(expedition.tabs)
        began = time.monotonic()
        for number, actor in enumerate(expedition.tabs, 1):
            crawl.walk(actor, until=began + number * share)
        if sign_in and config.actors:
            crawl.mark_private()
            with expedition.trying("sign out"):
                sign_in.sign_out = learn_sign_out(expedition, sign_in)
        if may_write:
            lab.study(list(crawl.places.values()))
    except OutOfTime:
        complete = False
        expedition.gap("The time ran out before the exploration was done.")
    # What cannot be learned again may simply be broken, and then its tests must stay to say so.
    names = {entity.name for entity in lab.entities}
    entities = lab.entities + [entity for entity in (known.entities if known else []) if entity.name not in names]
    for place in sorted(set(session.bounds.stopped)):
        expedition.gap(f"A write to {place} was stopped, because allow_writes does not name it.")
    watched = [*dict.fromkeys(["", *(address for entity in entities for address in _addresses(entity))])]
    return AppMap(
        setting=setting,
        fingerprint=_fingerprint(expedition, watched),
        may_write=may_write,
        sign_in=sign_in,
        screens=screens_of(list(crawl.places.values())),
        entities=sorted(entities, key=lambda entity: entity.name),
        findings=expedition.findings,
        gaps=expedition.gaps,
        complete=complete,
    )


def _entry_status(expedition: Expedition) -> int:
    tab = Tab(expedition.browsing)
    try:
        return tab.try_open("")
    except Unreachable as trouble:
        if "PROXY" in str(trouble):
            raise InputError(
                "origin_not_allowed",
                f"{expedition.config.target.url} sends the browser to another origin. "
                "Make that target.url, or name it in target.allow_reads.",
            ) from None
        if tab.traffic.status:
            return tab.traffic.status
        raise
    finally:
        tab.close()


def _addresses(entity: Entity) -> list[str]:
    return [move.text for move in (entity.listing.reach[0], entity.create.reach[0]) if move.do == "open"]


def _unchanged(entities: list[Entity], changed: set[str]) -> list[Entity]:
    """The entities whose screens look as they did, with those that live inside them."""
    by_name = {entity.name: entity for entity in entities}

    def stands(entity: Entity) -> bool:
        return stands(by_name[entity.parent]) if entity.parent else not changed.intersection(_addresses(entity))

    return list(filter(stands, entities))


def _fingerprint(expedition: Expedition, addresses: list[str]) -> dict[str, str]:
    """Each screen as the first actor who may open it sees it, in a context that the experiments have not touched."""
    found = dict.fromkeys(addresses, "")
    for own in list(expedition.tabs.values()):
        tab = own.afresh() if own.username else Tab(expedition.browsing)
        for address in [address for address, shape in found.items() if not shape]:
            with suppress(Trouble):
                tab.open(address)
                found[address] = skeleton(read_page(tab))
        tab.close()
        if all(found.values()):
            break
    return found
