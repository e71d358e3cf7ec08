"""Finding again the code spans of a Markdown file, which a requirement's text has lost.

Only they tell where a command ends and the sentence goes on.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

from ...core.files import read_text
from ...core.formats.guards import MAX_TEXT_BYTES
from ...core.requirements import Requirement

_SPAN = re.compile(r"(?<![`\\])(`+) ?([^`]+?) ?\1(?!`)")
_MAX_CHARACTERS = 1000
_MAX_LINES = 12


def mark_code(file: Path, requirements: Iterable[Requirement]) -> None:
    if file.suffix.lower() not in (".md", ".markdown") or "`" not in (whole := read_text(file, MAX_TEXT_BYTES)):
        return
    lines = whole.split("\n")
    for one in requirements:
        own = lines[one.source.line - 1 : one.source.line - 1 + _MAX_LINES]
        source = " ".join(" ".join(own)[: len(one.text) * 2 + 200].split())
        if (
            any(span[2] in one.text for span in _SPAN.finditer(source))
            and "`" not in one.text
            and len(one.text) <= _MAX_CHARACTERS
        ):
            marked = _marked(one.text, source)
            one.marked = marked * (marked != one.text)


def _marked(text: str, source: str) -> str:
    plain, spans, done = "", [], 0
    for found in _SPAN.finditer(source):
        plain += source[done : found.start()]
        spans.append((len(plain), len(plain) + len(found[2])))
        plain, done = plain + found[2], found.end()
    plain += source[done:]
    if (at := plain.find(text)) >= 0:
        blocks = [(at, 0, len(text))]
    else:  # Other markup has gone too.
        blocks = SequenceMatcher(None, plain, text, autojunk=False).get_matching_blocks()
    for start, end in reversed(spans):
        for there, here, length in blocks:
            if there <= start and end <= there + length:
                first, last = start - there + here, end - there + here
                text = f"{text[:first]}`{text[first:last]}`{text[last:]}"
    return text
