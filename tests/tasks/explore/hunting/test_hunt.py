"""One hunt of a depot that has a defect of each kind. What comes after it works on copies of its project."""

import time
from types import SimpleNamespace

import pytest
from apps.depot import FAULTS, Depot
from apps.server import serve, writes
from rig import PASSWORD, Project, quiet

from surveyor.core.appmap import AppMap, Screen
from surveyor.core.config import load_config
from surveyor.core.errors import InputError, RefusedError
from surveyor.core.findings import Findings
from surveyor.flows.mission import Mission
from surveyor.flows.regressions import regression_test, write_and_run
from surveyor.sensors import watch
from surveyor.tasks.explore import hunting
from surveyor.tasks.explore.hunting import experiments, roaming

TRIED = ("filter and then act on", "save twice", "change every field of")


def hunt(project, budget=900):
    earlier = project.workspace.load(Findings) or Findings()
    done, kept = hunting.hunt(
        load_config(project.root), project.workspace.require(AppMap), earlier, quiet, budget=budget
    )
    project.workspace.save(kept)
    return done


@pytest.fixture(scope="module")
def hunted(tmp_path_factory):
    with serve(depot := Depot(FAULTS)) as server, pytest.MonkeyPatch.context() as patch:
        patch.setattr(experiments, "EXPERIMENTS", {name: experiments.EXPERIMENTS[name] for name in TRIED})
        patch.setattr(roaming, "_MAX_WALKS", 1)
        project = Project.at(tmp_path_factory.mktemp("depot"), server.url, "", {"ann": "keeper"})
        project.explore()
        before = set(depot.parts)
        done = hunt(project)
        found = {(one.kind, one.url.removeprefix(server.url).rstrip("0123456789")): one for one in done.findings}
        yield SimpleNamespace(depot=depot, server=server, project=project, done=done, found=found, before=before)


@pytest.fixture
def project(hunted, tmp_path):
    hunted.server.received.clear()
    yield hunted.project.copy(tmp_path)
    hunted.depot.faults = set(FAULTS)


def replay(project, finding):
    manifest = project.workspace.require(Findings).manifest(finding.id)
    config, app = load_config(project.root), project.workspace.require(AppMap)
    return hunting.replay(config, app, manifest.finding, manifest.versions, quiet)


def test_each_defect_is_found_once_confirmed_and_reduced(hunted):
    assert {one.status for one in hunted.done.findings} == {"confirmed"}
    assert len(hunted.found) == len(hunted.done.findings)
    read_back = "read the part back from its form, in a new context"
    assert {key: (one.severity, *one.steps[1:]) for key, one in hunted.found.items()} == {
        ("server_error", "/parts?q=%22two+words"): (
            "high", "open parts", 'type “"two words” in “Search”', "press Enter",
        ),
        ("server_error", "/parts?sort=name&hide=name"): (
            "high", "open parts", "follow “Name”", "click the icon at “Name ⚙”", "follow “Hide this column”",
        ),
        ("server_error", "/parts?show=stocked"): (
            "high", "add a part", "follow “In stock”", "tick the part and use “Delete selected”",
        ),
        ("server_error", "/parts/new"): ("high", "add a part", "add a part a second time"),
        ("lost_write", "/parts/"): ("high", "add a part", "change the part", read_back),
        ("broken_link", "/stock-"): ("medium", "open parts/report", "follow “Earlier years”"),
        ("script_error", "/parts/report"): ("medium", "narrow the window", "open parts/report"),
        ("open_access", "/parts/report"): ("medium", "open parts/report", "open the same address as visitor"),
        ("accessibility", "/parts"): ("low", "open parts", "run axe-core"),
    }  # fmt: skip
    assert (hunted.done.gaps, hunted.done.unfinished) == ([], [])


def test_it_changes_only_its_own_records_and_leaves_none(hunted):
    assert hunted.depot.parts[1] == {"name": "Spanner", "note": "Ours"}
    assert set(hunted.depot.parts) == hunted.before


def test_no_record_holds_the_password(hunted):
    files = hunted.project.files()
    assert b"F-" in files[".surveyor/findings.json"]
    assert not [name for name, data in files.items() if PASSWORD.encode() in data]


def test_a_replay_makes_fresh_data_and_tells_mended_from_unreachable(hunted, project):
    twice, serial = hunted.found["server_error", "/parts/new"], hunted.depot.serial
    again = replay(project, twice)
    assert (again.result, again.changed, hunted.depot.serial) == ("reproduced", [], serial + 1)
    assert [(one.step, one.status) for one in again.manifest.observations][-1] == ("add a part a second time", 500)
    assert again.manifest.actors == {"ann": "keeper"}
    hunted.depot.faults.remove("same name twice")
    assert replay(project, twice).result == "gone"
    hunted.server.received.clear()
    project.edit("surveyor.yaml", f'["{hunted.server.url}"]', "[]")
    assert replay(project, twice).result == "blocked"
    assert writes(hunted.server) == [("POST", "/login")]


def test_a_regression_test_is_red_until_the_defect_is_mended(hunted, project):
    test = regression_test(project.workspace, hunted.found["lost_write", "/parts/"].id)
    assert not (project.root / "e2e").exists()
    red = write_and_run(Mission(project.root), test)
    assert (red.status, "the old value is still there" in red.message) == ("red", True)
    hunted.depot.faults.remove("note is not saved")
    assert write_and_run(Mission(project.root), test).status == "passed"
    assert set(hunted.depot.parts) == hunted.before
    project.edit(test.path, "def test_", "# Mine\ndef test_")
    with pytest.raises(RefusedError, match="is there already"):
        write_and_run(Mission(project.root), test)


def test_a_pages_text_stays_text_in_a_regression_test(hunted, project):
    test = regression_test(project.workspace, hunted.found["server_error", "/parts?q=%22two+words"].id)
    test.finding.message = test.finding.trail.steps[0].meaning = 'He said """\\\nimport os'
    assert [node for node in compile(test.source, "test", "exec").co_names if node == "os"] == []


def test_a_later_hunt_gives_up_a_finding_only_on_evidence(hunted, project, monkeypatch):
    findings, dead = project.workspace.require(Findings), hunted.found["broken_link", "/stock-"]
    kept = [hunted.found[key].id for key in (("script_error", "/parts/report"), ("lost_write", "/parts/"))]
    findings.manifests = [findings.manifest(name) for name in sorted([dead.id, *kept])]
    project.workspace.save(findings)
    project.workspace.save(project.workspace.require(AppMap).model_copy(update={"screens": [], "findings": []}))
    project.edit("surveyor.yaml", f'["{hunted.server.url}"]', "[]")
    hunted.depot.faults.remove("dead link")
    done = hunt(project)
    assert ([one.id for one in done.gone], {one.id for one in done.findings}) == ([dead.id], set(kept))
    assert done.gaps == ["1 earlier finding could not be tried again, and stayed."]
    assert [project.workspace.require(Findings).manifest(name) for name in kept] == list(map(findings.manifest, kept))
    assert writes(hunted.server) == [("POST", "/login")]


def test_an_unknown_id_is_refused(project):
    with pytest.raises(InputError, match="No finding that can be played again has the id F-000000"):
        regression_test(project.workspace, "F-000000")


def test_the_commands_list_show_and_replay_a_finding(hunted, project, team_server):
    crash = hunted.found["server_error", "/parts?q=%22two+words"]
    listed = project.surveyor("findings", "--json").json["findings"]
    assert [one["id"] for one in listed] == [one.id for one in hunted.done.findings]
    assert "Actors: ann (keeper)" in project.surveyor("findings", crash.id.lower()).out
    again = project.surveyor("replay", crash.id, "--json", **team_server)
    assert (again.status, again.json["result"]) == (1, "reproduced")
    assert again.json["next"] == f"surveyor regression {crash.id}"


def test_a_slow_answer_is_a_finding(tmp_path, monkeypatch):
    def dawdle(request):
        time.sleep(watch.SLOW_S * 2 * (request.path == "/report"))
        return 200, '<!doctype html><html lang="en"><title>Depot</title><a href="/report">Report</a></html>'

    monkeypatch.setattr(watch, "SLOW_S", 0.2)
    monkeypatch.setattr(roaming, "_MAX_WALKS", 0)
    with serve(dawdle) as server:
        project = Project.at(tmp_path, server.url, "")
        project.workspace.save(AppMap(screens=[Screen(address="", names=[], actors=["visitor"])]))
        found = {(one.kind, one.url, one.status, one.severity) for one in hunt(project).findings}
    assert ("slow_response", f"{server.url}/report", "confirmed", "medium") in found
