"""From a stranger's sentences to scenarios, on the map of a small tracker. Nothing here needs a browser."""

import ast

import pytest

from surveyor.core.appmap import AppMap
from surveyor.core.config import Actor
from surveyor.core.knowledge import Knowledge
from surveyor.core.record import Source
from surveyor.core.requirements import Requirement, ReviewConfig
from surveyor.tasks.automate.source import names_of
from surveyor.tasks.automate.writer import TestFile
from surveyor.tasks.engine.planning import Vocabulary, plan
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.review.critique import critique

TARGET = {"by": "css", "value": "a"}
CLICK = {"moves": [{"do": "click", "target": TARGET}]}
ROLES = {"ada": "administrator", "dev": "developer", "oli": "observer"}


def field(label, *options, kind="text", filled=True):
    sample = {"text": "{marker}", "checkbox": "{checked}"}[kind] if not options else "{option}"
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
                field("Featured", kind="checkbox"), field("Email", kind="checkbox"),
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
    return plan(requirement, words)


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
        ("After deleting a ticket, a developer is returned to the list.", "dev is_at?"),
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


@pytest.mark.parametrize(("typed", "is_planned"), [("summary", False), ("id", True)])
def test_what_is_typed_to_confirm_is_what_the_sentence_names(typed, is_planned):
    asking = {"moves": [{"do": "type_name", "target": TARGET, "text": typed}], "confirmation": 0}
    tickets = entity("ticket", ["dev"], field("Summary"), field("Id"), delete=asking)
    app = AppMap.model_validate(APP.model_dump() | {"entities": [tickets]})
    text = "A ticket is deleted once the developer confirms by typing its id."
    assert (planned(text, Vocabulary(app, Knowledge(), WORDS.actors)).gap is None) == is_planned
