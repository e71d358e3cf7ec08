"""What exploration learned. It holds no sample data, so it changes only when the application does.

Addresses are relative to `target.url`, and `{username}` in one stands for whoever is signed in.
"""

from typing import Literal

import inflection

from .findings import Finding, Unreached
from .moves import Effect, Move, Realization, Target
from .record import Record, Stored
from .signin import SignIn

VISITOR = "visitor"
"""The anonymous actor, who always exists."""


class Field(Record):
    key: str
    label: str
    aliases: list[str] = []
    kind: Literal["text", "password", "checkbox", "choice", "file"]
    target: Target
    sample: str | None = None
    """A template for a value that the application accepts."""
    filled: bool = False
    """Whether a new record gets a value here."""
    options: list[str] = []
    repeats: str = ""
    """The key of the field that this one confirms."""
    turn: Target | None = None
    """In a form of several pages, the button that leads on to the page that starts with this field."""


class Form(Record):
    name: str
    reach: list[Move]
    fields: list[Field]
    submit: list[Move]
    """A second move confirms a last page that only sums up."""
    effect: Effect = "request"

    def field(self, key: str) -> Field | None:
        return next((field for field in self.fields if field.key == key), None)


class Switch(Record):
    """A two-state property that one click changes: a checkbox, or a pair of buttons that replace each other."""

    key: str
    on_words: list[str]
    off_words: list[str] = []
    reach: list[Move]
    on: Target
    off: Target | None = None
    effect: Effect = "request"
    personal: bool = False
    """Whether each actor has their own, as with a bookmark."""


class Command(Record):
    """A button of one record that is known only by its verb."""

    verb: str
    how: Realization
    unlists: bool
    """Whether it took the record off the list."""


class Filter(Record):
    name: str
    group: str = ""
    target: Target


class Export(Record):
    format: str
    """The ending of the file's name."""
    moves: list[Move]


class Selection(Record):
    """Ticking rows, and what can then be done to them together."""

    box: Target
    actions: dict[str, Realization] = {}


class Subpage(Record):
    """A page about one record, such as its settings."""

    name: str
    reach: list[Move]


class Listing(Record):
    """Where records are read back."""

    reach: list[Move]
    rows: str
    title: str
    fields: list[str]
    personal: bool = False
    """Whether another actor who makes such records was seen not to have this one's in their list."""
    link: Target | None = None
    search: Target | None = None
    searched: list[str] = []
    """The fields by which the search was seen to find a record."""
    filters: list[Filter] = []
    counter: Target | None = None
    bulk: list[Realization] = []
    """Actions on all rows at once."""
    selection: Selection | None = None
    exports: list[Export] = []
    sorts: list[Filter] = []
    """The column headings that can be clicked."""


class History(Record):
    reach: list[Move]
    tells: list[Literal["who", "field"]]


class Sharing(Record):
    """How a record's owner lets another user in, and puts them out."""

    grant: Form
    revoke: Realization | None = None
    level: str = ""
    """What the page calls the access that a grant gives, such as "write"."""


class Account(Record):
    """Marks an entity whose records can sign in."""

    username: str
    password: str
    needs: list[str] = []
    """The checkboxes to tick before a new account may sign in."""


class Entity(Record):
    name: str
    aliases: list[str] = []
    parent: str = ""
    within: str = ""
    """The kind of the one existing record in which all its samples are made, if it has no `parent`."""
    needs: list[str] = []
    """Other kinds of record, of which its form must have one to choose."""
    makers: list[str]
    """The actors who reach the form; the first one did the experiments."""
    create: Form
    listing: Listing
    page_fields: list[str] = []
    """The fields that the record's own page shows."""
    pages: list[Subpage] = []
    edits: list[Form] = []
    delete: Realization | None = None
    switches: list[Switch] = []
    commands: list[Command] = []
    history: History | None = None
    sharing: Sharing | None = None
    account: Account | None = None
    unfinished: bool = False
    """Whether the time ran out in the middle of its experiments."""

    def edit_form(self, key: str) -> Form | None:
        return next((form for form in self.edits if form.field(key)), None)

    @property
    def plural(self) -> str:
        return inflection.pluralize(self.name)

    @property
    def actions(self) -> list[str]:
        """The semantic actions that have a realization."""
        known = {
            "create": True,
            "update": self.edits,
            "delete": self.delete,
            "toggle": self.switches,
            "search": self.listing.search,
            "filter": self.listing.filters,
            "sort": self.listing.sorts,
            "export": self.listing.exports,
            "act on several": self.listing.selection,
            "grant": self.sharing,
            "revoke": self.sharing and self.sharing.revoke,
            "sign in": self.account,
        }
        return [*(name for name, how in known.items() if how), *(command.verb for command in self.commands)]

    @property
    def fields(self) -> list[Field]:
        """Each field once, from the first form that has it, with the options of them all."""
        found: dict[str, Field] = {}
        for form in (self.create, *self.edits):
            for field in form.fields:
                first = found.setdefault(field.key, field)
                if more := [option for option in field.options if option not in first.options]:
                    found[field.key] = first.model_copy(update={"options": [*first.options, *more]})
        return [field for field in found.values() if not field.repeats]


class Screen(Record):
    address: str
    names: list[str]
    """Its main heading, its title and the text of links to it."""
    signs: list[str] = []
    """Texts that, together, tell this screen from the others."""
    actors: list[str]
    private: bool = False
    """Whether a visitor who tried it was asked to sign in."""


class Refusal(Record):
    """A form that objected to every value which exploration could think of."""

    record: str
    field: str
    objection: str


class AppMap(Stored):
    file = "appmap.json"
    made_by = "explore"

    setting: str = ""
    """A hash of the configuration under which the map was made."""
    fingerprint: dict[str, str] = {}
    untouched: dict[str, str] = {}
    """How those screens looked before there were samples, where that was otherwise. Fresh data brings it back."""
    """For the main screens, a hash of their fields and buttons that leaves out all that depends on data."""
    may_write: bool = False
    sign_in: SignIn | None = None
    screens: list[Screen] = []
    entities: list[Entity] = []
    findings: list[Finding] = []
    gaps: list[str] = []
    """What could not be learned, and why."""
    refusals: list[Refusal] = []
    complete: bool = True
    unreached: list[Unreached] = []
    passed_over: dict[str, str] = {}
    """The kinds of record that no requirement named when time was short, each with the entity that it lives in."""

    def entity(self, name: str) -> Entity:
        return next(entity for entity in self.entities if entity.name == name)

    def outermost(self, entity: Entity) -> Entity:
        """The one that it lives in, however deep, or itself."""
        return self.outermost(self.entity(entity.parent)) if entity.parent else entity
