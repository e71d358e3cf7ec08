"""What a project's documents, contracts, code, recordings and tests say. It guides the search, and decides nothing."""

import re
from typing import Literal

from .record import Record, Source, Stored, digest
from .requirements import Review
from .values import Texts

Origin = Literal["requirement", "document", "contract", "code", "traffic"]
SourceKind = Literal["document", "contract", "code", "traffic", "test"]


class Fact(Record):
    """From a document."""

    kind: Literal["term", "entity", "role", "journey", "rule"]
    name: str
    """For a rule, its sentence."""
    source: Source
    meaning: str = ""
    synonyms: list[str] = []
    steps: list[str] = []


class Attribute(Record):
    """A field, and the rules for its value. None means that the source does not say."""

    name: str
    source: Source
    label: str = ""
    type: str = ""
    required: bool | None = None
    unique: bool | None = None
    min_length: int | None = None
    max_length: int | None = None
    minimum: int | float | None = None
    maximum: int | float | None = None
    format: str = ""
    pattern: str = ""
    choices: list[str] = []

    @property
    def rules(self) -> str:
        said = {
            "required": self.required,
            "unique": self.unique,
            f"at least {self.min_length} characters": self.min_length is not None,
            f"at most {self.max_length} characters": self.max_length is not None,
            f"{self.minimum} or more": self.minimum is not None,
            f"{self.maximum} or less": self.maximum is not None,
            f"a valid {self.format}": self.format,
            f"matches {self.pattern}": self.pattern,
            f"one of {', '.join(self.choices)}": self.choices,
        }
        return "; ".join(words for words, holds in said.items() if holds)


class Schema(Record):
    """A model, a form or a validator in the code, or a schema of a contract."""

    name: str
    entity: str
    """The kind of record that it is about, in words: "blog post" for `CreateBlogPostDto`."""
    origin: Origin
    source: Source
    label: str = ""
    """What the application calls that kind of record."""
    fields: list[Attribute] = []


class Route(Record):
    """An address that a contract lists, that the code serves or calls, or that a recording shows."""

    method: str
    """`*` where any is let through."""
    path: str
    """With parameters in braces, and no query."""
    origin: Origin
    source: Source
    name: str = ""
    serves: Literal["page", "data", "unknown"] = "unknown"
    floating: bool = False
    """Whether a prefix that could not be found stands before the path."""
    host: str = ""
    base: str = ""
    """The path of a contract's server, which stands before `path`."""
    needs: list[str] = []
    """Its guards, as the source names them."""
    public: bool = False
    """Whether a contract that knows of credentials asks for none here."""
    statuses: list[str] = []
    parameters: list[Attribute] = []
    takes: list[str] = []
    gives: list[str] = []
    """The names of the schemas of its request, and of its answers."""

    def __str__(self) -> str:
        return f"{self.method} {'…' * self.floating}{self.base}{self.path}"

    @property
    def is_concrete(self) -> bool:
        return not (self.floating or re.search(r"[{*\[]", self.base + self.path))


class Recording(Record):
    path: str
    requests: int
    calls: int
    """How many of them were for pages and data. The others fetched scripts, styles and pictures."""


class Permission(Record):
    subject: str
    """A route, a function or a class."""
    needs: str
    source: Source


class Module(Record):
    source: Source
    meaning: str = ""
    defines: list[str] = []


class ExistingTest(Record):
    """A test that the team wrote. It was read, and never run or proved."""

    framework: Literal["pytest", "playwright", "cypress", "jest", "gherkin"]
    name: str
    """After those of its class, groups or feature: joined by `::` for Python, and otherwise by ` › `."""
    source: Source
    requirements: list[str] = []
    """The ids that it names, whether or not a requirement has them."""
    tags: list[str] = []
    visits: list[str] = []
    """Such as `GET /notes/{}`."""
    covers: list[str] = []
    """The known routes that those are."""
    cases: int = 1
    checks: int = 0
    """Assertions in its own body, or `Then` steps."""
    skipped: bool = False


class Side(Record):
    origin: Origin
    says: str
    source: Source


class Disagreement(Record):
    """Two sources that cannot both be right. Which one is, Surveyor does not judge."""

    kind: Literal["limit", "required", "access", "unlisted_call", "unlisted_status", "unlisted_route", "unbuilt"]
    subject: str
    message: str
    sides: list[Side]
    requirement: str = ""

    def __str__(self) -> str:
        return f"{self.message}  ({'; '.join(str(side.source) for side in self.sides)})"


class Tie(Record):
    """A field of the code or of a contract that a requirement sets a rule for."""

    requirement: str
    digest: str
    """Of the requirement's text."""
    subject: str
    side: Side
    agrees: bool


class IngestConfig(Record):
    """Where a project keeps what Surveyor should read."""

    sources: Texts = ["."]
    """Files, folders or globs."""
    exclude: Texts = []
    """Patterns, as in a .gitignore."""


class Knowledge(Stored):
    file = "knowledge.json"
    made_by = "ingest"

    files: dict[SourceKind, int] = {}
    """How many of each kind were read."""
    facts: list[Fact] = []
    modules: list[Module] = []
    schemas: list[Schema] = []
    endpoints: list[Route] = []
    """What contracts list."""
    routes: list[Route] = []
    """What the code serves."""
    calls: list[Route] = []
    """What recordings show, and what the code asks of a server."""
    recordings: list[Recording] = []
    permissions: list[Permission] = []
    tests: list[ExistingTest] = []
    ties: list[Tie] = []
    disagreements: list[Disagreement] = []
    meanings: dict[str, str] = {}
    """The synonyms that promoted lessons give."""
    skipped: list[str] = []
    """What could not be read, each with the cause."""

    def standing(self, review: Review) -> list[Disagreement]:
        """The disagreements, without those about a requirement that has been reworded or removed since."""
        now = {(one.id, digest(one.text)) for one in review.requirements}
        same = {"", *(tie.requirement for tie in self.ties if (tie.requirement, tie.digest) in now)}
        return [one for one in self.disagreements if one.requirement in same]
