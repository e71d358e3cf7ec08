"""Values that a field is likely to accept."""

import re
from math import ceil, floor, inf

from ...core.words import data_file, split
from ...sensors.page import Control

_MARKER_LENGTH = 11


def samples_for(control: Control, complaint: str = "") -> list[str]:
    """Templates to try in a field, likeliest first. What the application objected counts for more than the label."""
    table = data_file(__file__, "samples.yaml")
    if control.is_choice:
        return ["{option}"]
    if control.type == "file":
        accepted = control.limits.get("accept", "")
        return [sample for kind, sample in table["files"].items() if re.search(kind, accepted) or not accepted]
    named = " ".join(split(f"{control.label} {control.field_name}"))
    if control.type in ("number", "text", "") and (span := _span(control.limits)):
        return [span]
    if control.type in ("number", "text", "") and re.search(table["measures"]["words"], named) and _has_room(control):
        return [table["measures"]["sample"], table["by_type"]["number"], *table["otherwise"][:1]]
    if control.type in table["by_type"]:
        return [table["by_type"][control.type]]
    hinted = [
        rule["sample"]
        for text in (" ".join(split(complaint)), named)
        for rule in table["by_words"]
        if re.search(rf"\b({rule['words']})\b", text)
    ]
    shortest = re.search(table["shortest"], complaint)
    least = int(shortest[1] if shortest else _number(control.limits.get("minlength"), 0))
    padded = ["{marker}" + "x" * (least - _MARKER_LENGTH)] * (_MARKER_LENGTH < least < 2000)
    room = _number(control.limits.get("maxlength"), inf)
    every = list(dict.fromkeys([*padded, *hinted, *table["otherwise"]]))
    fitting = [
        one for one in every if len(re.sub(r"{\w+}", "x", one.replace("{marker}", "x" * _MARKER_LENGTH))) <= room
    ]
    return fitting or every


def _has_room(control: Control) -> bool:
    return _number(control.limits.get("max"), inf) >= 1000 and _number(control.limits.get("maxlength"), inf) >= 3


def _number(text: str | None, otherwise: float) -> float:
    return float(text) if text and re.fullmatch(r"-?\d{1,9}(\.\d+)?", text) else otherwise


def _span(limits: dict[str, str]) -> str:
    """A template for numbers within the field's limits, where the usual 1 to 9 are not."""
    low, high = _number(limits.get("min"), -inf), _number(limits.get("max"), inf)
    if low <= 1 and high >= 9:
        return ""
    first = ceil(max(low, min(1, high - 8)))
    last = floor(min(high, first + 8))
    return f"{{number:{first}..{last}}}" if first < last else ""
