import pytest

from surveyor.core.errors import InputError
from surveyor.tasks.ingest.mentions import Mentions

APP = {"app.py": "app = Flask(__name__)\n@app.route('/notes/<id>', methods=['GET', 'PUT'])\ndef note(id): ..."}


def told(knowledge):
    return [
        (t.framework, t.name, t.source.line, t.requirements, t.covers, t.checks, t.skipped) for t in knowledge.tests
    ]


def test_pytest(read):
    source = """
        @pytest.fixture
        def test_data(): ...
        class Fake(BaseModel):
            title: str
        # Covers NO-1, in UTF-8.
        @pytest.mark.smoke
        def test_reads(client):
            assert client.get(f"/notes/{one}?token=abc").ok
        @pytest.mark.requirement("NO-2")
        class TestWriting:
            @pytest.mark.skip
            def test_put(self, client):
                client.put("/notes/7", data=open(SAMPLE))
    """
    knowledge = read({**APP, "tests/test_notes.py": source})
    assert told(knowledge) == [
        ("pytest", "test_reads", 7, ["NO-1"], ["GET /notes/{id}"], 1, False),
        ("pytest", "TestWriting::test_put", 12, ["NO-2"], ["PUT /notes/{id}"], 0, True),
    ]
    assert (knowledge.tests[0].tags, knowledge.tests[0].visits, knowledge.schemas) == (["smoke"], ["GET /notes/{}"], [])


def test_playwright_and_cypress(read):
    files = {
        "a.spec.ts": """
            import { test, expect } from "@playwright/test";
            test.describe("Notes", { tag: "@NO-1" }, () => {
              test.beforeEach(async ({ page }) => { await page.goto("https://me:pw@staging.test/notes/1"); });
              test("opens", async ({ page }) => { await expect(page).toHaveTitle("x"); });
              test.skip("NO-2 saves", async () => {});
            });
        """,
        "cypress/e2e/b.cy.js": """
            describe("Notes", () => {
              it("saves", () => {
                // @req:no.3
                cy.request("PUT", "/notes/2");
                cy.get("/html").should("exist");
              });
            });
        """,
    }
    assert told(read(APP | files)) == [
        ("playwright", "Notes › opens", 4, ["NO-1"], ["GET /notes/{id}"], 1, False),
        ("playwright", "Notes › NO-2 saves", 5, ["NO-1", "NO-2"], ["GET /notes/{id}"], 0, True),
        ("cypress", "Notes › saves", 2, ["no.3"], ["PUT /notes/{id}"], 1, False),
    ]


def test_gherkin(read):
    feature = """
        @NO-1
        Feature: Notes
          Background:
            Given I open "/notes/1"
          Rule: Limits
            @req:NO-2
            Scenario Outline: Long
              When I type <n> letters and/or digits
              Then it is refused
              And nothing is kept
              Examples:
                | n |
                | 8 |
                | 9 |
    """
    knowledge = read({**APP, "notes.feature": feature})
    assert told(knowledge) == [("gherkin", "Notes › Limits › Long", 7, ["NO-1", "NO-2"], ["GET /notes/{id}"], 2, False)]
    assert knowledge.tests[0].cases == 2


def test_a_broken_feature_is_refused_at_its_line(read):
    with pytest.raises(InputError, match=r"a\.feature: line 4 is not valid Gherkin"):
        read({"a.feature": "Feature: A\n  Scenario: B\n    Given c\n  nonsense"}, "a.feature", strict=True)


def test_a_known_id_is_found_in_any_spelling_and_never_inside_another():
    mentions = Mentions(["REQ-1", "REQ-12", "3.1", "7"])
    assert mentions.ids(["test_req_12_saves", "waits 3.1 s for 7 rows", "req:7"]) == ["REQ-12", "7"]
