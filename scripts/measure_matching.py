"""How often element matching finds the right element again, on sites that its weights were not fitted to.

    python scripts/measure_matching.py FOLDER [--write]

FOLDER holds the Similo pairs (Nass, Alégroth, Feldt and others) as `cases.jsonl` and `pages.jsonl.gz`. Each site is
scored with weights fitted to all the others. `--write` also fits them to every site, and saves them in the package.
"""

import argparse
import gzip
import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml

from surveyor.core.elements import Box, Element
from surveyor.tasks.heal.matching import Match, choosing
from surveyor.tasks.heal.matching.likeness import measures

WEIGHTS = Path(choosing.__file__).with_name("weights.yaml")
ROLES = {"a": "link", "button": "button", "input": "textbox", "select": "combobox"}
SHRINKING, LEAST = 1.0, 0.75
"""Weights are drawn towards 1 and have a floor: a property that is redundant here may be all that a description has."""


@dataclass
class Case:
    site: str
    wanted: Element
    candidates: list[Element]
    answer: int
    names: list[str]
    likeness: np.ndarray
    """A row for each candidate, and a column for each fitted weight."""

    def decide(self, weights: np.ndarray, without: set[int]) -> int | None:
        whole = weights[np.isin(self.names, list(measures(self.wanted)))].sum()
        scores = self.likeness @ weights / whole
        ranked = [(int(i), float(scores[i])) for i in np.argsort(-scores, kind="stable") if i not in without]
        found = choosing.choose(self.wanted, self.candidates, ranked, whole)
        return found.index if isinstance(found, Match) else None

    def family(self) -> set[int]:
        """The answer, what is inside it, and the wrappers that hold nothing else: all that would go if it went."""
        answer = self.candidates[self.answer]
        return {
            index
            for index, one in enumerate(self.candidates)
            if one.xpath.startswith(answer.xpath) or (answer.xpath.startswith(one.xpath) and one.text == answer.text)
        }


def element(captured: dict) -> Element:
    """The capture has no roles, so they are told from the tag."""
    tag = captured["tag"].lower()
    return Element(
        tag=tag,
        role="button" if captured["isButton"] else ROLES.get(tag, ""),
        text=" ".join(captured["visibleText"])[:200],
        id=captured["id"] or "",
        field_name=captured["name"] or "",
        href=captured["href"] if isinstance(captured["href"], str) else "",
        classes=captured["classList"],
        xpath=captured["xpath"],
        id_xpath=captured["idxpath"],
        box=Box(**{key: round(value) for key, value in captured["location"].items()}),
        neighbours=" ".join(captured["neighborText"]),
    )


def read_cases(folder: Path, names: list[str]) -> list[Case]:
    with gzip.open(folder / "pages.jsonl.gz") as lines:
        pages = {page["site"]: [element(one) for one in page["candidates"]] for page in map(json.loads, lines)}
    cases = []
    for pair in map(json.loads, (folder / "cases.jsonl").read_bytes().splitlines()):
        wanted, candidates = element(pair["target"]), pages[pair["site"]]
        known = measures(wanted)
        columns = [list(map(known[name], candidates)) if name in known else [0] * len(candidates) for name in names]
        cases.append(Case(pair["site"], wanted, candidates, pair["answer"], names, np.array(columns, float).T))
    return cases


def fit(cases: list[Case]) -> np.ndarray:
    """The likeliest weights, if a candidate's chance grows exponentially with its weighted sum."""
    count = len(cases[0].names)
    weights = np.ones(count)
    for _ in range(50):
        slope, curve = SHRINKING * (weights - 1), SHRINKING * np.eye(count)
        for case in cases:
            sums = case.likeness @ weights
            chance = np.exp(sums - sums.max())
            chance /= chance.sum()
            expected = chance @ case.likeness
            slope += expected - case.likeness[case.answer]
            curve += (case.likeness.T * chance) @ case.likeness - np.outer(expected, expected)
        free = (weights > LEAST) | (slope < 0)
        step = np.linalg.solve(curve[np.ix_(free, free)], slope[free])  # Newton's, held to a safe length.
        weights[free] = np.maximum(LEAST, weights[free] - step / max(1, np.abs(step).max()))
        if np.abs(step).max() < 0.01:
            break
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    saved = WEIGHTS.read_text(encoding="utf-8")
    cases = read_cases(given.folder, names := list(yaml.safe_load(saved)["fitted"]))
    counts: Counter[str] = Counter()
    for site in sorted({case.site for case in cases}):
        weights = fit([case for case in cases if case.site != site])
        for case in (case for case in cases if case.site == site):
            chosen = case.decide(weights, set())
            counts["Ranked first"] += int((case.likeness @ weights).argmax()) == case.answer
            counts["With refusal: right"] += chosen == case.answer
            counts["With refusal: refused"] += chosen is None
            counts["With refusal: wrong"] += chosen not in (None, case.answer)
            counts["Refused with the element taken out"] += case.decide(weights, {case.answer}) is None
            counts["Refused with its contents and wrappers taken out too"] += (
                case.decide(weights, case.family()) is None
            )
    for label, count in counts.items():
        print(f"{label}: {count} of {len(cases)} ({count / len(cases):.1%})")
    if given.write:
        lines = [f"  {name}: {weight:.2f}\n" for name, weight in zip(names, fit(cases), strict=True)]
        WEIGHTS.write_text("".join([saved.partition("fitted:\n")[0], "fitted:\n", *lines]), encoding="utf-8")


if __name__ == "__main__":
    main()
