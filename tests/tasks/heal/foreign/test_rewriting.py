"""From one line of a test and a real page to the line as it is repaired, without a run of the suite."""

import pytest

from surveyor.core.elements import Element
from surveyor.sensors.browser import chromium
from surveyor.tasks.heal.foreign.diagnosis import diagnose
from surveyor.tasks.heal.foreign.guard import parse
from surveyor.tasks.heal.foreign.rewriting import call_of, rewrite, spliced
from surveyor.tasks.heal.foreign.runners import DESCRIBING
from surveyor.tasks.heal.foreign.watching import Refusal, Step, Use


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def describe_elements(found):
    return [
        Element(**one) for one in found.evaluate_all(f"found => (\n{DESCRIBING.read_text()})(found, 'data-testid')")
    ]


def test_elements_are_described_through_shadow_roots_without_what_was_typed(page):
    page.set_content(
        """<form id=join><label>Password <input type=password name=pw value=hunter22 data-testid=secret></label></form>
        <div id=host></div><a href=#top hidden>Top</a>
        <script>host.attachShadow({mode: "open"}).innerHTML = "<button class='big red'>Join</button>"</script>"""
    )
    elements = describe_elements(page.locator("*"))
    named = {one.name: one for one in elements if one.role}
    field = named["Password"]
    assert (field.role, field.field_name, field.test_id) == ("textbox", "pw", "secret")
    assert field.id_xpath == "//*[@id='join']/label[1]/input[1]"
    assert (named["Join"].classes, named["Top"].hidden) == (["big", "red"], True)
    assert "hunter22" not in repr(elements)


class Noting:
    def __getattr__(self, method):
        return lambda subject, **options: Step(method=method, subject=subject, options=options, stack=[("t.py", 1)])


def repaired(page, html, finder, verb="click", remembered=None, typed=()):
    """The finder as it is rewritten, which must find the element marked `data-it`; or else the obstacle."""
    page.set_content(html)
    step, found = eval(f"it.{finder}", {"it": Noting()}), describe_elements(eval(f"page.{finder}"))
    scene = [] if found else describe_elements(page.locator("*"))
    use = Use(verb=verb, steps=[step], reached=bool(found), found=found, scene=scene, error="Timeout")
    diagnosis = diagnose(use, 0, remembered, set(typed))
    if isinstance(diagnosis, Refusal):
        return diagnosis.obstacle
    source = parse("t.py", f"page.{finder}")
    code = spliced(source.text, rewrite(source, call_of(source, step), step, diagnosis.ways[0]))
    assert eval(code).get_attribute("data-it", timeout=1000) == ""
    return code.removeprefix("page.")


@pytest.mark.parametrize(
    ("html", "old", "new"),
    [
        ("<label>E-mail address<input data-it></label>", "get_by_label('Email')", "get_by_label('E-mail address')"),
        (
            "<button data-it>Log out</button>",
            "get_by_role('link', name='Log out')",
            "get_by_role('button', name='Log out')",
        ),
        ("<p><b data-it>Show the details</b></p>", "get_by_text('View details')", "get_by_text('Show the details')"),
        ("<b data-it data-testid=save-btn>x</b>", "get_by_test_id('saveButton')", "get_by_test_id('save-btn')"),
        ("<button data-it>Sign in</button>", "locator('#login-btn')", "get_by_role('button', name='Sign in')"),
        ("<form id=pay-form><input data-it></form>", "locator('#pay > input')", "locator('#pay-form > input')"),
        ("<input data-it name=user_name>", "locator('[name=\"username\"]')", "locator('[name=\"user_name\"]')"),
        ("<a data-it id=add-user>x</a>", "locator('//a[@id=\"new-user\"]')", "locator('//a[@id=\"add-user\"]')"),
        ("<button data-it>Sign in</button>", "locator('text=Log in')", "locator('text=Sign in')"),
        ("<b data-it>Save</b><b>Save all</b>", "get_by_text('Save')", "get_by_text('Save', exact=True)"),
        ("<b data-it>Sign in \\')</b>", "get_by_text('Log in')", r"get_by_text('Sign in \\\')')"),
    ],
)
def test_the_least_change_is_made(page, html, old, new):
    assert repaired(page, html, old) == new


@pytest.mark.parametrize(
    ("html", "old", "verb", "obstacle"),
    [
        ("<button>Save and add another</button>", "get_by_role('button', name='Save', exact=True)", "click", "removed"),
        ("<h1>Settings</h1>", "get_by_role('link', name='Settings')", "click", "removed"),
        ("<p>Sign in</p>", "locator('#login')", "click", "removed"),
        ("<button id=email-btn>x</button>", "locator('#email')", "fill", "removed"),
        ("<b>Save A</b><b>Save it as well</b>", "get_by_text('Save')", "click", "ambiguous"),
        ("<b>Edit note</b><b>Edit all notes</b>", "get_by_text('Edit')", "click", "ambiguous"),
        ("<p>Saved changes</p>", "get_by_text('Saved', exact=True)", "to_be_visible", "meaning"),
        ("<a href=/>Log in</a>", "get_by_role('button', name='Log in')", "to_be_visible", "meaning"),
        ("<p class=alert>No</p>", "locator('.alert-success')", "to_be_visible", "meaning"),
        (
            "<button hidden>Delete</button><a href=/>Remove</a>",
            "get_by_role('button', name='Delete')",
            "click",
            "not_a_locator",
        ),
    ],
)
def test_what_is_refused(page, html, old, verb, obstacle):
    assert repaired(page, html, old, verb) == obstacle


def test_what_the_test_entered_is_not_taken_for_a_label(page):
    html, finder = "<b data-it>Buy oat milk</b>", "get_by_text('Buy milk')"
    assert repaired(page, html, finder) == "get_by_text('Buy oat milk')"
    assert repaired(page, html, finder, typed=["Buy milk"]) == "not_a_locator"


def test_a_locator_that_says_nothing_is_repaired_from_what_it_last_found(page):
    page.set_content("<p><button>Undo</button><button class=css-x1>Publish</button></p>")
    [remembered] = describe_elements(page.locator(".css-x1"))
    html = "<p><button>Undo</button><button data-it class=css-k7>Publish</button></p>"
    assert repaired(page, html, "locator('.css-x1')") == "removed"
    assert repaired(page, html, "locator('.css-x1')", remembered=remembered) == "get_by_role('button', name='Publish')"


@pytest.mark.parametrize(
    ("old", "new", "written"),
    [
        ("getByText(`Go`)", Step(method="getByText", subject="${x}`"), r"getByText(`\${x}\``)"),
        (
            "getByText('Go')",
            Step(method="getByText", subject="Go", options={"exact": True}),
            "getByText('Go', { exact: true })",
        ),
        (
            'getByText("Go")',
            Step(method="getByRole", subject="link", options={"name": "Go"}),
            'getByRole("link", { name: "Go" })',
        ),
    ],
)
def test_typescript_is_written_in_its_own_way(old, new, written):
    source, step = parse("t.ts", f"page.{old}"), Step(method="getByText", subject="Go", stack=[("t.ts", 1)])
    assert spliced(source.text, rewrite(source, call_of(source, step), step, new)) == f"page.{written}"
