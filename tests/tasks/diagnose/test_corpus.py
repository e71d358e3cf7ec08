"""The root-cause corpus. CI plays a few of its cases, and `make sweep` the rest."""

from typing import get_args

import pytest
from breakages import CASES, CLASSES, development, held_out, said_by  # noqa: F401  Cases register as they are imported.

from surveyor.core.findings import Finding
from surveyor.core.readings import Reading, Signs, Suppression
from surveyor.tasks.diagnose import root_cause
from surveyor.tasks.diagnose.classification import table

IN_CI = (
    "remove_the_executable",
    "stop_the_database",
    "expire_the_token_with_no_dependency_declared",
    "exhaust_the_file_descriptors_of_the_tool",
    "raise_an_exception_that_sounds_like_a_contract",
    "ambiguity_in_one_component_hides_nothing_in_another",
    "one_sensor_finds_many_faults",
    "two_sensors_against_one",
)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.sweep] * (name not in IN_CI)) for name in CASES]
)
def test_what_is_due_is_said_and_nothing_else(name, tmp_path):
    cause = (case := CASES[name]).play(tmp_path)
    assert said_by(cause) == case.labels
    assert sorted((one.upstream, one.downstream) for one in cause.propagation) == sorted(case.notes)
    assert all(one.calibration.sensors >= 2 for one in cause.diagnoses)


def test_the_corpus_covers_every_class_and_every_rule():
    labels = {label for case in CASES.values() for label in case.labels.values()}
    assert labels == {*CLASSES, *get_args(Suppression)}
    assert {rule["class"] for rule in table("rules")} == {*table("classes")} == {*CLASSES}


def failed(sensor, url="", **signs):
    return Reading(
        sensor=sensor, component="target", subject="", outcome="error", summary="", signs=Signs(**signs), url=url
    )


def finding(kind, *also):
    return Finding(id="F-1", kind=kind, severity="high", url="http://a/x", steps=[], message="", also=also)


CRASHES = [failed("http", "http://a/x", http=500), failed("command", signal="SIGSEGV")]


@pytest.mark.parametrize(
    ("readings", "findings", "said"),
    [
        (CRASHES, [finding("server_error")], "component_failure_surface"),
        (CRASHES, [finding("lost_write")], "conflicting_finding"),
        (CRASHES, [finding("server_error", "http://a/y")], "partly_observed"),
        (CRASHES[1:], [finding("server_error")], "unobserved_finding"),
        ([failed("browser", http=500), failed("traffic", http=500)], [], "one_sensor"),
        (
            [failed("a", http=401, words="timed out"), failed("b", errno="EACCES", words="no space left on device")],
            [],
            "auth_or_permission",
        ),
    ],
)
def test_findings_and_shared_instruments_earn_nothing_and_structure_comes_first(readings, findings, said):
    assert said_by(root_cause(readings, findings, {})) == {"target": said}
