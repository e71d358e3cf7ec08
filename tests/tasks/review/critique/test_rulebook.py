import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import ValidationError
from reviews import raised, requirement, reviewed

from surveyor.core.errors import InputError
from surveyor.core.requirements import Dimension, ReviewConfig
from surveyor.tasks.review.critique.rulebook import Rulebook

RULES = Rulebook(ReviewConfig()).rules.values()


def test_each_dimension_has_a_rule_and_each_rule_a_way_on():
    assert {rule.dimension for rule in RULES} == set(get_args(Dimension))
    assert [rule.key for rule in RULES if not (rule.ask or rule.suggest)] == []


def test_the_manual_lists_every_rule():
    manual = (Path(__file__).parents[4] / "docs/findings.md").read_text(encoding="utf-8")
    names = {name for rule in RULES for name in (rule.name, rule.criteria) if name}
    assert names - set(re.findall(r"`([a-z-]+)`", manual)) == set()


def test_a_project_s_words_join_the_defaults():
    words = {"subjective": ["zippy"], "missing-role": "void", "unprotected-secret": ["IBAN"], "placeholder": []}
    found = reviewed(
        "The page shall be Easy Mode, zippy, nice or TBD.",
        "A bill can be voided.",
        "The bank shall store the IBAN.",
        words=words,
    )
    assert [raised(one) for one in found] == [
        [("placeholder", "TBD"), ("subjective", "nice"), ("subjective", "zippy")],
        [("missing-role", "voided")],
        [("unprotected-secret", "IBAN")],
    ]


def test_a_project_s_word_cannot_hide_a_default():
    words = {"subjective": ["TBD", "fee shall be TBD"]}
    assert ("placeholder", "TBD") in raised(reviewed("The fee shall be TBD.", words=words)[0])


def test_tags_join_the_author_s_and_the_defaults():
    one = requirement("Refunds shall need a password and a PIN.", tags=["must"])
    assert reviewed(one, tags={"money": ["refund"], "security": ["pin"]})[0].tags == ["must", "security", "money"]


def test_a_project_s_rules():
    rules = [
        {"rule": "say-customer", "words": ["client"], "message": "We say {customer}.", "severity": "error"},
        {"rule": "currency", "tag": "money", "unless": ["EUR"], "message": "Name it.", "question": "In which?"},
    ]
    texts = "Clients shall get a refund.", "A refund shall be in EUR.", "A bill shall have a date."
    wrong, *right = reviewed(*texts, rules=rules, tags={"money": "refund"})
    assert [(found.rule, found.severity, found.message, found.question) for found in wrong.findings] == [
        ("say-customer", "error", "“Clients”: We say {customer}.", ""),
        ("currency", "warning", "Name it.", "In which?"),
    ]
    assert [one.findings for one in right] == [[], []]


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"words": {"subjectiv": ["x"]}}, "Did you mean subjective?"),
        ({"words": {"contradiction": ["x"]}}, "Words can be added to subjective"),
        ({"rules": [{"rule": "loophole", "words": "x", "message": "No.", "severity": "note"}]}, "cannot be replaced"),
    ],
)
def test_a_default_cannot_be_replaced_or_misspelt(config, said):
    with pytest.raises(InputError, match=re.escape(said)):
        reviewed("A bill shall have a date.", **config)


@pytest.mark.parametrize("config", [{"disable": ["loophole"]}, {"rules": [{"rule": "always", "message": "No."}]}])
def test_a_setting_that_cannot_work_is_refused(config):
    with pytest.raises(ValidationError):
        ReviewConfig.model_validate(config)
