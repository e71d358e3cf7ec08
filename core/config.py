"""`surveyor.yaml`: its shape, and errors that point at the key to mend."""

import difflib
import os
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, get_args
from urllib.parse import urljoin, urlsplit

import yaml
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import ErrorDetails

from .appmap import VISITOR
from .assessments.settings import AssessConfig
from .editable import StrictLoader
from .errors import InputError
from .files import read_text
from .gate import GateConfig
from .knowledge import IngestConfig
from .lessons import Learned, load_learned
from .model import ModelConfig
from .record import Record
from .requirements import ReviewConfig
from .retention import EvidenceConfig
from .target import MAIN, Actor, Actors, Components, Environment, TargetConfig, check_url
from .team import TeamConfig
from .values import MayBeEmpty, One, Text, Texts
from .versions import require_known
from .vetting import PlanConfig

__all__ = ["CONFIG_FILE", "ENV_VARIABLE", "Actor", "Config", "TargetConfig", "check_url", "load_config"]

CONFIG_FILE = "surveyor.yaml"
ENV_VARIABLE = "SURVEYOR_ENV"
MAX_WORKERS = 32
CLIENT = "client"
"""Whoever the configured headers stand for, where there are no actors."""


class ReceiptsConfig(Record):
    store: str = ""
    """A folder that outlasts the checkout, in place of `.surveyor/receipts`."""
    ephemeral: bool = False
    """Whether receipts may vanish with a CI job, as they may when its deployment does too."""


class _File(Record):
    version: One
    target: TargetConfig
    components: Components = {}
    environments: Annotated[dict[Text, Environment], MayBeEmpty] = {}
    requirements: Texts = ["requirements.md"]
    actors: Actors = {}
    seed: int = 0
    workers: Annotated[int, Field(ge=1, le=MAX_WORKERS, strict=True)] | None = None
    """How many tests may run side by side on one machine."""
    model: ModelConfig | None = None
    plan: PlanConfig = PlanConfig()
    review: Annotated[ReviewConfig, MayBeEmpty] = ReviewConfig()
    ingest: Annotated[IngestConfig, MayBeEmpty] = IngestConfig()
    receipts: Annotated[ReceiptsConfig, MayBeEmpty] = ReceiptsConfig()
    gate: Annotated[GateConfig, MayBeEmpty] = GateConfig()
    evidence: Annotated[EvidenceConfig, MayBeEmpty] = EvidenceConfig()
    team: Annotated[TeamConfig, MayBeEmpty] = TeamConfig()
    assess: Annotated[AssessConfig, MayBeEmpty] = AssessConfig()


class Config(_File):
    """The file as one command uses it: `target` and `actors` are those of the chosen environment."""

    project: str = "."
    environment: str = ""
    usual_address: str = Field(default="", exclude=True)
    """The file's own target's, whichever environment or address was chosen."""
    learned: Learned = Learned()
    """The promoted lessons. What they say to avoid is in `target.avoid` too."""
    barred: dict[str, str] = {}
    """The actors whom this command has found shut out, and why. Their passwords are not tried again."""

    @property
    def parts(self) -> dict[str, TargetConfig]:
        """Every component, with the target first."""
        return {MAIN: self.target, **self.components}

    @property
    def has_sensors(self) -> bool:
        """Whether there is more to observe than the target's pages."""
        return self.target.has_sensors or bool(self.components)

    @property
    def dependencies(self) -> dict[str, list[str]]:
        return {name: part.depends_on for name, part in self.parts.items()}

    @property
    def roles(self) -> list[str]:
        return sorted({actor.role for actor in self.actors.values() if actor.role})

    def api_actors(self, part: TargetConfig) -> dict[str, Actor]:
        """Those who can call its API: by a token, or else by their password. The one who usually does comes first."""
        tokens, usual = (part.api.tokens, part.api.actor) if part.api else ({}, "")
        found = {name: Actor(role=name, username=name, sign_in="saved") for name in tokens}
        found |= {name: one for name, one in self.actors.items() if one.password_env or name in tokens}
        return dict(sorted(found.items(), key=lambda one: one[0] != usual))

    def usual_caller(self, part: TargetConfig) -> str:
        """Who calls its API where nobody is named."""
        named = part.api.actor if part.api else ""
        return named or next(iter(self.api_actors(part)), CLIENT if part.headers else VISITOR)

    def require_actor(self, name: str) -> None:
        if name not in self.actors:
            message = f"{CONFIG_FILE} has no actor named {name}. It has {', '.join(self.actors) or 'none'}."
            raise InputError("unknown_actor", message, known=list(self.actors))

    def require_pages(self, command: str) -> None:
        if not self.target.url:
            message = f"`{command}` works on pages, and {CONFIG_FILE} has no target.url."
            raise InputError("no_pages", message, then="surveyor verify")

    def at(self, url: str | None) -> "Config":
        """The same configuration at another address. That grants no writes, and starts and resets no other server."""
        if url is None or url == self.target.url:
            return self
        self.require_pages("--url")
        try:
            changes: dict[str, object] = {"url": check_url(url)}
        except ValueError as error:
            raise InputError("bad_usage", f"--url {error}.", then="surveyor --help") from None
        if urlsplit(url)[:2] != urlsplit(self.target.url)[:2]:
            changes |= {"start": "", "reset": ""}
            if (api := self.target.api) and urlsplit(api.url)[:2] == urlsplit(self.target.url)[:2]:
                changes["api"] = api.model_copy(update={"url": urljoin(url, urlsplit(api.url).path or "/")})
        return self.model_copy(update={"target": self.target.model_copy(update=changes)})

    def require_passwords(self) -> None:
        for variable, holds, actor in self._variables():
            if variable and not os.environ.get(variable):
                raise InputError(
                    "password_unset",
                    f"The variable {variable}, which holds {holds}, is not set.",
                    then=f"export {variable}=...",
                    actor=actor,
                    variable=variable,
                )

    def _variables(self) -> Iterator[tuple[str | None, str, str | None]]:
        for name, actor in self.actors.items():
            yield actor.password_env, f"{name}'s password", name
            yield actor.totp_env, f"{name}'s TOTP secret", name
        for part, target in self.parts.items():
            for name, header in target.headers.items():
                yield header.env, f"the header {name}", None
            if gate := target.basic_auth:
                yield gate.password_env, f"the password of {part}.basic_auth", None
            for name, variable in target.api.tokens.items() if target.api else ():
                yield variable, f"{name}'s token", name


def load_config(project: Path, environment: str | None = None) -> Config:
    """Without `environment`, the one that SURVEYOR_ENV names, if any."""
    file = _read(project)
    name = os.environ.get(ENV_VARIABLE, "") if environment is None else environment
    config = Config(**dict(file), project=str(project.resolve()), environment=name, learned=load_learned(project))
    config.usual_address = file.target.address
    if name:
        if name not in file.environments:
            known = f"It has {', '.join(file.environments)}." if file.environments else "It has none."
            message = f"{CONFIG_FILE} has no environment named {name}. {known}"
            raise InputError("unknown_environment", message, known=list(file.environments))
        chosen = file.environments[name]
        config.target, config.actors = chosen.in_place_of(file.target), file.actors | chosen.actors
        config.components = chosen.components
    if config.has_sensors and "requirements" not in file.model_fields_set:
        config.requirements = [name for name in file.requirements if (project / name).exists()]
    config.target.avoid = [*config.target.avoid, *config.learned.avoid]
    _require_one_authorization(config)
    _require_known_parts(config)
    return config


def _require_known_parts(config: Config) -> None:
    def invalid(part: str, key: str, problem: str) -> InputError:
        place = f"{part if part == MAIN else f'components.{part}'}.{key}"
        return InputError("config_invalid", f"{CONFIG_FILE}: {place} {problem}.", keys=[place])

    for name, part in config.parts.items():
        if unknown := [other for other in part.depends_on if other not in config.parts]:
            raise invalid(name, "depends_on", f"names {unknown[0]}, and the components are {', '.join(config.parts)}")
        if part.api and part.api.actor not in ("", VISITOR, *config.actors, *part.api.tokens):
            raise invalid(name, "api.actor", f"names {part.api.actor}, who is neither under actors nor has a token")
    try:
        TopologicalSorter(config.dependencies).prepare()
    except CycleError as error:
        circle = error.args[1]
        raise invalid(circle[0], "depends_on", f"goes in a circle: {', '.join(reversed(circle))}") from None


def _require_one_authorization(config: Config) -> None:
    users = [f"target.headers.{name}" for name in config.target.headers if name.lower() == "authorization"]
    users += ["target.basic_auth"] * bool(config.target.basic_auth)
    users += [f"actors.{name}.sign_in" for name, actor in config.actors.items() if actor.sign_in == "basic"][:1]
    if len(users) > 1:
        message = f"{CONFIG_FILE}: {' and '.join(users)} each need the Authorization header, and a request has one."
        raise InputError("config_invalid", message, keys=users)


def _read(project: Path) -> _File:
    path = project / CONFIG_FILE
    if not path.exists():
        raise InputError("config_missing", f"There is no {CONFIG_FILE} in {project}.", then="surveyor init")
    try:
        data = yaml.load(read_text(path), StrictLoader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:  # The last for a date that no calendar has.
        # The error's own text quotes the line, which may be one where somebody put a password.
        unread = "it has an impossible date or number" if isinstance(error, ValueError) else "it cannot be read"
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", unread)
        where = f"{CONFIG_FILE}:{mark.line + 1}" if mark else CONFIG_FILE
        raise InputError("config_invalid", f"{where} is not valid YAML: {problem}.") from None
    require_known(data, CONFIG_FILE)
    try:
        return _File.model_validate({} if data is None else data)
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


def _keys_at(place: tuple[int | str, ...]) -> list[str]:
    model: type[BaseModel] = _File
    parts = iter(place)
    for part in parts:
        if field := model.model_fields.get(str(part)):
            model = next(_models_in(field.annotation), model)
            if getattr(field.annotation, "__origin__", None) in (dict, list):
                next(parts, None)  # A name or an index of the user's own.
    return list(model.model_fields)


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)


def _explain(problem: ErrorDetails) -> str:
    key = _key(problem) or "The file"
    match problem["type"]:
        case "missing":
            return f"Add the required key {key}."
        case "extra_forbidden":
            known = _keys_at(problem["loc"][:-1])
            close = difflib.get_close_matches(str(problem["loc"][-1]), known, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"Known here: {', '.join(known)}."
            return f"The key {key} is unknown. {hint}"
        case "model_type" | "dict_type":
            return f"{key} must hold keys and values."
        case "string_pattern_mismatch" if key.endswith("env"):
            return f"{key} must be the name of an environment variable, not the secret itself."
        case "value_error":
            return f"{key} {problem['msg'].removeprefix('Value error, ')}."
        case _:
            return f"{key}: {problem['msg']}."
