"""From `e2e/` to `e2e-ts/`, with no browser and no Node.js."""

import json
import textwrap

import pytest
from suites import Automated

from surveyor.core.errors import RefusedError
from surveyor.core.files import write_text
from surveyor.tasks.automate.typescript import keep_in_step

PAGES = """\
class NotePages(Pages):
    rows = "li"
    title = "Notes"

    def reach_list(self):
        self.tab.open("notes")

    def new(self):
        self.reach_list()
        return self.new_form()

    def new_form(self):
        send = self.page.get_by_role("button", name=re.compile(r"^Save \\d$")).first
        return Form(self.tab, {"text": self.page.get_by_label("Text", exact=True)}, send=lambda: self.tab.click(send))

    def delete(self, item):
        with self.writing(by_request=False):
            self.tab.click(self.row(item))
"""
TEST = """\
from support import acting, declared


def test_it(scene):
    with scene.given("a visitor has a browser open"):
        visitor = scene.visitor()
    with scene.when("they add a note"):
        note = scene.sample("note")
        NotePages(visitor).new().fill(note).submit()
    with scene.then("it is listed"):
        seen = NotePages(visitor.afresh()).listing()
        assert seen.shows(note, "text")
"""
SPEC = "e2e-ts/tests/n-1.spec.ts"


def with_last_line(line):
    return TEST + textwrap.indent(line, " " * 8) + "\n"


class Notes(Automated):
    def automated(self, test=TEST, pages=PAGES, text="A visitor can add a note.", **asset):
        return self.holding({"N-1": test}, {"pages/note.py": pages, "data/note.json": "{}\n"}, text, **asset)


@pytest.fixture
def notes(tmp_path):
    return Notes.at(tmp_path, "http://127.0.0.1:1", "")


def test_a_test_becomes_a_spec(notes):
    assert notes.automated().translate().specs == {"N-1": SPEC}
    assert (notes.root / SPEC).read_text() == textwrap.dedent("""\
        // Translated by Surveyor from e2e/test_n_1.py. Your edits here are kept.
        // That test was proved: each of its checks went red under sabotage (swallow).

        import { expect, test } from "../fixtures";
        import { NotePages } from "../pages/note";
        import { Item, Tab } from "../support";

        test("N-1: A visitor can add a note.", {
          annotation: { type: "requirement", description: "N-1" },
        }, async ({ scene }) => {
          let visitor: Tab;
          let note: Item;

          await test.step("Given a visitor has a browser open", scene.arrange(async () => {
            visitor = await scene.visitor();
          }));

          await test.step("When they add a note", scene.act(async () => {
            note = scene.sample("note");
            const form = await new NotePages(visitor).new();
            await form.fill(note);
            await form.submit();
          }));

          await test.step("Then it is listed", scene.check(async () => {
            const tab = await visitor.afresh();
            const seen = await new NotePages(tab).listing();
            expect(await seen.shows(note, "text")).toBe(true);
          }));
        });
        """)


@pytest.mark.parametrize(
    ("python", "typescript"),
    [
        ("assert not seen.refuses()", "expect(await seen.refuses()).toBe(false);"),
        ("n = seen.count()\nassert seen.count() == n - 1", "expect(await seen.count()).toEqual(n - 1);"),
        ("n = seen.count()\nassert seen.count() != n", "expect(await seen.count()).not.toEqual(n);"),
        ('note.values["on"] = Option("a", chosen=False)', 'note.values["on"] = new Option("a", { chosen: false });'),
        ("note.values['text'] = f\"a {note['text']}\"", 'note.values["text"] = "a " + note.text("text");'),
        ('bad = scene.spoiled(note, {"__proto__": ""})', 'const bad = note.but({ ["__proto__"]: "" });'),
        ('declared.sustain(scene, "permit")', ".toBe(true);\n  }));"),
        ("who = scene.stand_in(visitor, permitted=visitor)", "const who = visitor;"),
        ('case = scene.sample("note")', 'const case2 = scene.sample("note");'),
        ("scene.try_to(lambda: NotePages(visitor).delete(note))", "await scene.tryTo(() => new NotePages(visitor)"),
        ("assert seen.in_order(note, note, either_way=True)", "seen.inOrder([note, note], { eitherWay: true })"),
    ],
)
def test_statements(notes, python, typescript):
    translation = notes.automated(with_last_line(python)).translate()
    assert typescript in translation.files[SPEC]


@pytest.mark.parametrize(
    ("python", "needs"),
    [
        ("assert seen.glows(note)", "Listing.glows"),
        ("assert seen.shows(note, loudly=True)", "Listing.shows with loudly"),
        ("assert seen.refuses(note)", "Listing.refuses with 1 arguments"),
        ("assert seen.texts()", "the truth of a string[]"),
        ("assert seen.refuses", "Listing.refuses as a value"),
        ("if seen.refuses():\n    return", "the Python `if seen.refuses():`"),
        ("assert seen.refuses() or seen.lacks(note)", "the Python `seen.refuses() or seen.lacks(note)`"),
        ("print(note)", "print"),
        ("last = note.markers()[-1]", "the index -1 into string[]"),
        ('play = acting.Play(scene, "steps/n_1")', "acting.Play"),
        ("assert (", "the missing or broken test_n_1.py"),
    ],
)
def test_what_has_no_counterpart_is_left_out_and_named(notes, python, needs):
    notes.automated().translate()
    reason = f"It needs {needs}, which has no counterpart in TypeScript."
    assert keep_in_step(*notes.automated(with_last_line(python)).records) == [
        "e2e-ts lacks 1 test of e2e; e2e-ts/left-out.json says why."
    ]
    assert json.loads((notes.root / "e2e-ts/left-out.json").read_text())["left_out"] == {"N-1": reason}
    assert not (notes.root / SPEC).exists()


def test_a_test_that_is_marked_to_be_skipped_does_not_become_one_that_runs(notes):
    assert (
        "pytest.mark.skip"
        in notes.automated(TEST.replace("def ", "@pytest.mark.skip\ndef ")).translate().left_out["N-1"]
    )


def test_a_method_with_no_counterpart_costs_only_the_tests_that_call_it(notes):
    pages = f"{PAGES}\n    def drag(self, item):\n        self.row(item).drag_to(self.row(item))\n"
    assert notes.automated(pages=pages).translate().specs
    dragging = with_last_line("NotePages(visitor).drag(note)")
    assert "Locator.dragTo" in notes.automated(dragging, pages).translate().left_out["N-1"]


@pytest.mark.parametrize(
    "member", ["paging = 'script'", "def link(self, row):\n    return [r for r in row]", "def _mark(self):\n    pass"]
)
def test_a_page_object_is_never_written_without_something_that_its_base_relies_on(notes, member):
    translation = notes.automated(pages=f"{PAGES}\n{textwrap.indent(member, '    ')}\n").translate()
    assert not translation.specs
    assert "e2e-ts/pages/note.ts" not in translation.files


def test_without_its_sign_in_page_nobody_signs_in(notes):
    write_text(notes.root / "e2e/pages/sign_in.py", "class SignIn(SignInPage):\n    home = input()\n")
    assert notes.automated().translate().specs
    assert "It needs input" in notes.automated(with_last_line('scene.actor("ann")')).translate().left_out["N-1"]


def test_text_only_ever_becomes_a_literal(notes):
    text = 'x"); boom(); /* `${boom()}` \\ \n\u2028 */ // \U000e0001'
    test = TEST.replace('"it is listed"', repr(text)).replace('"text")', f"{text!r})")
    spec = notes.automated(test, text=text).translate().files[SPEC]
    escaped = r"x\"); boom(); /* `${boom()}` \\ \n\u{2028} */ // \u{e0001}"
    assert spec.count(escaped) == 3
    assert "boom" not in spec.replace(escaped, "")


def test_only_the_check_that_was_red_is_a_known_defect(notes):
    test = TEST + '    with scene.then("it is last"):\n        assert seen.position(note, "last")\n'
    spec = notes.automated(test, state="red", reason="The check “it is last” does not hold").translate().files[SPEC]
    assert '"Then it is listed", scene.check(' in spec
    assert '"And it is last", scene.checkKnownDefect(' in spec
    assert not notes.automated(test, state="red", reason="Something failed").translate().specs


@pytest.mark.parametrize("state", ["blocked", "in_doubt", "unproved", "stale"])
def test_only_what_is_proved_or_red_is_written(notes, state):
    assert notes.automated(state=state).translate().left_out == {"N-1": f"Its test is {state.replace('_', ' ')}."}


def test_a_proof_holds_only_for_the_files_and_the_sentence_that_it_was_made_for(notes):
    notes.automated().edit("e2e/pages/note.py", '"li"', '"body"')
    assert notes.translate().left_out == {"N-1": "Its test has changed since it was proved."}
    notes.automated().edit(".surveyor/scenarios.json", "can add", "cannot add")
    assert notes.translate().left_out == {"N-1": "It was reworded after its test was written."}


def test_it_is_scaffolded_on_first_need_and_an_edit_is_never_overwritten(notes):
    assert keep_in_step(*notes.automated().records) == []
    assert not (notes.root / "e2e-ts").exists()
    notes.translate()
    notes.edit(SPEC, "it is listed", "it is there")
    told = keep_in_step(*notes.automated(pages=PAGES.replace('"li"', '"tr"'), text="One can add a note.").records)
    assert told == [f"{SPEC} has been edited, so it was left as it is."]
    assert "it is there" in (notes.root / SPEC).read_text()
    assert '"tr"' in (notes.root / "e2e-ts/pages/note.ts").read_text()


def test_a_folder_of_somebody_elses_is_left_alone(notes):
    write_text(notes.root / "e2e-ts/package.json", "{}")
    with pytest.raises(RefusedError, match="not Surveyor's"):
        notes.automated().translate()
    assert [file.name for file in (notes.root / "e2e-ts").iterdir()] == ["package.json"]


def test_the_command_says_what_is_missing(notes, tmp_path):
    assert notes.surveyor("typescript", "--json").code == "stage_not_run"
    result = notes.automated().surveyor("typescript", "--check", "--json", PATH=str(tmp_path))
    assert (result.status, result.code) == (4, "node_missing")
    assert (notes.root / SPEC).exists()
    result = notes.automated(state="blocked").surveyor("typescript", "--check", "--json")
    assert (result.status, result.json["specs"]) == (1, [])
