"""`explore`, and the commands about what it finds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from ..core.appmap import AppMap
from ..core.errors import InputError
from ..core.findings import Finding, Findings, Hunt, Manifest, Playing
from ..core.readings import Reading
from ..core.triage import load_triage
from ..core.words import counted
from ..core.workspace import Workspace
from ..flows.artifacts import summary
from ..flows.mission import Mission
from ..flows.regressions import fault_named, look_up, regression_test, write_and_run
from ..sensors.support.settings import Settings
from .output import Reply
from .replies import as_finding, fault_line
from .running import call, flowing


def explore(project: Path, *, hunt: bool, **options: Any) -> Reply:
    mission, done = Mission(project, **options), None
    if hunt:
        mission.require_access()
        with flowing(mission, "explore", live=True) as outcome:
            from ..flows.hunting import run_hunt

            done = cast(Hunt, run_hunt(str(project), **options))
            outcome.append(f"{summary(mission.workspace.require(AppMap))}; {summary(done)}")
    else:
        call("explore", project, rediscover=True, **options)
    app = mission.workspace.require(AppMap)
    found = _undismissed(mission.workspace, done.findings) if done else _standing(mission.workspace)
    return of_exploring(app, Settings.of(mission.config.model_dump()), found, done)


def of_exploring(app: AppMap, settings: Settings, found: list[Finding], done: Hunt | None) -> Reply:
    usernames = {name: actor["username"] for name, actor in settings.actors.items()}

    def url(address: str, actor: str) -> str:
        return settings.absolute(address.replace("{username}", usernames.get(actor, "{username}")))

    screens = [{"url": url(s.address, s.actors[0]), "names": s.names, "actors": s.actors} for s in app.screens]
    unreached = [
        {"part": one.part, "actor": one.actor, "urls": [url(address, one.actor) for address in one.addresses]}
        for one in (*app.unreached, *(done.unreached if done else ()))
    ]
    entities = [{"name": e.name, "fields": [f.label for f in e.fields], "actions": e.actions} for e in app.entities]
    gaps = [*app.gaps, *(done.gaps if done else ())]
    lines = [f"{entity.name}: {', '.join(entity.actions)}" for entity in app.entities]
    lines += [*(f"warning {gap}" for gap in gaps), *(line for finding in found for line in _lines(finding))]
    fields: dict[str, Any] = {"screens": screens, "entities": entities, "findings": _documents(found), "gaps": gaps}
    fields |= {"unreached": unreached, "complete": app.complete and not unreached and not (done and done.unfinished)}
    if done:
        fields["hunt"] = done.model_dump(include={"seed", "tried", "unfinished"}) | {"gone": _documents(done.gone)}
        lines += [f"ok {one.id} is gone: {one.kind} at {one.url}" for one in done.gone]
        lines += [f"Tried: {', '.join(f'{what} {number}' for what, number in done.tried.items())}."] * bool(done.tried)
    lines.append(summary(app) + (f"; {summary(done)}" if done else ""))
    serious = [finding for finding in found if finding.is_serious]
    then = f"surveyor replay {serious[0].id}" if serious and serious[0].id else "surveyor verify"
    return Reply(then, fields, lines, int(bool(serious) or not app.screens))


def _standing(workspace: Workspace) -> list[Finding]:
    return _undismissed(workspace, workspace.standing_findings())


def _undismissed(workspace: Workspace, findings: list[Finding]) -> list[Finding]:
    triage = load_triage(workspace.project)
    return [finding for finding in findings if not triage.dismisses(finding)]


def _documents(findings: list[Finding]) -> list[dict[str, Any]]:
    return [finding.model_dump(exclude={"trail"}) for finding in findings]


def _lines(finding: Finding) -> Iterator[str]:
    weight = finding.severity + f", {finding.status}" * (finding.status != "confirmed")
    head = " ".join(filter(None, ["error" if finding.is_serious else "warning", finding.id, finding.kind]))
    yield f"{head} ({weight}) at {finding.url}: {finding.message}"
    if finding.kind != "accessibility":
        yield f"    {'; '.join(finding.steps)}"
    if finding.also:
        yield f"    also at {', '.join(finding.also)}"


def listing(project: Path) -> Reply:
    workspace = Workspace(project)
    if workspace.load(AppMap) is None:
        return Reply("surveyor explore", {"findings": []}, ["The application has not been explored yet."])
    found, faults = _standing(workspace), run.faults if (run := workspace.latest_run()) else []
    otherwise = "surveyor explore" if workspace.require(AppMap).screens or not (run and run.checks) else "surveyor run"
    documents = [*_documents(found), *map(as_finding, faults)]
    then = next((f"surveyor replay {one['id']}" for one in documents if one["id"]), otherwise)
    lines = [*(line for finding in found for line in _lines(finding)), *map(fault_line, faults)]
    return Reply(then, {"findings": documents}, [*lines, counted(len(documents), "finding")])


def show(project: Path, name: str) -> Reply:
    if reading := fault_named(Workspace(project), name):
        return Reply(
            f"surveyor replay {name}", {"observation": reading.model_dump()}, [fault_line(reading), *reading.evidence]
        )
    if not (manifest := (Workspace(project).load(Findings) or Findings()).manifest(name)):
        raise InputError("unknown_finding", f"No hunt has kept a finding {name}.", then="surveyor findings", id=name)
    lines = [*_lines(manifest.finding), *_manifest_lines(manifest)]
    return Reply(f"surveyor replay {manifest.finding.id}", {"manifest": manifest.model_dump(mode="json")}, lines)


def _manifest_lines(manifest: Playing) -> Iterator[str]:
    for number, moment in enumerate(manifest.observations, 1):
        yield f"{number}. {moment.step}" + f" → {moment.status} {moment.url}" * bool(moment.status)
        yield from (f"     {seen}" for seen in moment.seen)
    yield f"Oracle: {manifest.oracle}"
    yield f"Actors: {', '.join(f'{name} ({role})' if role else name for name, role in manifest.actors.items())}"
    yield f"Versions: {', '.join(f'{name} {version}' for name, version in manifest.versions if version)}"
    when = f", at {manifest.started:%Y-%m-%d %H:%M} UTC, for {manifest.seconds:g} s" if manifest.started else ""
    yield f"Played on {manifest.world.url}, with seed {manifest.seed}{when}"


def replay(project: Path, name: str, url: str | None, headed: bool) -> Reply:
    mission = Mission(project, url=url, headed=headed)
    if reading := fault_named(mission.workspace, name):
        return _replay_fault(mission, reading)
    look_up(mission.workspace, name)
    mission.require_access()
    with flowing(mission, "replay", live=True) as outcome:
        from ..flows.hunting import run_replay

        done = run_replay(name, str(project), url, headed)
        outcome.append(summary(done))
    lines = [*_manifest_lines(done.manifest), *[f"Changed since: {', '.join(done.changed)}"] * bool(done.changed)]
    lines.append(_verdict_line(done.of, done.result, done.reason))
    then = f"surveyor regression {done.of}" if isinstance(done.manifest, Manifest) else "surveyor run"
    fields = done.model_dump(mode="json", exclude={"version"})
    return Reply("surveyor explore" if done.result == "blocked" else then, fields, lines, int(done.result != "gone"))


def _replay_fault(mission: Mission, before: Reading) -> Reply:
    assert before.fault
    with mission.workspace.exclusive(), mission.application():
        now = mission.sensing.replay(before)
    result = "reproduced" if now.fault and now.fault.confirmed else "gone" if now.outcome == "success" else "blocked"
    fields = {"of": before.fault.id, "result": result, "reason": now.summary, "observation": now.model_dump()}
    lines = [*now.evidence, _verdict_line(before.fault.id, result, now.summary)]
    return Reply(f"surveyor run --only {before.check}", fields, lines, int(result != "gone"))


def _verdict_line(name: str, result: str, reason: str) -> str:
    word = {"reproduced": "failed", "gone": "ok", "blocked": "unverified"}[result]
    return f"{word} {name} {'is ' * (result != 'reproduced')}{result}. {reason}"


def regression(project: Path, name: str, write: bool, url: str | None, headed: bool) -> Reply:
    test = regression_test(Workspace(project), name)
    fields = {"id": test.finding.id, "path": test.path, "source": test.source, "written": write}
    if not write:
        return Reply(f"surveyor regression {test.finding.id} --write", fields, test.source.splitlines())
    mission = Mission(project, url=url, headed=headed)
    with mission.workspace.exclusive(), mission.application():
        outcome = write_and_run(mission, test)
    said = {
        "red": "ok It is red, as it must be while the defect stands.",
        "passed": "warning It passes, so the defect is gone. This test has not been seen to fail.",
    }.get(outcome.status, f"error It did not reach its check: {outcome.message}")
    fields |= {"status": outcome.status, "message": outcome.message}
    return Reply(
        f"pytest {test.path}", fields, [f"Wrote {test.path}", said], int(outcome.status not in ("red", "passed"))
    )
