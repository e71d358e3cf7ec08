"""What `surveyor.yaml` says to the sensors of commands, terminals and APIs."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from .record import Record
from .values import MayBeEmpty, Text, Texts, Variable
from .words import data_file

SENSOR_KEYS = ("command", "terminal", "api", "controls", "sensors")
MAX_WORDS = 200
MAX_STEPS = 500


def _as_words(given: object) -> object:
    if isinstance(given, str):
        raise ValueError("must be a list of words, as in [git, --version]. It never passes through a shell")
    if not isinstance(given, list):
        return given
    if any(type(word) not in (str, int) for word in given):
        raise ValueError("has a word that YAML takes for something else. Put it in quotes")
    if len(given) > MAX_WORDS or any("\0" in str(word) for word in given) or given[:1] == [""]:
        raise ValueError(f"must start with a program, and have at most {MAX_WORDS} words and no NUL")
    if any(re.search(r"://[^/@\s]*:[^/@\s]+@", str(word)) for word in given):
        raise ValueError("must not hold a password. A program has Surveyor's variables, and can take it from one")
    return [*map(str, given)]


Command = Annotated[list[str], BeforeValidator(_as_words)]


def keyboard() -> Any:
    return data_file(__file__, "keyboard.yaml")


def sent_by(key: str) -> str:
    """What a terminal sends for a named key, or for one character."""
    named = {name.lower(): sent for name, sent in keyboard()["keys"].items()}
    if chord := re.fullmatch(r"(?:ctrl|control)[+-]([a-z])", key.lower()):
        return chr(ord(chord[1]) - ord("a") + 1)
    if len(key) != 1 and key.lower() not in named:
        raise ValueError(f"names no key. Use one character, Ctrl+ a letter, or {', '.join(keyboard()['keys'])}")
    return named.get(key.lower(), key)


class TerminalStep(Record):
    type: Annotated[Text, Field(max_length=1000)] = ""
    press: Annotated[Text, AfterValidator(lambda key: key and sent_by(key) and key)] = ""
    expect: Text = ""
    exit: int | None = Field(default=None, ge=0, le=255)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(map(bool, (self.type, self.press, self.expect.strip(), self.exit is not None))) != 1:
            raise ValueError("must have exactly one of type, press, expect and exit")
        return self

    def __str__(self) -> str:
        if self.exit is not None:
            return f"exit with status {self.exit}"
        return f"press {self.press}" if self.press else f"type “{self.type}”" if self.type else f"show “{self.expect}”"


class TerminalConfig(Record):
    command: Command = Field(min_length=1)
    steps: list[TerminalStep] = Field(default=[], max_length=MAX_STEPS)
    random_keys: int = Field(default=0, ge=0, le=100_000)
    budget: float = Field(default=30, gt=0, le=3600)
    """Seconds for the random keys, and as many again for reducing what they find."""
    patience: float = Field(default=5, gt=0, le=600)
    """Seconds after which a program that shows or reads nothing counts as hung."""

    @model_validator(mode="after")
    def _ends_last(self) -> Self:
        if any(step.exit is not None for step in self.steps[:-1]):
            raise ValueError("has steps after exit")
        return self


class ApiConfig(Record):
    url: str = ""
    """What the contract's paths start from. Without it, the contract's own base path at the component's address."""
    contract: str = ""
    """A file, or an address at the API's origin. Without it, the one that ingest has found."""
    actor: Text = ""
    tokens: Annotated[dict[Text, Variable], MayBeEmpty] = {}
    token_header: Annotated[str, Field(pattern=r"^[\w-]*$")] = ""
    parameters: Annotated[dict[Text, Text], MayBeEmpty] = {}
    """Values that name records which exist. Those are only read."""
    exclude: Texts = []
    """Patterns such as `* /admin/*`."""
    cases: int = Field(default=10, ge=1, le=10_000)
    budget: float = Field(default=60, gt=0, le=3600)
    patience: float = Field(default=15, gt=0, le=600)
