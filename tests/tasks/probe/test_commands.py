"""The smoke check of a command, with real programs."""

import sys

import psutil
import pytest
from depots import Sensed

from surveyor.core.readings import Fault, Reading
from surveyor.tasks.engine.checks import compose


def python(code):
    return [sys.executable, "-S", "-c", code]


def observed(tmp_path, command, **more):
    run = Sensed.of(tmp_path, {"command": command} | more).observe()
    (reading,), (check,) = run.observations, run.checks
    assert run.all_verified == (check.determination == "verified")
    return reading, check


@pytest.mark.parametrize(
    ("command", "more", "outcome", "determination"),
    [
        (["git", "--version"], {}, "success", "verified"),
        (["true"], {}, "empty", "unverified"),
        (["echo", " "], {}, "empty", "unverified"),
        (["true"], {"silent": True}, "declared_empty", "verified"),
        (["echo", "oh"], {"silent": True}, "unclassifiable", "unverified"),
        (["false"], {"silent": True}, "error", "failed"),
        (python("print('All is well'); raise SystemExit(3)"), {}, "error", "failed"),
        (
            python("import traceback\ntry: 1/0\nexcept Exception: traceback.print_exc()"),
            {},
            "unclassifiable",
            "unverified",
        ),
        (["sleep", "600"], {"command_timeout": 0.2}, "timeout", "failed"),
        (["yes"], {}, "unclassifiable", "unverified"),
        (["cat"], {}, "empty", "unverified"),
        (["no-such-program"], {}, "failed_to_start", "unverified"),
    ],
)
def test_an_exit_status_is_not_a_verdict(tmp_path, command, more, outcome, determination):
    reading, check = observed(tmp_path, command, **more)
    assert (reading.outcome, check.determination) == (outcome, determination)


def test_no_shell_reads_the_words(tmp_path):
    reading, _ = observed(tmp_path, ["echo", "$(touch made); *"])
    assert reading.evidence == ["Output: $(touch made); *"]
    assert not (tmp_path / "made").exists()


def test_binary_output_is_counted_and_not_kept(tmp_path):
    reading, _ = observed(tmp_path, python("import sys; sys.stdout.buffer.write(bytes(range(256)) * 9)"))
    assert reading.evidence == ["Output: (2,304 bytes that are not text)"]


def test_children_are_ended_even_if_they_leave_the_group_or_clear_their_variables(tmp_path):
    ways = "{}, {'start_new_session': True}, {'env': {}}"
    code = f"from subprocess import Popen\nfor way in ({ways}): print(Popen(['/bin/sleep', '600'], **way).pid)"
    reading, check = observed(tmp_path, python(code))
    pids = [int(word) for word in reading.evidence[0].split()[1:]]
    alive = [pid for pid in pids if psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE]
    assert (len(pids), alive, check.determination) == (3, [], "verified")
    assert "3 processes" in reading.evidence[1]


def test_a_secret_that_it_prints_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "t0ps3cret-value")
    monkeypatch.setenv("DATABASE", "db://app:t0ps3cret@host")
    reading, _ = observed(tmp_path, ["sh", "-c", "echo bad $DEPLOY_TOKEN $DATABASE; exit 1"])
    assert "t0ps3cret" not in reading.model_dump_json()
    assert reading.signs.words == "bad [secret] db://app:[secret]@host"


def reading(outcome, **more):
    return Reading(sensor="s", component="c", subject="", outcome=outcome, summary="", **more)


SEEN_ONCE = reading("error", fault=Fault(id="S-1", kind="crash", what=""))


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        ([], ("unverified", "not_run")),
        ([reading("success"), reading("declared_empty")], ("verified", "evidence")),
        ([reading("success"), reading("empty")], ("unverified", "no_evidence")),
        ([reading("success"), SEEN_ONCE], ("unverified", "flaky")),
        ([reading("success"), reading("failed_to_start")], ("unverified", "blocked")),
        ([reading("empty"), reading("unclassifiable", in_doubt=True)], ("indeterminate", "in_doubt")),
        ([reading("unclassifiable", in_doubt=True), reading("error")], ("failed", "fault")),
    ],
)
def test_observations_compose_with_the_worst_first(readings, expected):
    assert compose(readings)[:2] == expected
