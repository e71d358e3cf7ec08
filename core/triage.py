"""What people have said of findings and of tests: which defects are real, and which tests are no longer wanted."""

import re
from pathlib import Path
from typing import Annotated, Literal

from .editable import from_yaml, to_yaml
from .files import write_text
from .findings import Finding
from .gate import Said
from .record import Record, digest
from .results import Breach, Verdict
from .scenarios import Gap, Scenario, Scenarios
from .values import MayBeEmpty, Text

TRIAGE_FILE = ".surveyor/triage.yaml"
_HEADING = """\
Findings that were accepted or dismissed, and tests that were retired. Commit this file.
Delete an entry to take it back. Comments are not kept."""
_SAMPLE_DATA = re.compile(r"“[^”]*”|svq[a-z]{8}", re.IGNORECASE)


class Opinion(Record):
    decision: Literal["accepted", "dismissed"]
    reason: Text = ""
    by: Text = ""
    symptom: Text
    """A hash of what was seen. The opinion does not extend to anything else that goes wrong under the same id."""


class Retirement(Record):
    reason: Said
    by: Text = ""
    wording: Text
    """A hash of the sentence. A reworded one gets a test again."""


def symptom_of(found: Finding | Breach | Verdict) -> str:
    match found:
        case Finding():
            return digest(found.kind, found.what, found.severity)[:12]
        case Breach():
            steps, seen = found.steps, found.message
        case Verdict():
            steps, seen = [step.text for step in (found.outcome.steps if found.outcome else ())], found.reason
    return digest(*steps, _SAMPLE_DATA.sub("", seen))[:12]


class Triage(Record):
    version: int = 1
    findings: Annotated[dict[Text, Opinion], MayBeEmpty] = {}
    retired: Annotated[dict[Text, Retirement], MayBeEmpty] = {}

    def on(self, found: Finding | Breach | Verdict) -> Opinion | None:
        opinion = self.findings.get(found.id)
        is_protected = isinstance(found, Breach) and found.kind == "invariant_changed"
        return opinion if opinion and opinion.symptom == symptom_of(found) and not is_protected else None

    def dismisses(self, found: Finding | Breach | Verdict) -> bool:
        return bool((opinion := self.on(found)) and opinion.decision == "dismissed")

    def has_dismissed(self, name: str) -> bool:
        """Whatever it was that went wrong under this id."""
        return name in self.findings and self.findings[name].decision == "dismissed"

    def retirement_of(self, scenario: Scenario) -> Retirement | None:
        retirement = self.retired.get(scenario.requirement)
        return retirement if retirement and retirement.wording == digest(scenario.text) else None

    def applied(self, scenarios: Scenarios) -> Scenarios:
        """A retired test's scenario loses its steps, and says why."""

        def standing(scenario: Scenario) -> Scenario:
            if not (retirement := self.retirement_of(scenario)):
                return scenario
            gap = Gap(basis="retired", reason=f"Its test was retired: {retirement.reason}")
            return scenario.model_copy(update={"steps": [], "gap": gap})

        return scenarios.model_copy(update={"scenarios": [*map(standing, scenarios.scenarios)]})


def load_triage(project: Path) -> Triage:
    path = project / TRIAGE_FILE
    return from_yaml(Triage, path, project) if path.exists() else Triage()


def save_triage(triage: Triage, project: Path) -> None:
    """In order of id, so that two branches seldom add theirs at the same place."""
    ordered = Triage(findings=dict(sorted(triage.findings.items())), retired=dict(sorted(triage.retired.items())))
    write_text(project / TRIAGE_FILE, to_yaml(ordered, _HEADING))
