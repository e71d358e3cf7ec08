"""The smoke check of a command. An exit status is not a verdict: it must also have something to say."""

import re
import shlex
from typing import Any

from ...core.readings import Ending, Reading
from ...core.words import counted
from ...sensors.support.programs import MAX_OUTPUT, Ran, execute, last_words, shows_a_crash, text_of
from .subject import Subject


def not_started(subject: Subject, command: list[str], ran: Ran) -> Reading:
    missing: dict[str, Any] = {"trouble": "program_missing"} if ran.errno in ("ENOENT", "ENOTDIR") else {}
    summary = f"The program {command[0]} {ran.ending}"
    return subject.reading(shlex.join(command), "failed_to_start", summary, signs=ran.signs(subject.secrets), **missing)


def observe_command(subject: Subject) -> list[Reading]:
    part = subject.part
    ran = execute(part.command, subject.project, part.command_timeout)
    if ran.errno:
        return [not_started(subject, part.command, ran)]
    outcome, summary = _ending(ran, part.silent, part.command_timeout)
    printed = (last_words(data, subject.secrets, 600) for data in (ran.out, ran.err))
    evidence = [f"{name}: {text}" for name, text in zip(("Output", "Errors"), printed, strict=True) if text]
    evidence += [f"It left {counted(ran.strays, 'process')} running, which Surveyor ended."] * bool(ran.strays)
    if outcome == "error" and (said := last_words(ran.err, subject.secrets).splitlines()):
        telling = [line for line in said if re.match(r"\S.*(error|fatal|exception)|error|fatal", line, re.IGNORECASE)]
        summary += f", saying “{(telling or said)[-1].strip()[:160]}”"
    signs = ran.signs(subject.secrets) if outcome in ("error", "timeout") else {}
    return [subject.reading(shlex.join(part.command), outcome, summary, signs=signs, evidence=evidence)]


def _ending(ran: Ran, is_silent: bool, limit: float) -> tuple[Ending, str]:
    if ran.flooded:
        return "unclassifiable", f"It printed over {MAX_OUTPUT:,} bytes, and was stopped"
    if ran.timed_out:
        return "timeout", f"It did not end within command_timeout ({limit:g} s), and was stopped"
    if ran.status:
        return "error", f"It {ran.ending}"
    if shows_a_crash(text_of(ran.err)):
        return "unclassifiable", "It exited with status 0, and yet printed the report of a crash"
    has_printed = bool(text_of(ran.out + ran.err).strip())
    if is_silent and has_printed:
        return "unclassifiable", "It is declared silent, and printed something"
    if is_silent:
        return "declared_empty", "It exited with status 0 and printed nothing, as is declared"
    if has_printed:
        return "success", f"It exited with status 0, and printed {counted(len(ran.out + ran.err), 'byte')}"
    return "empty", "It exited with status 0 and printed nothing, which shows nothing"
