"""Each line that must be flagged ends in a comment with its rule. Every other line must come out clean."""

import re
from dataclasses import replace

import pytest
from apps.library import KNOWN

from surveyor.core.assets import Assets, Lineage, VerificationAsset
from surveyor.tasks.vet import review_automation

PAGES = """\
from playwright.sync_api import expect

class Catalogue:
    ROW = "table > tr"

    def __init__(self, page):
        self.page = page
        self.first = page.locator(self.ROW)  # weak-locator

    def add(self, title, shelf):
        self.enter(text=title)
        self.page.get_by_role("link", name=shelf).click()

    def enter(self, text):
        self.page.get_by_label("Title").fill(text)

    def shows(self, title):
        expect(self.page.get_by_text(title)).to_be_visible()

    def again(self, title):
        self.again(title)
"""
CASES = {
    "data": """\
from pages import Catalogue
TITLE = "Emma"
def test_it(page, book, catalogue):  # @req:L-1
    page.get_by_label("Title").fill("hunter2")  # inline-test-data
    page.get_by_label("Title").fill(TITLE)  # inline-test-data
    page.get_by_label("Kind").select_option(label="Novel")  # inline-test-data
    page.fill("text=Title", "Emma")  # inline-test-data
    Catalogue(page).add("Emma", book.shelf)  # inline-test-data
    catalogue.add(shelf=book.shelf, title="Emma")  # inline-test-data
    catalogue.add(book.title, "Fiction")
    catalogue.again("Emma")
    page.fill("text=Title", book.title)
    page.get_by_label("Title").fill("")
    page.get_by_label("Title").fill(f"Emma {book.number}")
    page.get_by_label("Title").press("Enter")
    catalogue.shows("Emma")
""",
    "waits": """\
from time import sleep as nap
def test_it(page, baby):  # @req:L-1
    nap(1)  # hardcoded-wait
    page.wait_for_timeout(500)  # hardcoded-wait
    baby.sleep(1)
    assert "time.sleep(1)" in page.content()  # and page.wait_for_timeout(5)
""",
    "locators": """\
def test_it(page, row):  # @req:L-1
    page.locator("#save").click()  # weak-locator
    page.click("//button")  # weak-locator
    row.locator(f"td:nth-child({row.n})")  # weak-locator
    page.locator("text=Books >> .icon")  # weak-locator
    page.locator("[data-testid=save]").click()
    page.click("role=button[name='Save']")
    page.get_by_text("#1").click()
    page.keyboard.press("Enter")
    assert page.title()
""",
    "assertions": """\
# @req:L-1
import contextlib, pytest
from playwright.sync_api import expect
def check(page):
    assert page.title() == "Books"
def test_nothing(page):  # assertion-free
    "expect(page).to_have_title('x')"
def test_no_matcher(page):  # assertion-free
    expect(page.get_by_text("x"))
def test_always_true(page):  # assertion-free
    assert True
    assert (page.title() == "x", "no")
    assert page.get_by_text("x")
    assert page.get_by_text("x").is_visible
def test_swallowed(page):  # assertion-free
    try:
        check(page)
    except AssertionError:
        pass
    with contextlib.suppress(Exception):
        check(page)
def test_by_a_helper(page):
    try:
        check(page)
    except AssertionError:
        page.screenshot()
        raise
def test_by_raises(page):
    with pytest.raises(Exception):
        page.goto("x")
@pytest.fixture
def test_data():
    pass
""",
    "awaiting": """\
'''@cs:4'''
from playwright.async_api import expect
async def test_forgotten(page):  # assertion-free
    expect(page).to_have_title("x")
async def test_awaited(page):
    await expect(page).to_have_title("x")
""",
    "provenance": """\
import pytest
# @req:L-1
@pytest.mark.slow
def test_commented(page): assert page
def test_unnamed(page): assert page  # missing-provenance
@pytest.mark.requirement("L-99")
def test_unknown(page): assert page  # missing-provenance
def test_in_a_string(page): assert page == "@req:L-1"  # missing-provenance
@pytest.mark.requirement("L-2")
class TestLoans:
    def test_inherited(self, page): assert page
""",
    "scenes": """\
'@req:L-1'
def test_checks(scene, book, seen):
    with scene.when("ann lends “Emma”"):
        book.values["title"] = "Emma"
        book.values["note"] = "torn"  # inline-test-data
        book.values["large"] = True
        play = acting.Play(scene, "steps/l_1")
        play.fill(ann, name="Title", value="{title}")
        play.fill(ann, name="Title", value="Persuasion")  # inline-test-data
    with scene.then("it is gone"):
        assert seen.lacks(book)
    with scene.then("it is lent"):  # assertion-free
        seen.shows_loan(book)
def test_only_a_control(scene, seen):  # assertion-free
    with scene.control("it is there"):
        assert seen
""",
}


def marked(name, source):
    rule = re.compile(r"# ([a-z]+(?:-[a-z]+)+)$")
    return [(name, n, found[1]) for n, line in enumerate(source.splitlines(), 1) if (found := rule.search(line))]


def found(review):
    return [(one.source.path, one.source.line, one.rule) for one in review.findings]


@pytest.mark.parametrize("case", CASES)
def test_the_marked_lines_are_flagged_and_no_others(tmp_path, case):
    (tmp_path / "pages.py").write_text(PAGES)
    (tmp_path / "test_it.py").write_text(CASES[case])
    review = review_automation(tmp_path, KNOWN, [tmp_path])
    assert found(review) == marked("pages.py", PAGES) + marked("test_it.py", CASES[case])
    assert "hunter2" not in review.model_dump_json()


def test_a_file_named_alone_still_finds_its_page_objects(tmp_path):
    (tmp_path / "pages.py").write_text(PAGES)
    (tmp_path / "test_it.py").write_text(CASES["data"])
    assert found(review_automation(tmp_path, KNOWN, [tmp_path / "test_it.py"])) == marked("test_it.py", CASES["data"])


def test_a_test_that_is_not_on_record_is_untraceable(tmp_path):
    (tmp_path / "test_it.py").write_text("def test_a(p): assert p  # @req:L-1\ndef test_b(p): assert p  # @req:L-1\n")
    lineage = Lineage(requirement="", files=[], content="")
    asset = VerificationAsset(requirement="L-1", test="test_it.py::test_a", state="proved", checks=1, lineage=lineage)
    known = replace(KNOWN, assets=Assets(assets=[asset]))
    assert found(review_automation(tmp_path, known, [tmp_path])) == [("test_it.py", 2, "untraceable-spec")]


def test_code_is_never_run_and_what_cannot_be_parsed_is_a_finding(tmp_path):
    (tmp_path / "test_a.py").write_text("\ndef test_it(:\n")
    (tmp_path / "test_b.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    (tmp_path / "test_c.py").write_text("x = " + "a." * 50_000 + "b()\n")
    review = review_automation(tmp_path, KNOWN, [tmp_path])
    assert found(review) == [("test_a.py", 2, "unreadable"), ("test_c.py", 1, "unreadable")]
    assert not (tmp_path / "ran").exists()
