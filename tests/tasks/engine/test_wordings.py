"""From a stranger's sentences to scenarios, on the map of a small tracker. Nothing here needs a browser."""

import ast

import pytest

from surveyor.core.appmap import AppMap, SignIn
from surveyor.core.config import Actor
from surveyor.core.knowledge import Knowledge
from surveyor.core.record import Source
from surveyor.core.requirements import Requirement, ReviewConfig
from surveyor.tasks.automate.source import names_of
from surveyor.tasks.automate.writer import TestFile
from surveyor.tasks.engine.planning import Vocabulary, plan
from surveyor.tasks.engine.planning.script import Sample
from surveyor.tasks.engine.planning.vocabulary import NoPath
from surveyor.tasks.engine.steps import Binder, read_feature
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.review.critique import critique

TARGET = {"by": "css", "value": "a"}
CLICK = {"moves": [{"do": "click", "target": TARGET}]}
ROLES = {"ada": "administrator", "dev": "developer", "oli": "observer"}


def field(label, *options, kind="text", filled=True, sample="{marker}"):
    sample = {"text": sample, "checkbox": "{checked}"}[kind] if not options else "{option}"
    known = {"key": label.lower(), "label": label, "target": TARGET, "options": options, "sample": sample}
    return known | {"kind": "choice" if options else kind, "filled": filled and not options and kind == "text"}


def entity(name, makers, *fields, parent="", **more):
    first, reach = [fields[0]["key"]], [{"do": "parent"} if parent else {"do": "open", "text": f"{name}s"}]
    form = {"name": "edit", "reach": reach, "fields": fields, "submit": []}
    own_page = {} if parent else {"link": TARGET, "search": TARGET, "searched": first}
    listing = {"reach": reach, "rows": "li", "title": "", "fields": first} | own_page
    known = {
        "name": name,
        "parent": parent,
        "makers": makers,
        "listing": listing,
        "page_fields": first,
        "delete": CLICK,
    }
    return known | {"create": form, "edits": [form]} | more


def screen(name, *actors):
    return {"address": name.lower(), "names": [name], "signs": [name], "actors": actors}


APP = AppMap.model_validate(
    {
        "may_write": True,
        "sign_in": {"username": TARGET, "sign_out": CLICK},
        "screens": [screen("Roadmap", *ROLES), screen("Settings", "ada"), screen("New Ticket", "ada", "dev")],
        "entities": [
            entity(
                "ticket", ["ada", "dev"], field("Summary"), field("Phone number"), field("Keywords", filled=False),
                field("Priority", "low", "high"), field("Milestone", "Spring", "Autumn"),
                field("Featured", kind="checkbox"), field("Email", kind="checkbox"), field("Cost", sample="{number}"),
                field("Start date", sample="{date}"), field("Due date", sample="{date}"),
            ),
            entity("milestone", ["ada"], field("Name")),
            entity("comment", ["ada", "dev"], field("Text"), parent="ticket"),
        ],
    }
)  # fmt: skip
WORDS = Vocabulary(APP, Knowledge(), {n: Actor(role=r, username=n, password_env="P") for n, r in ROLES.items()})


def planned(text, words=WORDS):
    claims, leftover = read_claims(text)
    requirement = Requirement(id="R", text=text, source=Source(path="r.md", line=1), claims=claims, leftover=leftover)
    critique([requirement], {}, ReviewConfig())
    return plan(requirement, words, read_claims)


def test_no_username_is_mistyped_in_a_form_that_asks_for_none():
    text = "A sign-in with an unknown username is refused with an error message."
    by_key = APP.model_copy(update={"sign_in": SignIn.model_validate({"password": TARGET})})
    steps = "Feature: F\n@req:R\nScenario: S\nWhen ada signs in with a wrong username\nThen she sees an error"
    requirement = Requirement(id="R", text=text, source=Source(path="r.md", line=1))

    def gaps(words):
        written = Binder(words, read_claims).bind(requirement, read_feature(steps, "f.feature", ["R"]))
        return [one.gap and "no username" in one.gap.reason for one in (planned(text, words), written)]

    assert (gaps(WORDS), gaps(Vocabulary(by_key, Knowledge(), WORDS.actors))) == ([None, None], [True, True])


def last_check(scenario):
    """Who looks with which oracle, and whether a red check would be doubted."""
    last = max(index for index, step in enumerate(scenario.steps) if step.role == "then")
    calls = scenario.steps[last].calls
    lookers = (
        call for step in scenario.steps[: last + 1] for call in step.calls if "look" in call.do or "try" in call.do
    )
    looker = calls[-1].actor if calls[-1].actor and calls[-1].do != "shows" else [*lookers][-1].actor
    return f"{looker} {calls[-1].do}{'?' * any(call.do == 'doubt' for call in calls)}"


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ('If the password is wrong, the login page shall show "Try again".', "newcomer says"),
        ('When a developer logs out, the message "Goodbye" is displayed.', "newcomer says"),
        ('A developer who logs in sees "Hello" followed by their name.', "newcomer says?"),
        ('When a search of the tickets finds nothing, the system shall display "No matches".', "ada says"),
        ("When a developer searches the tickets for a word that matches nothing, the list is empty.", "dev is_empty?"),
        ("After logging out, a user no longer has access to the Roadmap.", "intruder is_not_screen"),
        ("An observer cannot open the New Ticket form.", "intruder is_not_screen?"),
        ("The priority chosen for a new ticket is shown on that ticket's page.", "ada page_says?"),
        ("The list of tickets shows each ticket's priority.", "ada row_says?"),
        ("A ticket's page shows its keywords.", "ada page_shows?"),
        ("A developer can file a ticket with a summary and a high priority.", "dev form_has_option"),
        ("When a developer replies to a ticket, an observer sees the comment.", "oli shows?"),
        ("When a developer changes a ticket's summary, an observer sees the new summary.", "oli page_shows"),
        ("After an administrator adds a milestone, a developer can select it on the New Ticket form.", "dev offers?"),
        ("When an administrator deletes a milestone, it disappears from the Roadmap.", "ada lacks?"),
        ("An administrator can rename a milestone, and the Roadmap shows the new name.", "ada shows?"),
        ("After creating a ticket, a developer is taken to its page.", "dev is_on"),
        ("After deleting a ticket, a developer is returned to the list.", "dev is_on_list"),
        ("When a developer deletes a ticket, they no longer see it.", "dev lacks"),
        ("When a developer searches the tickets by summary, it is listed.", "dev is_alone"),
        ("A developer can feature a ticket.", "dev form_has"),
        ("Where comments are enabled, a signed-in developer can comment on a ticket.", "dev shows"),
        ("A developer can delete a ticket.", "dev lacks"),
        ("A developer can delete an issue.", "dev lacks?"),
        ("A developer can change a ticket's phone.", "dev form_holds?"),
        ("An administrator can add a milestone just by naming it.", "ada shows"),
        ("When a developer adds a ticket, it is listed with the tickets.", "dev shows"),
        ("A summary that a developer changes in a ticket is then shown on that ticket.", "dev page_shows"),
        ("A developer can delete an entry in tickets.", "dev lacks"),
        ("The tickets page shows the priority of each entry.", "ada row_says?"),
        ("A developer can log in, and the footer says who is logged in.", "newcomer greets?"),
        ("An observer does not see the New Ticket link.", "intruder lacks_control?"),
        ("The Spring milestone is hidden from observers.", "intruder is_refused?"),
        ('Searching the tickets for "pump" lists "Fix the pump" but not "Paint the shed".', "ada lacks"),
        ("The same milestone must not be added twice.", "ada shows"),
        ("A new ticket starts with the priority low.", "ada form_has_option"),
        ("A developer can change a ticket's cost, and the list shows the new cost.", "dev row_has_value?"),
        ("An observer cannot change a ticket's cost.", "ada form_lacks"),
        ("The keywords entered for a ticket are still there when it is opened again.", "ada form_holds"),
        ("When a developer saves a ticket, a success message is shown.", "dev reassures?"),
        ("If a ticket's priority is changed, its history shows the old and the new priority.", "ada history_tells?"),
        ("Once a ticket is deleted, searching for it finds nothing.", "ada lacks"),
        ("Anyone can see the Roadmap.", "visitor is_screen?"),
    ],
)
def test_a_sentence_gets_its_own_check(text, check):
    scenario = planned(text)
    assert scenario.gap is None
    assert all(step.broken_by for step in scenario.steps if step.role == "then")
    assert last_check(scenario) == check
    ast.parse(TestFile(scenario, "r", names_of(APP)).source())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A developer can email a ticket.", "goes by the verb “email”"),
        ("A developer can report a comment.", "goes by the verb “report”"),
        ("An observer cannot open a ticket.", "may be to create it or to view it"),
        ("A developer can delete an overdue issue.", "matches no kind of record"),
        ("A senior developer can delete a ticket.", "No actor"),
        ("A developer can change a ticket's email address.", "no way to type"),
        ("When a developer deletes a ticket, an observer cannot open it.", "Of a deleted record"),
        ("When a developer searches the tickets by summary, it is not listed.", "which records the search"),
        ("When a developer deletes a ticket, an administrator is asked to confirm.", "an administrator"),
        ("When a developer adds a ticket, it appears in the basement.", "basement"),
        ("When a developer comments on a ticket, the comment appears in the list immediately.", "immediately"),
        ("Where moderation is enabled, a developer can comment on a ticket.", "“moderation” is switched on"),
        ("A login with a wrong password is denied, and a ticket needs a summary.", "cannot tell who"),
        ("A developer can add a ticket just by entering a summary.", "just"),
        ("When a developer adds a ticket, it is listed with the milestones.", "the milestones"),
        ("A colour that a developer changes in a ticket is then shown on that ticket.", "A colour"),
        ("A developer can delete an entry in a ticket.", "an entry"),
        ("An administrator can delete the Spring milestone.", "matches no kind of record"),
        ('Searching the tickets for "pump" does not list "Paint the shed".', "what the search finds"),
        ("A ticket needs a summary when it is changed.", "only on a new record"),
        ("When a developer features a ticket, it is deleted.", "need not have been deleted"),
        ("An administrator can add a milestone, and that person's friend can log in.", "No actor"),
        ("Der Entwickler kann ein Ticket nicht löschen.", "It seems to be in German"),
    ],
)
def test_a_sentence_that_only_resembles_one_is_refused(text, reason):
    scenario = planned(text)
    assert (scenario.steps, reason in scenario.gap.reason) == ([], True), scenario.gap.reason


def test_an_option_counts_only_if_a_record_with_another_does_not_show_it():
    *_, check, control = planned("A ticket's page shows its priority.").steps
    assert [(call.record, call.args["holds"]) for call in (check.calls[-1], *control.calls)] == [
        ("ticket", True),
        ("second ticket", False),
    ]


def test_a_record_leaves_a_screen_only_if_it_was_there():
    steps = planned("When an administrator deletes a milestone, it disappears from the Roadmap.").steps
    assert [(step.role, step.calls[-1].do) for step in steps[-3:]] == [
        ("given", "shows"),
        ("when", "delete"),
        ("then", "lacks"),
    ]


def test_a_denial_of_any_user_is_tried_for_each_ordinary_role():
    steps = planned("A user cannot delete another user's ticket.").steps
    assert [call.args["refused"] for step in steps for call in step.calls if call.do == "stand_in"] == ["dev", "oli"]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            "A developer who has signed out cannot add a ticket without signing back in.",
            "After signing out, a developer cannot add a ticket.",
        ),
        (
            "Milestones can be added by an administrator, but no two may share a name.",
            "An administrator can add a milestone, and a second milestone with the same name is refused.",
        ),
        (
            "When a developer clicks Log out, the console returns to the login page.",
            "When a developer signs out, they are sent to the login page.",
        ),
    ],
)
def test_a_rewording_gets_the_steps_of_the_plain_sentence(text, plain):
    assert planned(text).steps == planned(plain).steps != []


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            "A mistyped password does not let anyone in.",
            "When someone enters a wrong password, the system refuses the login.",
        ),
        (
            "Milestone names may not be repeated.",
            'When someone adds a milestone with a duplicate "milestone names", the system rejects it.',
        ),
        ("Tickets are listed with their summary.", 'The list of ticket shows its "summary".'),
        ("The list of tickets cannot be viewed anonymously.", "A visitor cannot see the list of ticket."),
        (
            "A ticket's cost may not exceed 500.",
            'When someone adds a ticket whose "cost" is greater than 500, the system rejects it.',
        ),
        (
            "Leaving the summary of a new ticket blank produces an error, and nothing is saved.",
            'When someone adds a ticket without a "summary", the system rejects it and shows an error.',
        ),
    ],
)
def test_a_skimmed_sentence_says_what_it_was_taken_for_and_cannot_fail(text, plain):
    scenario = planned(text)
    assert scenario.read_as == plain
    assert [step.text for step in scenario.steps] == [step.text for step in planned(plain).steps] != []
    assert all(step.calls[0].do == "doubt" for step in scenario.steps if step.role == "then")


@pytest.mark.parametrize(
    "text",
    [
        "A developer does not have to add a ticket.",
        "A developer must add a ticket.",
        "A ticket can be created for a developer.",
        "A developer can add a ticket to a ticket.",
        "A developer can edit the ticket list.",
        "A developer can schedule a ticket.",
        "A developer can sign in without a password.",
        "A wrong password does not show an error.",
        "A ticket without a summary shows no error.",
        "A ticket must have a summary or keywords.",
        "Ticket summaries do not have to be unique.",
        "A ticket's summary must not be the same as its keywords.",
        "A summary of at most 5 characters is rejected for a ticket.",
        "A ticket cannot be used without a summary.",
        "The ticket form requires the number of keywords to be small.",
        "When a developer changes a ticket's summary, the list shows the old summary.",
        "When a developer changes a ticket's summary, the keywords are updated.",
        "Tickets are listed. With their summary.",
        pytest.param("Tickets are listed with their summary" + " and with it" * 400, id="endless"),
        "Deleting a ticket removes its pages too.",
        "Only tickets can be deleted by an administrator.",
    ],
)
def test_skimming_loses_no_word_that_matters(text):
    assert planned(text).steps == []


def test_a_limit_is_tried_on_both_of_its_sides():
    def values(text):
        calls = [call for step in planned(text).steps for call in step.calls]
        return [(call.do, call.args["key"], call.args["value"]) for call in calls if call.do in ("put", "spoil_value")]

    assert values("A ticket's cost may not exceed 500.")[::2] == [
        ("put", "cost", "500"),
        ("spoil_value", "cost", "501"),
    ]
    *_, start, due, early = values("A ticket's due date must not be earlier than its start date.")
    assert early[1:] < due[1:] and early[2] < start[2] < due[2]


def test_a_named_record_is_seen_before_it_is_missed_and_never_written_to():
    steps = planned('Searching the tickets for "pump" lists "Fix the pump" but not "Paint the shed".').steps
    calls = [(step.role, call.do) for step in steps for call in step.calls if call.record == "Paint the shed"]
    assert calls == [("given", "named"), ("given", "confirm"), ("then", "look_here"), ("then", "lacks")]
    with pytest.raises(NoPath):
        Sample("Spring", APP.entity("milestone"), "ada", is_named=True).call("delete")


@pytest.mark.parametrize(("button", "is_planned"), [("Save and continue editing", True), ("Save and pay", False)])
def test_a_form_is_sent_with_the_button_that_the_sentence_names(button, is_planned):
    scenario = planned(f'When a developer adds a ticket with "{button}", it appears in the list.')
    assert (f'.submit_with("{button}")' in TestFile(scenario, "r", names_of(APP)).source()) == is_planned


def test_a_new_user_who_has_no_known_password_is_not_stood_in_for():
    app = AppMap.model_validate(APP.model_dump() | {"entities": [entity("user", ["ada"], field("Name"))]})
    text = "An administrator can add a user, and that person can then log in."
    assert "cannot tell who" in planned(text, Vocabulary(app, Knowledge(), WORDS.actors)).gap.reason


def test_a_role_in_a_new_user_is_an_option_and_in_a_subject_an_actor():
    users = entity("user", ["ada"], field("Name"), field("Role", "Observer", "Developer"))
    words = Vocabulary(AppMap.model_validate(APP.model_dump() | {"entities": [users]}), Knowledge(), WORDS.actors)
    scenario = planned("A user with the administrator role can add a user with the Developer role.", words)
    assert (last_check(scenario), scenario.steps[-1].calls[-1].args["option"]) == ("ada form_has_option", "Developer")


def test_a_comment_may_be_a_field_of_the_records_form():
    tickets = entity("ticket", ["dev"], field("Summary"), field("Note", filled=False))
    words = Vocabulary(AppMap.model_validate(APP.model_dump() | {"entities": [tickets]}), Knowledge(), WORDS.actors)
    scenario = planned("When a developer comments on a ticket, an observer sees the comment.", words)
    assert (last_check(scenario), scenario.steps[-1].calls[-1].args) == ("oli page_shows?", {"key": "note"})


@pytest.mark.parametrize(("typed", "is_planned"), [("summary", False), ("id", True)])
def test_what_is_typed_to_confirm_is_what_the_sentence_names(typed, is_planned):
    asking = {"moves": [{"do": "type_name", "target": TARGET, "text": typed}], "confirmation": 0}
    tickets = entity("ticket", ["dev"], field("Summary"), field("Id"), delete=asking)
    app = AppMap.model_validate(APP.model_dump() | {"entities": [tickets]})
    text = "A ticket is deleted once the developer confirms by typing its id."
    assert (planned(text, Vocabulary(app, Knowledge(), WORDS.actors)).gap is None) == is_planned
