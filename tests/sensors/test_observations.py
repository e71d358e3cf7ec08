"""Truth tables of the oracles that read pages: when each holds, when it does not, and when it will not say."""

from contextlib import closing
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from apps.server import serve

from surveyor.sensors.browser import chromium
from surveyor.sensors.support import Item, Tab, views
from surveyor.sensors.support.listing import MAX_PAGES, Listing
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trouble import Blocked, Lost, Trouble, Unreachable
from surveyor.sensors.support.turns import Turns

A, B, NOTE = "svqaaaaaaaa", "svqbbbbbbbb", "svqcccccccc"
IT, OTHER, UNMARKED = Item({"name": A, "note": NOTE}), Item({"name": B}), Item({"name": "plain"})
DOOR = "<form><input name=user><input type=password><input type=submit value=Login></form>"
DENIAL = "<h1>Access denied</h1>"
MOVED = 302, "", {"Location": "/elsewhere"}


@dataclass
class Case:
    page: str | tuple
    look: str
    """An expression, in which `it` is the page's listing, and so also its view, and `the` is the element #x."""
    gives: object
    at: str = ""
    others: dict = field(default_factory=dict)
    """Further pages, by their addresses."""
    tampering: str = ""
    click: bool = False
    """Whether its button is pressed first."""


def rows(*texts):
    return f"<ul>{''.join(f'<li>{text}' for text in texts)}</ul>"


def pressed(script, look, gives, **more):
    return Case(f'<p id=x></p><button onclick="{script}">Go</button>', look, gives, click=True, **more)


def notice(text, look, gives, kind="notice", **more):
    return pressed(f"x.className = '{kind}'; x.textContent = '{text}'", look, gives, **more)


def concealed(page, look, gives=False, **more):
    return Case(page, look, gives, tampering="conceal", **more)


def linked(*pages):
    """A list whose pages lead on by links."""
    texts = [rows(*its) + f"<a rel=next href=?page={n}>Next</a>" * (n <= len(pages)) for n, its in enumerate(pages, 2)]
    return {"page": texts[0], "others": {f"?page={n}": text for n, text in enumerate(texts[1:], 2)}}


def scripted(*pages, delay=0):
    return f"""<ul id=list></ul><button>Help</button><button id=back onclick=show(-1)>Previous</button>
    <button id=on onclick="presses++; setTimeout(show, {delay}, 1)">Next</button>
    <script>let presses = 0, at = 0, pages = {[rows(*its)[4:-5] for its in pages]};
    function show(by) {{ list.innerHTML = pages[at += by]; back.disabled = !at; on.disabled = !pages[at + 1] }} show(0)
    </script>"""


ENDLESS = f"""<ul id=list><li style=height:3000px>One<li>Two</ul>
<script>onscroll = () => setTimeout(() => list.children[2] || list.insertAdjacentHTML('beforeend', '<li>{A}'), 400)
</script>"""
HOVERED = "<style>li:not(:hover) button { display: none }</style><p id=x></p>" + rows(
    *(f"{one} <button onclick=x.append('{one}')>Drop</button>" for one in (B, A))
)
LATE = f"void setTimeout(() => document.body.append('{A}'), 450)"
LONGEST = [[f"Row {number}"] for number in range(MAX_PAGES)]

VIEWS = [
    Case("Red and GREEN", "it.says('red', 'Green'), it.says('red', 'blue'), it.says()", (True, False, False)),
    Case("Red", "it.says('red'), said(), it.says('blue'), said()",
         (True, "The page shows “red”.", False, "The page does not show “blue”.")),
    Case((500, "Red"), "it.says('red')", Unreachable),
    Case((500, "Red"), "it.says('blue')", False),
    Case((499, "Red"), "it.says('red')", True),
    concealed("Red", "it.says('Red')"),
    Case(A, "[views.View(it.tab).shows(IT, *keys) for keys in (['name'], ['note'], [])]", [True, False, False]),
    Case("<p>Red fox<p>Blue", "[it.says_in_one_line('red', word) for word in ('fox', 'fo', 'blue')]",
         [True, False, False]),
    concealed("Red fox", "it.says_in_one_line('Red')"),
    Case("Low <p id=x>High</p>", "it.says_word('low'), it.says_word('low', the), it.says_word('hi')",
         (True, False, False)),
    Case("<select><option>a</select><select><option>b</select>", "it.says_word('a'), it.says_word('b')",
         (False, False)),
    concealed("Low", "it.says_word('Low')"),
    Case("ann", "it.greets('ann', '', stranger())", False),
    Case("Hello", "the_page('Hello ann') and it.greets('ann', '', stranger())", True),
    concealed("Hello", "the_page('Hello ann') and it.greets('ann', '', stranger())"),
    Case("<a href=a>+ Add (2)</a><a hidden>Edit</a><p>Drop", "[*map(it.has_control, ('add', 'edit', 'drop'))]",
         [True, False, False]),
    Case("<button>Ann’s Q &amp; A</button>", '''it.has_control("ann's Q and A")''', True),
    Case("<button>Drop</button>", "it.has_control('Add')", False),
    Case((500, ""), "it.has_control('Add')", Unreachable),
    concealed("<a href=a>Add</a>", "it.has_control('Add')"),
    notice("Saved successfully", "it.reassures()", True),
    notice("Saved successfully", "it.reassures()", False, kind="plain"),
    notice("Tuesday", "it.reassures()", False),
    Case("<p class=notice>Saved successfully</p><button>Go</button>", "it.reassures()", False, click=True),
    Case(f"<select id=x><option>{A.upper()}</select>", "it.offers(the, IT), it.offers(the, OTHER)", (True, False)),
    Case(A, "[it.is_on(living(at)) for at in ('a?id=1', 'a/', 'a?id=2', 'b?id=1', 'a#x')]",
         [True, True, False, False, False], at="a?id=1&saved"),
    Case(A, "it.is_on(living('X')), it.is_on(living('X/'))", (True, True), at="X/"),
    Case(A, "it.is_on(living('a')), it.is_on(living('aX/'))", (True, False), at="a"),
    Case(A, "it.is_on(living('a'))", False, at="aX"),
    Case("Empty", "it.is_on(living('a'))", False, at="a"),
    Case(A, "it.is_on(living('b')), said().endswith('/a.')", (False, True), at="a"),
    Case("Hello", "it.is_at('b'), said().endswith('/a, titled “Things”.')", (False, True), at="a"),
    Case("Hello", "it.asks_to_sign_in(), said()", (False, "a opens without asking to sign in."), at="a"),
    Case(NOTE, "it.reveals(IT), it.reveals(OTHER)", (True, False)),
    Case(A, "it.reveals(IT)", True, at=A),
    Case("", "it.tab.page.evaluate(LATE) or it.reveals(IT)", True),
    Case((400, A), "it.reveals(IT)", False, at=A),
    Case((403, A), "it.reveals(IT)", True),
    Case((500, ""), "it.reveals(IT)", Unreachable),
    concealed(A, "it.reveals(IT)"),
    *(Case(page, "it.refuses()", True) for page in ((400, "Hello"), MOVED, DOOR, DENIAL)),
    Case("Hello", "it.refuses()", False),
    Case((500, ""), "it.refuses()", Unreachable),
    Case(DENIAL, "it.require_refusal()", None),
    Case("Hello", "it.require_refusal()", Blocked),
    Case("Users", "it.is_screen('Users')", True),
    *(Case(page, "it.is_screen('Users')", False) for page in ((400, "Users"), f"Users{DOOR}", DENIAL)),
    Case("Hello", "it.is_screen('Users')", Lost),
    Case((500, "Users"), "it.is_screen('Users')", Unreachable),
    concealed("Users", "it.is_screen('Users')"),
    Case("Hello", "it.is_at('of/{username}'), it.is_at('of')", (True, False), at="of/ann"),
    *(Case(page, "it.is_at('home')", False, at="home") for page in ((400, "Hello"), DOOR)),
    *(Case(page, "it.asks_to_sign_in()", True) for page in (DOOR, (404, DOOR), (403, "<a href=in>Sign in</a>"))),
    *(Case(page, "it.asks_to_sign_in()", Lost) for page in ((400, "Hello"), (404, "<a href=in>Sign in</a>"))),
    Case("Hello", "it.asks_to_sign_in()", False),
    Case((500, "Hello"), "it.asks_to_sign_in()", Unreachable),
    Case(DOOR, "it.shows_sign_in_form()", True),
    Case("<a href=in>Sign in</a>", "it.shows_sign_in_form()", False),
    Case((500, "Hello"), "it.shows_sign_in_form()", Unreachable),
    notice("The Name is required", "it.objects(), it.objects('NAME', 'missing'), doubts",
         (True, True, []), kind="error"),
    notice("The name is required", "it.objects('name', 'taken')", Blocked, kind="error"),
    notice("The name is Required", "it.objects('missing')", True, kind="error"),
    *(notice(f"It is {said}", f"it.objects({word!r})", True, kind="error")
      for said, word in (("invalid", "wrong"), ("already in use", "taken"), ("a bad password", "credentials"))),
    notice("The name is required", "cut_short() and it.objects()", True, kind="error"),
    notice("The name is required", "conceal() and it.objects()", False, kind="error"),
    pressed("x.innerHTML = '<p class=error>No good<p class=notice>Tuesday'", "it.objects(), doubts", (True, [])),
    notice("Tuesday", "it.objects('name'), len(doubts)", (False, 1)),
    notice("Saved successfully", "it.objects(), doubts", (False, [])),
    pressed("", "it.objects(), doubts", (False, [])),
    pressed("", "cut_short() and it.objects()", Blocked),
    pressed("", "cut_short() and conceal() and it.objects()", False),
    pressed("confirm('Well')", "it.asks_for_confirmation()", True),
    notice("Are you sure", "it.asks_for_confirmation()", True),
    notice("Tuesday", "it.asks_for_confirmation()", False),
    Case("<input id=x>", "it.has_focus(the), the.focus(), it.has_focus(the)", (False, None, True)),
    concealed("<input id=x>", "the.focus() or it.has_focus(the)"),
    Case("<input id=x hidden>", "it.has_focus(the)", Lost),
    Case("<input id=x>", "it.is_empty(the), it.is_filled(the)", (True, False)),
    Case("<input id=x value=a>", "it.is_empty(the), it.is_filled(the)", (False, True)),
    Case("<input id=x value=' '>", "it.is_filled(the)", False),
    concealed("<input id=x value=a>", "it.is_filled(the)"),
    Case("<a id=x hidden class=selected> All  of it</a>", "it.is_selected(the), said()",
         (True, "“All of it” is marked as selected.")),
    Case("<a id=x></a>", "it.is_selected(the), said()", (False, "“” is not marked as selected.")),
    Case("<p id=x>Here", "it.displays(the), it.hides(the)", (True, False)),
    Case("<p id=x hidden>Here", "it.displays(the), it.hides(the)", (False, True)),
    Case("<p id=x hidden>2\n Items", "it.reads(the, '^2 items$'), it.reads(the, '3')", (True, False)),
]  # fmt: skip

LISTS = [
    Case(rows(A, f"{B} {NOTE}"), "it.shows(OTHER), it.shows(IT), it.has(OTHER)", (True, True, True)),
    Case(rows(A.upper()), "it.shows(IT), it.shows(IT, 'name'), it.shows(IT, 'name', 'note'), said()",
         (True, True, False, f"Its row reads “{A.upper()}”, without “{A}” and “{NOTE}”.")),
    Case(A + rows(B), "it.shows(IT), it.has(IT), it.lacks(IT)", (False, False, True)),
    Case(rows(B, f"<span hidden>{A}</span>").replace("<li><span", "<li hidden><span"), "it.texts()", [B]),
    Case(rows(A), "it.lacks(IT), it.lacks(IT, 'note')", (False, True)),
    Case(rows("plain"), "it.lacks(UNMARKED)", Blocked),
    concealed(rows(A), "it.shows(IT)"),
    Case("Empty", "it.shows(IT)", False),
    Case(DOOR, "it.shows(IT)", Blocked),
    Case(f"<p>Added<p>{A}", "it.shows(IT)", Lost),
    Case(f"Nothing for {A}", "it.shows(IT)", False, at=f"?q={A}"),
    Case("<script>document.title = 'Other'</script>", "it.shows(IT)", Lost),
    concealed("<script>document.title = 'Other'</script>", "it.shows(IT)"),
    Case(A, "Listing(it.tab, '', 'Things').shows(IT)", True),
    Case(rows(A), "it.still_shows(IT)", None),
    Case(rows(A), "it.still_shows(OTHER)", Blocked),
    Case(rows(A, B, A, "Total"), "it.count(), it.count(IT), it.count(IT, OTHER)", (4, 2, 3)),
    Case(rows(A, B), "it.count(), said()", (2, "The list has 2 row(s).")),
    Case(rows(A, B), "it.position(OTHER, 'last'), said()", (True, "It is row 2 of 2.")),
    Case(rows(A, B), "it.in_order(OTHER, IT), said()", (False, "They are rows 2, 1 of 2.")),
    Case(rows(A), "it.padding(IT, 'name'), said()", (["", ""], f"The text is '{A}'.")),
    Case(rows(A), "it.require_one_row()", None),
    Case(rows(A, "Total"), "it.require_one_row()", Blocked),
    Case(rows(A, B), "[it.position(one, end) for one in (IT, OTHER) for end in ('first', 'last')]",
         [True, False, False, True]),
    Case(rows(B), "it.position(IT, 'first')", False),
    Case(DOOR, "it.position(IT, 'first')", Blocked),
    Case(rows(A, B), "it.in_order(IT, OTHER), it.in_order(OTHER, IT), it.in_order(OTHER, IT, either_way=True)",
         (True, False, True)),
    Case(rows(B), "it.in_order(IT, OTHER)", Blocked),
    concealed(rows(A, B), "it.in_order(IT, OTHER), it.has(OTHER)", (False, True)),
    Case(rows(A, B), "it.require_only_samples()", None),
    Case(rows(A, "Real"), "it.require_only_samples()", Blocked),
    Case(rows(f"<s style=text-decoration:line-through>{A}</s>", B), "it.strikes(IT), it.strikes(OTHER)", (True, False)),
    Case(look="it.padding(IT, 'name')", gives=[" ", "  "], **linked([B], [f" {A}  "])),
    Case(rows(NOTE), "it.padding(IT, 'name')", [""]),
    Case(HOVERED, "it.use(IT, 'Drop') or the.inner_text()", A),
    Case(rows(B), "it.use(IT, 'Drop')", Blocked),
    Case(rows(B), "it.use(IT, 'Drop')", None, tampering="skip"),
    Case(look="it.texts(), it.texts(), it.texts(until=IT), it.texts(until=OTHER)",
         gives=([B, A, "Last"], [B, A, "Last"], [B, A], [B]), **linked([B], [A], ["Last"])),
    Case(look="it.texts()", gives=[A, B], **linked([A], [B], [B], ["Never read"])),
    Case(look="it.texts()", gives=[A], **linked([A], [A], ["Never read"])),
    Case(look="it.texts()", gives=[A], **linked([], [A])),
    Case(look="it.texts()", gives=[A, B], **linked([A], [A, B])),
    Case(rows(A) + "<a href=?page=2>2</a>", "it.texts()", [A, B], others={"?page=2": rows(B)}),
    Case(scripted([B], [A], ["Last"]), "it.texts(), it.texts(), loads()", ([B, A, "Last"], [B, A, "Last"], 1)),
    Case(scripted([B], [A]) + "<script>show(1)</script>", "it.texts(), it.texts()", ([A], [A])),
    Case(scripted([B], [A], ["Last"]) + "<script>show(1)</script>", "it.texts(), it.texts()", ([A, "Last"],) * 2),
    Case(scripted([B], [A], delay=400), "it.texts()", [B, A]),
    Case(scripted([B], [A]), "in_company() and it.texts(), it.tab.page.evaluate('presses')", ([B, A], 2)),
    Case(ENDLESS, "it.texts()", ["One", "Two", A]),
    Case(rows("One", "Two") + "1-2 of 3", "it.texts()", Blocked),
    Case(scripted(*LONGEST), "it.count()", MAX_PAGES),
    Case(scripted(*LONGEST, [A]), "it.count()", Blocked),
    Case(look="in_company() and it.texts(), loads()", gives=([B, A], 4), **linked([B], [A])),
    Case(look="in_company() and it.has(IT), loads()", gives=(True, 2), **linked([B], [A])),
    Case(look="in_company() and it.has(IT), loads()", gives=(False, 4), **linked([B], ["Last"])),
    Case(look="it.texts(), loads()", gives=([B, A], 2), **linked([B], [A])),
]  # fmt: skip


class Noting(Browsing):
    def note(self, seen):
        self.said = seen

    def doubt(self, cause):
        self.doubts.append(cause)


@pytest.fixture(scope="module")
def site():
    """One tab for all the cases, which take turns to put their pages up."""
    pages = {}

    def answer(request):
        page = pages.get(request.path[1:], "Elsewhere")
        status, text, *headers = page if isinstance(page, tuple) else (200, page)
        return status, f"<meta charset=utf-8><title>Things</title>{text}", *headers

    with (
        serve(answer) as server,
        chromium() as browser,
        closing(Noting(browser, Settings.of({"target": {"url": server.url}}))) as browsing,
    ):
        browsing.find_ms = 1000
        yield pages, server, Tab(browsing, "ann")


@pytest.mark.parametrize("case", VIEWS + LISTS, ids=lambda case: case.look[:40])
def test_what_an_observation_gives(site, case, monkeypatch, tmp_path):
    pages, server, tab = site
    pages.clear()
    pages.update({case.at: case.page} | case.others)
    server.received.clear()
    monkeypatch.setattr(views.soon, "__defaults__", (0,))
    browsing = tab.browsing
    browsing.tampering, browsing.said, browsing.doubts, browsing.bounds.turns = "", "", [], Turns("")
    tab.try_open(case.at)
    if case.click:
        tab.click(tab.page.locator("button"))
    browsing.tampering = case.tampering
    names = {
        "it": Listing(tab, "ul > li", "Things"),
        "the": tab.page.locator("#x"),
        "doubts": browsing.doubts,
        "said": lambda: browsing.said,
        "loads": lambda: sum(urlsplit(path).path == "/" for _, path in server.received),
        "living": lambda address: Item(IT.values, address=browsing.settings.absolute(address)),
        "stranger": lambda: Tab(browsing),
        "the_page": lambda text: tab.page.evaluate("text => document.body.textContent = text", text),
        "conceal": lambda: not setattr(browsing, "tampering", "conceal"),
        "cut_short": lambda: not setattr(tab, "cut_short", True),
        "in_company": lambda: not setattr(browsing.bounds, "turns", Turns(str(tmp_path / "turns"))),
    }
    try:
        seen = eval(case.look, globals() | names)
    except Trouble as trouble:
        seen = type(trouble)
    assert seen == case.gives


def test_a_page_is_looked_at_until_it_holds_and_last_of_all_at_rest(site):
    tab = site[2]
    tab.try_open("")
    looks = iter(["", "", "third", "fourth"])
    assert views.soon(tab, lambda: next(looks), 3600) == "third"
    tab.page.evaluate("void setTimeout(() => document.title = 'Late', 450)")
    assert views.soon(tab, lambda: tab.page.title() == "Late", 0)
