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


def verdict_of(its, text="A clerk can add a bill.", basis="blocked"):
    return Verdict(id="R", text=text, determination="unverified", basis=basis, reason="", outcome=its)


def asset(state):
    lineage = Lineage(requirement="", files=[], content="")
    return VerificationAsset(requirement="", test="", state=state, checks=1, lineage=lineage)


def scenario(*steps):
    """Each step is a role and what it does to a bill."""
    made = [Step(role=role, text="", calls=[Call(do=do, entity="bill")]) for role, do in map(str.split, steps)]
    return Scenario(requirement="", text="", steps=made)


def classified(its, other=PASSED, entry=200, rulings=None, does="create", other_state="proved"):
    scenarios = {"R": scenario("given create"), "S": scenario(f"when {does}")}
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
        (outcome("blocked"), {"other": outcome("red", "red"), "other_state": "red"}, "undetermined"),
        (outcome("blocked"), {"other": outcome("red", "passed")}, "undetermined"),
        (outcome("lost", "lost"), {"other": outcome("red", "red")}, "implementation"),
        (outcome("lost", page="login"), {}, "implementation"),
        (outcome("red", "red"), {"other": outcome("lost"), "entry": 0}, "defect"),
        (outcome("blocked"), {"other": outcome("lost"), "entry": 0}, "environment"),
        (outcome("blocked"), {"other": outcome("lost"), "entry": 403}, "undetermined"),
        (outcome("blocked"), {"entry": 0}, "undetermined"),
        (Outcome(test="t", status="blocked", sensor="command"), {"other": outcome("lost"), "entry": 0}, "undetermined"),
        (Outcome(test="t", status="lost"), {}, "undetermined"),
        (Outcome(test="t", status="unreachable"), {}, "environment"),
    ],
)
def test_each_class_needs_its_own_evidence(its, around, change):
    verdict = classified(its, **around)
    assert (verdict.change, bool(verdict.because)) == (change, True)


@pytest.mark.parametrize(
    "verdict", [*map(verdict_of, (PASSED, None, outcome("skipped"))), verdict_of(outcome("red"), basis="proposed")]
)
def test_only_a_test_that_counts_and_went_wrong_has_a_class(verdict):
    assert Circumstances({}, {}, {}, Rulings(), lambda: 200).classify(verdict).change is None


@pytest.mark.parametrize(
    ("stopped_at", "failed", "change"),
    [
        *(
            (do, [f"when {do}"], "defect")
            for do in ("create", "update", "delete", "switch", "command", "grant", "revoke")
        ),
        ("search", ["when search"], "undetermined"),
        ("create", ["given create"], "undetermined"),
        ("create", ["when create", "when delete"], "undetermined"),
        ("create", ["when update"], "undetermined"),
        ("search", ["when delete"], "undetermined"),
        ("create", None, "undetermined"),
    ],
)
def test_a_blocked_test_is_laid_to_a_defect_only_at_the_very_write_that_failed_elsewhere(stopped_at, failed, change):
    its, other = outcome("blocked"), outcome("red", "red")
    its.steps *= 2
    other.steps *= 3
    scenarios = {"R": scenario("given update", f"given {stopped_at}", "when delete")}
    scenarios |= {"S": scenario(*failed)} if failed else {}
    known = Circumstances(scenarios, {"S": asset("proved")}, {"R": its, "S": other}, Rulings(), lambda: 200)
    assert known.classify(verdict_of(its)).change == change


@pytest.mark.parametrize(("answer", "change"), [("defect", "defect"), ("implementation", "undetermined")])
def test_a_person_can_say_that_it_is_a_defect_and_only_a_repair_shows_that_it_has_moved(answer, change):
    gone = outcome("lost", "lost", newcomers=[])
    ruling = Ruling(requirement="R", case="semantic_change", question="", answer=answer, meaning="")
    assert classified(gone, rulings=Rulings(rulings={question_id(verdict_of(gone)): ruling})).change == change


def test_an_answer_holds_for_the_same_sentence_and_symptom_and_verifies_nothing():
    gone = outcome("lost", "lost", newcomers=[])
    ruling = Ruling(requirement="R", case="semantic_change", question="", answer="intent", meaning="it was dropped")
    rulings = Rulings(rulings={question_id(verdict_of(gone)): ruling})
    verdict = classified(gone, rulings=rulings)
    assert (verdict.change, verdict.determination) == ("intent", "unverified")
    assert classified(outcome("red", "red"), rulings=rulings).change == "defect"
    assert not rulings.on(verdict_of(gone, "A clerk can add two bills."))
