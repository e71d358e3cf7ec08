"""Use cases and protected invariants, as people declare them in `usecases.yaml`."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Discriminator, Field, JsonValue, Tag, model_validator

from .located import Misplaced, load_located
from .record import Record
from .sentences import action_of, read_sentence, same_verb
from .values import One

USE_CASES_FILE = "usecases.yaml"
MAX_STEPS = 50
VARIANT_PREFIX = "variant-"
PLACEHOLDER = re.compile(r"\{([^\W\d][\w-]*)\.(\w+)\}")


def _matching(pattern: str, message: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL):
            raise ValueError(message)
        return text

    return AfterValidator(check)


_listed = BeforeValidator(lambda value: [] if value is None else value if isinstance(value, list) else [value])
_ADDRESS = r"(?![a-z]+:|//)\S+"
Id = Annotated[
    str,
    _matching(
        rf"(?!{VARIANT_PREFIX})\w[\w.-]{{0,39}}", f"must be a short name that doesn't start with {VARIANT_PREFIX}"
    ),
]
Address = Annotated[str, _matching(_ADDRESS, "must be an address relative to target.url, with no host")]
Texts = Annotated[list[str], _listed]
Words = Annotated[str, AfterValidator(lambda text: read_sentence(text).text)]


class _Declared(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True, serialize_by_alias=True)


class Request(_Declared):
    request: Annotated[
        str, _matching(rf"(POST|PUT|PATCH|DELETE) {_ADDRESS}", "must read like “POST api/projects”, with no host")
    ]
    headers: dict[str, str] = {}
    form: dict[str, str] | None = None
    body: JsonValue = Field(default=None, alias="json")

    @model_validator(mode="after")
    def _one_body(self) -> Self:
        if self.form is not None and self.body is not None:
            raise ValueError("must have form or json, and not both")
        return self


class BrowserMove(_Declared):
    open: Address = ""
    click: str = ""
    fill: str = ""
    value: str = Field(default="", alias="with")

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if sum(map(bool, (self.open, self.click, self.fill))) != 1 or bool(self.fill) != bool(self.value):
            raise ValueError("must have one of open, click, or fill together with `with`")
        return self


class Realizations(_Declared):
    """The ways to carry out one semantic action."""

    http: Request | None = None
    browser: list[BrowserMove] = []

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if not (self.http or self.browser):
            raise ValueError("needs the key http or browser")
        if self.browser and not (self.browser[0].open and self.browser[-1].click):
            raise Misplaced("must start with open, and end with the click that writes", "browser")
        return self


class HttpCheck(_Declared):
    get: Address
    actor: str = Field(alias="as")
    shows: Texts = []
    lacks: Texts = []
    status: Annotated[list[Annotated[int, Field(ge=200, lt=500)] | Literal["redirect"]], _listed] = []
    permitted: str = ""
    """For a denial, the actor who gets the opposite answer. By default the record's owner."""

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        refused = self.status and all(status == "redirect" or status >= 400 for status in self.status)
        if not (self.shows or self.lacks or refused):
            raise ValueError("needs shows, lacks or a status that refuses: a status of success alone is no evidence")
        return self


def _check_query(query: str) -> str:
    query = query.rstrip("; \n")
    if not re.match(r"(select|with)\b", query, re.IGNORECASE) or ";" in re.sub(r"'[^']*'", "", query):
        raise ValueError("must be one SELECT")
    if any(PLACEHOLDER.search(text) for text in re.findall(r"'[^']*'", query)):
        raise ValueError("has a placeholder inside quotes. Placeholders are bound as parameters, and take none")
    return query


class SqlCheck(_Declared):
    sql: Annotated[str, AfterValidator(_check_query)]
    rows: int = Field(ge=0, le=1000)
    witness: Annotated[str, AfterValidator(_check_query)] = ""
    """A query that finds another number of rows, and at least one. It shows that the right data can be seen."""

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if not self.witness and not (self.rows and PLACEHOLDER.search(self.sql)):
            raise ValueError("needs a witness, a query that does find rows: an empty database would pass it too")
        return self


def _kind_of_step(step: object) -> str:
    if isinstance(step, dict):
        return "(sql)" if step.keys() & {"sql", "rows", "witness"} else "(http)"
    return "(sql)" if isinstance(step, SqlCheck) else "(http)" if isinstance(step, HttpCheck) else "(words)"


Line = Annotated[
    Annotated[Words, Tag("(words)")] | Annotated[HttpCheck, Tag("(http)")] | Annotated[SqlCheck, Tag("(sql)")],
    Discriminator(_kind_of_step),
]


class UseCase(_Declared):
    id: Id
    title: str = Field(min_length=1)
    requirements: Texts = []
    steps: list[Line] = Field(min_length=1, max_length=MAX_STEPS)

    @property
    def lines(self) -> list[Line]:
        return self.steps


class Invariant(_Declared):
    id: Id
    title: str = Field(min_length=1)
    requirements: Texts = []
    check: Line
    during: Texts = []
    """The use cases in which it holds. By default, all."""

    @model_validator(mode="after")
    def _only_looks(self) -> Self:
        if isinstance(self.check, str) and read_sentence(self.check).action != "view":
            raise Misplaced("must say who can or cannot see what: an invariant looks, and changes nothing", "check")
        return self

    @property
    def lines(self) -> list[Line]:
        return [self.check]


class Database(_Declared):
    path: str = ""
    url_env: Annotated[str, _matching(r"[a-z_]\w*", "must be the name of an environment variable, not its value")] = ""

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if bool(self.path) == bool(self.url_env) or "://" in self.path:
            raise ValueError("needs either path, of a SQLite file, or url_env, the variable that holds an address")
        return self


class Declarations(_Declared):
    version: One = 1
    database: Database | None = None
    actions: dict[str, dict[str, Realizations]] = {}
    """By kind of record, and by verb."""
    use_cases: Annotated[list[UseCase], _listed] = []
    invariants: Annotated[list[Invariant], _listed] = []

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        taken: set[str] = set()
        for group, members in (("use_cases", self.use_cases), ("invariants", self.invariants)):
            for index, one in enumerate(members):
                if one.id in taken:
                    raise Misplaced(f"repeats {one.id}", group, index, "id")
                taken.add(one.id)
                if not self.database and any(isinstance(line, SqlCheck) for line in one.lines):
                    raise Misplaced("has a SQL check, and the file names no database", group, index)
        for index, invariant in enumerate(self.invariants):
            if unknown := sorted(set(invariant.during) - {case.id for case in self.use_cases}):
                raise Misplaced(f"names {unknown[0]}, which is no use case", "invariants", index, "during")
        return self

    @property
    def ids(self) -> list[str]:
        """What can be run by itself. An invariant is checked in the course of the use cases."""
        return [case.id for case in self.use_cases]

    def realizations(self, record: str, action: str) -> Realizations | None:
        """`record` is a key of `actions`."""
        for verb, ways in self.actions[record].items():
            meant = {action_of(verb, with_member=False), action_of(verb, with_member=True)} - {verb.lower()}
            # "Add" and "remove" could be about the record or about a member, and mean the record here.
            if same_verb(verb, action) or (action in meant and (len(meant) == 1 or action in ("create", "delete"))):
                return ways
        return None


class _File(Declarations):
    @model_validator(mode="after")
    def _versioned(self) -> Self:
        if "version" not in self.model_fields_set:
            raise ValueError("needs the key version, which is 1")
        return self


def load_declarations(project: Path) -> Declarations:
    path = project / USE_CASES_FILE
    if not (path.exists() or path.is_symlink()):
        return Declarations()
    return load_located(path, _File, "usecases_invalid", then="surveyor usecases")
