"""What `heal` proposes, and what it will not."""

from typing import Literal

from pydantic import JsonValue

from .record import Record, Stored
from .results import Change
from .rulings import Question
from .words import counted

Obstacle = Literal["removed", "ambiguous", "frame", "meaning", "unproved", "edited", "not_a_locator"]
"""Why there is no repair: nothing is like the lost element; two things are; it is behind a frame boundary; the repair
would change what is asserted; the repaired test did not pass, or could not fail; a person has edited the file; or the
test is red for another reason than a lost element."""


class Edit(Record):
    """Whole lines of one file, with their line ends, and what is to stand in their place."""

    path: str
    """From the project's root, with forward slashes."""
    line: int
    """The first of them, counted from 1 in the file as it was before any edit."""
    old: str
    new: str


class Repair(Record):
    """One change to how something is done. No two repairs of a proposal edit the same line."""

    tests: list[str]
    """The tests that it mends."""
    finding: str
    """What went wrong, as the red test reported it."""
    reason: str
    """Why the new way is taken for the old one."""
    proof: str
    """What was run to show that the tests pass with it, and can still fail."""
    diff: str = ""
    """For the reader. It follows from the fields below."""
    edits: list[Edit] = []
    """Of files that people wrote or edited."""
    part: str = ""
    """In Surveyor's own suite: the action or the list that it changes."""
    ways: dict[str, JsonValue] = {}
    """What it puts into the application's map, by dotted place. Generated page objects follow from the map."""


class Unrepaired(Record):
    test: str
    obstacle: Obstacle
    reason: str


class RedTest(Record):
    """One that needs no repair, or must not have one."""

    test: str
    change: Change
    because: list[str]


class Repairs(Stored):
    """A proposal. A person may delete repairs from its file before it is applied."""

    file = "repairs.yaml"
    made_by = "heal"

    run: str = ""
    """The run of Surveyor's own suite that it answers. A proposal for hand-written tests has none."""
    repairs: dict[str, Repair] = {}
    unrepaired: list[Unrepaired] = []
    questions: list[Question] = []
    left_alone: list[RedTest] = []
    basis: dict[str, str] = {}
    """A hash of each file that it was made from. Once one has changed, the proposal is stale."""


class Healing(Stored):
    """What one `heal` came to."""

    file = "healing.json"
    made_by = "heal"

    proposal: Repairs
    written: list[str] = []
    """The files that were changed. There are none without `--apply`."""
    backup: str = ""

    @property
    def summary(self) -> str:
        proposal = self.proposal
        counts = {
            f"{counted(len(proposal.repairs), 'repair')} {'applied' if self.written else 'proposed'}": proposal.repairs,
            f"{counted(len(proposal.unrepaired), 'test')} not repaired": proposal.unrepaired,
            f"{counted(len(proposal.questions), 'question')} for a person": proposal.questions,
        }
        return ", ".join(said for said, some in counts.items() if some) or "nothing to repair"
