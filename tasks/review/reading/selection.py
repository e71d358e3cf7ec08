"""Which parts of a document are requirements. That depends on how the document marks the others."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from .cues import obliges, says, states_a_need
from .entries import Entry, Haul
from .labels import is_section_number

NO_NEED = "It states no need."
_GROUP = "It is the heading of other requirements."
_NARRATIVE_WORDS = 50


class Zone(NamedTuple):
    """What a heading says about all that is below it."""

    kind: str = ""
    heading: str = ""


@dataclass
class Candidate:
    entry: Entry
    zone: Zone
    list_number: int = 0
    """For an item, which of the document's lists it is in."""


def select(candidates: list[Candidate], haul: Haul) -> Haul:
    reasons = _Habits(candidates).objections()
    if all(reasons):  # A short note whose one heading is "Overview" is no background to anything.
        candidates = [replace(one, zone=Zone()) if one.zone.kind == "background" else one for one in candidates]
        reasons = _Habits(candidates).objections()
    for one, reason in zip(candidates, reasons, strict=True):
        if reason is None:
            haul.entries.append(one.entry)
        elif reason != _GROUP:
            haul.skipped.append((one.entry.at, reason))
        if reason:
            haul.passed_over.add(one.entry.id)
    return haul


def _is_marked(entry: Entry) -> bool:
    """Whether the author set it apart as a requirement, whatever it says."""
    coded = bool(entry.id) and not is_section_number(entry.id)
    return coded or entry.at.kind in ("row", "header_row", "heading") or entry.kind == "criterion"


def _clause(entry: Entry) -> str:
    """The section that a numbered paragraph is in."""
    return entry.id.rpartition(".")[0]


class _Habits:
    """How this document writes its requirements."""

    def __init__(self, candidates: list[Candidate]) -> None:
        self._candidates = candidates
        live = [one for one in candidates if one.zone.kind != "outside"]
        needs = [one for one in live if _is_marked(one.entry) or states_a_need(one.entry.statement)]
        shapes = Counter(
            "id" if one.entry.id else "prose" if one.entry.at.kind == "paragraph" else "list" for one in needs
        )
        firm = sum(obliges(one.entry.statement) for one in needs if not one.entry.id)
        self._has_ids = shapes["id"] > max(firm / 2, len(needs) / 5)
        self._is_prose = not self._has_ids and shapes["prose"] > shapes["list"] + shapes["id"]
        shall = sum("shall" in one.entry.statement.lower() for one in needs if one.entry.id)
        self._says_shall = shall >= max(10, 0.8 * shapes["id"])
        self._clauses = Counter(_clause(one.entry) for one in live if not says("withdrawn", one.entry.statement))
        self._obliging = Counter(_clause(one.entry) for one in needs if obliges(one.entry.statement))
        self._sizes = Counter(one.list_number for one in live)
        self._needs = Counter(one.list_number for one in needs)
        self._listed = {one.list_number for one in needs if one.entry.id}
        self._introduced = {
            below.list_number
            for above, below in pairwise(candidates)
            if not above.list_number and above.entry.statement.endswith(":") and "require" not in above.entry.statement
        }
        self._groups = {id(one.entry.parent) for one in candidates if one.entry.kind != "criterion"}
        self._stated: dict[str, set[str]] = defaultdict(set)
        for one in needs:
            if one.entry.id and (one.entry.criteria or states_a_need(one.entry.statement)):
                self._stated[one.entry.id].add(one.entry.at.kind)

    def objections(self) -> list[str | None]:
        return [self._objection(one) for one in self._candidates]

    def _objection(self, one: Candidate) -> str | None:
        entry, text = one.entry, one.entry.statement
        need = states_a_need(text)
        if id(entry) in self._groups and entry.at.kind == "heading" and not need and not entry.criteria:
            return NO_NEED if entry.lines else _GROUP
        if not text and not entry.criteria:
            if entry.at.kind == "heading" and entry.into == "criteria":
                return None
            return "It has no text." if entry.id else NO_NEED
        if says("withdrawn", text):
            return "It is withdrawn."
        if one.zone.kind == "outside" and not (entry.id and obliges(text) and "scope" not in one.zone.heading.lower()):
            return f"It is under “{one.zone.heading}”."
        if _is_marked(entry) and (need or one.zone.kind != "background" or entry.at.kind == "heading"):
            if not need and self._stated[entry.id] - {entry.at.kind}:
                return "It only mentions a requirement that is stated elsewhere."
            return None
        return self._unmarked(one, text)

    def _unmarked(self, one: Candidate, text: str) -> str | None:
        if says("about_the_document", text):
            return "It is about the document."
        if text.endswith("?") or (one.list_number and "? " in text[:300] and not obliges(text)):
            return "It is a question."
        if text.endswith(":") and not one.entry.id:
            return "It only introduces what follows."
        is_long = len(text.split()) > _NARRATIVE_WORDS
        if self._says_shall and is_long and not one.entry.id and "shall" not in text.lower():
            return "It is narrative, in a document whose requirements have ids and say “shall”."
        if obliges(text) or one.entry.criteria:
            return None
        if one.entry.id and self._obliging[_clause(one.entry)] >= self._clauses[_clause(one.entry)] / 2:
            return None
        # "Overview" or "Glossary" may also be a part of the application.
        if one.zone.kind == "background" and (self._has_ids or not one.list_number or not says("ability", text)):
            return f"It is under “{one.zone.heading}”, and says neither “shall” nor “must”."
        if one.list_number and self._is_list_of_requirements(one):
            return None
        if not states_a_need(text):
            is_sentence = len(text.split()) > 5 and text.endswith(".") and not one.list_number
            return None if is_sentence and self._is_prose and one.zone.kind == "requirements" else NO_NEED
        if one.entry.id or self._is_prose or (not self._has_ids and says("advice", text)):
            return None
        return "It stands among requirements that are listed or numbered, and says neither “shall” nor “must”."

    def _is_list_of_requirements(self, one: Candidate) -> bool:
        needs = self._needs[one.list_number]
        headed = one.zone.kind == "requirements" and one.list_number not in self._introduced
        if one.list_number in self._listed or (headed and not self._has_ids):
            return True
        return needs >= self._sizes[one.list_number] / 2 if self._has_ids else needs > 0
