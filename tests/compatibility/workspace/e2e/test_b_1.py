"""B-1: The owner can sign in."""

import pytest


@pytest.mark.requirement("B-1")
def test_owner_can_sign_in(scene):
    with scene.given("the application asks a visitor to sign in"):
        newcomer = scene.visitor()
        assert not scene.door(newcomer.afresh()).signed_in()
    with scene.when("olivia signs in"):
        scene.door(newcomer).sign_in(scene.credentials("olivia"))
    with scene.then("a new window is signed in too"):
        assert scene.door(newcomer.afresh()).signed_in()
