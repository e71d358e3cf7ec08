"""What `heal` proposes, and what it will not."""

from typing import Literal

from .record import Record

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
    edits: list[Edit]


class Unrepaired(Record):
    test: str
    obstacle: Obstacle
    reason: str
