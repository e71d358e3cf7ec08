"""Reading usecases.yaml, and protecting its invariants."""

from pathlib import Path

import pytest
from rig import Project

from surveyor.core.errors import InputError
from surveyor.core.usecases import load_declarations
from surveyor.tasks.run.protection import protect

GOOD = (Path(__file__).parents[1] / "apps/club.yaml").read_text()


@pytest.fixture
def project(tmp_path):
    (tmp_path / "usecases.yaml").write_text(GOOD)
    return Project.at(tmp_path, "http://127.0.0.1:9", {"R-1": "The owner can sign in."})


def changes(project):
    return [one.message for one in protect(project.workspace, load_declarations(project.root), "")]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version: 1", "version: 0", ":1: version is wrong"),
        ("version: 1", "version: !!bool 0", "does not fit its tag"),
        ("version: 1", "", ":1: the file needs the key version"),
        ("    steps:", "    stesp:", ":19: use_cases.1.stesp is not a key here; perhaps steps is meant"),
        ("- mateo joins the project", "- and then it works", ":22: use_cases.1.steps.3 must read like"),
        ("id: INV-2", "id: INV-1", ":33: invariants.2.id repeats INV-1"),
        ("      rows: 1", "      rows: 1\n      rows: 2", ":38 is not valid YAML: rows is given twice"),
        ("      rows: 1", "      rows: 0", ":35: invariants.2.check needs a witness"),
        ("select 1 from person where project = {project.id} and role", "delete from person where role", "one SELECT"),
        ("= {mateo.username}", "= '{mateo.username}'", ":25: use_cases.1.steps.6.sql has a placeholder inside quotes"),
        (', shows: "{project.name}"', "", ":23: use_cases.1.steps.4 needs shows"),
        ("POST {project.address}", "POST //elsewhere.invalid", ":8: actions.project.invite.http.request must read"),
        ("zara cannot see any", "zara cannot delete any", ":32: invariants.1.check must say who can or cannot see"),
        ("database: {path: club.db}", "", "names no database"),
        ("path: club.db", "url_env: 'postgresql://app:hunter2@localhost/app'", "name of an environment variable"),
        ("- open: invitations", "- &again {open: invitations}\n        - *again", "an alias repeats this"),
    ],
)
def test_an_error_points_at_its_line_and_key(project, old, new, said):
    project.edit("usecases.yaml", old, new)
    with pytest.raises(InputError) as error:
        load_declarations(project.root)
    assert (error.value.code, "hunter2" in error.value.message) == ("usecases_invalid", False)
    assert said in error.value.message


def test_the_file_reads_the_same_as_windows_saves_it(project):
    clean = load_declarations(project.root)
    (project.root / "usecases.yaml").write_bytes(GOOD.replace("\n", "\r\n").encode("utf-16"))
    assert load_declarations(project.root) == clean


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("role = 'owner'", "role = 'owner' limit 1", "INV-2 was changed in check"),
        (
            "title: Outsiders see nothing",
            "title: Outsiders see nothing\n    during: UC-1",
            "INV-1 was changed in during",
        ),
        ("club.db", "empty.db", "INV-2 was changed in database"),
        ("id: INV-1", "id: INV-3", "INV-1 was removed"),
    ],
)
def test_a_changed_invariant_is_a_finding_in_every_run(project, old, new, said):
    assert changes(project) == []
    project.edit("usecases.yaml", old, new)
    assert [[said in message for message in changes(project)] for _ in range(2)] == [[True], [True]]


def test_a_person_accepts_a_removal_with_a_reason_that_stays_on_record(project):
    changes(project)
    (project.root / "usecases.yaml").write_text(GOOD.partition("  - id: INV-2")[0])
    shown = project.surveyor("usecases", "--json")
    assert (shown.status, shown.json["changed"]) == (1, {"INV-2": "was removed"})
    assert project.surveyor("usecases", "--accept", "INV-2", "--reason", "Projects may be shared out").status == 0
    assert changes(project) == []
    assert "shared out" in (project.workspace.root / "invariants.json").read_text()
