from dataclasses import replace

import pytest
from apps.library import KNOWN, REVIEW
from pydantic import ValidationError

from surveyor.core.assets import Assets, Lineage, VerificationAsset
from surveyor.core.record import digest
from surveyor.core.requirements import Claim
from surveyor.core.scenarios import Gap, Scenario, Scenarios
from surveyor.core.vetting import PlanConfig
from surveyor.tasks.vet import plan_automation

STEPS = "Given a book\nWhen it is lent\nThen it is not on the shelf"


@pytest.fixture
def plan(tmp_path):
    def planned(tags, steps=STEPS, known=KNOWN, keyword="Scenario", **weights):
        (file := tmp_path / "a.feature").write_text(f"Feature: f\n{tags}\n{keyword}: s\n{steps}\n")
        (candidate,) = plan_automation(tmp_path, known, PlanConfig(weights=weights), [file]).scenarios
        return candidate

    return planned


def earned(candidate):
    return {factor.name for factor in candidate.factors if factor.earned}


def knowing(state=None, gap=None, text="Sentence 1."):
    lineage = Lineage(requirement=digest(text), files=[], content="")
    tried = state and VerificationAsset(requirement="L-1", test="e2e/t.py::t", state=state, checks=1, lineage=lineage)
    scenario = Scenario(requirement="L-1", text=text, gap=gap and Gap(basis=gap, reason="Why."))
    return replace(KNOWN, scenarios=Scenarios(scenarios=[scenario]), assets=Assets(assets=[tried] if tried else []))


@pytest.mark.parametrize(
    ("tags", "score", "decision"),
    [
        ("@req:L-1 @smoke @risk:high @persona:ann", 12, "automate"),
        ("@req:L-1 @persona:ann", 8, "automate"),
        ("@cs:4", 7, "consider"),
        ("@req:L-1 @exploratory", 5, "consider"),
        ("@req:L-99", 4, "manual"),
        ("@anomaly @automated-candidate @manual", 2, "automate"),
        ("@req:L-1 @regression @risk @manual", 11, "manual"),
    ],
)
def test_tags_earn_points_and_two_of_them_decide(plan, tags, score, decision):
    candidate = plan(tags)
    assert (candidate.score, candidate.decision) == (score, decision)
    assert len(candidate.factors) == 7
    assert all(factor.reason for factor in candidate.factors)


@pytest.mark.parametrize(("count", "fits"), [(2, False), (3, True), (12, True), (13, False)])
def test_three_to_twelve_steps_are_the_right_size(plan, count, fits):
    assert ("right-sized" in earned(plan("", "Then it is there\n" * count))) == fits


def test_what_surveyor_knows_earns_and_costs_factors(plan):
    plain = earned(plan("@req:L-1"))
    assert earned(plan("@req:L-1", known=knowing("proved"))) - plain == {"regression-value"}
    assert earned(plan("@req:L-1", known=knowing("red"))) - plain == {"regression-value", "risk-flagged"}
    assert earned(plan("@req:L-1", known=knowing("proved", text="An earlier wording."))) == plain
    assert plain - earned(plan("@req:L-1", known=knowing("in_doubt"))) == {"deterministic"}
    assert plain - earned(plan("@req:L-1", known=knowing(gap="no_writes"))) == {"data-ready"}
    assert plain - earned(plan("@req:L-1", keyword="Scenario Outline")) == {"data-ready"}
    assert plain - earned(plan("@req:L-1", f"{STEPS}\nAnd it works")) == {"deterministic"}
    assert earned(plan("@req:L-1", f"{STEPS}\nAnd the librarian sees it")) - plain == {"persona-scoped"}
    denial = REVIEW.model_copy(deep=True)
    denial.requirements[0].claims = [Claim(words="", kind="view", mood="cannot")]
    assert earned(plan("@req:L-1", known=replace(KNOWN, review=denial))) - plain == {"risk-flagged"}


def test_weights_move_the_score_and_a_low_one_stops_no_test(plan):
    low = plan("@req:L-1", known=knowing("proved"), **{"traceable": 0, "regression-value": 0, "risk-flagged": 9})
    assert (low.score, low.decision, low.effect) == (4, "manual", "Its requirement is tested by e2e/t.py.")


@pytest.mark.parametrize("weights", [{"tracable": 1}, {"traceable": -1}, {"traceable": 0, "deterministic": 0}])
def test_weights_that_make_no_sense_are_refused(weights):
    with pytest.raises(ValidationError):
        PlanConfig(weights=weights)
