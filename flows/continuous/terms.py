"""What the loop may do about a change. That is read from the base, so the change has no say in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ...core.config import CONFIG_FILE, Config, load_config
from ...core.errors import InputError, SurveyorError
from ...core.governance.policy import MODES, POLICY_FILE
from ...core.lessons import LEARNED_FILE
from ...core.model import is_loopback
from ...core.naming import secret_variables
from ...core.workspace import Workspace
from ...sensors import support
from ...sensors.jobs import PullRequest, pull_request_of_job
from ...sensors.revisions import Revision
from ...sensors.support.receipts import under_ci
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
        checkout, config, pull = Checkout.of(workspace), load_config(workspace.project), pull_request_of_job()
        base, trusted = _base_of(checkout, ref, pull), None
        with checkout.copy_of(base, CONFIG_FILE, LEARNED_FILE) as folder:
            try:
                trusted = load_config(folder, config.environment)
            except SurveyorError as error:
                if error.code != "config_missing":  # Its mode may be any, so the lack of a run must show.
                    return cls(checkout, base, config, None, len(MODES), 0, [f"In the base: {error.message}"])
        granted = trusted.team.continuous.mode if trusted else 0
        if at_most is not None and at_most > granted:
            message = f"--mode can only lower the mode, and {CONFIG_FILE} in the base grants {granted}."
            raise InputError("bad_usage", message, then=f"edit {CONFIG_FILE}")
        asked = granted if at_most is None else at_most
        objections = [*_widenings(trusted, config), *_loosenings(checkout, base)] if trusted and asked else []
        if asked and pull and pull.is_from_fork:
            objections.append("The pull request comes from a fork, which gets no secret.")
        mode = 0 if objections else asked
        if config.team.continuous.mode > granted:
            objections.append(f"Mode {config.team.continuous.mode} counts only once the base has it.")
        return cls(checkout, base, config, trusted, asked, mode, objections)

    @property
    def serves_the_change(self) -> bool:
        """An application on another machine is some deployment's, unless the base says that it is built from this."""
        addresses = filter(None, (part.address for part in self.config.parts.values()))
        return all(map(is_loopback, addresses)) or bool(self.trusted and self.trusted.team.continuous.previews)

    @property
    def workspace(self) -> Workspace:
        return self.checkout.workspace


def _base_of(checkout: Checkout, ref: str | None, pull: PullRequest | None) -> Revision:
    """In a job for a pull request, it is that pull request's, whatever `ref` says."""
    now = checkout.now
    base = now.base(pull.base if pull else ref)
    if pull and not now.holds(pull.head):
        message = "The job has not checked out its pull request, or not its history. Use fetch-depth: 0, and no ref."
        raise InputError("event_invalid", message, then="git log")
    if not pull and ref is None and under_ci() and now.fork_from(base) == now.at("HEAD"):
        message = (
            "This job is on the main branch, so nothing would count as changed. Name the commit before with --base."
        )
        raise InputError("unknown_base", message, then="git log")
    return base


def _loosenings(checkout: Checkout, base: Revision) -> Iterator[str]:
    """Of the files that hold a run to its bounds. Bringing `support` up to this release is none."""
    now, policy = checkout.now, checkout.from_top(POLICY_FILE)
    if base.text(policy) != now.text(policy):
        yield f"{POLICY_FILE} is not as the base has it."
    for change in now.fork_from(base).changes_to(now):
        folder, _, name = checkout.in_project(change.path).rpartition("/")
        if folder == "e2e/support" and now.text(change.path) != Revision(Path(support.__path__[0])).text(name):
            yield f"The change edits {folder}/{name}, which is among the files that keep tests to their origins."


def _widenings(trusted: Config, config: Config) -> Iterator[str]:
    known = set(_origins(_reaching(trusted)))
    for key, named in sorted(set(_origins(_reaching(config))) - known):
        yield f"The change adds {named} to {key}."
    for name in sorted({*secret_variables(config)} - {*secret_variables(trusted)}):
        yield f"The change asks for the secret {name}."
    if (trusted.receipts, trusted.target.ca_file) != (config.receipts, config.target.ca_file):
        yield "The change alters receipts or target.ca_file."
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
