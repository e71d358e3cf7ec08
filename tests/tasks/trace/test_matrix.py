import shutil

import pytest
from traced import FEATURE, PAGE, Traced

from surveyor.core.assets import Assets, Generated
from surveyor.core.errors import InputError
from surveyor.core.files import write_text
from surveyor.core.ideas import Ideas
from surveyor.core.knowledge import ExistingTest, Fact, Knowledge, Route, Side, Tie
from surveyor.core.record import Source, digest
from surveyor.interfaces.ideas import seed
from surveyor.tasks.trace import find

OWN_STEPS = "Feature: Mine\n  @req:N-1 {}\n  Scenario: Adding twice\n    When she adds two\n    Then both are there\n"


@pytest.fixture
def notes(tmp_path):
    return Traced.unverified(tmp_path).prove().ran("run-1")


def states(row):
    return {link.kind: link.state for link in row.links}


def gaps(row):
    return [gap.kind for gap in row.gaps]


def idea(project, words):
    store = Ideas(project.workspace)
    (found,) = [one for one in map(store.load, store.ids) if words in one.title]
    return found.id, store.path(found.id)


def test_before_any_run_every_requirement_has_its_row_and_nothing_is_written(tmp_path):
    project = Traced.unverified(tmp_path)
    before, rows = project.files(), project.matrix().requirements
    assert [(row.determination, row.basis, gaps(row)) for row in rows] == [
        ("unverified", "not_run", ["no_idea", "no_scenario"])
    ] * 3
    assert project.files() == before


def test_the_chain_runs_from_the_idea_to_the_evidence(notes):
    seed(notes.workspace, ())
    added, limited, deleted = notes.matrix().requirements
    chain = {"idea": "proposed", "scenario": "planned", "test": "proved", "result": "verified", "evidence": "present"}
    assert (added.determination, states(added), added.gaps) == ("verified", chain, [])
    assert (limited.determination, states(limited)["test"], limited.gaps) == ("failed", "red", [])
    assert [gap.message for gap in deleted.gaps] == [
        "It has no scenario that can be played. No way to delete was found."
    ]
    played = set(limited.of("scenario")[0].via)
    assert played == {idea(notes, "Try 101 characters")[0], idea(notes, "not to be longer")[0]}
    assert deleted.of("scenario")[0].via == []


def _reword(project):
    project.edit("requirements.md", "add a note", "add a note with a title")


def _change_assets(project, **changes):
    assets = project.workspace.require(Assets)
    assets.assets[0] = assets.assets[0].model_copy(update=changes)
    project.workspace.save(assets)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (_reword, "It said: An editor can add a note."),
        (lambda project: (_reword(project), project.prove()), "changed since its last run"),
        (lambda project: project.edit("e2e/test_n_1.py", "...", "pass"), "a file that it uses"),
        (lambda project: (project.root / PAGE).unlink(), "a file that it uses"),
        (lambda project: (project.root / "e2e/features/mine.feature").write_text(OWN_STEPS.format("")), "Its steps"),
        (lambda project: (project.workspace.root / Assets.file).unlink(), "replaced or removed"),
        (lambda project: _change_assets(project, state="red"), "replaced or removed"),
        (lambda project: _change_assets(project, proofs=[]), "replaced or removed"),
    ],
)
def test_a_stale_result_never_reads_as_verified(notes, change, cause):
    change(notes)
    row = notes.row("N-1")
    assert (row.determination, row.basis) == ("unverified", "stale")
    assert cause in row.reason
    assert (states(row)["result"], states(row)["evidence"]) == ("stale", "stale")
    assert '"verified"' not in row.model_dump_json()


def test_a_rewording_outdates_its_own_links_and_no_others(notes):
    notes.edit("requirements.md", "## Notes\n", "## Notes\n\nA line more.\n\n")
    notes.edit("requirements.md", "100", "200")
    added, limited, _ = notes.matrix().requirements
    assert (added.determination, added.stale) == ("verified", [])
    assert (limited.basis, set(states(limited).values())) == ("stale", {"stale"})


def test_a_partial_run_leaves_the_other_results_standing(notes):
    rows = notes.ran("run-2", "N-2").matrix().requirements
    assert [row.of("result")[0].name for row in rows] == ["run-1", "run-2", "run-1"]


def test_a_test_that_has_not_run_and_evidence_that_is_gone_are_gaps(notes):
    shutil.rmtree(notes.workspace.run_folder("run-1") / "evidence")
    assert gaps(notes.row("N-1")) == ["no_idea", "no_evidence"]
    shutil.rmtree(notes.workspace.root / "runs")
    assert (notes.row("N-1").basis, gaps(notes.row("N-1"))) == ("not_run", ["no_idea", "no_result"])


def test_a_persons_steps_are_stale_until_they_are_touched(notes):
    (notes.root / "e2e/features/mine.feature").write_text(OWN_STEPS.format(""))
    _reword(notes.prove())
    assert states(notes.row("N-1"))["scenario"] == "stale"
    notes.edit("e2e/features/mine.feature", "adds two", "adds two with titles")
    assert states(notes.row("N-1"))["scenario"] == "written"


def test_an_accepted_idea_is_a_gap_until_a_scenario_is_tagged_with_it(notes):
    seed(notes.workspace, ())
    name, path = idea(notes, "twice in quick succession")
    notes.edit(path, "status: proposed\n", "status: accepted\n")
    assert gaps(notes.row("N-1")) == ["open_idea"]
    (notes.root / "e2e/features/mine.feature").write_text(OWN_STEPS.format(f"@idea:{name}"))
    assert "open_idea" not in gaps(notes.row("N-1"))


def test_seeding_replaces_its_own_ideas_and_never_an_edited_one(notes):
    scenarios = notes.workspace.require(Generated).scenarios
    seed(notes.workspace, ())
    before = notes.files()
    assert (seed(notes.workspace, ()).fields["added"], notes.files()) == ([], before)
    edited, still_true, untouched = (idea(notes, words) for words in ("Try 101", "everyday value", "with accents"))
    for _, path in (edited, still_true):
        notes.edit(path, "notes: ''", "notes: Ask Olga")
    mine = {path: notes.files()[path] for _, path in (edited, still_true)}
    notes.edit("requirements.md", "100", "200")
    assert seed(notes.workspace, ["N-1"]).fields["removed"] == []
    done = seed(notes.workspace, ()).fields
    assert mine.items() <= notes.files().items()
    assert (untouched[0] in done["removed"], (notes.root / untouched[1]).exists()) == (True, False)
    assert idea(notes, "Try 201")[0] in done["added"]
    assert [link.name for link in notes.row("N-2").of("idea") if link.stale] == [edited[0]]
    assert notes.workspace.require(Generated).scenarios == scenarios != {}
    notes.edit(edited[1], "longer than 100 characters.", "longer than 200 characters.")
    assert not any(link.stale for link in notes.row("N-2").of("idea"))


@pytest.mark.parametrize(("typed", "ids"), [("[007, 1.10]", ["007", "1.10"]), ("4711", ["4711"])])
def test_ids_in_a_persons_idea_stay_as_they_were_typed(tmp_path, typed, ids):
    store = Ideas(Traced(tmp_path).workspace)
    write_text(tmp_path / store.path("mine"), f"type: edge\ntitle: Try it\nrequirements: {typed}\n")
    assert store.load("mine").requirements == ids


def test_what_a_renamed_requirement_leaves_behind_are_orphans(notes):
    seed(notes.workspace, ["N-1"])
    (notes.root / "e2e/features/mine.feature").write_text(OWN_STEPS.format("").replace("@req:N-1", ""))
    (notes.root / "e2e/test_mine.py").write_text("")
    notes.edit(FEATURE, "Then it holds", "Then it still holds")
    notes.edit("requirements.md", "N-1", "N-7")
    matrix = notes.matrix()
    assert {(one.requirement, one.kind) for one in matrix.orphans} == {
        *(("N-1", kind) for kind in ("idea", "scenario", "test", "result")),
        *(("", kind) for kind in ("scenario", "test")),
    }
    assert matrix.orphans[0].reason == "No requirement has the id N-1. That sentence now has the id N-7."
    assert '"verified"' not in matrix.model_dump_json()


def test_a_use_case_that_failed_is_shown_and_decides_nothing(notes):
    use_case = "{id: UC-1, title: Sharing, requirements: [N-1, N-8], steps: [eve creates a note]}"
    (notes.root / "usecases.yaml").write_text(f"version: 1\nuse_cases: [{use_case}]\n")
    run = notes.workspace.latest_run()
    run.use_cases = [run.requirements[1].model_copy(update={"id": "UC-1", "bears_on": ["N-1"]})]
    notes.workspace.save(run, run.id)
    matrix = notes.matrix()
    assert (matrix.requirements[0].determination, states(matrix.requirements[0])["use_case"]) == ("verified", "failed")
    assert [(one.name, one.requirement) for one in matrix.orphans] == [("UC-1", "N-8")]


def _route(origin, line, said):
    method, path = said.split()
    return Route(method=method, path=path, origin=origin, source=Source(path=f"{origin}.txt", line=line))


@pytest.fixture
def known(notes):
    served = ["POST /memos", "GET /memos", "* /memos/{id}/delete/", "POST /memos/{id}/comments", "* /notebooks/new"]
    listed = ["POST /v1/notes", "DELETE /v1/notes/{id}", "DELETE /v1/notes/{id}/tags/{tag}"]
    at = {line: Source(path="tests/test_notes.py", line=line) for line in (1, 11, 21, 31)}
    side = Side(origin="code", says="at most 200 characters", source=Source(path="models.py", line=7))
    text = notes.row("N-2").text
    knowledge = Knowledge(
        facts=[Fact(kind="entity", name="Note", synonyms=["memo"], source=at[1])],
        routes=[_route("code", line, said) for line, said in enumerate(served, 1)],
        endpoints=[_route("contract", line, said) for line, said in enumerate(listed, 1)],
        ties=[Tie(requirement="N-2", digest=digest(text), subject="Note.title", side=side, agrees=False)],
        tests=[
            ExistingTest(framework="pytest", name="test_named", source=at[1], requirements=["N-3"], checks=2),
            ExistingTest(framework="pytest", name="test_calls", source=at[11], covers=["DELETE /v1/notes/{id}"]),
            ExistingTest(framework="pytest", name="test_lost", source=at[21], requirements=["N-9"]),
            ExistingTest(framework="pytest", name="test_other", source=at[31]),
        ],
    )
    notes.workspace.save(knowledge)
    return notes


def test_the_code_the_api_and_existing_tests_are_shown_and_verify_nothing(known):
    matrix = known.matrix()
    added, limited, deleted = matrix.requirements
    assert [link.name for link in added.links if link.kind in ("code", "api")] == ["POST /memos", "POST /v1/notes"]
    assert [link.name for link in deleted.links[-4:]] == [
        "* /memos/{id}/delete/",
        "DELETE /v1/notes/{id}",
        "test_named",
        "test_calls",
    ]
    assert (deleted.determination, states(deleted)["existing_test"]) == ("unverified", "unproved")
    assert "no_scenario" in gaps(deleted)
    assert limited.gaps[-1].message == "models.py:7 says otherwise of Note.title: at most 200 characters."
    assert [one.name for one in matrix.orphans] == ["test_lost", "test_other", "DELETE /v1/notes/{id}/tags/{tag}"]


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("A reader can add a comment to a blog post.", "POST /blog-posts/{id}/comments"),
        ("A reader can comment on a blog post.", "POST /blog-posts/{id}/comments"),
        ("A reader can star a blog post.", "POST /blog-posts/{id}/star"),
        ("A reader can unstar a blog post.", "DELETE /blog-posts/{id}/star"),
        ("The system shall allow readers to log in with a badge.", "POST /auth/login"),
        ("The system shall allow editors to rename their blog posts at leisure.", "PATCH /blog-posts/{id}"),
    ],
)
def test_a_route_is_tied_by_its_action_and_its_thing(tmp_path, text, route):
    project = Traced.unverified(tmp_path, {"B-1": text})
    routes = ["POST /blog-posts", "PATCH /blog-posts/{id}", "POST /blog-posts/{id}/comments", "POST /auth/login"]
    routes += [f"{method} /blog-posts/{{id}}/star" for method in ("POST", "DELETE")]
    project.workspace.save(Knowledge(endpoints=[_route("contract", 1, said) for said in routes]))
    assert [link.name for link in project.row("B-1").of("api")] == [route]


def test_a_comparison_with_the_code_is_of_one_wording(known):
    known.edit("requirements.md", "100", "200")
    row = known.row("N-2")
    assert (row.of("code")[0].state, "disagreement" in gaps(row)) == ("stale", False)


def test_everything_leads_back(known):
    seed(known.workspace, ())
    name, path = idea(known, "Try 101")
    matrix = known.ran("run-2").matrix()
    ways = {
        "n-2": "N-2",
        name: "N-2",
        str(known.root / path): "N-2",
        "requirements.md:4": "N-3",
        f"{FEATURE}:6": "N-1",
        f"./{FEATURE}": "N-1 N-2 N-3",
        "e2e/test_n_1.py::test_1": "N-1",
        "test_2": "N-2",
        PAGE: "N-1 N-2",
        "run-2": "N-1 N-2 N-3",
        "run-1": "N-1 N-2 N-3",
        ".surveyor/runs/run-2/evidence/N-2": "N-2",
        ".surveyor/runs/run-1/evidence/N-1/step-1.jpg": "N-1",
        "DELETE /v1/notes/{id}": "N-3",
        "Note.title": "N-2",
        "models.py": "N-2",
        "tests/test_notes.py::test_named": "N-3",
        "tests/test_notes.py:15": "N-3",
        "tests/test_notes.py:25": "test_lost",
        "N-9": "test_lost",
    }

    def reached(what):
        found = find(matrix, what, known.workspace)[0]
        return " ".join([*(row.id for row in found.requirements), *(one.name for one in found.orphans)])

    assert {what: reached(what) for what in ways} == ways
    for what in ("N-22", "", "e2e/test_n", ".surveyor/runs/../x", "a\0b"):
        with pytest.raises(InputError, match="Nothing in the matrix"):
            reached(what)
