"""The project that a deployed flow works on, and its names in Prefect."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prefect.logging.handlers import APILogHandler

from ...blocks import EvidenceStore, Target
from ...blocks.saved import saved
from ...blocks.store import Store
from ...core.config import CONFIG_FILE, Config, load_config
from ...core.errors import InputError, RefusedError
from ...core.naming import WORKSPACE_VARIABLE, name_of, secret_variables
from ...core.workspace import Workspace
from ..mission import LOG
from .storing import Archive


def project_of(name: str) -> Path:
    """A clone that Prefect has made for the run, or else the worker's own checkout. `name` is the one that is meant."""
    project = Path.cwd() if Path(CONFIG_FILE).exists() else Path(os.environ.get(WORKSPACE_VARIABLE) or ".")
    if name and (found := name_of(load_config(project, ""))) != name:
        message = (
            f"This run is for the project {name}, and the worker has {found}. Give each project a pool of its own."
        )
        raise RefusedError("wrong_project", message, then="surveyor worker --help")
    return project.resolve()


@contextmanager
def logging_to_prefect() -> Iterator[None]:
    """And to the terminal of whoever serves the flow."""
    usual = LOG.handlers, LOG.level, LOG.propagate
    LOG.handlers, LOG.propagate = [APILogHandler(), logging.StreamHandler()], False
    LOG.setLevel(logging.INFO)
    try:
        yield
    finally:
        LOG.handlers, level, LOG.propagate = usual
        LOG.setLevel(level)


def target_of(config: Config) -> Target | None:
    return saved(Target, config.team.target) if config.team.target else None


@contextmanager
def credentials_of(target: Target | None, config: Config) -> Iterator[None]:
    """Sets the variables that the configuration names as secrets, and no others."""
    given = target.credentials.variables.get_secret_value() if target and target.credentials else {}
    before = {name: os.environ.get(name) for name in given.keys() & secret_variables(config)}
    os.environ.update({name: str(given[name]) for name in before})
    try:
        yield
    finally:
        for name, value in before.items():
            del os.environ[name]
            os.environ.update({} if value is None else {name: value})


def store_of(config: Config) -> Store:
    if not config.team.store:
        raise InputError(
            "store_missing", f"This needs a store. Set team.store in {CONFIG_FILE}.", then=f"edit {CONFIG_FILE}"
        )
    return EvidenceStore.configured(config.team.store, Path(config.project)).open()


def archive_of(workspace: Workspace, config: Config) -> Archive:
    return Archive(workspace, config, store_of(config))
