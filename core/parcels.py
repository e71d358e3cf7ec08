"""Files of a project as one archive, for another machine. What comes back from one is not trusted."""

import io
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from .errors import RefusedError, SurveyorError
from .files import write_bytes

MAX_MB = 1000
BY_PRODUCTS = {"__pycache__", "node_modules", "test-results", "playwright-report", ".pytest_cache", ".git", ".venv"}
"""Folders that tools make, and that decide nothing."""


def files_under(root: Path, folder: str = "") -> Iterator[str]:
    """By their paths from `root`. A link to a folder is not followed."""
    for entry in sorted((root / folder).iterdir()) if (root / folder).is_dir() else ():
        name = entry.relative_to(root).as_posix()
        if entry.is_file():
            yield name
        elif not entry.is_symlink() and entry.name not in BY_PRODUCTS:
            yield from files_under(root, name)


def pack(root: Path, names: Iterable[str], texts: Mapping[str, str] = {}) -> bytes:
    """The same files give the same bytes. A link counts as its file, unless that lies outside `root`."""
    top = root.resolve()
    files = {name: (top / name).resolve() for name in sorted(set(names)) if name.isprintable()}
    files = {name: file for name, file in files.items() if file.is_relative_to(top) and file.is_file()}
    _require_small(sum(file.stat().st_size for file in files.values()))
    with zipfile.ZipFile(parcel := io.BytesIO(), "w") as archive:
        for name, file in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o755 if file.stat().st_mode & stat.S_IXUSR else 0o644) << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, compresslevel=1)
        for name, text in texts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return parcel.getvalue()


def contents(parcel: bytes) -> Iterator[tuple[str, bytes, bool]]:
    """Each file's path, its content, and whether it may be run."""
    try:
        with zipfile.ZipFile(io.BytesIO(parcel)) as archive:
            _require_small(sum(entry.file_size for entry in archive.infolist()))
            for entry in archive.infolist():
                if not is_inside(entry.filename):
                    raise zipfile.BadZipFile
                yield entry.filename, archive.read(entry), bool(entry.external_attr >> 16 & stat.S_IXUSR)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError):
        raise SurveyorError("parcel_damaged", "The files that came from another machine are damaged.") from None


def unpack(parcel: bytes, root: Path) -> list[str]:
    names = []
    for name, content, may_run in contents(parcel):
        write_bytes(root / name, content)
        if may_run:
            (root / name).chmod(0o755)
        names.append(name)
    return names


def is_inside(name: str) -> bool:
    """Whether a path, spelt in the one plain way, leads to something within the folder that it starts from."""
    path = PurePosixPath(name)
    return name.isprintable() and path.as_posix() == name != "." and not (path.is_absolute() or ".." in path.parts)


def _require_small(size: int) -> None:
    if size > MAX_MB * 2**20:
        message = f"The files to hand over come to more than {MAX_MB:,} MB."
        raise RefusedError("project_too_large", message, then="edit .gitignore")
