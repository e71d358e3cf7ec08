"""Which tests may run side by side, and how they are shared out."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import islice
from statistics import median

from ...core.assets import Assets
from ...core.results import Run
from ...core.scenarios import Scenario, Scenarios

_RUNS = 5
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


def loners(scenarios: Scenarios, assets: Assets) -> set[str]:
    """The tests that need the application to themselves. What a person has written may do anything."""

    def keeps_to_its_own(scenario: Scenario) -> bool:
        calls = {call.do for step in scenario.steps for call in step.calls}
        return scenario.origin != "use_case" and not scenario.written and not calls & _SEE_OTHERS

    sociable = {scenario.requirement for scenario in scenarios.scenarios if keeps_to_its_own(scenario)}
    return {asset.test for asset in assets.assets if asset.requirement not in sociable or asset.lineage.edited}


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
