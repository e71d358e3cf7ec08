"""Which repairs count, given how the tests go with them. test_healing.py has the same in a browser."""

import pytest

from surveyor.core.appmap import AppMap
from surveyor.core.assets import Lineage, VerificationAsset
from surveyor.core.repairs import Repair
from surveyor.core.results import Outcome, Verdict
from surveyor.core.rulings import Ruling, Rulings, question_id
from surveyor.core.scenarios import Scenario
from surveyor.core.usecases import Declarations, Invariant
from surveyor.tasks.engine.proof import Conclusion
from surveyor.tasks.heal.own.bench import Case
from surveyor.tasks.heal.own.settling import Settlement
from surveyor.tasks.heal.own.stops import Stop

PAGE = "e2e/pages/bill.py"


def case(name, status, uses=PAGE):
    outcome = Outcome(test=name, status=status)
    verdict = Verdict(id=name, text=name, determination="unverified", basis="blocked", reason="", outcome=outcome)
    lineage = Lineage(requirement="", files=[uses], content="")
    asset = VerificationAsset(requirement=name, test=name, state="proved", checks=1, lineage=lineage)
    return Case(verdict, outcome, asset, Scenario(requirement=name, text=name))


class Scripted:
    """With the repair, each test goes as `repaired` says; "toothless" passes, even under sabotage."""

    app = AppMap()

    def __init__(self, cases, repaired):
        self.cases, self._repaired, self._draft = cases, repaired, {}

    def lay(self, draft):
        self._draft = draft

    def is_touched(self, case):
        return bool(self._draft)

    def attempt(self, draft, *cases):
        return [Outcome(test=one.test, status=self._repaired[one.test].replace("toothless", "passed")) for one in cases]

    def prove(self, draft, cases):
        passes = {one.test: self._repaired[one.test] == "passed" for one in cases}
        return {test: Conclusion(state="proved" if well else "unproved") for test, well in passes.items()}


def settled(other_before, other_after, own="passed", answer=None):
    lost, other = case("lost", "lost"), case("other", other_before)
    rulings = Rulings()
    if answer:
        ruling = Ruling(requirement="other", case="ambiguous_verdict", question="", answer=answer, meaning="")
        rulings.rulings[question_id(other.verdict)] = ruling
    draft = {PAGE: Repair(tests=[], finding="", reason="", proof="")}
    settlement = Settlement(Scripted([lost, other], {"lost": own, "other": other_after}), rulings, draft, [lost])
    settlement.settle()
    return bool(settlement.draft), {test: stop.obstacle for test, stop in settlement.stops.items()}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (("passed", "passed"), (True, {})),
        (("red", "red"), (True, {})),
        (("passed", "passed", "toothless"), (False, {"lost": "unproved"})),
        (("passed", "lost"), (False, {"lost": "unproved"})),
        (("passed", "toothless"), (False, {"lost": "unproved"})),
        (("red", "passed"), (False, {"lost": "meaning", "other": "meaning"})),
        (("red", "lost"), (False, {"lost": "meaning", "other": "meaning"})),
        (("red", "passed", "passed", "defect"), (False, {"lost": "meaning", "other": "meaning"})),
        (("red", "passed", "passed", "implementation"), (True, {})),
    ],
    ids=str,
)
def test_a_repair_must_be_proved_hide_no_defect_and_break_no_test(given, expected):
    assert settled(*given) == expected


@pytest.mark.parametrize(("goes", "keeps_its_proof"), [("toothless", True), ("lost", False)])
def test_a_test_that_does_not_use_the_repair_keeps_its_proof_if_it_still_passes(goes, keeps_its_proof):
    lost, beside = case("lost", "lost"), case("beside", "passed", uses="e2e/pages/other.py")
    bench = Scripted([lost, beside], {"lost": "passed", "beside": goes})
    settlement = Settlement(bench, Rulings(), {PAGE: Repair(tests=[], finding="", reason="", proof="")}, [lost])
    settlement.settle()
    assert ("beside" in settlement.proofs, "beside" not in settlement.stops) == (keeps_its_proof,) * 2


@pytest.mark.parametrize(
    ("stop", "bears_on", "kind"),
    [
        (Stop("removed", "", ("intent", "defect")), [], "semantic_change"),
        (Stop("removed", "", ("intent", "defect")), ["R"], "invariant_conflict"),
        (Stop("meaning", "", ("implementation", "defect")), [], "ambiguous_verdict"),
        (Stop("frame", ""), ["R"], None),
    ],
)
def test_a_person_is_asked_in_three_cases(stop, bears_on, kind):
    invariant = Invariant(id="I", title="Private", requirements=bears_on, check="zara cannot see the bill")
    question = stop.question(case("R", "lost"), Rulings(), Declarations.model_construct(invariants=[invariant]))
    assert (question and question.case) == kind
