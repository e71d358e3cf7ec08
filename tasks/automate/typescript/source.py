"""Writing TypeScript safely. Text from a person or a page only ever becomes a literal, and never a comment."""

import json
import re
import textwrap
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

TEMPLATES = Path(__file__).with_name("templates")
RESERVED = frozenset((TEMPLATES / "reserved.txt").read_text(encoding="utf-8").split())
"""Names that a variable may not have."""
_ONE_LINE = 70


def literal(value: str | float | bool | None) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\u{{{ord(letter):x}}}" for letter in text)


def key(name: str) -> str:
    """In an object. Written any other way, `__proto__` would set the prototype."""
    if name == "__proto__":
        return f"[{literal(name)}]"
    return name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else literal(name)


def indented(lines: Iterable[str]) -> str:
    return textwrap.indent("\n".join(lines), "  ")


def block(lines: list[str]) -> str:
    return f"{{\n{indented(lines)}\n}}" if lines else "{}"


def braces(entries: list[str]) -> str:
    line = f"{{ {', '.join(entries)} }}"
    return line if entries and len(line) <= _ONE_LINE and "\n" not in line else block([f"{one}," for one in entries])


def file_stem(module: str) -> str:
    return module.replace("_", "-")


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"ts": literal, "stem": file_stem}
    return environment
