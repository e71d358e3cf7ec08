"""An assessment's folder, and the ledger in it. Each line holds a hash of itself and of the line before."""

import json
import os
import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..errors import InputError, RefusedError, SurveyorError
from ..files import read_bytes, write_text
from ..governance.plans import canonical_digest
from ..versions import require_known
from ..words import some_of
from ..workspace import Workspace
from .assessment import Assessment
from .events import Entry, Event

VERSION = 1
MAX_BYTES = 50_000_000
MAX_NAME = 60
FOLDER = ".surveyor/assessments"
LEDGER_FILE = "ledger.jsonl"
LIST = "surveyor assess list"
_NAME = re.compile(rf"(?![.\-~\s])[^/\\:\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{{1,{MAX_NAME}}}(?<![.\s])")


@dataclass(frozen=True)
class Ledger:
    """As it was read. Adding a line gives another."""

    workspace: Workspace
    name: str
    text: str = ""
    entries: tuple[Entry, ...] = ()

    @property
    def folder(self) -> Path:
        return self.workspace.project / FOLDER / self.name

    @property
    def lines(self) -> list[tuple[Entry, str]]:
        return list(zip(self.entries, _lines(self.text), strict=True))

    @classmethod
    def new(cls, workspace: Workspace, name: str) -> "Ledger":
        if not _NAME.fullmatch(name := unicodedata.normalize("NFC", name)):
            message = (
                f"A name is no path: it has up to {MAX_NAME} characters, without /, \\ or :, and no dot at an end."
            )
            raise InputError("name_invalid", message, then="surveyor assess start --help")
        # Whatever their case, since some file systems would take them for one.
        if name.casefold() in map(str.casefold, names_in(workspace)):
            raise InputError("name_taken", f"There is an assessment called {name} already.", then=LIST)
        return cls(workspace, name)

    @classmethod
    def read(cls, workspace: Workspace, name: str) -> "Ledger":
        if (name := unicodedata.normalize("NFC", name)) not in (names := names_in(workspace)):
            known = f" There are {some_of(names, 5)}." if len(names) > 1 else "".join(f" There is {n}." for n in names)
            hint = " A file goes after --from." if os.path.lexists(workspace.project / name) else known
            raise InputError("unknown_assessment", f"No assessment is called {name[:200]}.{hint}", then=LIST)
        empty, entries = cls(workspace, name), list[Entry]()
        text = empty.on_disk()
        for line in _lines(text):
            entries.append(empty._entry(line, entries[-1] if entries else None))
        if not entries:
            raise empty._refusal("record_damaged", "is empty")
        return cls(workspace, name, text, tuple(entries))

    @classmethod
    def last_touched(cls, workspace: Workspace, *, or_closed: bool = False) -> "Ledger":
        """One that cannot be read is an error, since it may be the one that is meant."""
        ledgers = [cls.read(workspace, name) for name in names_in(workspace)]
        if found := [one for one in ledgers if not one.entries[-1].closes] or ledgers * or_closed:
            return max(found, key=lambda one: one.entries[-1].at)
        raise RefusedError("nothing_open", "No assessment is open.", then="surveyor assess start NAME --lens LENS")

    def on_disk(self) -> str:
        path = self.folder / LEDGER_FILE
        text = read_bytes(path, MAX_BYTES).decode("utf-8-sig", errors="replace") if path.exists() else ""
        return text.replace("\r\n", "\n")

    def played(self) -> Assessment:
        try:
            return Assessment(self.name, self.entries)
        except SurveyorError as error:
            raise self._refusal("record_damaged", f"breaks a rule ({error.code})") from None

    def and_then(self, event: Event, by: str) -> "Ledger":
        told = {"kind": event.kind} | event.model_dump(mode="json", exclude_defaults=True)
        at = datetime.now(UTC).isoformat()
        line = {"version": VERSION, "number": len(self.entries) + 1, "at": at, "by": by, "event": told}
        line["hash"] = chained(line, self.entries[-1].hash if self.entries else "")
        text = self.text.removesuffix("\n") + "\n" * bool(self.text) + json.dumps(line, ensure_ascii=False) + "\n"
        if len(text.encode()) > MAX_BYTES:
            message = f"The ledger of {self.name} would be over {MAX_BYTES:,} bytes."
            raise InputError("file_too_large", message, then=LIST)
        return Ledger(self.workspace, self.name, text, (*self.entries, Entry.model_validate(line)))

    def write(self) -> None:
        """The whole file, in one step: a line that was appended could be torn."""
        write_text(self.folder / LEDGER_FILE, self.text)

    def _entry(self, line: str, before: Entry | None) -> Entry:
        number = before.number + 1 if before else 1
        try:
            content = json.loads(line)
            require_known(content, self._path, VERSION)
            if content["hash"] != chained(content, before.hash if before else ""):
                raise self._refusal("record_edited", f"has been edited at line {number}")
            return Entry.model_validate(content)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise self._refusal("record_damaged", f"is damaged at line {number}, perhaps by a merge") from None

    @property
    def _path(self) -> str:
        return f"{FOLDER}/{self.name}/{LEDGER_FILE}"

    def _refusal(self, code: str, cause: str) -> RefusedError:
        return RefusedError(code, f"{self._path} {cause}. Restore it from git.", then="git status", path=self._path)


def chained(line: dict[str, Any], before: str) -> str:
    return canonical_digest(line | {"hash": before})


def names_in(workspace: Workspace) -> list[str]:
    found = workspace.project.glob(f"{FOLDER}/*/{LEDGER_FILE}")
    return sorted(unicodedata.normalize("NFC", path.parent.name) for path in found)


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]
