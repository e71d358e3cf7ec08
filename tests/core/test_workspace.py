from concurrent.futures import ThreadPoolExecutor

import pytest

from surveyor.core import journal
from surveyor.core.errors import RefusedError, SurveyorError
from surveyor.core.files import write_text
from surveyor.core.generated import GeneratedFiles
from surveyor.core.knowledge import Knowledge
from surveyor.core.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


def test_a_record_comes_back_whole(workspace):
    workspace.save(record := Knowledge(skipped=["café.md"]))
    assert workspace.load(Knowledge) == record


@pytest.mark.parametrize(
    ("content", "code"),
    [('{"version": 99}', "record_too_new"), ("<<<<<<< HEAD", "record_damaged"), ('{"facts": 1}', "record_damaged")],
)
def test_a_record_that_cannot_be_read_is_refused(workspace, content, code):
    write_text(workspace.root / "knowledge.json", content)
    with pytest.raises(RefusedError) as raised:
        workspace.load(Knowledge)
    assert raised.value.code == code


def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    write_text(path := tmp_path / "record.json", "old")

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_text(path, "new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"record.json": "old"}


def test_one_command_at_a_time(workspace):
    def enter():
        with workspace.exclusive():
            pass

    with workspace.exclusive(), ThreadPoolExecutor() as pool:
        enter()
        assert pool.submit(enter).exception().code == "workspace_busy"


def test_the_journal_only_grows(workspace):
    journal.append(workspace, "note", "first")
    before = {path: path.read_bytes() for path in workspace.root.glob("journal/*")}
    journal.append(workspace, "note", "second")
    assert [entry.text for entry in journal.entries(workspace)] == ["first", "second"]
    assert all(path.read_bytes() == content for path, content in before.items())


def sync(workspace, **files):
    return GeneratedFiles(workspace).sync({f"e2e/{name}": text for name, text in files.items()}, lambda path: True)


def test_generated_files_are_rewritten_and_removed(workspace):
    sync(workspace, a="1", b="1")
    assert sync(workspace, a="2") == []
    assert {path.name: path.read_text() for path in (workspace.project / "e2e").iterdir()} == {"a": "2"}


def test_an_edited_file_is_neither_rewritten_nor_removed(workspace):
    sync(workspace, a="1", b="1")
    for name in "abc":
        (workspace.project / "e2e" / name).write_text("mine")
    assert sync(workspace, a="2", c="2") == ["e2e/a", "e2e/b", "e2e/c"]
    assert {path.read_text() for path in (workspace.project / "e2e").iterdir()} == {"mine"}


def test_files_that_were_written_before_the_work_broke_off_are_no_edit(workspace):
    sync(workspace, a="1", b="1")
    (workspace.project / "e2e/c").mkdir()
    with pytest.raises(SurveyorError, match="Cannot write"):
        sync(workspace, a="2", b="2", c="2")
    (workspace.project / "e2e/b").write_text("mine")
    assert sync(workspace, a="3", b="3") == ["e2e/b"]
    assert (workspace.project / "e2e/a").read_text() == "3"


def test_line_ends_changed_by_git_are_no_edit(workspace):
    sync(workspace, a="1\n")
    (workspace.project / "e2e/a").write_bytes(b"1\r\n")
    assert sync(workspace, a="2\n") == []
