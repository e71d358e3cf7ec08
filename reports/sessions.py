"""An exploratory session, or a cleaning, as Markdown."""

from collections.abc import Sequence

from ..core.cleaning import Cleaning
from ..core.ideas import Idea
from ..core.observations import Session
from .text import markdown_table, markdown_text

SUMMARY_FILE = "session.md"
NO_VERDICT = "Coverage says what the session got to see. It verifies no requirement."


def session_markdown(session: Session, ideas: Sequence[Idea]) -> str:
    how = "Explored" if session.live else "Read from"
    counts = ", ".join(f"{number} {kind.replace('_', ' ')}" for kind, number in session.counts.items())
    coverage = [
        [
            one.status,
            f"{one.requirement} {one.criterion}",
            "; ".join(f"{sign.text} #{sign.observation}" for sign in one.shown_by),
            "; ".join(one.missing),
        ]
        for one in session.coverage
    ]
    anomalies = [
        [one.severity, one.category, one.message, one.url, one.count, " ".join(one.actors), one.screenshot]
        for one in session.anomalies
    ]
    thought_of = [
        [idea.id + " (edited)" * (idea.id in session.kept), idea.title, ", ".join(idea.requirements)] for idea in ideas
    ]
    parts = [
        f"# Charter {markdown_text(session.charter)}: {session.summary}\n",
        f"> {markdown_text(session.mission)}\n",
        f"{how} {markdown_text(session.source)}: {session.seconds:.0f} seconds. Observations: {counts}.\n",
        f"## Coverage\n\n{NO_VERDICT} A number after # is an observation in {session.file}.\n",
        _table(["Status", "Criterion", "Shown by", "Not seen"], coverage),
        "## Anomalies\n",
        _table(["Severity", "Category", "What", "Where", "Times", "Actors", "Screenshot"], anomalies),
        "## Test ideas\n",
        _table(["Id", "Idea", "Requirements"], thought_of),
    ]
    return "\n".join(parts + _gaps(session.gaps))


def cleaning_markdown(cleaning: Cleaning) -> str:
    rows = [[record.fate.replace("_", " "), record, record.actor, record.reason] for record in cleaning.records]
    table = _table(["Fate", "Record", "Actor", "Reason"], rows)
    return "\n".join([f"# Clean: {cleaning.summary}\n", table, *_gaps(cleaning.gaps)])


def _gaps(gaps: list[str]) -> list[str]:
    return ["## Gaps\n", "".join(f"- {markdown_text(gap)}\n" for gap in gaps)] if gaps else []


def _table(header: list[str], rows: Sequence[Sequence[object]]) -> str:
    return markdown_table(header, rows) if rows else "None.\n"
