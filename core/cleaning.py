"""What became of Surveyor's own records in the application."""

from typing import Literal

from .record import Record, Stored
from .words import counted

Fate = Literal["removed", "would_remove", "left"]


class Leftover(Record):
    kind: str
    name: str
    """Its marker. The text of other people's records is never written down."""
    inside: str = ""
    fate: Fate
    actor: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.name}" + (f" in {self.inside}" if self.inside else "")


class Cleaning(Stored):
    file = "cleaning.json"
    made_by = "clean"

    id: str
    dry_run: bool
    records: list[Leftover] = []
    passed_over: int = 0
    """Other people's records that mention a sample, or refer to one."""
    gaps: list[str] = []
    """Where there may be more, and what else went wrong."""

    def those(self, fate: Fate) -> list[Leftover]:
        return [record for record in self.records if record.fate == fate]

    @property
    def thorough(self) -> bool:
        return not (self.those("left") or self.gaps)

    @property
    def summary(self) -> str:
        gone = counted(len(self.those("would_remove" if self.dry_run else "removed")), "record")
        passed = f"; {counted(self.passed_over, 'other')} with a sample's name in them passed over" * bool(
            self.passed_over
        )
        return f"{gone} {'would be ' * self.dry_run}removed, {len(self.those('left'))} left{passed}"
