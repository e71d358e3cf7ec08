"""A run as JUnit XML, one case a requirement. An unverified one is an error: CI would show a skip as green."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..core.results import Run, Verdict
from .advice import advice_for

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def junit_report(run: Run) -> str:
    counts = run.counts
    totals = {
        "tests": str(len(run.requirements)),
        "failures": str(counts["failed"]),
        "errors": str(counts["unverified"] + counts["indeterminate"]),
    }
    root = Element("testsuites", totals)
    suite = SubElement(
        root, "testsuite", totals, name="surveyor", skipped="0", timestamp=f"{run.started:%Y-%m-%dT%H:%M:%S}"
    )
    for verdict in run.requirements:
        seconds = str(verdict.outcome.seconds if verdict.outcome else 0)
        case = SubElement(
            suite,
            "testcase",
            name=f"{verdict.id}: {verdict.text}",
            classname=verdict.area or "Requirements",
            time=seconds,
        )
        if advice := advice_for(verdict):
            tag = "failure" if verdict.determination == "failed" else "error"
            SubElement(
                case, tag, type=f"{verdict.determination}:{verdict.basis}", message=verdict.reason
            ).text = advice.advice
        if verdict.outcome:
            SubElement(case, "system-out").text = "\n".join(_steps(verdict))
    indent(root)
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode", xml_declaration=True)) + "\n"


def _steps(verdict: Verdict) -> list[str]:
    steps = verdict.outcome.steps if verdict.outcome else []
    return [
        " ".join([f"[{step.status}] {step.role}: {step.text}.", *step.seen, step.screenshot]).strip() for step in steps
    ]
