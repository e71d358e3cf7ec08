"""Requirements about commands and APIs, from the sentence to the verdict."""

import json
import os
import subprocess
import sys
from contextlib import nullcontext

import pytest
from apps.server import serve
from depots import Sensed, depot_in

from surveyor.core.contracts import Contract
from surveyor.sensors.support.commands import says
from surveyor.sensors.support.probing import Probe
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job
from surveyor.sensors.support.trouble import Blocked
from surveyor.tasks.bdd.routes import Routes

MET = {
    "C-1": '`git --version` prints "git version" and exits with status 0.',
    "C-2": 'Running `git init demo` creates the file `demo/.git/HEAD` and does not print "fatal".',
    "C-3": '`git frobnicate` fails with the error "not a git command".',
    "C-4": 'Given a file `a.txt` containing "x", after `git init` and `git add a.txt`, `git rm -qf a.txt` removes the '
    "file `a.txt` and prints nothing.",
    "C-5": '`git stripspace` with the input "one" prints exactly "one".',
    "A-1": 'GET /health returns 200 with the field `status` equal to "ok", and does not include the field `token`.',
    "A-2": "Bob can create a note through the API.",
    "A-3": "Bob can update a note through the API.",
    "A-4": "Bob can delete a note through the API.",
    "A-5": "An outsider cannot call GET /notes/{id}.",
    "A-6": "Only ann can call GET /api/audit.",
    "A-7": 'When bob sends POST /notes with `{"title": "{unique}"}`, GET /notes contains "{unique}".',
    "A-8": 'When ann sends POST /notes with `{"title": "{unique}"}`, bob cannot call PATCH /notes/{id}.',
    "A-9": 'When ann sends DELETE /notes/{id}, it returns 204, and GET /notes does not contain "{unique}".',
}
UNMET = {
    "U-1": ('`git --version` prints "git vers".', "failed"),
    "U-2": ("`git init` creates the file `.git`.", "failed"),
    "U-3": ('`git frobnicate` prints "frobnicate".', "unverified"),
    "U-4": ('`git frobnicate` does not print "password".', "unverified"),
    "U-5": ('Given a file `a` containing "x", when I run `git --version`, the file `a` contains "x".', "unverified"),
    "U-6": ("Bob cannot call GET /me.", "failed"),
    "U-7": ("Bob cannot call GET /nothing.", "unverified"),
    "U-8": ('When ann sends DELETE /notes/{id}, GET /me does not contain "{unique}".', "unverified"),
    "U-9": ('GET /notes/999 contains "no such note".', "unverified"),
    "U-10": (
        'When ann sends POST /notes with `{"title": "Opening hours"}`, GET /notes contains "Opening hours".',
        "unverified",
    ),
    "U-12": ("An anonymous client can call GET /me.", "failed"),
    "U-13": ("GET /notes as outsider does not have the field `password`.", "unverified"),
    "U-14": ('GET /health contains "status".', "unverified"),
    "U-11": ("`python -S -c 1/0` fails.", "unverified"),
}
GIT = {"git": {"command": ["git", "--version"]}, "python": {"command": [sys.executable, "--version"]}}


@pytest.fixture(scope="module")
def proved(tmp_path_factory):
    with depot_in(folder := tmp_path_factory.mktemp("depot")) as depot:
        requirements = MET | {name: text for name, (text, _) in UNMET.items()}
        (project := Sensed.of(folder / "project", depot.api(), requirements, components=GIT)).prove()
        yield project, depot


def verdicts(project, *only):
    run = project.observe(*only or [one.requirement for one in project.plan().scenarios])
    return {one.id: one for one in run.verdicts}


def test_what_holds_is_verified_by_a_proved_test_and_nothing_else_is(proved):
    found = verdicts(proved[0])
    expected = dict.fromkeys(MET, "verified") | {name: determination for name, (_, determination) in UNMET.items()}
    assert {name: found[name].determination for name in expected} == expected
    assert {proof.sabotage for name in MET for proof in found[name].proofs} == {
        "skip",
        "plant",
        "conceal",
        "swallow",
        "permit",
    }
    assert {name: one.determination for name, one in found.items() if name.startswith("variant-delete")} == {
        "variant-delete-notes-id-by-visitor": "verified",
        "variant-delete-notes-id-by-outsider": "verified",
    }


def test_the_suite_runs_with_plain_pytest_and_no_browser(proved):
    pytest_ = [sys.executable, "-m", "pytest", "-q", "e2e/test_c_2.py", "e2e/test_a_4.py", "e2e/test_u_1.py"]
    done = subprocess.run(
        pytest_, cwd=proved[0].root, env=os.environ | {"SURVEYOR_CHROMIUM": "/none"}, capture_output=True, text=True
    )
    assert "2 passed, 1 xfailed" in done.stdout


def test_a_success_message_and_a_refusal_are_not_taken_at_their_word(proved):
    project, depot = proved
    changes = [
        ('store("put", key, note | {"title": sent["title"]})', 'dict(note, title=sent["title"])'),
        (
            '        return 403, {"error": "not yours"}',
            '        method == "DELETE" and store("drop", key); return 403, note if method == "GET" else {}',
        ),
    ]
    for old, new in changes:
        depot.edit("service.py", old, new)
    found = verdicts(project, "A-3", "A-5", "variant-delete-notes-id-by-outsider")
    for old, new in changes:
        depot.edit("service.py", new, old)
    assert {name: (one.determination, one.outcome.last.text) for name, one in found.items()} == {
        "A-3": ("failed", "a fresh read shows what was written"),
        "A-5": ("failed", "outsider is refused"),
        "variant-delete-notes-id-by-outsider": ("failed", "the record is as it was"),
    }


def test_an_actor_whom_the_api_does_not_know_is_not_seen_to_be_refused(proved, monkeypatch):
    project, depot = proved
    monkeypatch.setenv("DEPOT_EVE", "a-token-that-is-wrong")
    depot.edit("service.py", 'return 401, {"error": "who', 'return 403, {"error": "who')
    found = verdicts(project, "A-5")["A-5"]
    depot.edit("service.py", 'return 403, {"error": "who', 'return 401, {"error": "who')
    assert (found.determination, found.outcome.last.text) == ("unverified", "the API knows outsider")


@pytest.mark.parametrize(
    ("text", "basis", "words"),
    [
        ('`git status` prints "clean" in green.', "partial", "in green"),
        ('`git status` prints "clean" when the tree is clean.', "partial", "when the tree is clean"),
        ('`git status` shall not print "a" and exit with status 0.', "partial", "exit with status 0"),
        ('`git status` does not print "a" and "b".', "partial", None),
        ("`git status` is fast.", "partial", "is fast"),
        ('git status hardly ever prints "a".', "partial", None),
        ('`git log | head` prints "a".', "partial", "git log | head"),
        ("`git status` fails with status 0.", "partial", None),
        ("GET /health returns 200 within a second.", "partial", "within a second"),
        ("Bob can create a note through the API, and the team is told.", "partial", "the team is told"),
        ("POST /notes with `{title}` returns 201.", "partial", "{title}"),
        ("No outsider can call GET /me.", "partial", None),
        ("Bob can create an API note.", "partial", None),
        ("The owner can create a project.", "partial", None),
        ("`rm -r work` succeeds.", "no_path", "rm -r work"),
        ("`git init` creates the file `../out`.", "no_path", "../out"),
        ("Bob can call DELETE /notes/1.", "no_path", "DELETE /notes/1"),
        ("A visitor cannot call POST /notes/1/close with `{}`.", "no_path", "POST /notes/1/close"),
        ("Ann can call GET /notes?owner={who}.", "partial", "{who}"),
        ('`git status` prints exactly "a" and "b".', "partial", None),
        ("GET /me without credentials returns 401, and GET /me returns 200.", "partial", None),
        ("Bob can create an invoice through the API.", "no_path", None),
        ('Bob can call POST /notes with `{"title": "a"}`.', "no_path", None),
        ("An auditor can call GET /audit.", "no_actor", None),
    ],
)
def test_every_clause_is_accounted_for(proved, tmp_path, text, basis, words):
    (scenario,) = Sensed.of(tmp_path, proved[1].api(), {"R-1": text}, components=GIT).plan().scenarios
    assert (scenario.steps, scenario.gap.basis, scenario.gap.words if words else None) == ([], basis, words)


def test_a_write_needs_allow_writes(proved, tmp_path):
    (scenario,) = Sensed.of(tmp_path, proved[1].api(writes=False), {"R-1": MET["A-2"]}).plan().scenarios
    assert scenario.gap.basis == "no_writes"


def test_a_launcher_s_own_failure_is_not_the_program_s_and_an_interpreter_is_not_on_offer(tmp_path):
    launcher = "import sys; sys.exit(0 if __import__('os').path.exists('surveyor.yaml') else 1)"
    parts = {"far": {"command": [sys.executable, "-c", launcher, "run", "far", "--version"]}}
    texts = {"R-1": '`shop add` prints "ok".', "R-2": "`shop add` fails.", "R-3": "`far add` fails."}
    texts["R-4"] = '`python -c "print(1)"` prints "1".'
    project = Sensed.of(tmp_path, {"command": [sys.executable, "-m", "shop"]}, texts, components=parts)
    (tmp_path / "shop.py").write_text("print('ok')")
    project.prove()
    found = verdicts(project)
    assert [found[name].determination for name in texts] == ["verified", "failed", "unverified", "unverified"]
    assert "outside the project" in found["R-3"].reason and found["R-4"].basis == "no_path"


@pytest.mark.parametrize(
    ("body", "check", "holds"),
    [
        ({"path": "C:\\data\\db"}, lambda api: api.lacks("C:\\data"), False),
        ({"items": [], "count": 0}, lambda api: api.lacks_field("password"), None),
        ([], lambda api: api.lacks("password"), None),
        ([], lambda api: api.lacks("{unique}"), True),
        ({"id": 1, "tags": []}, lambda api: api.lacks_field("password"), True),
        ({"ok": False}, lambda api: api.contains("ok"), None),
        ([{"a": 1, "b": 2}, {"a": 2, "b": 1}], lambda api: api.has_field("a", "1") and api.has_field("b", "1"), None),
        ([{"a": 1, "b": 2}, {"a": 1, "b": 1}], lambda api: api.has_field("a", "1") and api.has_field("b", "1"), True),
        ("<html>", lambda api: api.answers(200), None),
    ],
)
def test_an_answer_that_shows_nothing_either_way_blocks(body, check, holds):
    kind = {"Content-Type": "text/html" if isinstance(body, str) else "application/json"}
    with serve(lambda _: (200, json.dumps(body), kind)) as server:
        probe = Probe(Settings.of({"target": {"api": {"url": server.url}}}), Job())
        with probe.when("it is asked"):
            (api := probe.api("target")).send("visitor", "GET /")
        with pytest.raises(Blocked) if holds is None else nullcontext():
            assert check(api) is holds
        probe.close()


def test_a_sentence_about_pages_is_not_taken_for_a_command(tmp_path):
    project = Sensed.of(tmp_path, {"url": "http://127.0.0.1:9/"}, {"R-1": '"Save" shows "Saved".'}, components=GIT)
    assert project.plan().scenarios[0].sensor == ""


@pytest.mark.parametrize(
    ("whole", "text", "found"),
    [
        ("13", "3", False),
        ("3.5", "3", False),
        ("-3", "3", False),
        ("a 3.", "3", True),
        ("a\n b", "a b", True),
        ("unsaved", "saved", False),
    ],
)
def test_a_text_is_found_only_as_whole_words(whole, text, found):
    assert says(whole, text) == found


@pytest.mark.parametrize(("choices", "sent"), [(["low", "True"], 1), (["low", "7"], 7)])
def test_a_number_whose_choices_are_words_still_gets_a_number(choices, sent):
    source = {"path": "api.yaml", "line": 1}
    fields = [{"name": "title", "type": "string"}, {"name": "rank", "type": "integer", "choices": choices}]
    known = {"origin": "contract", "source": source}
    schema = {
        "name": "Note",
        "entity": "note",
        "fields": [one | {"source": source, "required": True} for one in fields],
    } | known
    route = {"method": "POST", "path": "/notes", "takes": ["Note"]} | known
    contract = Contract(component="target", name="api.yaml", base="", endpoints=[route], schemas=[schema], document={})
    assert json.loads(Routes(contract).body_for(contract.endpoints[0]))["rank"] == sent
