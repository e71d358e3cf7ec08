"""What is under test and the people who use it, as `surveyor.yaml` describes them."""

import re
import shlex
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from .appmap import VISITOR
from .record import Record
from .sensing import SENSOR_KEYS, ApiConfig, Command, TerminalConfig
from .values import MayBeEmpty, Text, Texts, Variable, as_list

MAIN = "target"
"""The name of the component that `target` describes."""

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


def _check_component_name(name: str) -> str:
    if name == MAIN or not re.fullmatch(r"[A-Za-z][\w-]{0,39}", name, re.ASCII):
        raise ValueError(f"must be a name of letters, digits and hyphens, other than {MAIN}")
    return name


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
    url: Annotated[str, AfterValidator(lambda url: url and check_url(url))]
    """Empty where there are no pages."""
    allow_writes: Annotated[list[Annotated[str, AfterValidator(_check_origin)]], BeforeValidator(as_list)] = []
    allow_reads: Annotated[list[Annotated[str, AfterValidator(_check_pattern)]], BeforeValidator(as_list)] = []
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
    command: Command = []
    silent: bool = False
    """Declares that `command` prints nothing when all is well."""
    terminal: TerminalConfig | None = None
    api: ApiConfig | None = None
    controls: Texts = []
    """The names of controls that the first page must show."""
    sensors: Annotated[dict[str, Annotated[dict[str, Any], MayBeEmpty]], MayBeEmpty] = {}
    """The options of each sensor from another package."""
    depends_on: Texts = []

    @model_validator(mode="before")
    @classmethod
    def _needs_no_pages(cls, given: object) -> object:
        if isinstance(given, dict) and given.keys() & {*SENSOR_KEYS}:
            return {"url": ""} | given | ({"api": {}} if given.get("api", True) is None else {})
        return given

    @model_validator(mode="after")
    def _can_be_observed(self) -> Self:
        if not (self.url or self.has_sensors):
            raise ValueError("needs a url that starts with http:// or https://, or a command, terminal, api or sensor")
        if self.api and not self.address:
            raise ValueError("needs url or api.url, to say where the API is")
        if self.api and self.api.url:
            check_url(self.api.url)
        needs = {"silent": "command"} | dict.fromkeys(("controls", "ready", "sign_in_url", "allow_reads"), "url")
        needs |= dict.fromkeys(("start", "reset", "headers", "basic_auth", "ca_file"), "address")
        if key := next((key for key, other in needs.items() if getattr(self, key) and not getattr(self, other)), None):
            raise ValueError(f"has {key}, which means nothing without {needs[key].replace('address', 'url or api')}")
        return self

    @property
    def has_sensors(self) -> bool:
        return any(getattr(self, key) for key in SENSOR_KEYS)

    @property
    def address(self) -> str:
        """Of its pages, or else of its API."""
        return self.url or (self.api.url if self.api else "")

    @property
    def title(self) -> str:
        """What a reader knows it by."""
        return self.address or next(map(shlex.join, self.commands), ", ".join(self.sensors))

    @property
    def commands(self) -> list[list[str]]:
        return [words for words in (self.command, self.terminal.command if self.terminal else []) if words]


class Component(TargetConfig):
    """A further part of the product. It is observed, and never explored, started or reset."""

    @model_validator(mode="after")
    def _is_not_explored(self) -> Self:
        if key := next((key for key in ("ready", "sign_in_url", "start", "reset") if getattr(self, key)), None):
            raise ValueError(f"has {key}, which only target can have")
        return self


Components = Annotated[dict[Annotated[str, AfterValidator(_check_component_name)], Component], MayBeEmpty]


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
    components: Components = {}

    def in_place_of(self, usual: TargetConfig) -> TargetConfig:
        inherited = {key: getattr(usual, key) for key in ("avoid", "ready", "sign_in_url")}
        own = {key: getattr(self, key) for key in self.model_fields_set - {"actors", "components"}}
        return TargetConfig.model_validate((inherited if self.url else {"avoid": usual.avoid}) | own)
