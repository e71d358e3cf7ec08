"""The limits on what is read, and the errors for files that cannot be."""

import io
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import read_bytes

MAX_TEXT_BYTES = 5_000_000
MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_ROWS = 100_000
MAX_PAGES = 1_000
MAX_DEPTH = 100

SAVE_AS = {
    suffix: modern
    for modern, suffixes in {
        ".docx": (".doc", ".docm", ".rtf", ".odt", ".pages"),
        ".xlsx": (".xls", ".xlsb", ".ods", ".numbers"),
    }.items()
    for suffix in suffixes
}
"""Formats that hold documents but are not read, each with the one to save it in."""

_OFFICE_97 = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # Also the wrapping of a newer file that has a password.
_LFS_POINTER = b"version https://git-lfs"


def unreadable(path: Path, cause: str, **details: Any) -> InputError:
    return InputError("unreadable_file", f"{path} {cause}", then="surveyor review", path=str(path), **details)


def unsupported(path: Path, cause: str) -> InputError:
    return InputError("unsupported_format", f"{path} {cause}", then="surveyor review", path=str(path))


def too_large(path: Path, excess: str) -> InputError:
    return InputError("file_too_large", f"{path} {excess}. Split it.", then="surveyor review", path=str(path))


def too_deep(path: Path) -> InputError:
    return too_large(path, f"is nested over {MAX_DEPTH} levels deep")


def check_kind(path: Path, suffixes: Collection[str]) -> None:
    """Refuses a file whose name or first bytes show that no reader can take it."""
    suffix = path.suffix.lower()
    if suffix in SAVE_AS:
        raise unsupported(path, f"is in a legacy or foreign format, {suffix}. Save it as {SAVE_AS[suffix]}.")
    if suffix not in suffixes:
        raise unsupported(path, f"is in no format that Surveyor reads: {', '.join(suffixes)}.")
    try:
        with path.open("rb") as file:
            start = file.read(len(_LFS_POINTER))
    except OSError as error:
        raise unreadable(path, f"cannot be opened: {error.strerror}.") from None
    if start.startswith(_OFFICE_97):
        cause = "is a legacy Office file under another name, or has a password."
        raise unreadable(path, f"{cause} Save it as .docx or .xlsx, without a password.")
    if start == _LFS_POINTER:
        raise unreadable(path, "is a Git LFS pointer, and not the file itself. Run `git lfs pull`.")


@contextmanager
def parsing(path: Path, kind: str) -> Iterator[None]:
    """Around a library's work. Damage can surface as any exception, and what a library passes over as a warning."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except InputError:
        raise
    except RecursionError:
        raise too_deep(path) from None
    except Exception as error:
        if "Excessive depth" in str(error):  # As lxml says it.
            raise too_deep(path) from None
        detail = " ".join(str(error).split())[:120].rstrip(".") or type(error).__name__
        raise unreadable(path, f"is damaged, or is not {kind}: {detail}. Save or export it again.") from None


def read_archive(path: Path) -> io.BytesIO:
    """A zip file that is safe to unpack. `zipfile` never gives more of a member than the size that is declared."""
    data = io.BytesIO(read_bytes(path, MAX_FILE_BYTES))
    with zipfile.ZipFile(data) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large(path, f"unpacks to over {MAX_UNPACKED_BYTES:,} bytes")
        for member in archive.infolist():
            if member.filename.endswith((".xml", ".rels")):
                with archive.open(member) as part:
                    check_no_entities(path, part.read(4096))
    return data


def check_no_entities(path: Path, xml: bytes) -> None:
    """The parsers expand none. This is so that text which depends on one is not read with a hole in it."""
    if b"<!ENTITY" in xml.replace(b"\0", b""):
        raise unreadable(path, "declares XML entities, which Surveyor does not expand. Export it without them.")
