import pytest
from gating import LENIENT, waiver

from surveyor.core.appmap import AppMap
from surveyor.core.files import write_text
from surveyor.core.findings import Finding
from surveyor.core.readings import Reading
from surveyor.core.record import digest
from surveyor.core.results import Breach, Verdict
from surveyor.core.scenarios import Call, Gap, Scenario, Scenarios, Step
from surveyor.core.triage import Opinion, Retirement, Triage, save_triage, symptom_of
from surveyor.tasks.report.gate.recount import Recount


def spoil(verdict, what):
    """The verdict stays, and what it rests on does not."""
    match what:
        case "no outcome":
            verdict.outcome = None
        case "no steps":
            verdict.outcome.steps = []
        case "a step that stopped":
            verdict.outcome.steps[0].status = "blocked"
        case "a test that stopped":
            verdict.outcome.status = "lost"
        case "another test":
            verdict.outcome.test, verdict.tests = "e2e/test_R-1.py", []


@pytest.mark.parametrize(
    "what", ["no outcome", "no steps", "a step that stopped", "a test that stopped", "another test"]
)
def test_a_verdict_is_not_believed_without_its_observations(release, what):
    spoil(release.require("R-2"), what)
    spoil(release.declare("use_cases", "UC-1"), what)
    assert release.finish().against() == {"records": ["R-2", "UC-1"], "verified": ["R-2"], "declared": ["UC-1"]}


@pytest.mark.parametrize(
    ("recorded", "seen", "against"),
    [
        ("verified", "failed", {"records": ["R-2"], "failed": ["R-2"], "verified": ["R-2"]}),
        ("unverified", "failed", {"records": ["R-2"], "failed": ["R-2"], "verified": ["R-2"]}),
        ("failed", "verified", {"failed": ["R-2"], "verified": ["R-2"]}),
        ("unverified", "verified", {"verified": ["R-2"]}),
    ],
)
def test_where_the_record_and_the_recount_differ_the_worse_counts(release, recorded, seen, against):
    release.require("R-2", seen).determination = recorded
    assert release.finish().against() == against


@pytest.mark.parametrize("how", ["edited", "unproved", "stale", "gone"])
def test_a_test_that_is_no_longer_as_proved_verifies_nothing(release, how):
    release.declare("use_cases", "UC-1")
    for asset in list(release.assets.assets):
        if how == "edited":
            write_text(release.project / asset.test, "assert True")
        elif how == "gone":
            release.assets.assets.remove(asset)
        else:
            asset.state = how
    stale = {"fresh": ["UC-1"], "records": ["R-1"]} if how == "gone" else {"fresh": ["R-1", "UC-1"]}
    assert release.finish().against() == stale | {"verified": ["R-1"], "declared": ["UC-1"]}


def test_a_requirement_that_was_reworded_added_or_removed_since_is_noticed(release):
    release.require("R-2").text = "It was otherwise."
    release.require("R-3")
    release.require("R-4")
    release.declare("invariants", "INV-1")
    del release.review.requirements[3], release.run.requirements[2], release.run.invariants[0]
    assert release.finish().against() == {
        "complete": ["R-3", "INV-1"],
        "fresh": ["R-2", "R-4"],
        "verified": ["R-2", "R-3"],
        "declared": ["INV-1"],
    }


@pytest.mark.parametrize(
    ("before", "now", "against"),
    [
        ([], "unverified", []),
        (["verified"], "unverified", ["regressions"]),
        (["failed"], "unverified", ["failed"]),
        (["failed", "unverified"], "unverified", ["failed"]),
        (["failed", "verified"], "unverified", ["regressions"]),
        (["verified", "failed"], "unverified", ["failed", "regressions"]),
        (["verified", "failed"], "verified", []),
    ],
)
def test_only_a_pass_mends_a_failure_or_a_regression(release, before, now, against):
    release.earlier(release.require("R-2", now), *before)
    assert list(release.finish().against(**LENIENT)) == against


def planned(release, verdict, **more):
    release.workspace.save(Scenarios(scenarios=[Scenario(requirement=verdict.id, text=verdict.text, **more)]))


@pytest.mark.parametrize(("determination", "against"), [("unverified", {}), ("verified", {"fresh": ["R-2"]})])
def test_a_retired_test_neither_verifies_nor_goes_on_failing(release, determination, against):
    planned(release, verdict := release.require("R-2", determination))
    release.earlier(verdict, "failed")
    retirement = Retirement(reason="Dropped", wording=digest(verdict.text))
    save_triage(Triage(retired={"R-2": retirement}), release.project)
    assert release.finish().against(**LENIENT) == against


def test_what_its_test_does_can_make_a_requirement_risky(release):
    verdict = release.require("R-2", "unverified", priority="")
    assert release.finish().against(min_verified=0) == {}
    planned(release, verdict, steps=[Step(role="when", text="", calls=[Call(do="delete")])])
    assert release.against(min_verified=0) == {"high_risk": ["R-2"]}


def sensed(release, sensor, outcome, determination="verified"):
    name = f"target.{sensor}"
    release.run.checks.append(
        Verdict(id=name, text="", sensor=sensor, determination=determination, basis="evidence", reason="")
    )
    release.run.observations.append(Reading(sensor=sensor, component="target", subject="", outcome=outcome, summary=""))


def test_a_sensors_verdict_is_composed_again_and_every_one_must_hold(release):
    release.settings["target"] = {"command": ["true"]}
    assert release.finish().against() == {"complete": ["target.command"], "checks": ["target.command"]}
    sensed(release, "command", "success")
    sensed(release, "dropped", "error", "failed")
    assert release.against() == {}
    sensed(release, "traffic", "empty")
    assert release.against(**LENIENT) == {"records": ["target.traffic"], "checks": ["target.traffic"]}
    release.run.checks[-1].determination = "unverified"
    assert [check.command for check in release.gate().reasons] == ["surveyor run"]
    assert release.against(waivers=[waiver("target.traffic")]) == {}


def finding(name, severity="high"):
    return Finding(id=name, kind="server_error", severity=severity, url=f"/{name}", steps=[], message="")


def dismiss(release, found):
    opinion = Opinion(decision="dismissed", symptom=symptom_of(found))
    save_triage(Triage(findings={found.id: opinion}), release.project)


def test_serious_findings_count_from_the_run_and_from_since_unless_dismissed(release):
    breaches = [Breach(kind=kind, id=kind, url="/", message="") for kind in ("access_violation", "use_case_failed")]
    release.run.findings += [finding("F-1"), finding("F-2", "medium"), finding("F-3"), *breaches]
    release.workspace.save(AppMap(findings=[finding("F-1"), finding("")]))
    dismiss(release, finding("F-3"))
    assert release.finish().against() == {"findings": ["F-1", "/", "access_violation"]}


@pytest.mark.parametrize(
    ("before", "now", "counts"),
    [
        ("failed", "unverified", True),
        ("verified", "unverified", False),
        ("failed", "verified", False),
        ("failed", "failed", False),
    ],
)
def test_a_variant_that_failed_and_is_now_blocked_still_counts(release, before, now, counts):
    """One that fails now counts by its breach."""
    release.run.variants.append(variant := release.tested("variant-1", now))
    release.earlier(variant, before)
    assert release.finish().against() == ({"findings": ["variant-1"]} if counts else {})
    dismiss(release, variant)
    assert release.against() == {}


def test_what_is_absent_unfounded_or_changed_is_unverified(release):
    release.settings |= {"target": {"command": ["true"]}, "components": {"tool": {"command": ["true"]}}}
    sensed(release, "command", "success")
    release.run.requirements.clear()
    for name in ("UC-1", "UC-2", "UC-3"):
        release.declare("use_cases", name)
    del release.run.use_cases[0]
    release.run.use_cases[0].outcome = None
    recount = Recount(release.workspace, release.config, release.review, release.run, release.history)
    standings = [*recount.requirements, *recount.declared, *recount.checks]
    assert {one.id: one.determination for one in standings} == {"target.command": "verified"} | dict.fromkeys(
        ["R-1", "UC-1", "UC-2", "UC-3", "tool.command"], "unverified"
    )
    assert (recount.absent, recount.unfounded, recount.changed) == (["R-1", "UC-1", "tool.command"], ["UC-2"], ["UC-3"])


def test_a_failure_is_not_mended_by_its_plan_being_lost(release):
    planned(release, verdict := release.require("R-2", "unverified"), gap=Gap(basis="no_path", reason=""))
    release.earlier(verdict, "failed")
    assert release.finish().against(**LENIENT) == {"failed": ["R-2"]}
