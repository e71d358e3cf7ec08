"""The optional language model's settings and answers. Its address is always given: nothing is sent by default."""

import json
import re
from collections.abc import Iterator
from ipaddress import ip_address
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, model_validator

from .record import Record

Protocol = Literal["openai", "anthropic"]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


def check_endpoint(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or any(letter.isspace() for letter in url):
        raise ValueError("must be an address that starts with http:// or https://")
    if parts.username or parts.password or parts.query:
        raise ValueError("must not hold a key or a query; name the key's variable under key_env")
    _ = parts.port  # Raises if it is not a port.
    return url


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def tagged(tag: str, value: object) -> str:
    """With no angle bracket left in it, the data cannot close its own tag."""
    return f"<{tag}>{encoded(value)}</{tag}>\n"


def encoded(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c").replace(">", "\\u003e")


def objects_in(answer: str, limit: int) -> Iterator[object]:
    """Models like to put a fence or a greeting around their JSON, and some think aloud before it."""
    text = answer.rpartition("</think>")[2][:limit]
    for brace in re.finditer(r'\{\s*"', text):
        try:
            yield json.JSONDecoder().raw_decode(text, brace.start())[0]
        except (ValueError, RecursionError):
            continue


class Prices(Record):
    """For a million tokens, in any one currency."""

    input: Amount
    output: Amount

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class ModelConfig(Record):
    name: str = Field(min_length=1)
    url: Annotated[str, AfterValidator(check_endpoint)]
    protocol: Protocol = "openai"
    key_env: str | None = Field(default=None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    key_block: str | None = Field(default=None, pattern=r"^[a-z0-9-]+$")
    """The name of a saved `LanguageModel` block."""
    prices: Prices | None = None

    # For one command.
    max_calls: PositiveInt = 20
    max_tokens: PositiveInt = 200_000
    max_cost: Amount | None = None
    max_seconds: Annotated[Amount, Field(gt=0)] = 180

    # For one call.
    answer_tokens: PositiveInt = 1000
    answer_seconds: Annotated[Amount, Field(gt=0)] = 60

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.key_env and self.key_block:
            raise ValueError("takes key_env or key_block, and not both")
        if self.max_cost is not None and self.prices is None:
            raise ValueError("has a max_cost, which cannot be kept without prices")
        return self


class Answer(Record):
    text: str
    input_tokens: NonNegativeInt = 0
    """Zero if the endpoint does not count."""
    output_tokens: NonNegativeInt = 0


class NoAnswer(Exception):
    """The model could not be asked, or did not answer. That costs a proposal, and never a run."""

    def __init__(self, reason: str, *, billed: bool = True) -> None:
        super().__init__(reason)
        self.billed = billed
        """Whether the endpoint may have worked on the question all the same."""
