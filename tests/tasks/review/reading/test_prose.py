import pytest
from documents import reading, said, save

PAY, BOOK = "A guest can pay.", "A guest can book."


@pytest.mark.parametrize(
    ("start", "name"),
    [
        ("REQ-001:", "REQ-001"),
        ("**FR-001**:", "FR-001"),
        ("**FR-001 (Paying):**", "FR-001"),
        ("**FR-001 Paying.**", "FR-001"),
        ("[SRS_UI_12]", "SRS_UI_12"),
        ("(r7)", "r7"),
        ("cES1005.1 -", "cES1005.1"),
        ("REQ2-001", "REQ2-001"),
        ("FR–3a.", "FR-3a"),
        ("FR 1.2:", "FR-1.2"),
        ("REQ#12:", "REQ#12"),
        ("AUTH-LOGIN:", "AUTH-LOGIN"),
        ("Requirement 4:", "Requirement-4"),
        ("3.2.1", "3.2.1"),
        ("3.2.1.4b", "3.2.1.4b"),
        ("3.2 FR-9:", "FR-9"),
        ("#4711", "#4711"),
    ],
)
@pytest.mark.parametrize("marker", ["", "- "])
def test_an_id_is_kept_in_any_spelling(tmp_path, marker, start, name):
    assert said(save(tmp_path, "r.md", f"{marker}{start} {PAY}")) == [(name, PAY)]


@pytest.mark.parametrize(
    "text",
    [
        "Web2 Editors can publish.",
        "UTF-8 Files shall be accepted.",
        "2.5 GB shall be enough.",
        "S3 buckets must be private.",
        "NOTE: Guests must be adults.",
        "app2.py: It must start.",
    ],
)
def test_a_word_with_a_digit_is_no_id(tmp_path, text):
    assert said(save(tmp_path, "r.md", f"- {text}")) == [("", text)]


def test_ids_at_the_end_count_unless_they_are_references(tmp_path):
    assert said(save(tmp_path, "r.md", f"- {PAY} [A-1]\n- {BOOK} [A-2]\n")) == [("A-1", PAY), ("A-2", BOOK)]
    referring = said(save(tmp_path, "r.md", f"- A-1: {PAY}\n- {BOOK} (A-1)\n- {PAY} (A-2)\n"))
    assert [name for name, _ in referring] == ["A-1", "", ""]


SPEC_KIT = """\
# Feature Specification: Tips

**Status**: Draft

### User Story 1 - Add a tip (Priority: P1)

A guest wants to add a tip.

**Why this priority**: Waiters will ask for it.

**Acceptance Scenarios**:

1. **Given** a bill, **When** a tip is added,
   **Then** the total grows.
2. **Given** no bill, **When** a tip is added, **Then** it is refused.

### Edge Cases

- What happens when the tip is negative?

## Requirements *(mandatory)*

- **FR-001**: The system MUST store tips.

### Key Entities

- **Tip**: Money that a guest can add.
"""


def test_spec_kit(tmp_path):
    found = reading(save(tmp_path, "spec.md", SPEC_KIT))
    assert [(r.id, r.kind, r.parent, r.source.line, r.text) for r in found.requirements] == [
        ("US1", "story", "", 5, "A guest wants to add a tip."),
        ("US1.1", "criterion", "US1", 13, "Given a bill, When a tip is added, Then the total grows."),
        ("US1.2", "criterion", "US1", 15, "Given no bill, When a tip is added, Then it is refused."),
        ("FR-001", "requirement", "", 23, "The system MUST store tips."),
    ]
    story = found.requirements[0]
    assert (story.title, story.priority, story.notes) == ("Add a tip", "P1", "Waiters will ask for it.")
    assert [(one.source.line, one.reason) for one in found.skipped] == [
        (3, "It states no need."),
        (19, "It is a question."),
        (27, "It is under “Key Entities”."),
    ]


def test_each_features_folder_counts_from_one(tmp_path):
    files = [save(tmp_path, f"{folder}/spec.md", SPEC_KIT) for folder in ("tips", "bills")]
    found = reading(*files)
    assert [(r.id, r.parent) for r in found.requirements[4:6]] == [("US1~bills", ""), ("US1.1~bills", "US1~bills")]
    assert not found.duplicates


def test_kiro(tmp_path):
    text = """\
# Requirements Document
## Introduction
Guests will like it.
## Requirements
### Requirement 1
**User Story:** As a guest, I want to tip, so that I can say thanks.
#### Acceptance Criteria
1. WHEN a tip is added THEN the system SHALL store it
2. IF it is negative THEN the system SHALL refuse it
### Requirement 2
**As a** waiter
**I want** to see tips
"""
    assert said(save(tmp_path, "r.md", text)) == [
        ("Requirement-1", "As a guest, I want to tip, so that I can say thanks."),
        ("Requirement-1.1", "WHEN a tip is added THEN the system SHALL store it"),
        ("Requirement-1.2", "IF it is negative THEN the system SHALL refuse it"),
        ("Requirement-2", "As a waiter I want to see tips"),
    ]


@pytest.mark.parametrize(
    "criteria",
    [
        "Acceptance criteria:\n- Given a bill, when I tip, then it grows\n- A zero is refused",
        "#### Acceptance Criteria\n- [ ] Given a bill\n- [ ] when I tip\n- [ ] then it grows\n- [ ] A zero is refused",
        "**Acceptance criteria**\n\n```gherkin\nGiven a bill\n  when I tip\n  then it grows\n```\n- A zero is refused",
    ],
)
@pytest.mark.parametrize("start", ["### US-1: Tips\n", "US-1: ", ""])
def test_criteria_without_ids_are_checked_with_their_story(tmp_path, start, criteria):
    (story,) = reading(save(tmp_path, "r.md", f"{start}As a guest, I want to tip\n\n{criteria}\n")).requirements
    assert story.criteria == ["Given a bill, when I tip, then it grows.", "A zero is refused."]
    assert (story.statement, story.text.endswith("is refused.")) == ("As a guest, I want to tip.", True)


def test_criteria_with_ids_belong_to_the_story_above(tmp_path):
    text = f"- AC-0: {BOOK}\n\nUS-1: As a guest, I want to pay.\n\nAC-1: {PAY}\n\nAC-2: {BOOK}\n\nUS-2: {BOOK}"
    assert [(r.id, r.parent) for r in reading(save(tmp_path, "r.md", text)).requirements] == [
        ("AC-0", ""),
        ("US-1", ""),
        ("AC-1", "US-1"),
        ("AC-2", "US-1"),
        ("US-2", ""),
    ]


def test_labelled_lines_are_fields_unless_the_text_announces_a_list(tmp_path):
    text = f"""\
## R-1 Paying
{PAY}
- Priority: High
- Depends on: R-2, R-3
- Rationale: Money must come in.

Note: It must be by card.
## R-2 Form
The form shall show:
- Priority: a choice
- Status
"""
    first, second = reading(save(tmp_path, "r.md", text)).requirements
    assert (first.priority, first.references, first.notes) == ("High", ["R-2", "R-3"], "Money must come in.")
    assert first.text == f"{PAY} Note: It must be by card."
    assert (second.text, second.priority) == ("The form shall show: Priority: a choice; Status", "")


def test_a_heading_with_an_id_over_others_is_their_area(tmp_path):
    text = f"# PRJ-1 Cafe\n\n## EP-1 Guests\n\n- R-1: {PAY}\n- {BOOK}\n\n## Out of scope\n\n- R-9: A guest must sing.\n"
    found = reading(save(tmp_path, "r.md", text))
    assert [(r.text, r.area, r.parent) for r in found.requirements] == [(PAY, "Guests", ""), (BOOK, "Guests", "")]
    assert [one.reason for one in found.skipped] == ["It is under “Out of scope”."]


def test_a_specification_in_plain_text(tmp_path):
    text = """\
Cafe
====

1. Introduction

   This document shall be read by all. Guests will like the cafe.

3.1 Paying
    3.1.1 The system shall print a bill, as set out in section
    4.2 Printing of the contract.
    3.1.2 Deleted.
    3.1.3 A bill shall show:
          a) the total
          b) the tax
    3.1.4 Bills are numbered.
"""
    found = reading(save(tmp_path, "r.txt", text))
    assert [(r.id, r.source.line, r.area, r.text) for r in found.requirements] == [
        ("3.1.1", 9, "Paying", "The system shall print a bill, as set out in section 4.2 Printing of the contract."),
        ("3.1.3", 12, "Paying", "A bill shall show: the total; the tax"),
        ("3.1.4", 15, "Paying", "Bills are numbered."),
    ]
    assert [one.reason for one in found.skipped] == ["It is about the document.", "It is withdrawn."]


def test_one_story_a_line_with_a_title_and_a_broken_line(tmp_path):
    text = "Backlog\nAs a guest, I want to pay\nAs a cook, I want to see\nall orders.\nAs a waiter, I want tips.\n"
    found = reading(save(tmp_path, "r.txt", text))
    assert [(r.source.line, r.text[-11:]) for r in found.requirements] == [
        (2, "want to pay"),
        (3, "all orders."),
        (5, " want tips."),
    ]
    assert [one.words for one in found.skipped] == ["Backlog"]


def test_an_index_of_requirements_does_not_repeat_them(tmp_path):
    text = f"| ID | Requirement |\n|-|-|\n| R-1 | Paying |\n| R-2 | Booking |\n\nR-1: {PAY}\n\nR-2: {BOOK}\n"
    assert said(save(tmp_path, "r.md", text)) == [("R-1", PAY), ("R-2", BOOK)]


def test_what_is_left_out_is_named(tmp_path):
    text = f"It rained.\n\nIt snowed.\n\n- {PAY}\n- ~~{BOOK}~~\n\n```\nR-1: It shall.\n```\n"
    assert [(one.source.line, one.words, one.reason) for one in reading(save(tmp_path, "r.md", text)).skipped] == [
        (1, "It rained.", "It states no need. The same goes for the next."),
        (6, BOOK, "It is struck out."),
        (8, "R-1: It shall.", "It is code."),
    ]


def test_a_repeated_sentence_is_no_repeated_id(tmp_path):
    found = reading(save(tmp_path, "r.md", f"- {PAY}\n- {PAY}\n"))
    assert (len({one.id for one in found.requirements}), found.duplicates) == (2, {})


@pytest.mark.parametrize(
    "text",
    [
        f"ID: K-1\nTitle: Paying\nDescription: {PAY}\nPriority: Must have\n",
        f"### Guests\n- **ID**: K-1\n- **Title**: Paying\n- **Requirement**: {PAY}\n- **Priority**: Must have\n",
        f"### K-1 Paying\n| Field | Value |\n|-|-|\n| Description | {PAY} |\n| Priority | Must have |\n",
        f"K-1 Paying\n\n{PAY}\n\nPriority: Must have\n",
    ],
)
def test_a_requirement_as_a_form(tmp_path, text):
    (one,) = reading(save(tmp_path, "r.md", text)).requirements
    assert (one.id, one.title, one.text, one.priority) == ("K-1", "Paying", PAY, "Must have")


def test_a_heading_that_states_a_need_is_checked_unless_a_story_follows(tmp_path):
    text = "## K-1: Guests can pay\nThe card must be valid.\n## K-2: Guests can book\nAs a guest, I want a table.\n"
    assert said(save(tmp_path, "r.md", text)) == [
        ("K-1", "Guests can pay; The card must be valid."),
        ("K-2", "As a guest, I want a table."),
    ]


def test_a_part_of_the_application_may_be_called_glossary(tmp_path):
    text = f"- {PAY}\n\n## Glossary\n\n- An editor can add a term.\n- Tip: What a guest can add.\n"
    assert [text for _, text in said(save(tmp_path, "r.md", text))] == [PAY, "An editor can add a term."]


@pytest.mark.parametrize(
    "lines", [["I want to pay.", "I want to book."], [PAY, "Bills are printed.", "Tips are optional."]]
)
def test_sentences_on_lines_of_their_own_stay_apart(tmp_path, lines):
    assert [text for _, text in said(save(tmp_path, "r.txt", "\n".join(lines)))] == lines


def test_criteria_in_a_section_of_their_own_are_tied_to_stories_by_number(tmp_path):
    stories = "".join(f"- US-{n}: As a guest, I want table {n}.\n" for n in (1, 2))
    text = f"## Stories\n{stories}## Criteria\n- AC-1.1: {PAY}\n- AC-9: {BOOK}\n"
    assert [one.parent for one in reading(save(tmp_path, "r.md", text)).requirements[2:]] == ["US-1", ""]
