"""Recognising the forms on a page, and what each is for."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, takewhile

from playwright.sync_api import Error

from ...core.appmap import Field, Move
from ...core.words import identifier, lexicon, mentions, split, stems, unique
from ...sensors.locators import steady_words
from ...sensors.page import Control, Snapshot
from ...sensors.support.fields import open_list
from ...sensors.support.trouble import Trouble
from .live import LivePages
from .samples import samples_for

_ASIDE = re.compile(r"\((required|optional|mandatory)\)|^(add|enter|type) (an? |the |your )?", re.IGNORECASE)
_PREPOSITIONS = ("to", "in", "into", "for", "from", "under", "with", "as")


@dataclass(frozen=True)
class Sheet:
    """A form as it stands on a page, whether or not it is a <form>."""

    fields: list[Control]
    buttons: list[Control]

    @property
    def typed(self) -> list[Control]:
        return [field for field in self.fields if field.is_typed and field.type != "password"]

    @property
    def entries(self) -> list[Control]:
        """The fields whose value can be found again: text, and a file's name."""
        return self.typed or [field for field in self.fields if field.type == "file"]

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
        best = min(able, key=lambda button: (not button.submits, not mentions(button.name, "submit")), default=None)
        return best or next(filter(leads_on, self.buttons), None)

    @property
    def is_search(self) -> bool:
        return bool(self.typed) and (is_search_box(self.typed[0]) or self.typed[0].sends_get) and len(self.typed) == 1

    @property
    def words(self) -> str:
        return f"{self.fields[0].group} {self.submit.name if self.submit else ''}"


def leads_on(button: Control) -> bool:
    """Whether it goes to a form's next page."""
    return mentions(button.name, "onward") and len(split(button.name)) <= 2


def is_search_box(control: Control) -> bool:
    named = f"{control.label} {control.placeholder} {control.field_name}"
    return control.is_typed and (control.type == "search" or mentions(named, "search"))


def sheets(page: Snapshot) -> list[Sheet]:
    found = []
    for _, group in groupby(sorted(page.visible, key=lambda c: c.form), key=lambda c: c.form):
        controls = list(group)
        fields = [c for c in controls if c.is_field and c.editable and c.type not in ("range", "color")]
        # A box with no name of its own, in a form whose fields have them, only filters a list of choices.
        named = any(field.field_name for field in fields)
        fields = [field for field in fields if field.field_name or not named or not _is_bare_box(field)]
        if fields:
            found.append(Sheet(fields, [control for control in controls if control.is_button]))
    # An editor that fills the page is saved from a toolbar.
    with_fields = {sheet.fields[0].form for sheet in found}
    loose = [c for c in page.visible if c.is_button and c.form not in with_fields and not (c.submits or c.row)]
    toolbar = [button for button in loose if " ".join(split(button.name)) in lexicon("saving")]
    return [Sheet(sheet.fields, toolbar) if toolbar and _lacks_own_button(sheet) else sheet for sheet in found]


def _lacks_own_button(sheet: Sheet) -> bool:
    """The buttons beside a rich editor add to its text."""
    rich = sheet.fields[0].is_typed and sheet.fields[0].tag not in ("input", "textarea")
    saves = sheet.submit and (not rich or sheet.submit.submits or len(split(sheet.submit.name)) == 1)
    return not (saves or sheet.is_search)


def _is_bare_box(field: Control) -> bool:
    return field.tag == "input" and not (field.is_choice or field.required or field.type == "checkbox")


def submit_moves(pages: LivePages, sheet: Sheet) -> list[Move]:
    return [Move(do="click", target=pages.describe(sheet.submit)) if sheet.submit else Move(do="press", text="Enter")]


def read_fields(pages: LivePages, sheet: Sheet, earlier_pages: Iterable[Field] = ()) -> list[Field]:
    fields: list[Field] = []
    taken = {field.key for field in earlier_pages}
    for control in sheet.fields:
        label = steady_words(_ASIDE.sub("", control.label))
        label = label if len(split(label)) <= 5 and not ("[" in label and label == control.field_name) else ""
        is_prompt = label.endswith("?") or (label == steady_words(control.placeholder) and not control.field_name)
        label = "" if is_prompt and len(sheet.fields) == 1 else label
        name = " ".join(split(control.field_name.rpartition("[")[2])).removeprefix("field ")
        typed_as = control.type if control.type in ("password", "checkbox", "file") else "text"
        kind = "choice" if control.is_choice else typed_as
        earlier = next((field.key for field in fields if field.kind == kind == "password"), "")
        fields.append(
            Field(
                key=unique(identifier(label or name, kind), taken),
                label=label or name or kind,
                aliases=[name] if name and label and stems(name) != stems(label) else [],
                kind=kind,
                target=pages.describe(control),
                sample=samples_for(control)[0],
                options=_steady(control.options),
                repeats=earlier,
            )
        )
    for field, control in zip(fields, sheet.fields, strict=True):
        if control.is_popup and control.is_choice:
            with suppress(Trouble, Error):
                entries = open_list(pages.tab, pages.locate(field.target))
                field.options = _steady([" ".join(text.split()) for text in entries.all_inner_texts()])
                if field.options:
                    pages.tab.press("Escape")
    return fields


def _steady(options: list[str]) -> list[str]:
    return [option for option in options if option and steady_words(option) == option][:12]


def created_noun(text: str) -> str:
    """What "Add a new task" and "Add a task to this board" add."""
    first, *more = re.split(r"\s[|·•‹›«»/–—-]\s|:\s", text)
    words = split(steady_words(first))
    if more and len(words) == 1:  # "New: Task"
        words += split(steady_words(more[0]))
    if not words or words[0] not in lexicon("create"):
        return ""
    named = takewhile(lambda word: word not in _PREPOSITIONS, words)
    rest = [word for word in named if word not in (*lexicon("create"), *lexicon("articles"), "another")]
    return " ".join(rest) if len(rest) <= 3 else ""
