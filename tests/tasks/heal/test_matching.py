import pytest

from surveyor.core.elements import Element
from surveyor.tasks.heal.matching import Match, NoMatch, match


def buttons(*names):
    return [Element(tag="button", role="button", name=name, text=name) for name in names]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Log in", "Sign in"),
        ("Save", "Save changes"),
        ("Delete", "Remove"),
        ("Add user", "New user"),
        ("Username:", "User name"),
        ("Title", "Page title"),
    ],
)
def test_a_reworded_control_is_found(old, new):
    found = match(Element(role="button", name=old), buttons("Help", new, "Cancel"))
    assert isinstance(found, Match)
    assert found.index == 1
    assert new in found.reason


@pytest.mark.parametrize(
    ("old", "left"),
    [
        ("Save", "Delete"),
        ("Save", "Save and add another"),
        ("Delete", "Delete all"),
        ("Log in", "Log out"),
        ("Add user", "Add group"),
        ("Follow", "Unfollow"),
        ("Password", "Password confirmation"),
        ("Users", "Delete users"),
    ],
)
def test_another_control_does_not_stand_in_for_one_that_is_gone(old, left):
    found = match(Element(role="button", name=old), buttons("Help", left))
    assert isinstance(found, NoMatch)
    assert found.obstacle == "removed"


def test_two_equally_good_candidates_are_refused():
    found = match(Element(role="button", name="Delete"), buttons("Remove", "Remove"))
    assert isinstance(found, NoMatch)
    assert found.obstacle == "ambiguous"
