"""Each level of risk, what is at stake in it, and the requirements that leave it open."""

from ...core.words import counted
from .lettering import listed, short, wrapped
from .mermaid import Diagram, Flowchart
from .records import Records, by_area, by_risk, grouped, worst_first
from .tones import tallied, worst

_MAX_NAMED = 9
_MAX_REASONS = 4


def draw(records: Records) -> Diagram:
    levels, chart = by_risk(records.requirements()), Flowchart()
    exposed = [item for item in records.items if item.determination != "verified"]
    # A failure of any risk is named before what is merely not known.
    named = {item.row.id for item in worst_first(exposed)[:_MAX_NAMED]}
    for level in (level for level in levels if level.items):
        chart.node(level.name, [f"{level.name.upper()} RISK", level.share], worst(level.determinations))
        for reason in grouped(level.items, lambda item: item.risk.reason.removesuffix("."), _MAX_REASONS, "reasons"):
            key = level.name, reason.name
            lines = [short(reason.name, 52), " · ".join(tallied(reason.determinations))]
            chart.edge(level.name, chart.node(key, lines, worst(reason.determinations)))
            left = worst_first(item for item in reason.items if item.determination != "verified")
            for item in (item for item in left if item.row.id in named):
                lines = [f"{short(item.row.id, 24)} {item.standing}", *wrapped(item.row.text, 64, 2)]
                chart.edge(key, chart.node(("item", item.row.id), lines, item.determination))
            if rest := [item for item in left if item.row.id not in named]:
                areas = listed((short(area.name, 22) for area in by_area(rest, len(rest))), 2)
                more = " more" * (len(rest) < len(left))
                chart.edge(key, chart.node((key, "rest"), [f"{len(rest)}{more} not verified, in {areas}"], "absent"))
    high = levels[0]
    return chart.diagram(
        f"{high.verified} of {counted(len(high.items), 'requirement')} of high risk verified, "
        f"and {len(exposed)} of any risk not verified.",
        "Risk comes from a requirement's priority or tag, and otherwise from what it is about.",
        f"The worst {len(named)} of the {len(exposed)} that are not verified are named. --area gives a closer look."
        * (len(exposed) > len(named)),
    )
