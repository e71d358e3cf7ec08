"""Seeded random keys, to find a crash or a hang. What is found is reduced, and then replayed."""

import random
import re
import shlex
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core.readings import Fault, Reading
from ...core.sensing import TerminalConfig, keyboard, sent_by
from ...core.words import counted
from ...sensors.support.commands import says
from ...sensors.support.programs import anchored, last_words, shows_a_crash, signal_name, text_of
from ...sensors.terminal import Terminal, terminal
from .reduction import reduced
from .subject import Subject

_KEYS_A_SESSION = 100
_BETWEEN_KEYS_S = 0.004
_LAST_WORD_S = 0.1
_FATAL = ("SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGTRAP", "SIGSYS")
_MAX_FAULTS = 3


@dataclass
class Played:
    is_ready: bool = False
    sent: int = 0
    kind: str = ""
    what: str = ""
    signs: dict[str, Any] | None = None


def crash_of(program: Terminal) -> str:
    """What tells it from other crashes. A program may well refuse nonsense and exit, so a status alone is none."""
    status = program.ran.status or 0
    if status < 0:
        return name if (name := signal_name(status)) in _FATAL else ""
    if not (status and shows_a_crash(said := text_of(program.last_words))):
        return ""
    return next(reversed(re.findall(r"^[\w.]*(?:Error|Exception)\b", said, re.MULTILINE)), "a crash report")


def hunt_with_keys(subject: Subject, config: TerminalConfig) -> list[Reading]:
    chance, groups = random.Random(f"{subject.config.seed} {subject.component}"), keyboard()["random"]
    deadline, name = time.monotonic() + config.budget, f"random keys for {shlex.join(config.command)}"
    sent, sessions, found = 0, 0, dict[tuple[str, str], list[str]]()
    while sent < config.random_keys and time.monotonic() < deadline and len(found) < _MAX_FAULTS:
        length = min(_KEYS_A_SESSION, config.random_keys - sent)
        keys = [
            chance.choice(one["keys"]) for one in chance.choices(groups, [one["weight"] for one in groups], k=length)
        ]
        if not (played := play_keys(subject, config, keys, deadline)).is_ready:
            summary = "In a folder of its own it did not get as far as taking keys, so none were tried"
            return [subject.reading(name, "unclassifiable", summary)]
        sent, sessions = sent + max(played.sent, 1), sessions + 1
        if played.kind:
            found.setdefault((played.kind, played.what), keys[: played.sent])
    if not found:
        tried = f"{counted(sent, 'key')} in {counted(sessions, 'session')}, with seed {subject.config.seed}"
        return [subject.reading(name, "success", f"It took {tried}, and neither crashed nor hung")]
    return [_pursue(subject, config, sign, keys, config.budget / len(found)) for sign, keys in found.items()]


def _pursue(
    subject: Subject, config: TerminalConfig, sign: tuple[str, str], keys: list[str], seconds: float
) -> Reading:
    # A hang takes all its patience to show, so reducing has less. The replay has it all again.
    hasty = config.model_copy(update={"patience": min(config.patience, 0.5)})

    def shows(some: list[str]) -> bool:
        return ((played := play_keys(subject, hasty, some, ready_within=config.patience)).kind, played.what) == sign

    for tried in (reduced(keys, shows, seconds), keys):
        if (reading := replay_keys(subject, subject.fault(*sign, pressed=tried))).has_failed:
            return reading
    summary = f"A {sign[0]} was seen once, and the same keys did not show it again"
    return reading.model_copy(update={"outcome": "unclassifiable", "summary": f"{summary}."})


def replay_keys(subject: Subject, fault: Fault) -> Reading:
    config = subject.part.terminal
    assert config
    played = play_keys(subject, config, fault.pressed)
    fault = fault.model_copy(update={"confirmed": (played.kind, played.what) == (fault.kind, fault.what)})
    name, keys = shlex.join(config.command), " ".join(fault.pressed) or "no key at all"
    if not fault.confirmed:
        outcome = "success" if played.is_ready and not played.kind else "unclassifiable"
        went = "It takes those keys" if outcome == "success" else "It goes wrong in another way"
        return subject.reading(name, outcome, went, fault=fault, evidence=[f"Keys: {keys}"])
    summary = f"It crashes ({fault.what})" if fault.kind == "crash" else f"It reads nothing for {config.patience:g} s"
    outcome = "error" if fault.kind == "crash" else "timeout"
    evidence = [f"Keys: {keys}", *[f"Screen: {words[-600:]}" for words in [(played.signs or {}).get("words")] if words]]
    after = f"{summary} after {counted(len(fault.pressed), 'key')}"
    return subject.reading(name, outcome, after, fault=fault, signs=played.signs, evidence=evidence)


def play_keys(
    subject: Subject, config: TerminalConfig, keys: list[str], deadline: float = float("inf"), ready_within: float = 0
) -> Played:
    """In an empty folder, so that whatever the keys make it write is thrown away."""
    played, command = Played(), anchored(config.command, subject.project)
    with (
        tempfile.TemporaryDirectory(prefix="surveyor-", ignore_cleanup_errors=True) as folder,
        terminal(command, Path(folder)) as program,
    ):
        prompt = next((step.expect for step in config.steps[:1]), "")
        is_shown = program.wait(
            lambda: says(program.screen, prompt) if prompt else bool(program.screen), ready_within or config.patience
        )
        program.settle(_BETWEEN_KEYS_S * 5, config.patience)
        played.is_ready = not program.is_over and (is_shown or not prompt)
        is_deaf = False
        # Only input that stays unread shows a hang, so two more lines follow the last key.
        for number, key in enumerate([*keys, "Enter", "Enter"] if played.is_ready else ()):
            is_extra = number >= len(keys)
            program.settle(_LAST_WORD_S if is_extra else _BETWEEN_KEYS_S, config.patience)
            if program.is_over or is_deaf or time.monotonic() > deadline:
                break
            program.send(sent_by(key))
            played.sent += not is_extra
            is_deaf = not program.wait(lambda: program.has_read_all, config.patience) and not program.is_over
        program.settle(_LAST_WORD_S, config.patience)
        if played.is_ready and ((crash := crash_of(program)) or is_deaf):
            played.kind, played.what = ("crash", crash) if crash else ("hang", "")
            words = last_words(program.last_words, subject.secrets)
            played.signs = program.ran.signs(subject.secrets) | {"words": words}
    return played
