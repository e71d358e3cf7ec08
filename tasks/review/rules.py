"""What a reviewer would say about one requirement."""

import re

from ...core.requirements import Requirement, ReviewFinding
from ...core.words import data_file
from .claims import MAX_WORDS
from .language import other_language
from .reader import states_a_need


def findings(requirement: Requirement, same_id: Requirement | None) -> list[ReviewFinding]:
    found: list[ReviewFinding] = []

    def add(rule: str, dimension: str, severity: str, words: str, message: str) -> None:
        finding = {"rule": rule, "dimension": dimension, "severity": severity, "words": words, "message": message}
        found.append(ReviewFinding.model_validate(finding))

    if same_id:
        message = f"The id is already used at {same_id.source}, so this one goes by {requirement.id}."
        add("duplicate-id", "dependencies", "error", same_id.id, message)
    unquoted = re.sub(r'"[^"]*"|“[^”]*”', "", requirement.text)
    for rule in data_file(__file__, "rules.yaml")["rules"]:
        if not (rule.get("unless_number") and re.search(r"\d", unquoted)):
            pattern = r"\b(" + "|".join(phrase.replace(" ", "[ -]") for phrase in rule["words"]) + r")\b"
            for words in dict.fromkeys(re.findall(pattern, unquoted, re.IGNORECASE)):
                add(
                    rule["rule"],
                    rule["dimension"],
                    rule["severity"],
                    words,
                    f"“{words}” cannot be tested. {rule['advice']}",
                )
    if len(requirement.text.split()) > MAX_WORDS:
        message = f"It has over {MAX_WORDS} words, more than Surveyor reads as claims. Split it."
        add("too-long", "atomicity", "warning", " ".join(requirement.text.split()[:6]), message)
    elif language := other_language(requirement.text):
        message = f"It seems to be in {language}, and Surveyor reads only English. Translate it, or write its steps."
        add("other-language", "automation-suitability", "warning", requirement.text, message)
    elif not requirement.claims and not states_a_need(requirement.text):
        message = "It doesn't say who can do what, or what the system must do."
        add("no-behaviour", "testability", "warning", requirement.text, message)
    else:
        for words in requirement.leftover:
            message = f"Surveyor cannot read “{words}”, so it will not verify this requirement."
            add("not-understood", "automation-suitability", "note", words, message)
    if requirement.motive:
        message = f"“{requirement.motive}” is taken as a motive, and is not checked."
        add("motive", "testability", "note", requirement.motive, message)
    return found
