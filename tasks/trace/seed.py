"""An idea in the making: a rule of seeds.yaml, with the requirement's words for its blanks."""

from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from ...core.words import data_file


def rules(group: str) -> Any:
    return data_file(__file__, "seeds.yaml")[group]


@dataclass(frozen=True)
class Seed:
    rule: str
    because: str
    """The words that it grew from."""
    blanks: dict[str, str] = field(default_factory=dict)

    @property
    def entry(self) -> dict[str, Any]:
        return rules("ideas")[self.rule]

    @property
    def filling(self) -> list[str | None]:
        """What stands in each blank of the title. A rule whose blanks the requirement cannot fill gives no idea."""
        return [self.blanks.get(name) for _, name, _, _ in Formatter().parse(self.entry["title"]) if name]


def family(name: str, because: str, **blanks: str) -> list[Seed]:
    """A seed for each rule that is called `name.something`."""
    return [Seed(rule, because, blanks) for rule in rules("ideas") if rule.partition(".")[0] == name]
