"""A requirement while it is being read, and all that one file gives."""

import re
from dataclasses import dataclass, field

from ....core.formats import Block
from ....core.formats.markers import without_marker
from .cues import obliges, ranked_role, role_of, says
from .labels import ids_in

_FIELD = re.compile(r"[*_]{0,2}(?P<name>[A-Za-z][\w /()-]{0,40}?)[*_ ]{0,3}(?::[*_]{0,2}(?:\s+|$)(?P<value>.*)|$)")
_INLINE_CRITERIA = re.compile(r"(?<=[.!]) +(?=[*_]{0,2}Acceptance [Cc]riteria[*_]{0,2}:)")
_PRIORITY = re.compile(r"[(\[]priority:? *([^()\[\]]{1,20})[)\]]", re.IGNORECASE)
_SCENARIO = re.compile(r"scenario(?: outline| \d+)?:", re.IGNORECASE)
_RUNNING_FIELDS = ("text", "criteria", "notes")
_SHORT_FIELDS = ("title", "priority", "status", "tags", "parent", "references", "type", "area", "detail")


@dataclass(eq=False)
class Entry:
    at: Block
    id: str = ""
    area: str = ""
    kind: str = ""
    title: str = ""
    lines: list[str] = field(default_factory=list)
    criteria: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    parent: "Entry | str" = ""
    references: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    priority: str = ""
    status: str = ""
    aliases: list[str] = field(default_factory=list)
    """Other names by which the file's links refer to it."""
    into: str = "text"
    """The field that the next line belongs to."""
    leads_in: bool = False
    """Whether its text has announced a list, whose items are then never fields."""

    @property
    def statement(self) -> str:
        return " ".join(self.lines) or self.title

    def name(self, title: str) -> None:
        if priority := _PRIORITY.search(title):
            self.priority, title = priority[1].strip(), title[: priority.start()]
        self.title = " ".join(title.split()).strip(" :-–—")

    def write(self, text: str, into: str = "text") -> None:
        """Takes the text of a cell, in which labels such as "Rationale:" may start other fields."""
        self.into = into
        for line in _INLINE_CRITERIA.sub("\n", text).split("\n"):
            words = without_marker(line).strip() if self.lines or into != "text" else line.strip()
            self.add(words, item=words != line.strip())

    def add(self, line: str, *, item: bool = False, apart: bool = False) -> None:
        """`apart` is for the first line of a paragraph, which like an item does not go on from the line above."""
        role, value = self.field_of(line, item=item)
        if role in _SHORT_FIELDS:
            self.set(role, line if role in ("type", "detail") else value)
            return
        if role:
            self.into, line = role, value
        elif self.into == "notes" and obliges(line) and line[0].isupper() and self.notes and self.notes[-1][-1] == ".":
            self.into = "text"
        if not (line := " ".join(line.split())):
            return
        if self.into == "criteria":
            self._add_criterion(line, item)
        elif self.into == "notes":
            self.notes.append(line)
        else:
            if (item or apart) and self.lines and not _runs_on(self.lines[-1], line):
                self.lines[-1] += ";"
            self.lines.append(line)
            self.leads_in |= says("leads_in", line)

    def field_of(self, line: str, *, item: bool = False) -> tuple[str, str]:
        """The field that a label at the start of the line names, and what follows the label."""
        if _SCENARIO.match(line):
            return "criteria", line
        if not (found := _FIELD.fullmatch(line.partition("\n")[0].strip())):
            return "", ""
        (role, rank), value = ranked_role(found["name"]), found["value"]
        if role == "criteria":
            named = value is not None or line[0].isupper() or line[0] in "*_"
        elif self.leads_in and self.into == "text" and (item or (role, rank) != ("notes", 0)):
            named = False
        elif value is None:  # Alone on its line.
            named = role in _RUNNING_FIELDS and not item and found["name"][0].isupper() and self._is_between_sentences()
        elif role == "title":
            named = not self.lines and not self.title and not obliges(value)
        elif role == "priority":
            named = len(value.split()) <= 3 or not obliges(value)
        elif role == "notes":
            named = rank == 0 or not obliges(value)
        else:
            named = role == "text" or (role in _SHORT_FIELDS and len(value.split()) <= 8 and not obliges(value))
        return (role, value or "") if named else ("", "")

    def set(self, role: str, value: str) -> None:
        """Takes a field whose value is not running text."""
        value = value.strip()
        if role == "tags":
            self.tags += [tag for part in re.split(r"[,;\n]", value) if (tag := without_marker(part).strip())]
        elif role == "title":
            self.name(value)
        elif role == "references":
            self.references += ids_in(value)
        elif role == "parent":
            self.parent = self.parent or next(iter(ids_in(value)), "")
        elif role in ("type", "detail") and value:
            self.notes.append(value)
        elif role in ("priority", "status", "area"):
            setattr(self, role, " ".join(value.split()) or getattr(self, role))

    def _is_between_sentences(self) -> bool:
        return not self.lines or self.into != "text" or self.lines[-1][-1] in ".!?)"

    def _add_criterion(self, line: str, item: bool) -> None:
        above = self.criteria[-1] if self.criteria else ""
        if above and is_next_step(above, line):
            self.criteria[-1] += f" {line}" if above[-1] in ",;:." else f", {line}"
        elif above and (above.endswith(":") or (not item and (not line[0].isupper() or says("goes_on", above)))):
            self.criteria[-1] += f" {line}"
        else:
            self.criteria.append(line)


def _runs_on(above: str, line: str) -> bool:
    """Whether nothing need be put between them."""
    return above[-1] in ".:;,!?" or says("goes_on", above) or says("story_goes_on", line)


def is_next_step(above: str, line: str) -> bool:
    """Whether the line goes on with the Given, When and Then of the text above."""
    step, said = line.partition(" ")[0].lower(), above[:2000].lower()
    if step == "given":
        return bool(_SCENARIO.match(said)) and "given " not in said
    if step == "when":
        return said.startswith(("given", "scenario")) and not re.search(r"\bthen\b", said)
    return step in ("then", "and", "but") and said.startswith(("given", "when", "if", "scenario"))


def names_a_field(heading: str) -> bool:
    return role_of(heading) in _RUNNING_FIELDS or bool(_SCENARIO.match(heading))


@dataclass
class Haul:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[tuple[Block, str]] = field(default_factory=list)
    """Each with the reason."""
    passed_over: set[str] = field(default_factory=set)
    """The ids of rows that were skipped. A link to one is no link to an unknown requirement."""
