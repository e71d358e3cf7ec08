"""Playing one finding again, and saying what has changed since it was found."""

from math import inf

from ....core.appmap import AppMap
from ....core.assets import Assets
from ....core.config import Config
from ....core.findings import Finding, Moment, Playing, Replay, Versions
from ....core.record import Progress
from ....core.results import Run, Verdict
from ....core.workspace import new_id
from ....sensors.support.steps import first_line
from ....sensors.support.trouble import Trouble
from .hunt import arriving
from .manifests import manifest_of, roles_of, versions_of, world_of
from .playing import Player
from .sightings import hidden


def replay(
    config: Config, app: AppMap, finding: Finding, before: Versions | None, progress: Progress, *, headed: bool = False
) -> Replay:
    """It is gone only if every step was carried out and showed nothing, or the awkward input is now refused."""
    assert finding.trail
    with arriving(config, app, progress, inf, headed) as expedition:
        browsing, play, stop = expedition.browsing, None, ""
        try:
            play = Player(expedition).replay(finding.trail, finding.kind, finding.what)
        except Trouble as trouble:
            stop = first_line(trouble)
        manifest = manifest_of(finding, play, config, app, browsing.browser.version)
        if play and (sighting := play.sighting_of(finding.kind, finding.what)):
            seen = sighting.finding(browsing.secrets)
            result, reason = "reproduced", f"{seen.url}: {seen.message}"
        elif play and not play.stopped:
            result = "gone"
            reason = "The application now refuses that input." if play.refused else "The steps no longer show it."
        else:
            where = f" at “{play.moments[-1].step}”" if play and play.moments else ""
            result, reason = (
                "blocked",
                f"It stopped{where}: {hidden(browsing.secrets, play.stopped if play else stop)}.",
            )
            manifest.oracle = "The check was not reached."
    changed = [name for name, was in before or () if was != getattr(manifest.versions, name)]
    return Replay(id=new_id(), of=finding.id, result=result, reason=reason, changed=changed, manifest=manifest)


def replay_of_test(config: Config, app: AppMap, assets: Assets, run: Run, verdict: Verdict) -> Replay:
    """From a run of the test in which a use case, an invariant or an access variant had failed."""
    lineages = [asset.lineage for asset in assets.assets if asset.test in verdict.tests]
    by_model = config.model.name if config.model and any(one.author == "model" for one in lineages) else ""
    use_case, scenario = (" ".join(getattr(one, part) for one in lineages) for part in ("requirement", "content"))
    steps = verdict.outcome.steps if verdict.outcome else []
    manifest = Playing(
        versions=versions_of(app, scenario, use_case=use_case, model=by_model),
        actors=roles_of(config, list(config.actors)),
        world=world_of(config, may_write=app.may_write),
        seed=run.seed,
        started=run.started,
        seconds=verdict.outcome.seconds if verdict.outcome else 0,
        observations=[Moment(step=step.text, url=step.url, seen=step.seen) for step in steps],
        oracle=f"{verdict.text}: {verdict.determination}.",
        test=" ".join(verdict.tests),
    )
    result = "reproduced" if verdict.determination == "failed" else "blocked"
    result = "gone" if verdict.determination == "verified" else result
    return Replay(id=new_id(), of=verdict.id, result=result, reason=verdict.reason, manifest=manifest, run=run.id)
