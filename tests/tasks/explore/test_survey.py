import pytest
from apps.board import ACTORS
from apps.desk import Desk
from apps.server import serve, writes
from rig import Project

from surveyor.core.appmap import AppMap
from surveyor.core.config import load_config
from surveyor.core.errors import InputError
from surveyor.tasks.explore import check_access, entities
from surveyor.tasks.explore.expedition import Expedition, OutOfTime


def test_actions_are_learned_by_experiment(verified):
    app = verified.workspace.require(AppMap)
    assert {entity.name: (entity.parent, entity.actions) for entity in app.entities} == {
        "project": ("", ["create", "update", "delete", "grant", "revoke"]),
        "task": ("project", ["create", "toggle"]),
    }
    assert "svq" not in app.model_dump_json().replace("svq[a-z]", "")


def test_records_that_were_there_before_are_left_alone(verified, running_board):
    garden = running_board.projects[1]
    assert (garden.name, garden.members, [task.done for task in garden.tasks.values()]) == (
        "Roof garden",
        ["mateo"],
        [False],
    )


def test_an_application_that_looks_the_same_is_not_experimented_on_again(project, board):
    before = project.workspace.require(AppMap)
    assert project.explore() == before
    assert {path for method, path in board.received if method == "POST"} == {"/login"}


def test_a_list_that_is_empty_again_is_no_change(tmp_path):
    notes = []

    def answer(request):
        if request.command == "POST":
            notes.append(request.body.partition("=")[2].replace("+", " "))
            return 303, "", {"Location": "/"}
        rows = "".join(f"<li>{note}" for note in notes) + "</ul><button type=button>Compare</button>" * bool(notes)
        form = "<form method=post><label>Title <input name=title></label><button>Add note</button></form>"
        return 200, f"<title>Notes</title><h1>Notes</h1>{form}<ul>{rows}"

    with serve(answer) as server:
        before = (project := Project.at(tmp_path, server.url, "")).explore()
        notes.clear()
        assert (len(before.entities), project.explore(), notes) == (1, before, [])


@pytest.mark.sweep
def test_a_changed_form_is_learned_again(project, board):
    board.faults.add("button renamed")
    assert project.explore().entity("project").create.submit[0].target.name == "Store"


def test_a_broken_application_does_not_wipe_the_map(project, board):
    before = project.workspace.require(AppMap)
    board.faults.add("nothing there")
    assert project.explore(anew=True) == before


def test_without_allow_writes_only_signing_in_is_sent(board, tmp_path):
    requirements = {"R-1": "The owner can sign in.", "R-2": "The owner can create a project."}
    project = Project.at(tmp_path, board.url, requirements, ACTORS, allow_writes=[])
    project.explore()
    project.automate()
    assert {name: verdict.basis for name, verdict in project.run().items()} == {"R-1": "evidence", "R-2": "no_writes"}
    assert {path for method, path in board.received if method == "POST"} == {"/login", "/logout"}


def test_a_wrong_password_is_tried_once_and_named(project, board, monkeypatch):
    monkeypatch.setenv("TEST_PASSWORD", "not-the-password")
    with pytest.raises(InputError, match=r"did not let olivia in \(“The username or password is incorrect"):
        project.explore()
    assert board.received.count(("POST", "/login")) == 1


@pytest.mark.parametrize(("renamed", "loads"), [(False, 1), (True, 3)])
def test_access_is_checked_by_the_known_form_while_it_is_there(project, board, monkeypatch, renamed, loads):
    app = project.workspace.require(AppMap)
    app.sign_in.submit[0].target.name += " here" * renamed
    project.workspace.save(app)
    monkeypatch.setenv("TEST_PASSWORD", "not-the-password")
    with pytest.raises(InputError, match="did not let olivia in"):
        check_access(load_config(project.root))
    at_the_door = [method for method, path in board.received if path.startswith("/login")]
    assert (at_the_door.index("POST"), at_the_door.count("POST")) == (loads, 1)


PAGES = {
    "/": """<h1>Home</h1><a href="/gone">Gone</a> <a href="/crash">Crash</a> <a href="/odd">Odd</a>
        <a href="/items/7/delete">x</a> <a href="/quit">Sign out</a> <a href="/lab">Laboratory</a>
        <a href="/settings">Mine</a> <a href="/items/7">Seven</a>
        <a href="/flip?_token=abc">Seven again</a> <a href="/turn">YES</a>
        <form method="post" action="/pay"><input name="amount"><button>Add payment</button></form>""",
    "/odd": "<h1>Odd</h1><script>undefinedFunction()</script>",
    "/settings": '<form method="post"><input name="alias"><button>Add alias</button></form>',
    "/items/7": '<form method="post"><input name="note"><button>Add note</button></form>',
}


def test_faults_are_found_and_risky_controls_are_left_alone(tmp_path):
    def answer(request):
        return (200, PAGES[request.path]) if request.path in PAGES else (500 if request.path == "/crash" else 404, "No")

    with serve(answer) as server:
        app = Project.at(tmp_path, server.url, "", avoid=["laboratory"]).explore()
    found = {finding.kind: finding.url.removeprefix(server.url) for finding in app.findings}
    assert found == {"broken_link": "/gone", "server_error": "/crash", "script_error": "/odd"}
    assert writes(server) == []
    assert not {"/items/7/delete", "/quit", "/lab", "/flip?_token=abc", "/turn"} & {path for _, path in server.received}


def test_a_budget_that_runs_out_is_said_to(tmp_path):
    with serve(lambda request: (200, f'<a href="{request.path}a/">Deeper</a>')) as server:
        app = Project.at(tmp_path, server.url, "").explore(budget=0.001)
    assert not app.complete
    assert [gap.partition(".")[0] for gap in app.gaps] == [
        "The time ran out with 1 page left for the crawl as visitor: the first page",
        "The time ran out before the exploration was done",
    ]


def test_objections_a_rows_menu_and_the_lists_own_search_are_learned(tmp_path):
    with serve(desk := Desk()) as server:
        (ticket,) = Project.at(tmp_path, server.url, "").explore().entities
    assert (ticket.name, ticket.actions) == ("ticket", ["create", "delete", "search"])
    assert [field.key for field in ticket.create.fields if field.filled] == ["title", "urgency"]
    assert not any("duplicate" in made for made in desk.tickets.values())


def test_the_sites_name_is_no_sign_of_a_screen(tmp_path):
    links = "".join(f"<a href=/{name}/>{name}</a>" for name in ("north", "south", "east"))
    with serve(lambda request: (200, f"<h1>Atlas</h1>{links}")) as server:
        screens = Project.at(tmp_path, server.url, "").explore().screens
    assert [screen.signs for screen in screens] == [[]] * 4


def test_views_that_differ_only_by_a_number_are_told_apart_where_they_are_wanted(tmp_path):
    page = '<nav><a href="/jobs?who=0">Unassigned</a> <a href="/jobs?who=7">Your jobs</a></nav><h1>Jobs</h1>'
    with serve(lambda request: (200, page)) as server:
        screens = Project.at(tmp_path, server.url, "").explore(wanted=["It is under Your jobs."]).screens
    assert [screen.address for screen in screens if "Your jobs" in screen.names] == ["jobs?who=7"]


class Pantry:
    """Jars are added on a page of their own, inside a shelf that is already there. Labels are added at the top."""

    FORM = "<h1>New {0}</h1><form method=post><label>Name <input name=name></label><button>Save</button></form>"

    def __init__(self):
        self.names = {"/shelves/7/jars/": [], "/labels/": []}

    def __call__(self, request):
        folder = request.path.removesuffix("new")
        if folder not in self.names:
            return 200, "<a href=/labels/>Labels</a> <a href=/shelves/7/jars/>Jars</a>"
        if request.command == "POST":
            self.names[folder].append(request.body)
            return 303, "", {"Location": folder}
        noun = folder.split("/")[-2]
        rows = "".join(f"<li>{name}" for name in self.names[folder])
        listing = f"<h1>{noun}</h1><a href={folder}new>New {noun[:-1]}</a><ul>{rows}</ul>"
        return 200, self.FORM.format(noun[:-1]) if request.path.endswith("new") else listing


@pytest.mark.parametrize(("wanted", "learned"), [([], ["label"]), (["A cook can add a jar."], ["jar", "label"])])
def test_only_what_is_wanted_is_added_to_a_record_that_was_there(tmp_path, wanted, learned):
    with serve(Pantry()) as server:
        app = Project.at(tmp_path, server.url, "").explore(wanted=wanted)
    assert [entity.name for entity in app.entities] == learned


def test_an_exploration_that_was_cut_short_goes_on_with_what_was_unfinished(tmp_path, monkeypatch):
    def cut_short(specimen):
        if specimen.entity.name == "jar":
            raise OutOfTime

    with serve(pantry := Pantry()) as server:
        project, wanted = Project.at(tmp_path, server.url, ""), ["labels", "jars"]
        with monkeypatch.context() as patch:
            patch.setattr(entities, "learn_link", cut_short)
            first = project.explore(wanted=wanted)
        labels = len(pantry.names["/labels/"])
        second = project.explore(wanted=wanted)
    assert [(one.name, one.unfinished) for one in first.entities] == [("jar", True), ("label", False)]
    assert [(one.name, one.unfinished) for one in second.entities] == [("jar", False), ("label", False)]
    assert (second.complete, len(pantry.names["/labels/"])) == (True, labels)


def test_short_time_is_kept_for_what_is_wanted(tmp_path, monkeypatch):
    monkeypatch.setattr(Expedition, "is_pressed", True)
    with serve(Pantry()) as server:
        app = (project := Project.at(tmp_path, server.url, "")).explore(wanted=["jars"])
        later = project.explore(wanted=["jars and labels"])
    assert [entity.name for entity in app.entities] == ["jar"]
    assert "Label was passed over" in app.gaps[0]
    assert ([entity.name for entity in later.entities], later.passed_over) == (["jar", "label"], {})
