"""Writing down a playing of a finding, with all that it depended on."""

from importlib.metadata import PackageNotFoundError, version

from ....core.appmap import AppMap
from ....core.config import Config
from ....core.findings import Finding, Manifest, Versions, World
from ....core.record import digest
from .playing import Play

_CHECKS = {
    "server_error": "No request is answered with a status of 500 or more",
    "broken_link": "What a page links to, or needs, is there",
    "script_error": "No script throws an error that nothing catches",
    "lost_write": "What a form accepted is read back in a new context",
    "open_access": "The page does not show another actor what it shows the first",
    "slow_response": "Each request is answered in time",
    "accessibility": "The page meets the rule of axe-core",
}


def versions_of(app: AppMap, scenario: str, *, browser: str = "", use_case: str = "", model: str = "") -> Versions:
    try:
        release = version("surveyor")
    except PackageNotFoundError:
        release = "unknown"
    return Versions(
        surveyor=release,
        browser=browser,
        application=digest(*(f"{address} {shape}" for address, shape in sorted(app.fingerprint.items()))),
        map=digest(*app.screens, *app.entities),
        use_case=use_case,
        scenario=scenario,
        model=model,
    )


def world_of(config: Config, *, may_write: bool) -> World:
    target = config.target
    return World(url=target.title, environment=config.environment, may_write=may_write, reset=bool(target.reset))


def roles_of(config: Config, actors: list[str]) -> dict[str, str]:
    return {name: config.actors[name].role if name in config.actors else "anonymous" for name in actors}


def manifest_of(finding: Finding, play: Play | None, config: Config, app: AppMap, browser: str) -> Manifest:
    """Without a play, the finding was seen and not tried again."""
    trail = finding.trail
    actors = [trail.actor, *(act.args[0] for act in trail.acts if act.do == "become")] if trail else []
    if play is None:
        outcome = "it was seen not to hold, and no replay has shown that again"
    elif play.sighting_of(finding.kind, finding.what):
        outcome = "it did not hold"
    else:
        outcome = f"it was not reached ({play.stopped})" if play.stopped else "it held"
    return Manifest(
        finding=finding,
        versions=versions_of(app, digest(trail) if trail else "", browser=browser),
        actors=roles_of(config, actors),
        world=world_of(config, may_write=bool(trail and trail.writes)),
        seed=config.seed,
        started=play.started if play else None,
        seconds=play.seconds if play else 0,
        observations=play.moments if play else [],
        oracle=f"{_CHECKS[finding.kind]}: {outcome}.",
    )
