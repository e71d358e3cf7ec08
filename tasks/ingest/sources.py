"""Finding what to read, and telling each file's kind."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from ...core.config import CONFIG_FILE
from ...core.errors import InputError
from ...core.files import MAX_BYTES, read_text
from ...core.formats import SUFFIXES
from ...core.knowledge import SourceKind
from ...core.words import counted
from .naming import cues
from .trees import looks_like_contract, referenced_files

MAX_FILES: dict[SourceKind, int] = {"document": 500, "contract": 200, "traffic": 50, "code": 5000, "test": 5000}
MAX_CODE_BYTES = 30_000_000
MAX_ENTRIES = 200_000
"""Files and folders that are looked at, under one source."""
THEN = "surveyor ingest --help"
_CODE = (".py", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte")
_DATA = (".json", ".yaml", ".yml")
Ignoring = list[tuple[Path, GitIgnoreSpec]]


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str
    """As facts cite it."""
    kind: SourceKind
    root: Path
    """The folder that its references may not leave."""
    named: bool = False
    """Whether it was asked for by name, and not found in a folder."""


def refusal(file: SourceFile, cause: str, code: str = "unreadable_file") -> InputError:
    return InputError(code, f"Cannot read {file.name}: {cause}.", then=THEN, path=file.name)


class Sources:
    """The files to read, shallow ones first. A plain class, which Prefect hands to a task as it is."""

    def __init__(self, project: Path, given: Sequence[str] = (".",), exclude: Sequence[str] = ()) -> None:
        self.project = project
        self.refused: list[InputError] = []
        """What was asked for and cannot be had."""
        self.left: list[str] = []
        self._excluded = _patterns(exclude)
        found: dict[Path, SourceFile] = {}
        for file in (file for pattern in given for file in self._expand(pattern)):
            found.setdefault(file.path.resolve(), file)
        self.files = list(self._within_limits(sorted(found.values(), key=lambda f: (f.name.count("/"), f.name))))

    def content(self) -> list[object]:
        """All that the result depends on."""
        parts = [
            part for file in self.files if file.kind == "contract" for part in referenced_files(file.path, file.root)
        ]
        listed = [f"{file.kind} {file.named} {file.name}" for file in self.files]
        return [*listed, *self.left, *map(str, self.refused), *(file.path for file in self.files), *parts]

    def _expand(self, pattern: str) -> Iterator[SourceFile]:
        whole = self.project / os.path.expanduser(pattern)  # noqa: PTH111  Path's own raises for an unknown user.
        is_literal = os.path.lexists(whole)
        matched = [pattern] if is_literal else sorted(glob.glob(pattern, root_dir=self.project, recursive=True))  # noqa: PTH207
        if not matched:
            self._refuse("unreadable_file", f"Cannot read {pattern}: there is no such file or folder.", pattern)
        for one in matched:
            path = Path(os.path.normpath(whole if is_literal else self.project / one))
            name, folder = self._name(path, one), path if path.is_dir() else path.parent
            root = self.project if path.is_relative_to(self.project) else folder
            if not is_literal and self._is_passed_over(path, pattern):
                continue
            if path.is_dir():
                yield from self._walk(path, name, root)
            elif path.is_file() and (kind := _kind(path, Path(name), named=is_literal, is_prose=True)):
                yield SourceFile(path, name, kind, root, named=is_literal)
            elif is_literal:
                message = (
                    f"{name} is no document, OpenAPI contract, HAR, feature file, Python, JavaScript or TypeScript."
                )
                self._refuse("unsupported_format", message, name)

    def _refuse(self, code: str, message: str, name: str) -> None:
        self.refused.append(InputError(code, message, then=THEN, path=name))

    def _name(self, path: Path, given: str) -> str:
        is_elsewhere = Path(given).is_absolute() and not path.is_relative_to(self.project)
        return (path if is_elsewhere else Path(os.path.relpath(path, self.project))).as_posix()

    def _is_passed_over(self, path: Path, pattern: str) -> bool:
        """Whether a glob has strayed where a walk would not go. Folders that it spells out are meant."""
        strayed = [one for one in (path, *path.parents) if one.name not in Path(pattern).parts]
        is_foreign = any(_is_foreign(one) for one in strayed if not self.project.is_relative_to(one) and one.is_dir())
        return is_foreign or self._excluded.match_file(os.path.relpath(path, self.project))

    def _walk(self, top: Path, name: str, root: Path) -> Iterator[SourceFile]:
        ignoring: dict[Path, Ignoring] = {top.parent: []}
        entries = 0

        def is_wanted(path: Path, slash: str = "") -> bool:
            specs = [(top, self._excluded), *ignoring[path.parent]]
            if any(spec.match_file(f"{path.relative_to(base)}{slash}") for base, spec in specs):
                return False
            return not (path.name[0] == "." or self._excluded.match_file(f"{name}/{path.relative_to(top)}{slash}"))

        for place, folders, names in os.walk(top):
            folder = Path(place)
            ignoring[folder] = ignoring[folder.parent] + _ignored_in(folder)
            if (entries := entries + len(folders) + len(names)) > MAX_ENTRIES:
                self.left.append(f"{name} holds over {MAX_ENTRIES:,} files and folders; the rest were not looked at.")
                return
            folders[:] = sorted(
                one for one in folders if is_wanted(folder / one, "/") and not _is_foreign(folder / one)
            )
            inside = folder.relative_to(top)
            in_documents = any(part.lower() in cues("document_folders") for part in (top.name, *inside.parts))
            for path in (folder / one for one in names if not re.search(cues("skipped_files"), one)):
                is_prose = in_documents or (folder == top and path.suffix.lower() in (".docx", ".pdf"))
                is_own = path.is_file() and (not path.is_symlink() or path.resolve().is_relative_to(root.resolve()))
                relative = Path(top.name if top != self.project else "", inside, path.name)
                if is_own and is_wanted(path) and (kind := _kind(path, relative, named=False, is_prose=is_prose)):
                    yield SourceFile(path, Path(name, inside, path.name).as_posix(), kind, root)

    def _within_limits(self, files: list[SourceFile]) -> Iterator[SourceFile]:
        counts: Counter[SourceKind] = Counter()
        code_bytes = unread = 0
        for file in files:
            counts[file.kind] += 1
            if counts[file.kind] > MAX_FILES[file.kind]:
                continue
            size = file.path.stat().st_size if file.path.suffix.lower() in _CODE else 0
            size *= size <= MAX_BYTES  # A larger one is refused unread.
            if code_bytes + size > MAX_CODE_BYTES:
                unread += 1
                continue
            code_bytes += size
            yield file
        for kind, most in MAX_FILES.items():
            if counts[kind] > most:
                self.left.append(
                    f"{counted(counts[kind] - most, f'{kind} file')} beyond the first {most:,} went unread."
                )
        if unread:
            self.left.append(
                f"{counted(unread, 'file')} beyond the first {MAX_CODE_BYTES:,} bytes of code went unread."
            )


def _patterns(lines: Sequence[str]) -> GitIgnoreSpec:
    """As git does, this passes over a line that is no pattern."""
    spec = GitIgnoreSpec.from_lines([])
    for line in lines:
        with suppress(ValueError, re.error):
            spec += GitIgnoreSpec.from_lines([line])
    return spec


def _ignored_in(folder: Path) -> Ignoring:
    with suppress(InputError):
        if (file := folder / ".gitignore").is_file():
            return [(folder, _patterns(read_text(file).splitlines()))]
    return []


def _is_foreign(folder: Path) -> bool:
    if folder.name in cues("own_folders"):
        return any(os.path.lexists(folder.with_name(sign)) for sign in (CONFIG_FILE, ".surveyor"))
    is_environment = any(os.path.lexists(folder / sign) for sign in ("pyvenv.cfg", "conda-meta"))
    return is_environment or folder.name in cues("skipped_folders") or folder.name.endswith("-info")


def _kind(path: Path, relative: Path, *, named: bool, is_prose: bool) -> SourceKind | None:
    name, suffix = path.name.lower(), path.suffix.lower()
    if name.endswith((".feature", ".feature.md")):
        return "test"
    if suffix in _CODE:
        is_test = re.search(cues("test_files"), name) or (not named and set(relative.parts) & set(cues("test_folders")))
        return "test" if is_test else "code"
    if suffix == ".har" or name.endswith(".har.json"):
        return "traffic"
    if suffix in _DATA:
        return "contract" if named or looks_like_contract(path) else None
    return "document" if suffix in (".md", ".markdown") or (is_prose and suffix in SUFFIXES) else None
