"""Recognising the forms on a page, and what each is for."""

import re
from dataclasses import dataclass
from itertools import groupby

from ...core.appmap import Field, Move
from ...core.words import data_file, identifier, lexicon, mentions, split, stems, unique
from ...sensors.locators import steady_words
from ...sensors.page import Control, Snapshot
from .live import LivePages


@dataclass(frozen=True)
class Sheet:
    """A form as it stands on a page, whether or not it is a <form>."""

    fields: list[Control]
    buttons: list[Control]

    @property
    def typed(self) -> list[Control]:
        return [field for field in self.fields if field.is_typed and field.type != "password"]

    @property
    def passwords(self) -> list[Control]:
        return [field for field in self.fields if field.type == "password"]

    @property
    def submit(self) -> Control | None:
        """The plain way to save: not "save and add another", and never a button that deletes."""
        able = [
            button
            for button in self.buttons
            if (button.submits or mentions(button.name, "submit") or mentions(button.name, "sign_in"))
            and not any(mentions(button.words, group) for group in ("delete", "side_submit"))
        ]
        return min(able, key=lambda button: (not button.submits, not mentions(button.name, "submit")), default=None)

    @property
    def is_search(self) -> bool:
        return bool(self.typed) and (is_search_box(self.typed[0]) or self.typed[0].sends_get) and len(self.typed) == 1

    @property
    def words(self) -> str:
        return f"{self.fields[0].group} {self.submit.name if self.submit else ''}"


def is_search_box(control: Control) -> bool:
    named = f"{control.label} {control.placeholder} {control.field_name}"
    return control.is_typed and (control.type == "search" or mentions(named, "search"))


def sheets(page: Snapshot) -> list[Sheet]:
    found = []
    for _, group in groupby(sorted(page.visible, key=lambda c: c.form), key=lambda c: c.form):
        controls = list(group)
        fields = [c for c in controls if c.is_field and c.editable and c.type not in ("file", "range", "color")]
        # A box with no name of its own, in a form whose fields have them, only filters a list of choices.
        named = any(field.field_name for field in fields)
        fields = [field for field in fields if field.field_name or not named or field.tag != "input"]
        if fields:
            found.append(Sheet(fields, [control for control in controls if control.is_button]))
    return found


def submit_moves(pages: LivePages, sheet: Sheet) -> list[Move]:
    return [Move(do="click", target=pages.describe(sheet.submit)) if sheet.submit else Move(do="press", text="Enter")]


def read_fields(pages: LivePages, sheet: Sheet) -> list[Field]:
    fields: list[Field] = []
    taken: set[str] = set()
    for control in sheet.fields:
        label = steady_words(control.label) if len(split(control.label)) <= 5 else ""
        is_prompt = label.endswith("?") or (label == steady_words(control.placeholder) and not control.field_name)
        label = "" if is_prompt and len(sheet.fields) == 1 else label
        name = " ".join(split(control.field_name.rpartition("[")[2]))
        kind = "choice" if control.is_choice else control.type if control.type in ("password", "checkbox") else "text"
        earlier = next((field.key for field in fields if field.kind == kind == "password"), "")
        fields.append(
            Field(
                key=unique(identifier(label or name, "text"), taken),
                label=label or name or "text",
                aliases=[name] if name and label and stems(name) != stems(label) else [],
                kind=kind,
                target=pages.describe(control),
                sample=samples_for(control)[0],
                options=[option for option in control.options if steady_words(option) == option][:12],
                repeats=earlier,
            )
        )
    return fields


def samples_for(control: Control, complaint: str = "") -> list[str]:
    """Templates to try in a field, likeliest first. What the application objected counts for more than the label."""
    table = data_file(__file__, "samples.yaml")
    if control.is_choice:
        return ["{option}"]
    if control.type in table["by_type"]:
        return [table["by_type"][control.type]]
    hinted = [
        rule["sample"]
        for text in (complaint, f"{control.label} {control.field_name}")
        for rule in table["by_words"]
        if re.search(rf"\b({rule['words']})\b", " ".join(split(text)))
    ]
    return list(dict.fromkeys([*hinted, *table["otherwise"]]))


def created_noun(text: str) -> str:
    """What "Add a new task" adds."""
    first, *more = re.split(r"\s[|·•–—-]\s|:\s", text)
    words = split(steady_words(first))
    if more and len(words) == 1:  # "New: Task"
        words += split(steady_words(more[0]))
    if not words or words[0] not in lexicon("create"):
        return ""
    rest = [word for word in words if word not in (*lexicon("create"), *lexicon("articles"), "another")]
    return " ".join(rest) if len(rest) <= 3 and rest[:1] != ["to"] else ""
