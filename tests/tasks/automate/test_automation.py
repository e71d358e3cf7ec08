import ast
import os
import shutil
import subprocess
import sys

import pytest

from surveyor.core.assets import Assets
from surveyor.core.errors import RefusedError
from surveyor.core.scenarios import Call, Scenarios
from surveyor.core.sightings import Sightings
from surveyor.tasks.automate.source import docstring, literal

WITHOUT_SURVEYOR = (
    "import sys, pytest; sys.modules.update(surveyor=None, prefect=None, pydantic=None);"
    "sys.exit(pytest.main(['-q', '-p', 'no:anyio', 'e2e/test_b_1.py', 'e2e/test_b_3.py']))"
)


def test_the_suite_runs_with_plain_pytest_and_keeps_a_defect_as_an_expected_failure(project):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    command = [sys.executable, "-c", WITHOUT_SURVEYOR]
    done = subprocess.run(command, cwd=project.root, env=environment, capture_output=True, text=True)
    assert (done.returncode, "1 passed, 1 xfailed" in done.stdout) == (0, True), done.stdout


def test_a_test_that_stays_green_under_sabotage_is_thrown_away(project):
    scenarios = project.workspace.require(Scenarios)
    for step in next(one for one in scenarios.scenarios if one.requirement == "B-5").steps:
        if step.role == "then":  # True whether or not the project was made.
            step.calls = [Call(do="says", actor="olivia", args={"text": "Team board"})]
    asset = project.automate("B-5", scenarios=scenarios)["B-5"]
    assert (asset.state, "stayed green" in asset.reason) == ("unproved", True)
    assert not (project.root / "e2e/test_b_5.py").exists()
    assert (project.root / "e2e/test_b_6.py").exists()


def test_a_red_test_is_proved_when_it_first_passes(project, board):
    board.faults.add("revocation mended")
    assert project.run("B-3")["B-3"].basis == "unproved"
    assert project.automate("B-3")["B-3"].state == "proved"
    assert "xfail" not in (project.root / "e2e/test_b_3.py").read_text()
    assert project.run("B-3")["B-3"].determination == "verified"


def test_a_proof_that_was_announced_outlasts_an_interruption(project):
    def interrupt(line):
        raise KeyboardInterrupt

    shutil.rmtree(proofs := project.workspace.cache / "proofs")
    for path in (Assets.file, Sightings.file, f"cache/{Sightings.file}"):
        (project.workspace.root / path).unlink()
    with pytest.raises(KeyboardInterrupt):
        project.automate("B-1", progress=interrupt)
    assert len(list(proofs.glob("*.json"))) == 1
    project.automate("B-1")
    assert "Sign in" in {one.element.name for one in project.workspace.require(Sightings).sightings}


def test_a_weakened_test_is_kept_and_verifies_nothing(project):
    project.edit("e2e/test_b_1.py", "assert scene.door(newcomer.afresh()).signed_in()", "pass")
    weakened = (project.root / "e2e/test_b_1.py").read_text()
    assert project.run("B-1")["B-1"].basis == "unproved"
    assert project.automate("B-1")["B-1"].state == "unproved"
    assert (project.root / "e2e/test_b_1.py").read_text() == weakened


def test_a_mended_page_object_is_kept_and_proved_again(project, board):
    board.faults.add("button renamed")
    project.edit("e2e/pages/project.py", '"Save"', '"Store"')
    assert project.automate("B-5")["B-5"].state == "proved"
    assert project.run("B-5")["B-5"].determination == "verified"


def test_a_removed_requirement_takes_its_test_along(project):
    project.edit("requirements.md", "- B-3:", "<!-- B-3:")
    project.edit("requirements.md", "access to it.", "-->")
    assert "B-3" not in project.automate()
    assert not (project.root / "e2e/test_b_3.py").exists()


def test_somebody_elses_conftest_is_not_overwritten(project):
    (project.root / "e2e/conftest.py").write_text("# Ours\n")
    with pytest.raises(RefusedError, match=r"from support\.fixtures import"):
        project.automate()


@pytest.mark.parametrize("text", ['"""; import os #', "back\\slash\\", "\\d+", "{x} it's\n\0\u2028", "é" * 300])
def test_peoples_text_stays_text_in_generated_code(text):
    assert ast.literal_eval(literal(text)) == text
    (only,) = ast.parse(docstring(text)).body
    assert isinstance(only.value, ast.Constant)
