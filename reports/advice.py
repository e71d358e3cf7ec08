"""What to do about a verdict."""

import shlex
from dataclasses import dataclass

from ..core.results import Verdict
from ..core.words import data_file


@dataclass(frozen=True)
class Advice:
    title: str
    advice: str
    command: str


def advice_for(verdict: Verdict) -> Advice | None:
    if verdict.determination == "verified":
        return None
    entries = data_file(__file__, "advice.yaml")
    entry = entries.get(f"{verdict.basis} {verdict.change}") or entries[verdict.basis]
    entry = entry | (data_file(__file__, "further.yaml")["probe"].get(verdict.basis, {}) if verdict.sensor else {})
    return Advice(entry["title"], entry["advice"], entry["command"].format(id=shlex.quote(verdict.id)))
