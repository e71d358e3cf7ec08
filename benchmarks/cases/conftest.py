"""What the truth suites share. APP_URL is the origin of a freshly started application."""

import os
import shutil
from typing import Any
from uuid import uuid4

import pytest
from playwright.sync_api import Page, expect


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return browser_type_launch_args | {"args": quiet, "executable_path": shutil.which("chromium")}


@pytest.fixture(scope="session")
def browser_context_args() -> dict[str, Any]:
    return {"base_url": os.environ["APP_URL"]}


@pytest.fixture
def word() -> str:
    """A name that no other record has."""
    return "w" + uuid4().hex[:8]


@pytest.fixture(autouse=True)
def patience(page: Page) -> None:
    page.set_default_timeout(15_000)
    expect.set_options(timeout=15_000)
