"""A model as the reviewer. Its answers are held to the same rules as a person's input, and to two more.

It grades only what it was shown, and it can neither delete a unit nor touch what was measured.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ...core.assessments.deltas import VOICES, Add, Change, Delete, Edit, Voice
from ...core.assessments.events import SURVEYOR, Appraise, Deliberate, Event, Revise
from ...core.assessments.inventory import Unit
from ...core.assessments.standing import worst_first
from ...core.assessments.texts import Scrub
from ...core.errors import InputError
from ...core.model import NoAnswer, encoded, objects_in, tagged
from ...core.words import data_file
from .book import Book
from .intake import batch_of
from .known import Known

MAX_UNIT = 6000
MAX_FINDINGS = 16_000
"""In characters, of one unit's text and of all the findings that one question shows."""
TRIES = 2
"""The second is told what was wrong with the first."""
_MAX_ANSWER = 100_000
_TOKENS_A_FINDING = 200
_MAX_BATCH = 8

Ask = Callable[[str, str, str], str]
"""Takes what the question is about, the instructions and the question. Raises `NoAnswer`."""


@dataclass
class Reviewer:
    book: Book
    known: Known
    ask: Ask
    name: str
    scrub: Scrub
    answer_tokens: int

    def grade(self) -> None:
        """Each unit that has a text, and is ungraded or has only ever been measured. The phase stays owed."""
        inventory = self.book.assessment.inventory
        measured = [
            unit
            for unit in inventory.that_are("graded")
            if all(one.by == SURVEYOR for one in inventory.findings_on(unit.id))
        ]
        unread = [
            (unit, text) for unit in inventory.that_are("ungraded") + measured if (text := self.known.text_of(unit))
        ]
        size = min(_MAX_BATCH, max(1, self.answer_tokens // _TOKENS_A_FINDING))
        for first in range(0, len(unread), size):
            self._grade(unread[first : first + size])

    def _grade(self, units: list[tuple[Unit, str]]) -> None:
        shown = {unit.id for unit, _ in units}

        def event_of(items: Any) -> Event:
            event = batch_of("appraise", items, more=True)
            assert isinstance(event, Appraise)
            if {grade.unit for grade in event.findings} != shown:
                raise _unusable("Give a finding for each of the units, and for no other.")
            if self.book.assessment.owed == "appraise":
                return event
            return Revise(
                deltas=[Add(op="add", reason="It was unread.", **dict(one)) for one in event.findings], more=True
            )

        told = [{"id": unit.id, "title": unit.title, "text": _cut(self.scrub(text), MAX_UNIT)} for unit, text in units]
        self._have("appraise", _told("appraise"), tagged("units", told), "findings", event_of)

    def deliberate(self) -> None:
        for voice in VOICES:
            if voice not in self.book.assessment.now.voices:
                self._argue(voice)
        self.book.record(Deliberate(), SURVEYOR)

    def _argue(self, voice: Voice) -> None:
        def event_of(argument: Any) -> Event:
            return batch_of("deliberate", [{"voice": voice, "argument": argument}], more=True)

        task = _told("deliberate", voice=voice, question=data_file(__file__, "prompt.yaml")["voices"][voice])
        self._have(voice, task, self._so_far(), "argument", event_of)

    def revise(self) -> None:
        inventory = self.book.assessment.inventory
        measured = {one.id for one in inventory.findings.values() if one.by == SURVEYOR}

        def event_of(items: Any) -> Event:
            event = batch_of("revise", items)
            assert isinstance(event, Revise)
            for delta in event.deltas:
                if not isinstance(delta, Add | Edit | Change | Delete):
                    raise _unusable("Leave the units as they are.")
                if not isinstance(delta, Add) and delta.finding.upper() in measured:
                    raise _unusable(f"{delta.finding} was measured. Leave it as it is.")
                if isinstance(delta, Add) and not self._has_read(delta.unit):
                    raise _unusable(f"You have not read {delta.unit}.")
            return event

        self._have("revise", _told("revise"), self._so_far(), "deltas", event_of)

    def _has_read(self, unit: str) -> bool:
        return any(one.by == self.name for one in self.book.assessment.inventory.findings_on(unit))

    def _so_far(self) -> str:
        assessment = self.book.assessment
        live, arguments = sorted(assessment.inventory.live, key=worst_first), assessment.now.arguments
        shown = list(_fitting(one.model_dump(exclude_defaults=True) | {"by": one.by} for one in live))
        findings = tagged("findings", {"shown": shown, "milder_ones_left_out": len(live) - len(shown)})
        return self.scrub(findings + tagged("arguments", [argument.model_dump() for _, argument in arguments]))

    def _have(self, subject: str, task: str, question: str, key: str, event_of: Callable[[Any], Event]) -> None:
        """Asks until what the answer has under `key` has been recorded."""
        instructions = _told("instructions", lens="\n".join(self.book.assessment.lens.described()), task=task)
        objection = retry = ""
        for _ in range(TRIES):
            answer = self.ask(subject, instructions, question + retry)
            found = (one[key] for one in objects_in(answer, _MAX_ANSWER) if isinstance(one, dict) and key in one)
            try:
                if not isinstance(value := next(found, None), str if key == "argument" else list):
                    raise _unusable(f"It is not a whole JSON object with the key {key}.")
                return self.book.record(event_of(value), self.name)
            except InputError as error:
                objection = self.scrub(error.message)
                retry = tagged("your_last_answer", _cut(self.scrub(answer), MAX_UNIT)) + tagged("refused", objection)
        raise NoAnswer(f"its answer was refused twice ({_cut(objection.rstrip('.'), 300)})")


def _told(part: str, **values: str) -> str:
    told = data_file(__file__, "prompt.yaml")
    return told[part].format(finding=told["finding"], **values)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}…"


def _fitting(findings: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    room = MAX_FINDINGS
    for finding in findings:
        if (room := room - len(encoded(finding))) < 0:
            return
        yield finding


def _unusable(message: str) -> InputError:
    return InputError("input_invalid", message)
