"""`.surveyor/`: where records are kept."""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from .appmap import AppMap
from .errors import InputError, RefusedError
from .files import write_text
from .findings import Finding, Findings
from .record import Sealed, Stored
from .results import Run
from .versions import require_known, require_known_file

R = TypeVar("R", bound=Stored)

MAX_RUNS = 200
"""How far back a verdict is looked for."""
_IGNORED = """\
# Records are committed. Caches, each run's own evidence and the Prefect database are not.
/cache/
/prefect/
/runs/*/evidence/
/runs/*/report.html
*.tmp
"""


def new_id() -> str:
    """Sorts by time, and doesn't collide when branches merge."""
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}"[:-3] + f"-{secrets.token_hex(2)}"


@dataclass(frozen=True)
class Workspace:
    project: Path

    @property
    def root(self) -> Path:
        return self.project / ".surveyor"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    def run_folder(self, run: str) -> Path:
        return self.root / "runs" / run

    def tree_of(self, address: str) -> str:
        """An explored screen's accessibility tree, as this machine last saw it."""
        kept = self.cache.glob(f"screens/*-{hashlib.sha256(address.encode()).hexdigest()[:6]}.aria.yaml")
        return next((file.read_text(encoding="utf-8") for file in kept), "")

    def prepare(self) -> None:
        if not (ignore := self.root / ".gitignore").exists():
            write_text(ignore, _IGNORED)
        self.cache.mkdir(exist_ok=True)

    @contextmanager
    def exclusive(self, wait: float = 0) -> Iterator[None]:
        """Only one command changes a workspace at a time. The thread that holds it may enter again."""
        self.prepare()
        lock = FileLock((self.cache / "lock").resolve(), timeout=0, is_singleton=True)
        try:
            lock.acquire(wait)
        except Timeout:
            raise RefusedError(
                "workspace_busy", "Another Surveyor command is at work in this project.", then="surveyor status"
            ) from None
        try:
            yield
        finally:
            lock.release()

    def save(self, record: Stored, run: str | None = None) -> None:
        require_known_file(path := self.path_of(type(record), run), self.project, record.version)
        content = {"version": record.version} | record.model_dump(mode="json", exclude={"seal"}, exclude_defaults=True)
        if isinstance(record, Sealed):
            record.seal = content["seal"] = _seal_of(content)
        write_text(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")

    def load(self, kind: type[R], run: str | None = None) -> R | None:
        path = self.path_of(kind, run)
        if not path.exists():
            return None
        name = path.relative_to(self.project)
        try:
            content = json.loads(path.read_text(encoding="utf-8-sig"))
            require_known({"version": content["version"]}, str(name), kind.model_fields["version"].default)
            record = kind.model_validate(content)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise RefusedError(
                "record_damaged",
                f"{name} is damaged, perhaps by a merge. Restore it from git, or delete it to have it made again.",
                then=f"git checkout -- {name}",
                path=str(name),
            ) from None
        # A copy under another run's name has its seal, and is still not that run's.
        if isinstance(record, Sealed) and record.seal and (record.seal, content["id"]) != (_seal_of(content), run):
            message = f"{name} has been edited since it was written. Restore it from git, or delete it."
            raise RefusedError("record_edited", message, then=f"git checkout -- {name}", path=str(name))
        return record

    def require(self, kind: type[R]) -> R:
        if (record := self.load(kind)) is None:
            raise not_yet(kind)
        return record

    def latest_run(self) -> Run | None:
        return next(self.runs(), None)

    def runs_in(self, environment: str) -> Iterator[Run]:
        """The latest first, however many others lie between."""
        runs = (self.load(Run, name) for name in self.run_ids()[::-1])
        return (run for run in runs if run and run.environment == environment)

    def runs(self) -> Iterator[Run]:
        """The finished ones, the latest first. Each is read only when it is asked for."""
        return filter(None, (self.load(Run, name) for name in self.run_ids()[::-1][:MAX_RUNS]))

    def run_ids(self) -> list[str]:
        """Of the finished ones, the oldest first."""
        return sorted(file.parent.name for file in self.root.glob(f"runs/*/{Run.file}"))

    def named_run(self, name: str) -> Run:
        if not (run := self.load(Run, name) if name in self.run_ids() else None):
            raise InputError("unknown_run", f"There is no run {name[:80]}.", then="surveyor status")
        return run

    def ids_of(self, kind: type[Stored]) -> list[str]:
        """Of records that are named by their ids, the oldest first."""
        return sorted(file.stem for file in self.root.glob(kind.file.format("*")))

    def standing_findings(self) -> list[Finding]:
        return (self.load(Findings) or Findings()).with_those_of((self.load(AppMap) or AppMap()).findings)

    def path_of(self, kind: type[Stored], run: str | None) -> Path:
        """A record of a run lies in the run's folder, unless its file's name has a place for the id."""
        if "{}" in kind.file:
            return self.root / kind.file.format(run)
        return (self.run_folder(run) if run else self.root) / kind.file


def _seal_of(content: dict[str, Any]) -> str:
    """Of the values alone, so that line ends and indents may change. It has no key: it shows an edit, not a forgery."""
    rest = {key: value for key, value in content.items() if key != "seal"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()


def not_yet(kind: type[Stored]) -> RefusedError:
    return RefusedError(
        "stage_not_run", f"This needs the {kind.made_by} stage, which has not run yet.", then="surveyor verify"
    )
