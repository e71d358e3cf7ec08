"""`explain`, the reviews and the plan, on a suite that Surveyor has generated, proved and run."""

import json

import pytest
from apps.library import MAP, Library
from apps.server import serve
from rig import Project, quiet

from surveyor.core.assets import Assets
from surveyor.core.config import load_config
from surveyor.core.errors import SurveyorError
from surveyor.flows.mission import Mission
from surveyor.flows.vetting import vet
from surveyor.interfaces import explaining, reviewing
from surveyor.tasks.bdd import write_features
from surveyor.tasks.run import run_suite

REQUIREMENTS = {
    "L-1": "A visitor can add a book with a title, and it appears in the list of books.",
    "L-2": "A visitor can add a book, and a gong is struck thrice.",
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with serve(Library()) as site:
        project = Project.at(tmp_path_factory.mktemp("library"), site.url, REQUIREMENTS)
        workspace, config, review = project.workspace, load_config(project.root), project.review()
        workspace.prepare()
        workspace.save(MAP)
        workspace.save(review)
        write_features(workspace, scenarios := explaining.scenarios_now(workspace, config, review, MAP))
        project.automate(scenarios=scenarios)
        run = run_suite(workspace, config, review, scenarios, workspace.require(Assets), quiet)
        workspace.save(run, run.id)
    return project


@pytest.fixture
def library(finished, tmp_path):
    return finished.copy(tmp_path)


def explain(project, name):
    reply = explaining.explain(project.workspace, name)
    return reply.fields, "\n".join(reply.lines)


def test_explain_goes_from_the_words_to_the_verdict_and_changes_nothing(library):
    before, done = library.files(), library.surveyor("explain", "L-1", "--json")
    told, text = explain(library, "L-1")
    assert (done.status, done.json["path"], library.files()) == (0, told["path"], before)
    assert [claim["kind"] for claim in told["claims"]] == ["create", "listed"]
    assert "open books/new → fill in “Title” → click the button “Save”" in text
    assert "went red when the writes of step 2 never arrive" in text
    assert (told["last"]["verdict"]["determination"], told["stale"], told["ways_on"]) == ("verified", [], [])


def test_explain_names_the_words_left_over_and_four_ways_on(library):
    told, text = explain(library, "L-2")
    assert (told["leftover"], told["path"], len(told["ways_on"])) == (["a gong is struck thrice"], [], 4)
    assert "surveyor propose --only L-2" in text


@pytest.mark.parametrize(
    ("path", "old", "new", "said"),
    [
        ("requirements.md", "A visitor can add a book with", "A guest can add a book with", "reworded"),
        ("e2e/pages/book.py", '"Save"', '"Store"', "has changed since it was tried"),
        ("e2e/features/requirements.feature", "@req:L-1", "@req:L-1 @manual", "no longer those on record"),
    ],
)
def test_explain_never_passes_off_an_old_verdict_as_current(library, path, old, new, said):
    library.edit(path, old, new)
    told, text = explain(library, "L-1")
    assert (said in told["stale"][0], told["last"]["current"], told["proof"]["current"]) == (True, False, False)
    assert "Out of date (was verified (evidence))" in text
    assert "went red" not in text


def test_explain_is_of_use_before_any_run(tmp_path):
    project = Project.at(tmp_path, "http://127.0.0.1:9", REQUIREMENTS)
    told, text = explain(project, "L-1")
    assert (len(told["claims"]), told["last"], "has not been explored" in text) == (2, None, True)
    assert len(explain(project, "L-2")[0]["ways_on"]) == 4
    with pytest.raises(SurveyorError, match="Did you mean L-1"):
        explain(project, "l-1")
    assert not (tmp_path / ".surveyor").exists()


def test_the_generated_suite_passes_its_own_reviews_and_the_records_are_stable(library):
    vet(Mission(library.root))
    before = library.files()
    features, tests = (
        review(library.workspace, ()).fields for review in (reviewing.review_bdd, reviewing.review_automation)
    )
    assert (features["reviewed"], features["findings"], tests["reviewed"]) == (2, [], 1)
    assert [(one["rule"], one["severity"]) for one in tests["findings"]] == [("weak-locator", "note")]
    planned = library.surveyor("plan", "--json").json
    assert [(one["score"], one["decision"]) for one in planned["scenarios"]] == [(10, "automate"), (7, "consider")]
    assert library.files() == before
    assert json.loads(before[".surveyor/plan.json"])["version"] == 1


def test_paths_need_no_project_and_leave_nothing(tmp_path):
    (tmp_path / "test_a.py").write_text("def test_a(page):\n    page.wait_for_timeout(9)\n")
    done = Project(tmp_path).surveyor("review-automation", ".")
    assert (done.status, done.out.splitlines()[-2]) == (0, "1 test reviewed: 1 error, 2 warnings")
    assert "test_a.py:2" in done.out
    assert [path.name for path in tmp_path.iterdir()] == ["test_a.py"]
    with pytest.raises(SurveyorError, match="no file of that kind"):
        reviewing.review_bdd(Project(tmp_path).workspace, [tmp_path])
