"""Keeping people's text as text in Markdown."""

import re
from collections.abc import Iterable


def markdown_text(text: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|#~&!@])", r"\\\1", " ".join(str(text).split()))


def markdown_table(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [header, ["---"] * len(header), *([markdown_text(cell) for cell in row] for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
