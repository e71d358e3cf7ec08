import pytest

from surveyor.tasks.review.claims import read_claims


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A clerk can add an invoice.", "can create"),
        ("The system shall allow a clerk to remove an invoice.", "can delete"),
        ("An invoice can be deleted by a clerk.", "can delete"),
        ("As a clerk, I want to edit an invoice's title.", "can update"),
        ("A guest can’t view the list of invoices", "cannot view"),
        ("The system shall prevent a guest from deleting an invoice.", "cannot delete"),
        ("A guest may not edit or delete an invoice.", "cannot update, cannot delete"),
        ("A clerk can read an invoice but is not allowed to delete it.", "can view, cannot delete"),
        ("If a clerk archives an invoice, then it shall disappear from the list.", "when set_state, then unlisted"),
        ("An error is shown when someone types an incorrect password.", "when wrong_password, then error"),
        ("A guest must not be able to add, edit or delete invoices.", "cannot create, cannot update, cannot delete"),
        ("Deleting an invoice asks for confirmation.", "when delete, then asks_confirmation"),
        ("When a visitor opens an invoice, they are sent to the login page.", "when view, then asks_sign_in"),
        ("An invoice without a title must be rejected.", "then rejects"),
        ("The title of an invoice cannot be empty.", "then rejects"),
        ("An invoice's title must be unique.", "then rejects"),
        ("A clerk cannot create an invoice with an empty title.", "cannot create_flawed"),
        (
            "When a clerk saves an invoice with no title, the system shall reject it.",
            "when create_flawed, then rejects_it",
        ),
        (
            "After a manager locks an account, that user cannot sign in until a manager unlocks the account.",
            "when set_state, cannot sign_in, when set_state, can sign_in",
        ),
    ],
)
def test_a_sentence_is_read_in_full(text, expected):
    claims, leftover = read_claims(text)
    assert (", ".join(f"{claim.mood} {claim.kind}" for claim in claims), leftover) == (expected, [])


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("A clerk can add an invoice and the customer is notified by mail.", "notified by mail"),
        ("A clerk can delete an invoice unless it is paid.", "unless it is paid"),
        ("A clerk can delete an invoice only on weekdays.", "only on weekdays"),
        ("A clerk can add an invoice within 2 seconds.", "within 2 seconds"),
        ("A clerk can add an invoice without signing in.", "without signing in"),
        ("A clerk can add or delete an invoice.", "delete an invoice"),
        ("A guest cannot add and delete an invoice.", "delete an invoice"),
        ("A clerk can add an invoice, and it does not appear in the list.", "does not appear"),
        ("The system shall not reject an invoice with no title.", "not reject"),
        ("The title of an invoice may be longer than 10 characters.", "may be longer"),
        ("A clerk can add an invoice. It is then printed.", "printed"),
        ("Ein Benutzer kann eine Rechnung anlegen.", "Rechnung"),
        ("A clerk can add an invoice " + "and a note " * 40, "and a note"),
    ],
)
def test_what_is_not_understood_is_left_over(text, unread):
    assert any(unread in words for words in read_claims(text)[1])


def test_slots_hold_the_authors_words():
    (claim,), _ = read_claims("The name of a price list must not exceed 40 characters.")
    assert claim.slots == {"field": "name", "entity": "a price list", "over": "40"}


def test_verbs_share_their_object_and_subject():
    claims, _ = read_claims("A clerk can add, rename and delete a folder.")
    assert [(claim.actor, claim.slots["entity"]) for claim in claims] == [("A clerk", "a folder")] * 3
