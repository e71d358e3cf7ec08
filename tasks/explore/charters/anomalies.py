"""The one classifier. It knows observations, and not whether they came from a browser, a trace or a HAR."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from ....core.observations import SEVERITIES, Anomaly, Category, Observation
from ....core.words import counted
from .deeds import asked_for
from .oddities import Judge, Oddity

_CITED = 5
_NEAR_S = 3  # A screenshot so soon afterwards shows the same moment.


def classify(
    observations: list[Observation], *, slow_after_ms: int, private: Collection[str] = (), also: Iterable[Anomaly] = ()
) -> list[Anomaly]:
    """The worst first. `private` addresses were closed to visitors; `also` is what took more than looking."""
    judge = Judge(observations, slow_after_ms, private)
    groups: defaultdict[tuple[Category, str], list[Oddity]] = defaultdict(list)
    for seen in observations:
        for oddity in judge.oddities(seen):
            groups[oddity.category, oddity.what].append(oddity)
        judge.remember(seen)
    anomalies = [*({(one.category, one.key): one for one in [*also, *map(_merged, groups.values())]}).values()]
    shots = [seen for seen in observations if seen.type == "screenshot"]
    unseen: list[int] = []
    for anomaly in anomalies:
        cited = [observations[number - 1] for number in anomaly.observations]
        if shot := next((shot for seen in cited for shot in shots if _shows(shot, seen)), None):
            anomaly.screenshot = shot.file
        elif anomaly.severity != "low":
            unseen += anomaly.observations[:1]
    if unseen:
        message = f"No screenshot shows {counted(len(unseen), 'anomaly')} of medium severity or worse."
        cited = unseen[:_CITED]
        anomalies.append(
            Anomaly(key="", category="missing-evidence", severity="low", message=message, observations=cited)
        )
    return sorted(anomalies, key=lambda one: (-SEVERITIES.index(one.severity), one.category, one.key))


def _merged(group: list[Oddity]) -> Anomaly:
    worst = max(group, key=lambda oddity: SEVERITIES.index(oddity.severity))
    # One slow answer may be a cold cache. Several are a habit.
    habit = worst.category == "slow-response" and len(group) > 1 and worst.seen.resource in ("document", "data")
    return Anomaly(
        key=worst.what,
        category=worst.category,
        severity="medium" if habit and worst.severity == "low" else worst.severity,
        url=worst.seen.page if worst.seen.resource is None else asked_for(worst.seen),
        message=worst.message,
        count=len(group),
        actors=[*dict.fromkeys(oddity.seen.actor for oddity in group if oddity.seen.actor)],
        observations=[*dict.fromkeys(oddity.seen.number for oddity in (worst, *group))][:_CITED],
    )


def _shows(shot: Observation, seen: Observation) -> bool:
    """A redirect has no page of its own, so there the next moment must do."""
    page = seen.url if seen.type == "page_load" else seen.page
    near = (bool(seen.redirect) or not page) and shot.at - seen.at <= _NEAR_S
    return shot.tab == seen.tab and shot.at >= seen.at and (near or shot.page == page)
