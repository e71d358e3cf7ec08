"""What makes a browser somebody's, and the file in which `surveyor login` saves it."""

import json
import os
import shlex
import tempfile
from pathlib import Path
from typing import cast
from urllib.parse import quote

from playwright.sync_api import HttpCredentials, Page, StorageState

from .settings import Settings, origin
from .trouble import Challenged

_VERSION = 1


class Session(StorageState, total=False):
    session: dict[str, str]
    """Tokens in the target's sessionStorage, which Playwright's own state leaves out."""
    basic: HttpCredentials


def cookies_and_storage(state: StorageState) -> StorageState:
    return {"cookies": state.get("cookies", []), "origins": state.get("origins", [])}


def fill_session_storage(page: Page, url: str, entries: dict[str, str]) -> None:
    """Once, on a blank page that no server sees. A script run at every load would undo signing out."""
    page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto(origin(url))
    page.evaluate("entries => Object.entries(entries).forEach(entry => sessionStorage.setItem(...entry))", entries)
    page.goto("about:blank")
    page.unroute("**/*")


def renewed(first: Session, now: Session, tokens: dict[str, str], url: str) -> Session:
    """The first state with the present cookies and `tokens` of localStorage, and no other data that has come since."""
    origins = [
        {**one, "localStorage": [{**e, "value": tokens.get(e["name"], e["value"])} for e in one["localStorage"]]}
        if origin(one["origin"]) == origin(url)
        else one
        for one in first.get("origins", [])
    ]
    return cast(Session, {**now, "origins": origins})


def private_folder(settings: Settings) -> Path:
    """It ignores itself, so no edit to another .gitignore can expose it."""
    folder = settings.project / ".surveyor" / "sessions"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    return folder


class SavedSession:
    def __init__(self, settings: Settings, actor: str) -> None:
        self._settings, self._actor = settings, actor
        name = "@".join(quote(part, safe="") for part in (actor, settings.environment) if part)
        self.path = settings.project / ".surveyor" / "sessions" / f"{name}.json"

    @property
    def command(self) -> str:
        """The one that saves it anew."""
        environment = ["--env", self._settings.environment] if self._settings.environment else []
        return shlex.join(["surveyor", "login", self._actor, *environment])

    def unusable(self, why: str) -> Challenged:
        return Challenged(f"{self._actor}'s saved session {why}. Run `{self.command}`")

    def load(self) -> Session:
        try:
            saved = json.loads(self.path.read_bytes())
            state = Session(cookies=list(saved["cookies"]), origins=list(saved["origins"]))
            state["session"] = dict(saved.get("session", {}))
            if saved.get("version", _VERSION) != _VERSION:
                raise ValueError
        except FileNotFoundError:
            raise self.unusable("is missing") from None
        except (OSError, ValueError, KeyError, TypeError):
            raise self.unusable("cannot be read") from None
        return state

    def save(self, state: Session) -> None:
        saved = {"version": _VERSION, **cookies_and_storage(state), "session": state.get("session", {})}
        handle, draft = tempfile.mkstemp(dir=private_folder(self._settings))  # Mode 0600 from the start.
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            json.dump(saved, file)
        Path(draft).replace(self.path)
