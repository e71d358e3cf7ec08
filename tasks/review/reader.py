"""The requirements of a project's files, each with an id of its own, and what was skipped."""

import re
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...core.formats import Block
from ...core.record import digest
from ...core.requirements import Requirement, Skipped
from .code_spans import mark_code
from .reading import read_file
from .reading.cues import says, states_a_need
from .reading.entries import Entry, Haul
from .reading.files import requirement_files

__all__ = ["Reading", "read_requirements", "requirement_files", "states_a_need"]

MAX_REQUIREMENTS = 10_000
_MAX_WORDS_SHOWN = 100


class Reading(NamedTuple):
    requirements: list[Requirement]
    duplicates: dict[str, Requirement]
    """For each requirement whose id was taken, the one that had it first."""
    skipped: list[Skipped]


def read_requirements(files: list[Path], project: Path) -> Reading:
    reading, register = Reading([], {}, []), _Register()
    names = [(file.relative_to(project) if file.is_relative_to(project) else file).as_posix() for file in files]
    for file, name in zip(files, names, strict=True):
        haul = read_file(file)
        if len(reading.requirements) + len(haul.entries) > MAX_REQUIREMENTS:
            raise InputError("too_many_requirements", f"{name} takes the count over {MAX_REQUIREMENTS:,} requirements.")
        made = {entry: _requirement(entry, name) for entry in haul.entries}
        mark_code(file, made.values())
        for entry, requirement in made.items():
            if first := register.enter(requirement, authored=bool(entry.id)):
                reading.duplicates[requirement.id] = first
        _link(made, haul)
        reading.requirements.extend(made.values())
        if not made and not haul.skipped:
            haul.skipped.append((Block("paragraph", 1, [file.name]), "The file holds no requirements."))
        reading.skipped.extend(_skipped(haul, name))
    if files and not reading.requirements:
        raise _nothing_found(names, reading.skipped)
    return reading


def _requirement(entry: Entry, path: str) -> Requirement:
    criteria = [_finished(criterion) for criterion in entry.criteria]
    statement = _finished(entry.statement) if criteria else entry.statement or entry.id
    text = " ".join([statement, *criteria]).strip()
    is_story = says("story", statement) or (entry.into == "criteria" and re.match(r"US|Story", entry.id))
    return Requirement.model_validate(
        {
            # From the statement alone, so that the id outlasts a change to the criteria.
            "id": entry.id or f"R-{digest((entry.statement or text).lower())[:6]}",
            "text": text,
            "source": entry.at.source(path),
            "area": entry.area,
            "kind": entry.kind or ("story" if is_story else "requirement"),
            "title": entry.title,
            "criteria": criteria,
            "tags": list(dict.fromkeys(entry.tags)),
            "priority": entry.priority,
            "status": entry.status,
            "notes": " ".join(entry.notes),
        }
    )


def _finished(sentence: str) -> str:
    return sentence if not sentence or sentence[-1] in ".!?" else sentence.rstrip(",;") + "."


class _Register:
    """Makes ids unique."""

    def __init__(self) -> None:
        self._holders: dict[str, Requirement] = {}
        self._uses = Counter[str]()

    def enter(self, requirement: Requirement, *, authored: bool) -> Requirement | None:
        """Gives the requirement that had the id before, if the author used it twice."""
        name, here = requirement.id, Path(requirement.source.path)
        if authored and (first := self._holders.get(name)):
            # Spec Kit and Kiro keep a file of one name in each feature's folder, and count from 1 in each.
            there = Path(first.source.path)
            if there != here and there.name == here.name:
                name += "~" + "-".join(here.parent.name.split())
        first, requirement.id = self._holders.get(name), name
        while requirement.id in self._holders:
            self._uses[name] += 1
            requirement.id = f"{name}~{self._uses[name] + 1}"
        self._holders[requirement.id] = requirement
        return first if authored else None


def _link(made: dict[Entry, Requirement], haul: Haul) -> None:
    """Parents and references by their final ids. A tracker links by its own numbers, and a file first to itself."""
    final = {alias: one.id for entry, one in reversed(made.items()) for alias in entry.aliases}
    final |= {entry.id: one.id for entry, one in reversed(made.items())}

    # A criterion that stands apart from the stories is tied to one by its number: AC-2.1 to US-2.
    stories = {_first_number(entry.id): one.id for entry, one in made.items() if one.kind == "story" and entry.id}

    def resolved(target: Entry | str) -> str:
        if isinstance(target, Entry):
            return made[target].id if target in made else ""
        return target and final.get(target, "" if target in haul.passed_over else target)

    for entry, requirement in made.items():
        requirement.parent = resolved(entry.parent)
        if entry.kind == "criterion" and not entry.parent:
            requirement.parent = stories.get(_first_number(entry.id), "")
        requirement.references = list(dict.fromkeys(filter(None, map(resolved, entry.references))))


def _first_number(name: str) -> int:
    return int(number[0]) if (number := re.search(r"\d{1,99}", name)) else -1


def _skipped(haul: Haul, path: str) -> list[Skipped]:
    """In the file's order. Neighbours that were skipped for one reason are one record, unless they state needs."""
    parts: dict[str, int] = {}
    placed = [*haul.skipped, *((entry.at, "") for entry in haul.entries)]
    for block, _ in placed:
        parts.setdefault(block.part, int(block.part[5:]) if re.fullmatch(r"page \d+", block.part) else len(parts))
    placed.sort(key=lambda one: (parts[one[0].part], one[0].line))
    found = []
    for (reason, _), run in groupby(placed, lambda one: (one[1], says("obligation", one[0].text) and id(one))):
        (first, _), *others = run
        words = first.text if len(first.text) <= _MAX_WORDS_SHOWN else first.text[: _MAX_WORDS_SHOWN - 1] + "…"
        more = f" The same goes for the next{f' {len(others)}' * (len(others) > 1)}." * bool(others)
        if reason:
            found.append(Skipped(source=first.source(path), words=words, reason=reason + more))
    return found


def _nothing_found(names: list[str], skipped: list[Skipped]) -> InputError:
    telling = [one for one in skipped if "no requirements" not in one.reason][:3]
    causes = "".join(f" Skipped “{one.words}” at {one.source}: {one.reason}" for one in telling)
    return InputError(
        "no_requirements",
        f"{', '.join(names) or 'The configuration'} holds no requirements.{causes} "
        "Write one a line, as in “- R-1: An editor can add an article.”",
        then="surveyor review",
        paths=names,
    )
