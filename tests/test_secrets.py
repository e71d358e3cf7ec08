"""Planted secrets, and a search of everything that Surveyor leaves behind."""

import base64
import gzip
import html
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from urllib.parse import quote, quote_plus

import pytest
from apps.board import ACTORS, FaultyBoard
from apps.sieve import ENVIRONMENT, PLANTED, TARGET, Sieve
from leaks import leaks, unpacked
from rig import PASSWORD, Project

from surveyor.interfaces.demo.web import serving

SECRETS = PLANTED | {"password": PASSWORD}
REQUIREMENTS = {
    "B-1": "The owner can sign in.",
    "B-4": "An outsider must not be able to see a project.",
}
COMMANDS = [
    ["verify"],
    ["explore", "--budget", "130"],
    ["run", "--shares", "2", "--json"],
    ["doctor"],
    ["visualize"],
    ["web", "--export", "../console"],
    ["store", "push"],
]


def zipped(data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("member", data * 9)
    return packed.getvalue()


def test_the_search_finds_a_planted_leak_in_each_spelling_and_wrapping(tmp_path):
    plain = PASSWORD.encode()
    texts = [PASSWORD, quote(PASSWORD), quote_plus(PASSWORD), json.dumps(PASSWORD), html.escape(PASSWORD), plain.hex()]
    spelt = [text.encode() for text in texts] + [PASSWORD.encode("utf-16-le"), PASSWORD.encode("utf-16-be")]
    spelt += [base64.b64encode(user + plain + b"!") for user in (b"al:", b"ann:", b"zara:")]
    spelt += [zipped(zipped(plain)), gzip.compress(plain * 9), b"data:;base64," + base64.b64encode(zipped(plain))]
    for number, data in enumerate([*spelt, b"nothing of it"]):
        (tmp_path / str(number)).write_bytes(data)
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        database.executescript(f"PRAGMA journal_mode=WAL; CREATE TABLE log AS SELECT '{PASSWORD}'")
        found = {name.partition("!")[0] for name, _ in leaks(unpacked(tmp_path), SECRETS)}
    assert found == {*map(str, range(len(spelt))), "db-wal"}


@pytest.mark.sweep
def test_no_planted_secret_is_in_anything_that_is_written_printed_or_uploaded(tmp_path):
    board = FaultyBoard(PASSWORD)
    board.faults.add("all may read")  # A failure has more evidence.
    (scratch := tmp_path / "tmp").mkdir()
    with serving(board, Sieve) as url:
        project = Project.at(tmp_path / "project", url, REQUIREMENTS, ACTORS, **TARGET)
        every = {"screenshots": "all", "trees": "all", "traces": "all"}
        project.configure(team={"store": {"url": str(tmp_path / "store")}}, evidence={"commit": every})
        for number, command in enumerate(COMMANDS):
            done = project.surveyor(*command, TMPDIR=str(scratch), SURVEYOR_DEBUG="1", **ENVIRONMENT)
            (tmp_path / f"printed-{number}").write_text(done.out + done.err)
            assert done.status in (0, 1), done.out + done.err
            if "--json" in command:
                assert done.verdicts == {"B-1": "verified", "B-4": "failed"}
    assert "cannot refresh [secret]" in (project.workspace.root / "findings.json").read_text()
    files = list(unpacked(tmp_path))
    for kind in ("prefect.db", "trace.network", "store/objects/", "console/", "findings.json", ".aria.yaml"):
        assert any(kind in name for name, _ in files), kind
    print(f"{len(files)} files and members of archives, {sum(len(data) for _, data in files):,} bytes")
    assert leaks(files, SECRETS) == []
