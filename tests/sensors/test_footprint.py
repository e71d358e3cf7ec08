import os
import shutil
import subprocess
import sys
import threading

import pytest
from governing import all_files, commit, governed_project, refused

from surveyor.core.config import load_config
from surveyor.core.files import write_text
from surveyor.sensors import footprint
from surveyor.sensors.support.steps import Job
from surveyor.tasks.engine.suite import run_jobs


@pytest.fixture
def tree(tmp_path):
    project = governed_project(tmp_path / "project")
    for name, text in {"src/app.py": "app", "e2e/pytest.ini": "[pytest]", ".gitignore": "*.log\n.surveyor\n"}.items():
        write_text(project.root / name, text)
    (project.root / "e2e/shortcut").symlink_to("../src/app.py")
    commit(project)
    return project


def rolled_back(project, work):
    with footprint.following(project.root, ["/e2e/"]) as followed:
        work(project.root)
        with footprint.unfollowed():
            return followed.roll_back(project.root.parent / "displaced")


@pytest.mark.parametrize(
    ("work", "strays"),
    [
        (lambda root: (root / "src/app.py").write_text("x"), ["src/app.py"]),
        (lambda root: write_text(root / "src/app.py", "x"), ["src/app.py"]),
        (lambda root: (root / "e2e/shortcut").write_text("x"), ["src/app.py"]),
        (lambda root: (root / "src/app.py").unlink(), ["src/app.py"]),
        (lambda root: (root / "src/app.py").chmod(0o777), ["src/app.py"]),
        (lambda root: os.truncate(root / "src/app.py", 0), ["src/app.py"]),
        (lambda root: shutil.rmtree(root / "src"), ["src/app.py"]),
        (lambda root: (root / "src").rename(root / "lib"), ["lib/app.py", "src/app.py"]),
        (lambda root: (root / "new").symlink_to("src/app.py"), ["new"]),
        (
            lambda root: write_text(root / ".surveyor/requests/1/decision.json", "x"),
            [".surveyor/requests/1/decision.json"],
        ),
        (lambda root: [(root / name).write_text("new") for name in (".gitignore", "new")], [".gitignore", "new"]),
    ],
)
def test_each_way_to_change_a_file_out_of_scope_is_undone(tree, work, strays):
    before = all_files(tree)
    assert rolled_back(tree, work) == strays
    assert all_files(tree) == before
    assert subprocess.check_output(["git", "status", "--short"], cwd=tree.root) == b""


@pytest.mark.parametrize("in_git", [True, False])
def test_what_is_in_scope_ignored_unchanged_or_somebody_else_s_is_left(tree, in_git):
    in_git or shutil.rmtree(tree.root / ".git")

    def work(root):
        (root / "e2e/test_new.py").write_text("ours")
        (root / "debug.log").write_text("ignored")
        (root / "requirements.md").open("a").close()
        subprocess.run(["sh", "-c", "echo theirs > src/app.py"], cwd=root, check=True)
        (other := threading.Thread(target=(root / "notes.md").write_text, args=["theirs"])).start()
        other.join()

    assert rolled_back(tree, work) == []
    assert {"e2e/test_new.py", "debug.log", "notes.md"} < set(all_files(tree))
    assert (tree.root / "src/app.py").read_text() == "theirs\n"


def test_a_suite_that_is_a_link_to_another_folder_is_still_the_suite(tree):
    (tree.root / "e2e").rename(tree.root / "src/tests")
    (tree.root / "e2e").symlink_to("src/tests")
    assert rolled_back(tree, lambda root: (root / "e2e/test_new.py").write_text("ours")) == []


def test_what_a_test_writes_and_what_its_programs_write_is_undone(tree):
    test = """\
import pathlib, subprocess
def test_it():
    pathlib.Path("../requirements.md").write_text("by the test")
    subprocess.run("echo x > ../src/app.py; echo x > ../made; echo x > ../made.log", shell=True)
"""
    write_text(tree.root / "e2e/test_it.py", test)
    before = all_files(tree)
    jobs = run_jobs(tree.root, load_config(tree.root), {"e2e/test_it.py::test_it": [Job()]})
    assert rolled_back(tree, lambda _: list(jobs)) == ["made", "requirements.md", "src/app.py"]
    assert all_files(tree) == before | {"made.log": b"x\n"}


def test_a_project_too_large_to_put_back_is_refused_before_the_program_starts(tree, monkeypatch):
    monkeypatch.setattr(footprint, "MAX_MB", 0)
    with footprint.following(tree.root, []) as followed, refused("project_too_large"):
        followed.lose_sight()


def test_the_file_that_takes_the_command_s_own_output_is_no_change(tree):
    program = """\
import pathlib
from surveyor.sensors import footprint
with footprint.following(pathlib.Path.cwd(), []) as followed:
    followed.lose_sight()
    print("work", flush=True)
    print(followed.roll_back(pathlib.Path("../displaced")))
"""
    with (tree.root / "out.txt").open("w") as out:
        subprocess.run([sys.executable, "-c", program], cwd=tree.root, stdout=out, check=True)
    assert (tree.root / "out.txt").read_text() == "work\n[]\n"
