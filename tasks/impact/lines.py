"""Changes to files whose syntax is not read: code in other languages, and templates."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from .python import Place

MAX_LINES = 20_000
_TEMPLATES = {".html", ".htm", ".jinja", ".jinja2", ".j2", ".njk", ".twig", ".liquid", ".erb", ".ejs", ".hbs", ".tmpl"}
_ANY_TAG = re.compile(r"{{.*?}}|{%.*?%}|{#.*?#}|<%.*?%>", re.DOTALL)
_PRINTING = re.compile(r"{{(?![-~\s]*(?:[#/^>]|(?:if|else|end|range|with|define|block|template)\b))[^{}]*}}|<%=[^%]*%>")
_DELIMITER = re.compile(r"{[{%#]|[}%#]}|<%|%>")
_TELLING = 12
"""Shorter text than this says little about which file a page came from."""


def _hunks(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str], int]]:
    """The bounds of the old lines, what takes their place, and its line in the new file."""
    for edit, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if edit != "equal":
            yield start, end, new[new_start:new_end], min(new_start + 1, len(new))


def _depth(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def places_in_code(old: str, new: str, measured: Collection[int]) -> list[Place] | None:
    """A line that is rewritten in place stands for itself. Otherwise indentation tells which block has changed."""
    before, after, places = old.split("\n"), new.split("\n"), []
    if max(len(before), len(after)) > MAX_LINES:
        return None
    for start, end, added, line in _hunks(before, after):
        if not (touched := [one for one in (*before[start:end], *added) if one.strip()]):
            continue
        outer, depth = [], min(map(_depth, touched))
        for index in reversed(range(start)):
            if before[index].strip() and _depth(before[index]) < depth:
                outer.append(index + 1)
                depth = _depth(before[index]) + (index + 1 not in measured)  # An `else` leads on to its `if`.
        in_place = end - start == len(added) == 1 and _shape(before[start]) == _shape(added[0])
        places.append(Place([start + 1] * in_place + outer, line))
    return places


def _shape(line: str) -> object:
    return _depth(line), [line.count(opening) - line.count(closing) for opening, closing in ("()", "[]", "{}")]


def is_template(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _TEMPLATES


def signs_of(template: str) -> dict[int, list[str]]:
    """For each line that has no logic, the pieces of text that a page holds if the line was rendered."""
    hidden = _ANY_TAG.sub(lambda tag: "\n".join("\0" for _ in tag[0].split("\n")), _closed(template)).split("\n")
    lines = zip(template.split("\n"), hidden, strict=True)
    pieces = {
        number: [" ".join(piece.split()) for piece in text.split("\0") if piece.strip()]
        for number, (line, text) in enumerate(lines, 1)
        if _only_prints(line)
    }
    return {number: its for number, its in pieces.items() if its}


def _closed(template: str) -> str:
    """Without the starts of tags that never end, each of which would be searched to the end of the file."""
    for start, end in (("{{", "}}"), ("{%", "%}"), ("{#", "#}"), ("<%", "%>")):
        before, last, rest = template.rpartition(end)
        template = before + last + rest.replace(start, "\0")
    return template


def shown_in(pages: Collection[str], signs: dict[int, list[str]]) -> set[int]:
    """`pages` have their white space collapsed. Without a telling line, the template was not used at all."""
    shown = {number for number, its in signs.items() if any(all(one in page for one in its) for page in pages)}
    return shown if any(len(piece) >= _TELLING for number in shown for piece in signs[number]) else set()


def _only_prints(line: str) -> bool:
    return not _DELIMITER.search(_PRINTING.sub("", line))


def lines_in_template(old: str, new: str) -> list[tuple[int, int]] | None:
    """Pairs of an old line that is rendered whenever a change is, and the change's line. None where logic changes."""
    before, after, signs, found = old.split("\n"), new.split("\n"), signs_of(old), []
    if max(len(before), len(after)) > MAX_LINES:
        return None
    for start, end, added, line in _hunks(before, after):
        if not all(map(_only_prints, [*before[start:end], *added])):
            return None
        # No logic stands between the change and these lines, so they are rendered together.
        neighbours = [number for number in (*range(start + 1, end + 1), start, end + 1) if number in signs]
        if not neighbours:
            return None
        found.append((max(neighbours, key=lambda number: sum(map(len, signs[number]))), line))
    return found
