"""How a run is shared out, and what becomes of a share when its worker or the store fails."""

import json
from contextlib import nullcontext

import pytest
from governing import refused
from services import narrowed

from surveyor.blocks import EvidenceStore
from surveyor.blocks.shelves import Folder
from surveyor.core.config import load_config
from surveyor.core.errors import SurveyorError
from surveyor.flows.team import splitting
from surveyor.flows.team.orders import receipts_of
from surveyor.flows.team.share import run_share
from surveyor.sensors.support.steps import Job
from surveyor.tasks.engine.sharing import durations, split

FOREIGN = """\
from support.writes import Intent

def test_it(scene):
    olivia = scene.actor("olivia")
    olivia.open("projects/1")
    with scene.when("a task is added"), scene.writes.acting(Intent(page=olivia.page.url, mutating=True, foreign=True)):
        olivia.page.get_by_label("Title").fill("Only once")
        olivia.page.get_by_role("button", name="Add task").click()
"""


def test_shares_are_balanced_by_past_duration_and_keep_their_order(verified):
    seconds = {"a": 1, "b": 2, "c": 10, "d": 3, "e": 4}
    assert split("abcde", 2, seconds) == [["c"], ["a", "b", "d", "e"]]
    assert split("abnew", 9, {}) == [[one] for one in "abnew"]
    assert len(measured := durations(verified.workspace.runs())) == 9 and all(measured.values())


class Crew:
    """Does with each share what a test says, at once."""

    def __init__(self, work, ends=True):
        self.work, self.ends, self.orders, self.given_up = work, ends, [], []

    def start(self, order, sha256):
        self.orders.append((order, sha256))
        self.work(order, sha256)
        return self

    def has_ended(self):
        return self.ends

    def give_up(self, why):
        self.given_up.append(why)


@pytest.fixture
def office(project, tmp_path, monkeypatch):
    project.configure(team={"store": {"url": str(tmp_path / "store")}, "wait_seconds": 0.2, "lost_seconds": 2})
    project.configure(receipts={"ephemeral": True})
    (project.root / "e2e/test_foreign.py").write_text(FOREIGN)
    project.store = EvidenceStore(url=str(tmp_path / "store")).open()
    monkeypatch.setattr(splitting, "_POLL_S", 0.05)

    def run(crew, *tests):
        monkeypatch.setattr(splitting, "crew_for", lambda *_: nullcontext(crew))
        jobs = {f"e2e/test_{name}.py::test_it": [Job()] for name in tests}
        return [
            (one.status, one.message)
            for one in splitting.Split(1, "pool")(project.root, load_config(project.root), jobs)
        ]

    project.split = run
    return project


def test_a_share_that_is_lost_every_time_or_never_taken_is_not_green(office):
    crew = Crew(lambda *_: None)
    assert office.split(crew, "a") == [("unreachable", "its worker was lost")]
    assert len(crew.orders) == splitting.TRIES
    crew = Crew(lambda *_: None, ends=False)
    assert office.split(crew, "a") == [("unreachable", "no worker took it within 0.2 s")]
    run_share.fn(*crew.orders[0], "", str(office.root))  # A worker that comes late finds it taken.
    assert not office.store.shelf.has(f"orders/{crew.orders[0][0]}/beat")


def test_only_the_test_that_had_begun_a_write_is_left_in_doubt(office):
    def work(order, _):
        office.store.claim(f"orders/{order}/taken", "worker")
        if len(crew.orders) == 1:
            office.store.claim(f"orders/{order}/1.fence", "worker")

    crew = Crew(work)
    assert [status for status, _ in office.split(crew, "a", "b", "c")] == ["in_doubt", "unreachable", "unreachable"]


def test_a_worker_that_was_given_up_sends_no_such_write(office, board):
    def work(order, sha256):
        if len(crew.orders) == 1:
            office.store.claim(f"orders/{order}/0.fence", "the run")
            run_share.fn(order, sha256, "", str(office.root))

    office.split(crew := Crew(work), "foreign")
    assert ("GET", "/projects/1") in board.received and ("POST", "/projects/1/tasks") not in board.received


def test_a_doubt_that_one_worker_left_holds_the_write_back_on_another(office, board):
    config = load_config(office.root)
    receipts_of(config).claim(f"POST {board.url}/projects/1/tasks", "POST /projects/1/tasks").settle("unknown")
    (receipt,) = receipts_of(config).folder.glob("*.json")
    office.store.shelf.write(
        f"doubts/{board.url[7:].replace('.', '-').replace(':', '-')}/{receipt.name}", receipt.read_bytes()
    )
    receipt.unlink()
    ((status, message),) = office.split(Crew(lambda *given: run_share.fn(*given, "", str(office.root))), "foreign")
    assert status == "in_doubt" and "earlier try" in message, message
    assert ("POST", "/projects/1/tasks") not in board.received


def test_in_a_job_that_keeps_no_receipt_a_worker_sends_no_such_write_either(office, board, monkeypatch):
    monkeypatch.setenv("CI", "true")
    office.configure(receipts={})
    ((status, message),) = office.split(Crew(lambda *given: run_share.fn(*given, "", str(office.root))), "foreign")
    assert status == "blocked" and "receipts.store" in message and ("POST", "/projects/1/tasks") not in board.received


def test_a_worker_takes_no_permission_from_the_run(office, tmp_path):
    worker = office.copy(tmp_path / "worker")
    worker.configure(target=json.loads((worker.root / "surveyor.yaml").read_text())["target"] | {"allow_writes": []})

    def work(order, sha256):
        with refused("worker_differs"):
            run_share.fn(order, sha256, "", str(worker.root))

    ((status, message),) = office.split(Crew(work), "foreign")
    assert status == "unreachable" and "differs from the run's in target" in message


def test_a_worker_on_another_machine_tests_no_loopback_of_its_own(office, monkeypatch):
    monkeypatch.setattr(splitting, "this_machine", lambda: "another")

    def work(order, sha256):
        with refused("worker_differs"):
            run_share.fn(order, sha256, "", str(office.root))

    assert "loopback" in office.split(Crew(work), "foreign")[0][1]


def test_a_store_that_lets_two_claim_one_thing_or_is_no_folder_is_refused(office, tmp_path, monkeypatch):
    with refused("store_unreachable"):
        EvidenceStore(url=str(office.root / "surveyor.yaml")).open().shelf.read("key")
    monkeypatch.setattr(Folder, "create", Folder.write)
    with refused("store_unreachable"):
        office.split(Crew(None), "a")


def test_with_the_store_gone_nobody_knows_what_a_worker_did(office, monkeypatch):
    def down(*_):
        raise SurveyorError("store_unreachable", "Gone.")

    crew = Crew(lambda *_: [monkeypatch.setattr(Folder, name, down) for name in ("names", "create")])
    assert [status for status, _ in office.split(crew, "a")] == ["in_doubt"]
    with refused("store_unreachable"):
        office.split(crew, "a")


@pytest.mark.parametrize("over", ["here", pytest.param("dask", marks=pytest.mark.sweep)])
def test_a_task_runner_gives_the_single_run_s_verdicts(project, board, team_server, tmp_path, over):
    board.faults.add("any name goes")
    narrowed(project, "B-1", "B-6").configure(team={"store": {"url": str(tmp_path / "store")}})
    done = project.surveyor("run", "--shares", "2", "--over", over, "--json", **team_server)
    assert done.verdicts == {"B-1": "verified", "B-6": "failed"} and "2 shares" in done.err
    assert project.workspace.latest_run().requirements[1].outcome.again == "red"
    assert project.ask("evidence", "--check").status == 0
