"""The API sensor, against a real service."""

import json
from types import SimpleNamespace

import pytest
from breakages import World
from depots import TOKENS, Sensed, depot_in
from rig import quiet

from surveyor.core.config import load_config
from surveyor.core.errors import InputError
from surveyor.sensors.support.calling import Client
from surveyor.sensors.support.receipts import Receipts
from surveyor.sensors.support.secrecy import Secrets
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.trouble import Blocked
from surveyor.tasks.ingest import load_contracts
from surveyor.tasks.probe import Sensing, require_usable
from surveyor.tasks.probe.fitting import harmless, mark


@pytest.fixture
def depot(tmp_path):
    with depot_in(tmp_path) as running:
        yield running


def project_of(depot, **options):
    return Sensed.of(depot.home.parent / "project", depot.api(**options))


def writes(depot):
    return [line for line in depot.requests if not line.startswith("GET")]


def receipts_of(project):
    return Receipts(Settings.of(load_config(project.root).model_dump())).all()


def test_a_sound_api_is_verified_and_only_samples_are_changed_each_with_a_receipt(depot):
    run = (project := project_of(depot, parameters={"id": 1})).observe()
    assert (run.checks[0].determination, run.faults) == ("verified", [])
    assert "8 of 8 operations" in run.checks[0].reason
    assert {line.split()[0] for line in writes(depot)} == {"POST", "PATCH", "DELETE"}
    assert "GET /api/notes/1" in depot.requests
    assert not [line for line in writes(depot) if line.endswith("/1")]
    assert sorted(one.act for one in receipts_of(project)) == sorted(writes(depot))
    assert TOKENS["DEPOT_TOKEN"] not in run.model_dump_json()


def test_without_allow_writes_it_only_reads(depot):
    run = project_of(depot, writes=False, exclude=["* /audit"]).observe()
    assert (writes(depot), "GET /api/audit" in depot.requests) == ([], False)
    assert "3 operations left alone: allow_writes does not name the API." in run.observations[-1].evidence


@pytest.mark.parametrize(("writable", "method", "address"), [(False, "POST", "/notes"), (True, "DELETE", "/notes/1")])
def test_the_client_itself_writes_only_where_it_may_and_to_what_it_owns(depot, writable, method, address):
    """A test can be edited, so the planner's refusal is not enough."""
    settings = Settings.of(load_config(project_of(depot, writes=writable).root).model_dump())
    with pytest.raises(Blocked):
        Client(settings, "target", "", Secrets()).send("ann", method, address, b'{"title": "a"}')
    assert not (depot.home / "requests.log").exists()


def test_a_creation_that_names_the_id_of_a_record_is_not_sent(depot):
    client = Client(Settings.of(load_config(project_of(depot).root).model_dump()), "target", "", Secrets())
    for key in ("id", "noteId"):
        with pytest.raises(Blocked):
            client.send("ann", "POST", "/notes", json.dumps({key: 1, "title": "a"}).encode(), creates=True)
    assert writes(depot) == []
    assert client.send("ann", "POST", "/notes", b'{"id": 900, "owner_id": 1, "title": "a"}', creates=True).status == 201


def test_what_is_open_to_all_does_not_show_that_a_token_is_good(depot):
    contract = json.loads((file := depot.home / "openapi.json").read_text())
    file.write_text(json.dumps({key: value for key, value in contract.items() if key != "security"}))
    depot.issue_tokens(expires=0)
    assert project_of(depot, writes=False).observe().checks[0].basis == "blocked"


def test_stateful_faults_are_found_reduced_and_replayed(depot):
    depot.edit("service.py", '        store("drop", key)\n', "")
    depot.edit("service.py", 'note | {"title": sent["title"]})', 'note | {"title": sent["title"]}) | {"id": "x"}')
    run = (project := project_of(depot)).observe()
    found = {one.fault.kind: [request.method for request in one.fault.requests] for one in run.faults}
    assert found == {"deleted_record_served": ["POST", "DELETE"], "contract_violation": ["POST", "PATCH"]}
    assert all(one.fault.confirmed for one in run.faults)
    depot.edit("service.py", ' | {"id": "x"}', "")
    sensing = Sensing(config := load_config(project.root), load_contracts(config, live=False), quiet)
    again = {one.fault.kind: sensing.replay(one).outcome for one in run.faults}
    assert again == {"deleted_record_served": "error", "contract_violation": "success"}


def test_a_write_that_gets_no_answer_is_in_doubt_and_nothing_more_is_written(depot):
    depot.edit(
        "service.py",
        "            status, document =",
        "            if self.command == 'POST':\n                return None\n            status, document =",
    )
    run = (project := project_of(depot)).observe()
    assert (run.checks[0].determination, writes(depot)) == ("indeterminate", ["POST /api/notes"])
    assert [one.in_doubt for one in receipts_of(project)] == [True]


def test_an_api_that_answers_nothing_but_not_found_is_no_evidence(depot):
    assert project_of(depot, writes=False, url=f"{depot.url}/elsewhere").observe().checks[0].basis == "no_evidence"


def test_a_refused_token_says_nothing_about_the_api(depot):
    depot.issue_tokens(expires=0)
    check = project_of(depot, writes=False).observe().checks[0]
    assert (check.determination, check.basis) == ("unverified", "blocked")


def test_a_published_contract_is_kept_for_when_the_api_is_down(depot):
    (project := project_of(depot, writes=False)).plan()
    depot.stop("service")
    assert project.observe().observations[0].signs.errno == "ECONNREFUSED"


@pytest.mark.sweep
def test_the_browsers_traffic_is_held_against_the_contract(depot, tmp_path):
    project = World(depot, tmp_path / "project").with_a_page_test(**depot.api(writes=False, exclude=["* /health"]))
    assert {one.id: one.determination for one in project.observe().checks}["target.traffic"] == "verified"
    depot.edit("service.py", '"status": "ok", ', "")
    run = project.observe()
    assert [one.id for one in run.verdicts if one.determination != "verified"] == ["target.traffic"]


def test_no_generated_address_leads_anywhere():
    given = {"hook": ["http://10.0.0.1/x"], "to": "a@b.com", "n": 1}
    assert harmless(given) == {"hook": ["https://example.invalid/"], "to": "a@example.invalid", "n": 1}


def test_every_text_that_could_name_a_record_is_marked():
    body = {"id": 1, "name": "extra", "username": "bob", "size": 3, "colour": "red"}
    mark(case := SimpleNamespace(method="POST", path="/users", body=body), "svqmarker", ["id", "size"])
    assert case.body.pop("id") > 10**9
    assert case.body == {"name": "svqmarker", "username": "svqmarker", "size": 3}


def contract(schema, **operation):
    answers = {"200": {"description": "", "content": {"application/json": {"schema": schema}}}}
    paths = {"/a": {"get": {"responses": answers} | operation}}
    return json.dumps({"openapi": "3.0.3", "info": {"title": "", "version": "1"}, "paths": paths})


def loaded(root, **api):
    Sensed.of(root, {"api": {"url": "http://127.0.0.1:9/"} | api})
    (found,) = load_contracts(load_config(root), live=True)
    require_usable(found, root)
    return found


def test_the_contract_that_ingest_finds_is_used_with_the_files_that_it_refers_to(tmp_path):
    (tmp_path / "openapi.json").write_text(contract({"$ref": "parts.yaml#/Thing"}))
    (tmp_path / "parts.yaml").write_text("Thing: {type: object, properties: {next: {$ref: '#/Thing'}}}")
    assert "parts.yaml" not in json.dumps(loaded(tmp_path).document)


@pytest.mark.parametrize(
    ("text", "api", "said"),
    [
        ("{", {"contract": "api.json"}, "broken or cut short"),
        ("{}", {"contract": "api.json"}, "it is no contract"),
        ("{}", {"contract": "other.json"}, "No such file"),
        ("{}", {}, "no OpenAPI document"),
        ("{}", {"contract": "http://127.0.0.1:10/openapi.json"}, "own origin"),
        ('{"openapi": "3.0.3", "paths": {}}', {}, "lists no operation"),
        (contract({"$ref": "#/nothing"}), {}, "nothing stands there"),
        (contract({"$ref": "http://127.0.0.1:10/thing.json"}), {}, "never fetched"),
        (contract({}, parameters="all"), {}, "Invalid `parameters`"),
        (contract({"type": 5}), {}, "Invalid Schema Object"),
    ],
)
def test_an_invalid_contract_is_a_coded_error(tmp_path, text, api, said):
    (tmp_path / "api.json").write_text(text)
    with pytest.raises(InputError) as refusal:
        loaded(tmp_path, **api)
    assert (refusal.value.code, said in refusal.value.message) == ("contract_invalid", True), refusal.value.message
