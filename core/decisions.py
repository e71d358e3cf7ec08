"""What people have said about the review's findings: their answers and their waivers."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from .editable import from_yaml, to_yaml
from .files import write_text
from .record import Record
from .values import MayBeEmpty, Text

_HEADING = """\
Answers to the review's questions, and findings that were waived. Commit this file.
An entry may be edited, or deleted to take it back. Comments are not kept."""
_Said = Annotated[Text, BeforeValidator(lambda value: "" if value is None else value)]


class Decision(Record):
    requirement: Text
    rule: str
    words: _Said = ""
    question: _Said = ""
    answer: _Said = ""
    waived: _Said = ""
    """Why the finding may stay."""
    wording: _Said = ""
    """A digest of the requirements as they were waived. Once one is reworded, the waiver has lapsed."""


class Decisions(Record):
    version: int = 1
    findings: Annotated[dict[Text, Decision], MayBeEmpty] = {}


def decisions_file(project: Path) -> Path:
    return project / ".surveyor" / "decisions.yaml"


def load_decisions(project: Path) -> Decisions:
    path = decisions_file(project)
    return from_yaml(Decisions, path, project) if path.exists() else Decisions()


def save_decisions(decisions: Decisions, project: Path) -> None:
    """In order of id, so that two branches seldom add theirs at the same place."""
    ordered = Decisions(findings=dict(sorted(decisions.findings.items())))
    write_text(decisions_file(project), to_yaml(ordered, _HEADING))
