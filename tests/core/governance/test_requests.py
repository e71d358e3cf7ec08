import os
import stat
from datetime import timedelta

import pytest
from governing import LEAD, ME, NOTE, refused

from surveyor.core.governance import requests as store
from surveyor.core.governance.plans import Plan
from surveyor.core.governance.requests import KEPT, Decision, Requests, closed
from surveyor.core.workspace import Workspace

MOMENT = timedelta(microseconds=1)


@pytest.fixture
def requests(tmp_path):
    return Requests(Workspace(tmp_path))


def ask(requests, *needs, shows=""):
    return requests.add(ME, Plan(intent=NOTE, levels=["safe-write"], shows=[shows]), list(needs), 60)


def approved(requests):
    """The approval outlasts the request's own time by a day."""
    request = ask(requests, "safe-write")
    ends = request.expires + timedelta(days=1)
    return requests.decide(Decision(request=request.id, digest=request.digest, approved=True, by=LEAD, expires=ends))


def test_a_request_runs_and_is_then_done_or_lost_and_is_never_ready_again(requests):
    name = (request := ask(requests)).id
    with requests.using(request, "audit"):
        assert requests.load(name).state == "running"
    assert requests.load(name).state == "done"
    (requests.folder(name) / "end.json").unlink()
    assert requests.load(name).state == "lost"


def test_a_request_that_is_running_cannot_be_started(requests):
    with requests.using(request := ask(requests), "audit"), refused("request_used"), requests.using(request, "other"):
        pass


@pytest.mark.parametrize(("late", "state"), [(-MOMENT, "ready"), (timedelta(), "expired")])
def test_an_approval_holds_until_its_own_end(requests, monkeypatch, late, state):
    request = approved(requests)
    monkeypatch.setattr(store, "now", lambda: request.decision.expires + late)
    assert requests.load(request.id).state == state


@pytest.mark.parametrize(("late", "is_kept"), [(timedelta(), True), (MOMENT, False)])
def test_old_requests_are_forgotten_unless_they_are_running(requests, monkeypatch, late, is_kept):
    old, running = approved(requests), ask(requests)
    monkeypatch.setattr(store, "now", lambda: old.decision.expires + KEPT + late)
    with requests.using(running, "audit"):
        new = ask(requests, shows="another")
    assert {one.id for one in requests.all()} == {running.id, new.id, *[old.id] * is_kept}


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ("held", "approval_needed"),
        ("expired", "request_expired"),
        ("rejected", "request_rejected"),
        ("ready", "request_decided"),
        ("lost", "request_used"),
    ],
)
def test_each_state_is_refused_in_its_own_way(requests, state, code):
    error = closed((request := ask(requests)).model_copy(update={"state": state}))
    assert (error.code, error.details) == (code, {"request": request.id})


def test_a_request_that_is_not_there_or_not_whole_is_named(requests):
    with refused("unknown_request"):
        requests.load("0" * 10)
    (requests.folder(name := ask(requests).id) / "asking.json").write_text("{")
    with refused("request_edited") as caught:
        requests.load(name)
    assert caught.value.details == {"request": name}


def test_a_decision_is_whole_on_disk_before_it_counts_and_is_never_committed(requests, monkeypatch):
    fsync, forced = os.fsync, []
    folder = requests.folder(ask(requests, "safe-write").id)
    folder.chmod(0o771)

    def syncing(handle):
        found = os.fstat(handle)
        is_beside = found.st_ino in [path.stat().st_ino for path in folder.iterdir()]
        forced.append((found.st_size, is_beside, (folder / "decision.json").exists()))
        fsync(handle)

    monkeypatch.setattr(os, "fsync", syncing)
    approved(requests)
    written = (folder / "decision.json").stat()
    assert (forced[-1], stat.S_IMODE(written.st_mode)) == ((written.st_size, True, False), 0o660)
    assert (requests.root / ".gitignore").read_text() == "*\n"


def test_an_edited_request_is_left_out_of_the_list_and_a_newer_releases_is_not_passed_over(requests):
    file = requests.folder(ask(requests).id) / "asking.json"
    file.write_text('{"version": 1}')
    assert requests.all() == []
    file.write_text('{"version": 2}')
    with refused("record_too_new"):
        requests.all()


def test_an_old_request_that_cannot_be_removed_holds_up_no_new_one(requests, tmp_path, monkeypatch):
    folder = requests.folder((old := ask(requests)).id)
    folder.symlink_to(folder.rename(tmp_path / "elsewhere"))
    monkeypatch.setattr(store, "now", lambda: old.expires + KEPT + MOMENT)
    assert ask(requests).state == "ready"
