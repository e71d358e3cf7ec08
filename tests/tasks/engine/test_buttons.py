"""Sentences that name a form's button and say where it leads: how they are planned, and what their tests then see."""

from contextlib import closing, suppress

import pytest
from apps.cellar import Cellar, cellar_map
from apps.server import serve

from surveyor.core.knowledge import Knowledge
from surveyor.core.moves import Move
from surveyor.core.record import Source
from surveyor.core.requirements import Requirement
from surveyor.sensors.browser import chromium
from surveyor.sensors.support import pages, views
from surveyor.sensors.support.arrivals import leads_to
from surveyor.sensors.support.scene import Scene, Suite
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Enough, Job
from surveyor.sensors.support.trouble import Trouble
from surveyor.tasks.automate.page_objects import page_files
from surveyor.tasks.automate.source import names_of
from surveyor.tasks.automate.writer import TestFile
from surveyor.tasks.engine.planning import Vocabulary, plan
from surveyor.tasks.review.claims import read_claims

APP = cellar_map()
WORDS = Vocabulary(APP, Knowledge(), {})
CONTINUES = 'When someone adds a jar with "Save and continue", the system shall show that jar\'s edit form again.'
ADDS_ANOTHER = "If a new jar is saved using the Save and add another button, an empty form for a new jar is shown."
RETURNS = "After adding a jar, a visitor is returned to the list."
KEEPS_SEARCH = "When someone edits a jar from the search results, the search is kept."
CANCELS = "When someone clicks Cancel while editing a jar, the jar remains unchanged."


def planned(text, words=WORDS):
    claims, leftover = read_claims(text)
    requirement = Requirement(id="R", text=text, source=Source(path="r.md", line=1), claims=claims, leftover=leftover)
    return plan(requirement, words)


def gist(scenario):
    """The last call of each act and check, with the button that it names."""
    calls = [step.calls[-1] for step in scenario.steps if step.role in ("when", "then")]
    named = [f"{call.do}[{call.args['button']}]" if "button" in call.args else call.do for call in calls]
    return " ".join(name for name in named if name != "arrives") or scenario.gap.reason


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CONTINUES, "create[Save and continue] is_on_its_form"),
        (ADDS_ANOTHER, "create[Save and add another] is_on_new_form"),
        (RETURNS, "create is_on_list"),
        (KEEPS_SEARCH, "search update is_on_list is_narrowed"),
        (CANCELS, "cancel_update[Cancel] shows"),
        ('When someone adds a jar and clicks "Apply", they stay on the same page.', "create[Apply] is_unmoved"),
        ('When someone adds a jar and clicks "Finish", they see its page.', "create[Finish] is_on"),
        ('Pressing "Apply" on a jar\'s edit form keeps the user on the same page.', "update[Apply] is_on_its_form"),
        (
            'A jar that is saved with "Apply" shall stay open for editing.',
            "create[Apply] is_on_its_form update[Apply] is_on_its_form",
        ),
        (
            "Given a visitor is editing a jar, when they press Apply, then the form shows the new values.",
            "update[Apply] is_on_its_form",
        ),
        (
            "As a visitor, I want to add a jar with Save and new so that I can enter the next one right away.",
            "create[Save and new] shows is_on_new_form",
        ),
        (
            'The "Create and add another" button shall save the jar and open a blank form.',
            "create[Create and add another] shows is_on_new_form",
        ),
        (
            'When someone uses "Save as new" on a jar, a copy is created and the original is left unchanged.',
            "copy[Save as new] shows",
        ),
        (
            "Clicking Cancel on the new jar form takes a visitor back to the list without creating a jar.",
            "cancel_create[Cancel] lacks is_on_list",
        ),
        (
            'When someone cancels the deletion of a jar with "No, I\'m not sure", it stays in the list.',
            "cancel_delete[No, I'm not sure] shows",
        ),
        ("When someone deletes a jar from a filtered list, it is still filtered.", "delete is_on_list still_shows"),
        ("When someone deletes a jar with the Delete link, the system shall show the list.", "delete is_on_list"),
        (
            "When someone renames a jar but cancels, they return to the list and no changes are saved.",
            "cancel_update[Cancel] shows is_on_list",
        ),
        ("When someone deletes a jar, they are taken to the Welcome page.", "delete is_on_screen"),
    ],
)
def test_the_named_button_is_used_and_the_named_place_is_checked(text, expected):
    scenario = planned(text)
    assert gist(scenario) == expected
    assert all(step.broken_by for step in scenario.steps if step.role == "then")


def test_a_sentence_that_presses_a_key_names_no_button():
    app = APP.model_copy(deep=True)
    app.entities[0].create.submit = [Move(do="press", text="Enter")]
    text = "A user can add a jar by typing its label and pressing Enter."
    assert gist(planned(text, Vocabulary(app, Knowledge(), {}))) == "create shows"


@pytest.mark.parametrize(
    "text",
    [
        'When someone adds a jar with "Save and send", its edit form is shown.',
        'When someone adds a jar with "Apricots", its edit form is shown.',
        'When someone clicks "Apply", they stay on the same page.',
        "When someone deletes a jar, its edit form is shown.",
        "When someone deletes a jar, they stay on the same page.",
        "When someone clicks Cancel while editing a jar, the change is saved.",
        'When someone adds a jar with "Apply", its edit form is not shown.',
        'When someone adds a jar with "Apply", its edit form is shown within a second.',
        "When someone adds a jar, the list is still filtered.",
    ],
)
def test_what_is_unsafe_or_cannot_be_checked_whole_gets_no_test(text):
    assert planned(text).steps == []


@pytest.mark.parametrize(
    ("url", "is_it"),
    [
        ("/app/?do=edit&id=7&saved=1&back=/jars", True),
        ("/app?id=7&do=edit#top", True),
        ("/app?do=edit&id=8", False),
        ("/app/other?do=edit&id=7", False),
        ("/app?do=edit&id=7#/jars", False),
    ],
)
def test_an_address_may_say_more_than_a_pages_own(url, is_it):
    assert leads_to(url, "/app?do=edit&id=7&back=/welcome&csrf=1f") == is_it


@pytest.fixture(scope="module")
def shared_browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def play(shared_browser, tmp_path, monkeypatch):
    """Runs a sentence's generated test in this process, and gives the status and the text of its last step."""
    for module in (views, pages):  # These pages never draw late.
        monkeypatch.setattr(module, "soon", lambda _, holds, *__: holds())
    files = page_files(APP)
    (tmp_path / "jar.json").write_text(files["e2e/data/jar.json"])

    def run(text, *, sabotaged=False, **faults):
        scenario, cellar, names = planned(text), Cellar(), {}
        test = TestFile(scenario, "r", names_of(APP))
        source = files["e2e/pages/jar.py"] + test.source().replace("from pages.jar import JarPages", "")
        source = source.replace("from support", "from surveyor.sensors.support").replace("@pytest.mark", "# ")
        exec(source, names)
        broken, last = scenario.steps[-1].broken_by, len(scenario.steps) - 1
        vars(cellar).update(faults)
        with serve(cellar) as server:
            suite = Suite(Settings.of({"target": {"url": server.url, "allow_writes": [server.url]}}), tmp_path, None)
            job = Job(broken.kind, broken.step, last) if sabotaged else Job()
            with closing(Scene(shared_browser, suite, job)) as scene, suppress(AssertionError, Trouble, Enough):
                names[test.function](scene)
        return f"{scene.steps[-1]['status']}: {scene.steps[-1]['text']}"

    return run


@pytest.mark.parametrize(
    ("text", "faults", "expected"),
    [
        (CONTINUES, {}, "passed: the browser shows the form of the jar"),
        (CONTINUES, {"sends_to": "/jars/new"}, "red: the browser shows the form of the jar"),
        (CONTINUES, {"sends_to": "/gone"}, "red: no error page follows"),
        (CONTINUES.replace("Save and continue", "Apply"), {}, "lost: the visitor adds a jar with “Apply”"),
        (ADDS_ANOTHER, {"sabotaged": True}, "red: the browser shows an empty form for a new jar"),
        (ADDS_ANOTHER, {"forgetful": True}, "blocked: the list has the jar"),
        (RETURNS, {"sends_to": "/jars/1"}, "red: the browser is on the list of jars"),
        (KEEPS_SEARCH, {}, "passed: it still leaves out the second jar"),
        (KEEPS_SEARCH, {"sends_to": "/jars"}, "red: it still leaves out the second jar"),
        (CANCELS, {"sabotaged": True}, "red: the jar has its old Label"),
    ],
)
def test_only_arriving_elsewhere_after_the_button_was_pressed_is_a_defect(play, text, faults, expected):
    assert play(text, **faults) == expected
