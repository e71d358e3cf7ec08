"""Files that Surveyor writes into a project and that people may then edit. An edited file is never overwritten."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress

from .assets import Generated
from .files import write_text
from .record import digest
from .workspace import Workspace

_FOLDERS = ("e2e", "e2e-ts", ".surveyor/ideas")


class GeneratedFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._record = workspace.load(Generated) or Generated()
        self._written = self._record.files
        self._intent = workspace.cache / "generating.json"
        """What `sync` is about to write. If it is killed halfway, its files must not pass for a person's."""
        with suppress(OSError, ValueError):
            for path, meant in json.loads(self._intent.read_bytes()).items():
                if digest(self.read(path) or "") == meant:
                    self._written[path] = meant

    def read(self, path: str) -> str | None:
        file = self._workspace.project / path
        return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None

    def edited(self, path: str, wanted: str | None = None) -> bool:
        """Whether the file holds something other than what Surveyor wrote there, or is about to."""
        text = self.read(path)
        return text is not None and text != wanted and digest(text) != self._written.get(path)

    def sync(self, files: Mapping[str, str], owns: Callable[[str], bool]) -> list[str]:
        """Write `files`, and remove earlier ones that this stage `owns` and no longer wants. Returns those kept."""
        kept = []
        if (meant := self._written | {path: digest(text) for path, text in files.items()}) != self._written:
            write_text(self._intent, json.dumps(meant))
        for path in sorted({*files, *filter(owns, self._written)}):
            if self.edited(path, files.get(path)):
                kept.append(path)
            elif path in files:
                write_text(self._workspace.project / path, files[path])
                self._written[path] = digest(files[path])
            else:
                self._remove(path)
        self._workspace.save(self._record.model_copy(update={"files": dict(sorted(self._written.items()))}))
        self._intent.unlink(missing_ok=True)
        return kept

    def _remove(self, path: str) -> None:
        # The record is a committed file, so a path in it is not trusted to stay inside these folders.
        file = (self._workspace.project / path).resolve()
        if any(file.is_relative_to((self._workspace.project / folder).resolve()) for folder in _FOLDERS):
            file.unlink(missing_ok=True)
        del self._written[path]
