"""What a change touches and no test would show, each with what would close it."""

import shlex

from ...core.impact import Impact, Uncovered
from ...core.requirements import Requirement
from ...core.scenarios import Scenarios
from .checkout import Checkout
from .reaching import Effect


def gaps_of(
    checkout: Checkout, impact: Impact, demands: list[Requirement], effects: list[Effect], scenarios: Scenarios | None
) -> list[Uncovered]:
    planned = {(one.requirement, one.text): one.gap for one in scenarios.scenarios} if scenarios else {}
    untested, gaps = {one.id for one in impact.requirements if not one.tests}, []
    for demand in (one for one in demands if one.id in untested):
        name, obstacle = shlex.quote(demand.id), planned.get((demand.id, demand.text))
        if obstacle or demand.leftover:
            why = obstacle.reason if obstacle else f"The words “{' '.join(demand.leftover)}” were not understood"
            proposal = f"{why.rstrip('.')}. Reword it, or write its steps: see `surveyor explain {name}`."
        else:
            proposal = f"Have a test written and proved: `surveyor verify --only {name}`."
        gaps.append(
            Uncovered(
                kind="untestable" if obstacle or demand.leftover else "no_test",
                requirement=demand.id,
                path=checkout.from_top(demand.source.path),
                line=demand.source.line,
                message=f"{demand.id} has no test.",
                proposal=proposal,
            )
        )
    for reason, tests in {effect.reason.says: (effect.reason, effect.tests) for effect in effects}.values():
        place = {"path": reason.path, "line": reason.line}
        if tests is None and not checkout.is_surveyors(reason.path):
            proposal = (
                "Run `surveyor continuous record` on the base. A file that no test needs belongs in gate.unrelated."
            )
            gaps.append(Uncovered(kind="unknown", message=reason.says, proposal=proposal, **place))
        elif tests == set() and reason.ground == "requirement":
            gaps.append(
                Uncovered(kind="removed", message=reason.says, proposal="Make sure that this is meant.", **place)
            )
        elif tests == set():
            message = f"No recorded test reaches the change at {reason.path}:{reason.line}."
            proposal = "Write a requirement for what it does, and Surveyor can propose its test."
            gaps.append(Uncovered(kind="unreached", message=message, proposal=proposal, **place))
    return gaps
