"""The kinds of text that a reviewer gives."""

import posixpath
import re
from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from ..files import tidy

Scrub = Callable[[str], str]
"""Given as the context of a validation, it takes secrets out of what people wrote."""
MAX_LABEL = 500
MAX_PROSE = 4000

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _clean(text: str, info: ValidationInfo) -> str:
    if _CONTROL.search(text := tidy(text).strip()):
        raise ValueError("must not hold control characters")
    return info.context(text) if info.context else text


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("must not be empty")
    return text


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
    printable = _CONTROL.sub(" ", tidy(text.encode(errors="backslashreplace").decode()))
    return " ".join(printable.splitlines())[:MAX_LABEL].strip()


Remark = Annotated[str, Field(max_length=MAX_PROSE), AfterValidator(_clean)]
"""Prose that may be left out."""
Prose = Annotated[Remark, AfterValidator(_not_blank)]
_Short = Annotated[str, Field(max_length=MAX_LABEL, coerce_numbers_to_str=True), AfterValidator(_clean)]
Label = Annotated[_Short, AfterValidator(_not_blank), AfterValidator(_one_line)]
Place = Annotated[Label, AfterValidator(_inside)]
