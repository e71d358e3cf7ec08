import pytest

from surveyor.core.words import stems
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
        ("A clerk can add an invoice, and it does not appear in the list.", "can create, then unlisted"),
        (
            "Given a bill exists, when a guest deletes it, then access is denied.",
            "given exists, when delete, then denied",
        ),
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
        ("A clerk can automatically archive an invoice.", "automatically"),
        ("An invoice can be deleted by a clerk only after a year.", "a year"),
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


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Invoices can be archived by a clerk.", "A clerk can archive invoices."),
        ("It shall be possible for a clerk to add an invoice.", "A clerk can add an invoice."),
        ("An invoice cannot be saved without a title.", "An invoice without a title is rejected."),
        ("The system shall deny a guest access to the list of bills.", "A guest cannot see the list of bills."),
        ("The system shall limit a bill's title to 9 characters.", "A bill's title must not exceed 9 characters."),
        ("If a bill's title is empty, it is refused.", "When a bill has no title, the system rejects it."),
        ("No guest may delete an invoice.", "A guest cannot delete an invoice."),
        ("A guest may neither edit nor delete an invoice.", "A guest cannot edit or delete an invoice."),
        ("The list of invoices is not available to guests.", "Guests cannot see the list of invoices."),
        ("The settings page is restricted to managers.", "Only managers can open the settings page."),
        ("Users must log in before they can add an invoice.", "A visitor cannot add an invoice."),
        ("Archiving an invoice marks it as archived.", "When someone archives an invoice, it is marked as archived."),
        ("A deleted invoice is no longer listed.", "When someone deletes an invoice, it is no longer listed."),
        ("A user who is locked by a manager cannot sign in.", "When a manager locks a user, that user cannot sign in."),
        ("After signing out, a clerk cannot add a bill.", "After a clerk signs out, a clerk cannot add a bill."),
        ("A bill's title is required and must be unique.", "A bill's title is required; a bill's title is unique."),
        ("A clerk can only see her own bills.", "A clerk can see bills; a clerk cannot see another user's bills."),
    ],
)
def test_a_paraphrase_makes_the_claims_of_the_plain_sentence(text, plain):
    def meaning(sentence):
        claims, leftover = read_claims(sentence.lower())
        assert leftover == []
        return [
            (claim.mood, claim.kind, claim.actor, {k: stems(v) for k, v in claim.slots.items()}) for claim in claims
        ]

    assert meaning(text) == meaning(plain)


def test_words_left_over_are_the_authors_and_not_a_paraphrases():
    assert read_claims("An invoice can be deleted on weekdays.")[1] == ["weekdays"]
