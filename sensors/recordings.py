"""Reading a session that somebody recorded: a HAR, a zipped HAR or a Playwright trace, told apart by content."""

import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ..core.errors import InputError
from ..core.observations import Observation
from .har import Log, read_har
from .notebook import Notebook
from .traces import TraceReader

MAX_HAR_BYTES = 100_000_000
MAX_ZIP_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 200_000_000
"""Of the parts of a zip that are read. Its pictures and page bodies are never unpacked."""
MAX_OBSERVATIONS = 50_000
_THEN = "surveyor charter run --help"


@dataclass(frozen=True)
class Recording:
    name: str
    observations: list[Observation]
    gaps: list[str]


def read_recording(path: Path) -> Recording:
    notebook = Notebook()
    try:
        if not path.is_file():
            raise _unreadable(path, "there is no such file")
        with path.open("rb") as file:
            zipped = file.read(2) == b"PK"
        _limit(path, path.stat().st_size, MAX_ZIP_BYTES if zipped else MAX_HAR_BYTES, "bytes")
        if zipped:
            _read_zip(path, notebook)
        else:
            _read_har(path, path.read_bytes(), notebook)
        observations = notebook.close()
    except OSError as error:
        raise _unreadable(path, error.strerror or "it cannot be opened") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):  # The last is for encryption, too.
        raise _unreadable(path, "it is damaged, cut short or encrypted") from None
    except (ValueError, TypeError, KeyError, AttributeError):
        raise _unreadable(path, "it holds a value that no browser would have recorded") from None
    if not observations:
        raise InputError("empty_recording", f"{path} holds no request and no action.", then=_THEN, path=str(path))
    return Recording(path.name, observations, notebook.gaps)


def _read_zip(path: Path, notebook: Notebook) -> None:
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.filename.startswith("__MACOSX/")]
        parts = [member for member in members if member.filename.endswith((".trace", ".network"))]
        hars = [member for member in members if member.filename.endswith(".har")]
        # No more than a member's stated size is ever unpacked, so a zip that understates it is merely damaged.
        if parts:
            _limit(path, sum(member.file_size for member in parts), MAX_UNPACKED_BYTES, "bytes when unpacked")
            _read_trace(path, archive, parts, notebook)
        elif len(hars) == 1:
            _limit(path, hars[0].file_size, MAX_HAR_BYTES, "bytes when unpacked")
            with archive.open(hars[0]) as file:
                _read_har(path, file.read(MAX_HAR_BYTES), notebook)
        else:
            message = f"{path} is a zip that holds neither a Playwright trace nor one HAR."
            raise InputError("unsupported_format", message, then=_THEN, path=str(path))


def _read_trace(path: Path, archive: zipfile.ZipFile, parts: list[zipfile.ZipInfo], notebook: Notebook) -> None:
    reader = TraceReader(notebook)
    for part in parts:
        with archive.open(part) as lines:
            for number, line in enumerate(lines, 1):
                try:
                    reader.take(json.loads(line) if line.strip() else {})
                except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
                    raise _unreadable(path, f"line {number} of {part.filename} is not an event of a trace") from None
                _limit(path, len(notebook), MAX_OBSERVATIONS, "observations")
    reader.finish()
    _limit(path, len(notebook), MAX_OBSERVATIONS, "observations")


def load_har(path: Path) -> tuple[Log, str]:
    """A HAR that is not zipped, and its text. Both still hold its secrets."""
    try:
        _limit(path, path.stat().st_size, MAX_HAR_BYTES, "bytes")
        return _parse_har(path, path.read_bytes())
    except OSError as error:
        raise _unreadable(path, error.strerror or "it cannot be opened") from None
    except ValueError:
        raise _unreadable(path, "it holds a value that no browser would have recorded") from None


def _read_har(path: Path, data: bytes, notebook: Notebook) -> None:
    read_har(_parse_har(path, data)[0], notebook)


def _parse_har(path: Path, data: bytes) -> tuple[Log, str]:
    """No error quotes the file, since it is full of secrets."""
    text = data.decode(json.detect_encoding(data), errors="replace")
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.pos and "{" in error.doc[: error.pos]:
            raise _unreadable(path, f"its JSON is broken or cut short at line {error.lineno}") from None
        document = None
    except RecursionError:
        raise _unreadable(path, "its JSON is nested too deeply") from None
    match document:
        case {"log": {"entries": list(entries)} as log}:
            _limit(path, len(entries), MAX_OBSERVATIONS, "requests")
        case _:
            message = f"{path} is neither a HAR (JSON with log.entries) nor a Playwright trace (a zip)."
            raise InputError("unsupported_format", message, then=_THEN, path=str(path))
    try:
        return Log.model_validate(log), text
    except ValidationError as error:
        problem = error.errors()[0]
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
        raise _unreadable(path, f"log{where} is {'missing' if problem['type'] == 'missing' else 'not valid'}") from None


def _limit(path: Path, size: int, most: int, unit: str) -> None:
    if size > most:
        message = f"{path} has over {most:,} {unit}. Record a shorter session, or leave the bodies out."
        raise InputError("file_too_large", message, then=_THEN, path=str(path))


def _unreadable(path: Path, cause: str) -> InputError:
    return InputError("unreadable_file", f"Cannot read {path}: {cause}.", then=_THEN, path=str(path))
