"""Documents, whatever their format, as blocks with their positions. Nothing that a file refers to is opened."""

from importlib import import_module
from pathlib import Path

from .blocks import Block, Document
from .guards import MAX_ROWS, check_kind, too_large

__all__ = ["SUFFIXES", "Block", "Document", "read_document"]

# Modules by name, so that a library is loaded only when a file needs it.
_DOCUMENTS = {
    "markdown": (".md", ".markdown"),
    "text": (".txt",),
    "delimited": (".csv", ".tsv"),
    "excel": (".xlsx", ".xlsm"),
    "word": (".docx",),
    "pdf": (".pdf",),
    "html": (".html", ".htm", ".xhtml"),
}
_READERS = {
    suffix: module
    for module, suffixes in (_DOCUMENTS | {"reqif": (".reqif", ".reqifz", ".xml")}).items()
    for suffix in suffixes
}
SUFFIXES = tuple(suffix for suffixes in _DOCUMENTS.values() for suffix in suffixes)
"""Of documents that people write. ReqIF is read too."""


def read_document(path: Path) -> Document:
    """Raises `InputError`, with the cause, for a file that cannot be read."""
    check_kind(path, _READERS)
    document: Document = import_module(f".{_READERS[path.suffix.lower()]}", __name__).read(path)
    if sum(block.kind in ("header_row", "row") for block in document.blocks) > MAX_ROWS:
        raise too_large(path, f"has over {MAX_ROWS:,} rows")
    return document
