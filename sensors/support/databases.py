"""Counting rows in SQLite or PostgreSQL. The database itself is made to refuse all but reading."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .secrecy import Secrets
from .trouble import Blocked

MAX_ROWS = 1000
_SQLITE = "sqlite:///"
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)


@dataclass(frozen=True)
class Database:
    path: str = ""
    """Of a SQLite file, from the project's root."""
    url_env: str = ""
    """The variable that holds a PostgreSQL connection string, or a sqlite:/// address."""
    timeout_s: float = 10

    @property
    def marker(self) -> str:
        """What stands before a parameter's number."""
        return "?" if self._file() else "$"

    def count(self, query: str, values: Sequence[object], secrets: Secrets) -> int:
        """The number of rows, up to one more than `MAX_ROWS`."""
        file = self._file()
        return self._in_sqlite(file, query, values) if file else self._in_postgres(query, values, secrets)

    def _file(self) -> Path | None:
        url = os.environ.get(self.url_env, "")
        if not (self.path or url):
            raise Blocked(f"the variable {self.url_env}, which names the database, is not set")
        if not (self.path or url.startswith(_SQLITE)):
            return None
        # Surveyor tries new tests in a copy of the suite, and says where the project is.
        project = Path(os.environ.get("SURVEYOR_PROJECT") or Path(__file__).resolve().parents[2])
        return project / Path(self.path or url.removeprefix(_SQLITE)).expanduser()

    def _in_sqlite(self, file: Path, query: str, values: Sequence[object]) -> int:
        deadline = time.monotonic() + self.timeout_s
        try:
            with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", self.timeout_s, uri=True)) as connection:
                # A read-only file is not enough: ATTACH and VACUUM INTO would make others.
                connection.set_authorizer(lambda act, *_: sqlite3.SQLITE_OK if act in _READING else sqlite3.SQLITE_DENY)
                connection.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
                return len(connection.execute(query, values).fetchmany(MAX_ROWS + 1))
        except sqlite3.Error as error:
            late = time.monotonic() > deadline
            raise Blocked(f"SQLite gave no answer from {file.name}: {'timeout' if late else error}") from None

    def _in_postgres(self, query: str, values: Sequence[object], secrets: Secrets) -> int:
        __tracebackhide__ = True
        try:
            import psycopg
            from psycopg.conninfo import conninfo_to_dict
        except ImportError:
            raise Blocked("PostgreSQL needs a driver: pip install 'psycopg[binary]'") from None
        url = os.environ[self.url_env]
        try:
            password = conninfo_to_dict(url).get("password")
        except psycopg.Error:  # Its text quotes the string.
            raise Blocked(f"{self.url_env} holds neither a PostgreSQL connection string nor {_SQLITE}PATH") from None
        secrets.add(url, str(password or ""), os.environ.get("PGPASSWORD", ""))
        try:
            connection = psycopg.connect(url, connect_timeout=max(2, int(self.timeout_s)))
        except psycopg.Error as error:
            # A password with a bare @ or / in an address is taken for the host, and would be quoted as that.
            cause = "it refused the user or password" if "authentication" in str(error) else "no connection was made"
            raise Blocked(f"the database that {self.url_env} names cannot be read: {cause}") from None
        try:
            with closing(connection):  # Without a commit.
                connection.read_only = True
                connection.execute("SELECT set_config('statement_timeout', %s, true)", [f"{self.timeout_s * 1000:.0f}"])
                # A cursor takes one SELECT and no second statement, which could otherwise end the transaction.
                with psycopg.RawServerCursor(connection, "surveyor") as cursor:
                    return len(cursor.execute(query.encode(), values).fetchmany(MAX_ROWS + 1))
        except psycopg.Error as error:
            said = error.diag.message_primary or type(error).__name__
            raise Blocked(f"PostgreSQL gave no answer: {secrets.scrub(said)}") from None
