"""The optional language model's settings."""

from .record import Record


class ModelConfig(Record):
    name: str
