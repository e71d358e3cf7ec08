"""The store, with real processes where a process matters."""

import fcntl
import json
import os
import signal
import stat
import subprocess
import sys
from contextlib import suppress

import pytest

from surveyor.sensors.support import receipts as module
from surveyor.sensors.support.receipts import NotDurable, Receipts, Spent, Unsettled
from surveyor.sensors.support.settings import Settings

CLAIMER = """
import sys
from surveyor.sensors.support.receipts import Receipts, Spent
from surveyor.sensors.support.settings import Settings
receipts = Receipts(Settings.of({"target": {"url": "http://127.0.0.1:1"}, "project": sys.argv[1]}))
print("ready", flush=True)
sys.stdin.readline()
won = []
for key in sys.argv[3:]:
    try:
        won.append((key, receipts.claim(key, "pay", once=sys.argv[2] == "once")))
    except Spent:
        pass
print(*(key for key, _ in won), flush=True)
sys.stdin.readline()
"""


def store(project, **receipts):
    return Receipts(Settings.of({"target": {"url": "http://127.0.0.1:1"}, "project": project, "receipts": receipts}))


def claimer(project, *arguments):
    command = [sys.executable, "-c", CLAIMER, str(project), *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)


def claimed(*processes):
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write("\n")
    return [key for process in processes for key in process.stdout.readline().split()]


def test_of_racing_processes_one_wins_each_claim(tmp_path):
    keys = [str(number) for number in range(40)]
    with claimer(tmp_path, "once", *keys) as one, claimer(tmp_path, "once", *keys) as other:
        assert sorted(claimed(one, other)) == sorted(keys)


def test_a_live_process_raises_no_doubt_and_a_killed_one_does(tmp_path):
    receipts = store(tmp_path)
    with claimer(tmp_path, "often", "k") as process:
        claimed(process)
        assert [one.state for one in receipts.all()] == ["attempting"]
        receipts.claim("k", "pay").settle("applied")
        process.send_signal(signal.SIGKILL)
    (doubt,) = receipts.in_doubt()
    with pytest.raises(Unsettled, match=f"surveyor receipts --supersede {doubt.id} --reason"):
        receipts.claim("k", "pay")
    receipts.claim("another", "pay").settle("applied")


@pytest.mark.parametrize(("state", "refusal"), [("applied", Spent), ("unknown", Unsettled)])
def test_an_act_done_once_is_not_done_again_unless_it_failed(tmp_path, state, refusal):
    receipts = store(tmp_path)
    receipts.claim("k", "pay", once=True).settle("failed")
    (claim := receipts.claim("k", "pay", once=True)).settle(state)
    claim.settle("failed")
    for once in (True, False):
        with pytest.raises(refusal) as refused:
            receipts.claim("k", "pay", once=once)
    assert receipts.under("k") == [refused.value.receipt] == [claim.receipt]


@pytest.mark.parametrize(
    "content",
    [
        *("", "[]", '{"version": 1, "state": "done"}', '{"version": 2, "state": "failed"}', '{"version": 1}', "\udcff"),
        '{"version": 1, "state": "unknown", "incidental": "no"}',
    ],
)
def test_a_receipt_that_is_not_understood_is_unknown_until_superseded_and_both_remain(tmp_path, content):
    receipts = store(tmp_path)
    receipts.claim("k", "pay", once=True).settle("applied")
    (path,) = receipts.folder.glob("*.json")
    path.write_text(content, errors="surrogateescape")
    with pytest.raises(Unsettled) as refused:
        receipts.claim("k", "pay")
    receipts.supersede(name := refused.value.receipt.id, "It is not there")
    receipts.claim("k", "pay").settle("applied")
    kept = {(one.superseded, one.supersedes, one.in_doubt) for one in receipts.all()}
    assert kept == {(True, "", False), (False, name, False), (False, "", False)}
    with pytest.raises(LookupError):
        receipts.supersede(name, "Again")


def test_only_settled_receipts_are_pruned(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "KEPT", 2)
    receipts = store(tmp_path)
    receipts.claim("a", "doubtful").settle("unknown")
    receipts.claim("b", "once", once=True).settle("applied")
    for _ in range(5):
        receipts.claim("c", "usual").settle("applied")
    receipts.prune()
    assert sorted(one.act for one in receipts.all()) == ["doubtful", "once", "usual", "usual"]


def test_the_folder_ignores_itself_and_holds_no_key_and_reading_makes_none(tmp_path):
    receipts = store(tmp_path)
    assert (receipts.all(), list(tmp_path.iterdir())) == ([], [])
    receipts.claim("open sesame", "pay").settle("unknown")
    (path,) = receipts.folder.glob("*.json")
    assert json.loads(path.read_text())["version"] == 1
    assert "sesame" not in path.name + path.read_text()
    assert (tmp_path / ".surveyor/receipts/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize(
    ("ci", "setting", "allowed"),
    [
        ("true", {}, False),
        ("true", {"store": "../kept"}, False),
        ("true", {"store": "../../kept"}, True),
        ("true", {"ephemeral": True}, True),
        ("false", {}, True),
        ("0", {}, True),
    ],
)
def test_under_ci_a_foreign_write_needs_a_place_for_its_receipt(tmp_path, monkeypatch, ci, setting, allowed):
    monkeypatch.setattr(module.os, "environ", {"CI": ci})
    (tmp_path / "checkout/.git").mkdir(parents=True)
    (project := tmp_path / "checkout/project").mkdir()
    receipts = store(project, **setting)
    receipts.claim("own", "make a sample").settle("applied")
    if allowed:
        receipts.claim("k", "pay", foreign=True).settle("applied")
    else:
        with pytest.raises(NotDurable, match=r"receipts\.ephemeral"):
            receipts.claim("k", "pay", foreign=True)
    assert len(receipts.all()) == 1 + allowed


def test_an_act_that_is_under_way_blocks_only_one_that_may_happen_once(tmp_path):
    receipts = store(tmp_path)
    claim = receipts.claim("k", "pay")
    receipts.claim("k", "pay").settle("applied")
    with pytest.raises(Spent, match="under way"):
        receipts.claim("k", "pay", once=True)
    assert ([(one.state, one.detail) for one in receipts.under("k")], receipts.in_doubt()) == ([("attempting", "")], [])
    claim.settle("failed", "it was refused")
    assert (receipts.under("k"), "it was refused" in [one.detail for one in receipts.all()]) == ([], True)


def test_a_claim_has_the_folder_to_itself_and_readers_share_it(tmp_path, monkeypatch):
    receipts, read, let_in = store(tmp_path), module._read, []

    def reading(path):
        for who, kind in (("reader", fcntl.LOCK_SH), ("writer", fcntl.LOCK_EX)):
            with (receipts.folder / "lock").open() as lock, suppress(BlockingIOError):
                fcntl.flock(lock, kind | fcntl.LOCK_NB)
                let_in.append(who)
        return read(path)

    claim = receipts.claim("k", "pay")
    monkeypatch.setattr(module, "_read", reading)
    receipts.claim("k", "pay").settle("applied")
    assert let_in == []
    receipts.under("k"), receipts.in_doubt()
    claim.settle("applied")
    assert let_in == ["reader"] * 2


def test_what_can_block_an_act_is_forced_to_disk_with_its_name(tmp_path, monkeypatch):
    receipts, fsync, forced = store(tmp_path), os.fsync, []

    def syncing(handle):
        found = os.fstat(handle)
        forced.append("name" if stat.S_ISDIR(found.st_mode) else "content" if found.st_size else "nothing")
        fsync(handle)

    monkeypatch.setattr(os, "fsync", syncing)
    close, closed = os.close, []
    monkeypatch.setattr(os, "close", lambda handle: closed.append(close(handle)))
    receipts.claim("a", "pay").settle("applied")
    assert forced == ["content", "name"]
    receipts.claim("b", "pay").settle("unknown")
    receipts.supersede(receipts.in_doubt()[0].id, "It is not there")
    (claim := receipts.claim("c", "pay")).cut_off()
    claim.cut_off(), claim.settle("unknown")
    assert (forced, len(closed)) == (["content", "name"] * 6, 6)


def test_a_write_whose_receipt_does_not_reach_the_disk_is_not_claimed(tmp_path, monkeypatch):
    def failing(handle):
        raise OSError

    monkeypatch.setattr(os, "fsync", failing)
    with pytest.raises(OSError):
        (receipts := store(tmp_path)).claim("k", "pay")
    receipts.prune()
    assert sorted(path.name for path in receipts.folder.iterdir()) == [".gitignore", "lock", "settled"]


def test_superseding_lifts_the_one_doubt_that_is_named_and_keeps_the_reason(tmp_path, monkeypatch):
    receipts = store(tmp_path)
    for key in "abc":
        receipts.claim(key, key, markers=["svqaaaaaaaa"]).settle("unknown")
    (done := receipts.claim("d", "d", once=True)).settle("applied")
    with pytest.raises(LookupError):
        receipts.supersede(done.receipt.id, "Do it again")
    first, *others = receipts.in_doubt()
    monkeypatch.setattr(module, "_now", lambda: "later")
    decisions = [receipts.supersede(one.id, "It is not there") for one in reversed(others)]
    assert receipts.in_doubt() == [first]
    assert [(one.at, one.detail, one.markers) for one in decisions] == [("later", "It is not there", [])] * 2


@pytest.mark.parametrize(("markers", "site", "is_checkable"), [("m", "", True), ("", "", False), ("m", "other", False)])
def test_only_a_marker_can_be_looked_for_and_only_where_it_was_sent(tmp_path, markers, site, is_checkable):
    (claim := store(tmp_path).claim("k", "pay", markers=markers)).settle("unknown")
    assert claim.receipt.is_checkable_at(site or claim.receipt.target) == is_checkable


def test_a_check_settles_a_doubt_only_by_seeing_the_write_and_overrules_no_person(tmp_path):
    receipts = store(tmp_path)
    for key in "ab":
        receipts.claim(key, key, markers=["svqaaaaaaaa"]).settle("unknown")
    first, second = receipts.in_doubt()
    receipts.supersede(second.id, "It is not there")
    receipts.conclude(first, ""), receipts.conclude(second, "")
    assert [(one.id, one.checked) for one in receipts.in_doubt()] == [(first.id, True)]
    found = receipts.conclude(first, "the list shows it")
    assert (found.state, found.detail, found.is_checkable_at(found.target)) == ("applied", "the list shows it", False)
    assert (receipts.in_doubt(), found in receipts.all()) == ([], True)


def test_a_pages_own_write_is_not_held_back_and_leaves_no_doubt_if_its_process_dies(tmp_path):
    receipts = store(tmp_path)
    receipts.claim("k", "pay").settle("unknown")
    dead, alive, cut = (receipts.claim(key, key, incidental=key != "cut") for key in ("k", "alive", "cut"))
    cut.cut_off()
    dead._held.close(), cut._held.close()
    receipts.claim("cut", "cut", once=True).settle("failed")
    receipts.prune()
    assert ([one.act for one in receipts.in_doubt()], len(receipts.under("k")), receipts.under("cut")) == (
        ["pay"],
        1,
        [],
    )
    assert receipts.under("alive") == [alive.receipt]


def test_cutting_off_changes_nothing_that_is_settled(tmp_path):
    (claim := (receipts := store(tmp_path)).claim("k", "pay")).settle("unknown")
    claim.cut_off()
    assert len(receipts.in_doubt()) == 1


def test_a_file_of_no_known_name_is_in_doubt_and_a_damaged_one_that_was_settled_is_not(tmp_path):
    receipts = store(tmp_path)
    receipts.claim("k", "pay").settle("applied")
    assert not receipts.all()[0].incidental
    for path in (*receipts.folder.glob("settled/*.json"), receipts.folder / "notes.json"):
        path.write_text("")
    assert [one.id for one in receipts.all() if one.in_doubt] == ["notes"]


def test_a_store_elsewhere_gets_a_private_folder_of_its_own(tmp_path):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept/other.json").write_text("{}")
    receipts = store(tmp_path, store="kept")
    assert (receipts.in_doubt(), receipts.under("k"), receipts.folder.exists()) == ([], [], False)
    receipts.claim("k", "pay").settle("applied")
    folder = tmp_path / "kept/surveyor-receipts"
    assert (len(receipts.all()), stat.S_IMODE(folder.stat().st_mode)) == (1, 0o700)


def test_a_key_may_hold_any_bytes_and_a_receipt_that_was_deleted_meanwhile_is_still_settled(tmp_path):
    claim = (receipts := store(tmp_path)).claim("\udcff", "pay")
    next(receipts.folder.glob("*.json")).unlink()
    claim.settle("applied")
    assert receipts.all() == [claim.receipt]
