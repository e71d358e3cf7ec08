"""`surveyor.yaml`: its shape, and errors that point at the key to mend."""

import difflib
import os
from collections.abc import Hashable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_core import ErrorDetails

from .appmap import VISITOR
from .errors import InputError
from .files import read_text
from .model import ModelConfig
from .record import Record

CONFIG_FILE = "surveyor.yaml"


def check_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or any(letter.isspace() for letter in url):
        raise ValueError("must be an address that starts with http:// or https://")
    if parts.username or parts.password:
        raise ValueError("must not hold a username or password; name them under actors")
    _ = parts.port  # Raises if it is not a port.
    return url


def _check_origin(origin: str) -> str:
    parts = urlsplit(check_url(origin))
    if parts.path.strip("/") or parts.query or "*" in origin:
        raise ValueError("must be one origin with no path, such as https://staging.example.com")
    return origin


def _as_list(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, str) else value


Origins = Annotated[list[Annotated[str, AfterValidator(_check_origin)]], BeforeValidator(_as_list)]
Texts = Annotated[list[str], BeforeValidator(_as_list)]


class TargetConfig(Record):
    url: Annotated[str, AfterValidator(check_url)]
    allow_writes: Origins = []
    allow_reads: Origins = []
    avoid: Texts = []


class Actor(Record):
    role: str = ""
    username: str = Field(min_length=1)
    password_env: str = Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")


def _check_actor_name(name: str) -> str:
    if name == VISITOR:
        raise ValueError("is the name of the anonymous actor; choose another")
    return name


class Config(Record):
    version: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)]
    target: TargetConfig
    requirements: Texts = ["requirements.md"]
    actors: Annotated[
        dict[Annotated[str, AfterValidator(_check_actor_name)], Actor], BeforeValidator(lambda value: value or {})
    ] = {}
    seed: int = 0
    model: ModelConfig | None = None

    def at(self, url: str | None) -> "Config":
        """The same configuration at another address. That grants no writes."""
        if url is None:
            return self
        try:
            return self.model_copy(update={"target": self.target.model_copy(update={"url": check_url(url)})})
        except ValueError as error:
            raise InputError("bad_usage", f"--url {error}.", then="surveyor --help") from None

    def require_passwords(self) -> None:
        for name, actor in self.actors.items():
            if not os.environ.get(actor.password_env):
                raise InputError(
                    "password_unset",
                    f"The variable {actor.password_env}, which holds {name}'s password, is not set.",
                    then=f"export {actor.password_env}=...",
                    actor=name,
                    variable=actor.password_env,
                )


class _StrictLoader(yaml.SafeLoader):
    """Refuses a key given twice, where YAML readers silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def load_config(project: Path) -> Config:
    path = project / CONFIG_FILE
    if not path.exists():
        raise InputError("config_missing", f"There is no {CONFIG_FILE} in {project}.", then="surveyor init")
    try:
        data = yaml.load(read_text(path), _StrictLoader)
    except (yaml.YAMLError, RecursionError) as error:
        # The error's own text quotes the line, which may be one where somebody put a password.
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it cannot be read")
        where = f"{CONFIG_FILE}:{mark.line + 1}" if mark else CONFIG_FILE
        raise InputError("config_invalid", f"{where} is not valid YAML: {problem}.") from None
    try:
        return Config.model_validate({} if data is None else data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        codes = {"missing": "config_key_missing", "extra_forbidden": "config_key_unknown"}
        raise InputError(
            codes.get(problems[0]["type"], "config_invalid"),
            f"{CONFIG_FILE}: " + " ".join(map(_explain, problems)),
            keys=[_key(problem) for problem in problems],
        ) from None


def _key(problem: ErrorDetails) -> str:
    return ".".join(str(part) for part in problem["loc"] if part != "[key]")


def _explain(problem: ErrorDetails) -> str:
    key = _key(problem) or "The file"
    match problem["type"]:
        case "missing":
            return f"Add the required key {key}."
        case "extra_forbidden":
            model = {1: Config, 2: TargetConfig}.get(len(problem["loc"]), Actor)
            close = difflib.get_close_matches(str(problem["loc"][-1]), model.model_fields, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"Known here: {', '.join(model.model_fields)}."
            return f"The key {key} is unknown. {hint}"
        case "model_type" | "dict_type":
            return f"{key} must hold keys and values."
        case "string_pattern_mismatch":
            return f"{key} must be the name of an environment variable, not the password itself."
        case "value_error":
            return f"{key} {problem['msg'].removeprefix('Value error, ')}."
        case _:
            return f"{key}: {problem['msg']}."
