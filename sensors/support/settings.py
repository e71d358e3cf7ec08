"""The part of `surveyor.yaml` that a test needs."""

import base64
import os
import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit, urlunsplit

import yaml
from playwright.sync_api import HttpCredentials

from .trouble import Blocked


def first_named(text: str, phrases: Iterable[str]) -> str:
    """The first of the phrases that the text has as whole words."""

    def spaced(words: str) -> str:
        return " ".join(["", *re.findall(r"[^\W_]+", words.lower()), ""])

    return next((phrase for phrase in phrases if spaced(phrase).strip() and spaced(phrase) in spaced(text)), "")


def origin(url: str) -> str:
    """Scheme, host and port, spelt one way. A socket has the origin of the page that would serve it."""
    parts = urlsplit(url)
    scheme = {"ws": "http", "wss": "https"}.get(parts.scheme, parts.scheme)
    host = parts.hostname or ""
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{parts.port or (443 if scheme == 'https' else 80)}"


@dataclass(frozen=True)
class Credentials:
    username: str
    password: str = field(repr=False)
    totp: str = field(default="", repr=False)
    fields: Mapping[str, str | bool] = field(default_factory=dict)
    """What else the form asks for, by label."""
    basic: bool = False
    actor: str = ""
    """The configured actor whose account this is, if any."""
    mistyped: bool = False

    @property
    def header(self) -> str:
        """As the value of an Authorization header."""
        return "Basic " + base64.b64encode(f"{self.username}:{self.password}".encode()).decode()


def _variable(name: str, holds: str) -> str:
    if not os.environ.get(name):
        raise Blocked(f"the variable {name}, which holds {holds}, is not set")
    return os.environ[name]


def _in_environment(config: dict[str, Any], name: str) -> dict[str, Any]:
    """As Surveyor reads the file: an environment inherits no permission, secret or command."""
    chosen = {str(key): value for key, value in (config.get("environments") or {}).items()}.get(name)
    if chosen is None:
        raise Blocked(f"surveyor.yaml has no environment named {name}")
    inherited = {key: config["target"].get(key) for key in ("avoid", "ready", "sign_in_url")}
    actors = (config.get("actors") or {}) | (chosen.get("actors") or {})
    return config | {
        "target": inherited | chosen,
        "actors": actors,
        "environment": name,
        "components": chosen.get("components"),
    }


@dataclass(frozen=True)
class Settings:
    url: str
    writable: frozenset[str]
    readable: frozenset[str]
    """Origins, of which some may be patterns: ask `may_read`."""
    actors: Mapping[str, Mapping[str, Any]]
    seed: int = 0
    project: Path = Path()
    environment: str = ""
    headers: Mapping[str, Any] = field(default_factory=dict)
    basic_auth: Mapping[str, str] | None = None
    ca_file: Path | None = None
    ready: str = ""
    avoid: tuple[str, ...] = ()
    sign_in_url: str = ""
    start: str = ""
    reset: str = ""
    command_timeout: float = 120
    receipt_store: Path | None = None
    ephemeral_receipts: bool = False
    barred: dict[str, str] = field(default_factory=dict)
    """The actors who have turned out to be shut out, and why."""
    warned: set[str] = field(default_factory=set)
    """Those whose accounts the application has threatened to lock."""
    components: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """As the file has them, with the target among them."""

    @classmethod
    def of(cls, config: Mapping[str, Any]) -> "Settings":
        target, project = config["target"], Path(config.get("project", "."))

        def listed(key: str) -> list[str]:
            named = target.get(key) or []
            return [named] if isinstance(named, str) else named

        def origins(key: str) -> frozenset[str]:
            return frozenset(map(origin, listed(key)))

        plain = ("headers", "basic_auth", "ready", "sign_in_url", "start", "reset", "command_timeout")
        actors, receipts = config.get("actors") or {}, config.get("receipts") or {}
        url = target.get("url") or (target.get("api") or {}).get("url", "")
        return cls(
            url=url,
            writable=origins("allow_writes"),
            readable=origins("allow_writes") | origins("allow_reads") | {origin(url) for url in [url] if url},
            actors={name: actor | {"username": str(actor["username"])} for name, actor in actors.items()},
            seed=config.get("seed", 0),
            project=project,
            environment=config.get("environment", ""),
            ca_file=project / Path(target["ca_file"]).expanduser() if target.get("ca_file") else None,
            receipt_store=project / Path(receipts["store"]).expanduser() if receipts.get("store") else None,
            ephemeral_receipts=receipts.get("ephemeral") is True,
            avoid=tuple(map(str, listed("avoid"))),
            barred=dict(config.get("barred", {})),
            components={"target": target, **(config.get("components") or {})},
            **{key: target[key] for key in plain if target.get(key)},
        )

    @classmethod
    def read(cls, path: Path) -> "Settings":
        """In the environment that SURVEYOR_ENV names, if any."""
        config = yaml.safe_load(path.read_bytes()) | {"project": path.parent.resolve()}
        name = os.environ.get("SURVEYOR_ENV")
        settings = cls.of(_in_environment(config, name) if name else config)
        learned = path.parent / ".surveyor" / "learned.yaml"
        lessons = yaml.safe_load(learned.read_bytes()).get("lessons") or {} if learned.exists() else {}
        avoided = [str(lesson["avoid"]) for lesson in lessons.values() if lesson.get("avoid")]
        return replace(settings, avoid=(*settings.avoid, *avoided))

    def of_component(self, name: str, url: str = "") -> "Settings":
        """With its own address, headers and limits. An origin that the target may write to, it may too."""
        if name not in self.components:
            raise Blocked(f"surveyor.yaml has no component named {name}")
        own = Settings.of(
            {"target": {**self.components[name], **({"url": url} if url else {})}, "project": self.project}
        )
        kept = ("actors", "seed", "environment", "receipt_store", "ephemeral_receipts", "components")
        more = {"writable": own.writable | self.writable, "avoid": (*self.avoid, *own.avoid)}
        return replace(own, **{key: getattr(self, key) for key in kept}, **more)

    @property
    def may_write(self) -> bool:
        return origin(self.url) in self.writable

    def may_read(self, url: str) -> bool:
        asked = origin(url)
        patterns = (allowed.partition("*") for allowed in self.readable if "*" in allowed)
        return asked in self.readable or any(
            asked.startswith(head) and asked.endswith(tail) for head, _, tail in patterns
        )

    @property
    def passwords(self) -> set[str]:
        """Every secret that the configuration names."""
        holders = [*self.actors.values(), self.basic_auth, *self.headers.values()]
        for part in self.components.values():
            tokens = (part.get("api") or {}).get("tokens") or {}
            holders += [part.get("basic_auth"), *(part.get("headers") or {}).values()]
            holders += [{"env": variable} for variable in tokens.values()]
        names = [
            one.get(key) for one in holders if isinstance(one, dict) for key in ("password_env", "totp_env", "env")
        ]
        values = {os.environ.get(name, "") for name in names if name}
        within = {part for value in values for part in re.findall(r"(?:^Bearer |[?&]secret=)([^&\s]+)", value)}
        return (values | within) - {""}

    def is_saved(self, actor: str) -> bool:
        return self.actors.get(actor, {}).get("sign_in") == "saved"

    def credentials(self, actor: str) -> Credentials:
        if actor not in self.actors:
            raise Blocked(f"surveyor.yaml has no actor named {actor}")
        if self.is_saved(actor):
            raise Blocked(f"this needs a password, and {actor} signs in from a saved session. A person must check it")
        given = self.actors[actor]
        return Credentials(
            given["username"],
            _variable(given["password_env"], f"{actor}'s password"),
            _variable(given["totp_env"], f"{actor}'s TOTP secret") if given.get("totp_env") else "",
            {name: v if isinstance(v, bool) else str(v) for name, v in (given.get("fields") or {}).items()},
            basic=given.get("sign_in") == "basic",
            actor=actor,
        )

    def token(self, variable: str, actor: str) -> str:
        value = _variable(variable, f"{actor}'s token").strip()
        if not (value.isascii() and value.isprintable()):
            raise Blocked(f"the value of {variable} is not one line of ASCII")
        return value

    def account(self, username: str, password: str) -> Credentials:
        """Of a throwaway account. It answers the form's further fields as the first actor who has some does."""
        further = next((name for name, actor in self.actors.items() if actor.get("fields")), None)
        return Credentials(username, password, fields=self.credentials(further).fields if further else {})

    @property
    def gate(self) -> Credentials | None:
        if not self.basic_auth:
            return None
        password = _variable(self.basic_auth["password_env"], "the password of target.basic_auth")
        return Credentials(str(self.basic_auth["username"]), password)

    def for_browser(self, credentials: Credentials) -> HttpCredentials:
        """Basic authentication that answers the target's challenge, and nobody else's."""
        return {"username": credentials.username, "password": credentials.password, "origin": self.site}

    @property
    def site(self) -> str:
        """The target's origin as a browser spells it."""
        return origin(self.url).removesuffix(":443" if self.url.lower().startswith("https") else ":80")

    def headers_for(self, url: str) -> dict[str, str]:
        """The configured headers go to the target's origin alone."""
        headers = {}
        for name, given in self.headers.items() if origin(url) == origin(self.url) else ():
            source = given if isinstance(given, dict) else {"value": "true" if given is True else given}
            value = _variable(source["env"], f"the header {name}").strip() if source.get("env") else source["value"]
            if not (str(value).isascii() and str(value).isprintable()):
                raise Blocked(f"the value of the header {name} is not one line of ASCII")
            headers[name] = str(value)
        return headers

    def absolute(self, address: str) -> str:
        return urljoin(self._base, address) if address else self.url

    def relative(self, url: str) -> str:
        """The inverse of `absolute`, so that the suite follows `target.url` to another deployment."""
        parts, base = urlsplit(url), urlsplit(self._base)
        if origin(url) != origin(self.url):
            return url
        if (parts.path or "/", *parts[3:]) == (urlsplit(self.url).path or "/", *urlsplit(self.url)[3:]):
            return ""
        path = posixpath.relpath(parts.path or "/", base.path or "/") + ("/" if parts.path.endswith("/") else "")
        return urlunsplit(("", "", f"./{path}" if ":" in path else path, parts.query, parts.fragment))

    @property
    def _base(self) -> str:
        """The folder of `url`. A last segment without a dot is a folder, with or without its slash."""
        parts = urlsplit(self.url)
        folder, _, last = parts.path.rpartition("/")
        path = f"{folder}/" if "." in last or not last else f"{parts.path}/"
        return urlunsplit((parts.scheme, parts.netloc, path, "", ""))
