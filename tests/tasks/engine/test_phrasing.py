"""The ways to say a browser step, and the things that must not be taken for one."""

import pytest

from surveyor.core.words import data_file
from surveyor.sensors.support.acting import Play
from surveyor.tasks.engine.steps import phrasing
from surveyor.tasks.engine.steps.phrasing import read_step

LANGUAGE = data_file(phrasing.__file__, "phrasings.yaml")


@pytest.mark.parametrize("group", ["actions", "checks"])
def test_each_example_is_read_as_its_own_entry_and_can_be_played(group):
    for entry in LANGUAGE[group]:
        phrase = read_step(entry["example"], checking=group == "checks")
        assert phrase and phrase.do == entry["do"], entry["example"]
        assert phrase.do == "be" or hasattr(Play, phrase.do)


@pytest.mark.parametrize(
    ("text", "do", "args"),
    [
        ("I'm on the homepage", "go", {"page": "home"}),
        ("Bob navigates to /Reports/7", "go", {"address": "/Reports/7"}),
        ('I fill in "x" for "Title"', "fill", {"name": "Title", "value": "x"}),
        ("she types “it is not so” into the 'Title' field", "fill", {"name": "Title", "value": "it is not so"}),
        (r'I enter "a \"b\"" in the Title field', "fill", {"name": "title", "value": 'a "b"'}),
        ("within the dialog, I click the Yes button", "click", {"within": "dialog", "name": "yes", "role": "button"}),
        ('the owner has clicked on the second "Edit" link', "click", {"nth": 2, "name": "Edit", "role": "link"}),
        ('I click "Edit" next to "Pears"', "click", {"name": "Edit", "within": "row", "holding": "Pears"}),
        ('I select "a" from the "b" dropdown', "choose", {"name": "b", "value": "a"}),
        ('I press "Enter"', "press", {"key": "enter"}),
        ('I check "Active"', "tick", {"name": "Active"}),
        ('"x" should be in the list', "sees", {"text": "x", "within": "list"}),
    ],
)
def test_usual_phrasings(text, do, args):
    phrase = read_step(text)
    assert (phrase.do, phrase.args, phrase.negated) == (do, args, False)


@pytest.mark.parametrize(
    "text",
    [
        'I should not see "x"',
        'he no longer sees "x"',
        'I don\'t see "x"',
        'I see no "x"',
        '"x" is hidden',
        '"x" is not shown',
    ],
)
def test_a_negation_is_never_lost(text):
    phrase = read_step(text, checking=True)
    assert (phrase.do, phrase.negated) == ("sees", True)


@pytest.mark.parametrize(
    "text",
    ['I do not press "Save"', 'I see "x" within 2 seconds', 'I see "x" and "y"', 'I never do not see "x"', "it works"],
)
def test_a_step_with_words_left_over_is_not_read(text):
    assert read_step(text, checking=True) is None
