import pytest

from surveyor.core.assets import Lineage, VerificationAsset
from surveyor.core.elements import Element
from surveyor.core.moves import Target
from surveyor.core.results import Observation, Outcome, Verdict
from surveyor.core.rulings import Ruling, Rulings, question_id
from surveyor.core.scenarios import Call, Scenario, Step
from surveyor.core.sightings import Miss
from surveyor.tasks.run.classification import Circumstances

PASSED = Outcome(test="other", status="passed")


def outcome(status, again=None, answer=200, page="ready", newcomers=None, role="when"):
    steps = [Observation(role=role, text="she adds a bill", status=status, answer=answer, page=page)]
    miss = newcomers is not None and Miss(
        target=Target(by="role", value="button", name="Save"),
        found=0,
        was=Element(role="button", name="Save"),
        newcomers=newcomers,
        candidates=[],
    )
    return Outcome(test="t", status=status, again=again, message="why", steps=steps, miss=miss or None)


def verdict_of(its, text="A clerk can add a bill."):
    return Verdict(id="R", text=text, determination="unverified", basis="blocked", reason="", outcome=its)


def classified(its, other=PASSED, entry=200, rulings=None, does="create", other_state="proved"):
    def scenario(role, do):
        return Scenario(requirement="", text="", steps=[Step(role=role, text="", calls=[Call(do=do, entity="bill")])])

    def asset(state):
        lineage = Lineage(requirement="", files=[], content="")
        return VerificationAsset(requirement="", test="", state=state, checks=1, lineage=lineage)

    scenarios = {"R": scenario("given", "create"), "S": scenario("when", does)}
    assets = {"R": asset("proved"), "S": asset(other_state)}
    known = Circumstances(scenarios, assets, {"R": its, "S": other}, rulings or Rulings(), lambda: entry)
    return known.classify(verdict_of(its))


@pytest.mark.parametrize(
    ("its", "around", "change"),
    [
        (outcome("red", "red"), {}, "defect"),
        (outcome("red", "passed"), {}, "flaky"),
        (outcome("lost", "passed", newcomers=["button “Keep”"]), {}, "flaky"),
        (outcome("lost", "lost", newcomers=["button “Keep”"]), {}, "implementation"),
        (outcome("lost", "red", newcomers=["button “Keep”"]), {}, "undetermined"),
        (outcome("lost", "lost", newcomers=[]), {}, "undetermined"),
        (outcome("lost", "lost", 404, "not_found"), {}, "undetermined"),
        (outcome("lost", "lost", 404, "not_found"), {"other": outcome("lost"), "entry": 404}, "environment"),
        (outcome("lost", "lost", 500, "error"), {}, "defect"),
        (outcome("unreachable", answer=500, page="error"), {}, "defect"),
        (outcome("unreachable", answer=500, page="error"), {"other": outcome("lost"), "entry": 500}, "environment"),
        (outcome("unreachable", answer=503, page="error"), {}, "environment"),
        (outcome("in_doubt"), {}, "environment"),
        (outcome("blocked", page="challenge"), {}, "environment"),
        (outcome("blocked"), {}, "undetermined"),
        (outcome("blocked"), {"other": outcome("red", "red")}, "defect"),
        (outcome("blocked"), {"other": outcome("red", "red"), "does": "delete"}, "undetermined"),
        (outcome("blocked"), {"other": outcome("red"), "other_state": "red"}, "undetermined"),
    ],
)
def test_each_class_needs_its_own_evidence(its, around, change):
    verdict = classified(its, **around)
    assert (verdict.change, bool(verdict.because)) == (change, True)


def test_a_green_test_has_no_class():
    assert classified(PASSED).change is None


def test_an_answer_holds_for_the_same_sentence_and_symptom_and_verifies_nothing():
    gone = outcome("lost", "lost", newcomers=[])
    ruling = Ruling(requirement="R", case="semantic_change", question="", answer="intent", meaning="it was dropped")
    rulings = Rulings(rulings={question_id(verdict_of(gone)): ruling})
    verdict = classified(gone, rulings=rulings)
    assert (verdict.change, verdict.determination) == ("intent", "unverified")
    assert classified(outcome("red", "red"), rulings=rulings).change == "defect"
    assert not rulings.on(verdict_of(gone, "A clerk can add two bills."))
