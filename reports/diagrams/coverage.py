"""A bar for each area, the worst first."""

from itertools import accumulate

from ...core.words import counted, unique
from .lettering import escaped, short
from .mermaid import Diagram
from .records import FROM_THE_LEFT, Group, Records, by_area, stacked
from .tones import wording

_MAX_BARS = 20


def draw(records: Records) -> Diagram:
    whole = Group("All", items := records.requirements())
    areas, every = by_area(items, _MAX_BARS), len({item.area for item in items})
    groups = [whole, *areas] if every > 1 else areas
    taken: set[str] = set()  # Bars of one name would be drawn on top of each other.
    names = [f'"{escaped(_name(unique(short(one.name, 30), taken), one))}"' for one in groups]
    # Mermaid lays series over each other, so a stack is its running sums, the longest first.
    pieces = [dict(stacked(one.counts, 100)) for one in groups]
    ends = [list(accumulate(bar.get(name, 0) for name in FROM_THE_LEFT)) for bar in pieces]
    series = [[round(bar[index], 2) for bar in ends] for index in reversed(range(len(FROM_THE_LEFT)))]
    # It also draws a stub for a zero, which would show something verified. A last, white series covers it.
    series.append([0] * len(groups))
    colours = [*(wording("tones")[name]["ink"] for name in reversed(FROM_THE_LEFT)), "#ffffff"]
    statements = [
        "xychart-beta horizontal",
        f"x-axis [{', '.join(names)}]",
        f'y-axis "Per cent of the requirements, from the left {", ".join(FROM_THE_LEFT)}" 0 --> 100',
        *(f"bar [{', '.join(f'{value:g}' for value in values)}]" for values in series),
    ]
    quiet = {"showTick": False, "showAxisLine": False}
    chart = {
        # Mermaid drops all names if one seems too long, and it measures them with their character codes spelt out.
        "width": max(1080, *(12 * (len(name) + 3 * name.count("#")) for name in names)),
        "height": 104 + 34 * len(groups),
        "plotReservedSpacePercent": 30,
        "xAxis": quiet | {"labelFontSize": 13},
        "yAxis": quiet | {"labelFontSize": 12, "titleFontSize": 12},
    }
    folded = f" The last bar holds the {areas[-1].name}; --area shows any one." * (every > _MAX_BARS)
    return Diagram(
        statements,
        f"{whole.share_in_full}, in {counted(every, 'area')}"
        + f", of which {short(areas[0].name, 60)} needs the most attention"
        * (every > 1 and whole.verified < len(items))
        + ".",
        [f"Areas with failures come first, then those with high risks that are not verified.{folded}"] * (every > 1),
        {"xyChart": chart},
        {"xyChart": {"plotColorPalette": ", ".join(colours), "backgroundColor": "#ffffff"}},
        legend=list(FROM_THE_LEFT),
    )


def _name(name: str, group: Group) -> str:
    counts = group.counts
    bad = "".join(f", {counts[one]} {one}" for one in ("failed", "indeterminate") if counts[one])
    return f"{name} · {group.share}{bad}"
