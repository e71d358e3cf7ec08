"""The review of feature files."""

from collections.abc import Iterable, Iterator

from ...core.record import Source
from ...core.vetting import FeatureReview, Remark, Severity
from . import phrasing
from .features import Features, Line, Written
from .sources import Known

_Fault = tuple[str, Severity, str, str]
"""A rule, its severity, the words at fault and a message."""

MAX_CLAUSES = 2


def review_features(features: Features, known: Known) -> FeatureReview:
    found: dict[tuple[str, int, str, str], Remark] = {}  # By place, so that a background's step is reported once.

    def add(scenario: Written, source: Source, faults: Iterable[_Fault]) -> None:
        for rule, severity, words, message in faults:
            remark = Remark(
                rule=rule, severity=severity, source=source, subject=scenario.name, words=words, message=message
            )
            found.setdefault((source.path, source.line, rule, words), remark)

    for scenario in features.scenarios:
        add(scenario, scenario.source, _of_scenario(scenario, known))
        # The steps of an unautomated scenario are the requirement's own words, which have a review of their own.
        if scenario.language == "en" and not scenario.tagged("unautomated"):
            spared = ["ui-coupled-step"] * any(map(known.has_no_pages, scenario.values("req")))
            for step in scenario.steps:
                add(scenario, step.source, (fault for fault in _of_step(step, known) if fault[0] not in spared))
        elif scenario.language != "en":
            message = "The wording of steps is reviewed only in English."
            add(scenario, Source(path=scenario.source.path, line=1), [("not-english", "note", "", message)])
    findings = sorted([*features.unreadable, *found.values()], key=lambda one: (one.source.path, one.source.line))
    return FeatureReview(files=features.files, reviewed=len(features.scenarios), findings=findings)


def _of_scenario(scenario: Written, known: Known) -> Iterator[_Fault]:
    if not scenario.values("area"):
        yield "missing-tag", "warning", "", "It has no @area:NAME tag, here or on its feature."
    if not scenario.values("req") and not scenario.values("cs"):
        yield "untraceable", "error", "", "It names no requirement (@req:ID) and no candidate scenario (@cs:ID)."
    for name in filter(known.is_unknown, scenario.values("req")):
        yield "untraceable", "error", f"@req:{name}", f"No requirement has the id {name}."
    if scenario.is_outline and not scenario.tables:
        yield "missing-examples", "error", "", "The outline has no row of examples, so it would never run."
    for name in scenario.unfilled:
        yield "missing-examples", "error", f"<{name}>", f"A table of examples has no column “{name}”."


def _of_step(step: Line, known: Known) -> Iterator[_Fault]:
    if words := phrasing.vague(step.text, known.names, is_outcome=step.is_outcome):
        yield "ambiguous-step", "warning", words, f"“{words}” leaves a tester guessing. Say exactly what is meant."
    if words := phrasing.selector(step.text):
        yield "ui-coupled-step", "warning", words, "It holds a selector, which breaks when the markup changes."
    elif words := phrasing.mechanics(step.text, known.names):
        message = f"It says how the page is worked ({words}), so it must change when the page does."
        yield "ui-coupled-step", "note", words, message
    if (count := phrasing.clauses(step.text, known.names)) > MAX_CLAUSES:
        yield "conjunction-overload", "warning", "", f"It joins {count} clauses. Give each a step of its own."
