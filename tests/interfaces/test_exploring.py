import json

import httpx
import pytest
from rig import Project

from surveyor.core.charters import Charters
from surveyor.core.errors import SurveyorError
from surveyor.interfaces import exploring

CHARTER = ".surveyor/charters/orders.yaml"
REQUIREMENTS = "## Orders\n- S-1: A user can add an order.\n## Stock\n- S-2: A user can see the stock.\n"


@pytest.fixture
def shop(tmp_path):
    project = Project.at(tmp_path, "http://127.0.0.1:9", REQUIREMENTS, allow_writes=[])
    exploring.new_charter(tmp_path, "Orders", ("Totals: wrong",), ())
    return project


def test_a_recording_is_read_in_a_flow_that_leaves_an_artifact(shop, team_server):
    entry = {"startedDateTime": "2031-01-01T10:00:00Z", "_resourceType": "document"}
    entry |= {"request": {"method": "GET", "url": "https://a.test/orders"}, "response": {"status": 500}}
    (shop.root / "a.har").write_text(json.dumps({"log": {"entries": [entry]}}))
    done = shop.surveyor("charter", "run", "orders", "--from", "a.har", "--json", **team_server)
    assert (done.status, done.json["anomalies"][0]["category"]) == (1, "unexpected-state")
    assert [(one["requirement"], one["status"]) for one in done.json["coverage"]] == [("S-1", "unobserved")]
    artifact = httpx.get(f"{team_server['PREFECT_API_URL']}/artifacts/surveyor-charter/latest", trust_env=False).json()
    assert artifact["data"] == (shop.root / done.json["report"]["markdown"]).read_text()
    listed = exploring.list_charters(shop.root)
    assert listed.fields["charters"][0]["last_session"].startswith("0 of 1 criteria observed")
    assert listed.next == "surveyor charter new Stock"
    assert len(exploring.list_ideas(shop.root, "S-1").fields["ideas"]) == 1


def test_cleaning_needs_allow_writes(shop):
    done = shop.surveyor("clean", "--dry-run", "--json")
    assert (done.status, done.code) == (3, "writes_not_allowed")


def test_a_charter_reads_the_same_when_saved_on_windows(shop):
    charters, path = Charters(shop.workspace), shop.root / CHARTER
    before = charters.load("orders")
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert charters.load("orders") == before
    assert before.risks[0] == "Totals: wrong"


@pytest.mark.parametrize(
    ("old", "new", "code", "cause"),
    [
        ("risks:\n", "risk:\n", "charter_invalid", "Did you mean risks"),
        ("minutes: 5.0", "minutes: 0", "charter_invalid", "minutes: Input should be greater than 0"),
        ("area: Orders", "area: Orders\narea: Stock", "charter_invalid", "area is given twice"),
        ("version: 1", "version: 2", "record_too_new", "newer Surveyor"),
        ("- visitor", "- nobody", "unknown_actor", "The actors are visitor"),
    ],
)
def test_a_bad_edit_is_named(shop, old, new, code, cause):
    shop.edit(CHARTER, old, new)
    with pytest.raises(SurveyorError, match=cause) as refusal:
        exploring.run_charter(shop.root, "orders", None, "")
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("chosen", "code"), [({}, "charter_exists"), ({"name": "../up"}, "bad_usage"), ({"minutes": -1}, "bad_usage")]
)
def test_a_new_charter_overwrites_nothing_and_stays_in_its_folder(shop, chosen, code):
    before = shop.files()
    with pytest.raises(SurveyorError) as refusal:
        exploring.new_charter(shop.root, "Orders", (), (), **chosen)
    assert (refusal.value.code, shop.files()) == (code, before)
