import json
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
from governing import ME, commit, refused
from reporting import SHORTFALLS, rerun, turned_red, verdict_of, waivers
from rig import Project

from surveyor.core.assets import Assets
from surveyor.core.errors import SurveyorError
from surveyor.core.files import write_text
from surveyor.core.governance.actions import Intent
from surveyor.core.history import Snapshot
from surveyor.core.workspace import MAX_RUNS
from surveyor.flows.governing import governed


@pytest.fixture
def ready(reported):
    """Its gate is open, so that each test shows its own cause to be enough to shut it."""
    reported.configure(gate={"waivers": waivers()})
    assert reasons(reported) == {}
    return reported


def reasons(project):
    reply = project.ask("gate")
    found = {}
    for check in (one for one in reply.fields["checks"] if not one["held"]):
        found[check["name"]] = f"{found.get(check['name'], '')} {check['message']}".strip()
    assert (reply.status, reply.fields["open"]) == (int(bool(found)), not found)
    return found


def run_file(project):
    return project.workspace.run_folder(project.workspace.run_ids()[-1]) / "run.json"


def test_by_default_everything_must_be_verified(reported):
    assert reasons(reported) == {
        "failed": "1 failed requirement: B-3; none may stand.",
        "verified": "5 of 8 requirements verified (62.5%); 100% are required.",
        "high_risk": "3 of 4 high-risk requirements verified (75%); 100% are required.",
        "findings": "1 serious finding: variant-project-after-revocation; none may stand.",
    }


@pytest.mark.parametrize(("share", "shut"), [(62.5, set()), ("62.5%", set()), (62.51, {"verified"})])
def test_thresholds_are_held_to_exactly(reported, share, shut):
    reported.configure(gate={"min_verified": share, "min_verified_high_risk": 75, "max_failed": 1, "max_findings": 1})
    assert set(reasons(reported)) == shut


def test_no_run_shuts_it_and_so_does_one_in_another_environment(ready, monkeypatch):
    ready.configure(environments={"staging": {"url": "http://127.0.0.1:9/"}})
    monkeypatch.setenv("SURVEYOR_ENV", "staging")
    assert reasons(ready) == {"run": "Nothing has been run in the environment staging."}
    monkeypatch.delenv("SURVEYOR_ENV")
    shutil.rmtree(ready.workspace.root / "runs")
    assert reasons(ready) == {"run": "Nothing has been run."}


def test_a_partial_run_shuts_it_although_a_full_one_came_before(ready):
    rerun(ready, lambda run: run.only.append("B-1"))
    assert reasons(ready) == {"complete": "The run was partial: it covered only B-1."}


@pytest.mark.parametrize(("hours", "said"), [(-25, "more than 24 hours old"), (1, "in the future")])
def test_a_run_of_another_time_is_stale(ready, hours, said):
    rerun(ready, lambda run: setattr(run, "started", datetime.now(UTC) + timedelta(hours=hours)))
    assert said in reasons(ready)["fresh"]


@pytest.mark.parametrize(
    ("path", "old", "new", "check", "said"),
    [
        ("requirements.md", "can sign in", "can sign out", "fresh", "the wording or the test of B-1"),
        ("requirements.md", "- B-1: The owner can sign in.\n", "", "fresh", "B-1"),
        ("requirements.md", "- B-8", "- B-9: The owner can add a task.\n- B-8", "complete", "no verdict on B-9"),
        ("e2e/test_b_5.py", "def test_", "def test_not_", "fresh", "the wording or the test of B-5"),
        ("surveyor.yaml", '"role": "member"', '"role": "owner"', "fresh", "a change in the actors"),
        ("surveyor.yaml", '"url": "http://', '"url": "https://', "fresh", "a change in the target"),
    ],
)
def test_a_change_in_what_the_run_rested_on_shuts_it(ready, path, old, new, check, said):
    ready.edit(path, old, new)
    assert said in reasons(ready)[check]


def write(project, text, *names):
    for name in names:
        write_text(project.root / name, text)


def test_a_change_in_the_checkout_makes_it_stale_unless_it_is_unrelated(ready):
    ready.configure(gate={"waivers": waivers(), "unrelated": ["*.txt"]})
    write(ready, "one", *(names := ("app.py", "NOTES.txt", ".env", "other/.surveyor/assets.json")))
    commit(ready)
    rerun(ready)
    write(ready, "two", *names[1:])
    assert reasons(ready) == {}
    write(ready, "two", "app.py")
    assert reasons(ready) == {"fresh": "The run is stale: there is a change in app.py."}


def test_what_was_run_and_then_committed_is_fresh_in_a_shallow_clone(ready, tmp_path):
    ready.configure(gate={"waivers": waivers(), "require_evidence": False})
    write(ready, "one", "app.py", "old.py")
    commit(ready)
    write(ready, "two", "app.py", "new.py")
    (ready.root / "old.py").unlink()
    rerun(ready)
    commit(ready)
    subprocess.run(["git", "clone", "-q", "--depth=1", ready.root.as_uri(), tmp_path / "clone"], check=True)
    clone = Project(tmp_path / "clone")
    assert reasons(clone) == {}
    write(clone, "three", "app.py")
    assert reasons(clone) == {"fresh": "The run is stale: there is a change in the checkout."}


def test_an_untracked_file_may_grow_but_not_be_left_behind(ready):
    commit(ready)
    write(ready, "one", "forgotten.py", "run.log")
    rerun(ready)
    write(ready, "more", "run.log", "gate.json")
    assert reasons(ready) == {}
    (ready.root / "forgotten.py").unlink()
    assert reasons(ready) == {"fresh": "The run is stale: there is a change in forgotten.py."}


def test_a_submodule_counts_by_its_own_content(ready):
    write(inner := Project(ready.root / "app"), "one", "code.py")
    for project in (inner, ready):
        commit(project)
    write(inner, "two", "code.py")
    rerun(ready)
    assert reasons(ready) == {}
    write(inner, "three", "code.py")
    assert reasons(ready) == {"fresh": "The run is stale: there is a change in app."}


def test_a_checkout_that_git_cannot_read_or_that_is_gone_is_not_taken_for_unchanged(ready):
    commit(ready)
    rerun(ready)
    (ready.root / ".git/HEAD").write_text("nonsense")
    assert reasons(ready)["records"].startswith("Git cannot say")
    shutil.rmtree(ready.root / ".git")
    assert reasons(ready) == {"fresh": "The run is stale: there is a change in the checkout."}


def test_a_defect_is_not_mended_by_its_test_being_blocked(reported):
    def block(run):
        run.findings = []
        for verdict in (verdict_of(run, SHORTFALLS[0]), verdict_of(run, SHORTFALLS[3])):
            verdict.determination, verdict.basis, verdict.outcome.status = "unverified", "blocked", "lost"

    limits = {"min_verified": 0, "min_verified_high_risk": 0}
    reported.configure(gate={"waivers": waivers("B-3", even_if_failed=False), **limits})
    rerun(reported, block)
    found = reasons(reported)
    assert (list(found), "B-3, which failed when last put" in found["failed"]) == (["failed", "findings"], True)


def test_a_test_that_has_gained_steps_since_is_a_change(ready):
    assets = ready.workspace.require(Assets)
    next(one for one in assets.assets if one.requirement == "B-5").proofs[0].write = 99
    ready.workspace.save(assets)
    assert "the test of B-5 has changed" in reasons(ready)["fresh"]


def test_no_waiver_reaches_an_invariant(ready):
    invariant = {"id": "INV-1", "title": "Outsiders stay out", "check": "zara cannot see any project"}
    write(ready, json.dumps({"version": 1, "invariants": [invariant]}), "usecases.yaml")
    ready.configure(gate={"waivers": waivers("INV-1", *SHORTFALLS)})
    assert ready.ask("gate").fields["waivers"][0]["state"] == "protected"
    assert "declared" in reasons(ready)


@pytest.mark.parametrize("pattern", ["!", "[z-a]"])
def test_a_pattern_that_is_none_is_refused_before_any_run(reported, pattern):
    reported.configure(gate={"unrelated": [pattern]})
    with refused("config_invalid"):
        reported.ask("gate")


def test_a_later_run_that_crashed_or_was_deleted_is_not_stood_in_for(ready):
    later = rerun(ready)
    shutil.rmtree(ready.workspace.run_folder(later.id))
    assert reasons(ready) == {"fresh": f"Run {later.id} came later, and is not the one that was judged."}
    rerun(ready)
    with refused("target_unreachable"), governed(ready.workspace, ME, Intent.of("run", {})):
        raise SurveyorError("target_unreachable", "Nobody answers.")
    assert "A later `run` has left no result" in reasons(ready)["fresh"]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text.replace('"determination": "failed"', '"determination": "verified"'), "has been edited"),
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: json.dumps({k: v for k, v in json.loads(text).items() if k != "seal"}), "has no seal"),
    ],
)
def test_a_damaged_or_edited_run_is_named(ready, spoil, said):
    (file := run_file(ready)).write_text(spoil(file.read_text()))
    assert said in (message := reasons(ready)["records"])
    assert file.parent.name in message


def test_line_ends_and_indents_are_no_edit(ready):
    text = json.dumps(json.loads((file := run_file(ready)).read_text()), indent=4)
    file.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert reasons(ready) == {}


def test_a_record_that_was_sealed_anew_is_not_the_one_that_was_reported(ready):
    (run := ready.workspace.latest_run()).seed += 1
    ready.workspace.save(run, run.id)
    assert "is not the record that was reported" in reasons(ready)["records"]


@pytest.mark.parametrize("name", ["B-3", "B-8"])
def test_a_verdict_is_worked_out_again_from_what_its_test_saw(reported, name):
    def forge(run):
        verdict = verdict_of(run, name)
        verdict.determination, verdict.basis = "verified", "evidence"

    reported.configure(gate={"waivers": waivers(*(one for one in SHORTFALLS if one != name))})
    rerun(reported, forge)
    found = reasons(reported)
    assert f"the verdict on {name} does not follow" in found["records"]
    assert found["verified"] == "5 of 8 requirements verified (62.5%), and 2 waived; 100% of the rest are required."


def test_a_damaged_snapshot_is_named_since_it_might_hide_a_regression(ready):
    (snapshot,) = ready.workspace.root.glob("history/*.json")
    rerun(ready)
    ready.edit(snapshot, '"B-1": "verified', '"B-1": "failed')
    assert f"history/{snapshot.name} has been edited" in reasons(ready)["records"]


def test_a_regression_does_not_clear_by_running_twice(ready):
    ready.configure(gate={"waivers": waivers(), "max_failed": 1, "min_verified": 50, "min_verified_high_risk": 0})
    for _ in range(2):
        run = rerun(ready, turned_red("B-5"))
    for number in range(MAX_RUNS):  # Nor by any number of runs elsewhere.
        ready.workspace.save(
            Snapshot(id=f"{run.id}{number}", started=run.started, environment="dev"), f"{run.id}{number}"
        )
    assert reasons(ready) == {"regressions": "1 regression: B-5; none may stand."}


def test_missing_evidence_shuts_it_unless_that_is_allowed_and_altered_evidence_always(ready):
    first, second, *_ = sorted(run_file(ready).parent.rglob("*.jpg"))
    first.unlink()
    assert reasons(ready)["evidence"].startswith("Evidence is missing: 1 file")
    ready.configure(gate={"waivers": waivers(), "require_evidence": False})
    assert reasons(ready) == {}
    second.write_bytes(b"another picture")
    assert reasons(ready)["evidence"].startswith("Evidence is not as the run left it: 1 file")


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({"until": str(datetime.now(UTC).date() + timedelta(days=1))}, "applied"),
        ({"until": str(datetime.now(UTC).date() - timedelta(days=1))}, "expired"),
        ({"even_if_failed": False}, "failed"),
        ({"id": "B-1"}, "unneeded"),
        ({"id": "B-33"}, "unknown"),
    ],
)
def test_a_waiver_holds_for_its_own_id_and_time(reported, change, state):
    reported.configure(gate={"waivers": [*waivers("B-3", **change), *waivers(*SHORTFALLS[1:])]})
    fields = reported.ask("gate").fields
    assert (fields["waivers"][0]["state"], fields["open"]) == (state, state == "applied")


def test_a_waiver_holds_on_its_last_day(reported):
    reported.configure(gate={"waivers": waivers(until=str(today := datetime.now(UTC).date()))})
    assert reported.ask("gate").fields["open"] or datetime.now(UTC).date() > today


@pytest.mark.parametrize("change", [{"owner": " "}, {"reason": ""}, {"until": "soon"}, {"until": 20300101}])
def test_a_waiver_needs_an_owner_a_reason_and_a_date(reported, change):
    reported.configure(gate={"waivers": waivers("B-3", **change)})
    with refused("config_invalid") as caught:
        reported.ask("gate")
    assert f"gate.waivers.0.{next(iter(change))}" in caught.value.message


def test_waiving_everything_opens_nothing(reported):
    names = [f"B-{number}" for number in range(1, 9)]
    reported.configure(gate={"waivers": waivers(*names, SHORTFALLS[-1])})
    rerun(reported, lambda run: [turned_red(one.id)(run) for one in run.requirements if one.outcome])
    assert reasons(reported) == {"verified": "Nothing is verified."}
