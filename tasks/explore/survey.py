"""One exploration from start to finish, reusing what is known while the application looks the same."""

import time
from collections.abc import Sequence
from contextlib import suppress

from ...core.appmap import AppMap, Entity
from ...core.config import Config
from ...core.findings import Unreached
from ...core.knowledge import Knowledge
from ...core.record import Progress, digest
from ...core.signin import SignIn
from ...core.words import stems
from ...sensors.browser import browsing
from ...sensors.page import read_page
from ...sensors.support import Tab
from ...sensors.support.trouble import Blocked, InDoubt, Trouble
from .admission import first_page
from .crawl import Crawl
from .door import learn_sign_out, sign_everyone_in
from .doubts import settle_doubts
from .entities import Laboratory
from .entrance import find_sign_in
from .expedition import Expedition, OutOfTime
from .leads import leads, wanted_screens
from .places import screens_of, skeleton

BUDGET_S = 600


def explore(
    config: Config,
    known: AppMap | None,
    progress: Progress,
    *,
    anew: bool = False,
    wide: bool = False,
    budget: float = BUDGET_S,
    headed: bool = False,
    wanted: Sequence[str] = (),
    knowledge: Knowledge | None = None,
) -> AppMap:
    """With `anew`, every experiment is made again, however the application looks. `wanted` phrases are sought first.

    A `wide` crawl has no usual length, and goes on while it finds new screens.
    """
    with browsing(config, headed=headed) as session:
        expedition = Expedition(session, config, progress, time.monotonic() + budget)
        expedition.wanted = frozenset(stems(" ".join([*wanted, *config.learned.meanings.values()])) if wanted else ())
        expedition.knowledge = knowledge or Knowledge()
        with expedition.failing():
            return _survey(expedition, known, anew, wide)


def _survey(expedition: Expedition, known: AppMap | None, anew: bool, wide: bool) -> AppMap:
    config, session = expedition.config, expedition.browsing
    may_write = session.settings.may_write
    setting = digest(str(may_write), *config.target.avoid, *(f"{n} {a.username}" for n, a in config.actors.items()))
    if values := config.learned.values:
        setting = digest(setting, *values)
    if known_pages := leads(expedition):
        setting = digest(setting, *sorted(map(session.settings.relative, known_pages)))
    status, kind = first_page(session, config)
    if status >= 400 and status not in (401, 403) and kind != "challenge":
        # A broken application teaches nothing, and must not wipe what is known. The run will say what it finds.
        return known or AppMap(gaps=[f"{config.target.url} answered {status}."], may_write=may_write, complete=False)
    sign_everyone_in(expedition, find_sign_in(session))
    settle_doubts(expedition)
    sign_in, kept = expedition.sign_in, list[Entity]()
    missed = set(known.sign_in.barred if known and known.sign_in else ())
    if known and known.screens and known.setting == setting and set(config.barred) > missed:
        return known  # Nor must a lock wipe what is known. The tests that need that actor will say why they stop.
    if known and known.screens and not anew and known.setting == setting and missed == set(config.barred):
        now = _fingerprint(expedition, list(known.fingerprint))
        changed = {
            address for address in now if now[address] not in (known.fingerprint[address], known.untouched.get(address))
        }
        owed = {home for name, home in known.passed_over.items() if expedition.is_wanted(name)}
        if known.complete and not (changed or owed) and _door(sign_in) == _door(known.sign_in):
            expedition.progress("the application looks the same")
            if sign_in and known.sign_in:
                known.sign_in.barred = sign_in.barred
            return known
        kept = _unchanged(known, changed, owed)
    crawl, lab = Crawl(expedition, wide=wide), Laboratory(expedition, kept)
    expedition.entities = lab.entities
    homes = {entity.name for entity in kept}
    lab.passed_over = {name: home for name, home in (known.passed_over if known else {}).items() if home in homes}
    complete = _crawl(expedition, crawl, known)
    try:
        if may_write:
            lab.study(list(crawl.places.values()))
    except OutOfTime:
        complete = False
        expedition.leave(Unreached(part="learning forms", addresses=lab.forms_left()))
    if not complete:
        expedition.gap("The time ran out before the exploration was done. The next `verify` goes on from here.")
    # What cannot be learned again may simply be broken, and then its tests must stay to say so.
    names = {entity.name for entity in lab.entities}
    entities = lab.entities + [entity for entity in (known.entities if known else []) if entity.name not in names]
    for place in sorted(set(session.bounds.stopped)):
        expedition.gap(f"A write to {place} was stopped, because allow_writes does not name it.")
    if any(isinstance(trouble, InDoubt) for trouble in session.writes.trouble):
        expedition.gap("A write got no answer, and was not sent again. Run `surveyor receipts`.")
    for trouble in session.writes.trouble:
        if isinstance(trouble, Blocked):
            expedition.gap(f"{trouble}.")
    expedition.keep_saved_sessions()
    watched = [*dict.fromkeys(["", *(address for entity in entities for address in _addresses(entity))])]
    fingerprint = _fingerprint(expedition, watched)
    return AppMap(
        setting=setting,
        fingerprint=fingerprint,
        untouched=_untouched(crawl, fingerprint, known or AppMap()),
        may_write=may_write,
        sign_in=sign_in,
        screens=screens_of(list(crawl.places.values())),
        entities=sorted(entities, key=lambda entity: entity.name),
        findings=expedition.findings,
        gaps=expedition.gaps,
        refusals=[one for one in expedition.refusals if one.record not in names],
        complete=complete,
        unreached=expedition.unreached,
        passed_over=lab.passed_over,
    )


def _crawl(expedition: Expedition, crawl: Crawl, known: AppMap | None) -> bool:
    """Whether the time was enough. If not, each actor's walk still says what it has left."""
    # Where there are experiments to make, half of the time is kept for them. The first walk takes two shares.
    seconds = (expedition.deadline - time.monotonic()) / (2 if expedition.browsing.settings.may_write else 1)
    share, known_pages, sign_in = seconds / (len(expedition.tabs) + 1), leads(expedition), expedition.sign_in
    for number, actor in enumerate(expedition.tabs):
        until = time.monotonic() + share * (1 if number else 2)
        with suppress(OutOfTime):
            crawl.walk(actor, until)
            crawl.follow_leads(actor, [*known_pages, *wanted_screens(expedition, known, actor)], until)
    if sign_in and expedition.config.actors:
        with suppress(OutOfTime):
            crawl.mark_private()
            with expedition.trying("sign out"):
                sign_in.sign_out = learn_sign_out(expedition, sign_in)
    return time.monotonic() <= expedition.deadline


def _door(sign_in: SignIn | None) -> object:
    return sign_in and (sign_in.username, sign_in.password, sign_in.basic)


def _addresses(entity: Entity) -> list[str]:
    return [move.text for move in (entity.listing.reach[0], entity.create.reach[0]) if move.do == "open"]


def _unchanged(known: AppMap, changed: set[str], owed: set[str]) -> list[Entity]:
    """The families of entities that are finished, whose screens look as they did, and inside which nothing is owed."""
    fallen = {
        known.outermost(entity).name
        for entity in known.entities
        if entity.unfinished or entity.name in owed or changed.intersection(_addresses(entity))
    }
    return [entity for entity in known.entities if known.outermost(entity).name not in fallen]


def _untouched(crawl: Crawl, fingerprint: dict[str, str], known: AppMap) -> dict[str, str]:
    """An empty list often lacks what goes with rows, such as a search box or actions for those that are ticked."""
    looks = {a: shape for a, shape in known.untouched.items() if fingerprint.get(a) == known.fingerprint.get(a)}
    for place in crawl.places.values():
        address, shape = place.reach[0].text, skeleton(place.page)
        if len(place.reach) == 1 and fingerprint.get(address, shape) != shape:
            looks[address] = shape
    return dict(sorted(looks.items()))


def _fingerprint(expedition: Expedition, addresses: list[str]) -> dict[str, str]:
    """Each screen as the first actor who may open it sees it, in a context that the experiments have not touched."""
    found = dict.fromkeys(addresses, "")
    for own in list(expedition.tabs.values()):
        tab = own.afresh() if own.username else Tab(expedition.browsing)
        for address in [address for address, shape in found.items() if not (shape or expedition.is_door(address, own))]:
            with suppress(Trouble):
                tab.open(address)
                found[address] = skeleton(read_page(tab))
        tab.close()
        if all(found.values()):
            break
    return found
