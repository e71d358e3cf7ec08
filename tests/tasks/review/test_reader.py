import pytest

from surveyor.core.errors import InputError
from surveyor.tasks.review import requirement_files, review


def read(folder, text):
    (folder / "r.md").write_bytes(text if isinstance(text, bytes) else text.encode())
    return review([folder / "r.md"], folder).requirements


SAMPLE = """\
# Café

Customers can do a lot here.

- R-1: A guest can book
  a table.
- **R-2**: A guest can pay.
  - also in cash
1. [R-3] A waiter can close a bill.

### R-4: Tips

A guest may add a tip.

## Kitchen

| ID | Priority | Requirement |
|---|---|---|
| K.1 | high | A cook shall see each order. |

R-5: A cook can mark an order as ready.
R-6: A cook can cancel an order.

```
R-7: This example shall not be read.
```
<!-- - R-8: Nor shall this. -->
- ~~R-9: Nor shall this.~~
"""


def test_every_layout_is_read_with_its_id_and_line(tmp_path):
    assert [(r.id, r.source.line, r.area, r.text) for r in read(tmp_path, SAMPLE)] == [
        ("R-1", 5, "Café", "A guest can book a table."),
        ("R-2", 7, "Café", "A guest can pay. also in cash"),
        ("R-3", 9, "Café", "A waiter can close a bill."),
        ("R-4", 11, "Café", "A guest may add a tip."),
        ("K.1", 19, "Kitchen", "A cook shall see each order."),
        ("R-5", 21, "Kitchen", "A cook can mark an order as ready."),
        ("R-6", 22, "Kitchen", "A cook can cancel an order."),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace("guest can", "guest\u00a0can").encode(),
        SAMPLE.replace("- R-1", "\x1b[1m- R-1\x1b[0m").encode(),
        SAMPLE.replace("- R-1", "• R-1").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, SAMPLE)


def test_a_requirement_without_an_id_keeps_the_one_it_is_given(tmp_path):
    alone = read(tmp_path, "- A guest can pay.\n")
    assert read(tmp_path, "- A guest can book.\n- A guest can pay.\n")[1].id == alone[0].id


def test_nothing_among_requirements_is_silently_left_out(tmp_path):
    text = "Guests must be adults.\n\n- A guest can pay\n  - only by card\n- Paying prints a bill.\n\n# Team\n\n- Ann\n"
    assert [one.text for one in read(tmp_path, text)] == [
        "Guests must be adults.",
        "A guest can pay; only by card",
        "Paying prints a bill.",
    ]


def test_a_repeated_id_keeps_both_and_is_flagged(tmp_path):
    first, second = read(tmp_path, "- D-1: A guest can pay.\n- D-1: A guest can book.\n")
    assert (first.id, second.id, second.findings[0].rule) == ("D-1", "D-1~2", "duplicate-id")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "no_requirements"),
        (b"# Notes\n\nIt rained.\n", "no_requirements"),
        (b"PK\x03\x04\x00\x00", "unreadable_file"),
        (b"- A guest can pay.\n" * 300_000, "file_too_large"),
    ],
    ids=["empty", "prose", "binary", "huge"],
)
def test_a_file_that_cannot_be_used_is_refused(tmp_path, content, code):
    with pytest.raises(InputError) as raised:
        read(tmp_path, content)
    assert (raised.value.code, "r.md" in raised.value.message) == (code, True)


def test_files_folders_and_globs_name_each_file_once(tmp_path):
    (tmp_path / "docs").mkdir()
    for name in ("docs/a.md", "docs/b.md", "docs/logo.png"):
        (tmp_path / name).touch()
    assert [file.name for file in requirement_files(["docs/b.md", "docs", "**/*.md"], tmp_path)] == ["b.md", "a.md"]
    for pattern, code in (("nowhere.md", "requirements_missing"), ("docs/logo.png", "unsupported_format")):
        with pytest.raises(InputError) as raised:
            requirement_files([pattern], tmp_path)
        assert raised.value.code == code


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("The search shall be fast and user-friendly.", {"fast", "user-friendly"}),
        ("The search shall be fast: under 2 seconds.", set()),
        ("A guest can pay by card, cash etc, if possible.", {"etc", "if possible"}),
        ('The page shall show "Easy mode".', set()),
        ("Payments", {"Payments"}),
    ],
)
def test_vague_and_untestable_words_are_flagged(tmp_path, text, flagged):
    (requirement,) = read(tmp_path, f"- R-1: {text}")
    assert {finding.words for finding in requirement.findings if finding.severity != "note"} == flagged


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.csv", 'ID,Text\nR-1,"<ol start={0}><li>A guest can pay.</ol>"'),
        ("r.csv", 'ID,Text\nR-1,"<table><tr><td colspan={0}>A guest can pay.<td></table>"'),
        ("r.feature", "Feature: a\n@req:US-{0}\nScenario: b\nGiven as a guest, I want to pay"),
    ],
)
def test_a_number_too_long_for_python_is_no_obstacle(tmp_path, name, content):
    (tmp_path / name).write_text(content.format("9" * 5000))
    (found,) = review([tmp_path / name], tmp_path).requirements
    assert "guest" in found.text
