"""Finding the requirements in Markdown files: in lists, paragraphs and tables, and under headings."""

import glob
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...core.formats import SUFFIXES, Block, read_document
from ...core.record import Source, digest
from ...core.requirements import Requirement, Skipped
from ...core.words import data_file

MAX_REQUIREMENTS = 10_000
_ID = r"[A-Za-z][A-Za-z0-9]{0,15}(?:[-_.][A-Za-z][A-Za-z0-9]{0,15}){0,3}[-_.–]?\d{1,9}(?:[.-]\d{1,9}){0,4}[a-z]?"
_LABELLED = re.compile(rf"(?:[\[(](?P<enclosed>{_ID})[\])]:?|(?P<id>{_ID})(?: ?[:.)]| [-–—]|(?= [A-Z]|$)))(?:\s+|$)")
_ID_COLUMN = re.compile(r"^(id|key|ref|reference|no|#|requirement id|req id|req)\.?$", re.IGNORECASE)
_TEXT_COLUMN = re.compile(r"requirement|description|story|statement|text|summary", re.IGNORECASE)


class Reading(NamedTuple):
    requirements: list[Requirement]
    duplicates: dict[str, Requirement]
    """For each requirement whose id was taken, the one that had it first."""
    skipped: list[Skipped]


@dataclass
class _Found:
    id: str
    text: str
    line: int
    area: str
    in_prose: bool = False
    list_number: int = 0
    """For an item, which of the file's lists it is in."""


def requirement_files(patterns: list[str], project: Path) -> list[Path]:
    """Files, folders and globs as a list of files, each once."""
    files: list[Path] = []
    for pattern in patterns:
        path = project / pattern
        globbed = sorted(glob.glob(pattern, root_dir=project, recursive=True))  # noqa: PTH207
        matches = [path] if path.exists() else [project / name for name in globbed]
        found = [f for m in matches for f in (sorted(m.rglob("*")) if m.is_dir() else [m]) if f.is_file()]
        readable = [file for file in found if file.suffix.lower() in SUFFIXES]
        if found and not readable:
            raise InputError(
                "unsupported_format",
                f"{pattern} holds no Markdown. Surveyor reads requirements from {', '.join(SUFFIXES)} files.",
                path=pattern,
            )
        if not found:
            raise InputError(
                "requirements_missing", f"No requirements file is at {pattern}.", then="surveyor init", path=pattern
            )
        files += readable
    return list(dict.fromkeys(file.resolve() for file in files))


def read_requirements(files: list[Path], project: Path) -> Reading:
    requirements: dict[str, Requirement] = {}
    duplicates: dict[str, Requirement] = {}
    uses: dict[str, int] = {}
    names = [(file.relative_to(project) if file.is_relative_to(project) else file).as_posix() for file in files]
    for file, name in zip(files, names, strict=True):
        for found in _in_file(read_document(file).blocks):
            wanted = found.id or f"R-{digest(found.text.lower())[:6]}"
            uses[wanted] = uses.get(wanted, 0) + 1
            given = wanted if uses[wanted] == 1 else f"{wanted}~{uses[wanted]}"
            if given != wanted:
                duplicates[given] = requirements[wanted]
            requirements[given] = Requirement(
                id=given, text=found.text, area=found.area, source=Source(path=name, line=found.line)
            )
            if len(requirements) > MAX_REQUIREMENTS:
                raise InputError(
                    "too_many_requirements", f"{name} takes the count over {MAX_REQUIREMENTS:,} requirements."
                )
    if not requirements:
        raise InputError(
            "no_requirements",
            f"{', '.join(names) or 'The configuration'} holds no requirements. "
            "Write one a line, as in “- R-1: An editor can add an article.”",
            then="surveyor review",
            paths=names,
        )
    return Reading(list(requirements.values()), duplicates, [])


def states_a_need(text: str) -> bool:
    return bool(re.search(data_file(__file__, "rules.yaml")["need"], text, re.IGNORECASE))


def _in_file(blocks: list[Block]) -> list[_Found]:
    """In a list of requirements every item is one. Prose around such a list is an introduction, unless it obliges."""
    found = [one for one in _candidates(blocks) if one.text]
    lists = {one.list_number for one in found if one.id or states_a_need(one.text)} - {0}
    found = [one for one in found if one.id or states_a_need(one.text) or one.list_number in lists]
    if all(one.in_prose for one in found):
        return found
    return [one for one in found if not one.in_prose or re.search(r"\b(shall|must)\b", one.text, re.IGNORECASE)]


def _label(text: str) -> tuple[str, str]:
    if not (labelled := _LABELLED.match(text)):
        return "", text
    name = (labelled["enclosed"] or labelled["id"]).replace("–", "-")
    # "Web2 Editors can..." starts with a word, and "REQ2 Editors can..." with an id.
    bare = labelled[0].strip() == labelled["id"]
    return (
        ("", text)
        if bare and not name[:2].isupper() and not re.search("[-_.]", name)
        else (name, text[labelled.end() :])
    )


def _candidates(blocks: list[Block]) -> Iterator[_Found]:
    area, header = "", []
    open_one: _Found | None = None  # A requirement that the blocks below it continue.
    open_level, titled, list_number = 0, False, 1
    for block in filter(lambda block: block.text, blocks):
        name, text = _label(block.text)
        list_number += block.kind != "item"
        inside = open_one and not name and block.kind in ("item", "paragraph") and block.level > open_level
        # A list after a finished sentence qualifies it, unless its items are requirements of their own.
        apart = open_one and open_level == 0 and not open_one.text.endswith(":") and states_a_need(text)
        if open_one and inside and not apart:
            separator = "" if not open_one.text else " " if open_one.text[-1] in ".:;," else "; "
            open_one.text = text if titled else open_one.text + separator + text
            titled = False
            continue
        open_one = None
        if block.kind == "heading" and name:
            yield (open_one := _Found(name, text, block.line, area))
            open_level, titled = -1, not states_a_need(text)
        elif block.kind == "heading":
            area = block.text
        elif block.kind in ("header_row", "row"):
            header = block.cells if block.kind == "header_row" else header
            if block.kind == "row" and (row := _from_row(header, block, area)):
                yield row
        else:
            for found in _from_lines(block, area):
                found.list_number = list_number if block.kind == "item" else 0
                yield found
                # Items below an item belong to it; so does a list after "... must:", or a paragraph after a bare id.
                leads_on = found.text.endswith(":") or not found.text
                if found.id or (states_a_need(found.text) and (leads_on or block.kind == "item")):
                    open_one, open_level, titled = (
                        found,
                        block.level - (block.kind == "paragraph" and not found.text),
                        False,
                    )
                    found.in_prose = found.in_prose and not leads_on


def _from_lines(block: Block, area: str) -> Iterator[_Found]:
    """A block is one requirement, unless its lines start with ids or are each a sentence of their own."""
    lines = block.cells[0].split("\n")
    apart = block.kind == "paragraph" and all(states_a_need(line) and line[:1].isupper() for line in lines)
    starts = [n for n, line in enumerate(lines) if n == 0 or _label(line)[0] or (apart and not _label(lines[0])[0])]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        name, text = _label(" ".join(" ".join(lines[start:end]).split()))
        if name or states_a_need(text) or block.kind == "item":
            yield _Found(name, text, block.line + start, area, in_prose=block.kind == "paragraph" and not name)


def _from_row(header: list[str], row: Block, area: str) -> _Found | None:
    cells = [" ".join(cell.split()) for cell in row.cells]
    by_name = next((cell for title, cell in zip(header, cells, strict=False) if _ID_COLUMN.match(title)), "")
    name = by_name or next((cell for cell in cells[:1] if re.fullmatch(_ID, cell)), "")
    others = [(title, cell) for title, cell in zip(header, cells, strict=False) if cell != name]
    needs = [cell for _, cell in others if states_a_need(cell)]
    titled = [cell for title, cell in others if _TEXT_COLUMN.search(title)]
    text = next((cell for cell in titled if cell in needs), max(needs or (titled if name else []), key=len, default=""))
    return _Found(name, text, row.line, area) if text and (name or text in titled) else None
