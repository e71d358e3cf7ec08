"""Takes terms, entities and roles from the project's Markdown, each with where it was found."""

from .documents import document_files, ingest

__all__ = ["document_files", "ingest"]
