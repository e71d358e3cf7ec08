"""Facts from documents: definitions in lists and tables, names in passing, rules, and the steps of journeys."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ...core.formats import Block, read_document
from ...core.knowledge import Fact
from ...core.record import Source
from ...core.words import split
from ...sensors.redaction import SENSITIVE, Redactor
from .naming import cues, singular
from .sources import SourceFile

_NAME = r"(?P<name>[^\W\d_][\w-]*(?: [^\W\d_][\w-]*){0,2}?)"
_DEFINITION = re.compile(rf"{_NAME}(?P<aside> \([^)]*\))?(?::| [-–—]) (?P<meaning>.+)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_MAX_SENTENCE = 300
_MAX_STEPS = 50


def read_facts(file: SourceFile) -> list[Fact]:
    blocks = read_document(file.path).blocks
    found = [*_names(blocks, file.name), *_rules(blocks, file.name), *_journeys(blocks, file.name)]
    parts = {part: index for index, part in enumerate(dict.fromkeys(block.part for block in blocks))}
    return sorted(found, key=lambda fact: (parts[fact.source.part], fact.source.line))


def distinct(facts: Iterable[Fact]) -> list[Fact]:
    """Each once. A definition is a better source than a mention."""
    kept: dict[tuple[str, ...], Fact] = {}
    for fact in facts:
        key = fact.kind, fact.name, *fact.steps
        if not kept.setdefault(key, fact).meaning and fact.meaning:
            kept[key] = fact
    return list(kept.values())


def _cued(group: str, text: str) -> bool:
    return bool(re.search(cues(group), text, re.IGNORECASE))


def _kind_of(title: str) -> str:
    return next((kind for kind, pattern in cues("sections").items() if re.search(pattern, title, re.IGNORECASE)), "")


def _under_headings(blocks: list[Block]) -> Iterator[tuple[tuple[Block, ...], Block]]:
    above: tuple[Block, ...] = ()
    for block in blocks:
        if block.kind == "heading":
            above = (*(one for one in above if one.level < block.level), block)
        else:
            yield above, block


def _rules(blocks: list[Block], path: str) -> Iterator[Fact]:
    for above, block in _under_headings(blocks):
        is_listed = block.kind == "item" and bool(above) and _cued("rule_sections", above[-1].text)
        for sentence in (one for cell in block.cells for one in _SENTENCE_END.split(" ".join(cell.split()))):
            is_whole = sentence.count(" ") > 2 and len(sentence) <= _MAX_SENTENCE and sentence[-1] not in ":?"
            if is_whole and (is_listed or _cued("rule", sentence)):
                yield Fact(kind="rule", name=Redactor().text(sentence), source=block.source(path))


def _journeys(blocks: list[Block], path: str) -> Iterator[Fact]:
    """Numbered steps under a heading, if it or the one above it speaks of a journey."""
    for above, section in groupby(_under_headings(blocks), key=lambda pair: pair[0]):
        numbered = [block for _, block in section if block.kind == "item" and block.number]
        steps = [Redactor().text(block.text) for block in numbered if block.level == numbered[0].level]
        if steps[1:] and any(_cued("journeys", heading.text) for heading in above[-2:]):
            yield Fact(
                kind="journey", name=above[-1].text[:200], source=above[-1].source(path), steps=steps[:_MAX_STEPS]
            )


def _names(blocks: list[Block], path: str) -> Iterator[Fact]:
    section = table = ""
    for block in blocks:
        source = block.source(path)
        if block.kind == "heading":
            section = _kind_of(block.text)
        elif block.kind == "header_row":
            table = _kind_of(block.cells[0]) or section
        elif block.kind == "row" and table and len(block.cells) > 1:
            yield from _defined(table, f"{block.cells[0]}: {' '.join(block.cells[1:])}", source)
        elif block.kind != "row" and ((section and block.kind == "item") or block.lead):
            yield from _defined(section or "term", block.text, source)
        for kind, patterns in cues("sentences").items():
            for pattern in patterns:
                for found in re.finditer(pattern.replace("NAME", _NAME), block.text, re.IGNORECASE):
                    if not set(split(found["name"])) & set(cues("not_in_names")):
                        yield Fact(kind=kind, name=singular(found["name"]), source=source)


def _defined(kind: str, text: str, source: Source) -> Iterator[Fact]:
    found = _DEFINITION.fullmatch(text)
    is_credential = found and SENSITIVE.search(found["name"]) and " " not in found["meaning"]
    if found and not is_credential and not re.search(r"\d", found["name"]):
        also = re.search(cues("synonyms"), text, re.IGNORECASE)
        names = re.split(r",? (?:or|and) |, ", also["names"]) if also else []
        synonyms = [
            singular(re.sub(r"^(an?|the) ", "", name.strip(' "“”'))) for name in names if len(name.split()) <= 4
        ]
        known = {
            "kind": kind,
            "name": singular(found["name"]),
            "meaning": Redactor().text(found["meaning"]),
            "synonyms": synonyms,
        }
        yield Fact.model_validate(known | {"source": source})
