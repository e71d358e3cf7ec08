import pytest

from surveyor.core.elements import Box, Element
from surveyor.tasks.heal.matching import Match, NoMatch, match, rank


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
        ("View details", "Details"),
        ("View details", "Show details"),
        ("Confirm email", "Email confirmation"),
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
        ("View details", "Show"),
        ("Show details", "Hide details"),
        ("Open tickets", "Tickets"),
        ("Confirm email", "Email"),
        ("Confirm order", "Repeat order"),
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


def placed(name, x, **more):
    box = Box(x=x, y=10, width=80, height=30)
    return Element(tag="button", role="button", name=name, box=box, xpath=f"/html[1]/button[{x}]", **more)


def test_an_id_outweighs_new_words_but_not_contrary_ones():
    old = placed("Basket", 1, id="order")
    assert match(old, [placed("Help", 2), placed("My order", 1, id="order")]).index == 1
    assert match(placed("Save", 1, id="main"), [placed("Delete", 1, id="main")]).obstacle == "removed"


def test_a_neighbour_that_moves_into_its_place_is_not_taken_for_it():
    old = placed("Money", 1, classes=["menu-entry"], id="entry-1")
    assert match(old, [placed("Sport", 1, classes=["menu-entry"], id="entry-1")]).obstacle == "removed"


def test_words_around_it_tell_twins_apart():
    rows = [placed("Edit", 1, neighbours=name) for name in ("Ann Lee", "Bob Ray")]
    assert match(rows[1], rows).index == 1


def test_an_id_alone_is_a_description():
    fields = [Element(role="textbox", id=name) for name in ("id_password", "id_username")]
    assert match(Element(id="user-name"), fields).index == 1
    assert [index for index, _ in rank(Element(id="user-name"), fields)] == [1, 0]


def test_the_same_name_in_another_spelling_beats_a_like_one_and_two_such_are_refused():
    page = [Element(tag="div", classes=["orders"]), Element(tag="table", role="table", id="order_list")]
    assert match(Element(id="order-list"), page).index == 1
    assert match(Element(id="order-list"), [*page, Element(id="orderList")]).obstacle == "ambiguous"


def test_nothing_matches_on_an_empty_page_or_an_empty_description():
    assert match(Element(name="Save"), []).obstacle == "removed"
    assert match(Element(), buttons("Save")).obstacle == "removed"
