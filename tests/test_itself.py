"""Surveyor verifies the requirements in itself/ on its own console and command line."""

import os
import shutil
import sys
from pathlib import Path
from secrets import token_hex

import pytest
from rig import SURVEYOR, Project
from services import free_ports

from surveyor.core.appmap import AppMap

BROKEN = """\
from surveyor.interfaces import cli, project
from surveyor.interfaces.console.sessions import Sessions

Sessions.admits_owner = lambda *_: True
project.init = lambda workspace, url, real=project.init: (
    (workspace.project / "surveyor.yaml").unlink(missing_ok=True) or real(workspace, url)
)
cli.main()
"""


def first_on_path(folder):
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(scope="module")
def itself(tmp_path_factory, team_server):
    project = Project(Path(shutil.copytree(Path(__file__).with_name("itself"), tmp_path_factory.mktemp("own") / "it")))
    project.edit("surveyor.yaml", "4410", str(*free_ports(1)))
    project.variables = team_server | {name: token_hex(16) for name in ("LEAD_TOKEN", "READER_TOKEN")}
    project.first = project.surveyor("verify", "--json", PATH=first_on_path(Path(SURVEYOR).parent), **project.variables)
    return project


def test_every_requirement_is_verified(itself):
    verdicts = itself.first.json["requirements"]
    assert {one["id"]: one["reason"] for one in verdicts if one["determination"] != "verified"} == {}, (
        itself.workspace.require(AppMap).gaps
    )
    assert (itself.first.status, len(verdicts)) == (0, (itself.root / "requirements.md").read_text().count("\n- "))


@pytest.mark.sweep
def test_a_broken_console_and_a_broken_command_fail_their_requirements(itself, tmp_path):
    """Any key opens that console, with its owner's rights, and its `init` overwrites."""
    (program := tmp_path / "surveyor").write_text(f"#!{sys.executable}\n{BROKEN}")
    program.chmod(0o755)
    done = itself.copy(tmp_path).surveyor("run", "--json", PATH=first_on_path(tmp_path), **itself.variables)
    unmet = {name: verdict for name, verdict in done.verdicts.items() if verdict != "verified"}
    assert (done.status, unmet) == (1, dict.fromkeys(["CON-2", "CON-7", "CLI-2"], "failed"))
