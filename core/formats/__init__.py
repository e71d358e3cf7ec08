"""Documents, whatever their format, as blocks with their positions."""

from pathlib import Path

from . import markdown
from .blocks import Block, Document

__all__ = ["SUFFIXES", "Block", "Document", "read_document"]

SUFFIXES = (".md", ".markdown", ".txt")


def read_document(path: Path) -> Document:
    """Raises `InputError`, with the cause, for a file that cannot be read."""
    return Document(markdown.read_blocks(path))
