"""The scripts beside this file that are called in a page. Each is an expression for an object of functions."""

from functools import cache
from pathlib import Path
from typing import Any

from .support import Tab


@cache
def function_of(script: str, name: str) -> str:
    """It takes its arguments as one list."""
    return f"rest => (\n{Path(__file__).with_name(script).read_text(encoding='utf-8')}).{name}(...rest)"


def call(script: str, tab: Tab, name: str, *arguments: object) -> Any:
    return tab.read(function_of(script, name), list(arguments))
