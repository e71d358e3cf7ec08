"""docs/assessing.md: the mirror, on a real PostgreSQL."""

import json
import socket
import time

import psycopg
import pytest
from apps.postgres import postgres
from assessing import ALL_VOICES, REASON, Desk, grade
from rig import PASSWORD

URL = "SURVEYOR_MIRROR_URL"
WRITING = [
    (["start", "shop", "--lens", "ui"], None),
    (["predict", "--churn", "0"], None),
    (["survey"], [{"id": "'); DROP TABLE surveyor_assessment_events; -- é %s"}]),
    (["appraise"], [grade("'); DROP TABLE surveyor_assessment_events; -- é %s")]),
    (["deliberate"], ALL_VOICES),
    (["revise"], []),
    (["judge"], None),
    (["decide", "--stop", "--reason", REASON], None),
]


@pytest.fixture(scope="module")
def server():
    with postgres(PASSWORD) as url:
        yield url


@pytest.fixture
def database(server, monkeypatch):
    monkeypatch.setenv(URL, server)
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute("DROP TABLE IF EXISTS surveyor_assessment_events")
        yield connection


@pytest.fixture
def silent(monkeypatch):
    """It takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv(URL, f"postgresql://app:not-for-records@127.0.0.1:{listener.getsockname()[1]}/none")
        yield listener


def desk_with(folder, mode, seconds=60):
    config = f"version: 1\ntarget: {{url: 'http://127.0.0.1:9'}}\nassess: {{mirror: {mode}, mirror_seconds: {seconds}}}"
    (folder / "surveyor.yaml").write_text(config)
    return Desk(folder)


def rows(database):
    return database.execute("SELECT entry FROM surveyor_assessment_events ORDER BY number").fetchall()


def lines(desk):
    return [(json.loads(line),) for line in desk.ledger.read_text().splitlines()]


def was_called(listener):
    listener.setblocking(False)
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def test_each_line_of_a_ledger_is_a_row(tmp_path, database):
    desk = Desk(tmp_path)
    for arguments, given in WRITING:
        desk.do(*arguments, given=given)
    assert rows(database) == lines(desk)
    query = "SELECT number, name, kind, author, hash, at IS NOT NULL, assessment FROM surveyor_assessment_events"
    (first,), (last,) = lines(desk)[0], lines(desk)[-1]
    row = (8, "shop", "decide", last["by"], last["hash"], True, first["event"]["id"])
    assert database.execute(f"{query} ORDER BY number DESC").fetchone() == row


def test_off_never_connects(tmp_path, silent, monkeypatch):
    desk_with(tmp_path, "off", 0.2).up_to("survey")
    (tmp_path / "surveyor.yaml").unlink()
    monkeypatch.setenv("SURVEYOR_MIRROR", "off")
    Desk(tmp_path).do("abort", "--reason", "No")
    assert not was_called(silent)
    monkeypatch.setenv("SURVEYOR_MIRROR", "maybe")
    Desk(tmp_path).refused(2, "config_invalid", "start", "other", "--lens", "ui")


def test_auto_carries_on_when_the_database_hangs_or_is_dead_and_catches_up(
    tmp_path, database, server, silent, monkeypatch, caplog
):
    desk = desk_with(tmp_path, "auto", 0.2)
    desk.do("start", "shop", "--lens", "ui")
    assert (was_called(silent), "did not answer within 0.2 seconds" in caplog.text) == (True, True)
    silent.close()
    desk_with(tmp_path, "auto").do("predict", "--churn", "0")
    assert ("no connection was made" in caplog.text, "not-for-records" in caplog.text) == (True, False)
    monkeypatch.setenv(URL, server)
    desk.do("survey", given=[{"id": "a"}])
    assert (rows(database), len(lines(desk))) == (lines(desk), 3)


def test_a_database_that_hangs_after_connecting_is_given_up_too_and_gets_no_row_later(tmp_path, database):
    desk = desk_with(tmp_path, "on").up_to("predict")
    with database.transaction():
        database.execute("LOCK surveyor_assessment_events")
        error = desk_with(tmp_path, "on", 0.3).refused(4, "mirror_failed", "predict", "--churn", "1")
    assert "did not answer" in error["message"]
    others = "SELECT 1 FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
    while database.execute(others).fetchone():
        time.sleep(0.02)
    assert rows(database) == lines(desk)


def test_on_makes_it_an_error_for_every_command_that_writes_a_row_and_for_no_other(
    tmp_path, server, silent, monkeypatch
):
    desk = desk_with(tmp_path, "on")
    for arguments, given in [*WRITING[:1], (["abort", "--reason", "No"], None), *WRITING[1:]]:
        monkeypatch.delenv(URL, raising=False)
        assert URL in desk.refused(4, "mirror_failed", *arguments, given=given)["message"]
        monkeypatch.setenv(URL, server)
        arguments[0] == "abort" or desk.do(*arguments, given=given)
    monkeypatch.setenv(URL, f"postgresql://127.0.0.1:{silent.getsockname()[1]}/none")
    for reading in (["list"], ["status"], ["report"], ["apply", "--dry-run"], ["apply"]):
        desk.do(*reading)
    assert not was_called(silent)


def test_the_address_reaches_no_record_and_no_message(tmp_path, database, server, monkeypatch):
    desk = desk_with(tmp_path, "on").up_to("predict")
    for url, cause in [(server.replace("tr0ub4dor", "tr0ub4dor2"), "user or password"), ("tr0ub4dor", "no connection")]:
        monkeypatch.setenv(URL, url)
        error = desk.refused(4, "mirror_failed", "predict", "--churn", "0")
        assert (cause in error["message"], "tr0ub4dor" in json.dumps(error)) == (True, False)
    monkeypatch.setenv(URL, server)
    desk.do("abort", "--reason", f"It is at {server}")
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"tr0ub4dor" in path.read_bytes()]
