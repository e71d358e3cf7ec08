"""Sensors from other packages. Each is checked when it registers, and runs in a process of its own.

Run as a module, this is that process: it reads its order from standard input, and leaves the result in a file.
"""

import inspect
import json
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from ..core.errors import InputError, SurveyorError

GROUP = "surveyor.sensors"
BUILT_IN = ("command", "terminal", "http", "page", "api", "traffic", "browser")
ARGUMENTS = ("component", "url", "options", "project")
"""A sensor takes those that it needs, by name."""


def installed() -> list[str]:
    return sorted({one.name for one in entry_points(group=GROUP)})


def register(name: str) -> Callable[..., Any]:
    found = list(entry_points(group=GROUP, name=name))
    if not found:
        known = f"Installed: {', '.join(installed())}." if installed() else "None is installed."
        hint = f"{name} is built in, and is not listed under sensors." if name in BUILT_IN else known
        raise InputError("unknown_sensor", f"No package provides a sensor named {name}. {hint}", sensor=name)
    entry = found[0]
    if len(found) > 1:
        raise _invalid(entry, f"has the name of one from {_package(found[1])}")
    if name in BUILT_IN or not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
        raise _invalid(entry, "needs a name of lower-case letters, digits and hyphens that no built-in sensor has")
    try:
        observe = entry.load()
    except (Exception, SystemExit) as error:
        raise _invalid(entry, f"cannot be loaded from {entry.value} ({type(error).__name__})") from None
    if not inspect.isfunction(observe) or inspect.iscoroutinefunction(observe) or inspect.isasyncgenfunction(observe):
        raise _invalid(entry, f"must be a plain function, and {entry.value} is not")
    for one in inspect.signature(observe).parameters.values():
        if one.name not in ARGUMENTS or one.kind not in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY):
            raise _invalid(entry, f"takes the argument “{one}”. A sensor can take {', '.join(ARGUMENTS)}, by name")
    return observe


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _invalid(entry: EntryPoint, problem: str) -> SurveyorError:
    message = f"The sensor {entry.name}, from {_package(entry)}, {problem}."
    return SurveyorError("sensor_invalid", message, sensor=entry.name, package=_package(entry))


def _serve(name: str, result: Path) -> None:
    observe, given = register(name), json.load(sys.stdin)
    given["project"] = Path(given["project"])
    try:
        told = observe(**{key: given[key] for key in inspect.signature(observe).parameters})
        result.write_text(json.dumps([told] if isinstance(told, Mapping) else list(told or ())), encoding="utf-8")
    except Exception as error:
        sys.exit("".join(traceback.format_exception_only(error)))


if __name__ == "__main__":
    _serve(sys.argv[1], Path(sys.argv[2]))
