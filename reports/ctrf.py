"""A run in the Common Test Report Format. An unverified requirement is `failed`: CI shows every other status as green.

Its `rawStatus` has the determination. Access variants decide nothing, so they are left out.
"""

import json
from importlib.metadata import version
from pathlib import PurePosixPath
from typing import Any

from ..core.briefing import Briefing
from ..core.evidence import MEDIA_TYPES
from ..core.results import CHECKS, Verdict
from .overview import NO_AREA

_STEP_STATUSES = {"passed": "passed", "red": "failed"}


def ctrf_report(briefing: Briefing) -> str:
    run, attachments = briefing.run, dict[str, list[dict[str, Any]]]()
    for one in (exhibit for exhibit in briefing.index if exhibit.file):
        name = f"step {one.step} {one.kind}" if one.step else one.kind
        media_type = MEDIA_TYPES[PurePosixPath(one.file).suffix]
        attachment = {"name": name, "contentType": media_type, "path": one.file, "extra": {"sha256": one.sha256}}
        attachments.setdefault(one.requirement, []).append(attachment)
    groups = [(one, one.area or NO_AREA) for one in run.requirements]
    groups += [*((one, "Use cases") for one in run.use_cases), *((one, "Invariants") for one in run.invariants)]
    groups += [(one, CHECKS) for one in run.checks]
    tests = [_test(verdict, group, attachments.get(verdict.id, [])) for verdict, group in groups]
    tests += [
        {"name": f"{one.id} is as it was", "status": "failed", "duration": 0, "message": one.message}
        for one in run.breaches
        if one.kind == "invariant_changed"
    ]
    start, passed = round(run.started.timestamp() * 1000), sum(test["status"] == "passed" for test in tests)
    took = round(run.seconds.get("run", 0) * 1000) or sum(test["duration"] for test in tests)
    counts = {"tests": len(tests), "passed": passed, "failed": len(tests) - passed, "skipped": 0, "pending": 0}
    place = {"testEnvironment": run.environment, "commit": run.footing and run.footing.commit}
    document = {
        "reportFormat": "CTRF",
        "specVersion": "0.0.0",
        "timestamp": run.started.isoformat(),
        "generatedBy": "surveyor",
        "results": {
            "tool": {"name": "surveyor", "version": version("surveyor")},
            "summary": counts | {"other": 0, "start": start, "stop": start + took},
            "tests": tests,
            "environment": {name: value for name, value in place.items() if value},
            "extra": {
                "run": run.id,
                "url": run.url,
                "only": run.only,
                "gate": briefing.gate and briefing.gate.in_brief,
            },
        },
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def _test(verdict: Verdict, group: str, attachments: list[dict[str, Any]]) -> dict[str, Any]:
    outcome = verdict.outcome
    steps = [
        {"name": f"{step.role}: {step.text}", "status": _STEP_STATUSES.get(step.status, "other")}
        for step in (outcome.steps if outcome else ())
    ]
    return {
        "name": f"{verdict.id}: {verdict.text}",
        "status": "passed" if verdict.determination == "verified" else "failed",
        "rawStatus": verdict.determination,
        "duration": round(outcome.seconds * 1000) if outcome else 0,
        "suite": [group],
        "message": verdict.reason,
        "tags": [f"basis:{verdict.basis}", *([f"risk:{verdict.risk.level}"] if verdict.risk else [])],
        "steps": steps,
        "attachments": attachments,
    } | ({"filePath": outcome.test.partition("::")[0]} if outcome else {})
