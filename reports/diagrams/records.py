"""What the pictures are drawn from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from ...core.appmap import AppMap
from ...core.assets import VerificationAsset
from ...core.gate import Gate
from ...core.history import History
from ...core.knowledge import Knowledge
from ...core.matrix import Orphan, Row
from ...core.results import WORST_FIRST, Determination, Run, Verdict
from ...core.risk import LEVELS, Risk
from ...core.scenarios import Scenario
from ...core.shares import percent
from ...core.words import counted
from ..overview import urgency
from .tones import signed, wording

Part = Literal["requirements", "app", "knowledge", "gate", "history"]
NO_AREA = "No area"
FROM_THE_LEFT: tuple[Determination, ...] = ("verified", *WORST_FIRST[:-1])
"""The order of a bar's pieces."""


class NothingToDrawError(Exception):
    """Says which record is missing, and which command makes it."""


@dataclass(frozen=True)
class Item:
    """A requirement as it stands. What was made for an earlier wording or an earlier test is not attached."""

    row: Row
    risk: Risk
    scenario: Scenario | None = None
    asset: VerificationAsset | None = None
    verdict: Verdict | None = None

    @property
    def determination(self) -> Determination:
        return self.row.determination

    @property
    def area(self) -> str:
        return self.row.area or NO_AREA

    @property
    def urgency(self) -> tuple[int, int]:
        return urgency(self.determination, self.risk)

    @property
    def standing(self) -> str:
        said = wording("bases").get(self.row.basis, self.row.basis)
        return signed(self.determination) + f" · {said}" * (self.row.basis != "evidence")


@dataclass(frozen=True)
class Group:
    name: str
    items: list[Item]

    @property
    def determinations(self) -> list[Determination]:
        return [item.determination for item in self.items]

    @property
    def counts(self) -> Counter[Determination]:
        return Counter(self.determinations)

    @property
    def verified(self) -> int:
        return self.counts["verified"]

    @property
    def share(self) -> str:
        return f"{self.verified} of {len(self.items)} verified ({percent(self.verified, len(self.items))})"

    @property
    def share_in_full(self) -> str:
        total = len(self.items)
        return f"{self.verified} of {counted(total, 'requirement')} verified ({percent(self.verified, total)})"

    @property
    def urgency(self) -> tuple[int, int, int, float]:
        exposed = sum(item.risk.level == "high" and item.determination != "verified" for item in self.items)
        return -self.counts["failed"], -exposed, -self.counts["indeterminate"], self.verified / len(self.items)


@dataclass
class Records:
    items: list[Item] = field(default_factory=list)
    scope: str = ""
    """What `items` were narrowed to, in words. Empty for the whole project."""
    orphans: list[Orphan] = field(default_factory=list)
    run: Run | None = None
    app: AppMap | None = None
    knowledge: Knowledge | None = None
    gate: Gate | None = None
    history: History = field(default_factory=History)
    url: str = ""
    roles: dict[str, str] = field(default_factory=dict)
    """By actor."""
    damaged: dict[Part, str] = field(default_factory=dict)
    """Why a part could not be read."""

    def requirements(self) -> list[Item]:
        if not self.items:
            raise NothingToDrawError(
                "There are no requirements. Name their files in surveyor.yaml, and run `surveyor verify`."
            )
        return self.items

    def map(self) -> AppMap:
        if not self.app:
            raise NothingToDrawError("The application has not been explored. `surveyor explore` makes its map.")
        return self.app


def worst_first(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.urgency)


def by_area(items: Iterable[Item], most: int) -> list[Group]:
    return grouped(items, lambda item: item.area, most, "areas")


def grouped(items: Iterable[Item], by: Callable[[Item], str], most: int, plural: str) -> list[Group]:
    """The worst first. Those that don't fit are folded into the last, so every requirement is in one."""
    members: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        members[by(item)].append(item)
    groups = sorted((Group(*pair) for pair in members.items()), key=lambda group: group.urgency)
    if len(groups) <= most:
        return groups
    rest = groups[most - 1 :]
    return [*groups[: most - 1], Group(f"{len(rest)} other {plural}", [item for one in rest for item in one.items])]


def by_risk(items: list[Item]) -> list[Group]:
    return [Group(level, [item for item in items if item.risk.level == level]) for level in LEVELS]


def stacked(counts: Counter[Determination], length: float) -> list[tuple[Determination, float]]:
    """The pieces of a bar. One failure in a thousand is still wide enough to be seen."""
    present: list[Determination] = [name for name in FROM_THE_LEFT if counts[name]]
    weights = [max(counts[name] / counts.total(), 0.015) for name in present]
    return [(name, length * weight / sum(weights)) for name, weight in zip(present, weights, strict=True)]
