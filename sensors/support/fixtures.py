"""The suite's pytest fixtures. `browser` is pytest-playwright's, so `--headed` and `--slowmo` work as usual."""

import importlib
import json
import os
from collections.abc import Iterator
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Playwright

from .application import running
from .launching import launch_options
from .probing import Probe
from .scene import Scene, Suite
from .settings import Settings
from .steps import Job
from .trust import trusting

__all__ = ["browser_type_launch_args", "deployment", "job", "playwright", "probe", "scene", "settings", "suite"]

_FOLDER = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def settings() -> Settings:
    given = os.environ.get("SURVEYOR_SETTINGS")  # Surveyor's own runs pass what they have checked.
    return Settings.of(json.loads(given)) if given else Settings.read(_FOLDER.parent / "surveyor.yaml")


@pytest.fixture(scope="session")
def deployment(settings: Settings) -> Iterator[dict[str, Any]]:
    """The application, started and trusted. Surveyor starts it for its own runs, and parallel workers must not."""
    is_ours = not (os.environ.get("SURVEYOR_SETTINGS") or os.environ.get("PYTEST_XDIST_WORKER"))
    with running(settings) if is_ours else nullcontext(), trusting(settings.ca_file) as options:
        yield options


@pytest.fixture(scope="session")
def playwright(deployment: dict[str, Any], playwright: Playwright) -> Playwright:
    """Its driver reads which authorities to trust when it starts, so `deployment` comes first."""
    return playwright


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any], deployment: dict[str, Any]) -> dict[str, Any]:
    headed = browser_type_launch_args.get("headless") is False
    return launch_options(headed=headed) | deployment | browser_type_launch_args


@pytest.fixture(scope="session")
def suite(settings: Settings) -> Suite:
    has_door = (_FOLDER / "pages" / "sign_in.py").exists()
    return Suite(settings, _FOLDER / "data", importlib.import_module("pages.sign_in").SignIn if has_door else None)


@pytest.fixture
def job() -> Job:
    return Job()


@pytest.fixture
def scene(browser: Browser, suite: Suite, job: Job) -> Iterator[Scene]:
    scene = Scene(browser, suite, job)
    yield scene
    with closing(scene):
        scene.require_sessions()


@pytest.fixture
def probe(settings: Settings, deployment: object, job: Job) -> Iterator[Probe]:
    """For commands and APIs. It starts no browser."""
    probe = Probe(settings, job)
    yield probe
    probe.close()
