"""A sensor from another package, installed as packages are."""

import sys

import pytest
from depots import Sensed

from surveyor.core.errors import SurveyorError
from surveyor.interfaces.replies import of_run
from surveyor.sensors.extensions import register


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(source, name="queue"):
        (info := tmp_path / "site/gauges-1.0.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: gauges\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[surveyor.sensors]\n{name} = gauges:observe\n")
        (info.parent / "gauges.py").write_text(source)
        monkeypatch.syspath_prepend(info.parent)
        monkeypatch.setenv("PYTHONPATH", str(info.parent))

    yield install
    sys.modules.pop("gauges", None)


def test_its_observation_has_a_verdict_and_counts_towards_a_diagnosis(install, tmp_path):
    install(
        "def observe(options, component):\n    print('noise')\n"
        "    yield {'outcome': 'error', 'summary': f\"{component} at {options['port']}\", 'errno': 'ENOSPC'}"
    )
    run = Sensed.of(
        tmp_path, {"command": ["cp", "surveyor.yaml", "/dev/full"], "sensors": {"queue": {"port": 7}}}
    ).observe()
    assert (run.checks[1].id, run.checks[1].determination, run.checks[1].reason) == (
        "target.queue",
        "failed",
        "Target at 7.",
    )
    assert [one.failure_class for one in run.root_cause.diagnoses] == ["resource_exhaustion"]


@pytest.mark.parametrize(
    "body",
    ["raise OSError(28, 'full')", "__import__('os').abort()", "return {'outcome': 'fine', 'summary': 'x'}"],
)
def test_one_that_crashes_is_surveyors_trouble_and_not_the_targets_fault(install, tmp_path, body):
    install(f"def observe():\n    {body}")
    run = (project := Sensed.of(tmp_path, {"command": ["git", "--version"], "sensors": {"queue": None}})).observe()
    assert [one.determination for one in run.checks] == ["verified", "unverified"]
    assert not (run.root_cause.diagnoses or run.root_cause.symptoms)
    reply = of_run(run, project.workspace)
    assert (reply.status, reply.fields["error"]["code"], len(reply.fields["checks"])) == (4, "sensor_crashed", 2)


def test_one_that_reports_nothing_verifies_nothing(install, tmp_path):
    install("def observe():\n    return []")
    assert Sensed.of(tmp_path, {"sensors": {"queue": {}}}).observe().checks[0].basis == "no_evidence"


@pytest.mark.parametrize(
    ("source", "name", "code", "said"),
    [
        ("def observe(): ...", "other", "unknown_sensor", "Installed: other"),
        ("def observe(target): ...", "queue", "sensor_invalid", "from gauges, takes the argument “target”"),
        ("def observe(**url): ...", "queue", "sensor_invalid", "takes the argument"),
        ("async def observe(): ...", "queue", "sensor_invalid", "plain function"),
        ("import no_such_module", "queue", "sensor_invalid", "ModuleNotFoundError"),
        ("def observe(): ...", "api", "sensor_invalid", "no built-in sensor has"),
    ],
)
def test_it_is_checked_when_it_registers(install, source, name, code, said):
    install(source, name)
    with pytest.raises(SurveyorError) as refusal:
        register("api" if name == "api" else "queue")
    assert (refusal.value.code, said in refusal.value.message) == (code, True), refusal.value.message
