"""The suite's pytest fixtures. `browser` is pytest-playwright's, so `--headed` and `--slowmo` work as usual."""

import importlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser

from .scene import Scene, Suite
from .settings import Settings, launch_options
from .steps import Job

__all__ = ["browser_type_launch_args", "job", "scene", "suite"]

SCENE = pytest.StashKey[Scene]()
_FOLDER = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    return launch_options(headed=browser_type_launch_args.get("headless") is False) | browser_type_launch_args


@pytest.fixture(scope="session")
def suite() -> Suite:
    given = os.environ.get("SURVEYOR_SETTINGS")  # Surveyor's own runs pass what they have checked.
    settings = Settings.of(json.loads(given)) if given else Settings.read(_FOLDER.parent / "surveyor.yaml")
    has_door = (_FOLDER / "pages" / "sign_in.py").exists()
    return Suite(settings, _FOLDER / "data", importlib.import_module("pages.sign_in").SignIn if has_door else None)


@pytest.fixture
def job() -> Job:
    return Job()


@pytest.fixture
def scene(browser: Browser, suite: Suite, job: Job, request: pytest.FixtureRequest) -> Iterator[Scene]:
    request.node.stash[SCENE] = scene = Scene(browser, suite, job)
    yield scene
    scene.close()
