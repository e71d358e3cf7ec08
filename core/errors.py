"""Surveyor's own trouble. A defect in the application under test is a record, never one of these."""

from typing import ClassVar


class SurveyorError(Exception):
    """Says what happened and what to do next. `code` is stable, and is listed in docs/errors.md."""

    exit_status: ClassVar[int] = 4

    def __init__(self, code: str, message: str, *, then: str = "surveyor doctor", **details: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.then = then
        self.details = details

    def __str__(self) -> str:
        return self.message


class InputError(SurveyorError):
    """Bad usage or input."""

    exit_status = 2


class RefusedError(SurveyorError):
    """Refused by policy, or by the state of the workspace."""

    exit_status = 3


class TransientError(SurveyorError):
    """Trouble that may pass, met before the stage wrote anything. The only kind that is retried."""
