"""Driving `surveyor assess`, and the things that a reviewer gives it."""

import io
import json
import sys
from unittest.mock import patch

from rig import Project

from surveyor.core.assessments.deltas import VOICES
from surveyor.core.errors import SurveyorError
from surveyor.interfaces.output import Reply

REASON = "The release cannot wait."
ALL_VOICES = [{"voice": voice, "argument": f"So says the {voice}."} for voice in VOICES]
FOLDER = ".surveyor/assessments"


def grade(unit, **more):
    usual = {"dimension": "states", "title": "It is blank", "evidence": "Seen", "score": 3, "severity": "could"}
    return {"unit": unit, **usual, "confidence": 0.9} | more


def delta(op, **more):
    return {"op": op, "reason": "It follows."} | more


def add(unit, **more):
    return delta("add", **grade(unit, **more))


class Desk(Project):
    """A reviewer at the command line. A refusal comes back as a reply."""

    def __call__(self, *arguments, given=None):
        data = given if isinstance(given, bytes) else json.dumps(given, ensure_ascii=False).encode()
        with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"" if given is None else data))):
            try:
                return self.ask("assess", *arguments)
            except SurveyorError as error:
                return Reply.of(error)

    def do(self, *arguments, given=None):
        reply = self(*arguments, given=given)
        assert reply.status == 0, reply.problem
        return reply

    def refused(self, status, code, *arguments, given=None):
        """Also that nothing was written."""
        before = self.kept()
        reply = self(*arguments, given=given)
        assert (reply.status, reply.fields.get("error", {}).get("code")) == (status, code), reply.problem
        assert self.kept() == before
        return reply.fields["error"]

    def kept(self):
        found = (self.root / FOLDER).rglob("*")
        return {path.relative_to(self.root).as_posix(): path.is_file() and path.read_bytes() for path in found}

    def up_to(self, phase, units=("a", "b"), findings=None, name="shop", options=()):
        """A new assessment that owes this phase of its first pass."""
        units = [{"id": unit} if isinstance(unit, str) else unit for unit in units]
        self.do("start", name, "--lens", "ui", *options)
        steps = {
            "predict": (["--churn", "0.5"], None),
            "survey": ([], units),
            "appraise": ([], [grade(unit["id"]) for unit in units] if findings is None else findings),
            "deliberate": ([], ALL_VOICES),
            "revise": ([], []),
            "judge": ([], None),
        }
        for step, (options, given) in steps.items():
            if step == phase:
                break
            self.do(step, *options, given=given)
        return self

    def next_pass(self, *deltas, voices=ALL_VOICES):
        """From one `decide` that is owed to the next."""
        self.do("decide", "--continue", "--reason", REASON)
        self.do("predict", "--churn", "0.5")
        self.do("deliberate", given=voices)
        return self.revised(*deltas)

    def revised(self, *deltas):
        self.do("revise", given=deltas)
        return self.do("judge").fields["assessment"]

    def stop(self):
        return self.do("decide", "--stop", "--reason", REASON)

    @property
    def standing(self):
        return self.do("status").fields["assessment"]

    @property
    def report(self):
        return self.do("report").fields

    @property
    def ledger(self):
        return self.root / FOLDER / "shop/ledger.jsonl"
