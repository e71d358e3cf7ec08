"""The audit: one new file for each action, in which each line holds the hash of the one before.

The chain starts from the file's name and finishes with an `ended` event, so a line cannot be changed, moved, taken out
or cut off unnoticed. It has no key: that a whole file was rewritten or deleted is for git to show.
"""

import json
import os
import threading
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from ..config import CONFIG_FILE
from ..errors import SurveyorError
from ..record import Record
from ..versions import require_known
from ..workspace import Workspace, new_id
from .plans import canonical_digest
from .policy import POLICY_FILE

FOLDER = ".surveyor/audit"
VERSION = 1
MAX_BYTES = 20_000_000

Kind = Literal["intent", "plan", "permission", "approval", "execution", "validation", "refusal", "ended"]


class Event(Record):
    version: int
    number: int
    time: str
    event: Kind
    details: dict[str, Any]
    previous: str
    hash: str


class Audit:
    """A command that is typed in the wrong folder leaves nothing there, so events wait until it is a project."""

    def __init__(self, workspace: Workspace) -> None:
        self.id = new_id()
        self._path = workspace.project / FOLDER / f"{self.id}.jsonl"
        self._signs = [workspace.root, workspace.project / CONFIG_FILE, workspace.project / POLICY_FILE]
        self._unwritten = ""
        self._previous = self.id
        self._lock = threading.Lock()
        self.length = 0

    def add(self, event: Kind, **details: Any) -> None:
        """On disk when this returns. What cannot be audited is not done."""
        with self._lock:
            time = datetime.now(UTC).isoformat(timespec="milliseconds")
            line = {"version": VERSION, "number": self.length + 1, "time": time, "event": event, "details": details}
            line["previous"] = self._previous
            line["hash"] = canonical_digest(line)
            self._previous, self.length = line["hash"], self.length + 1
            self._unwritten += json.dumps(line) + "\n"
            if any(map(os.path.lexists, self._signs)):
                self._write()

    def _write(self) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                file.write(self._unwritten)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            message = f"Cannot write the audit in {self._path.parent}: {error.strerror}."
            raise SurveyorError("cannot_write", message, path=str(self._path)) from None
        self._unwritten = ""


class Trail(Record):
    """One file, as far as its chain holds."""

    id: str
    events: list[Event]
    damage: str = ""

    @property
    def finished(self) -> bool:
        return bool(self.events) and self.events[-1].event == "ended"

    def told(self, event: Kind) -> dict[str, Any]:
        return next((one.details for one in self.events if one.event == event), {})


@dataclass(frozen=True)
class Trails:
    workspace: Workspace

    @property
    def ids(self) -> list[str]:
        return sorted(path.stem for path in (self.workspace.project / FOLDER).glob("*.jsonl"))

    def read(self, name: str) -> Trail:
        trail, path = Trail(id=name, events=[]), self.workspace.project / FOLDER / f"{name}.jsonl"
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            return trail.model_copy(update={"damage": f"it is no file of at most {MAX_BYTES:,} bytes"})
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            if line.strip() and (damage := _follow(trail, line, path)):
                return trail.model_copy(update={"damage": f"line {number} {damage}"})
        return trail if trail.events else trail.model_copy(update={"damage": "it is empty"})


def _follow(trail: Trail, line: bytes, path: Path) -> str:
    """Adds the line's event, or says why it does not belong."""
    try:
        content = json.loads(line)
        require_known(content, f"{FOLDER}/{path.name}", VERSION)
        event = Event.model_validate(content)
        intact = canonical_digest({key: value for key, value in content.items() if key != "hash"}) == event.hash
    except (ValueError, KeyError, TypeError, RecursionError):
        return "is not an event"
    if not intact:
        return "has been changed"
    if event.previous != (trail.events[-1].hash if trail.events else trail.id):
        return "does not follow the line before" if trail.events else "is not this file's first"
    if trail.finished:
        return "comes after the end"
    trail.events.append(event)
    return ""
