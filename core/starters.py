"""Files for other tools. Theirs have braces, so a template has `<< value >>` and `<% logic %>`."""

import json
import re
from pathlib import Path

from jinja2 import Environment, StrictUndefined

ACTION = re.compile(r"\./[\w./-]*|[\w.-]+/[\w.-]+(/[\w.-]+)*@[\w./-]+", re.ASCII)
"""Where a workflow finds Surveyor's action."""


def filled(template: Path, **values: object) -> str:
    environment = Environment(
        "<%", "%>", "<<", ">>", "<#", "#>",
        trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined,
    )  # fmt: skip
    environment.filters["quoted"] = _quoted
    return environment.from_string(template.read_text(encoding="utf-8")).render(values)


def _quoted(value: object) -> str:
    """As YAML. In a workflow, the start of an expression is then written as an expression that gives it as text."""
    return json.dumps(value).replace("${{", "${{ '${{' }}")
