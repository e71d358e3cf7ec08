import json

import pytest
from governing import governed_project, refused
from reporting import rerun
from services import AWS, free_ports

from surveyor.blocks.shelves import Folder
from surveyor.core.config import load_config
from surveyor.core.errors import SurveyorError
from surveyor.flows.team.storing import unsent_runs


@pytest.fixture
def other(reported, tmp_path):
    project = governed_project(tmp_path / "other")
    for one in (reported, project):
        one.configure(team={"name": "shop", "store": {"url": str(tmp_path / "store")}})
    return project


def test_a_store_that_is_down_loses_nothing_and_an_upload_goes_on_where_it_broke_off(
    reported, other, tmp_path, monkeypatch
):
    for name, value in AWS.items():
        monkeypatch.setenv(name, value)
    before, (port,) = (reported.root / "surveyor.yaml").read_text(), free_ports(1)
    reported.configure(team={"store": {"url": "s3://evidence", "endpoint": f"http://127.0.0.1:{port}"}})
    with refused("store_unreachable"):
        reported.ask("store", "push")
    (reported.root / "surveyor.yaml").write_text(before)

    write, written = Folder.write, []

    def breaking(self, key, data):
        written.append(key)
        if len(written) == 20:
            raise SurveyorError("store_unreachable", "Gone.")
        write(self, key, data)

    monkeypatch.setattr(Folder, "write", breaking)
    with refused("store_unreachable"):
        reported.ask("store", "push")
    assert other.ask("store", "pull").fields["runs"] == []
    runs = [rerun(reported).id, reported.workspace.run_ids()[0]]
    assert [reported.ask("store", "push").fields["runs"] for _ in range(2)] == [runs, []]
    assert len(written) == len(set(written)) + 1
    assert other.ask("store", "pull").fields["runs"] == runs[::-1]
    assert other.workspace.latest_run() == reported.workspace.latest_run()
    assert other.ask("evidence", "--check").status == 0


def test_what_was_altered_in_the_store_is_not_fetched_and_no_link_is_uploaded(reported, other, tmp_path):
    (run,) = reported.workspace.run_ids()
    (reported.workspace.run_folder(run) / "notes.txt").symlink_to(reported.root / "surveyor.yaml")
    reported.ask("store", "push")
    files = json.loads((manifest := tmp_path / "store/runs/shop" / run).read_text())["files"]
    assert f"runs/{run}/notes.txt" not in files
    for name in ("../surveyor.yaml", "assets.json", f"runs/{run}/../../assets.json"):
        manifest.write_text(json.dumps({"files": {name: files[f"runs/{run}/run.json"]}}))
        with refused("store_damaged"):
            other.ask("store", "pull")
    manifest.write_text(json.dumps({"files": files}))
    (tmp_path / "store/objects" / files[f"runs/{run}/report.md"]).write_text("All is well")
    with refused("store_damaged"):
        other.ask("store", "pull")
    assert other.workspace.run_ids() == []


def test_a_clone_s_run_that_could_not_be_sent_goes_with_the_next_clone_s(reported, other, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    with refused("store_unreachable"), unsent_runs(reported.workspace, load_config(reported.root)):
        raise SurveyorError("store_unreachable", "Gone.")
    with unsent_runs(other.workspace, load_config(other.root)):
        assert other.ask("store", "push").fields["runs"] == reported.workspace.run_ids()
    assert [*tmp_path.glob("state/surveyor/unsent/*")] == []
