"""Facts from Markdown: definitions in lists and tables, and names in passing."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import inflection

from ...core.errors import InputError
from ...core.formats import Block, read_document
from ...core.knowledge import Fact, Knowledge
from ...core.record import Source
from ...core.words import data_file, split

MAX_DOCUMENTS = 500
_NAME = r"(?P<name>[^\W\d_][\w-]*(?: [^\W\d_][\w-]*){0,2}?)"
_DEFINITION = re.compile(rf"{_NAME}(?P<aside> \([^)]*\))?(?::| [-–—]) (?P<meaning>.+)")


def _cues() -> Any:
    return data_file(__file__, "cues.yaml")


def document_files(project: Path) -> list[Path]:
    """Shallow ones first, since only so many are read."""
    found: list[Path] = []
    for folder, folders, names in os.walk(project):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _cues()["skipped_folders"]]
        found += [Path(folder, name) for name in names if name.lower().endswith((".md", ".markdown"))]
    return sorted(filter(Path.is_file, found), key=lambda path: (len(path.parts), path))


def ingest(files: list[Path], project: Path) -> Knowledge:
    facts: dict[tuple[str, str], Fact] = {}
    skipped = [f"{len(files) - MAX_DOCUMENTS} documents beyond the first {MAX_DOCUMENTS}."] * (
        len(files) > MAX_DOCUMENTS
    )
    for file in files[:MAX_DOCUMENTS]:
        name = file.relative_to(project).as_posix()
        try:
            blocks = read_document(file).blocks
        except InputError as error:
            skipped.append(error.message.replace(str(file), name))
            continue
        for fact in _facts(blocks, name):
            known = facts.setdefault((fact.kind, fact.name), fact)
            if fact.meaning and not known.meaning:  # A definition is a better source than a mention.
                facts[fact.kind, fact.name] = fact
    return Knowledge(facts=list(facts.values()), skipped=skipped)


def _kind_of(title: str) -> str:
    return next((kind for kind, pattern in _cues()["sections"].items() if re.search(pattern, title, re.IGNORECASE)), "")


def _facts(blocks: list[Block], path: str) -> Iterator[Fact]:
    section = table = ""
    for block in blocks:
        source = Source(path=path, line=block.line)
        if block.kind == "heading":
            section = _kind_of(block.text)
        elif block.kind == "header_row":
            table = _kind_of(block.cells[0]) or section
        elif block.kind == "row" and table and len(block.cells) > 1:
            yield from _defined(table, f"{block.cells[0]}: {' '.join(block.cells[1:])}", source)
        elif block.kind != "row" and ((section and block.kind == "item") or block.lead):
            yield from _defined(section or "term", block.text, source)
        for kind, patterns in _cues()["sentences"].items():
            for pattern in patterns:
                for found in re.finditer(pattern.replace("NAME", _NAME), block.text, re.IGNORECASE):
                    if not set(split(found["name"])) & set(_cues()["not_in_names"]):
                        yield Fact(kind=kind, name=_singular(found["name"]), source=source)


def _defined(kind: str, text: str, source: Source) -> Iterator[Fact]:
    found = _DEFINITION.fullmatch(text)
    if found and not re.search(r"\d", found["name"]):
        also = re.search(_cues()["synonyms"], text, re.IGNORECASE)
        names = re.split(r",? (?:or|and) |, ", also["names"]) if also else []
        synonyms = [
            _singular(re.sub(r"^(an?|the) ", "", name.strip(' "“”'))) for name in names if len(name.split()) <= 4
        ]
        known = {
            "kind": kind,
            "name": _singular(found["name"]),
            "meaning": found["meaning"][:300],
            "synonyms": synonyms,
        }
        yield Fact.model_validate(known | {"source": source})


def _singular(name: str) -> str:
    return inflection.singularize(name.lower())
