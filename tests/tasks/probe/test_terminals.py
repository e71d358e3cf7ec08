"""Real programs on a real pseudo-terminal."""

import shutil
import sys

import pytest
from depots import Sensed
from rig import quiet

from surveyor.core.config import load_config
from surveyor.tasks.probe import Sensing
from surveyor.tasks.probe.reduction import reduced

ASKING = "while True: print({{'hi': 'Hello', 'go': 'Gone'}}.get(line := input('> '), 'What?')); {}"
RAW = """\
import os, time, tty
tty.setraw(0); os.write(1, b'ready')
before = b''
while key := os.read(0, 1):
    if key == b'e' and b'\\r' in before: {}
    before += key
"""


def observed(tmp_path, code, *steps, **more):
    command = [sys.executable, "-S", "-c", code] if isinstance(code, str) else code
    return Sensed.of(tmp_path, {"terminal": {"command": command, "steps": steps, "patience": 20} | more}).observe()


def says(line):
    return {"expect": ">"}, {"type": line}, {"press": "Enter"}


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 shell")
def test_the_sqlite_shell_answers_and_survives_random_keys(tmp_path):
    steps = *says("select 6*7;"), {"expect": "42"}, {"press": "Ctrl+D"}, {"exit": 0}
    run = observed(tmp_path, ["sqlite3"], *steps, random_keys=40)
    assert [one.outcome for one in run.observations] == ["success", "success"]
    assert run.all_verified


def test_the_screen_is_what_an_emulator_makes_of_the_output(tmp_path):
    code = "import os; assert os.isatty(0); open('/dev/tty'); print('Total: 1\\x1b[1D\\x1b[31m2\\x1b[0m'); input()"
    assert observed(tmp_path, code, {"expect": "Total: 2"}).all_verified


@pytest.mark.parametrize(
    ("then", "steps", "outcome"),
    [
        ("pass", (*says("hi"), {"expect": "Hello"}), "success"),
        ("pass", (*says("ho"), {"expect": "Hello"}), "error"),
        ("pass", ({"expect": ">"}, {"type": "Welcome\r"}, {"expect": "Welcome"}), "unclassifiable"),
        ("pass", (*says("hi"), {"expect": "Hello"}, {"type": "go\r"}, {"expect": "Hello"}), "unclassifiable"),
        ("1 / 0", (*says("hi"), {"expect": "Bye"}), "error"),
        ("raise SystemExit(3)", (*says("hi"), {"exit": 0}), "error"),
        ("pass", (*says("hi"), {"exit": 0}), "timeout"),
    ],
)
def test_only_the_programs_own_answer_meets_an_expectation(tmp_path, then, steps, outcome):
    run = observed(tmp_path, ASKING.format(then), *steps, patience=20 if outcome == "success" else 1.5)
    assert [one.outcome for one in run.observations] == [outcome]
    assert "step 1," not in run.checks[0].reason


@pytest.mark.parametrize(
    ("script", "steps"),
    [
        ("sleep 30", [{"press": "y"}, {"expect": "y"}]),
        ("sleep 30", [{"type": "ok\r"}, {"type": "ok"}, {"type": "ay"}, {"expect": "okay"}]),
        ("echo ready; sleep 30", [{"expect": "ready"}, {"type": "save"}, {"press": "Enter"}]),
        ("echo 'Traceback (most recent call last):'; sleep 30", []),
    ],
)
def test_an_echo_unread_input_and_a_crash_on_the_screen_are_no_success(tmp_path, script, steps):
    assert not observed(tmp_path, ["sh", "-c", script], *steps, patience=0.7).all_verified


def test_a_secret_that_wraps_on_the_screen_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("STRIPE_KEY", "abcdefghij0123456789")
    run = observed(tmp_path, ["sh", "-c", 'printf "%110s%s\\n" Key: "$STRIPE_KEY"; cat'], {"expect": "Key:"})
    assert run.all_verified and "abcdefghij" not in run.model_dump_json()


def test_a_blank_screen_is_no_evidence(tmp_path):
    assert observed(tmp_path, ["cat"], {"type": "echoed"}, patience=0.2).checks[0].basis == "no_evidence"


@pytest.mark.parametrize(
    ("fault", "kind", "what"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        pytest.param("os.abort()", "crash", "SIGABRT", marks=pytest.mark.sweep),
        pytest.param("time.sleep(600)", "hang", "", marks=pytest.mark.sweep),
    ],
)
def test_random_keys_find_a_fault_and_reduce_it_to_the_two_that_matter(tmp_path, fault, kind, what):
    (program := tmp_path / "program.py").write_text(RAW.format(fault))
    run = observed(tmp_path, [sys.executable, "-S", "program.py"], {"expect": "ready"}, random_keys=60, patience=1.5)
    (reading,) = run.faults
    assert (reading.fault.kind, reading.fault.what, reading.fault.confirmed) == (kind, what, True)
    assert (reading.fault.pressed, run.checks[0].determination) == (["Enter", "e"], "failed")
    program.write_text(RAW.format("pass"))
    assert Sensing(load_config(tmp_path), [], quiet).replay(reading).outcome == "success"


def test_input_that_stays_unread_is_a_hang(tmp_path):
    (reading,) = observed(tmp_path, ["sh", "-c", "echo ready; sleep 600"], random_keys=1, patience=0.4).faults
    assert (reading.outcome, reading.fault.kind, reading.fault.pressed) == ("timeout", "hang", [])


@pytest.mark.sweep
def test_a_crash_that_does_not_come_again_is_not_held_against_it_and_is_no_pass(tmp_path):
    once = f"os.path.exists({str(tmp_path / 'seen')!r}) or [open({str(tmp_path / 'seen')!r}, 'w'), 1 / 0]"
    run = observed(tmp_path, RAW.format(once), {"expect": "ready"}, random_keys=60, budget=2)
    assert (run.checks[0].determination, run.checks[0].basis) == ("unverified", "flaky")
    assert not run.root_cause.symptoms


def test_reducing_keeps_only_what_is_needed():
    assert reduced(list(range(50)), lambda some: {3, 17, 40} <= {*some}, 60) == [3, 17, 40]
    assert reduced([1, 2], lambda some: True, 60) == []
