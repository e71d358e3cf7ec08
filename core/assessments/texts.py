"""The kinds of text that a reviewer gives."""

import posixpath
import re
import unicodedata
from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints, ValidationInfo

Scrub = Callable[[str], str]
"""Given as the context of a validation, it takes secrets out of what people wrote."""
MAX_LABEL = 500
MAX_PROSE = 4000

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _clean(text: str, info: ValidationInfo) -> str:
    if _CONTROL.search(text):
        raise ValueError("must not hold control characters")
    text = unicodedata.normalize("NFC", text)
    return info.context(text) if info.context else text


def _one_line(text: str) -> str:
    if len(text.splitlines()) > 1:
        raise ValueError("must be one line")
    return text


def _inside(path: str) -> str:
    path = posixpath.normpath(path.replace("\\", "/"))
    if re.match(r"~?/|\.\.(/|$)|[A-Za-z]:/", path):
        raise ValueError("must be relative to the project, and inside it")
    return path


def as_label(text: str) -> str:
    """Whatever Surveyor has found, in a form that can be recorded."""
    printable = _CONTROL.sub(" ", text.encode(errors="backslashreplace").decode())
    return " ".join(printable.splitlines()).strip()[:MAX_LABEL]


def _sized(least: int, most: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=least, max_length=most)


Remark = Annotated[str, _sized(0, MAX_PROSE), AfterValidator(_clean)]
"""Prose that may be left out."""
Prose = Annotated[str, _sized(1, MAX_PROSE), AfterValidator(_clean)]
Label = Annotated[
    str, Field(coerce_numbers_to_str=True), _sized(1, MAX_LABEL), AfterValidator(_clean), AfterValidator(_one_line)
]
Place = Annotated[Label, AfterValidator(_inside)]
