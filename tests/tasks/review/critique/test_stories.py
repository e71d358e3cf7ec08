import pytest
from reviews import raised, requirement, reviewed

STORY = "As a clerk, I want to print a bill, so that the customer has a copy."
SOUND = ["The sheet shows the sum.", "An empty bill is refused."]


def story(text=STORY, name="S-1", criteria=SOUND):
    return requirement(text, name, criteria=criteria, kind="story")


def test_a_sound_story_draws_nothing():
    assert [found.rule for found in reviewed(story())[0].findings] == []


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("As a clerk, I want a dropdown of bills, so that I save time.", "invest-negotiable", "dropdown"),
        ("As a clerk, I want to print a bill.", "invest-valuable", "to print a bill"),
        (
            "As a clerk, I want to print a bill, so that I can print bills.",
            "invest-valuable",
            "so that I can print bills",
        ),
        ("As the system, I want to purge logs, so that disks last.", "invest-valuable", "the system"),
        ("As a clerk, I'd like to manage bills, so that I get paid.", "invest-estimable", "manage"),
        (
            "As a clerk, I want to add, edit and delete bills, so that I get paid.",
            "invest-small",
            "add, edit and delete",
        ),
        ("In order to get paid, as a clerk, I want to send a bill.", "invest-testable", "to send a bill"),
    ],
)
def test_invest(text, rule, words):
    assert raised(reviewed(story(text, criteria=[]))[0], rule) == [words]


def test_nouns_in_a_row_are_not_wishes():
    one = story("As a clerk, I want to see the name, order and list of a bill, so that I get paid.")
    assert raised(reviewed(one)[0], "invest-small") == []


def test_a_story_that_rests_on_another_is_not_independent():
    second = story("As a clerk, I want to mail the bill of S-1, so that I get paid.", "S-2")
    assert raised(reviewed(story(), second)[1]) == [("invest-independent", "S-1")]


def test_what_the_other_stories_have_is_missed_more():
    bare = story("As a clerk, I want to mail a bill.", "S-3", [])
    assert raised(reviewed(bare)[0]) == []
    found = reviewed(story(), story(STORY.replace("print", "fax"), "S-2"), bare)[2]
    assert [rule for rule, _ in raised(found)] == ["invest-valuable", "invest-testable"]


@pytest.mark.parametrize(
    ("criterion", "rule", "words"),
    [
        ("Given a bill, when I print it, then it works.", "ac-untestable-predicate", "works"),
        ("Given a bill, when I enter valid data, then the sum is shown.", "ac-ambiguous-data-rule", "valid data"),
        ("Given a bill, when I print it", "ac-incomplete", "Given a bill, when I print it"),
        ("The sheet is printed quickly.", "subjective", "quickly"),
    ],
)
def test_a_criterion_is_checked_within_its_story_or_by_itself(criterion, rule, words):
    within = reviewed(story(criteria=[criterion]))[0]
    apart = reviewed(story(criteria=[]), requirement(criterion, "1.1", kind="criterion", parent="S-1"))[1]
    assert raised(within) == raised(apart) == [(rule, words)]


def test_a_criterion_takes_its_role_from_its_story():
    text = "A bill can be deleted."
    assert raised(reviewed(story(criteria=[text]))[0]) == []
    assert raised(reviewed(requirement(text, kind="criterion"))[0]) == [("ac-missing-role-context", "deleted")]


def test_criteria_that_only_succeed_are_asked_about():
    found = reviewed(story(criteria=["The sheet shows the amount."]))[0].findings
    assert [one.rule for one in found if one.question] == ["ac-missing-negative-cases", "ac-missing-edge-cases"]


def test_criteria_that_are_only_mentioned_are_missing():
    assert raised(reviewed("The export shall meet the acceptance criteria.")[0]) == [
        ("ac-missing", "acceptance criteria")
    ]


@pytest.mark.parametrize(
    ("text", "rule", "answer"),
    [
        ("A clerk can sign in.", "missing-negative-case", "A login with a wrong password shall be refused."),
        ("A clerk can import bills.", "missing-negative-case", "When an import fails, the system shall name the row."),
        ("A clerk can add a bill with a title.", "missing-negative-case", "A bill without a title is rejected."),
        ("A clerk can search the bills.", "missing-edge-case", "When a search finds nothing, the list is empty."),
    ],
)
def test_a_missing_case_is_asked_once_and_any_requirement_can_settle_it(text, rule, answer):
    assert [len(raised(one, rule)) for one in reviewed(text, text, read=True)] == [1, 0]
    assert raised(reviewed(text, answer, read=True)[0], rule) == []
