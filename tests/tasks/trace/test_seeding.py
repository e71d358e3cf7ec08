import pytest

from surveyor.core.record import Source
from surveyor.core.requirements import Requirement
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.trace import seed_ideas


def ideas(text, *, read=False, **more):
    """Without `read`, as for a sentence of which the grammar understands nothing."""
    claims, leftover = read_claims(text) if read else ([], [text])
    source = Source(path="r.md", line=1)
    requirement = Requirement(id="R-1", text=text, source=source, claims=claims, leftover=leftover, **more)
    return seed_ideas([requirement], ["clerk", "manager"])


def titles(text, kind=None, **options):
    return "\n".join(idea.title for idea in ideas(text, **options) if kind in (None, idea.type))


@pytest.mark.parametrize(
    ("text", "edge", "negative"),
    [
        ("A title must not be longer than 100 characters.", "Try 100 characters", "Try 101 characters"),
        ("A title shall have no more than 1,000 characters.", "Try 1,000 characters", "Try 1,001 characters"),
        ("A password must be longer than 8 characters.", "Try 9 characters", "Try 8 characters"),
        ("A password shorter than 8 characters is rejected.", "Try 8 characters", "Try 7 characters"),
        ("The shop shall refuse orders of 50 items or more.", "Try 49 items", "Try 50 items"),
        ("No customer may have more than three open orders.", "Try 3 open orders", "Try 4 open orders"),
        ("An article cannot be published without at least one tag.", "Try 1 tag ", "Try 0 tags"),
        ("The quantity must be between 1 and 99.", "Try 1 for", "Try 100 for"),
        ("A PIN must have exactly 4 digits.", "Try 4 digits", "Try 3 digits"),
        ("The maximum length of a name is 40 characters.", "Try 40 characters", "Try 41 characters"),
        ("A rating must not exceed 4.5.", "Try 4.5 for", "Try 4.6 for"),
        ("Users can upload files of up to 10 MB.", "Try 10 MB", "Try just over 10 MB"),
        ("The list shows at most 20 rows.", "exactly 20 rows", "data for 21 rows"),
        ("If the total is over $50, shipping shall be free.", "At $50.01, expect shipping to be free", "At $50, the"),
        (
            "After 5 failed attempts, the system shall lock the account.",
            "At 5 failed attempts,",
            "At 4 failed attempts",
        ),
        ("A fee shall apply unless the buyer has at least 3 orders.", "At 2 orders, expect a fee", "At 3 orders, the"),
        ("Results shall arrive within 2 seconds.", "With the most data", "until 2 seconds have passed"),
        ("Logs must be retained for at least 90 days.", "Just inside 90 days", "Just outside 90 days"),
        ("The system shall support at least 500 users.", "Hold the load at 500 users", "Go well past 500 users"),
    ],
)
def test_a_limit_is_tried_from_both_sides(text, edge, negative):
    assert edge in titles(text, "edge")
    assert negative in titles(text, "negative")


@pytest.mark.parametrize(
    "text",
    [
        "The system shall follow ISO 8601 and RFC 3339.",
        'The counter shall say "at most 5 left".',
        "The system shall send data over TLS 1.3.",
        "The tab shall be described under 3.2.1 of the manual.",
        "The clerk can hand over one invoice to a manager.",
        "The system shall convert a price from 1 currency to another.",
    ],
)
def test_a_number_that_is_no_limit_is_left_alone(text):
    assert not any(idea.title.startswith(("At ", "With data")) or " for “" in idea.title for idea in ideas(text))


@pytest.mark.parametrize(
    ("text", "kind", "title"),
    [
        ("Invoice numbers must be unique.", "negative", "Edit the invoice number to a value that is in use"),
        ("An invoice without a title must be rejected.", "edge", "Enter only spaces as the title of an invoice"),
        ("A guest must not be able to delete an invoice.", "negative", "As a guest, try to delete an invoice by the"),
        ("Only a manager can delete an invoice.", "negative", "As a clerk, try to delete an invoice"),
        ("A clerk can delete their own invoice.", "negative", "try to delete somebody else's invoice"),
        ("A clerk can add an invoice with a title and a note.", "negative", "each of “a title and a note” in turn"),
        ("As a clerk, I want to add a bill so that it appears in the list.", "happy", "so that it appears in the list"),
    ],
)
def test_claims_give_their_fields_and_actors(text, kind, title):
    assert title in titles(text, kind, read=True)


@pytest.mark.parametrize(
    ("text", "kind", "title"),
    [
        (
            "WHEN a job fails, THEN the Worker SHALL release the lock",
            "negative",
            "When a job fails, expect the Worker to",
        ),
        ("If a cart is full and the buyer is new, the shop shall give a gift.", "edge", "except “the buyer is new”"),
        ("If a card is stolen or it has expired, the bank shall keep it.", "edge", "With “it has expired” alone"),
        ("The bank shall pay unless the card is blocked.", "edge", "Bring about “the card is blocked”"),
        ("The form shall accept PDF, PNG or JPEG.", "edge", "PDF, PNG or JPEG” in turn"),
        ('The page shall show "Wait, if you can".', "edge", 'Compare "Wait, if you can" letter for letter'),
        ("As a buyer, I want to export my orders, so that I sleep well.", "edge", "Export their orders with commas"),
        ("The system shall allow auditors to search the log.", "negative", "Search the log for something that is"),
        ("The job shall back up every customer database.", "edge", "“every customer database” with none, with one"),
        ("The panel shall tint the selected row.", "negative", "a near twin beside the selected row"),
        ("The job shall wait for the configured delay.", "negative", "Leave “configured delay” unset"),
        ("If a train is late it shall be possible to wait.", "happy", "If a train is late, expect that one can wait"),
        ("A guest can read but must not print.", "negative", "Expect a guest not to print"),
    ],
)
def test_any_sentence_gives_its_conditions_lists_and_verbs(text, kind, title):
    assert title in titles(text, kind)


def test_whoever_has_the_right_is_not_expected_to_be_refused():
    assert "As a manager, try" not in titles("Only managers can delete an invoice.", read=True)


@pytest.mark.parametrize(
    ("text", "mistaken"),
    [
        ("Spaces before and after the title of a bill shall be removed.", "its old address"),
        ("After signing out, a clerk cannot add a bill.", "As a clerk, try"),
        ("A paid bill shall leave the list at once and for good.", "Once and"),
        ("A clerk can use the button that appears when the bill is paid.", "When the bill"),
        ("A bill whose title is empty or consists only of spaces must be rejected.", "counts as empty"),
    ],
)
def test_words_are_not_taken_for_what_they_only_look_like(text, mistaken):
    assert mistaken not in titles(text, read=True)


def test_layout_and_explanations_give_no_ideas():
    plain = titles("The radio shall ring in the cab.")
    assert titles("\t5.2.3 The radio shall ring in  \nthe cab. (M) Drivers like that.") == plain


def test_each_acceptance_criterion_is_seeded():
    criteria = ["A name has at most 9 letters", "The list is sorted"]
    seeded = titles(" ".join(["As a clerk, I want to add a name", *criteria]), criteria=criteria)
    assert "Try 10 letters" in seeded
    assert "Expect that the list is sorted" in seeded


@pytest.mark.parametrize(
    "text",
    ["Fast", "The {0} {name} shall be }{.", "Der Nutzer kann Rechnungen löschen.", "When, if, then", "a, " * 5000, "."],
)
def test_any_text_at_all_gets_ideas_of_each_type_or_none(text):
    assert {idea.type for idea in ideas(text)} == ({"happy", "edge", "negative"} if text != "." else set())
