import pytest
from changes import repository
from governing import all_files, refused
from rig import Project
from services import commit_all, git

from surveyor.core.impact import Coverage, lines_in, spans_of
from surveyor.core.knowledge import Knowledge, Route, Side, Tie
from surveyor.core.record import Source
from surveyor.tasks.impact.lines import shown_in, signs_of

TESTED = ["B-1", "B-2", "B-3", "B-4", "B-5", "B-6"]
ALL = [*TESTED, "B-7", "B-8"]


@pytest.fixture(scope="module")
def made(verified, tmp_path_factory):
    project = verified.copy(tmp_path_factory.mktemp("impact"))
    route = Route(
        method="POST",
        path="/projects/{id}/delete",
        origin="code",
        name="delete",
        source=Source(path="app/views.py", line=1),
    )
    tie = Tie(
        requirement="B-4",
        digest="",
        subject="name",
        agrees=True,
        side=Side(origin="code", says="", source=Source(path="app/rules.js", line=2)),
    )
    project.workspace.save(Knowledge(routes=[route, route.model_copy(update={"name": "drop"})], ties=[tie]))
    project.configure(gate={"unrelated": ["docs/"]})
    git(repository(project).root, "tag", "start")
    return project


@pytest.fixture
def repo(made):
    for arguments in (["checkout", "-qf", "main"], ["reset", "-q", "--hard", "start"], ["clean", "-qfd"]):
        git(made.root, *arguments)
    return made


def impact(project, *more):
    fields = project.ask("continuous", "impact", "--base=main", *more).fields
    return {one["id"]: one["reasons"][0]["ground"] for one in fields["requirements"]}, [
        gap["kind"] for gap in fields["gaps"]
    ]


@pytest.mark.parametrize(
    ("path", "old", "new", "ids", "ground"),
    [
        ("app/rules.py", "raise ValueError", "return 1", ["B-6"], "coverage"),
        ("app/rules.py", "not name", "name", ["B-5", "B-6"], "coverage"),
        ("app/rules.py", "60", "70", TESTED, "coverage"),
        ("app/rules.py", "def check(", "def (", TESTED, "coverage"),
        ("app/rules.py", "return 1", "return await x", TESTED, "coverage"),
        ("app/rules.py", "\n", "  # Note\r\n", [], ""),
        ("app/page.html", "Name of it", "Title", ["B-5", "B-6"], "template"),
        ("app/page.html", "</label>\n", "</label>\n<hr>\n", ["B-5", "B-6"], "template"),
        ("app/page.html", "if form", "if not form", ALL, "unknown"),
        ("app/page.html", "{{ name }}", "{{ name }", ALL, "unknown"),
        ("app/page.html", "nobody", "few", ALL, "unknown"),
        ("app/static/form.css", "red", "blue", ["B-5", "B-6"], "asset"),
        ("app/views.py", "return drop(id)", "return id", ["B-2"], "route"),
        ("app/views.py", "    return id", "    return 0", ALL, "unknown"),
        ("NOTES.md", "Notes", "More", ALL, "unknown"),
        ("surveyor.yaml", '"version": 1', '"version": 1, "seed": 4', ALL, "unknown"),
        ("requirements.md", "that has no name", "with no name", ["B-6"], "requirement"),
        ("requirements.md", "## Access", "## Getting in", [], ""),
        ("e2e/test_b_2.py", "import pytest", "import pytest ", ["B-2"], "test"),
        ("e2e/support/tab.py", "import re\n", "import re \n", TESTED, "test"),
    ],
)
def test_what_a_change_selects(repo, path, old, new, ids, ground):
    repo.edit(path, old, new)
    assert impact(repo)[0] == dict.fromkeys(ids, ground)


def test_another_language_goes_by_its_lines_and_what_ingest_tied_to_the_file_is_added(repo):
    repo.edit("app/rules.js", "fail()", "refuse()")
    assert impact(repo)[0] == {"B-4": "provenance", "B-6": "coverage"}
    git(repo.root, "checkout", ".")
    repo.edit("app/rules.js", "  } else {\n", "  } else {\n    log();\n")
    assert list(impact(repo)[0]) == ["B-4", "B-5", "B-6"]


def test_gaps_are_named_and_nothing_is_written(repo):
    repo.edit("app/rules.py", "return 1", "return 2")
    repo.edit("requirements.md", "- B-8", "- B-9: The owner can delete a project.\n- B-8")
    before = all_files(repo)
    assert impact(repo) == ({"B-9": "requirement"}, ["no_test", "unreached"])
    assert all_files(repo) == before
    (repo.root / "new; $(file).txt").write_text("new")
    assert impact(repo)[1] == ["untestable", "no_test", "untestable", "unreached", "unknown"]


def test_only_the_base_says_what_is_unrelated_and_what_is_covered(repo):
    (repo.root / "docs").mkdir()
    (repo.root / "docs/guide.md").write_text("Guide")
    assert impact(repo)[0] == {}
    repo.edit("app/rules.py", "raise ValueError", "pass")
    coverage = repo.workspace.require(Coverage)
    coverage.tests["B-6"].ran = {}
    repo.workspace.save(coverage)
    assert list(impact(repo)[0]) == ["B-6"]


def test_a_branch_is_measured_from_where_it_left_and_older_coverage_still_holds(repo):
    repo.edit("app/rules.py", "    return name", "    return name.strip()")
    commit_all(repo.root)
    git(repo.root, "checkout", "-qB", "a;$(b)")
    repo.edit("app/rules.py", "raise ValueError", "pass")
    commit_all(repo.root)
    assert [one["path"] for one in repo.ask("continuous", "changes", "--base=main").fields["changes"]] == [
        "app/rules.py"
    ]
    assert list(impact(repo)[0]) == ["B-5", "B-6"]


def test_coverage_of_an_unknown_commit_or_of_another_test_is_not_believed(repo):
    coverage = repo.workspace.require(Coverage)
    coverage.tests["B-1"].content, coverage.commit = "other", "0" * 40  # Squashed, and the same by content.
    repo.workspace.save(coverage)
    commit_all(repo.root)
    repo.edit("app/rules.py", "raise ValueError", "pass")
    assert impact(repo)[0] == {"B-1": "unrecorded", "B-6": "coverage"}
    commit_all(repo.root)
    repo.edit("app/rules.py", "pass", "return 0")
    assert list(impact(repo)[0]) == ALL


def test_a_removed_requirement_and_a_route_that_nobody_was_seen_to_request_do_not_go_unnoticed(repo):
    repo.edit("requirements.md", "- B-8: The owner can add an invoice.\n", "")
    assert impact(repo) == ({}, ["removed"])
    coverage = repo.workspace.require(Coverage)
    coverage.tests["B-2"].requests = []
    repo.workspace.save(coverage)
    commit_all(repo.root)
    repo.edit("app/views.py", "return drop(id)", "return id")
    assert list(impact(repo)[0]) == ALL[:-1]


def test_requirements_above_the_project_and_the_sensors_checks_are_selected(tmp_path):
    project = Project.at(tmp_path / "qa", "http://127.0.0.1:9", {"R-1": "A visitor can add a note."})
    (project.root / "requirements.md").rename(tmp_path / "above.md")
    project.configure(
        requirements=["../above.md"], gate={"unrelated": ["*.md"]}, components={"tool": {"command": ["git"]}}
    )
    commit_all(tmp_path)
    project.edit("../above.md", "can add", "cannot add")
    assert impact(project)[0] == {"R-1": "requirement"}
    (tmp_path / "tool.c").write_text("")
    assert list(impact(project)[0]) == ["R-1", "target.http", "tool.command"]


def test_without_a_main_branch_or_on_it_in_a_job_a_base_must_be_named(repo, monkeypatch):
    monkeypatch.setenv("CI", "true")
    with refused("unknown_base"):
        repo.ask("continuous", "impact")
    git(repo.root, "checkout", "-qB", "feature")
    commit_all(repo.root)
    assert repo.ask("continuous", "impact").fields["changes"] == []
    git(repo.root, "branch", "-m", "main", "develop")
    with refused("unknown_base"):
        repo.ask("continuous", "impact")
    git(repo.root, "branch", "-m", "develop", "main")


def test_a_base_that_is_not_there_is_an_error(repo, tmp_path):
    for base in ("nowhere", "--output=x", ""):
        with refused("unknown_base"):
            impact(repo, f"--base={base}")
    with refused("no_checkout"):
        impact(Project.at(tmp_path, "http://127.0.0.1:9", {"R-1": "A visitor can add a note."}))


def test_a_template_counts_as_shown_only_by_a_telling_line():
    signs = signs_of("<ul>\n{% for x in y %}\n<li>Owned by the {{ x }} team</li>\n{% endfor %}\n</ul>\n")
    assert shown_in(["<ul> <li>Owned by the red team</li> </ul>"], signs) == {1, 3, 5}
    assert shown_in(["<ul> </ul>"], signs) == set()


def test_spans():
    assert spans_of({9, 1, 2, 3}) == "1-3,9" and lines_in("1-3,9") == {1, 2, 3, 9} and lines_in(spans_of(())) == set()
