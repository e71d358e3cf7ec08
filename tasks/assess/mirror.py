"""A copy of each ledger's lines in PostgreSQL, for a team's own queries. Surveyor never reads one back."""

import logging
import os
import threading
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import cast, get_args

from ...core.assessments.events import Entry
from ...core.assessments.settings import MIRROR_URL_VARIABLE, MIRROR_VARIABLE, AssessConfig, Mode
from ...core.config import CONFIG_FILE, load_config
from ...core.errors import InputError, SurveyorError

_LOG = logging.getLogger("surveyor")
_MISSING = "SELECT to_regclass('surveyor_assessment_events') IS NULL"
_CREATE = """\
SELECT pg_advisory_xact_lock(hashtext('surveyor_assessment_events'));
CREATE TABLE IF NOT EXISTS surveyor_assessment_events (
    assessment text, number integer, name text NOT NULL, kind text NOT NULL, at timestamptz NOT NULL,
    author text NOT NULL, hash text NOT NULL, entry jsonb NOT NULL, PRIMARY KEY (assessment, number))"""
_KNOWN = "SELECT hash FROM surveyor_assessment_events WHERE assessment = %s"
# A row is replaced where it came from a command whose ledger could not be written afterwards.
_INSERT = """\
INSERT INTO surveyor_assessment_events VALUES (%s, %s, %s, %s, %s, %s, %s, %s::jsonb)
ON CONFLICT (assessment, number) DO UPDATE
SET (kind, at, author, hash, entry) = (excluded.kind, excluded.at, excluded.author, excluded.hash, excluded.entry)"""

Line = tuple[Entry, str]
"""An entry, and its text in the ledger."""


class _Unavailable(Exception):
    """Says why in words of our own, since the driver's may quote the address."""


@dataclass
class Mirror:
    mode: Mode
    seconds: float

    @classmethod
    def of(cls, project: Path) -> "Mirror":
        config = load_config(project, "").assess if (project / CONFIG_FILE).exists() else AssessConfig()
        if (mode := config.mirror or os.environ.get(MIRROR_VARIABLE) or "auto") not in get_args(Mode):
            raise InputError("config_invalid", f"{MIRROR_VARIABLE} must be off, auto or on.")
        return cls(cast(Mode, mode), config.mirror_seconds)

    def copy(self, assessment: str, name: str, lines: list[Line]) -> None:
        """Adds the rows that it lacks. Returns, or raises, within its time limit."""
        url = os.environ.get(MIRROR_URL_VARIABLE, "").strip()
        if self.mode == "off" or (self.mode == "auto" and not url):
            return
        try:
            self._in_time(url, assessment, name, lines)
        except _Unavailable as cause:
            if self.mode == "on":
                message = f"The mirror is on, and {cause}. Nothing was changed."
                raise SurveyorError("mirror_failed", message, then=f"export {MIRROR_URL_VARIABLE}=...") from None
            _LOG.warning("The mirror is behind, since %s. A later command catches it up.", cause)
            self.mode = "off"  # A flow writes many rows, and must not wait for each.

    def _in_time(self, url: str, assessment: str, name: str, lines: list[Line]) -> None:
        """In a thread that can be left behind: no setting of the driver bounds a server that stops answering."""
        if not url:
            raise _Unavailable(f"{MIRROR_URL_VARIABLE} is not set")
        try:
            import psycopg
        except ImportError:
            raise _Unavailable("its driver is missing: pip install 'psycopg[binary]'") from None
        done = Future[str]()

        def write() -> None:
            connection = psycopg.connect(url, connect_timeout=int(self.seconds) + 2)
            with closing(connection), connection.cursor() as cursor:
                # A role that may only insert cannot even ask to create it.
                if cursor.execute(_MISSING).fetchone() == (True,):
                    cursor.execute(_CREATE)
                known = {found for (found,) in cursor.execute(_KNOWN, [assessment])}
                rows = [
                    (assessment, entry.number, name, entry.event.kind, entry.at, entry.by, entry.hash, text)
                    for entry, text in lines
                    if entry.hash not in known
                ]
                cursor.executemany(_INSERT, rows)
                if not late.is_set():
                    connection.commit()

        def attempt() -> None:
            try:
                write()
            except (psycopg.Error, ValueError) as error:
                done.set_result(_cause(error))
            else:
                done.set_result("")

        late = threading.Event()
        threading.Thread(target=attempt, daemon=True).start()
        try:
            cause = done.result(self.seconds)
        except TimeoutError:
            late.set()
            cause = f"the database did not answer within {self.seconds:g} seconds"
        if cause:
            raise _Unavailable(cause)


def _cause(error: Exception) -> str:
    if getattr(error, "sqlstate", None):
        return f"the database refused the rows ({type(error).__name__})"
    if "authentication" in str(error):
        return "the database refused the user or password"
    return f"no connection was made to the database that {MIRROR_URL_VARIABLE} names"
