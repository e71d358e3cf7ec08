from datetime import UTC, date, datetime

import pytest
from gating import LENIENT, waiver
from pydantic import ValidationError

from surveyor.core.findings import Finding
from surveyor.core.gate import Check, Gate, GateConfig
from surveyor.core.results import Breach
from surveyor.tasks.report.gate.recount import Recount
from surveyor.tasks.report.gate.thresholds import Thresholds

ALWAYS = ["records", "complete", "fresh", "evidence", "failed", "regressions"]


def finding(name):
    return Finding(id=name, kind="server_error", severity="high", url="/", steps=[], message="")


def test_by_default_nothing_is_let_pass():
    strict = {"min_verified": 100, "min_verified_high_risk": 100, "max_age_hours": 24, "require_evidence": True}
    none = {"max_failed": 0, "max_regressions": 0, "max_findings": 0, "unrelated": [], "waivers": []}
    assert GateConfig().model_dump() == strict | none


@pytest.mark.parametrize(
    ("run", "held", "is_open"),
    [("1", [True, True], True), ("1", [True, False], False), ("1", [], False), ("", [True], False)],
)
def test_it_is_open_only_for_a_run_that_was_checked_and_held_every_time(run, held, is_open):
    gate = Gate(run=run, checks=[Check(name="fresh", held=one, message=str(one)) for one in held])
    assert gate.in_brief == {"open": is_open, "reasons": ["False"] * held.count(False)}


@pytest.mark.parametrize(
    "setting",
    [
        {"min_verified": True},
        {"min_verified": 101},
        {"unrelated": ["!"]},
        {"waivers": [waiver(" ")]},
        {"waivers": [waiver("R-1", until=0)]},
    ],
)
def test_a_setting_that_could_be_misread_is_refused(setting):
    with pytest.raises(ValidationError):
        GateConfig.model_validate(setting)


def test_a_share_may_have_its_sign():
    assert GateConfig(min_verified="62.5 %").min_verified == 62.5


def test_only_what_the_project_has_is_checked(release):
    assert [check.name for check in release.finish().gate().checks] == [*ALWAYS, "verified", "findings"]
    release.require("R-2", priority="high")
    release.declare("use_cases", "UC-1")
    checks = release.finish().gate().checks
    assert [check.name for check in checks] == [*ALWAYS, "verified", "high_risk", "declared", "findings"]
    assert {(check.held, check.command) for check in checks} == {(True, "")}


@pytest.mark.parametrize(
    ("limits", "against"),
    [
        ({"min_verified": 75, "min_verified_high_risk": 50}, {}),
        ({"min_verified": 75.001, "min_verified_high_risk": 50}, {"verified": ["R-4"]}),
        ({"min_verified": 75, "min_verified_high_risk": 50.001}, {"high_risk": ["R-4"]}),
        ({"waivers": [waiver("R-4")]}, {}),
    ],
)
def test_a_share_is_held_to_exactly(release, limits, against):
    release.require("R-2")
    release.require("R-3", priority="high")
    release.require("R-4", "unverified", priority="high")
    assert release.finish().against(**limits) == against


def test_a_waiver_counts_neither_for_a_share_nor_against_it(release):
    release.require("R-2", "unverified")
    release.require("R-3", "unverified")
    waivers = [waiver("R-2")]
    assert release.finish().against(waivers=waivers, min_verified=50) == {}
    (check,) = release.gate(waivers=waivers, min_verified=51).reasons
    assert (check.ids, check.command) == (["R-3"], "surveyor explain R-3")
    assert check.message == "1 of 3 requirements verified (33.3%), and 1 waived; 51% of the rest are required."


@pytest.mark.parametrize(("limit", "name"), [("max_failed", "failed"), ("max_regressions", "regressions")])
def test_a_count_may_reach_its_limit_and_not_pass_it(release, limit, name):
    for one in ("R-2", "R-3"):
        release.earlier(release.require(one, "failed"), "verified")
    limits = LENIENT | {"max_failed": 2, "max_regressions": 2}
    assert release.finish().against(**limits) == {}
    assert release.against(**limits | {limit: 1}) == {name: ["R-2", "R-3"]}
    assert release.against(**limits | {limit: 1}, waivers=[waiver("R-2", even_if_failed=True)]) == {}


def test_a_finding_can_be_waived_or_allowed_for(release):
    release.run.findings += [finding("F-1"), finding("F-2")]
    assert release.finish().against(max_findings=2) == {}
    (check,) = release.gate(waivers=[waiver("F-1")]).reasons
    assert (check.ids, check.command) == (["F-2"], "surveyor replay F-2")


@pytest.mark.parametrize(
    ("given", "state"),
    [
        (waiver("R-2", until="2030-01-31"), "applied"),
        (waiver("R-2", until="2030-01-30"), "expired"),
        (waiver("R-3"), "failed"),
        (waiver("R-3", even_if_failed=True), "applied"),
        (waiver("R-1"), "unneeded"),
        (waiver("R-9"), "unknown"),
        (waiver("UC-1"), "applied"),
        (waiver("INV-1", even_if_failed=True), "protected"),
    ],
)
def test_a_waiver_holds_to_its_last_day_and_hides_no_defect_unasked(release, given, state):
    release.require("R-2", "unverified")
    release.require("R-3", "failed")
    release.declare("use_cases", "UC-1", "unverified")
    release.declare("invariants", "INV-1", "unverified")
    recount = Recount(release.finish().workspace, release.config, release.review, release.run, release.history)
    thresholds = Thresholds(GateConfig(waivers=[given]), recount, date(2030, 1, 31))
    gate = Gate(run="1", checks=thresholds.checks(), waivers=thresholds.waivers)
    in_the_way = {name for check in gate.reasons for name in check.ids}
    assert ([one.state for one in gate.waivers], list(gate.waived)) == ([state], [given["id"]] * (state == "applied"))
    assert in_the_way == {"R-2", "R-3", "UC-1", "INV-1"} - set(gate.waived)


def test_the_gate_goes_by_todays_date_and_tells_of_its_waivers(release):
    release.require("R-2", "unverified")
    gate = release.finish().gate(waivers=[waiver("R-2", until=f"{datetime.now(UTC).year - 1}-12-31")])
    assert (gate.is_open, [one.state for one in gate.waivers]) == (False, ["expired"])


def test_no_share_is_allowed_for_what_was_declared(release):
    for number in range(1, 4):
        release.declare("use_cases", f"UC-{number}", "verified" if number > 1 else "unverified")
    (check,) = release.finish().gate(**LENIENT).reasons
    assert (check.name, check.ids, check.command) == ("declared", ["UC-1"], "surveyor usecases")


def test_an_invariant_that_was_changed_shuts_it_whatever_is_waived(release):
    release.declare("invariants", "INV-1")
    release.run.findings.append(Breach(kind="invariant_changed", id="INV-1", url="/", message=""))
    assert release.finish().against(waivers=[waiver("INV-1")]) == {"declared": ["INV-1"]}


def test_with_nothing_verified_no_limit_opens_it(release):
    release.run.requirements, release.review.requirements = [], []
    assert release.finish().against() == {"verified": []}
    release.require("R-2", "unverified")
    assert release.finish().against(**LENIENT) == release.against(waivers=[waiver("R-2")]) == {"verified": []}
    assert [check.ids for check in release.gate().reasons] == [["R-2"]]


def test_it_says_which_failures_are_from_an_earlier_run(release):
    release.earlier(release.require("R-2", "failed"), "verified")
    told = ["1 failed requirement: R-2; none may stand.", "1 regression: R-2; none may stand."]
    assert release.finish().gate(**LENIENT).in_brief["reasons"] == told
    release.earlier(release.require("R-3", "unverified"), "failed")
    message = release.finish().gate(**LENIENT).reasons[0].message
    assert message.endswith("stand. That counts R-3, which failed when last put to the test.")
