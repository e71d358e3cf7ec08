"""Prefect blocks for outside services. A block never grants writes."""

from .model import LanguageModel

__all__ = ["LanguageModel"]
