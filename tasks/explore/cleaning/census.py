"""Finding Surveyor's records: in each list, on all its pages, under each filter, as each actor. It only reads."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from playwright.sync_api import Error

from ....core.appmap import VISITOR, AppMap, Entity, Target
from ....core.words import article, mentions
from ....sensors.support import Item, Tab, fields
from ....sensors.support.items import MARKER
from ....sensors.support.steps import first_line
from ....sensors.support.trouble import Blocked, Lost, Trouble
from ..expedition import Expedition
from .ownership import Ownership, Verdict, marker_in
from .rows import EndlessList, Row, RowPages

_PLACEHOLDER = re.compile(r"(there (are|is) )?(no|nothing|none|empty)\b[^.]{0,40}\.?", re.IGNORECASE)
_RECORD_PART = 9  # The markers of one record agree in so many letters.


@dataclass(eq=False)
class Found:
    """A row, and what is known of the record behind it."""

    entity: Entity
    ownership: Ownership
    row: Row
    parent: "Found | None"
    views: dict[str, Target | None] = field(default_factory=dict)
    """The actors who see it, and under which filter."""
    verdict: Verdict = "foreign"
    item: Item = field(default_factory=lambda: Item({}))
    unread: str = ""
    """Why it is not known what it holds."""

    @property
    def name(self) -> str:
        return next(iter(self.item.markers()), "").lower()

    @property
    def key(self) -> tuple[object, ...]:
        return self.entity.name, self.parent and self.parent.key, self.identify(self.row)

    @property
    def is_placeholder(self) -> bool:
        """Whether the row only says that there are no rows."""
        return self.row.bare and bool(_PLACEHOLDER.fullmatch(" ".join(self.row.texts)))

    def identify(self, row: Row) -> tuple[object, ...]:
        """What stays the same in any view of the list, and when a count in the row changes."""
        if not row.markers:
            return tuple(self.ownership.telling(row.texts))
        words = () if row.address else tuple(re.sub(r"\d+", "", text) for text in self.ownership.telling(row.texts))
        return row.markers, row.whereabouts, words

    def pages(self, tab: Tab, actor: str) -> RowPages:
        pages = RowPages(tab, self.entity, self.parent.item if self.parent else None)
        pages.aim(self.views[actor], lambda row: self.identify(row) == self.identify(self.row))
        return pages

    def lies_in(self, other: "Found") -> bool:
        return self.parent is not None and (self.parent is other or self.parent.lies_in(other))


class Census:
    """Taken in new contexts, so that it sees what the application has kept and not what a page still shows."""

    def __init__(self, expedition: Expedition, app: AppMap) -> None:
        self._expedition, self._app = expedition, app
        self.rows: list[Found] = []
        self.gaps: dict[str, str] = {}
        """For each kind of record whose list could not be read to its end, why."""
        self.unread: set[str] = set()
        """Those of them where that was for another cause than its length."""
        self._tabs = {actor: tab.afresh() for actor, tab in expedition.tabs.items()}
        try:
            for entity in (entity for entity in app.entities if not entity.parent):
                self._count(entity, None)
        finally:
            for tab in self._tabs.values():
                tab.close()
        self._settle_disputes()
        self.by_key = {found.key: found for found in self.rows}

    @property
    def marked(self) -> list[Found]:
        """Those that are Surveyor's, or may be."""
        return [found for found in self.rows if found.verdict != "foreign"]

    def objection(self, sample: Found) -> str:
        """Why deleting a sample might harm a record that is not Surveyor's."""
        for other in (other for other in self.rows if other.verdict != "own"):
            whose = "is not Surveyor's" if other.verdict == "foreign" else "may not be Surveyor's"
            if other.lies_in(sample):
                return f"It holds {article(other.entity.name)} that {whose}."
            if any(marker_in(text) == sample.name for text in other.row.texts if other.ownership.is_sample(text)):
                return f"{article(other.entity.name).capitalize()} that {whose} refers to it, and might go with it."
        return next((one.unread for one in self.rows if one.unread and (one is sample or one.lies_in(sample))), "")

    def _count(self, entity: Entity, parent: Found | None) -> None:
        usernames = [actor.username for actor in self._expedition.config.actors.values()]
        ownership, seen = Ownership(entity, usernames), dict[tuple[object, ...], Found]()
        makers = [actor for actor in entity.makers if actor in self._tabs]
        actors = [*parent.views][:1] if parent else makers or [a for a in self._tabs if a != VISITOR][:1] or [VISITOR]
        many = entity.plural
        if absent := [actor for actor in entity.makers if actor not in self._tabs and entity.listing.personal]:
            self.gaps[entity.name] = f"The {many} of {absent[0]}, who cannot sign in, were not looked at."
        for actor in actors:
            self._expedition.progress(f"{actor} looks through the {many}")
            try:
                self._read(Found(entity, ownership, Row([]), parent), actor, seen)
            except (Trouble, Error) as trouble:
                cause = self._expedition.browsing.secrets.scrub(first_line(trouble))
                if parent:
                    parent.unread = f"Its {many} could not be read, so one may be somebody's: {cause}."
                else:
                    self.gaps[entity.name] = f"The list of {many} could not be read in full as {actor}: {cause}."
                    self.unread |= set() if isinstance(trouble, EndlessList) else {entity.name}
        for found in seen.values():
            self._judge(found)
            if not (found.is_placeholder or (parent and _quotes_parent(found, parent))):
                self.rows.append(found)
            for child in (child for child in self._app.entities if child.parent == entity.name):
                if found.verdict == "own":
                    self._count(child, found)

    def _read(self, blank: Found, actor: str, seen: dict[tuple[object, ...], Found]) -> None:
        entity, parent = blank.entity, blank.parent
        pages = RowPages(self._tabs[actor], entity, parent.item if parent else None)
        # A button that the map takes for a filter, such as “Close”, may be an action.
        harmless = [
            f for f in entity.listing.filters if not (mentions(f.name, "acting") or self._expedition.avoids(f.name))
        ]
        views, cut_short = [None, *(one.target for one in harmless)], None
        for view in views:
            try:
                for _, row in pages.walk() if pages.show(view) else ():
                    found = Found(entity, blank.ownership, row, parent)
                    seen.setdefault(found.key, found).views.setdefault(actor, view)
            except EndlessList as trouble:
                if entity.listing.search and not cut_short:
                    views.append(entity.listing.search)
                cut_short = trouble
            if view is None and not pages.on_screen().rows.count():
                _require_list(pages, parent)
        if cut_short:
            raise cut_short

    def _judge(self, found: Found) -> None:
        ownership, row = found.ownership, found.row
        if not (row.markers and ownership.keys) or ownership.is_an_actors(row.texts):
            return
        name = next((text for text in (row.link, *row.texts) if ownership.is_sample(text)), row.markers[0])
        found.item = Item({ownership.keys[0]: name}, address=row.address)
        found.verdict = ownership.by_row(row.texts, row.link)
        if found.verdict != "own" and ownership.lacks_its_link(row.texts, row.link):
            found.verdict = "foreign"
        elif form := found.entity.edit_form(ownership.keys[0]):
            for actor in found.views:
                with suppress(Trouble, Error):  # Then the row is all that there is to go by.
                    opened = found.pages(tab := self._tabs[actor], actor).open_form(form, found.item)
                    keys = [key for key in ownership.keys if key in opened.controls]
                    values = {key: str(fields.read(tab, opened.controls[key], "")) for key in keys}
                    found.verdict = ownership.by_fields(values)
                    found.item.values |= {key: values[key] for key in keys[:1] if ownership.is_sample(values[key])}
                    return

    def _settle_disputes(self) -> None:
        """A marker names one record. Where rows of several kinds go by it, some only refer to that record."""
        claims: defaultdict[str, list[Found]] = defaultdict(list)
        for found in self.marked:
            claims[found.name].append(found)
        for rivals in claims.values():
            plain = [one for one in rivals if one.verdict == "own" and one.ownership.is_plain(one.row.texts)]
            owners = plain or [one for one in rivals if one.verdict == "own"]
            if len({one.entity.name for one in owners}) > 1:
                for one in rivals:
                    one.verdict = "doubtful"
            elif owners:
                for one in (one for one in rivals if one.entity is not owners[0].entity):
                    one.verdict = "foreign"


def _require_list(pages: RowPages, parent: Found | None) -> None:
    """Finding no rows means that there are no records only if this is the list, as it was learned."""
    if pages.tab.probe("asksToSignIn") or pages.tab.probe("denies"):
        raise Blocked("the application turned the actor away")
    if not parent and (MARKER.search(pages.tab.probe("page")) or not re.fullmatch(pages.title, pages.page.title())):
        raise Lost("its rows are not where the map has them")


def _quotes_parent(found: Found, parent: Found) -> bool:
    """A row that shows the parent's own text, as the first post of a thread does, is no record of its own."""
    own = [m for m in found.row.markers if m[:_RECORD_PART] == parent.name[:_RECORD_PART] and m != parent.name]
    quoted = any(marker_in(text) in own and found.ownership.is_sample(text) for text in found.row.texts)
    return quoted and found.verdict != "own"
