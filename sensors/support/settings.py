"""The part of `surveyor.yaml` that a browser needs."""

import os
import posixpath
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit, urlunsplit

import yaml

from .trouble import Blocked

HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A full Chromium renders its address bar's pop-ups for every new context, which doubles the time to open one. The flag
# replaces Playwright's own list, so those of its entries that bear on pages or on the network are repeated.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,Translate"
)


def launch_options(*, headed: bool = False) -> dict[str, Any]:
    """`SURVEYOR_CHROMIUM`, else a Chromium on PATH, else Playwright's own. The headless shell opens contexts faster."""
    names = _BROWSERS if headed else (*HEADLESS_SHELLS, *_BROWSERS)
    found = os.environ.get("SURVEYOR_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return {"args": [*_QUIET, f"--disable-features={_FEATURES_OFF}"]} | ({"executable_path": found} if found else {})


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


@dataclass(frozen=True)
class Settings:
    url: str
    writable: frozenset[str]
    readable: frozenset[str]
    actors: Mapping[str, Mapping[str, str]]
    seed: int = 0

    @classmethod
    def of(cls, config: Mapping[str, Any]) -> "Settings":
        target = config["target"]

        def origins(key: str) -> frozenset[str]:
            named = target.get(key) or []
            return frozenset(map(origin, [named] if isinstance(named, str) else named))

        return cls(
            url=target["url"],
            writable=origins("allow_writes"),
            readable=origins("allow_writes") | origins("allow_reads") | {origin(target["url"])},
            actors=config.get("actors") or {},
            seed=config.get("seed", 0),
        )

    @classmethod
    def read(cls, path: Path) -> "Settings":
        return cls.of(yaml.safe_load(path.read_bytes()))

    @property
    def may_write(self) -> bool:
        return origin(self.url) in self.writable

    @property
    def passwords(self) -> set[str]:
        return {os.environ.get(actor["password_env"], "") for actor in self.actors.values()} - {""}

    def credentials(self, actor: str) -> Credentials:
        if actor not in self.actors:
            raise Blocked(f"surveyor.yaml has no actor named {actor}")
        variable = self.actors[actor]["password_env"]
        if not os.environ.get(variable):
            raise Blocked(f"the variable {variable}, which holds {actor}'s password, is not set")
        return Credentials(self.actors[actor]["username"], os.environ[variable])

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
