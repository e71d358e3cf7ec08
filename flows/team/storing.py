"""Runs and their evidence in the shared store.

Files lie under `objects/` by their SHA-256. A run's list of them is written last, so a run is there whole or not at
all, and an upload that broke off goes on with the files that are missing.
"""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Literal

from ...blocks.store import EvidenceStore, Store
from ...core.config import Config
from ...core.errors import InputError, SurveyorError
from ...core.files import write_bytes
from ...core.history import Snapshot
from ...core.naming import deployment_of, name_of, state_home
from ...core.parcels import files_under, is_inside
from ...core.record import Record
from ...core.results import Run
from ...core.versions import require_known
from ...core.workspace import MAX_RUNS, Workspace

_RUN = re.compile(r"\d{8}T\d{9}-[0-9a-f]{4}")


class Manifest(Record):
    version: Literal[1] = 1
    files: dict[str, str]
    """The SHA-256 of each, by its path from `.surveyor/`."""


class Archive:
    def __init__(self, workspace: Workspace, config: Config, store: Store) -> None:
        self._workspace, self._store, self._folder = workspace, store, f"runs/{name_of(config)}"
        self._days = config.evidence.keep.days

    def runs(self) -> list[str]:
        """The oldest first."""
        return list(filter(_RUN.fullmatch, self._store.shelf.names(self._folder)))

    def push(self) -> list[str]:
        """Each run that the store lacks, the latest first, while its evidence is kept. Gives their ids."""
        root, there = self._workspace.root.resolve(), set(self.runs())
        oldest = f"{datetime.now(UTC) - timedelta(days=self._days):%Y%m%dT%H%M%S}"
        owed = [run for run in reversed(self._workspace.run_ids()) if run not in there and run > oldest]
        for run in owed:
            names = [*files_under(root, f"runs/{run}"), Snapshot.file.format(run)]
            # A link could lead to any file of this machine.
            files = {
                name: root / name
                for name in names
                if (root / name).is_file() and (root / name).resolve() == root / name
            }
            manifest = Manifest(files={name: self._store.put(file.read_bytes()) for name, file in files.items()})
            self._store.shelf.write(f"{self._folder}/{run}", manifest.model_dump_json().encode())
        return owed

    def pull(self, last: int) -> list[str]:
        """Of the latest runs, those that this checkout lacks. It writes nothing but their own files."""
        here = set(self._workspace.run_ids())
        owed = [run for run in self.runs()[-last:] if run not in here]
        for run in owed:
            files = self._manifest(run).files
            for name in sorted(files, key=lambda name: name == f"runs/{run}/{Run.file}"):  # Which marks it as finished.
                write_bytes(self._workspace.root / name, self._store.get(files[name]))
        return owed

    def link(self, run: str) -> str:
        """To its report, which has the screenshots in it."""
        if run not in self.runs() or not (page := self._manifest(run).files.get(f"runs/{run}/report.html")):
            raise InputError("unknown_run", f"The store has no report of a run {run[:80]}.", then="surveyor store push")
        return self._store.link(page, "report.html")

    def _manifest(self, run: str) -> Manifest:
        try:
            content = json.loads(self._store.shelf.read(f"{self._folder}/{run}") or b"")
            require_known(content, f"The store's list of the run {run}")
            manifest = Manifest.model_validate(content)
        except (ValueError, RecursionError):
            manifest = None
        own = (f"runs/{run}/", f"{Snapshot.file.format(run)}/")
        if not manifest or not all(is_inside(name) and f"{name}/".startswith(own) for name in manifest.files):
            raise SurveyorError("store_damaged", f"The store's list of the run {run} is damaged.")
        return manifest


@contextmanager
def unsent_runs(clone: Workspace, config: Config) -> Iterator[None]:
    """Around the upload from a clone, which vanishes with its run. What is not sent waits on the worker."""
    folder = state_home() / "unsent" / deployment_of(config)
    waiting = Archive(clone, config, EvidenceStore(url=str(folder)).open())
    taken = waiting.runs()
    waiting.pull(MAX_RUNS)
    try:
        yield
    except SurveyorError:
        waiting.push()
        raise
    if waiting.runs() == taken:  # Otherwise another clone has left one meanwhile.
        shutil.rmtree(folder, ignore_errors=True)
