"""The replies of `surveyor charter` and `surveyor clean`. Bad input is refused before Prefect is started for it."""

import shlex
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..core.appmap import AppMap
from ..core.charters import Charter, Charters
from ..core.errors import InputError, RefusedError
from ..core.ideas import Ideas
from ..core.observations import Session
from ..core.words import counted, stems
from ..core.workspace import Workspace
from ..flows.background import background_of
from ..flows.mission import Mission
from ..reports.sessions import NO_VERDICT, SUMMARY_FILE
from ..sensors.recordings import read_recording
from ..tasks.explore.charters import suggest
from ..tasks.explore.cleaning import require_writes
from .ideas import idea_line, listing
from .output import Reply
from .running import flowing

_MAX_AREA = 200


def new_charter(project: Path, area: str, risks: tuple[str, ...], actors: tuple[str, ...], **chosen: Any) -> Reply:
    mission = Mission(project)
    background, charters = background_of(mission), Charters(mission.workspace)
    try:
        draft = suggest(area.strip()[:_MAX_AREA], background)
        chosen |= {"risks": [*risks, *draft.risks], "actors": [*dict.fromkeys(actors)] or None}
        charter = Charter.model_validate(draft.model_dump() | {k: v for k, v in chosen.items() if v is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        message = f"The charter's {problem['loc'][0]}: {problem['msg']}."
        raise InputError("bad_usage", message, then="surveyor charter new --help") from None
    charter.require_actors(mission.config.actors)
    path = charters.add(charter).relative_to(mission.workspace.project).as_posix()
    lines = [
        f"Wrote {path}",
        f"Covers: {', '.join(charter.covers) or 'signing in'}",
        f"Actors: {', '.join(charter.actors)}",
    ]
    lines += [f"Risk: {risk}" for risk in charter.risks]
    lines.append(f"{len(charter.criteria)} criteria, {charter.minutes:g} minutes")
    if not any(criterion.requirement for criterion in charter.criteria):
        lines.append(f"warning No requirement is about {area}. Check its covers, and add criteria of your own.")
    return Reply(f"surveyor charter run {charter.name}", {"charter": charter.model_dump(), "path": path}, lines)


def list_charters(project: Path) -> Reply:
    mission = Mission(project)
    store, last = Charters(mission.workspace), _last_sessions(mission.workspace)
    charters = [store.load(name) for name in store.names]
    areas = dict.fromkeys(one.area for one in background_of(mission).requirements if one.area)
    bare = [area for area in areas if all(stems(area) != stems(charter.area) for charter in charters)]
    lines = [f"{c.name}  ({c.area}, {c.minutes:g} minutes): {last.get(c.name, 'not run yet')}" for c in charters]
    lines += [f"Areas without a charter: {', '.join(bare)}"] * bool(bare) + [counted(len(charters), "charter")]
    steps = [f"surveyor charter run {charter.name}" for charter in charters if charter.name not in last]
    steps += [f"surveyor charter new {shlex.quote(area)}" for area in bare]
    found = [charter.model_dump() | {"last_session": last.get(charter.name)} for charter in charters]
    otherwise = "surveyor charter ideas" if charters else "surveyor charter new --help"
    return Reply(next(iter(steps), otherwise), {"charters": found, "areas_without_charter": bare}, lines)


def _last_sessions(workspace: Workspace) -> dict[str, str]:
    sessions = (
        workspace.load(Session, path.parent.name) for path in sorted(workspace.root.glob(f"runs/*/{Session.file}"))
    )
    return {session.charter: session.summary for session in sessions if session}


def run_charter(
    project: Path, name: str, recording: Path | None, actor: str, url: str | None = None, headed: bool = False
) -> Reply:
    if (actor and not recording) or (recording and (url or headed)):
        message = "--as goes only with --from, and --url and --headed only without it."
        raise InputError("bad_usage", message, then="surveyor charter run --help")
    mission = Mission(project, url=url, headed=headed)
    workspace = mission.workspace
    charter = Charters(workspace).load(name)
    background_of(mission)
    if recording:
        charter.model_copy(update={"actors": [actor] * bool(actor)}).require_actors(mission.config.actors)
        read_recording(recording)
    else:
        charter.require_actors(mission.config.actors)
        mission.require_access()
    with flowing(mission, f"charter run {name}", live=not recording) as outcome:
        from ..flows.exploratory import run_charter

        path = str(recording.resolve()) if recording else None
        session = run_charter(name, str(workspace.project), path, actor, url, headed)
        outcome.append(session.summary)
    return of_session(session, workspace)


def of_session(session: Session, workspace: Workspace) -> Reply:
    store = Ideas(workspace)
    ideas = [store.load(name) for name in session.ideas if name not in session.kept]
    lines = []
    for one in session.coverage:
        lines.append(
            f"{one.status:<10} {one.requirement} {one.criterion}"
            if one.requirement
            else f"{one.status:<10} {one.criterion}"
        )
        lines += [f"{'':<10} ↳ seen: {sign.text}" for sign in one.shown_by]
        lines += [f"{'':<10} ↳ not seen: {'; '.join(one.missing)}"] * bool(one.missing)
    lines += [NO_VERDICT, ""] * bool(session.coverage)
    for anomaly in session.anomalies:
        times = f" ({anomaly.count} times)" * (anomaly.count > 1)
        lines.append(f"{anomaly.severity:<10} {anomaly.category}: {anomaly.message}{times}")
    lines += [idea_line(idea) for idea in ideas]
    lines += [f"warning {store.path(name)} has been edited, so it was left as it is." for name in session.kept]
    lines += [f"warning {gap}" for gap in session.gaps]
    folder = workspace.run_folder(session.id).relative_to(workspace.project).as_posix()
    files = {"json": f"{folder}/{Session.file}", "markdown": f"{folder}/{SUMMARY_FILE}"}
    fields = session.model_dump(exclude={"version", "observations"})
    fields |= {"ideas": [idea.model_dump() for idea in ideas], "observations": session.counts, "report": files}
    lines += ["", session.summary, f"Summary: {files['markdown']}"]
    step = "surveyor charter ideas" if session.reached else f"edit .surveyor/charters/{session.charter}.yaml"
    return Reply(step, fields, lines, int(session.serious or not session.reached))


def list_ideas(project: Path, requirement: str | None) -> Reply:
    store = Ideas(Mission(project).workspace)
    ideas = [idea for idea in map(store.load, store.ids) if not requirement or requirement in idea.requirements]
    return listing(store, ideas, "surveyor charter list")


def clean(project: Path, dry_run: bool, url: str | None = None, headed: bool = False) -> Reply:
    mission = Mission(project, url=url, headed=headed)
    require_writes(mission.config)
    if mission.workspace.load(AppMap) is None:
        message = "Cleaning goes by the map, and there is none yet."
        raise RefusedError("stage_not_run", message, then="surveyor explore")
    mission.require_access()
    with flowing(mission, "clean --dry-run" if dry_run else "clean", live=True, reset=False) as outcome:
        from ..flows.exploratory import run_clean

        done = run_clean(str(mission.workspace.project), dry_run, url, headed)
        outcome.append(done.summary)
    lines = []
    for record in done.records:
        lines.append(f"{record.fate.replace('_', ' '):<12} {record}" + f", as {record.actor}" * bool(record.actor))
        lines += [f"{'':<12} ↳ {record.reason}"] * bool(record.reason)
    lines += [*(f"warning {gap}" for gap in done.gaps), done.summary]
    step = "surveyor clean" if done.those("would_remove") else "surveyor status"
    return Reply(step, done.model_dump(exclude={"version"}), lines, int(not done.thorough))
