import pytest
from apps.bazaar import SESSION, Bazaar, endless
from apps.server import serve, writes
from rig import PASSWORD, Project, quiet

from surveyor.core.appmap import AppMap, Screen
from surveyor.core.charters import Charter
from surveyor.flows.background import background_of
from surveyor.flows.mission import Mission
from surveyor.sensors.support.secrecy import spellings
from surveyor.tasks.explore.charters import run_live

CRITERIA = ["A clerk can add an order with a title.", "A clerk can delete an order.", "A clerk can add a supplier."]


def explored(project, **charter):
    charter = Charter(name="test", mission="Look around", **{"area": "Orders", "slow_after_ms": 60_000} | charter)
    return run_live(project.workspace, charter, background_of(Mission(project.root)), quiet)


def pages(server):
    return [*dict.fromkeys(path for _, path in server.received)]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with serve(Bazaar(PASSWORD)) as server:
        project = Project.at(tmp_path_factory.mktemp("shop"), server.url, "", {"ann": "clerk"})
        project.workspace.save(AppMap(screens=[Screen(address="suppliers/", names=["Suppliers"], actors=["ann"])]))
        server.map = project.files()[".surveyor/appmap.json"]
        server.session = explored(project, risks=["Refunds are paid twice"], actors=["ann"], criteria=CRITERIA)
        server.project = project
    return server


def test_only_the_area_is_explored_and_its_risk_comes_first(shop):
    assert not {"/suppliers/", "/office/"} & set(pages(shop))
    assert [path for path in pages(shop) if path.startswith("/orders/")][:2] == ["/orders/", "/orders/refunds"]
    assert {path for _, path in writes(shop)} == {"/login", "/orders/new"}
    assert shop.project.files()[".surveyor/appmap.json"] == shop.map


def test_each_type_of_observation_is_made_and_each_fault_is_named_once(shop):
    assert all(shop.session.counts.values())
    assert [(one.severity, one.category, one.key) for one in shop.session.anomalies] == [
        ("high", "unexpected-state", "GET /api/rates"),
        ("high", "unexpected-state", "GET /orders/totals"),
        ("medium", "broken-link", "GET /orders/old"),
        ("medium", "console-error", "undefinedTotal is not defined"),
        ("low", "auth-mismatch", "GET /orders/audit"),
        ("low", "console-error", "no rates for visit=[secret]"),
    ]
    folder = shop.project.workspace.run_folder(shop.session.id)
    assert all((folder / anomaly.screenshot).is_file() for anomaly in shop.session.anomalies)
    assert any("cdn.invalid" in gap for gap in shop.session.gaps)


def test_coverage_follows_what_was_done(shop):
    assert [one.status for one in shop.session.coverage] == ["observed", "partial", "unobserved"]
    shown = shop.session.observations[shop.session.coverage[0].shown_by[0].observation - 1]
    assert (shown.actor, shown.method, shown.url) == ("ann", "POST", f"{shop.url}/orders/new")
    assert shop.project.workspace.latest_run() is None


def test_no_secret_reaches_a_file(shop):
    written = b"".join(path.read_bytes() for path in shop.project.workspace.root.rglob("*") if path.is_file())
    assert [secret for secret in (*spellings(PASSWORD), SESSION, "t0k3n") if secret.encode() in written] == []


def test_an_area_behind_another_page_is_found_without_a_map(tmp_path):
    with serve(Bazaar(faulty=False)) as server:
        session = explored(Project.at(tmp_path, server.url, ""), area="Coupons", criteria=["The coupons are listed."])
    assert (session.reached, session.coverage[0].status, writes(server)) == (True, "observed", [])


def test_a_page_that_the_map_has_as_private_and_that_opens_for_a_visitor_is_critical(tmp_path):
    with serve(Bazaar()) as server:
        project = Project.at(tmp_path, server.url, "", allow_writes=[])
        project.workspace.save(AppMap(screens=[Screen(address="office/coupons/", names=[], actors=[], private=True)]))
        (anomaly,) = explored(project, area="Coupons").anomalies
    assert (anomaly.severity, anomaly.category, anomaly.actors) == ("critical", "auth-mismatch", ["visitor"])


def test_the_time_box_ends_an_endless_area(tmp_path):
    with serve(endless) as server:
        session = explored(Project.at(tmp_path, server.url, "", allow_writes=[]), minutes=0.03)
    assert not session.complete
    assert "The time box ended before the area was explored." in session.gaps
    assert len(server.received) < 20  # Each takes a tenth of a second, and the crawl alone would allow 45.
