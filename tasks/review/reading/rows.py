"""One requirement from named values: a table's row, a card, or a mapping in YAML."""

from collections import defaultdict
from collections.abc import Iterable

from ....core.formats import Block
from .cues import is_title, obliges, says, states_a_need, value_is
from .entries import Entry, Haul
from .labels import Labels, spelt
from .markup import plain

_STORY_PARTS = {"role": ("as ", "As a "), "wish": ("i ", "I want "), "benefit": ("so ", "so that ")}
_MAX_ID = 80
NO_TEXT = "It has no text."
WORDING = ("text", "title", "wish")
"""The roles that can hold what a requirement says."""


class Row:
    def __init__(self, at: Block, values: Iterable[tuple[str, str]], *, wiki: bool = False) -> None:
        """Values with their roles, the preferred ones first."""
        self.at, self._wiki = at, wiki
        self.held: dict[str, list[str]] = defaultdict(list)
        for role, value in values:
            if value.strip():
                self.held[role].append(value.strip())

    def first(self, role: str) -> str:
        return next(iter(self.held[role]), "")

    def read(self, haul: Haul, area: str, labels: Labels) -> Entry | None:
        """Adds it to the haul: as a requirement, or as skipped."""
        entry = self._entry(area, labels)
        if reason := self._objection(entry):
            words = f"{entry.id} {entry.title or entry.statement}".strip() or self.at.text
            haul.skipped.append((Block("row", self.at.line, [words], part=self.at.part), reason))
            haul.passed_over |= {entry.id, *entry.aliases}
            return None
        haul.entries.append(entry)
        return entry

    def _entry(self, area: str, labels: Labels) -> Entry:
        names = [
            spelt(name.strip("[]:") or name) for name in self.held["id"] + self.held["alias"] if len(name) <= _MAX_ID
        ]
        names = [name for name in names if name.lower() not in ("-", "–", "n/a", "?", "tbd")]
        entry = Entry(self.at, id=next(iter(names), ""), aliases=names[1:], area=area)
        for text in self._texts(entry):
            label = labels.split(text)
            if not entry.lines and label.id and label.text and entry.id in ("", label.id):
                entry.id, text = label.id, label.text
            entry.write(text)
        for text in self.held["criteria"]:
            entry.write(plain(text, wiki=self._wiki), "criteria")
        entry.notes += [" ".join(plain(text, wiki=self._wiki).split()) for text in self.held["notes"]]
        for role in ("tags", "references", "parent"):
            for value in self.held[role]:
                entry.set(role, value)
        for role in ("priority", "status", "area"):
            entry.set(role, self.first(role))
        kinds = {"epic": "epic", "story": "story", "user story": "story"}
        entry.kind = kinds.get(self.first("type").lower(), "")
        return entry

    def _texts(self, entry: Entry) -> list[str]:
        """What the requirement says. A title is part of that only if it says what the rest does not."""
        texts = [text for held in [self._story(), *self.held["text"]] if (text := plain(held, wiki=self._wiki))]
        texts = list(dict.fromkeys(texts))
        title = " ".join(self.first("title").split())
        if len(texts) > 1 and not title and (short := next(filter(is_title, texts), "")):
            title = texts.pop(texts.index(short))
        entry.name(title)
        rest = [" ".join(text.split()) for text in texts]
        if says("story", title):
            adds = not any(says("story", text) or title in text for text in rest)
        else:
            adds = states_a_need(title) and not any(map(states_a_need, rest))
        if adds or not texts:
            entry.title = ""
            return [title + "." * bool(texts and title[-1].isalnum()), *texts]
        return texts

    def _story(self) -> str:
        """From the columns "As a", "I want" and "So that"."""
        if not self.first("wish"):
            return ""
        parts = [
            value if value.lower().startswith(start) else f"{opening}{value}"
            for role, (start, opening) in _STORY_PARTS.items()
            if (value := self.first(role).rstrip(",."))
        ]
        return ", ".join(parts) + "."

    def _objection(self, entry: Entry) -> str:
        kind, text = self.first("type"), entry.statement
        if not text and not entry.criteria:
            return NO_TEXT
        if (value_is("filler", kind) and not obliges(text)) or (
            value_is("not_a_requirement", kind) and not says("story", text)
        ):
            return f"Its type is {kind}."
        if status := next((one for one in self.held["status"] if value_is("withdrawn", one)), ""):
            return f"Its status is {status}."
        if any(value_is("false", value) for value in self.held["active"]):
            return "It is marked as not active or not normative."
        return "It is withdrawn." if says("withdrawn", text) else ""
