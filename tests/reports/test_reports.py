import pytest
from junitparser import Error, Failure, JUnitXml
from markdown_it import MarkdownIt

from surveyor.core.results import Report
from surveyor.reports.junit import junit_report
from surveyor.reports.pages import html_report, markdown_report
from surveyor.tasks.learn import propose_lessons

HOSTILE = "<img src=x onerror=alert(1)> | [link](http://x) `\x1b[31m"


@pytest.fixture
def run(verified):
    return verified.workspace.latest_run()


def test_the_page_stands_alone_and_shows_verdict_steps_evidence_and_advice(verified, run, browser):
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.set_content((verified.root / verified.workspace.load(Report, run.id).html).read_text())
    assert page.get_by_role("heading", level=1).inner_text() == "5 of 8 requirements verified"
    assert page.locator("details").first.get_attribute("id") == "B-3"
    picture = page.locator("#B-3 .stopped img")
    picture.scroll_into_view_if_needed()
    assert picture.evaluate("async image => (await image.decode(), image.naturalWidth)") > 0
    assert "<b>whole</b>" in page.locator("#B-7 mark").inner_text()
    assert "--rediscover" in page.locator("#B-8 .advice").inner_text()
    assert "its write swallowed" in page.locator("#B-5").text_content()
    assert [url for url in asked if not url.startswith("data:")] == []


def test_evidence_that_is_gone_is_said_to_be(run, tmp_path):
    page = html_report(run, tmp_path)
    assert ("Screenshot missing" in page, "(missing)" in page, "<img" in page) == (True, True, False)


def test_junit_shows_nothing_but_the_verified_as_passing(run):
    run.requirements[0].text = HOSTILE
    (suite,) = JUnitXml.fromstring(junit_report(run).encode())
    results = {case.name.partition(":")[0]: [type(result) for result in case.result] for case in suite}
    assert {name: kinds for name, kinds in results.items() if kinds} == {
        "B-3": [Failure],
        "B-7": [Error],
        "B-8": [Error],
    }


def test_peoples_text_stays_text(run, tmp_path):
    verdict = run.requirements[0]
    verdict.text = verdict.area = verdict.reason = verdict.outcome.steps[0].text = HOSTILE
    for page in (html_report(run, tmp_path), MarkdownIt("commonmark").enable("table").render(markdown_report(run))):
        assert ("<img src=x" in page, 'href="http://x"' in page, "&lt;img src=x" in page) == (False, False, True)


def test_lessons_group_requirements_by_cause_and_outlast_a_partial_run(run):
    run.requirements.append(run.requirements[-1].model_copy(update={"id": "B-9"}))
    lessons = propose_lessons(run, None)
    assert [(one.kind, one.requirements) for one in lessons.lessons] == [
        ("fault", ["B-3"]),
        ("no_path", ["B-8", "B-9"]),
        ("partial", ["B-7"]),
    ]
    run.only, run.requirements = ["B-1"], run.requirements[:1]
    assert propose_lessons(run, lessons) == lessons
