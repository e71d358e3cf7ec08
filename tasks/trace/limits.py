"""Ideas from a requirement's numbers: the values on each side of every boundary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

import inflection

from ...core.requirements import Claim
from .deeds import field_of
from .seed import Seed, family, rules
from .sentences import Demand, any_of

_CONTEXT_WORDS = 8


@dataclass(frozen=True)
class _Amount:
    currency: str
    number: Decimal
    unit: str

    @property
    def is_time(self) -> bool:
        return bool(any_of("times").match(self.unit))

    def moved(self, steps: int) -> str:
        """The neighbouring value. What is measured rather than counted has none, and nothing is below zero."""
        if steps and (self.is_time or any_of("measures").match(self.unit) or self.unit == "%"):
            return f"just {'over' if steps > 0 else 'under'} {self.moved(0)}"
        places = max(-int(self.number.as_tuple().exponent), 2 * bool(self.currency and steps))
        number = self.number + steps * Decimal(10) ** -places
        unit = self.unit
        if unit.islower() and len(unit) > 2 and (number == 1) != (self.number == 1):
            unit = (inflection.singularize if number == 1 else inflection.pluralize)(unit)
        return f"{self.currency}{number:,}{' ' * (unit not in ('', '%'))}{unit}"


@cache
def _pattern() -> re.Pattern[str]:
    def sides(group: str) -> str:
        return "|".join(f"(?P<{side}_{group}>{phrases})" for side, phrases in rules(group).items())

    number = rf"(?:-?\d{{1,3}}(?:,\d{{3}}){{1,5}}|-?\d{{1,18}}(?:\.\d{{1,6}})?|(?:{'|'.join(rules('numbers'))})\b)"
    word = rf"(?!(?:{rules('words')['not_units']})\b)[^\W\d][\w/-]*"
    return re.compile(
        rf"(?<![\w.-])(?:(?:between|from) [$€£]?(?P<low>{number})(?: {word})? (?:and|to) |(?:{sides('before')}) ?)?"
        rf"(?P<currency>[$€£]?)(?P<number>{number})(?![.,]?\d)"
        rf"(?: ?(?P<unit>%|(?:{word}(?<!s) ){{0,2}}{word}(?<=s)\b|{word}))?"
        rf"(?: (?:long )?(?:{sides('after')})\b)?",
        re.I,
    )


def from_limits(demand: Demand, claims: list[Claim]) -> Iterator[Seed]:
    said = demand.said
    for found, side, amount in _limits(said):
        before = said[: found.start()]
        field = next((field_of(c) for c in claims if found["number"] in map(c.slots.get, ("over", "under"))), "")
        what = field or f"“{_context(before, found[0])}”"
        forbidden = demand.forbids != bool(re.search(r"\bwithout (\S+ ){0,2}$", before))
        inside, outside, upward = _sides(side)
        if side == "after":
            yield from _triggered(found[0], side, amount, demand)
        elif amount.is_time and upward != forbidden and not any_of("lasting").search(before):
            yield from family("deadline", found[0], amount=amount.moved(0), expected=demand.expected)
        elif amount.is_time:
            yield from family("period", found[0], amount=amount.moved(0), expected=demand.expected)
        elif any_of("capacity").search(before) and not forbidden:
            yield from family("capacity", found[0], amount=amount.moved(0), expected=demand.expected)
        else:
            good, bad = (outside, inside) if forbidden else (inside, outside)
            rule = "bound" if not field and any_of("showing").search(before) else "limit"
            yield from family(rule, found[0], what=what, good=amount.moved(good), bad=amount.moved(bad))
            if field and upward != forbidden:
                yield from family("length", found[0], what=what, good=amount.moved(good))
    for condition in demand.conditions:
        for found, side, amount in _limits(str(condition)):
            yield from _triggered(found[0], side, amount, demand, exception=condition.word.startswith(("unless", "ex")))


def has_limit(text: str) -> bool:
    return any(_limits(text))


def _triggered(phrase: str, side: str, amount: _Amount, demand: Demand, *, exception: bool = False) -> list[Seed]:
    met, unmet, _ = _sides(side)
    met, unmet = (unmet, met) if exception else (met, unmet)
    return family("threshold", phrase, met=amount.moved(met), unmet=amount.moved(unmet), expected=demand.expected)


def _sides(side: str) -> tuple[int, int, bool]:
    """The last value that the phrase holds and the first that it doesn't, in steps; and whether that lies above."""
    inside, outside = {"most": (0, 1), "least": (0, -1), "after": (0, -1), "over": (1, 0), "under": (-1, 0)}[side]
    return inside, outside, outside > inside


def _limits(text: str) -> Iterator[tuple[re.Match[str], str, _Amount]]:
    for found in _pattern().finditer(text):
        side = next((name.partition("_")[0] for name, said in found.groupdict().items() if said and "_" in name), "")
        if found["low"] or side == "exactly":
            ends = {"least": found["low"] or found["number"], "most": found["number"]}
        else:
            ends = {side: found["number"]} if side else {}
        for end, number in ends.items():
            yield found, end, _Amount(found["currency"], _value(number), found["unit"] or "")


def _value(number: str) -> Decimal:
    spelt = rules("numbers")
    return Decimal(spelt.index(number.lower()) if number.isalpha() else number.replace(",", ""))


def _context(before: str, phrase: str) -> str:
    words = before.split()
    return " ".join([*["…"] * (len(words) > _CONTEXT_WORDS), *words[-_CONTEXT_WORDS:], phrase])
