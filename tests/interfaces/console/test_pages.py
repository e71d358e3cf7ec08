"""The console and its static bundle, in a browser."""

import pytest
from governing import AGENT, NOTE, governed_project, last_ending, set_policy
from playwright.sync_api import expect
from reporting import HOSTILE, axe_objections, is_too_wide, rerun, verdict_of

from surveyor.core import journal
from surveyor.core.appmap import AppMap
from surveyor.core.governance.actions import Intent
from surveyor.core.governance.requests import Requests
from surveyor.core.lessons import load_learned
from surveyor.flows.governing import submit
from surveyor.interfaces.console.site import MENU

WORKER_MS = 60_000


@pytest.fixture
def visit(console, browser):
    """Follows the link that is printed."""

    def start(project, name="index", **options):
        client, page = console(project), browser.new_page(**options)
        page.goto(f"{client.base_url}{name}.html#key={client.sessions.invitation}")
        page.get_by_role("navigation", name="Console").wait_for()
        page.problems = []
        page.on("console", lambda message: message.type == "error" and page.problems.append(message.text))
        page.on("pageerror", lambda error: page.problems.append(error.message))
        return page

    return start


def go(page, title):
    page.get_by_role("navigation", name="Console").get_by_role("link", name=title).click()
    expect(page.locator("header [aria-current]")).to_contain_text(title)


def spoil(project):
    project.edit("requirements.md", "add an invoice", f"add an invoice {HOSTILE}".replace("\x1b", ""))
    app = project.workspace.require(AppMap)
    app.screens[0].names, app.gaps = [HOSTILE], [HOSTILE]
    project.workspace.save(app)
    rerun(project, lambda run: setattr(verdict_of(run, "B-3"), "reason", HOSTILE))
    for command in (["lessons", "add"], ["journal"]):
        project.ask(*command, HOSTILE)
    submit(project.workspace, AGENT, Intent.of("journal", {"note": HOSTILE}))


@pytest.mark.parametrize(
    ("has_results", "scheme", "width"), [(True, "light", 1280), (True, "dark", 360), (False, "light", 360)]
)
def test_every_page_passes_axe_fits_and_keeps_text_as_text(visit, reported, tmp_path, has_results, scheme, width):
    project = reported if has_results else governed_project(tmp_path / "new")
    if has_results:
        spoil(project)
    page, quoting = visit(project, color_scheme=scheme, viewport={"width": width, "height": 800}), []
    for title in MENU.values():
        go(page, title)
        assert (title, axe_objections(page), is_too_wide(page), page.problems) == (title, [], False, [])
        assert page.locator("img[src=x], .decision:has-text('cannot be shown')").count() == 0
        quoting += [title] * ("<img src=x onerror" in page.locator("main").text_content())
    expected = ["Dashboard", "Requirements", "Findings", "Map", "Lessons", "Journal", "Audit", "Approvals"]
    assert quoting == expected * has_results


def test_from_the_dashboard_to_a_screenshot_and_from_a_search_to_a_verdict(visit, reported):
    page = visit(reported)
    expect(page.get_by_role("heading", level=1)).to_have_text("Do not release")
    assert "#key" not in page.url
    page.get_by_role("link", name="B-3").first.click()
    picture = page.locator("#B-3 .stopped img")
    picture.scroll_into_view_if_needed()
    assert picture.evaluate("async image => (await image.decode(), image.naturalWidth)") == 1280
    go(page, "Requirements")
    page.get_by_role("searchbox").fill("PROJECT member")
    page.get_by_role("combobox").select_option("verified")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("tbody .chip")).to_have_text(["B-2"])
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Key or token").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is wrong")


def test_an_agents_request_is_read_and_approved(visit, tmp_path):
    request = submit((project := governed_project(tmp_path)).workspace, AGENT, NOTE)
    page = visit(project, "approvals")
    expect(page.locator("pre")).to_contain_text("journal note=Hello")
    page.get_by_label("Reason").fill("Fine")
    page.keyboard.press("Enter")  # That decides nothing.
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("status")).to_have_text("The request is ready.")
    decision = Requests(project.workspace).load(request.id).decision
    assert (decision.by.channel, decision.reason, last_ending(project)["outcome"]) == ("console", "Fine", "approved")


def test_what_the_policy_holds_back_is_not_done(visit, tmp_path):
    page = visit(project := governed_project(tmp_path, {"asks": ["safe-write"]}), "journal")
    page.get_by_label("A note").fill("Hello")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_role("status")).to_contain_text("is held")
    set_policy(project, {})
    page.get_by_label("A note").fill("Again")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_role("alert")).to_contain_text("needs safe-write")
    assert journal.entries(project.workspace) == []


def test_a_lesson_is_accepted_and_promoted_through_the_pipeline(visit, reported):
    page = visit(reported, "lessons")
    lesson = page.locator("section", has_text="“an invoice”")
    lesson.get_by_role("combobox").select_option("task")
    lesson.get_by_role("button", name="Accept").click()
    lesson.get_by_role("button", name="Promote").click(timeout=WORKER_MS)  # Its question is dismissed.
    assert len(Requests(reported.workspace).all()) == 1
    page.on("dialog", lambda dialog: dialog.accept())
    lesson.get_by_role("button", name="Promote").click()
    page.get_by_role("button", name="Take back").wait_for(timeout=WORKER_MS)
    assert (load_learned(reported.root).meanings, last_ending(reported)["outcome"]) == ({"invoice": "task"}, "done")


def test_the_bundle_is_read_from_a_folder_and_offers_no_action(browser, reported):
    assert reported.ask("web", "--export", "site").status == 0
    page = browser.new_page(offline=True)
    page.goto((reported.root / "site/index.html").as_uri())
    go(page, "Lessons")
    assert page.locator("form").count() == 0
    go(page, "Requirements")
    page.get_by_role("searchbox").fill("removes")
    page.locator("tbody tr:visible a").click()
    picture = page.locator("#B-3 .stopped img")
    picture.scroll_into_view_if_needed()
    assert picture.evaluate("async image => (await image.decode(), image.naturalWidth)") == 1280
