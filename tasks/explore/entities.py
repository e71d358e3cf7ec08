"""From the forms that a crawl found to entities, each with all that can be done to it."""

from ...core.appmap import VISITOR, Entity, Move
from ...core.words import mentions, stems
from ...sensors.support import Item, Option
from ...sensors.support.fields import NoOptions
from ...sensors.support.items import MARKER
from .access import learn_account, learn_sharing, sharing_sheet
from .commands import learn_commands
from .creation import learn_entity
from .editing import learn_edits
from .expedition import Expedition
from .exports import learn_exports
from .listing import learn_audience, learn_bulk, learn_counter, learn_filters, learn_search, learn_sorts
from .makers import learn_makers
from .offers import Offer, offers
from .places import Place, address_words, has_id, routed, segments
from .removal import learn_delete
from .selection import learn_selection
from .specimen import Specimen
from .switches import learn_switches
from .thrift import ThriftyPages
from .whereabouts import learn_link, map_places, open_menus, read_own_page

_MAX_DEPTH = 2
_MAX_CHILDREN = 5
_MAX_FORMS_TRIED = 2


class Laboratory:
    def __init__(self, expedition: Expedition, known: list[Entity]) -> None:
        self._expedition = expedition
        self.entities = list(known)
        self.passed_over: dict[str, str] = {}
        self._tried: dict[tuple[str, str | None], set[str]] = {}
        self._offers: list[Offer] = []
        self._dealt_with = {entity.name for entity in known}
        self._record_paths: dict[str, list[str]] = {}
        """For each entity, the path under which its records have their pages."""
        self._inside: list[Offer] = []
        """Wanted forms, which may be used even inside a record that is already there."""
        self._waiting: list[tuple[Offer, list[Place], list[str]]] = []
        """Forms that ask for a record of which there was none."""
        self._kinds: dict[str, str] = {}
        """The entity that each marker so far was put into."""

    def study(self, places: list[Place]) -> None:
        """What is wanted first, then shallow pages: once records are known to live under a path, forms below it are in
        others' records. What is wanted, and was not made inside a sample, is added to such a record.
        """
        expedition = self._expedition
        lists = [place for place in places if not has_id(routed(expedition, place.page.url))]
        found = [offer for place in places for offer in offers(expedition, place)]
        found = [offer for offer in found if offer.makers != [VISITOR] or not expedition.config.actors]  # A sign-up.
        found.sort(key=lambda offer: len(segments(offer.place.page.url)))
        wanted = [offer for offer in found if any(map(expedition.is_wanted, offer.nouns))]
        self._inside = [offer for offer in wanted if offer.has_own_page and expedition.is_wanted(offer.nouns[0])]
        self._offers = found
        self._study_outside(wanted, lists)
        for offer in sorted(self._inside, key=lambda offer: -len(offer.makers)):
            if self._is_anothers(offer.place):
                self._study(offer, [*offer.place.sources, *lists], offer.makers)
        self._study_outside(found, lists)
        self._study_waiting()

    def forms_left(self) -> list[str]:
        """Their addresses, after a study that was cut short."""
        left = [offer.place for offer in self._offers if offer.nouns[0] not in self._dealt_with]
        return [place.reach[0].text for place in left if not self._is_anothers(place)]

    def _study_outside(self, found: list[Offer], lists: list[Place]) -> None:
        for offer in found:
            if not self._is_anothers(offer.place):
                self._study(offer, lists, offer.makers)
                self._dealt_with.add(offer.nouns[0])

    def _has_more_makers_elsewhere(self, child: Offer, parent: Entity) -> bool:
        """Roles often hold only inside the records that are already there, and then a sample is no place for it."""
        alike = (offer for offer in self._inside if offer.nouns[0] in child.nouns and self._container(offer.place))
        return any(set(offer.makers) - {VISITOR, *parent.makers} for offer in alike)

    def _container(self, place: Place) -> str:
        """The kind of record that a page lies in, if that is known."""
        path = segments(place.page.url)
        inside = (name for name, known in self._record_paths.items() if path[: len(known)] == known)
        return next((name for name in inside if len(path) > len(self._record_paths[name]) + 1), "")

    def _study_waiting(self) -> None:
        while waiting := self._waiting:
            self._waiting, known = [], len(self.entities)
            for offer, lists, makers in waiting:
                self._tried.pop((offer.nouns[0], None), None)
                self._study(offer, lists, makers)
            if len(self.entities) == known:
                break
        for offer, _, _ in self._waiting:
            self._expedition.gap(f"Could not add {offer.nouns[0]}: its form has a list with nothing to choose.")

    def _is_anothers(self, place: Place) -> bool:
        """Whether a page belongs to an existing record, or to the actor, neither of which may be changed."""
        url = routed(self._expedition, place.page.url)
        path = segments(url)
        usernames = {actor.username for actor in self._expedition.config.actors.values()}
        own_path = segments(self._expedition.browsing.settings.absolute("./"))
        below = path[len(own_path) :] if path[: len(own_path)] == own_path else path
        personal = mentions(" ".join(below), "personal") and not mentions(" ".join(path), "powerful")
        return has_id(url) or bool(usernames & set(below) or self._container(place)) or personal

    def _study(self, offer: Offer, places: list[Place], makers: list[str], parent: Specimen | None = None) -> None:
        expedition, name = self._expedition, offer.nouns[0]
        known = any(stems(entity.name) in map(stems, offer.nouns) for entity in self.entities)
        tried = self._tried.setdefault((name, parent and parent.entity.name), set())
        if (
            known
            or offer.control.words in tried
            or len(tried) == _MAX_FORMS_TRIED
            or mentions(name, "rights")
            or expedition.avoids(f"{name} {address_words(offer.place.page.url).rpartition(' ')[2]}")
        ):
            return
        if expedition.is_pressed and not any(map(expedition.is_wanted, offer.nouns)):
            expedition.gap(f"{name.capitalize()} was passed over, to leave time for what the requirements name.")
            self.passed_over[name] = parent.entity.name if parent else ""
            return
        tried.add(offer.control.words)
        expedition.progress(f"experimenting with {name}")
        tab, holder = expedition.tabs[makers[0]], parent.item if parent else None
        made: tuple[Entity, Item, Item] | None = None
        with expedition.trying(f"add {name}"):
            try:
                made = learn_entity(expedition, ThriftyPages(tab, parent=holder), offer, places, makers)
            except NoOptions:
                if parent:
                    raise
                self._waiting.append((offer, places, makers))
        if made is None:
            return
        entity, item, twin = made
        entity.parent = parent.entity.name if parent else ""
        entity.within = "" if parent else self._container(offer.place)
        entity.needs = self._needs(entity, item)
        self._kinds |= dict.fromkeys([*item.markers(), *twin.markers()], entity.name)
        self.entities.append(entity)
        specimen = Specimen(expedition, entity, ThriftyPages(tab, entity.listing, holder), item, twin)
        if parent:
            specimen.inherited = frozenset(c.name for c in parent.places[0].page.visible if c.is_button and c.name)
        entity.unfinished = True
        self._experiment(specimen)
        entity.unfinished = False

    def _experiment(self, specimen: Specimen) -> None:
        for what, experiment in (
            ("find the page of", learn_link),
            ("read the page of", read_own_page),
            ("open the menus of", open_menus),
            ("map the pages of", map_places),
            ("see who else can add", learn_makers),
            ("see who else sees", learn_audience),
            ("search for", learn_search),
            ("count", learn_counter),
            ("edit", learn_edits),
            ("switch", learn_switches),
            ("filter", learn_filters),
            ("sort", learn_sorts),
            ("export", learn_exports),
            ("sign in as", learn_account),
            ("share", learn_sharing),
            ("delete", learn_delete),
            ("use the buttons of", learn_commands),
            ("act on several", learn_selection),
            ("look inside", self._study_children),
            ("act on every", learn_bulk),
        ):
            with self._expedition.trying(f"{what} {specimen.entity.name}"):
                experiment(specimen)

    def _needs(self, entity: Entity, item: Item) -> list[str]:
        """A list is answered with a sample only if it has nothing else, and a fresh system will not have that one."""
        needed = []
        for field in entity.create.fields:
            if isinstance(chosen := item.values.get(field.key), Option) and (marker := MARKER.search(chosen.label)):
                named = (known.name for known in self.entities if stems(known.name) == stems(field.label))
                needed.append(self._kinds.get(marker[0].lower()) or next(named, ""))
        return [name for name in dict.fromkeys(needed) if name and name != entity.parent]

    def _study_children(self, specimen: Specimen) -> None:
        depth, entity, path = 0, specimen.entity, segments(specimen.twin.address)
        if not entity.parent and (marked := next((n for n, part in enumerate(path) if has_id(f"/{part}")), 0)):
            self._record_paths[entity.name] = path[:marked]
        while entity.parent:
            depth, entity = depth + 1, next(known for known in self.entities if known.name == entity.parent)
        if depth >= _MAX_DEPTH or not specimen.places:
            return
        specimen.pages.confirm(specimen.item)
        inside = [place for place in specimen.places if place.reach[0].do == "record"]
        before = len(self.entities)
        for place in inside:
            place.reach = [Move(do="parent"), *place.reach[1:]]
        try:
            for place in inside:
                sharing = sharing_sheet(specimen, place)
                for offer in offers(self._expedition, place):
                    children = [known for known in self.entities[before:] if known.parent == specimen.entity.name]
                    left = (sharing and offer.sheet == sharing) or self._has_more_makers_elsewhere(
                        offer, specimen.entity
                    )
                    if len(children) < _MAX_CHILDREN and not left:
                        self._study(offer, inside, specimen.entity.makers, specimen)
        finally:
            for place in inside:
                place.reach = [Move(do="record"), *place.reach[1:]]
