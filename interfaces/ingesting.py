"""The `ingest` command: named paths, which need no project and no Prefect, and what was found as a reply."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..core.config import CONFIG_FILE, Config, load_config
from ..core.errors import InputError
from ..core.knowledge import IngestConfig, Knowledge, Route
from ..core.record import Source
from ..core.requirements import Requirement
from ..core.words import counted
from ..flows.artifacts import summary
from ..tasks.ingest import Sources, ingest
from ..tasks.review import requirement_files, review
from .output import Reply

_MAX_LISTED = 25
"""Of each kind, in text."""
_THEN = "surveyor ingest --help"


def ingest_paths(here: Path, paths: Sequence[str], against: Sequence[str]) -> Reply:
    """Nothing is stored: the project's record is that of its configured sources."""
    config = load_config(here) if (here / CONFIG_FILE).exists() else None
    chosen = config.ingest if config else IngestConfig()
    sources = Sources(here, paths or chosen.sources, chosen.exclude)
    requirements, trouble = _requirements(here, against, config)
    knowledge = ingest(sources, requirements, strict=True)
    if not knowledge.files:
        cause = " ".join(knowledge.skipped[:3]) or "They hold no document, contract, code, HAR or test."
        raise InputError("nothing_to_ingest", f"Nothing was read from these paths. {cause}", then=_THEN)
    knowledge.skipped += trouble
    return of_knowledge(knowledge, "surveyor verify" if config else "surveyor init")


def _requirements(here: Path, against: Sequence[str], config: Config | None) -> tuple[list[Requirement], list[str]]:
    """Those that were named must be readable. A project's own may not be written yet."""
    usual = [name for name in Config.model_fields["requirements"].default if (here / name).exists()]
    patterns = list(against) or (config.requirements if config else usual)
    try:
        return review(requirement_files(patterns, here), here).requirements if patterns else [], []
    except InputError as error:
        if against:
            raise
        return [], [f"No requirements were compared. {error}"]


def of_knowledge(knowledge: Knowledge, then: str) -> Reply:
    by_kind: dict[str, list[str]] = {}
    for kind, text, source in _found(knowledge):
        by_kind.setdefault(kind, []).append(f"{kind:<10} {text}  ({source})")
    lines = []
    for kind, found in by_kind.items():
        lines += found[:_MAX_LISTED]
        lines += [f"{kind:<10} … and {len(found) - _MAX_LISTED:,} more; --json has all"] * (len(found) > _MAX_LISTED)
    lines += [
        f"{'recording':<10} {one.path}: {counted(one.requests, 'request')}, {one.calls} for pages and data"
        for one in knowledge.recordings
    ]
    lines += [f"warning {cause}" for cause in knowledge.skipped]
    agreed = [tie for tie in knowledge.ties if tie.agrees]
    lines += [f"ok {tie.requirement} agrees with {tie.subject}: {tie.side.says}  ({tie.side.source})" for tie in agreed]
    lines += [f"warning {one}" for one in knowledge.disagreements]
    return Reply(then, knowledge.model_dump(exclude={"version"}), [*lines, summary(knowledge)])


def _found(knowledge: Knowledge) -> Iterator[tuple[str, str, Source]]:
    yield from ((fact.kind, fact.name, fact.source) for fact in knowledge.facts)
    yield from (("module", one.meaning or ", ".join(one.defines[:5]), one.source) for one in knowledge.modules)
    for schema in knowledge.schemas:
        yield from (("field", f"{schema.name}.{f.name}: {f.rules}", f.source) for f in schema.fields if f.rules)
    for kind, routes in (("endpoint", knowledge.endpoints), ("route", knowledge.routes), ("call", knowledge.calls)):
        yield from ((kind, _route(route), route.source) for route in routes)
    yield from (("permission", f"{one.subject}: {one.needs}", one.source) for one in knowledge.permissions)
    for test in knowledge.tests:
        covered = ", ".join([*test.requirements, *test.covers])
        yield "test", test.name + f" covers {covered}" * bool(covered), test.source


def _route(route: Route) -> str:
    return f"{route} → {', '.join(route.statuses)}" if route.statuses else str(route)
