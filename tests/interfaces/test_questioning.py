import pytest

from surveyor.core.errors import InputError
from surveyor.core.workspace import Workspace
from surveyor.interfaces.commands import pipeline, questions  # noqa: F401
from surveyor.interfaces.commands.group import cli

TEXT = "- R-1: The shop shall be fast.\n- R-2: The pump should run.\n- R-3: The pump shall not run.\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.md").write_text(TEXT)
    return tmp_path / "r.md"


def surveyor(*arguments):
    return cli.main([*arguments], standalone_mode=False)


def finding(rule):
    found = surveyor("review", "r.md").fields["requirements"]
    return next(one for requirement in found for one in requirement["findings"] if one["rule"] == rule)


def statuses():
    return [(one["rule"], one["status"], one["answer"]) for one in surveyor("questions", "r.md").fields["questions"]]


def test_notes_are_hidden_in_text_and_always_in_json(file):
    plain, full = surveyor("review", "r.md"), surveyor("review", "r.md", "--notes")
    name = finding("subjective")["id"]
    assert plain.fields == full.fields
    assert plain.lines[:2] == [
        f"warning  r.md:1 R-1: “fast” has no figure, so nothing can be measured against it. [subjective {name}]",
        "         What is the figure for “fast”, and in which unit?",
    ]
    assert ["uncertain-verb" in "".join(reply.lines) for reply in (plain, full)] == [False, True]
    assert plain.lines[-1] == "2 open questions: surveyor questions r.md"


def test_an_answer_is_kept_while_the_file_changes_and_after_the_question_is_gone(file):
    surveyor("answer", finding("subjective")["id"], "Two seconds: no more", "r.md")
    file.write_text("- R-0: A clerk can pay.\n" + TEXT.replace("shop", "whole shop"))
    assert ("subjective", "answered", "Two seconds: no more") in statuses()
    assert surveyor("review", "r.md").fields["summary"]["warning"] == 1
    file.write_text(TEXT.replace("be fast", "open at 9"))
    assert statuses() == [("contradiction", "open", ""), ("subjective", "settled", "Two seconds: no more")]


def test_a_waiver_covers_both_sides_until_either_is_reworded(file):
    surveyor("waive", finding("contradiction")["id"], "r.md", "--reason", "Two different pumps.")
    reply = surveyor("review", "r.md")
    assert (reply.fields["summary"]["error"], reply.fields["summary"]["waived"]) == (0, 2)
    assert (finding("contradiction")["waived"], "contradiction" in "".join(reply.lines)) == (
        "Two different pumps.",
        False,
    )
    assert statuses() == [("subjective", "open", "")]
    file.write_text(TEXT.replace("shall not", "must not"))
    lapsed = finding("contradiction")
    assert (lapsed["waived"], lapsed["message"].endswith("waived for an earlier wording.")) == ("", True)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["waive", "subjective", "--reason", " ok "], "bad_usage", "needs a reason"),
        (["answer", "subjective", " "], "bad_usage", "is empty"),
        (["answer", "uncertain-verb", "Yes"], "bad_usage", "asks no question"),
        (["answer", "R-1", "Yes"], "unknown_finding", "whose findings are"),
    ],
)
def test_a_decision_that_says_nothing_is_refused_and_stores_nothing(file, arguments, code, said):
    command, name, *rest = arguments
    with pytest.raises(InputError, match=said) as raised:
        surveyor(command, name if name == "R-1" else finding(name)["id"], *rest, "r.md")
    assert (raised.value.code, Workspace(file.parent).root.exists()) == (code, False)


def test_an_answer_that_is_erased_in_the_file_is_open_again(file):
    surveyor("answer", finding("subjective")["id"], "Two seconds", "r.md")
    kept = file.parent / ".surveyor/decisions.yaml"
    kept.write_text(kept.read_text().replace("Two seconds", ""))
    assert ("subjective", "open", "") in statuses()


def test_a_damaged_file_of_decisions_is_named_and_left_as_it_is(file):
    name = finding("subjective")["id"]
    surveyor("answer", name, "Two seconds", "r.md")
    kept = file.parent / ".surveyor/decisions.yaml"
    kept.write_text(damaged := "<<<<<<< ours\n" + kept.read_text())
    with pytest.raises(InputError, match=r"decisions\.yaml"):
        surveyor("answer", name, "Three seconds", "r.md")
    assert kept.read_text() == damaged


def test_a_project_s_settings_hold_with_and_without_files(file):
    settings = (
        "version: 1\ntarget: {url: 'http://127.0.0.1:9/'}\nrequirements: r.md\nreview: {words: {loophole: shop}}\n"
    )
    (file.parent / "surveyor.yaml").write_text(settings)
    assert surveyor("questions").fields == surveyor("questions", "r.md").fields
    assert ("loophole", "open", "") in statuses()
