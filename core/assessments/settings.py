"""The key `assess` of `surveyor.yaml`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ..record import Record

MIRROR_VARIABLE = "SURVEYOR_MIRROR"
MIRROR_URL_VARIABLE = "SURVEYOR_MIRROR_URL"

Mode = Literal["off", "auto", "on"]


def _as_word(value: object) -> object:
    """YAML reads a bare `on` or `off` as a truth value."""
    return ("off", "on")[value] if isinstance(value, bool) else value


class AssessConfig(Record):
    mirror: Annotated[Mode | None, BeforeValidator(_as_word)] = None
    mirror_seconds: float = Field(default=3, gt=0, le=600)
