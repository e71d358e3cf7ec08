"""One page, in the proportions of A4, for somebody who will read nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .lettering import listed, wrapped
from .records import FROM_THE_LEFT, Group, Records, by_area, by_risk, stacked, worst_first
from .rendering import filled
from .tones import shutting

_MAX_AREAS = 8
_MAX_NAMED = 5
_MAX_RUNS = 12


@dataclass(frozen=True)
class Page:
    alternative: str
    notes: list[str]
    values: dict[str, Any]

    def svg(self, question: str, notes: Sequence[str]) -> str:
        lines = [line for note in notes for line in wrapped(note, 140, 2)]
        return filled("infographic", question=question, alternative=self.alternative, lines=lines, **self.values)


def draw(records: Records) -> Page:
    whole = Group("All", items := records.requirements())
    left = worst_first(item for item in items if item.determination != "verified")
    full = [one for one in records.history.snapshots if not one.is_partial and one.requirements]
    gate = None if records.scope else records.gate
    with_tests = [{link.state for link in item.row.of("test")} for item in items]
    values = {
        "url": records.url,
        "scope": records.scope,
        "whole": whole,
        "order": FROM_THE_LEFT,
        "stacked": stacked,
        "gate": gate,
        "shutting": listed(shutting(gate), 3) if gate else "",
        "areas": by_area(items, _MAX_AREAS),
        "levels": by_risk(items),
        "funnel": {
            "Requirements": len(items),
            "With a scenario": sum(bool(item.scenario and item.scenario.steps) for item in items),
            "With a test": sum(not states.isdisjoint(("proved", "red")) for states in with_tests),
            "Test proved": sum("proved" in states for states in with_tests),
            "Verified": whole.verified,
        },
        "runs": [] if records.scope else [(one, Counter(one.counts)) for one in full[-_MAX_RUNS:]],
        "all_runs": len(full),
        "most": max((len(one.requirements) for one in full[-_MAX_RUNS:]), default=0),
        "named": left[:_MAX_NAMED],
        "unnamed": len(left[_MAX_NAMED:]),
    }
    damaged = records.history.damaged
    return Page(
        f"{whole.share_in_full} and {whole.counts['failed']} failed"
        + (f"; the gate is {'open' if gate.is_open else 'shut'}." if gate else "."),
        [f"Left out of the history: {damaged[0]}" + f" So were {len(damaged) - 1} more." * (len(damaged) > 1)]
        if damaged
        else [],
        values,
    )
