"""The SQL oracle on a SQLite file and on a PostgreSQL server."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
from apps.postgres import postgres
from rig import PASSWORD

from surveyor.sensors.support import Item, oracles
from surveyor.sensors.support.databases import Database
from surveyor.sensors.support.secrecy import Secrets, spellings
from surveyor.sensors.support.trouble import Blocked

SCHEMA = "CREATE TABLE book (id INTEGER, title TEXT); INSERT INTO book VALUES (7, 'it''s 100%'), (8, 'other');"
KNOWN = {"book": Item({"title": "it's 100%", "hostile": "' OR ''='"}, address="http://localhost/books/7/edit")}
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"


@pytest.fixture(scope="module")
def server():
    with postgres(PASSWORD) as url:
        with psycopg.connect(url) as connection:
            connection.execute(SCHEMA + "CREATE SEQUENCE tickets;")
            connection.execute("CREATE FUNCTION burn() RETURNS int AS 'DELETE FROM book RETURNING 1' LANGUAGE sql")
        yield url


@pytest.fixture
def file(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "a #1?.db")) as connection:
        connection.executescript(SCHEMA)
    monkeypatch.setenv("SURVEYOR_PROJECT", str(tmp_path))
    return Database(path="a #1?.db")


@pytest.fixture
def postgresql(server, monkeypatch):
    monkeypatch.setenv("TEST_DATABASE", server)
    return Database(url_env="TEST_DATABASE")


@pytest.fixture
def scene(monkeypatch):
    monkeypatch.setattr(oracles, "PATIENCE_S", 0)
    return SimpleNamespace(secrets=Secrets(), tampering="", note=lambda seen: None)


def test_values_are_bound_and_rows_are_counted(file, postgresql, scene):
    for database in (file, postgresql):
        query = "SELECT 1 FROM book WHERE id = {book.id} AND title = {book.title} AND title LIKE 'it%'"
        assert oracles.finds(scene, database, query, KNOWN, rows=1)
        assert not oracles.finds(scene, database, "SELECT 1 FROM book WHERE title = {book.hostile}", KNOWN, rows=2)


def test_sabotage_turns_a_query_red_unless_it_is_always_true(file, postgresql, scene):
    scene.tampering = "substitute"
    for database in (file, postgresql):
        assert not oracles.finds(scene, database, "SELECT 1 FROM book WHERE id = {book.id}", KNOWN, rows=1)
        assert oracles.finds(scene, database, "SELECT count(*) FROM book WHERE id = {book.id}", KNOWN, rows=1)


def test_an_absence_is_not_believed_while_the_witness_finds_nothing(file, scene):
    nothing = "SELECT 1 FROM book WHERE id = 9"
    assert oracles.finds(scene, file, nothing, {}, rows=0, witness="SELECT 1 FROM book")
    with pytest.raises(Blocked, match="witness"):
        oracles.finds(scene, file, nothing, {}, rows=0, witness=nothing)


def test_nothing_can_be_written(file, postgresql, tmp_path):
    common = ["DELETE FROM book RETURNING 1", "SELECT 1; COMMIT; DELETE FROM book; COMMIT"]
    writes = {
        file: [*common, f"VACUUM INTO '{tmp_path}/copy'", f"ATTACH 'file:{tmp_path}/copy?mode=rwc' AS other"],
        postgresql: [*common, "SELECT burn()", "SELECT nextval('tickets')"],
    }
    for database, queries in writes.items():
        for query in queries:
            with pytest.raises(Blocked):
                database.count(query, [], Secrets())
        assert database.count("SELECT 1 FROM book", [], Secrets()) == 2
    assert not (tmp_path / "copy").exists()


def test_an_endless_query_is_stopped(file, postgresql):
    for database in (Database(path=file.path, timeout_s=0.1), Database(url_env=postgresql.url_env, timeout_s=0.1)):
        with pytest.raises(Blocked, match="timeout"):
            database.count(ENDLESS, [], Secrets())


def test_a_database_that_cannot_be_seen_blocks_and_no_password_is_told(server, file, monkeypatch, tmp_path):
    wrong_user, malformed = server.replace("//app", "//nobody"), f"host='{PASSWORD}"
    for url, cause in [
        ("", "is not set"),
        (wrong_user, "refused"),
        (malformed, "neither"),
        ("sqlite:///no.db", "open"),
    ]:
        monkeypatch.setenv("TEST_DATABASE", url)
        with pytest.raises(Blocked, match=cause) as blocked:
            Database(url_env="TEST_DATABASE").count("SELECT 1", [], Secrets())
        assert not any(spelling in str(blocked.value) for spelling in spellings(PASSWORD))
    assert not (tmp_path / "no.db").exists()
