"""A terminal program under its scripted steps."""

import re
import shlex

from ...core.readings import Ending, Reading
from ...core.sensing import TerminalConfig, TerminalStep, sent_by
from ...sensors.support.commands import says
from ...sensors.support.programs import last_words, shows_a_crash
from ...sensors.terminal import Terminal, terminal
from .commands import not_started
from .keys import crash_of, hunt_with_keys
from .subject import Subject

_QUIET_S = 0.1
Stop = tuple[Ending, str, str]
"""How a script ended, in words too, and what was seen to break."""


def observe_terminal(subject: Subject) -> list[Reading]:
    config = subject.part.terminal
    assert config
    with terminal(config.command, subject.project) as program:
        if program.ran.errno:
            return [not_started(subject, config.command, program.ran)]
        outcome, summary, breaks = _Script(program, config).play()
        screen = last_words(program.last_words, subject.secrets)
    signs = {} if outcome == "success" else program.ran.signs(subject.secrets) | {"breaks": breaks, "words": screen}
    evidence = [f"Screen: {screen[-600:]}"] * bool(screen)
    scripted = subject.reading(shlex.join(config.command), outcome, summary, signs=signs, evidence=evidence)
    return [scripted, *(hunt_with_keys(subject, config) if config.random_keys and not scripted.has_failed else ())]


class _Script:
    def __init__(self, program: Terminal, config: TerminalConfig) -> None:
        self._program, self._config = program, config
        self._typed: list[str] = []
        self._lines = [""]
        self._before = ""
        """The screen as it was before the last input."""

    def play(self) -> Stop:
        program, steps, patience = self._program, self._config.steps, self._config.patience
        is_expected = any(step.expect for step in steps)
        has_shown = is_expected or program.wait(lambda: bool(program.screen), patience)
        for number, step in enumerate(steps, 1):
            if stop := self._take(step):
                return stop[0], f"At step {number}, {step}: {stop[1]}", stop[2]
        program.settle(_QUIET_S, patience)
        if not (steps and steps[-1].exit is not None) and (program.ran.status or program.ran.flooded):
            return self._ended()
        if shows_a_crash(program.screen) and not is_expected:
            return "error", "It shows the report of a crash", ""
        if not program.wait(lambda: program.has_read_all, patience) and has_shown and not program.is_over:
            return "timeout", f"It left what was typed unread for {patience:g} s", ""
        if not has_shown:
            return "empty", "It showed nothing of its own accord, and no step expects anything", ""
        return "success", f"All {len(steps)} steps held" if is_expected else "It started, and showed a screen", ""

    def _take(self, step: TerminalStep) -> Stop | None:
        program, patience = self._program, self._config.patience
        if step.expect:
            return None if program.wait(lambda: self._shows(step.expect), patience) else self._unseen(step.expect)
        if step.exit is not None:
            program.wait(lambda: program.is_over, patience)
            if program.ran.status == step.exit and not crash_of(program):
                return None
            return self._ended() if program.is_over else ("timeout", f"it was still running after {patience:g} s", "")
        program.settle(_QUIET_S / 2, patience)
        if program.is_over:
            return self._ended()
        self._before = program.screen
        sent = step.type or sent_by(step.press)
        echo = sent if step.type or program.echoes else ""  # Otherwise it is the program that answers a key.
        self._typed += [echo * echo.strip().isprintable() or step.type]
        # What is typed in several steps is echoed as one line.
        self._lines[-1:] = re.split("[\r\n]", self._lines[-1] + (echo or sent * (sent in "\r\n")))
        program.send(sent)
        return None

    def _shows(self, text: str) -> bool:
        """The echo of what was typed is not the program's answer, and neither is what stood there already."""
        screen, fresh = self._program.screen, self._program.fresh
        for typed in (typed for typed in self._lines if says(typed, text)):
            screen = screen.replace(typed.strip(), "", 1)
        if self._typed and says(self._typed[-1], text):
            fresh = fresh.replace(self._typed[-1].strip(), "", 1)
        return says(screen, text) and (says(fresh, text) or not says(self._before, text))

    def _unseen(self, text: str) -> Stop:
        program = self._program
        if program.ran.status or program.ran.flooded:
            return self._ended()
        if says(program.screen, text):
            return "unclassifiable", "it is on the screen only as what was typed, or from before the last input", ""
        answer = program.fresh.replace(self._typed[-1], "", 1) if self._typed else program.fresh
        if program.is_over or (answer.strip() and program.has_read_all):
            return "error", "the screen shows something else", "property"
        return "timeout", f"nothing came within {self._config.patience:g} s", ""

    def _ended(self) -> Stop:
        ran = self._program.ran
        return "unclassifiable" if ran.flooded else "error", f"it {ran.ending}", ""
