import pytest
from apps.attic import ACTORS, Attic, attic_map
from apps.server import serve, writes
from rig import Project, quiet

from surveyor.core.config import load_config
from surveyor.tasks.explore.cleaning import clean


def svq(word):
    return f"svq{word:q<8}"


def cleaned(attic, root, app=None, actors=("ada",), **options):
    with serve(attic) as server:
        project = Project.at(root, server.url, "", {name: ACTORS[name] for name in actors})
        done = clean(load_config(project.root), app or attic_map(), quiet, **options)
    return done, [request for request in writes(server) if request != ("POST", "/login")]


def reasons(done):
    return {record.name: record.reason for record in done.those("left")}


def test_samples_go_wherever_they_are_and_nothing_else_does(tmp_path):
    attic = Attic()
    real = [f"Ask about {svq('keeper')}", "ada"]
    attic.add("keeper", real[0])  # It comes first, so a search by marker alone would delete it.
    attic.add("keeper", "ada", svq("mail"))
    attic.add("keeper", svq("keeper"))
    for name in ("Books", "Coats", "Lamps", f"Like {svq('paged')}"):
        attic.add("box", name)
        real.append(name)
    attic.add("thing", svq("thing"), box=attic.add("box", svq("paged") + "xxxx", svq("note")))
    attic.add("box", svq("closed"), closed=True)
    attic.add("box", svq("bens"), owner="ben")

    done, _ = cleaned(attic, tmp_path, actors=ACTORS)

    assert attic.names == sorted(real)
    assert (attic.deleted[0], attic.deleted[-1]) == (svq("thing"), svq("keeper"))
    removed = {record.name: record.actor for record in done.those("removed")}
    assert removed == {svq(name): "ada" for name in ("thing", "paged", "closed", "keeper")} | {svq("bens"): "ben"}
    assert (done.thorough, done.passed_over) == (True, 3)


def test_what_cannot_go_safely_is_left_with_the_reason(tmp_path):
    attic = Attic()
    attic.add("thing", "Grandmother's ring", box=attic.add("box", svq("holder")))
    attic.add("box", svq("adopted"), "Now holds the winter coats")
    attic.add("box", svq("cascade"), fate=str(attic.add("box", "Tax papers", svq("referred"))))
    attic.add("keeper", svq("referred"))
    attic.add("keeper", svq("refused"), fate="refused")
    attic.add("keeper", svq("ignored"), fate="ignored")
    before = attic.names

    done, _ = cleaned(attic, tmp_path)

    assert attic.names == before
    assert reasons(done) == {
        svq("holder"): "It holds a thing that is not Surveyor's.",
        svq(
            "adopted"
        ): "It has a sample's text, and also text that Surveyor may not have written. A person must judge.",
        svq("cascade"): "ada did not delete it: boxes/4, which is no sample, would go with it.",
        svq("referred"): "A box that is not Surveyor's refers to it, and might go with it.",
        svq("refused"): "ada did not delete it: the application answered 403.",
        svq("ignored"): "ada deleted it, and it is still listed.",
    }
    assert not done.thorough


def test_a_dry_run_sends_nothing_and_foresees_what_goes_with_its_holder(tmp_path):
    attic, app = Attic(), attic_map()
    attic.add("thing", svq("thing"), box=attic.add("box", svq("box")))
    attic.add("keeper", svq("keeper"))
    app.entity("thing").delete = app.entity("keeper").delete = None
    done, sent = cleaned(attic, tmp_path, app, dry_run=True)
    assert sent == []
    assert [(record.fate, record.reason) for record in done.records] == [
        ("would_remove", "It goes with its box."),
        ("would_remove", ""),
        ("left", "No way to delete a keeper has been learned."),
    ]


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("broken", "could not be read back"),
        ("moved", "rows are not where"),
        ("collateral", "1 fewer of other people's"),
    ],
)
def test_a_cleaning_that_cannot_be_trusted_is_not_called_thorough(tmp_path, fault, said):
    attic, app = Attic(), attic_map()
    app.entities, attic.broken = app.entities[:1], fault == "broken"
    attic.add("keeper", svq("keeper"), fate=str(attic.add("keeper", "Cleo")) * (fault == "collateral"))
    if fault == "moved":
        app.entities[0].listing.rows = "ul > li"
    done, _ = cleaned(attic, tmp_path, app)
    assert said in " ".join([*reasons(done).values(), *done.gaps])
    assert not done.thorough
