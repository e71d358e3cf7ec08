"""The checks that a configuration asks for, and how a sensor's observations compose into a verdict on one."""

import shlex
from collections.abc import Sequence

from ...core.config import Config
from ...core.readings import Reading
from ...core.results import Basis, Determination, Verdict
from ...core.target import TargetConfig


def checks_of(config: Config) -> list[str]:
    """Their ids. A project that has only pages has none."""
    parts = config.parts.items() if config.has_sensors else ()
    return [f"{name}.{sensor}" for name, part in parts for sensor in _demands(part)]


def _demands(part: TargetConfig) -> dict[str, str]:
    terminal = shlex.join(part.terminal.command) if part.terminal else ""
    demands = {
        "command": part.command
        and f"{shlex.join(part.command)} succeeds, and prints {'nothing' if part.silent else 'something'}.",
        "terminal": terminal and f"{terminal} works on a terminal.",
        "http": part.url and "Its address answers.",
        "page": part.controls and f"Its first page shows {', '.join(part.controls)}.",
        "api": part.api and "Its API keeps to the contract.",
    }
    own = {sensor: str(text) for sensor, text in demands.items() if text}
    return own | {sensor: f"The sensor {sensor} finds it well." for sensor in part.sensors}


def compose(readings: Sequence[Reading]) -> tuple[Determination, Basis, Reading | None]:
    """With the observation that decides it. Only what every observation agrees on is verified."""
    rungs: list[tuple[Determination, Basis, list[Reading]]] = [
        ("failed", "fault", [one for one in readings if one.has_failed and one.outcome != "failed_to_start"]),
        ("indeterminate", "in_doubt", [one for one in readings if one.in_doubt]),
        ("unverified", "blocked", [one for one in readings if one.outcome == "failed_to_start" or one.trouble]),
        ("unverified", "flaky", [one for one in readings if one.fault and one.outcome != "success"]),
        ("unverified", "no_evidence", [one for one in readings if one.outcome not in ("success", "declared_empty")]),
        ("verified", "evidence", list(readings)),
    ]
    for determination, basis, found in rungs:
        if found:
            return determination, basis, found[0]
    return "unverified", "not_run", None


def verdict_on(check: str, config: Config, readings: Sequence[Reading]) -> Verdict:
    component, _, sensor = check.partition(".")
    text = _demands(config.parts[component]).get(sensor, "What its API tells the pages keeps to the contract.")
    determination, basis, deciding = compose(readings)
    reason = deciding.summary if deciding else "Nothing was observed."
    if determination == "verified":
        reason = " ".join(one.summary for one in readings[:3])
    elif determination == "failed" and (more := sum(one.has_failed for one in readings) - 1):
        reason += f" {more} more went wrong."
    return Verdict(
        id=check, text=text, area=component, sensor=sensor, determination=determination, basis=basis, reason=reason
    )
