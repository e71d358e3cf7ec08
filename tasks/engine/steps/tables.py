"""A step with a data table or a doc string, as the plain steps that it stands for."""

import re

from ....core.written import WrittenStep
from ..planning.vocabulary import NoPath

_FOLLOWING = r"(?:the following|these)(?: (?:fields|values|details|texts?|rows|items))?"
_HEADINGS = (["field", "value"], ["label", "value"])


def spelt_out(step: WrittenStep) -> list[WrittenStep]:
    text = step.text.rstrip(": ")
    if step.passage is not None:
        texts = [f"{re.sub(f' {_FOLLOWING}$', '', text)} {_quoted(step.passage)}"]
    elif not step.table:
        return [step]
    elif found := re.fullmatch(
        rf"(.*?)\b(?:fills?(?: in| out)?|enters?)(?: {_FOLLOWING}| the form(?: with)?)(.*)", text
    ):
        texts = [f"{found[1]}fill in {_quoted(name)} with {_quoted(value)}{found[2]}" for name, value in _fields(step)]
    elif found := re.fullmatch(rf"(.*?){_FOLLOWING}(.*)", text):
        texts = [f"{found[1]}{_quoted(row[0])}{found[2]}" for row in step.table]
        cells = [(row[0], cell) for row in step.table for cell in row[1:] if cell]
        texts += [f"{found[1]}{_quoted(cell)} in the row {_quoted(first)}" for first, cell in cells]
    else:
        raise NoPath("A table goes with “I fill in the following” or “I see the following”")
    return [WrittenStep(mood=step.mood, text=one, line=step.line) for one in texts]


def _fields(step: WrittenStep) -> list[tuple[str, str]]:
    """A field and its value in each row; or, in a table that is not two wide, names above and values below."""
    rows = step.table
    if len(rows[0]) == 2:
        return [(name, value) for name, value in rows[[cell.lower() for cell in rows[0]] in _HEADINGS :]]
    if len(rows) != 2:
        raise NoPath("The table needs a field and a value in each row")
    return list(zip(*rows, strict=True))


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
