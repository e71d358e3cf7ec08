import pytest
from surface import SNAPSHOT, breaks, parsed, surface

RELEASED = "command: run\ncommand run: --only= #1!\n"


def test_nothing_that_was_released_is_gone_or_newly_required(released):
    assert breaks(parsed(SNAPSHOT.read_text(encoding="utf-8")), surface(released)) == []


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ("command: run fly\ncommand run: --only= --fast #1\ncommand fly: --to=!", []),
        ("command: run\ncommand run: --just= #1!", ["command run --only= is gone"]),
        ("command: run\ncommand run: --only=! #1!", ["command run --only= is now required"]),
        ("command: run\ncommand run: --only= #1! #2!", ["command run #2 is now required"]),
    ],
)
def test_an_addition_is_allowed_unless_it_is_required(now, broken):
    assert breaks(parsed(RELEASED), parsed(now)) == broken
