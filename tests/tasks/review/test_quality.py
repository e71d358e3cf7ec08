"""How much of a stranger's wording is read, and that none of it is misread."""

from pathlib import Path

import pytest
import yaml

from surveyor.tasks.review import review
from surveyor.tasks.review.claims import read_claims
from surveyor.tasks.review.grammar import grammar
from surveyor.tasks.review.language import other_language
from surveyor.tasks.review.motives import without_motive

SUITE = yaml.safe_load(Path(__file__).with_name("sentences.yaml").read_text(encoding="utf-8"))


def kinds(text):
    claims, leftover = read_claims(text)
    return None if leftover else ", ".join(f"{claim.mood} {claim.kind}" for claim in claims)


def test_most_sentences_are_read_and_none_is_misread():
    found = {text: kinds(text) for text in [*SUITE["read"], *SUITE["missed"]]}
    assert {text: got for text, got in found.items() if got and got != SUITE["read"].get(text)} == {}
    assert sum(map(bool, found.values())) / len(found) >= 0.94, [text for text in SUITE["read"] if not found[text]]


@pytest.mark.parametrize("text", SUITE["refused"])
def test_a_near_miss_is_left_over(text):
    assert kinds(text) is None


def test_every_pattern_compiles():
    rules = grammar()
    frames = [frame for frames in rules.frames.values() for frame in frames]
    rewrites = [*rules.rewrites, *rules.paraphrases, *rules.subjects, *sum(rules.restatements.values(), [])]  # noqa: RUF017
    patterns = {*(one for frame in frames for one in (frame.head, *frame.phrases)), *(one[0] for one in rewrites)}
    assert all(pattern.regex for pattern in patterns)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The system shall reject a bill without a title.", "then rejects"),
        ("When a clerk deletes a bill, the system shall ask for confirmation.", "when delete, then asks_confirmation"),
        ("While a bill is closed, the system shall not let a clerk edit it.", "given exists, cannot update"),
        ("If the title of a bill is empty, then the system shall show an error.", "when create_flawed, then error"),
        ("Where search is enabled, a clerk shall be able to search the bills.", "given feature, can search"),
    ],
)
def test_each_shape_of_ears_is_read(text, expected):
    assert kinds(text) == expected


@pytest.mark.parametrize(
    ("reason", "is_motive"),
    [
        ("so that I can plan my week", True),
        ("so that the work is not forgotten", True),
        ("so my list stays tidy", True),
        ("in order to keep track of expenses", True),
        ("so that I can review it in a spreadsheet", True),
        ("so that it appears in the list", False),
        ("so that the buyer is notified", False),
        ("so that a manager can review it", False),
        ("so that I can restore it later", False),
        ("so that I can plan my week and it is sent to the buyer", False),
        ("so that I can plan my week and the buyer pays for it", False),
        ("so that I know about it within 5 minutes", False),
        ("so that I can find it later in the list", False),
    ],
)
def test_a_reason_is_a_motive_only_if_nothing_in_it_could_be_observed(reason, is_motive):
    assert without_motive(f"As a clerk, I want to add a bill, {reason}.")[1] == (reason if is_motive else "")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ein Benutzer kann eine Rechnung anlegen.", "German"),
        ("Un utilisateur peut créer une facture.", "French"),
        ("El usuario debe poder crear una factura.", "Spanish"),
        ("ユーザーは請求書を作成できる。", "another language"),
        ('The page shows "Die Rechnung ist nicht mit der Post gekommen".', ""),
        ("A clerk can add a café.", ""),
    ],
)
def test_another_language_is_named(text, language):
    assert other_language(text) == language


def test_the_review_says_what_it_does_not_check(tmp_path):
    lines = ["- R-1: As a clerk, I want to add a bill so that I can plan.", "- R-2: Der Kunde kann die Rechnung sehen."]
    (file := tmp_path / "r.md").write_text("\n".join(lines), encoding="utf-8")
    story, foreign = review([file], tmp_path).requirements
    assert (story.leftover, [(one.rule, one.words) for one in story.findings if one.dimension == "testability"]) == (
        [],
        [("motive", "so that I can plan")],
    )
    assert (foreign.claims, [one.rule for one in foreign.findings]) == ([], ["other-language"])
