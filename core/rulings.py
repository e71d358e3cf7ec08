"""The three questions that only a person can answer about a red test, and the answers that were given."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator

from .editable import from_yaml, to_yaml
from .files import write_text
from .record import Record, digest
from .results import Verdict
from .sightings import key_of
from .values import MayBeEmpty, Text

RULINGS_FILE = ".surveyor/rulings.yaml"
Case = Literal["semantic_change", "invariant_conflict", "ambiguous_verdict"]
_HEADING = """\
What people have decided about red tests. Commit this file.
Delete an entry to be asked again. Comments are not kept."""


def _known(answer: str) -> str:
    """An answer that nothing understands would still keep its question from being asked."""
    answer = answer.strip().lower()
    if not (answer in ("defect", "intent", "implementation") or answer.isdecimal()):
        raise ValueError(f"“{answer}” is not defect, intent, implementation or a control's number")
    return answer


class Question(Record):
    id: str
    requirement: Text
    case: Case
    text: str
    choices: dict[Text, str]
    """Each possible answer, and what it stands for."""


class Ruling(Record):
    requirement: Text
    case: Case
    question: str
    answer: Annotated[Text, AfterValidator(_known)]
    meaning: str
    """What the answer stood for when it was given."""
    reason: Text = ""


class Rulings(Record):
    version: int = 1
    rulings: Annotated[dict[Text, Ruling], MayBeEmpty] = {}

    def on(self, verdict: Verdict) -> Ruling | None:
        return self.rulings.get(question_id(verdict))


def question_id(verdict: Verdict) -> str:
    """An answer holds while the same sentence goes wrong in the same way, at the same step."""
    outcome = verdict.outcome
    symptom = [outcome.status, outcome.last.text if outcome.last else ""] if outcome else []
    control = [key_of(outcome.miss.target)] if outcome and outcome.miss else []
    return f"Q-{digest(verdict.id, verdict.text, *symptom, *control)[:6]}"


def load_rulings(project: Path) -> Rulings:
    path = project / RULINGS_FILE
    return from_yaml(Rulings, path, project) if path.exists() else Rulings()


def save_rulings(rulings: Rulings, project: Path) -> None:
    """In order of id, so that two branches seldom add theirs at the same place."""
    write_text(project / RULINGS_FILE, to_yaml(Rulings(rulings=dict(sorted(rulings.rulings.items()))), _HEADING))
