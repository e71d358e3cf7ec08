"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import os
import re
import unicodedata
import uuid
from pathlib import Path

from .errors import InputError, SurveyorError

MAX_BYTES = 2_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\x1a]|\x1b\\[[0-9;]*m")  # Also a terminal's colours, pasted in.


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError("unreadable_file", f"Cannot read {path}: {error.strerror}.", path=str(path)) from None
    if len(data) > limit:
        raise InputError("file_too_large", f"{path} is over {limit:,} bytes. Split it.", path=str(path))
    return data


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    return as_text(read_bytes(path, limit), str(path))


def as_text(data: bytes, name: str) -> str:
    """From UTF-8, marked UTF-16 or UTF-32, or Windows-1252, with Unix line ends and plain spaces."""
    text = _decode(data)
    if text is None or "\0" in text:
        raise InputError("unreadable_file", f"{name} is not plain text. Save it as UTF-8.", path=name)
    return tidy(text)


def tidy(text: str) -> str:
    """With Unix line ends, plain spaces and composed accents, and without what cannot be seen."""
    text = unicodedata.normalize("NFC", text)
    return _INVISIBLE.sub("", re.sub(r"(?<!\r)\r+\n|\r", "\n", text)).replace("\u00a0", " ")


def _decode(data: bytes) -> str | None:
    for encoding in [name for mark, name in _MARKS if data.startswith(mark)][:1] or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step. One that already holds this is not touched."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        if path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == data:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SurveyorError("cannot_write", f"Cannot write {path}: {error.strerror}.", path=str(path)) from None
