"""The deployment under test and the people who use it, as `surveyor.yaml` describes them."""

import re
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from .appmap import VISITOR
from .record import Record

_BROWSERS_OWN = re.compile(r"host|cookie|origin|connection|upgrade|content-length|transfer-encoding|(sec|proxy)-.*")
_SOUNDS_SECRET = re.compile(r"authorization|secret|token|password|api-?key")


def check_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or any(letter.isspace() for letter in url):
        raise ValueError("must be an address that starts with http:// or https://")
    if parts.username or parts.password:
        raise ValueError("must not hold a username or password; name them under actors, or in target.basic_auth")
    _ = parts.port  # Raises if it is not a port.
    return url


def _check_origin(origin: str) -> str:
    parts = urlsplit(check_url(origin))
    if parts.path.strip("/") or parts.query or re.search("[*,;]", origin):
        raise ValueError("must be one origin with no path and no pattern, such as https://staging.example.com")
    return origin


def _check_pattern(pattern: str) -> str:
    domain = re.sub(r"(?<=://)\*\.(?=[^./:]+\.[^/:]*[A-Za-z])", "", pattern, count=1)
    if "*" in domain:
        raise ValueError("may have one *, for the subdomains of a domain, as in https://*.example.com")
    _check_origin(domain)
    return pattern


def _check_actor_name(name: str) -> str:
    if name == VISITOR:
        raise ValueError("is the name of the anonymous actor; choose another")
    return name


def _as_list(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, str) else value


def _as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


MayBeEmpty = BeforeValidator(lambda value: {} if value is None else value)
Text = Annotated[str, BeforeValidator(_as_text)]
Texts = Annotated[list[str], BeforeValidator(_as_list)]
Variable = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
"""The name of an environment variable."""


class Header(Record):
    """Written as its value, or as `{env: VARIABLE}`."""

    value: Text = ""
    env: Variable | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_value(cls, given: object) -> object:
        return given if isinstance(given, dict | Header) else {"value": str(given).lower() if given is True else given}

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.value) == bool(self.env) or not (self.value.isascii() and self.value.isprintable()):
            raise ValueError("must be either one line of ASCII, or {env: VARIABLE}")
        return self


def _check_headers(headers: dict[str, Header]) -> dict[str, Header]:
    for name, header in headers.items():
        if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
            raise ValueError("has a name that is not letters, digits and hyphens")
        if _BROWSERS_OWN.fullmatch(name.lower()):
            raise ValueError(f"cannot set {name}, which is the browser's own")
        if header.value and _SOUNDS_SECRET.search(name.lower()):
            raise ValueError(f"must not hold a secret; write {name}: {{env: VARIABLE}}")
    return headers


class BasicAuth(Record):
    username: Text = Field(min_length=1)
    password_env: Variable


class TargetConfig(Record):
    url: Annotated[str, AfterValidator(check_url)]
    allow_writes: Annotated[list[Annotated[str, AfterValidator(_check_origin)]], BeforeValidator(_as_list)] = []
    allow_reads: Annotated[list[Annotated[str, AfterValidator(_check_pattern)]], BeforeValidator(_as_list)] = []
    avoid: Texts = []
    headers: Annotated[dict[str, Header], MayBeEmpty, AfterValidator(_check_headers)] = {}
    basic_auth: BasicAuth | None = None
    """A gate before the whole site, which lets the visitor through too."""
    ca_file: str = ""
    ready: str = ""
    sign_in_url: str = ""
    start: str = ""
    reset: str = ""
    command_timeout: float = Field(default=120, gt=0, le=3600)


class Actor(Record):
    role: str = ""
    tenant: Text = ""
    username: Text = Field(min_length=1)
    sign_in: Literal["form", "basic", "saved"] = "form"
    password_env: Variable | None = None
    totp_env: Variable | None = None
    fields: Annotated[dict[str, bool | Text], MayBeEmpty] = {}
    """What else the sign-in form asks for, by label."""

    @model_validator(mode="after")
    def _fits_the_way_in(self) -> Self:
        if self.sign_in != "saved" and not self.password_env:
            raise ValueError("needs password_env, or sign_in: saved for a session that `surveyor login` saves")
        unused = {"form": (), "basic": ("totp_env", "fields"), "saved": ("password_env", "totp_env", "fields")}
        if key := next((key for key in unused[self.sign_in] if getattr(self, key)), None):
            raise ValueError(f"has {key}, which sign_in: {self.sign_in} does not use")
        return self


Actors = Annotated[dict[Annotated[str, AfterValidator(_check_actor_name)], Actor], MayBeEmpty]


class Environment(TargetConfig):
    """Another deployment. It inherits what describes the application, and no permission, secret or command."""

    actors: Actors = {}

    def in_place_of(self, usual: TargetConfig) -> TargetConfig:
        inherited = {key: getattr(usual, key) for key in ("avoid", "ready", "sign_in_url")}
        return TargetConfig(**inherited | {key: getattr(self, key) for key in self.model_fields_set - {"actors"}})
