"""Which tests may run side by side, and how they are shared out."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from statistics import median

from ...core.appmap import AppMap
from ...core.assets import Assets
from ...core.config import Config
from ...core.results import Run
from ...core.scenarios import Scenario, Scenarios

_RUNS = 5
_MAX_LANES = 8
_JOBS_A_LANE = 5
"""With fewer, starting its browser and signing in again costs more than a further lane saves."""
_SEE_OTHERS = {
    "count_before",
    "count_is",
    "counter_reads",
    "is_alone",
    "is_empty",
    "is_at_end",
    "is_not_at_end",
    "bulk",
}
"""Calls that another test's records would mislead, or that would touch them."""
_ACT_ON_ANYTHING = {"command_act", "api_act"}


def keeps_to_its_own(scenario: Scenario, app: AppMap) -> bool:
    """What a person has written may do anything. Wrong passwords from two sides could lock an account."""
    calls = [call for step in scenario.steps for call in step.calls]
    if scenario.origin == "use_case" or scenario.written or any(call.args.get("wrong") for call in calls):
        return False
    # Records that live in the browser's own storage are seen by no other test.
    is_private = {entity.create.effect for entity in app.entities} == {"storage"} and not app.sign_in
    return not any(call.do in _ACT_ON_ANYTHING or (call.do in _SEE_OTHERS and not is_private) for call in calls)


def loners(scenarios: Scenarios, assets: Assets, app: AppMap) -> set[str]:
    """The tests that need the application to themselves."""
    sociable = {scenario.requirement for scenario in scenarios.scenarios if keeps_to_its_own(scenario, app)}
    return {asset.test for asset in assets.assets if asset.requirement not in sociable or asset.lineage.edited}


def longest_first(scenarios: Mapping[str, Scenario]) -> list[str]:
    """Of tests by their node ids, so that no long one is left to run by itself at the end."""
    return sorted(scenarios, key=lambda test: -sum(len(step.calls) for step in scenarios[test].steps))


def lanes_for(config: Config, jobs: int) -> int:
    """One more than there are cores, since a test often waits. A saved session or a one-time code serves only one."""
    if any(actor.sign_in == "saved" or actor.totp_env for actor in config.actors.values()):
        return 1
    if config.workers:
        return max(1, min(config.workers, jobs))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores + 1, _MAX_LANES, jobs // _JOBS_A_LANE))


def durations(runs: Iterable[Run]) -> dict[str, float]:
    """Each test's median in the latest runs."""
    seconds: dict[str, list[float]] = defaultdict(list)
    for run in islice(runs, _RUNS):
        for test, outcome in {one.outcome.test: one.outcome for one in run.verdicts if one.outcome}.items():
            seconds[test] += [outcome.seconds] * bool(outcome.seconds)
    return {test: median(its) for test, its in seconds.items() if its}


def split(tests: Collection[str], count: int, seconds: dict[str, float]) -> list[list[str]]:
    """The longest first, each to the share that has least. Within a share, tests keep their order."""
    usual = median(seconds.values()) if seconds else 1
    totals, share_of = [0.0] * count, {}
    for test in sorted(tests, key=lambda test: -seconds.get(test, usual)):
        share_of[test] = lightest = totals.index(min(totals))
        totals[lightest] += seconds.get(test, usual)
    return [[test for test in tests if share_of[test] == share] for share in sorted(set(share_of.values()))]
