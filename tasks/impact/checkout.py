"""A project within its repository, and which of the repository's files are the application's."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from ...core.config import CONFIG_FILE
from ...core.files import write_bytes
from ...core.parcels import is_inside
from ...core.record import Stored, digest
from ...core.workspace import Workspace
from ...sensors import git
from ...sensors.revisions import Revision

R = TypeVar("R", bound=Stored)

_SURVEYORS_OWN = (".surveyor/", "e2e/", "e2e-ts/", f"{CONFIG_FILE}/")


@dataclass(frozen=True)
class Checkout:
    workspace: Workspace
    now: Revision

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        return cls(Workspace(workspace.project.resolve()), Revision.now(workspace.project))

    def from_top(self, name: str) -> str:
        return os.path.relpath(self.workspace.project / name, self.now.top)

    def in_project(self, path: str) -> str:
        """Empty for a file outside it."""
        file = self.now.top / path
        return (
            file.relative_to(self.workspace.project).as_posix() if file.is_relative_to(self.workspace.project) else ""
        )

    def is_surveyors(self, path: str) -> bool:
        return f"{self.in_project(path)}/".startswith(_SURVEYORS_OWN)

    def application_in(self, revision: Revision) -> dict[str, str]:
        return {path: found for path, found in revision.ids().items() if not self.is_surveyors(path)}

    def uncommitted(self) -> list[str]:
        """The application's files that are not as in the last commit. New ones are left out."""
        head = self.now.base("HEAD")
        committed = self.application_in(head)
        return [change.path for change in head.changes_to(self.now) if change.path in committed]

    def digest_of(self, revision: Revision) -> str:
        return digest(ascii(sorted(self.application_in(revision).items())))

    @contextmanager
    def copy_of(self, revision: Revision, *names: str) -> Iterator[Path]:
        """A folder with these files of the project as they were, for the readers that take one."""
        with tempfile.TemporaryDirectory(prefix="surveyor-") as scratch:
            for name in names:
                found = git.ask(revision.top, "cat-file", "blob", f"{revision.commit}:{self.from_top(name)}")
                if found is not None:
                    write_bytes(
                        Path(scratch, name if is_inside(name) else Path(name).name),
                        found.encode(errors="surrogateescape"),
                    )
            yield Path(scratch)

    def record_in(self, revision: Revision, kind: type[R]) -> R | None:
        """As it was committed, so that a change has no say in it. One that git has never had is taken from the disk."""
        name = f".surveyor/{kind.file}"
        with self.copy_of(revision, name) as folder:
            if found := Workspace(folder).load(kind):
                return found
        return None if git.ask(self.workspace.project, "ls-files", "--", name) else self.workspace.load(kind)
