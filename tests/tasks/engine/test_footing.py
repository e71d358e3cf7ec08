import shutil

import pytest
from gating import Release
from governing import commit
from rig import Project

from surveyor.core.files import write_text
from surveyor.core.record import digest
from surveyor.tasks.engine import footing
from surveyor.tasks.engine.footing import changed_since, footing_of


def changes(release):
    return changed_since(release.run.footing, release.workspace, release.config)


def write(release, text, *names):
    for name in names:
        write_text(release.project / name, text)


@pytest.fixture
def release(tmp_path):
    return Release(tmp_path)


@pytest.fixture
def committed(release):
    write(release, "one", "app.py")
    commit(Project(release.project))
    return release


@pytest.mark.parametrize(
    ("settings", "changed"),
    [
        ({"target": {"url": "http://127.0.0.1:8"}}, ["the target"]),
        ({"actors": {"ann": {"username": "ann", "password_env": "TEST_PASSWORD"}}}, ["the actors"]),
        ({"components": {"tool": {"command": ["false"]}}}, ["the components"]),
        ({"gate": {"max_failed": 1}}, []),
    ],
)
def test_a_run_rests_on_what_was_tested_and_not_on_the_gates_limits(release, settings, changed):
    release.settings["components"] = {"tool": {"command": ["true"]}}
    release.finish().settings |= settings
    assert changes(release) == changed


def test_a_component_that_was_taken_away_is_a_change(release):
    release.settings["components"] = {"tool": {"command": ["true"]}}
    del release.finish().settings["components"]
    assert changes(release) == ["the components"]


def test_it_rests_on_the_tests_and_on_what_was_declared(release):
    release.finish().declare("use_cases", "UC-1")
    release.workspace.save(release.assets)
    assert changes(release) == [".surveyor/assets.json", "usecases.yaml"]


def test_in_a_checkout_it_rests_on_every_file_that_nothing_else_answers_for(release):
    passed_over = ("NOTES.txt", ".env", "e2e/notes.md", "surveyor.yaml", "other/.surveyor/assets.json")
    release.settings["gate"] = {"unrelated": ["*.txt"]}
    write(release, "one", "app.py", "e2e.py", *passed_over)
    commit(Project(release.project))
    write(release.finish(), "two", *passed_over)
    assert changes(release) == []
    write(release, "two", "app.py", "e2e.py")
    release.settings["target"] = {"command": ["true"]}
    assert changes(release) == ["the target", "app.py", "e2e.py"]


def test_an_untracked_file_may_grow_or_be_committed_as_it_was(committed):
    write(committed, "one", "kept.py", "edited.py", "forgotten.py", "run.log", "secret.env")
    write(committed.finish(), "two", "edited.py", "run.log")
    assert (changes(committed), "secret.env" in committed.run.footing.untracked) == ([], False)
    for name in ("forgotten.py", "run.log"):
        (committed.project / name).unlink()
    committed.settings["gate"] = {"unrelated": ["*.log"]}
    commit(Project(committed.project))
    assert changes(committed) == ["edited.py", "forgotten.py"]


def test_untracked_files_beyond_the_limit_are_a_change_once_committed(committed, monkeypatch):
    monkeypatch.setattr(footing, "MAX_UNTRACKED", 0)
    write(committed, "one", "new.py")
    commit(Project(committed.finish().project))
    assert changes(committed) == ["new.py"]


def test_a_name_that_cannot_be_printed_counts_and_is_not_told(committed):
    write(committed, "one", "a\nb.py")
    commit(Project(committed.finish().project))
    assert changes(committed) == ["the checkout"]


def test_a_checkout_that_has_gone_or_come_is_a_change(committed):
    shutil.rmtree(committed.finish().project / ".git")
    assert changes(committed) == ["the checkout"]
    commit(Project(committed.finish().project))
    assert changes(committed) == ["the checkout"]


def test_only_what_was_set_counts_so_that_a_release_with_a_new_setting_makes_no_run_stale(release):
    inputs = footing_of(release.workspace, release.config).inputs
    assert (inputs["the target"], "the components" in inputs) == (digest('{"url":"http://127.0.0.1:9"}'), False)
