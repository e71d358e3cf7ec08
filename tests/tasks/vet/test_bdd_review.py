"""Each rule on steps that must be flagged, and on look-alikes that must not."""

import codecs

import pytest
from apps.library import KNOWN

from surveyor.tasks.vet import Known, review_features

HEAD = "@area:loans\nFeature: Loans\n"


@pytest.fixture
def review(tmp_path):
    def reviewed(text, known=KNOWN):
        (file := tmp_path / "a.feature").write_bytes(text if isinstance(text, bytes) else text.encode())
        return [(one.rule, one.source.line) for one in review_features(tmp_path, known, [file]).findings]

    return reviewed


@pytest.mark.parametrize(
    ("step", "rule"),
    [
        ("Then the book is shown correctly", "ambiguous-step"),
        ("Then it should work", "ambiguous-step"),
        ("When ann adds several books", "ambiguous-step"),
        ("Then the list loads quickly", "ambiguous-step"),
        ("Then the list loads quickly, in 2 seconds", None),
        ('Then the page says "Saved correctly"', None),
        ("Then ann's book has the note 'something', like bob's", None),
        ("Then the Large print is on", None),
        ("When ann clicks Save", "ui-coupled-step"),
        ("Then the Save button is disabled", "ui-coupled-step"),
        ('When ann uses "#save-now"', "ui-coupled-step"),
        ("When ann uses //div[@id='x']", "ui-coupled-step"),
        ('When ann opens "/books/new"', "ui-coupled-step"),
        ("Then the URL is that of the book", None),
        ("Then the report counts 3 clicks and the number of taps", None),
        ("When ann places a button order", None),
        ('When ann tags the book "#poetry"', None),
        ("When ann signs in and adds a book and deletes it", "conjunction-overload"),
        ("When I sign in, add a book, then sign out", "conjunction-overload"),
        ("Then the book is listed and its title is shown and the count has grown", "conjunction-overload"),
        ("When ann adds a book with a title and an author and a year", None),
        ("Then the menu has Orders and Lists and Views", None),
        ('When ann adds "War and peace and is gone and was lost"', None),
        ("Then the list has the book, and still has the second book", None),
    ],
)
def test_a_word_counts_by_its_place_in_the_step(review, step, rule):
    assert review(f"{HEAD}@req:L-1\nScenario: s\n{step}\n") == [(rule, 5)] * bool(rule)


def test_tags_are_inherited_and_must_name_a_real_requirement(review):
    text = """Feature: f
        Scenario: bare
        @area:a @req:L-1
        Rule: r
        Scenario: inherits both
        @req:L-99
        Scenario: names nothing real
    """
    assert review(text) == [("missing-tag", 2), ("untraceable", 2), ("untraceable", 7)]
    assert review(text, Known()) == [("missing-tag", 2), ("untraceable", 2)]
    assert review(f"{HEAD}@cs:7\nScenario: s\n") == []


@pytest.mark.parametrize(
    ("examples", "found"),
    [
        ("", True),
        ("Examples:\n| title |", True),
        ("Examples:\n| name |\n| x |", True),
        ("Examples:\n| title |\n| x |\nExamples:\n| name |\n| x |", True),
        ("Examples:\n| title |\n| x |", False),
    ],
)
def test_an_outline_needs_a_value_for_each_placeholder(review, examples, found):
    text = f"{HEAD}@req:L-1\nScenario Outline: s\nWhen ann adds <title>\n{examples}\n"
    assert review(text) == [("missing-examples", 4)] * found


def test_a_background_step_is_reported_once_and_an_unautomated_one_never(review):
    scenarios = "@req:L-1\nScenario: a\n@req:L-1\nScenario: b\n@req:L-2 @unautomated\nScenario: c\nThen it works\n"
    assert review(f"{HEAD}Background:\nGiven some books\n{scenarios}") == [("ambiguous-step", 4)]


def test_another_language_is_reviewed_for_structure_and_says_so(review):
    text = "# language: de\n@area:a @req:L-1\nFunktionalität: f\nSzenariogrundriss: s\nDann ist es fast <voll>\n"
    assert review(text) == [("not-english", 1), ("missing-examples", 4)]


def test_a_file_from_windows_reads_like_a_clean_one(review):
    text = f"{HEAD}@req:L-1\nScenario: s\nThen it works\n".replace("\n", "\r\n")
    assert review(codecs.BOM_UTF16_LE + text.encode("utf-16-le")) == [("ambiguous-step", 5)]


def test_a_broken_file_is_a_finding_that_quotes_nothing_and_stops_nothing(tmp_path):
    (tmp_path / "a.feature").write_text("Feature: f\nScenario: s\nGiven x\npassword hunter2\n")
    (tmp_path / "b.feature").write_text(f"{HEAD}Scenario: s\n")
    (tmp_path / "c.feature").write_bytes(b"\x00\x01")
    found = review_features(tmp_path, KNOWN, [tmp_path])
    assert [(one.rule, str(one.source)) for one in found.findings] == [
        ("unreadable", "a.feature:4"),
        ("untraceable", "b.feature:3"),
        ("unreadable", "c.feature:1"),
    ]
    assert "hunter2" not in found.model_dump_json()
