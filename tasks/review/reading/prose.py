"""Requirements in a document: under headings, in lists, in paragraphs, and in the tables between them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ....core.formats import Block
from .cues import SECTION_NUMBER, is_title, obliges, role_of, says, states_a_need, zone_of
from .entries import Entry, Haul, is_next_step, names_a_field
from .labels import Label, Labels, is_section_number
from .outline import BOLD_LEVEL, outlined
from .selection import Candidate, Zone, select
from .tables import read_table

_CRITERION_ID = re.compile(r"(?i:AC)[-_.]?\d|.*[-_.]AC[-_.]?\d")
_NAMED_REQUIREMENT = re.compile(r"(?:requirement|user story): +", re.IGNORECASE)
_PRIORITY = re.compile(r"(?:priority:? *)?(P\d|high|medium|low|critical|must|should|could|mandatory|optional)", re.I)


def read_prose(blocks: list[Block]) -> Haul:
    labels = Labels(_unnumbered(line) for block in blocks for line in block.cells[0].split("\n"))
    reader = _Reader(labels, [block for block in blocks if block.kind == "heading"])
    for run in runs(outlined(blocks, labels)):
        if run[0].kind in ("header_row", "row"):
            reader.table(run)
        elif run[0].kind == "heading":
            reader.heading(run[0])
        else:
            reader.text(run[0])
    return select(reader.candidates, reader.haul)


def runs(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """The rows of each table together, and every other block alone."""
    run: list[Block] = []
    for block in blocks:
        if run and not (block.kind == "row" and run[0].kind in ("header_row", "row")):
            yield run
            run = []
        run.append(block)
    if run:
        yield run


def _unnumbered(text: str) -> str:
    return text[number.end() :] if (number := SECTION_NUMBER.match(text)) else text


def _was_title(entry: Entry, below: str) -> bool:
    """Whether the paragraph below shows that the entry's one line only named it."""
    if entry.at.kind == "heading":
        return says("story", entry.field_of(below)[1] or below) and not obliges(entry.statement)
    return entry.at.kind == "paragraph" and is_title(entry.statement, 8) and states_a_need(below)


@dataclass
class _Section:
    level: int
    name: str
    zone: Zone
    entry: Entry | None = None
    """The requirement that the heading starts, and that all the section's text belongs to."""
    is_group: bool = False
    """Whether it turned out to hold requirements with ids of their own."""

    def become_group(self) -> None:
        self.is_group = True
        if self.entry and self.entry.title and not self.entry.lines:
            self.name = self.entry.title


class _Reader:
    def __init__(self, labels: Labels, headings: list[Block]) -> None:
        self.candidates: list[Candidate] = []
        self.haul = Haul()
        self._labels = labels
        above_all = len(headings) > 1 and all(other.level > headings[0].level == 1 for other in headings[1:])
        is_card = any(names_a_field(other.text) for other in headings[1:] if zone_of(other.text) != "requirements")
        self._title = headings[0] if above_all and not is_card else None
        self._sections = [_Section(0, "", Zone())]
        self._open: list[Entry] = []
        """The requirements that a block may continue, each nested in the one before."""
        self._list = 1

    @property
    def _head(self) -> _Section | None:
        return next((section for section in reversed(self._sections) if section.entry), None)

    def heading(self, block: Block) -> None:
        name, head = _unnumbered(block.text), self._head
        label = self._labels.split(name, heading=True)
        if not label.id and states_a_need(name):
            label = self._labels.split(block.text)
        owner = head.entry if head and not head.is_group else self._open[0] if self._open else None
        inside = head and (block.level > head.level or (block.level == head.level and names_a_field(name)))
        deeper = block.level > self._sections[-1].level or block.level == BOLD_LEVEL
        may_continue = not label.id and (inside or not head)
        if owner and may_continue and self._continues(owner, name, in_head=bool(head), deeper=deeper):
            self._open = self._open[:1] * (not head)
            return
        self._open, self._list = [], self._list + 1
        while self._sections[-1].level >= block.level:
            self._sections.pop()
        zone = Zone(kind, name.rstrip(":")) if (kind := zone_of(name)) else self._sections[-1].zone
        section = _Section(block.level, name.rstrip(":"), zone)
        named = _NAMED_REQUIREMENT.match(name)
        names_file = block == self._title and not states_a_need(name) and not says("story", name)
        if (label.id and not names_file) or named or (obliges(name) and len(name.split()) > 4):
            section.entry = self._start(block, label._replace(text=""))
            section.entry.name(name[named.end() :] if named else label.text)
            if states_a_need(text := section.entry.title) and len(text.split()) > 2:
                section.entry.title = ""
                section.entry.add(text)
            section.name = self._sections[-1].name
        self._sections.append(section)

    def _continues(self, owner: Entry, heading: str, *, in_head: bool, deeper: bool) -> bool:
        """A heading inside a requirement starts one of its fields, or a part of its text."""
        if names_a_field(heading) and (in_head or deeper):
            owner.leads_in = False
            owner.add(heading if ": " in heading else f"{heading.rstrip(':')}:")
            return True
        if in_head:
            owner.into = "notes" if zone_of(heading) == "outside" else "text"
        return in_head

    def text(self, block: Block) -> None:
        label = self._labels.split(block.cells[0])
        self._list += block.kind != "item"
        if label.id and is_section_number(label.id) and self._labels.starts(label.text):
            label = self._labels.split(label.text)
        while self._open and not self._belongs(block, label, self._open[-1]):
            self._open.pop()
        head = self._head
        owner = self._open[-1] if self._open else head.entry if head and not head.is_group else None
        if not label.id and owner and self._is_numbered_part(block, owner):
            label = Label(f"{owner.id}.{block.number}", block.cells[0])
        if owner and not label.id:
            self._write(owner, block, label.text)
            return
        entry = self._start(block, label)
        if entry.id or states_a_need(entry.statement):
            self._open.append(entry)

    def _belongs(self, block: Block, label: Label, entry: Entry) -> bool:
        """Whether the block is part of a requirement above it, or is a requirement below that one."""
        at, text = entry.at, block.text
        listed = entry.into == "criteria" and (block.kind == "item" or is_next_step("scenario:", text))
        if label.id:
            is_criterion = bool(_CRITERION_ID.match(label.id)) and entry.kind != "criterion"
            return is_criterion or (block.level > at.level and (listed or bool(entry.id and at.kind == "item")))
        if at.kind == "item" and block.level > at.level - (block.kind == "paragraph" and at.level > 0):
            return True
        if entry.kind == "criterion":
            return is_next_step(entry.statement, text) and not block.number
        if listed and block.level > at.level:
            return True
        if block.kind == "item" and block.level == at.level:
            return bool(entry.id and entry.field_of(text, item=True)[0])
        if block.kind == "item":
            # A list after a sentence completes it, unless its items are requirements of their own.
            apart = states_a_need(text) and not (entry.id and (entry.leads_in or not entry.lines))
            return block.level > at.level and not apart and bool(entry.id or entry.leads_in)
        if entry.field_of(block.cells[0])[0] in ("", "text"):
            awaited = not entry.lines or (entry.leads_in and not obliges(text))
            titled = at.kind != "item" and states_a_need(text) and is_title(entry.statement, 8)
            return bool(entry.id and (awaited or titled)) or (entry.into == "criteria" and not entry.criteria)
        return True

    @staticmethod
    def _is_numbered_part(block: Block, owner: Entry) -> bool:
        if not (block.number and owner.id) or owner.kind == "criterion":
            return False
        if owner.into == "criteria":
            return True
        return owner.at.kind == "heading" and block.level == 1 and not owner.leads_in and obliges(block.text)

    def _start(self, block: Block, label: Label) -> Entry:
        section, head = self._sections[-1], self._head
        entry = Entry(block, label.id, section.name)
        if label.id:
            parent = self._open[-1] if self._open else head.entry if head else None
            if _CRITERION_ID.match(label.id) or (parent and parent.into == "criteria" and block.kind != "heading"):
                entry.kind = "criterion"
            elif head and head.entry:
                head.become_group()
                entry.area = section.name
            entry.parent = parent or ""
        if priority := _PRIORITY.fullmatch(label.aside):
            entry.priority = priority[1]
        else:
            entry.name(label.aside)
        self._write(entry, block, self._without_title(entry, block, label))
        self.candidates.append(Candidate(entry, section.zone, self._list * (block.kind == "item")))
        return entry

    def _without_title(self, entry: Entry, block: Block, label: Label) -> str:
        """The text after a title that is set in bold with the id, or that has the id's line to itself."""
        first, _, rest = label.text.partition("\n")
        bold = self._labels.split(block.lead).text.strip() if label.id and self._labels.starts(block.lead) else ""
        if bold and label.text.startswith(bold) and is_title(bold.rstrip(".:")):
            first, rest = bold.rstrip("."), label.text[len(bold) :].lstrip(" \n:-–—")
        titled = is_title(first.rstrip(":"), 8) and not entry.field_of(first)[0]
        if label.id and titled and rest[:1].isupper() and states_a_need(rest):
            entry.name(first)
            return rest
        return label.text

    @staticmethod
    def _write(entry: Entry, block: Block, text: str) -> None:
        if entry.id and len(entry.lines) == 1 and block.kind == "paragraph" and _was_title(entry, text):
            entry.name(entry.lines.pop())
        if entry.into == "notes" and block.kind == "paragraph" and obliges(text):
            entry.into = "text"
        for number, line in enumerate(text.split("\n")):
            entry.add(line, item=block.kind == "item" and number == 0, apart=number == 0)

    def table(self, rows: list[Block]) -> None:
        section, head, found = self._sections[-1], self._head, Haul()
        owner = head.entry if head and not head.is_group else None
        owner = next((entry for entry in reversed(self._open) if entry.leads_in), owner)
        if read_table(rows, found, section.name, tabular=False) and (not owner or any(one.id for one in found.entries)):
            self._take(found, head)
        elif owner:
            is_card = len(rows[0].cells) == 2 and len(rows) > 1 and role_of(rows[1].cells[0])
            for row in rows[1:] if is_card and role_of(rows[0].cells[0]) == "" else rows:
                cells = [" ".join(cell.split()) for cell in row.cells if cell]
                owner.add(": ".join(cells) if len(cells) == 2 else ", ".join(cells), item=True)
        else:
            self.haul.skipped.append((rows[0], "The table has no column of requirements."))
            self.haul.skipped += [
                (row, "It says “shall” or “must”, in a table of something else.")
                for row in rows[1:]
                if obliges(row.text)
            ]
        self._open, self._list = [], self._list + 1

    def _take(self, found: Haul, head: _Section | None) -> None:
        section = self._sections[-1]
        for entry in found.entries:
            if head and head.entry:
                if _CRITERION_ID.match(entry.id) or head.entry.into == "criteria":
                    entry.kind = "criterion"
                else:
                    head.become_group()
                entry.parent = entry.parent or head.entry
            self.candidates.append(Candidate(entry, section.zone))
        self.haul.skipped += found.skipped
        self.haul.passed_over |= found.passed_over
