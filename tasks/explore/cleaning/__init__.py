"""Removing Surveyor's own records from the application, and nothing else."""

from .sweep import clean, require_writes

__all__ = ["clean", "require_writes"]
