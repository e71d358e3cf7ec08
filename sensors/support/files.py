"""Sample files to upload, and the text of files that were downloaded."""

import base64
import io
import zipfile
from pathlib import Path

from playwright.sync_api import Download, Error, FilePayload

from .items import Item
from .tab import Tab
from .trouble import Blocked

MAX_BYTES = 50_000_000
_DOWNLOAD_MS = 5000
_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
_TYPES = {"png": "image/png", "pdf": "application/pdf", "csv": "text/csv"}


def sample_file(name: str) -> FilePayload:
    """A small file of the kind that its name ends in."""
    kind = name.rpartition(".")[2]
    content = base64.b64decode(_PIXEL) if kind == "png" else f"{'%PDF-1.4 ' * (kind == 'pdf')}{name}\n".encode()
    return {"name": name, "mimeType": _TYPES.get(kind, "text/plain"), "buffer": content}


class Downloads:
    """Takes the file that the next act in a tab makes the browser save."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._started: list[Download] = []
        tab.page.once("download", lambda download: self._started.append(download))

    def name(self) -> str:
        if not self._started:
            try:
                self._tab.page.wait_for_event("download", timeout=_DOWNLOAD_MS)
            except Error:
                return ""
        return self._started[0].suggested_filename

    def holds(self, item: Item) -> bool:
        """Whether a file came, and names the record."""
        if not (name := self.name()):
            self._tab.browsing.note("No file was downloaded.")
            return False
        text = _text(self._started[0].path()).lower()
        held = any(marker in text for marker in item.markers())
        self._tab.browsing.note(f"The file “{name}” {'holds' if held else 'does not hold'} the record.")
        return held


def _text(path: Path) -> str:
    """Spreadsheets and documents are archives of XML."""
    if path.stat().st_size > MAX_BYTES:
        raise Blocked(f"the file is over {MAX_BYTES:,} bytes")
    data = path.read_bytes()
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise Blocked(f"the file unpacks to over {MAX_BYTES:,} bytes")
            data = b" ".join(map(archive.read, archive.namelist()))
    elif data.startswith((b"%PDF", b"\x1f\x8b", b"\xd0\xcf")):
        raise Blocked("the file is of a kind whose text cannot be read here")
    return data.replace(b"\0", b"").decode("latin-1")  # Markers are ASCII, in UTF-16 too.
