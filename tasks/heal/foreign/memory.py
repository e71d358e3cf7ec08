"""What each locator found when its test last passed. It says more of a lost element than the locator does."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from ....core.elements import Element
from ....core.files import write_text
from ....core.record import Record, digest
from ....core.workspace import Workspace
from .watching import Outcome, Use


class Memory(Record):
    version: Literal[1]
    tests: dict[str, dict[str, Element]] = {}
    """By the test, and by a digest of the locator."""

    @classmethod
    def of(cls, project: Path) -> "Memory":
        with suppress(OSError, ValueError):  # It is a cache, so one that cannot be read is an empty one.
            return cls.model_validate_json(_file(project).read_bytes())
        return cls(version=1)

    def recall(self, test: str, use: Use) -> Element | None:
        return self.tests.get(test, {}).get(_key(use))

    def keep(self, project: Path, outcomes: Iterable[Outcome], scrub: Callable[[str], str]) -> None:
        for outcome in outcomes:
            if outcome.status == "passed":
                single = [use for use in outcome.uses if len(use.found) == 1 and not use.takes_many]
                self.tests[outcome.test] = {_key(use): _clean(use.found[0], scrub) for use in reversed(single)}
        write_text(_file(project).with_name(".gitignore"), "*\n")  # The project may have no other `.surveyor/` file.
        write_text(_file(project), self.model_dump_json(exclude_defaults=True))


def _file(project: Path) -> Path:
    return Workspace(project).cache / "locators" / "found.json"


def _key(use: Use) -> str:
    return digest(*map(str, use.steps))


def _clean(element: Element, scrub: Callable[[str], str]) -> Element:
    """An address's query may hold a token."""
    fields = element.model_dump(exclude_defaults=True) | {"href": element.href.partition("?")[0]}
    return Element.model_validate({key: scrub(one) if isinstance(one, str) else one for key, one in fields.items()})
