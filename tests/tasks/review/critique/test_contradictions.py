import pytest
from reviews import raised, requirement, reviewed


def clash(*texts, rule="contradiction"):
    return [found.related for one in reviewed(*texts, read=True) for found in one.findings if found.rule == rule]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A clerk can delete an invoice.", "Clerks must not be able to remove invoices."),
        ("As a guest, I want to see the list of users.", "The list of users is hidden from visitors."),
        ("A clerk cannot change an invoice.", "A clerk can edit the title of an invoice."),
        ("An invoice cannot be deleted.", "A manager can delete a paid invoice."),
        ("Anyone can view a post.", "A guest cannot read posts."),
        ("Only a manager can delete an invoice.", "A clerk can delete an invoice."),
        ("The note of an invoice is optional.", "The system shall reject an invoice that has no note."),
        ("The system shall encrypt the audit log.", "The audit log shall not be encrypted."),
        ("When the lid is open, the pump shall run.", "The pump shall not run when the lid is open."),
        ("Autosave shall be enabled by default.", "Autosave shall be disabled by default."),
        ("The system shall show the tax on a receipt.", "The system shall hide the tax on a receipt."),
        (
            "The system shall allow a pilot to mute the alarm.",
            "The system shall prevent a pilot from muting the alarm.",
        ),
        ("A password must have at least 12 characters.", "A password must not be longer than 8 characters."),
        ("The title of a page must not exceed 100 characters.", "A page's title may be up to 200 characters long."),
        ("The system shall accept files of up to 1 GB.", "The system shall reject files larger than 10 MB."),
        ("A session shall expire after 15 minutes.", "Sessions must expire after 1 hour."),
        ("A session shall expire after 15 minutes.", "A session shall never expire."),
        ("The system shall lock an account after 3 failures.", "The system shall lock an account after five failures."),
        ("A PIN must have between 4 and 8 digits.", "A PIN must have at least 10 digits."),
        ("A cart can hold at most 50 items.", "A cart can hold up to 100 items."),
        ("No user shall be able to reopen a year.", "An accountant can reopen a year."),
        ("Only managers may void a sale.", "Any user may void a sale."),
        ("Usernames must be unique.", "Two users may have the same username."),
        ("The default currency shall be EUR.", "The default currency shall be USD."),
        ("The system shall show prices including tax.", "The system shall show prices excluding tax."),
        ("After signing in, a clerk is taken to the dashboard.", "After signing in, a clerk is taken to the inbox."),
        ("The invoices shall be sorted by date.", "The invoices shall be sorted by title."),
    ],
)
def test_what_cannot_both_hold_is_found_on_both_sides_in_either_order(first, second):
    assert clash(first, second) == clash(second, first) == [["R-2"], ["R-1"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A manager can delete an invoice.", "A clerk must not delete an invoice."),
        ("A clerk can view an invoice.", "A clerk must not change an invoice."),
        ("A clerk can delete an invoice.", "A clerk cannot delete a paid invoice."),
        ("A clerk cannot delete a project.", "A clerk can delete a project comment."),
        ("A user can delete their own comments.", "A user cannot delete another user's comments."),
        ("A clerk can archive an invoice.", "A clerk cannot approve an invoice."),
        ("A clerk can sign in.", "When a manager deactivates a clerk, that clerk cannot sign in."),
        ("A clerk can add an invoice.", "An invoice cannot be saved without a title."),
        ("Only a manager can delete an invoice.", "An invoice can be deleted."),
        ("Only managers and clerks can delete an invoice.", "A clerk can delete an invoice."),
        ("When the lid is shut, the pump shall run.", "When the lid is open, the pump shall not run."),
        ("The pump shall run.", "The pump shall not run while the tank is empty."),
        ("A pilot can show the map.", "A pilot can hide the map."),
        ("On a command, the unit shall enable the heater.", "On a command, the unit shall disable the heater."),
        (
            "The radio shall send calls from the cab to the desk.",
            "The radio shall not send calls from the desk to the cab.",
        ),
        ("The button shall be red.", "The button need not be red."),
        ("The button shall be red.", "The button shall be round."),
        ("The mail service shall keep logs.", "The print service shall not keep logs."),
        ("A user cannot reopen a year.", "An accountant can reopen a year."),
        ("The pump shall run.", "When the lid is shut, the fan shall run. Otherwise, the pump shall not run."),
        ("The system shall support 100 users.", "The system shall support up to 500 users."),
        ("A tip shall be shown for 5 seconds.", "A tip shall be shown every 10 seconds."),
        ("The unit shall reset within 60 ms after 2 minutes.", "The fan shall run."),
        ("A password must have at least 8 characters.", "A password must not be longer than 64 characters."),
        ("A title must not exceed 100 characters.", "A summary may be up to 200 characters long."),
        ("A session shall expire after 60 minutes.", "A session shall expire after 1 hour."),
        ("The unit shall support level 2.", "The unit shall support level 3."),
        ("After signing in, a clerk is taken to the inbox.", "After signing in, a manager is taken to the dashboard."),
        ("The invoices can be sorted by date.", "The invoices can be sorted by title."),
    ],
)
def test_what_can_both_hold_is_no_contradiction(first, second):
    assert clash(first, second) == clash(second, first) == []


def test_two_limits_that_can_both_be_kept_are_only_a_warning():
    texts = "A title must not exceed 100 characters.", "A title must not be longer than 200 characters."
    assert (clash(*texts), clash(*texts, rule="conflicting-limit")) == ([], [["R-2"], ["R-1"]])


def test_a_requirement_can_contradict_itself():
    assert clash("A code must have at least 8 digits and at most 6 digits.") == [["R-1"]]


def test_both_sides_are_one_finding_and_a_withdrawn_requirement_has_none():
    first, second = reviewed("The pump shall run.", "The pump shall not run.")
    assert first.findings[0].id == second.findings[0].id
    assert (
        raised(reviewed("The pump shall run.", requirement("The pump shall not run.", "R-2", status="Obsolete"))[0])
        == []
    )


def test_a_crowd_that_disagrees_gets_a_few_findings_each():
    crowd = reviewed("The pump shall not run.", *["The pump shall run."] * 50)
    assert [len(raised(one, "contradiction")) for one in crowd] == [3] + [1] * 50


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("The system shall log each failed login.", "The system must log all failed logins", True),
        ("Editors are denied access to the list of users.", "An editor must not see the list of users.", True),
        ("When the lid is open, the pump shall stop.", "The pump shall stop when the lid is open.", True),
        (
            "The pump shall send its daily report to the desk.",
            "The pump shall send its daily status report to the desk.",
            True,
        ),
        (
            "The pump shall send its daily report to the desk.",
            "The pump shall not send its daily report to the desk.",
            False,
        ),
        (
            "The unit shall count each valid command it gets.",
            "The unit shall count each invalid command it gets.",
            False,
        ),
        ("The cab shall call the desk.", "The desk shall call the cab.", False),
        ("A clerk can add an invoice.", "A clerk can add a customer.", False),
    ],
)
def test_near_duplicates_are_told_from_siblings(first, second, same):
    assert clash(first, second, rule="near-duplicate") == [["R-1"]] * same
