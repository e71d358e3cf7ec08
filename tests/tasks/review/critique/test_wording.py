import pytest
from reviews import raised, requirement, reviewed


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("The editor shall be user-friendly.", "subjective", "user-friendly"),
        ("Simple forms shall be offered.", "subjective", "Simple"),
        ("The page shall load quickly.", "subjective", "quickly"),
        ("The page shall show a clear message.", "subjective", "clear"),
        ("The page shall be easily found.", "ambiguous-modifier", "easily"),
        ("The report shall be sent regularly.", "ambiguous-modifier", "regularly"),
        ("The server shall hold many files.", "non-verifiable", "many"),
        ("The export shall work.", "non-verifiable", "work"),
        ("The search shall be faster than before.", "comparative", "faster"),
        ("The new form shall be more intuitive.", "comparative", "more intuitive"),
        ("The system shall choose the best route.", "superlative", "best"),
        ("The system shall take the most efficient route.", "superlative", "most efficient"),
        ("The system might send a reminder.", "uncertain-verb", "might"),
        ("It shall be archived after 30 days.", "vague-pronoun", "It"),
        ("This must be logged.", "vague-pronoun", "This"),
        ("The job must not fail to send the bill.", "negative", "must not fail"),
        ("The system shall send a letter and/or a text.", "and-or", "and/or"),
        ("A guest cannot edit and delete a bill.", "and-or", "cannot edit and delete"),
        ("The system shall, where possible, keep the order.", "loophole", "where possible"),
        ("The system shall try to deliver the mail.", "loophole", "shall try to deliver"),
        ("The session shall end after 30.", "missing-unit", "after 30"),
        ("The service shall be scalable.", "unmeasured-quality", "scalable"),
        ("The site shall run in all browsers.", "absolute", "all browsers"),
        ("The fee shall be TBD.", "placeholder", "TBD"),
        ("Downtime must not exceed <xx hours> a month.", "placeholder", "<xx hours>"),
        ("The system shall take cards, cash, etc.", "open-ended", "etc"),
        ("The bill shall show the following:", "unfinished", "show the following:"),
        ("The user shall be notified.", "incomplete", "notified"),
        ("The site shall be available.", "unmeasured-quality", "available"),
        ("The till shall sum the order, tax it and print a bill.", "compound", "sum the order, tax it and print"),
        ("Payments", "no-behaviour", "Payments"),
        ("The form shall reject invalid input.", "undefined-data", "invalid input"),
        ("Authorized users shall see the ledger.", "missing-role", "Authorized users"),
        ("An invoice can be deleted.", "missing-role", "deleted"),
        ("It shall be possible to approve a refund.", "missing-role", "approve"),
        ("The system shall store each user's password.", "unprotected-secret", "password"),
        ("New accounts shall have a default password.", "risky-practice", "default password"),
        ("The system shall delete the row without confirmation.", "risky-practice", "without confirmation"),
        ("The page shall match the brand's look and feel.", "needs-a-person", "look and feel"),
    ],
)
def test_a_fault_is_named_with_its_words_and_a_way_on(text, rule, words):
    (one,) = reviewed(text)
    assert raised(one) == [(rule, words)]
    assert all(found.question or found.suggestion for found in one.findings)


@pytest.mark.parametrize(
    "text",
    [
        "A clerk shall clear the list.",
        "The system shall secure the door.",
        "A clerk can change a title with Quick Edit.",
        'The page shall show "Easy mode, etc." and `fast`.',
        "The search shall be fast: under 2 seconds.",
        "The page shall show how many bills are open.",
        "The list shall stay open as long as a bill is shown.",
        "A title must not be longer than 80 characters.",
        "The list shall show the most recent bill first.",
        "It shall be possible to print a bill.",
        "When it is paid, a bill shall leave the list.",
        "A guest cannot edit or delete a bill.",
        "Passwords must never be stored in plain text.",
        "The default password must be changed on the first login.",
        "The export shall be in plain text.",
        "The system shall store each password as a salted hash.",
        "The system shall send a password reset link.",
        "A user can log in with a password.",
        "An invoice can be deleted by a manager.",
        "A user can delete a todo.",
        "On payment, the till shall sum the order, tax it and print a bill.",
        "The bill shall show the name, order number and date of the sale.",
        "When a bill is due, the user shall be notified.",
        "The form shall reject invalid input: letters and negative amounts.",
        "As a clerk, I want to print a bill, so that filing it is quick and easy.",
        "When a bill is paid, the system shall close it and shall send a receipt, and the list shall show it.",
        "Searching the notes for a word lists the matches.",
    ],
)
def test_the_same_words_in_another_sense_are_left_alone(text):
    assert raised(reviewed(text)[0]) == []


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("A guest must not delete a bill.", "negative", ["must not delete"]),
        ("If a bill is not paid, the system shall stop the order.", "negative", []),
        ("The menu shall fold, so that it does not cover the text.", "negative", ["does not cover"]),
        ("The bill shall show at least the sum.", "ambiguous-modifier", ["at least"]),
        ("The bill shall show at least 3 lines.", "ambiguous-modifier", []),
        ("A clerk can print a bill.", "uncertain-verb", ["can"]),
        ("The rate shall change on 1 May.", "uncertain-verb", []),
        ("The system shall show the relevant bills.", "subjective", ["relevant"]),
        ("The system shall copy the file to the folder and lock it.", "vague-pronoun", ["it"]),
        ("The system shall copy the file and lock it.", "vague-pronoun", []),
        ("A call of higher priority shall be put through.", "comparative", ["higher"]),
        ("The code shall have between 4 and 8 digits.", "missing-edge-case", ["between 4 and 8"]),
        ("The page shall load within 2 seconds.", "unmeasured-quality", ["within 2 seconds"]),
        ("The page shall load within 2 seconds for 95% of requests.", "unmeasured-quality", []),
        ("A guest shall solve a CAPTCHA.", "needs-a-person", ["CAPTCHA"]),
    ],
)
def test_style_is_only_noted(text, rule, words):
    (one,) = reviewed(text)
    assert (raised(one, rule), raised(one)) == (words, [])


def test_a_rewrite_is_the_author_s_sentence():
    unsure, loose, many = reviewed(
        "The bill should show the tax.",
        "The system shall, if possible, keep the order.",
        "The bill shall show the tax. The mail shall name the clerk. The log shall keep the date.",
    )
    assert unsure.findings[0].suggestion.endswith("“The bill shall show the tax.”")
    assert loose.findings[0].question.endswith("“The system shall keep the order.”")
    assert "(2) The mail shall name the clerk. (3)" in many.findings[0].suggestion


def test_a_user_is_too_little_only_where_there_are_roles():
    assert raised(reviewed("A user can delete a bill.", "A manager can print a bill.")[0]) == [
        ("missing-role", "delete")
    ]


def test_another_language_is_not_reviewed_as_english():
    assert [found.rule for found in reviewed("Der Kunde kann die Rechnung fast nicht sehen.")[0].findings] == [
        "other-language"
    ]


@pytest.mark.parametrize(
    "text", ["", ".", "shall", "not", "I want", "As a", "When", "{words} {0} must", '"', "it is to"]
)
def test_a_scrap_of_text_does_not_stop_the_review(text):
    story, same = reviewed(requirement(text, criteria=[text or "?"]), text)
    assert all(found.message for found in story.findings + same.findings)
