"""What the probes report from inside a running suite."""

from typing import Any, Literal, NamedTuple

from inflection import underscore
from pydantic import field_validator

from ....core.elements import Element
from ....core.record import Record
from ....core.repairs import Obstacle
from ....core.words import data_file

Place = tuple[str, int]
"""A file, from the project's root, and a line."""


def vocabulary(*groups: str) -> Any:
    """One entry of `playwright.yaml`, or several of its lists as one."""
    known = data_file(__file__, "playwright.yaml")
    return known[groups[0]] if len(groups) == 1 else [name for group in groups for name in known[group]]


def python_name(method: str) -> str:
    """For `getByRole` or `to.be.visible`."""
    return f"{method}_" if method in ("and", "or") else underscore(method).replace(".", "_")


class Pattern(Record):
    source: str
    ignores_case: bool

    def __repr__(self) -> str:
        return f"/{self.source}/{'i' * self.ignores_case}"


Given = str | bool | int | Pattern | None


class Step(Record):
    """One call in the making of a locator, with the values that it was given."""

    method: str
    subject: Given = None
    """Its first argument."""
    options: dict[str, Given] = {}
    stack: list[Place] = []
    """Where it was called, and from where. Only the project's own files, the innermost first."""

    _method = field_validator("method")(python_name)

    @property
    def words(self) -> Given:
        """What it looks for that a person could read, if anything."""
        if self.method == "get_by_role":
            return self.options.get("name")
        return self.subject if vocabulary("finders").get(self.method, "") not in ("", "test_id") else None

    @property
    def values(self) -> list[Given]:
        return [self.subject, *self.options.values()]

    def __str__(self) -> str:
        given = [repr(self.subject)] * (self.subject is not None)
        return f"{self.method}({', '.join(given + [f'{key}={value!r}' for key, value in self.options.items()])})"


class Refusal(NamedTuple):
    obstacle: Obstacle
    reason: str


class Use(Record):
    """An action, a question or an assertion, and what its locator found."""

    verb: str
    steps: list[Step]
    takes_many: bool = False
    typed: str = ""
    reached: int
    """How many of the steps find something. All of them, unless the locator finds nothing."""
    found: list[Element] = []
    scene: list[Element] = []
    """If it finds nothing: all that the first step to fail could have found."""
    test_id_attribute: str = "data-testid"
    error: str = ""
    seconds: float = 0
    sabotaged: bool = False

    _verb = field_validator("verb")(python_name)

    @property
    def is_empty(self) -> bool:
        return self.reached < len(self.steps)

    @property
    def is_action(self) -> bool:
        return self.verb in vocabulary("presses", "enters")

    @property
    def is_about_presence(self) -> bool:
        return self.verb in vocabulary("presence", "waits", "asks")

    @property
    def fault(self) -> int | None:
        """The step to blame, if it failed because it found nothing, or several where one was needed."""
        if self.error and self.is_empty:
            return self.reached
        return len(self.steps) - 1 if self.error and len(self.found) > 1 and not self.takes_many else None


class Outcome(Record):
    test: str
    status: Literal["passed", "failed", "skipped"]
    message: str = ""
    uses: list[Use] = []
    secrets: list[str] = []

    @property
    def lost(self) -> Use | None:
        """The use whose locator made the test fail. One whose failure the test caught is not that."""
        causes = [use for use in self.uses if use.error and use.error in self.message]
        return causes[-1] if causes and causes[-1].fault is not None else None
