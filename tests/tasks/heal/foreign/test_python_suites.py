"""One real run of `propose` on a pytest suite that a redesign has broken."""

import os
from types import SimpleNamespace

import pytest
from apps.pantry import pantry
from apps.server import serve
from rig import PASSWORD

from surveyor.core.errors import InputError
from surveyor.sensors.support.launching import launch_options
from surveyor.tasks.heal.edits import applied
from surveyor.tasks.heal.foreign import failing, propose, touches_only_locators
from surveyor.tasks.heal.foreign.memory import Memory

CONFTEST = """\
import pytest
from playwright.sync_api import expect

expect.set_options(timeout=700)

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {launch!r}

@pytest.fixture(scope="session")
def page(browser):
    page = browser.new_page(base_url={url!r})
    page.set_default_navigation_timeout(30_000)
    return page

@pytest.fixture(autouse=True)
def shelf(page):
    page.goto("/shelf")

@pytest.fixture
def hasty(page):
    page.set_default_timeout(100)
    yield page
    page.set_default_timeout(30_000)
"""
PAGES = """\
\ufeff# Café's page object, saved on Windows.
class Shelf:
\tdef __init__(self, page):
\t\tself.item = page.locator('#itemName')
\t\tself.save = page.get_by_role('button', name='Save')
\t\tself.archive = page.get_by_role('link', name='Stock', exact=True)
""".replace("\n", "\r\n")
TESTS = """\
import os
from playwright.sync_api import Error, expect
from pages import Shelf

SOON = {"timeout": 2000}

def go(page, section):
    page.get_by_role("link", name=section, exact=True).click(**SOON)

def test_adds(page):
    shelf = Shelf(page)
    shelf.item.fill("Save", **SOON)
    shelf.save.click()
    expect(page.get_by_role("listitem").last).to_have_text("Save", timeout=5000)

def test_racks(page):
    go(page, "Racks")
    expect(page.get_by_role("heading")).to_have_text("Racks", timeout=5000)

def test_jars(page):
    go(page, "Jars")
    expect(page.get_by_role("heading")).to_have_text("Jars", timeout=5000)

def test_removed(hasty):
    hasty.get_by_role("button", name="Export").click()

def test_frame(hasty):
    hasty.get_by_role("button", name="Pay").click()

def test_wrong_for_another_cause(hasty):
    try:
        hasty.get_by_role("button", name="Help").click()
    except Error:
        pass
    assert hasty.get_by_text("Left for you").text_content(timeout=5000) == "Nothing"

def test_asserts_nothing_of_it(page):
    page.click("#itemname", **SOON)
    expect(page.get_by_role("heading")).to_have_text("Shelf")

def test_would_pass_vacuously(page):
    page.locator("#notice").click(**SOON)
    expect(page.locator("#notice")).to_be_hidden()
    assert not page.get_by_text("We close").is_visible()

def test_would_assert_other_words(page):
    Shelf(page).archive.click(**SOON)
    expect(page.get_by_role("heading")).to_have_text("Archive", timeout=5000)
    page.goto("/shelf")
    expect(Shelf(page).archive).to_be_visible()
"""


def contents(root):
    return {file.name: file.read_bytes().decode() for file in root.glob("*.py")}


@pytest.fixture(scope="module")
def healed(tmp_path_factory):
    root = tmp_path_factory.mktemp("suite")
    with serve(pantry) as server:
        (root / "conftest.py").write_text(CONFTEST.format(launch=launch_options(), url=server.url))
        (root / "pages.py").write_bytes(PAGES.encode())
        (root / "test_shelf.py").write_text(TESTS)
        before = contents(root)
        repairs, unrepaired = propose(root, [], print)
        reasons = {one.test.partition("::test_")[2].partition("[")[0]: one for one in unrepaired}
        edits = [edit for repair in repairs for edit in repair.edits]
        after = {name: applied(text, [one for one in edits if one.path == name]) for name, text in before.items()}
        yield SimpleNamespace(root=root, repairs=repairs, reasons=reasons, before=before, after=after)


def test_only_the_locators_change_and_only_in_a_copy(healed):
    assert healed.after["pages.py"] == PAGES.replace("#itemName", "#item-name").replace("'Save'", "'Save', exact=True")
    assert healed.after["test_shelf.py"] == TESTS.replace('go(page, "Racks")', 'go(page, "Spice racks")')
    assert all(touches_only_locators(name, text, healed.after[name]) for name, text in healed.before.items())
    assert contents(healed.root) == healed.before


def test_a_repair_says_what_was_wrong_why_it_is_right_and_how_it_was_proved(healed):
    first = healed.repairs[0]
    assert first.tests == ["test_shelf.py::test_adds[chromium]"]
    assert first.finding == "locator('#itemName') at pages.py:4 finds nothing."
    assert first.reason.startswith("The textbox “Item” is taken for the element `itemName`")
    assert "goes red when the fill and the actions after it are skipped" in first.proof


def test_what_is_not_repaired_has_its_reason(healed):
    assert {test: one.obstacle for test, one in healed.reasons.items()} == {
        "removed": "removed",
        "frame": "frame",
        "wrong_for_another_cause": "not_a_locator",
        "asserts_nothing_of_it": "unproved",
        "would_pass_vacuously": "meaning",
        "would_assert_other_words": "meaning",
    }


def test_no_secret_is_reported_or_remembered(healed):
    assert "Left for you" in healed.reasons["wrong_for_another_cause"].reason
    remembered = Memory.of(healed.root)
    assert "Jars" in [one.name for one in remembered.tests["test_shelf.py::test_jars[chromium]"].values()]
    assert PASSWORD not in f"{healed.reasons} {remembered}"


def test_failing_runs_the_project_as_it_stands(healed, tmp_path):
    for name, text in (healed.after | {"test_shelf.py": TESTS}).items():
        (tmp_path / name).write_bytes(text.encode())
    tests = [f"test_shelf.py::test_{name}[chromium]" for name in ("adds", "racks", "gone")]
    assert failing(tmp_path, tests, print) == tests[1:]


@pytest.mark.parametrize(
    ("path", "code", "said"),
    [
        ("test_it.py", "suite_not_run", "NO_SUCH_SETTING"),
        ("absent", "no_tests", "exist"),
        (os.pardir, "no_tests", "out"),
    ],
)
def test_a_suite_that_cannot_be_run_is_an_error(tmp_path, path, code, said):
    (tmp_path / "test_it.py").write_text("import os\nURL = os.environ['NO_SUCH_SETTING']\n")
    with pytest.raises(InputError, match=said) as raised:
        propose(tmp_path, [tmp_path / path], print)
    assert raised.value.code == code
