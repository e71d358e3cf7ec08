"""The templates, and what they may call."""

import base64
import hashlib
import json
import re
import shlex
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..core.history import TURNS
from ..core.results import DETERMINATIONS, tally
from ..core.risk import LEVELS
from ..core.shares import percent
from ..core.words import counted, some_of
from .text import inline_code, markdown_text

_FOLDER = Path(__file__).with_name("templates")
SIGNS = {"verified": "✓", "failed": "✕", "unverified": "○", "indeterminate": "?"}
"""So that nothing is told by colour alone."""
SABOTAGE = {
    "swallow": "its write swallowed",
    "skip": "the action skipped",
    "permit": "a permitted actor in place of the refused one",
    "substitute": "input that the rule doesn't refuse",
    "conceal": "the value taken off the page",
    "divert": "the browser sent to another page",
    "plant": "a wrong result planted",
}


def _with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _when(time: datetime | str) -> str:
    return f"{(datetime.fromisoformat(time) if isinstance(time, str) else time).astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _when_made(name: str) -> str:
    """An id begins with its time."""
    try:
        return _when(datetime.strptime(f"{name[:15]}Z", "%Y%m%dT%H%M%S%z"))
    except ValueError:
        return name


@cache
def _asset(*names: str) -> Markup:
    return Markup("".join((_FOLDER / name).read_text(encoding="utf-8") for name in names))


def _script_source(script: str) -> str:
    """For a content security policy that lets this one script run, and none that a record might smuggle in."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "md": markdown_text,
        "md_code": inline_code,
        "with_code": _with_code,
        "tally": tally,
        "when": _when,
        "when_made": _when_made,
        "counted": counted,
        "some_of": some_of,
        "json": lambda value: json.dumps(value, ensure_ascii=False),
        "shell": shlex.quote,
        "fragment": lambda name: "#" + quote(name, safe=""),
        "script_source": _script_source,
    }
    known = {"DETERMINATIONS": DETERMINATIONS, "LEVELS": LEVELS, "SABOTAGE": SABOTAGE, "SIGNS": SIGNS, "TURNS": TURNS}
    environment.globals.update(known, percent=percent, asset=_asset)
    return environment


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)
