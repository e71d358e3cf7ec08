"""An append-only account of what was done in a project: one new file an entry, so that branches merge."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from .errors import RefusedError
from .files import write_text
from .record import Record
from .versions import require_known_file
from .workspace import Workspace, new_id


class Entry(Record):
    version: int = 1
    time: datetime
    kind: Literal["command", "note"]
    text: str


def append(workspace: Workspace, kind: Literal["command", "note"], text: str) -> Entry:
    entry = Entry(time=datetime.now(UTC), kind=kind, text=text)
    workspace.prepare()
    write_text(workspace.root / "journal" / f"{new_id()}.json", entry.model_dump_json() + "\n")
    return entry


def entries(workspace: Workspace) -> list[Entry]:
    return sorted((entry_in(workspace, path) for path in files(workspace)), key=lambda entry: entry.time)


def files(workspace: Workspace) -> list[Path]:
    return sorted(workspace.root.glob("journal/*.json"))


def entry_in(workspace: Workspace, path: Path) -> Entry:
    require_known_file(path, workspace.project)
    try:
        return Entry.model_validate_json(path.read_bytes())
    except ValidationError:
        name = path.relative_to(workspace.project)
        raise RefusedError("record_damaged", f"{name} is damaged.", then=f"git checkout -- {name}") from None
