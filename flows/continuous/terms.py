"""What the loop may do about a change. That is read from the base, so the change has no say in it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ...core.config import CONFIG_FILE, Config, load_config
from ...core.errors import InputError
from ...core.governance.policy import POLICY_FILE
from ...core.lessons import LEARNED_FILE
from ...core.workspace import Workspace
from ...sensors.jobs import pull_request_of_job
from ...sensors.revisions import Revision
from ...sensors.support.settings import origin
from ...tasks.impact import Checkout


@dataclass(frozen=True)
class Terms:
    checkout: Checkout
    base: Revision
    config: Config
    trusted: Config | None
    """As the base has it."""
    asked: int
    """The base's mode, or a lower one that the caller wants."""
    mode: int
    lowered: list[str]

    @classmethod
    def of(cls, workspace: Workspace, ref: str | None = None, at_most: int | None = None) -> Self:
        """In a job for a pull request, the base is that pull request's, whatever `ref` says."""
        checkout, config, pull = Checkout.of(workspace), load_config(workspace.project), pull_request_of_job()
        base, trusted = checkout.now.base(pull.base if pull else ref), None
        with checkout.copy_of(base, CONFIG_FILE, LEARNED_FILE) as folder, suppress(InputError):
            trusted = load_config(folder, config.environment)
        granted = trusted.team.continuous.mode if trusted else 0
        if at_most is not None and at_most > granted:
            message = f"--mode can only lower the mode, and {CONFIG_FILE} in the base grants {granted}."
            raise InputError("bad_usage", message, then=f"edit {CONFIG_FILE}")
        asked = granted if at_most is None else at_most
        objections = list(_widenings(trusted, config)) if trusted and asked else []
        policy = checkout.from_top(POLICY_FILE)
        if asked and base.text(policy) != checkout.now.text(policy):
            objections.append(f"{POLICY_FILE} is not as the base has it.")
        if asked and pull and pull.is_from_fork:
            objections.append("The pull request comes from a fork, which gets no secret.")
        mode = 0 if objections else asked
        if config.team.continuous.mode > granted:
            objections.append(f"Mode {config.team.continuous.mode} counts only once the base has it.")
        return cls(checkout, base, config, trusted, asked, mode, objections)

    @property
    def workspace(self) -> Workspace:
        return self.checkout.workspace


def _widenings(trusted: Config, config: Config) -> Iterator[str]:
    known = set(_origins(_reaching(trusted)))
    for key, named in sorted(set(_origins(_reaching(config))) - known):
        yield f"The change adds {named} to {key}."
    for phrase in sorted({*trusted.target.avoid} - {*config.target.avoid}):
        yield f"The change takes “{phrase}” out of what is avoided."


def _reaching(config: Config) -> object:
    """`target` is the chosen environment's, and the others are not used."""
    return config.model_dump(mode="json", exclude={"environments", "gate", "project"})


def _origins(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Under any key, so that a setting which is added later is held to the base too."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _origins(inner, f"{key}.{name}".lstrip("."))
    elif isinstance(value, list):
        for inner in value:
            yield from _origins(inner, key)
    elif isinstance(value, str) and re.match(r"[\s\x00-\x1f]*https?:", value, re.IGNORECASE):
        try:
            yield key, origin(value)
        except ValueError:
            yield key, "an address"
