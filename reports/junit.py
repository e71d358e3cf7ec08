"""A run as JUnit XML, one case a verdict. An unverified one is an error: CI would show a skip as green.

Access variants decide nothing, so they are left out.
"""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..core.results import CHECKS, Run, Verdict
from .advice import Advice, advice_for
from .further import further_advice

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def junit_report(run: Run) -> str:
    cases = [_case(verdict, verdict.area or "Requirements", advice_for(verdict)) for verdict in run.requirements]
    cases += [_case(verdict, "Use cases", further_advice(verdict, run)) for verdict in run.use_cases]
    cases += [_case(verdict, "Invariants", further_advice(verdict, run)) for verdict in run.invariants]
    cases += [_case(verdict, CHECKS, further_advice(verdict, run)) for verdict in run.checks]
    for breach in run.breaches:
        if breach.kind == "invariant_changed":
            cases.append(Element("testcase", name=f"{breach.id} is as it was", classname="Invariants", time="0"))
            SubElement(cases[-1], "failure", type=breach.kind, message=breach.message)
    totals = {f"{tag}s": str(sum(case.find(tag) is not None for case in cases)) for tag in ("failure", "error")}
    totals = {"tests": str(len(cases))} | totals
    root = Element("testsuites", totals)
    suite = SubElement(
        root, "testsuite", totals, name="surveyor", skipped="0", timestamp=f"{run.started:%Y-%m-%dT%H:%M:%S}"
    )
    suite.extend(cases)
    indent(root)
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode", xml_declaration=True)) + "\n"


def _case(verdict: Verdict, group: str, advice: Advice | None) -> Element:
    seconds = str(verdict.outcome.seconds if verdict.outcome else 0)
    case = Element("testcase", name=f"{verdict.id}: {verdict.text}", classname=group, time=seconds)
    if advice:
        tag, kind = (
            "failure" if verdict.determination == "failed" else "error",
            f"{verdict.determination}:{verdict.basis}",
        )
        SubElement(case, tag, type=kind, message=verdict.reason).text = advice.advice
    if verdict.outcome:
        SubElement(case, "system-out").text = "\n".join(_steps(verdict))
    return case


def _steps(verdict: Verdict) -> list[str]:
    steps = verdict.outcome.steps if verdict.outcome else []
    return [
        " ".join([f"[{step.status}] {step.role}: {step.text}.", *step.seen, step.screenshot]).strip() for step in steps
    ]
