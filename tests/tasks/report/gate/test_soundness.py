import time
from datetime import UTC, datetime, timedelta

import pytest
from gating import URL, name_at

from surveyor.core.evidence import Exhibit
from surveyor.core.governance.audit import Audit, Trails
from surveyor.core.history import Snapshot
from surveyor.tasks.report.gate import gate_now
from surveyor.tasks.report.gate.recount import Recount
from surveyor.tasks.report.gate.soundness import Soundness

MOMENT = timedelta(microseconds=1)


def test_the_last_run_of_the_environment_is_judged_from_its_file(release):
    def gate():
        found = gate_now(release.workspace, release.config, release.review)
        return found.run, [check.name for check in found.reasons]

    assert gate() == ("", ["run"])
    release.workspace.save(run := release.finish().run, run.id)
    assert gate() == (run.id, [])
    (release.workspace.root / "assets.json").write_text("{")
    assert gate() == (run.id, ["records"])
    (release.workspace.run_folder(run.id) / "run.json").write_text("{")
    assert gate() == ("", ["records"])
    assert gate_now(release.workspace, release.config, release.review).reasons[0].command.startswith("git checkout")


@pytest.mark.parametrize(("key", "value"), [("seal", ""), ("footing", None)])
def test_a_run_without_its_seal_or_its_footing_shuts_it(release, key, value):
    setattr(release.finish().run, key, value)
    assert release.against() == {"records": []}


def test_a_run_must_be_the_one_that_was_reported_and_no_record_may_be_damaged(release):
    release.history.snapshots.append(Snapshot.of(release.finish().run))
    assert release.against() == {}
    release.history.damaged.append("One is damaged.")
    release.run.seal = "sealed anew"
    assert [check.name for check in release.gate().reasons] == ["records", "records"]


def test_a_partial_run_shuts_it(release):
    release.finish().run.only = ["R-1"]
    assert [(check.name, check.command) for check in release.gate().reasons] == [("complete", "surveyor run")]


@pytest.mark.parametrize(
    ("age", "is_fresh"),
    [
        (timedelta(hours=2), True),
        (timedelta(hours=2) + MOMENT, False),
        (timedelta(minutes=-10), True),
        (timedelta(minutes=-10) - MOMENT, False),
    ],
)
def test_a_run_is_fresh_up_to_its_age_and_clocks_may_differ_a_little(release, age, is_fresh):
    release.finish().settings["gate"] = {"max_age_hours": 2}
    recount = Recount(release.workspace, release.config, release.review, release.run, release.history)
    soundness = Soundness(release.workspace, release.config, recount, release.history, [], release.run.started + age)
    assert [check.name for check in soundness.checks() if not check.held] == ["fresh"] * (not is_fresh)


def test_a_change_in_what_it_rested_on_makes_it_stale(release):
    release.finish().settings["actors"] = {"ann": {"username": "ann", "password_env": "TEST_PASSWORD"}}
    assert release.against() == {"fresh": []}


@pytest.mark.parametrize(("environment", "against"), [("", {"fresh": []}), ("staging", {})])
def test_a_run_does_not_stand_in_for_a_later_one_of_its_environment(release, environment, against):
    release.history.snapshots.append(Snapshot(id="2999", started=release.run.started, environment=environment))
    assert release.finish().against() == against


def attempted(release, action="run", reads=URL, began=True):
    """Gives when it ended."""
    audit = Audit(release.workspace)
    audit.add("intent", action=action)
    audit.add("plan", reads=[reads])
    if began:
        audit.add("execution")
    time.sleep(0.002)
    audit.add("ended")
    return datetime.fromisoformat(Trails(release.workspace).read(audit.id).events[-1].time)


@pytest.mark.parametrize(
    ("how", "shuts"),
    [
        ({}, True),
        ({"action": "verify"}, True),
        ({"action": "heal"}, True),
        ({"action": "explore"}, False),
        ({"began": False}, False),
        ({"reads": "http://127.0.0.1:8"}, False),
    ],
    ids=str,
)
def test_a_later_run_that_left_no_result_shuts_it(release, how, shuts):
    attempted(release.finish(), **how)
    assert list(release.against()) == ["fresh"] * shuts


def test_for_a_target_without_an_address_every_later_attempt_counts(release):
    release.settings["target"] = {"command": ["true"]}
    attempted(release.finish(), reads="")
    assert "fresh" in release.against()


def test_the_command_that_made_the_run_is_no_later_attempt(release):
    attempted(release.finish())
    release.run.id = name_at(datetime.now(UTC) + timedelta(seconds=1))
    assert release.against() == {}


@pytest.mark.parametrize(("milliseconds", "shuts"), [(-60_000, True), (0, False), (1, True)])
def test_a_later_attempt_is_accounted_for_only_by_a_run_that_it_made(release, milliseconds, shuts):
    """The run is in another environment, and that long after the attempt's end."""
    name = name_at(attempted(release.finish()) + timedelta(milliseconds=milliseconds))
    release.workspace.save(release.run.model_copy(update={"id": name, "environment": "staging"}), name)
    assert list(release.against()) == ["fresh"] * shuts


@pytest.mark.parametrize(
    ("state", "shuts", "shuts_if_not_required"),
    [
        ("present", False, False),
        ("not kept", False, False),
        ("missing", True, False),
        ("expired", True, False),
        ("altered", True, True),
    ],
)
def test_evidence_may_be_let_go_missing_and_never_be_altered(release, state, shuts, shuts_if_not_required):
    release.index.append(Exhibit(run="", requirement="R-1", kind="trace", path="trace.zip", state=state))
    assert release.finish().against() == ({"evidence": ["R-1"]} if shuts else {})
    said = [check.message.partition(":")[0] for check in release.gate().reasons]
    assert said == ["Evidence is not as the run left it" if state == "altered" else "Evidence is missing"] * shuts
    assert list(release.against(require_evidence=False)) == ["evidence"] * shuts_if_not_required
