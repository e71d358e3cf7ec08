"""docs/limits.md: input just beyond each limit, in a process that has little memory and little CPU time.

`pytest -rP` prints what each row used.
"""

import base64
import io
import json
import os
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from documents import pdf, save, text_at, word, workbook
from rig import SURVEYOR

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")

MB = 1_000_000
CAPPED = """\
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
subprocess.run(sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"used {used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss // 1000} MB", file=sys.stderr)
"""
READER = """\
import contextlib, importlib, sys
from pathlib import Path
here, it = Path.cwd(), importlib.import_module("surveyor." + sys.argv[1])
try:
    with contextlib.ExitStack() as stack:
        print(eval(sys.argv[2]))
except Exception as error:
    print(getattr(error, "code", type(error).__name__), error)
"""
NEED = "A guest can pay."
CONFIG = "version: 1\ntarget:\n  url: http://127.0.0.1:9/\n"
OPENAPI = "openapi: 3.0.0\n"
ALIASES = "\n  a0: &a0 [x, x]" + "".join(f"\n  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40))
ALIASES_IN_A_LIST = "[&a0 [x, x]" + "".join(f", &a{n + 1} [*a{n}, *a{n}]" for n in range(40)) + "]"
MERGES = "\n  a0: &a0 {k: x}" + "".join(f"\n  a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}" for n in range(40))
OUTLINE = "Feature: a\nScenario Outline: b\n" + "Given I see <c>\n" * 5000 + "Examples:\n|c|\n" + "|1|\n" * 5000
BACKGROUND = "Feature: a\nBackground:\n" + "Given I see it\n" * 5000 + "Scenario: b\nThen it is\n" * 5000


@dataclass
class Row:
    name: str
    files: dict | Callable
    """By name: a text, bytes, the size of a blank file, or a function that gives one of these. Or what writes them."""
    ask: str | tuple[str, str]
    """The command's arguments; or a module, and an expression in which that is `it`."""
    code: str
    says: str
    costly: bool = False


def one(name, file, content, ask, code, says, **more):
    return Row(name, {file: content}, ask.replace("FILE", file) if isinstance(ask, str) else ask, code, says, **more)


def document(name, suffix, content, says, code="file_too_large", **more):
    return one(f"{name} {suffix}", f"r.{suffix}", content, "review FILE", code, says, **more)


def config(name, content, says, code="config_invalid", **more):
    return one(name, "surveyor.yaml", content, "usecases", code, says, **more)


def beside_config(name, file, content, ask, code, says, **more):
    return Row(name, {"surveyor.yaml": CONFIG, "requirements.md": f"- {NEED}", file: content}, ask, code, says, **more)


def sources(name, count, file, content, says, **more):
    files = {file.format(number): content for number in range(count)}
    return Row(name, files, ("tasks.ingest", "it.Sources(here).left"), "", says, **more)


def surveyed(name, units, code, says):
    commands = ["assess start a --lens ui", "assess predict --churn 0.5", "assess survey --from in"]
    ask = ("interfaces.cli", f"[it.invoke(command.split()) for command in {commands}]")
    return Row(name, {"in": json.dumps(units)}, ask, code, says, costly=True)


def bomb(member, size):
    def packed():
        archive = zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        with archive, archive.open(member, "w") as part:
            part.writelines([bytes(MB)] * (size // MB) + [bytes(size % MB)])
        return data.getvalue()

    return packed


def pdf_bomb(filters, wrap):
    """A page of 2,000 MB."""

    def packed():
        packer = zlib.compressobj()
        first, further = (packer.compress(b" " * MB) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
        return pdf((filters, wrap(first + further * 2000)))

    return packed


def nested_tables(document):
    cell = document.add_table(1, 1).cell(0, 0)
    for _ in range(100):
        cell = cell.add_table(1, 1).cell(0, 0)


def wide(book):
    for row in range(1, 612):
        book["Sheet"].cell(row, 16_384, "x")


def many_entries(folder):
    for number in range(200_001):
        (folder / str(number)).touch()


def contract(schemas):
    return json.dumps({"openapi": "3.0.0", "components": {"schemas": schemas}})


def har(count):
    entry = {"startedDateTime": "2026-01-01T00:00:00Z", "request": {"method": "GET", "url": "http://a/"}}
    return lambda: json.dumps({"log": {"entries": [entry] * count}})


def steps(count):
    return "Feature: a\n@req:R-1\nScenario: b\n" + 'When I go to "/"\nThen I see "it"\n' * (count // 2)


def written(name, feature, code, says, **more):
    files = {"surveyor.yaml": CONFIG, "requirements.md": f"- R-1: {NEED}", "e2e/features/own.feature": feature}
    bound = (
        "it.write_scenarios(sys.modules['surveyor.tasks.review'].review([here / 'requirements.md'], here),"
        " it.Knowledge(), it.AppMap(), {}, written=it.Written(scenarios=it.read_feature("
        "Path('e2e/features/own.feature').read_text(), 'own.feature', None))).scenarios[0].gap"
    )
    return Row(
        name, files, ("tasks.bdd", f"importlib.import_module('surveyor.tasks.review') and {bound}"), code, says, **more
    )


RECORDING = ("sensors.recordings", "it.read_recording(here / 'a')")
FLOOD = "(one := stack.enter_context(it.terminal(['yes', 'a' * 70], here))).wait(lambda: one.ran.flooded, 60)"
ENDLESS = "with recursive a as (select 1 union all select 1 from a) select * from a"
ENDLESS_QUERY = f"it.Database(str(here / 'a.db')).count({ENDLESS!r}, [], None)"
POLICY, USE_CASES = "surveyor.policy.yaml", "usecases.yaml"
COSTLY = {"costly": True}
ROWS = [
    # Requirements
    *(
        document("bytes of", suffix, 5 * MB + 1, "5,000,000 bytes", costly=suffix != "md")
        for suffix in ("md", "txt", "yaml", "feature")
    ),
    *(
        document("bytes of", suffix, 50 * MB + 1, "50,000,000 bytes", costly=suffix != "csv")
        for suffix in ("csv", "xlsx", "docx", "pdf", "html", "reqif")
    ),
    *(
        document("unpacked", suffix, bomb("a.reqif", 100 * MB + 1), "100,000,000 bytes", costly=suffix != "reqifz")
        for suffix in ("xlsx", "docx", "reqifz")
    ),
    document("unpacked", "pdf", pdf_bomb("/FlateDecode", bytes), "100,000,000 bytes", **COSTLY),
    document("packed twice", "pdf", pdf_bomb("[/FlateDecode /FlateDecode]", zlib.compress), "100,000,000 bytes"),
    document(
        "packed and spelt out",
        "pdf",
        pdf_bomb("[/ASCII85Decode /FlateDecode]", lambda data: base64.a85encode(data) + b"~>"),
        "100,000,000 bytes",
        **COSTLY,
    ),
    document("named a picture", "pdf", pdf_bomb("/FlateDecode /Subtype /Image", bytes), "100,000,000 bytes", **COSTLY),
    document("rows of", "csv", f"{NEED}\n" * 100_001, "100,000 rows"),
    document("all rows that fit in", "csv", lambda: "a,b\n" * 12 * MB, "100,000 rows", **COSTLY),
    document("all rows that fit, with stray quotes, in", "csv", lambda: '"a" b,c\n' * 6 * MB, "100,000 rows", **COSTLY),
    document("rows of", "html", lambda: "<table>" + "<tr><td>a<td>b" * 100_001, "100,000 rows", **COSTLY),
    Row(
        "rows of xlsx",
        lambda at: workbook(at, Sheet=[[1]] * 100_002),
        "review r.xlsx",
        "file_too_large",
        "100,000 rows",
        **COSTLY,
    ),
    Row(
        "cells of xlsx",
        lambda at: workbook(at, wide, Sheet=[]),
        "review r.xlsx",
        "file_too_large",
        "10,000,000 cells",
        **COSTLY,
    ),
    document("pages of", "pdf", lambda: pdf(*[text_at(60, 500, NEED)] * 1001), "1,000 pages", **COSTLY),
    document("levels of", "md", "> " * 101 + NEED, "100 levels"),
    document("levels of", "yaml", "[" * 101 + "]" * 101, "100 levels", **COSTLY),
    document("levels of", "html", "<div>" * 101 + NEED, "100 levels"),
    document("levels of", "reqif", "<REQ-IF>" + "<a>" * 257, "levels", **COSTLY),
    Row("levels of docx", lambda at: word(at, nested_tables), "review r.docx", "file_too_large", "levels", **COSTLY),
    document("all levels that fit in", "md", ">" * 5 * MB, "100 levels", **COSTLY),
    document("all levels that fit in", "yaml", "[" * 5 * MB, "100 levels", **COSTLY),
    document("all levels that fit in", "html", lambda: "<div>" * 10 * MB, "100 levels", **COSTLY),
    document("aliases in", "yaml", f"a:{ALIASES}", "aliases", **COSTLY),
    document("merged aliases in", "yaml", f"a:{MERGES}", "aliases", **COSTLY),
    document(
        "aliases as keys in",
        "yaml",
        f"a: {{? {ALIASES_IN_A_LIST} : b}}",
        "no requirements",
        "no_requirements",
        **COSTLY,
    ),
    document("examples of", "feature", OUTLINE, "200,000 steps", "unreadable_file"),
    document("background of", "feature", BACKGROUND, "200,000 steps", "unreadable_file", **COSTLY),
    document("requirements in", "md", f"- {NEED}\n" * 10_001, "10,000", "too_many_requirements", **COSTLY),
    document("all requirements that fit in", "csv", f"{NEED}\n" * 100_000, "10,000", "too_many_requirements", **COSTLY),
    document("words in", "md", "- R-1: A guest can pay" + " it" * 77, "over 80 words", "too-long", **COSTLY),
    document(
        "all words that fit in", "md", "- R-1: A guest can pay" + " so" * MB, "over 80 words", "too-long", **COSTLY
    ),
    document("characters in", "md", "- R-1: A guest can pay " + "a-" * 2500, "more characters", "too-long", **COSTLY),
    document("commas in", "md", "- R-1: A guest can pay " + "a," * 41, "or commas", "too-long", **COSTLY),
    # Configuration, and the other files that people edit
    config("bytes of the configuration", 2 * MB + 1, "2,000,000 bytes", "file_too_large", **COSTLY),
    config("levels of the configuration", "[" * MB, "100 levels"),
    config("aliases in the configuration", f"{CONFIG}actors:{ALIASES}", "aliases", **COSTLY),
    config("merged aliases in the configuration", f"{CONFIG}actors:{MERGES}", "aliases"),
    config("words of a command", f"{CONFIG}  command: [{'a, ' * 201}]", "200 words"),
    config(
        "steps of a terminal", f"{CONFIG}  terminal: {{command: a, steps: [{'{type: a}, ' * 501}]}}", "500", **COSTLY
    ),
    config("shares", f"{CONFIG}team: {{shares: 65}}", "64", **COSTLY),
    config("hours of a link", f"{CONFIG}team: {{store: {{url: a, link_hours: 169}}}}", "168", **COSTLY),
    beside_config(
        "aliases in the policy", POLICY, f"roles:{ALIASES}\nversion: *a40", "policy", "policy_invalid", "aliases"
    ),
    beside_config("levels of the policy", POLICY, "[" * MB, "policy", "policy_invalid", "100 levels", **COSTLY),
    beside_config("aliases in use cases", USE_CASES, f"a:{MERGES}", "usecases", "usecases_invalid", "alias", **COSTLY),
    beside_config("levels of use cases", USE_CASES, "[" * MB, "usecases", "usecases_invalid", "100 levels", **COSTLY),
    beside_config(
        "steps of a use case",
        USE_CASES,
        f"version: 1\nuse_cases: [{{id: a, title: b, steps: [{'ann creates a memo, ' * 51}]}}]",
        "usecases",
        "usecases_invalid",
        "50",
        **COSTLY,
    ),
    beside_config(
        "characters of a lesson",
        ".surveyor/learned.yaml",
        f"lessons: {{a: {{avoid: {'a' * 201}}}}}",
        "usecases",
        "learned_invalid",
        "200 characters",
        **COSTLY,
    ),
    one(
        "minutes of a charter",
        ".surveyor/charters/a.yaml",
        "{mission: a, area: b, minutes: 241}",
        ("core.charters", "it.Charters(it.Workspace(here)).load('a')"),
        "charter_invalid",
        "240",
        **COSTLY,
    ),
    one(
        "origins of a sandbox",
        "sandboxes/a.yaml",
        f"{{provider: bubblewrap, server: 'http://a/api', allow: [{'https://a.test, ' * 101}]}}",
        ("sandbox.spec", "it.load_sandbox(here, 'a')"),
        "sandbox_invalid",
        "100",
        **COSTLY,
    ),
    written("written steps", steps(302), "unbound", "300 written steps", **COSTLY),
    written("all written steps that fit", steps(90_000), "unbound", "300 written steps", **COSTLY),
    written("examples of written steps", OUTLINE, "feature_invalid", "200,000 steps", **COSTLY),
    # Ingest
    sources("documents", 501, "{}.md", "a", "beyond the first 500"),
    sources("contracts", 201, "{}.yaml", OPENAPI, "beyond the first 200", **COSTLY),
    sources("HARs", 51, "{}.har", "a", "beyond the first 50", **COSTLY),
    sources("files of code", 5001, "{}.py", "a", "beyond the first 5,000", **COSTLY),
    sources("files of tests", 5001, "test_{}.py", "a", "beyond the first 5,000", **COSTLY),
    sources("bytes of all code", 16, "{}.py", 2 * MB, "30,000,000 bytes", **COSTLY),
    Row("entries", many_entries, ("tasks.ingest", "it.Sources(here).left"), "", "over 200,000 files", **COSTLY),
    one("bytes of code", "a.py", 2 * MB + 1, "ingest FILE", "file_too_large", "2,000,000 bytes"),
    one("levels of Python", "a.py", "a" + ".b" * 900_000, "ingest FILE", "unreadable_file", "nested", **COSTLY),
    one(
        "levels of TypeScript",
        "a.ts",
        "[\n" * 400_000 + "]" * 400_000,
        "ingest FILE",
        "unreadable_file",
        "nested",
        **COSTLY,
    ),
    one("bytes of a contract", "a.yaml", 20 * MB + 1, "ingest FILE", "file_too_large", "20,000,000 bytes", **COSTLY),
    one(
        "levels of a YAML contract",
        "a.yaml",
        f"{OPENAPI}a: {'[' * MB}",
        "ingest FILE",
        "unreadable_file",
        "100 deep",
        **COSTLY,
    ),
    one(
        "levels of a JSON contract",
        "a.json",
        "[" * 101 + "]" * 101,
        "ingest FILE",
        "unreadable_file",
        "100 deep",
        **COSTLY,
    ),
    one(
        "references in a row",
        "a.json",
        contract({f"s{n}": {"$ref": f"#/components/schemas/s{n + 1}"} for n in range(101)} | {"s101": {}}),
        "ingest FILE",
        "file_too_large",
        "100 references",
        **COSTLY,
    ),
    Row(
        "referenced files",
        {"a.json": contract({f"s{n}": {"$ref": f"{n}.json"} for n in range(2001)})}
        | {f"{n}.json": "{}" for n in range(2001)},
        "ingest a.json",
        "skipped",
        "2,000 files",
        **COSTLY,
    ),
    one(
        "parts of a contract",
        "a.yaml",
        f"{OPENAPI}a: &a {{properties: {{{''.join(f'p{n}: {{}}, ' for n in range(708))}}}}}\ndefinitions:\n"
        + "".join(f"  s{n}: *a\n" for n in range(708)),
        "ingest FILE",
        "file_too_large",
        "500,000 parts",
        **COSTLY,
    ),
    one(
        "merged aliases in a contract",
        "a.yaml",
        f"{OPENAPI}a: &a {{{''.join(f'p{n}: 1, ' for n in range(20_000))}}}\nb:\n" + "- <<: *a\n" * 20_000,
        "ingest FILE",
        "unreadable_file",
        "500,000 parts",
        **COSTLY,
    ),
    # Recordings and results
    one("bytes of a HAR", "a.har", 100 * MB + 1, "ingest FILE", "file_too_large", "100,000,000 bytes", **COSTLY),
    one("requests of a HAR", "a", har(50_001), RECORDING, "file_too_large", "50,000 requests", **COSTLY),
    one("levels of a HAR", "a", "[" * MB, RECORDING, "unreadable_file", "nested", **COSTLY),
    one("unpacked HAR", "a", bomb("a.har", 100 * MB + 1), RECORDING, "file_too_large", "100,000,000 bytes", **COSTLY),
    one("unpacked trace", "a", bomb("a.trace", 200 * MB + 1), RECORDING, "file_too_large", "200,000,000", **COSTLY),
    one("bytes of a trace", "a", (b"PK", 1000 * MB + 1), RECORDING, "file_too_large", "1,000,000,000 bytes", **COSTLY),
    one("bytes of results", "a", 100 * MB + 1, "results FILE", "file_too_large", "100,000,000 bytes"),
    one("elements of JUnit", "a", "<testsuite>" + "<a/>" * MB, "results FILE", "file_too_large", "1,000,000", **COSTLY),
    one("levels of JUnit", "a", "<testsuite>" * 201, "results FILE", "file_too_large", "200 levels", **COSTLY),
    one(
        "elements of JSON",
        "a",
        lambda: "[" + "[]," * 33 * MB + "1]",
        "results FILE",
        "file_too_large",
        "1,000,000",
        **COSTLY,
    ),
    one("levels of JSON", "a", "[" * 100_000, "results FILE", "results_invalid", "nested", **COSTLY),
    Row(
        "files of results",
        {f"a/{n}.xml": "a" for n in range(10_001)},
        "results a",
        "too_many_files",
        "10,000",
        **COSTLY,
    ),
    Row(
        "files in a review",
        {f"a/{n}.feature": "a" for n in range(2001)},
        "review-bdd a",
        "too_many_files",
        "2,000",
        **COSTLY,
    ),
    one(
        "bytes of LCOV",
        "a",
        200 * MB + 1,
        ("sensors.reach", "it.read_lcov(here / 'a', here, here)"),
        "file_too_large",
        "200,000,000",
        **COSTLY,
    ),
    # Assessments
    surveyed("bytes of an assessment's input", "a" * 2 * MB, "file_too_large", "2,000,000 bytes"),
    surveyed("units", [{"id": number} for number in range(10_001)], "too_many_units", "10,000"),
    surveyed("characters of an id", [{"id": "a" * 501}], "input_invalid", "500"),
    one(
        "bytes of a ledger",
        ".surveyor/assessments/a/ledger.jsonl",
        50 * MB + 1,
        "assess report a",
        "file_too_large",
        "50,000,000 bytes",
        **COSTLY,
    ),
    # What is sent elsewhere, and what programs answer
    one(
        "bytes of a parcel",
        "a",
        1000 * 2**20 + 1,
        ("core.parcels", "it.pack(here, ['a'])"),
        "project_too_large",
        "1,000 MB",
        **COSTLY,
    ),
    one(
        "unpacked parcel",
        "a",
        bomb("b", 1000 * 2**20 + 1),
        ("core.parcels", "it.unpack(Path('a').read_bytes(), here)"),
        "project_too_large",
        "1,000 MB",
        **COSTLY,
    ),
    Row(
        "output of a command",
        {},
        ("sensors.support.programs", "it.execute(['yes'], here, 600).flooded"),
        "",
        "True",
        **COSTLY,
    ),
    Row("output of a terminal", {}, ("sensors.terminal", FLOOD), "", "True", **COSTLY),
    Row("rows of a query", {"a.db": ""}, ("sensors.support.databases", ENDLESS_QUERY), "", "1001", **COSTLY),
    one(
        "bytes of a plan",
        "a.json",
        MB + 1,
        ("core.acts", "Path('a.json').chmod(0o600) or it.load_act(it.Workspace(here), 'a.json')"),
        "plan_too_large",
        "1,000,000 bytes",
        **COSTLY,
    ),
]

SWOLLEN = [
    Row(
        "blank lines in a proposal",
        {},
        ("tasks.propose.ledger", "it._STILL_PROPOSED.search('\\n' * 10**6)"),
        "",
        "None",
        **COSTLY,
    ),
    one("line ends", "r.txt", "R-1: " + NEED + "\r" * 300_000, "review FILE", "", NEED),
    one("links", "r.csv", f"ID,Text,Links\nR-1,{NEED},{'a-' * 100_000}", "review FILE", "", NEED, **COSTLY),
    one("a comment", "a.js", "/* It is." + "\n" * MB + "a */ f()", "ingest FILE", "", "It is.", **COSTLY),
    one(
        "an address",
        "a.feature",
        f"Feature: a\nScenario: b\nGiven /{'<' * MB}a",
        "ingest FILE",
        "",
        "gherkin",
        **COSTLY,
    ),
    one(
        "quotes",
        "a.feature",
        f"Feature: a\nScenario: b\nGiven {'‘' * 600_000}",
        "review-bdd FILE",
        "",
        "untraceable",
        **COSTLY,
    ),
    Row("a label", {}, ("core.formats.typeset", "it._starts_anew('A' * 200_000)"), "", "False", **COSTLY),
    Row(
        "a template",
        {},
        ("tasks.impact.lines", "it.signs_of('{{' * 500_000 + '\\nIt is.')"),
        "",
        "{2: ['It is.']}",
        **COSTLY,
    ),
    Row(
        "statements",
        {},
        ("tasks.impact.python", "it.places_of('a\\nb\\n' * 50_000, 'a\\n' * 50_000)"),
        "",
        "None",
        **COSTLY,
    ),
]


def write(file, content):
    content = content() if callable(content) else content
    start, size = (
        content if isinstance(content, tuple) else (b"", content) if isinstance(content, int) else (content, 0)
    )
    save(file.parent, file.name, start)
    if size:
        os.truncate(file, size)


def each_of(rows):
    marked = [pytest.param(row, id=row.name, marks=[pytest.mark.sweep] * row.costly) for row in rows]
    return pytest.mark.parametrize("row", marked)


@each_of(ROWS)
def test_beyond_a_limit_the_answer_names_it(tmp_path, row):
    answer = capped(tmp_path, row)
    assert row.code in answer and row.says in answer


@each_of(SWOLLEN)
def test_what_is_swollen_within_the_limits_is_read(tmp_path, row):
    assert row.says in capped(tmp_path, row)


def capped(tmp_path, row):
    if callable(row.files):
        row.files(tmp_path)
    else:
        for name, content in row.files.items():
            write(tmp_path / name, content)
    ask = (
        [SURVEYOR, *row.ask.split(), "--json"] if isinstance(row.ask, str) else [sys.executable, "-c", READER, *row.ask]
    )
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each thread of numpy's would reserve memory.
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *ask], cwd=tmp_path, env=one_thread, capture_output=True, text=True
    )
    print(row.name, done.stderr.splitlines()[-1])
    return done.stdout
