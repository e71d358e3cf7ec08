"""Values as people write them in YAML."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field


def as_list(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, str) else value


def _as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


MayBeEmpty = BeforeValidator(lambda value: {} if value is None else value)
One = Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)]
Text = Annotated[str, BeforeValidator(_as_text)]
Texts = Annotated[list[str], BeforeValidator(as_list)]
Variable = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
"""The name of an environment variable."""
