"""Each observation on pages where it holds, where it does not, and where nobody can say."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from apps.server import serve

from surveyor.sensors.browser import chromium
from surveyor.sensors.support import Item, Tab, oracles, views
from surveyor.sensors.support.acting import Play
from surveyor.sensors.support.listing import Listing
from surveyor.sensors.support.scene import Scene, Suite
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job
from surveyor.sensors.support.trouble import Blocked, Lost, Trouble, Unreachable
from surveyor.sensors.support.views import View

A, B, C = "svqaaaaaaaa", "svqbbbbbbbb", "svqcccccccc"
ITEM, OTHER = Item({"name": A, "note": C}), Item({"name": B})
SIGN_IN = "<form><input name=user><input type=password><input type=submit value=Login></form>"


class Site:
    """One tab, which loads each test's page anew."""

    def __init__(self, browser, server, folder):
        target = {"url": server.url, "allow_writes": [server.url]}
        self._browser, self._suite = browser, Suite(Settings.of({"target": target}), folder, None)
        self.server, self.pages, self.scene = server, {}, self.new_scene()
        self.tab = Tab(self.scene, "ann")

    def new_scene(self):
        return Scene(self._browser, self._suite, Job())

    def show(self, page, sabotage="", address=""):
        """A page is its body, or its status and its body. A button called Go is pressed."""
        status, body = page if isinstance(page, tuple) else (200, page)
        self.pages[f"/{address}"] = status, f"<title>Things</title><body>{body}"
        self.scene.tampering = ""
        self.tab.try_open(address)
        if ">Go<" in body:
            self.tab.click(self.tab.page.get_by_text("Go"))
        self.scene.tampering = sabotage
        return self.tab


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    def answer(request):
        page = site.pages.get(request.path, (404, "Nothing"))
        return page(request) if callable(page) else page

    with serve(answer) as server, chromium() as browser:
        yield (site := Site(browser, server, tmp_path_factory.mktemp("e2e")))
        site.scene.close()


@pytest.fixture
def site(opened, monkeypatch):
    """These pages draw at once, so no look waits."""
    monkeypatch.setattr(views.soon, "__defaults__", (0,))
    monkeypatch.setattr(oracles, "PATIENCE_S", 0)
    opened.pages.clear()
    opened.tab.dialogs.clear()
    opened.tab.cut_short, opened.scene.tampering = False, ""
    return opened


def result(look, *arguments, **options):
    try:
        return look(*arguments, **options)
    except Trouble as trouble:
        return type(trouble)


def after_go(html):
    return f"""<button onclick="document.body.insertAdjacentHTML('beforeend', '{html}')">Go</button>"""


def observe(tab, method, *arguments):
    """An argument that starts with a hash sign is a control."""
    return result(
        getattr(View(tab), method), *(tab.page.locator(one) if str(one)[0] == "#" else one for one in arguments)
    )


@pytest.mark.parametrize(
    ("page", "look", "expected"),
    [
        ("Red and BLUE", ("says", "red", "Blue"), True),
        ("Red", ("says", "red", "blue"), False),
        ("Red", ("says",), False),
        (f"{A} {C}", ("shows", ITEM), True),
        (A, ("shows", ITEM, "note"), False),
        ("<p>Ann paid<p>Bob left", ("says_in_one_line", "ann", "paid"), True),
        ("<p>Ann left<p>Joanne paid", ("says_in_one_line", "ann", "paid"), False),
        ("<p id=a>Low<p>High", ("says_word", "high", "#a"), False),
        ("<p>Highway<select><option>high</select>", ("says_word", "high"), False),
        ("<p>High<select><option>low<option>lower</select>", ("says_word", "high"), True),
        ("<p>Low<select><option>low<option>high</select>", ("says_word", "low"), True),
        ("<a href=/>» Ann’s Q & A (3)</a>", ("has_control", "ann's q and a"), True),
        ("<button>Export</button>", ("has_control", "Export"), True),
        ("<a href=/>Export all</a><a href=/ hidden>Export</a><p>Export", ("has_control", "Export"), False),
        ((500, "Oops"), ("has_control", "Export"), Unreachable),
        (after_go("<p role=status>It was saved successfully"), ("reassures",), True),
        (after_go("<p role=status>Hello<p>It was saved successfully"), ("reassures",), False),
        (f"<select id=a><option>x<option>{A.upper()}</select>", ("offers", "#a", ITEM), True),
        (f"{A}<select id=a><option>x</select>", ("offers", "#a", ITEM), False),
        (C, ("reveals", ITEM), True),
        ((403, C), ("reveals", ITEM), True),
        (B, ("reveals", ITEM), False),
        ((500, "Oops"), ("reveals", ITEM), Unreachable),
        ("Welcome", ("refuses",), False),
        ((400, "Hm"), ("refuses",), True),
        (SIGN_IN, ("refuses",), True),
        ("<h1>Access denied</h1>", ("refuses",), True),
        ((500, "Oops"), ("refuses",), Unreachable),
        ("Welcome", ("require_refusal",), Blocked),
        ((403, "Hm"), ("require_refusal",), None),
        ("Reports", ("is_screen", "Reports"), True),
        ((400, "Reports"), ("is_screen", "Reports"), False),
        (f"Reports{SIGN_IN}", ("is_screen", "Reports"), False),
        ("Accounts", ("is_screen", "Reports"), Lost),
        ("Home", ("is_at", "other"), False),
        (SIGN_IN, ("asks_to_sign_in",), True),
        ((401, "<a href=/in>Sign in</a>"), ("asks_to_sign_in",), True),
        ((404, SIGN_IN), ("asks_to_sign_in",), True),
        ((404, "<a href=/in>Sign in</a>"), ("asks_to_sign_in",), Lost),
        ((400, "Hm"), ("asks_to_sign_in",), Lost),
        ((500, "Oops"), ("asks_to_sign_in",), Unreachable),
        ("Welcome", ("asks_to_sign_in",), False),
        (SIGN_IN, ("shows_sign_in_form",), True),
        ("<a href=/in>Sign in</a>", ("shows_sign_in_form",), False),
        ((500, "Oops"), ("shows_sign_in_form",), Unreachable),
        (after_go("<p class=error>Name is REQUIRED"), ("objects", "name", "missing"), True),
        (after_go("<p class=error>Name is required"), ("objects", "name", "taken"), Blocked),
        (after_go("<p class=error>Name is invalid"), ("objects", "incorrect"), True),
        (after_go("<p>Fine"), ("objects", "name"), False),
        (after_go("<p>ARE YOU SURE?"), ("asks_for_confirmation",), True),
        ("""<button onclick="confirm('Well')">Go</button>""", ("asks_for_confirmation",), True),
        (after_go("<p>Done"), ("asks_for_confirmation",), False),
        ("<input id=a><script>a.focus()</script>", ("has_focus", "#a"), True),
        ("<input id=a>", ("has_focus", "#a"), False),
        ("<input id=a>", ("is_empty", "#a"), True),
        ("<input id=a value=x>", ("is_empty", "#a"), False),
        ("<input id=a value=x>", ("is_filled", "#a"), True),
        ("<input id=a value=' '>", ("is_filled", "#a"), False),
        ("<input id=a type=radio checked hidden>", ("is_selected", "#a"), True),
        ("<input id=a type=radio>", ("is_selected", "#a"), False),
        ("<p id=a>2 left", ("displays", "#a"), True),
        ("<p id=a hidden>2 left", ("displays", "#a"), False),
        ("<p id=a hidden>2 left", ("hides", "#a"), True),
        ("<p id=a>2 left", ("hides", "#a"), False),
        ("<p id=a hidden>2   LEFT", ("reads", "#a", "^2 left$"), True),
        ("<p id=a>2 left", ("reads", "#a", "^3"), False),
    ],
)
def test_a_view_tells_what_it_sees(site, page, look, expected):
    assert observe(site.show(page), *look) == expected


@pytest.mark.parametrize(
    ("page", "look"),
    [
        ("Red", ("says", "red")),
        ("Red", ("says_word", "red")),
        ("Red", ("says_in_one_line", "red")),
        ("<button>Export</button>", ("has_control", "Export")),
        (A, ("reveals", ITEM)),
        ("Reports", ("is_screen", "Reports")),
        (after_go("<p class=error>Name is required</p>"), ("objects",)),
        ("<input id=a><script>a.focus()</script>", ("has_focus", "#a")),
        ("<input id=a value=x>", ("is_filled", "#a")),
    ],
)
def test_what_is_concealed_is_missed(site, page, look):
    assert observe(site.show(f"<div>{page}</div>", "conceal"), *look) is False


@pytest.mark.parametrize(
    ("page", "look"),
    [
        (f"POST name={A} {C}", ("shows", ITEM)),
        ("Oops", ("hides", "#a")),
        ("<p class=error>Oops", ("says_word", "oops")),
    ],
)
def test_a_page_that_has_crashed_bears_nothing_out(site, page, look):
    assert observe(site.show((500, page)), *look) is Unreachable


@pytest.mark.parametrize(
    ("page", "expected"), [("Home", True), (SIGN_IN, False), ((400, "Hm"), False), ((500, "Oops"), False)]
)
def test_an_actor_has_arrived_only_where_the_page_opens(site, page, expected):
    assert View(site.show(page, address="ann/home")).is_at("{username}/home") == expected


@pytest.mark.parametrize(
    ("own", "page", "expected"),
    [
        ("thing/?id=1", A, True),
        ("thing?id=1", B, False),
        ("other?id=1", A, False),
        ("thing?id=2", A, False),
        ("thing#x", A, False),
    ],
)
def test_a_records_page_is_at_its_address_and_shows_it(site, own, page, expected):
    tab = site.show(page, address="thing?id=1&saved=yes")
    assert View(tab).is_on(Item(ITEM.values, address=f"{site.server.url}/{own}")) == expected


@pytest.mark.parametrize(("status", "expected"), [(200, True), (400, False)])
def test_an_error_page_that_repeats_its_address_reveals_nothing(site, status, expected):
    assert View(site.show((status, A), address=A)).reveals(ITEM) == expected


def test_being_sent_elsewhere_is_a_refusal(site):
    site.pages |= {"/private": (302, "", {"Location": "/"}), "/": (200, "Home")}
    site.tab.try_open("private")
    assert View(site.tab).refuses()


@pytest.mark.parametrize(
    ("for_strangers", "sabotage", "expected"), [("Hello", "", True), ("Ann", "", False), ("Hello", "conceal", False)]
)
def test_a_name_that_a_stranger_sees_too_is_no_greeting(site, for_strangers, sabotage, expected):
    tab = site.show("<p>Ann", sabotage)
    site.pages["/"] = 200, for_strangers
    with closing(Tab(site.scene)) as stranger:
        assert View(tab).greets("Ann", "", stranger) == expected


@pytest.mark.parametrize(
    ("page", "sabotage", "expected"),
    [("<p>Fine", "", Blocked), ("<p>Fine", "skip", False), ("<p class=error>No", "", True)],
)
def test_no_objection_is_expected_to_what_the_field_would_not_take(site, page, sabotage, expected):
    (tab := site.show(after_go(page), sabotage)).cut_short = True
    assert observe(tab, "objects") == expected


def rows(*texts):
    return f"<ul>{''.join(f'<li>{text}' for text in texts)}</ul>"


@pytest.mark.parametrize(
    ("page", "look", "expected"),
    [
        (rows(B, f"{A} {C}"), ("shows", ITEM, "note"), True),
        (rows(B, A), ("shows", ITEM), True),
        (rows(B, A), ("shows", ITEM, "note"), False),
        (f"{A} was added{rows(B)}", ("shows", ITEM), False),
        (rows(), ("shows", ITEM), False),
        (f"<table><tr><td>{A}", ("shows", ITEM), Lost),
        ("<script>document.title = 'Elsewhere'</script>", ("shows", ITEM), Lost),
        (SIGN_IN, ("shows", ITEM), Blocked),
        (rows(B), ("lacks", ITEM), True),
        (rows(A), ("lacks", ITEM), False),
        (rows(A), ("lacks", ITEM, "note"), True),
        (rows(B), ("lacks", Item({"name": "Plain"})), Blocked),
        (f"{rows(B, B)}1-2 of 3", ("lacks", ITEM), Blocked),
        ((500, "Oops"), ("lacks", ITEM), Unreachable),
        (rows(B), ("still_shows", ITEM), Blocked),
        (rows(A), ("still_shows", ITEM), None),
        (rows(A, B, A), ("count", ITEM), 2),
        (rows(A, B, A), ("count",), 3),
        (rows(A, B), ("require_one_row",), Blocked),
        (rows(A), ("require_one_row",), None),
        (rows(A, B), ("position", ITEM, "first"), True),
        (rows(B, A), ("position", ITEM, "first"), False),
        (rows(B, A), ("position", ITEM, "last"), True),
        (SIGN_IN, ("position", ITEM, "last"), Blocked),
        (rows(A, B), ("in_order", ITEM, OTHER), True),
        (rows(B, A), ("in_order", ITEM, OTHER), False),
        (rows(B), ("in_order", ITEM, OTHER), Blocked),
        (rows(A, "Real"), ("require_only_samples",), Blocked),
        (rows(A, B), ("require_only_samples",), None),
        (rows(f"<s>{A}</s>", B), ("strikes", ITEM), True),
        (rows(A, f"<s>{B}</s>"), ("strikes", ITEM), False),
        (rows(f" {A}  "), ("padding", ITEM, "name"), [" ", "  "]),
    ],
)
def test_a_list_goes_by_its_rows(site, page, look, expected):
    method, *arguments = look
    assert result(getattr(Listing(site.show(page), "li", "Things"), method), *arguments) == expected


def test_a_list_under_sabotage_goes_red_and_does_not_stop(site):
    assert not Listing(site.show(rows(f"<b>{A}</b>", B), "conceal"), "li", "Things").in_order(ITEM, OTHER)
    assert not Listing(site.show(rows(A), "conceal"), "li", "Other").shows(ITEM)
    assert Listing(site.show(rows(B, A)), "li", "Things").in_order(ITEM, OTHER, either_way=True)


PAGER = """<ul></ul><button id=p>Previous</button><button id=n>Next</button><script>
let at = 0; const all = %s, draw = (by) => {
  at += by; document.querySelector("ul").innerHTML = all[at]; p.disabled = !at; n.disabled = at == all.length - 1 };
p.onclick = () => draw(-1); n.onclick = () => draw(1); draw(0)</script>"""


@pytest.mark.parametrize("how", ["links", "buttons", "growing"])
def test_a_list_is_read_over_all_its_pages_each_time(site, how):
    site.pages |= {"/?page=2": (200, f"{rows(A)}<a href=?page=3>3</a>"), "/?page=3": (200, rows("z"))}
    pages = [rows(B), rows(B, A), rows(B, A, "z")] if how == "growing" else [rows(B), rows(A), rows("z")]
    first = f"{rows(B)}<a href=?page=2>2</a>" if how == "links" else PAGER % json.dumps([one[4:-5] for one in pages])
    listing = Listing(site.show(first), "li", "Things")
    assert (listing.texts(), listing.texts(until=ITEM), listing.texts()) == ([B, A, "z"], [B, A], [B, A, "z"])


@pytest.mark.parametrize(
    ("answer", "asked", "expected"),
    [
        ((200, "Red BLUE"), {"shows": ["red", "Blue"], "lacks": ["green"]}, True),
        ((200, "Red"), {"shows": ["red", "blue"]}, False),
        ((200, "Red"), {"lacks": ["RED", "blue"]}, False),
        ((200, "Q &amp; A"), {"lacks": ["Q & A"]}, False),
        ((200, json.dumps(["caf\u00e9", "\\"]) + "\\x"), {"lacks": ["Café"]}, False),
        ((200, "Red"), {"status": ["403"]}, False),
        ((403, "No"), {"status": ["403", "404"], "lacks": ["red"]}, True),
        ((403, "Red"), {"status": ["403"], "lacks": ["red"]}, False),
        ((404, "No"), {"lacks": ["red"]}, False),
        ((429, "Later"), {"status": ["403"]}, Blocked),
        ((429, "Later"), {"status": ["429"]}, True),
        ((500, "Oops"), {"lacks": ["red"]}, Unreachable),
        (None, {"lacks": ["red"]}, Unreachable),
        ((200, "x" * 100), {"lacks": ["red"]}, True),
        ((200, "x" * 100 + "red"), {"lacks": ["red"]}, Blocked),
        ((302, "", {"Location": "/login"}), {"status": ["redirect"]}, True),
        ((302, "", {"Location": "/login"}), {"lacks": ["red"]}, False),
        ((302, "", {"Location": "/app?page=login"}), {"lacks": ["red"]}, False),
        ((302, "", {"Location": "/app/?page=list&lang=en"}), {"lacks": ["red"]}, True),
    ],
)
def test_the_http_oracle_believes_only_the_answer_of_the_address_that_was_asked(
    site, monkeypatch, answer, asked, expected
):
    monkeypatch.setattr(oracles, "MAX_BODY", 100)
    site.show("Home")
    site.pages |= dict.fromkeys(["/login", "/app?page=login", "/app/?page=list&lang=en"], (200, "Hello"))
    site.pages["/app?page=list"] = answer
    assert result(oracles.answers, site.tab, "app?page=list", {}, **asked) == expected


def test_the_http_oracle_can_be_sabotaged_and_does_not_hold_a_wrong_page_against_the_application(site):
    assert not oracles.answers(site.show("Red", "conceal"), "", {}, shows=["red"])
    with closing(site.new_scene()) as scene:
        tab = scene.visitor()
        with pytest.raises(Blocked, match="not the content"), scene.then("it lacks red"):
            assert oracles.answers(tab, "gone", {}, lacks=["red"])


OWN, ALL, NONE = "SELECT 1 FROM book WHERE name = {book.name}", "SELECT 1 FROM book", "SELECT 1 FROM book WHERE 0"


@pytest.mark.parametrize(
    ("query", "count", "witness", "sabotage", "expected"),
    [
        (OWN, 1, "", "", True),
        (OWN, 2, "", "", False),
        (OWN, 1, OWN, "", True),
        (OWN, 1, NONE, "", Blocked),
        (OWN, 1, OWN, "substitute", False),
        (ALL, 2, ALL, "", Blocked),
        (ALL, 2, OWN, "substitute", False),
        (NONE, 0, OWN, "", True),
        (NONE, 0, NONE, "", Blocked),
        (f"{OWN} AND 0", 0, OWN, "substitute", False),
    ],
)
def test_the_sql_oracle_needs_a_way_to_come_out_otherwise(site, tmp_path, query, count, witness, sabotage, expected):
    with closing(sqlite3.connect(tmp_path / "app.db")) as connection:
        connection.executescript(f"CREATE TABLE book (name); INSERT INTO book VALUES ('{A}'), ('{B}')")
    database, site.scene.tampering = oracles.Database(path=str(tmp_path / "app.db")), sabotage
    assert result(oracles.finds, site.scene, database, query, {"book": ITEM}, rows=count, witness=witness) == expected


@pytest.fixture
def play(site, tmp_path):
    (tmp_path / "steps.json").write_text(json.dumps({"templates": {}, "avoid": []}))
    with closing(site.new_scene()) as scene:
        yield Play(scene, str(tmp_path / "steps")), scene.visitor()


def test_a_written_check_does_not_take_a_crash_for_the_lack_of_an_error(site, play):
    play, tab = play
    site.pages |= {"/": (200, "<form method=post action=save><button>Save</button></form>"), "/save": (500, "Oops")}
    with play.scene.when("it is saved"):
        play.go(tab, "/")
        play.click(tab, name="Save")
    looks = [(play.objects,), (play.tells, "Invalid"), (play.is_titled, "Invalid"), (play.asks,)]
    assert [result(look, tab, *arguments, negated=True) for look, *arguments in looks] == [Unreachable] * 4


def test_a_written_check_does_not_take_a_crash_in_the_new_window_for_an_absence(site, play):
    play, tab = play
    removing = "fetch('/delete', { method: 'POST' }).then(() => a.remove())"
    site.pages |= {"/": (200, f'<p id=a>Pears</p><button onclick="{removing}">Delete</button>'), "/delete": (200, "")}
    with play.scene.when("it is deleted"):
        play.go(tab, "/")
        assert play.sees(tab, "Pears")
        play.click(tab, name="Delete")
    site.pages["/"] = 500, "Oops"
    assert result(play.sees, tab, "Pears", negated=True) is Unreachable


@pytest.mark.parametrize(("seconds", "found", "rests"), [(60, "late", 0), (-1, "", 1)])
def test_a_look_is_repeated_while_there_is_time_and_once_more_when_the_page_is_at_rest(
    site, monkeypatch, seconds, found, rests
):
    looks, rested, paused = iter(["", "", "late"]), [], []
    monkeypatch.setattr(site.tab, "settle", lambda: rested.append(True))
    monkeypatch.setattr(site.tab.page, "wait_for_timeout", paused.append)
    assert (views.soon(site.tab, lambda: next(looks), seconds), len(rested)) == (found, rests)
    assert paused == [100, 100] * (not rests)


def test_what_was_seen_or_missed_is_noted(site, monkeypatch):
    monkeypatch.setattr(site.scene, "note", (notes := []).append)
    view = View(site.show("Home"))
    assert [view.report(seen, "Seen.", "Missed.") for seen in (True, False)] == [True, False]
    assert notes == ["Seen.", "Missed."]


def test_the_http_oracle_asks_as_the_actor(site, monkeypatch):
    monkeypatch.setattr((tab := site.show("Home")).traffic, "authorization", "Bearer ann")
    site.pages["/users/ann"] = lambda request: (200, request.headers.get("Authorization", ""))
    assert oracles.answers(tab, "users/{actor.username}", {}, shows=["Bearer ann"])
    site.pages["/users/ann"] = 500, ""
    with pytest.raises(Unreachable, match="as ann got 500"):
        oracles.answers(tab, "users/ann", {}, status=["403"])


def test_the_sql_oracle_waits_a_moment_for_a_row_and_no_longer_than_it_must(site, tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "app.db")) as connection:
        connection.executescript("CREATE TABLE book (name)")
        pauses, row = [], f"INSERT INTO book VALUES ('{A}')"

        def sleep(seconds):
            pauses.append(seconds)
            connection.executescript(row)

        monkeypatch.setattr(oracles, "time", SimpleNamespace(monotonic=lambda: sum(pauses), sleep=sleep))
        monkeypatch.setattr(site.scene, "note", (notes := []).append)
        monkeypatch.setattr(oracles, "PATIENCE_S", 1)
        assert oracles.finds(site.scene, oracles.Database(path=str(tmp_path / "app.db")), OWN, {"book": ITEM}, rows=1)
    assert (pauses, notes) == ([0.2], ["The query finds 1 row(s)."])


def test_the_http_oracle_notes_what_it_took_to_be_there(site, monkeypatch):
    monkeypatch.setattr(site.scene, "note", (notes := []).append)
    oracles.answers(site.show("Red", "conceal"), "", {}, shows=["red"])
    assert notes == ["GET / as ann got 200, without “red”."]
