"""Starting a project, and saying where it stands."""

import json
from pathlib import Path

from ..core import journal as diary
from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.config import CONFIG_FILE, check_url, load_config
from ..core.errors import InputError, RefusedError
from ..core.files import read_text, write_text
from ..core.knowledge import Knowledge
from ..core.lessons import Lessons
from ..core.requirements import Review
from ..core.results import Report
from ..core.scenarios import Scenarios
from ..core.workspace import Workspace
from ..flows.artifacts import summary
from ..sensors.support.settings import origin
from ..tasks.review import read_requirements, requirement_files
from .output import Reply
from .replies import after_run

MAX_NOTE = 10_000
_STARTERS = Path(__file__).with_name("templates")


def init(workspace: Workspace, url: str) -> Reply:
    try:
        check_url(url)
    except ValueError as error:
        raise InputError("bad_usage", f"--url {error}.", then="surveyor init --help") from None
    created, kept = [], []
    for name in (CONFIG_FILE, "requirements.md"):
        path = workspace.project / name
        # A project that is already configured may keep its requirements elsewhere.
        if path.exists() or path.is_symlink() or CONFIG_FILE in kept:
            kept += [name] * (path.exists() or path.is_symlink())
        else:
            text = (_STARTERS / name).read_text(encoding="utf-8")
            write_text(path, text.replace("URL_HERE", json.dumps(url)).replace("ORIGIN_HERE", json.dumps(origin(url))))
            created.append(name)
    workspace.prepare()
    lines = [*(f"Created {name}" for name in created), *(f"Kept {name}, which was already there" for name in kept)]
    if CONFIG_FILE in created:
        lines.append(f"Write your requirements, and in {CONFIG_FILE} say who signs in and whether records may be made.")
    return Reply("surveyor doctor", {"created": created, "kept": kept}, lines)


def skill(into: Path | None) -> Reply:
    text = (_STARTERS / "SKILL.md").read_text(encoding="utf-8")
    if into is None:
        return Reply("surveyor skill --into FILE", {"text": text}, text.splitlines())
    if into.exists() and read_text(into) != text:
        message = f"{into} is there already, and differs. Delete it to have it written anew."
        raise RefusedError("file_in_use", message, then="surveyor skill", path=str(into))
    write_text(into, text)
    return Reply("surveyor policy", {"path": str(into)}, [f"Wrote {into}"])


def next_step(workspace: Workspace, review: Review | None = None) -> tuple[str, str]:
    """The command to run next, and why. `review` spares reading the requirements as they stand."""
    if not (workspace.project / CONFIG_FILE).exists():
        return "surveyor init", f"There is no {CONFIG_FILE} here."
    files = requirement_files(load_config(workspace.project).requirements, workspace.project)
    now = {(one.id, one.text) for one in (review or read_requirements(files, workspace.project)).requirements}
    if (run := workspace.latest_run()) is None:
        return "surveyor verify", "Nothing has been verified yet."
    if now != {(verdict.id, verdict.text) for verdict in run.requirements}:
        cause = (
            "The last run covered only some requirements."
            if run.only
            else "The requirements have changed since the last run."
        )
        return "surveyor verify", cause
    return after_run(run), f"The last run: {run.summary}."


def status(workspace: Workspace) -> Reply:
    command, reason = next_step(workspace)
    run = workspace.latest_run()
    report = workspace.load(Report, run.id) if run else None
    records = {kind.made_by: workspace.load(kind) for kind in (Review, Knowledge, AppMap, Scenarios, Assets)}
    records |= {"run": run, "report": report, "learn": workspace.load(Lessons)}
    stages = [
        {"name": name, "done": bool(found), "summary": summary(found) if found else ""}
        for name, found in records.items()
    ]
    lines = [f"{'done' if one['done'] else 'to do':<6} {one['name']:<9} {one['summary']}".rstrip() for one in stages]
    lines += [f"Report: {report.html}"] if report else []
    last = run and {"id": run.id, "started": run.started.isoformat(), "summary": run.counts, "only": run.only}
    return Reply(command, {"stages": stages, "run": last, "reason": reason}, [*lines, reason])


def journal(workspace: Workspace, note: str | None) -> Reply:
    load_config(workspace.project)
    if note is not None and not 0 < len(note.strip()) <= MAX_NOTE:
        raise InputError("bad_usage", f"A note has 1 to {MAX_NOTE:,} characters.", then="surveyor journal --help")
    shown = [diary.append(workspace, "note", note.strip())] if note else diary.entries(workspace)
    lines = [f"{entry.time:%Y-%m-%d %H:%M} {entry.kind:<8} {entry.text}" for entry in shown]
    entries = [entry.model_dump(mode="json", exclude={"version"}) for entry in shown]
    return Reply("surveyor status", {"entries": entries}, lines or ["The journal is empty."])
