import os
import shutil
import subprocess
import sys
from ast import literal_eval
from pathlib import Path

import pytest
from changes import set_team
from governing import refused
from services import commit_all, free_ports, narrowed

from surveyor.interfaces import demo
from surveyor.sensors.reach import read_lcov

LAUNCHER = """\
import os, sys, threading
from app.board import Board
from app.web import serving
with serving(Board(os.environ["TEST_PASSWORD"]), port=int(sys.argv[1])):
    threading.Event().wait()
"""
LCOV = "TN:\nSF:app/a.py\nDA:1,1\nDA:2,0\nend_of_record\nSF:/elsewhere/b.py\nDA:1,1\nend_of_record\n"


def test_what_is_recorded_under_coverage_py_tells_two_tests_apart(project, board):
    shutil.copytree(Path(demo.__file__).parent, project.root / "app", ignore=shutil.ignore_patterns("__*", "*.md"))
    for name, text in {"serve.py": LAUNCHER, ".coveragerc": "[run]\nsigterm = true", ".gitignore": ".coverage"}.items():
        (project.root / name).write_text(text)
    (port,), tool = free_ports(1), f"{sys.executable} -B -m coverage"
    lines = {"start": f"{tool} run serve.py {port}", "report": f'{tool} lcov -o "$SURVEYOR_LCOV"'}
    set_team(narrowed(project, "B-1", "B-6"), continuous={"coverage": lines})
    commit_all(project.root)
    with refused("already_running"):
        project.ask("continuous", "record")
    project.edit("surveyor.yaml", board.url, f"http://127.0.0.1:{port}")
    project.edit("app/board.py", "MAX_NAME = 60", "MAX_NAME = 70")
    with refused("dirty_checkout"):
        project.ask("continuous", "record")
    commit_all(project.root)
    assert project.ask("continuous", "record").fields["tests"] == ["B-1", "B-6"]
    commit_all(project.root)

    def selected():
        return {
            one["id"]: [why["ground"] for why in one["reasons"]]
            for one in project.ask("continuous", "impact", "--base=main").fields["requirements"]
        }

    project.edit("app/board.py", "A name is required.", "Name it.")
    project.edit("app/templates/board.html.jinja", "<button>Save</button>", "<button>Keep</button>")
    assert selected() == {"B-6": ["coverage", "template"]}
    project.edit("app/board.py", "username in USERS", "username in USERS[:2]")
    assert list(selected()) == ["B-1", "B-6"]


@pytest.mark.parametrize("saved", [LCOV.encode(), LCOV.replace("\n", "\r\n").replace("app/", "app\\").encode("utf-16")])
def test_lcov_is_read_as_it_is_saved(tmp_path, saved):
    (file := tmp_path / "lcov").write_bytes(saved)
    assert read_lcov(file, tmp_path / "shop", tmp_path) == {"shop/app/a.py": {1: True, 2: False}}


def test_lcov_may_name_a_file_that_the_locale_cannot_spell(tmp_path):
    (tmp_path / "lcov").write_text(LCOV.replace("a.py", "é.py"), "utf-8")
    program = "from surveyor.sensors.reach import *; print(ascii(read_lcov(Path('lcov'), Path.cwd(), Path.cwd())))"
    in_ascii = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=in_ascii, text=True)
    assert {os.fsencode(path): its for path, its in literal_eval(said).items()} == {
        "app/é.py".encode(): {1: True, 2: False}
    }


@pytest.mark.parametrize("text", ["", LCOV[:30], LCOV.replace("DA:2,0", "DA:two"), LCOV.replace("DA:1,1", "DA:1,0", 1)])
def test_lcov_that_is_empty_cut_off_or_damaged_is_refused(tmp_path, text):
    (file := tmp_path / "lcov").write_text(text)
    with refused("coverage_invalid"):
        read_lcov(file, tmp_path, tmp_path)
