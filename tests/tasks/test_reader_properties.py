"""What holds for the parsers, whatever they are given to read."""

import csv
import html
import io
import json
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
import yaml
from documents import reading, save, word, workbook
from hypothesis import strategies as st
from properties import for_all, texts

from surveyor.core.errors import InputError
from surveyor.core.files import as_text, tidy
from surveyor.sensors.reach import read_lcov
from surveyor.tasks.engine.steps.phrasing import read_step
from surveyor.tasks.impact.python import places_of
from surveyor.tasks.ingest.trees import read_tree
from surveyor.tasks.results import read_results
from surveyor.tasks.review.claims import read_claims

WORDS = [
    "pay",
    "the",
    "bill,",
    "café",
    '"Save"',
    "a;b",
    "R&D",
    "1.10",
    "50%",
    "it's",
    "x < y",
    "(twice)",
    "no:",
    "結帳",
]
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(
    lambda words: f"A guest shall see {' '.join(words)} today."
)
requirements = st.dictionaries(st.integers(1, 999).map("REQ-{}".format), sentences, min_size=1, max_size=4)


def separated(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("ID", "Requirement"), *rows])
    return text.getvalue()


def lines(pattern, rows, escape=str):
    return "".join(pattern.format(name, escape(text)) for name, text in rows)


FORMATS = {
    "md": lambda rows: lines("- {}: {}\n", rows),
    "table.md": lambda rows: "| ID | Requirement |\n|---|---|\n" + lines("| {} | {} |\n", rows),
    "txt": lambda rows: lines("{}: {}\n", rows),
    "csv": lambda rows: separated(rows, ","),
    "semicolons.csv": lambda rows: separated(rows, ";"),
    "tsv": lambda rows: separated(rows, "\t"),
    "html": lambda rows: "<ul>" + lines("<li><b>{}:</b> {}", rows, html.escape),
    "yaml": lambda rows: yaml.safe_dump({"requirements": [{"id": name, "text": text} for name, text in rows]}),
    "reqif": lambda rows: (
        "<REQ-IF>" + lines('<SPEC-OBJECT IDENTIFIER="{}" LONG-NAME="{}"/>', rows, html.escape) + "</REQ-IF>"
    ),
}


def found_in(file):
    return [(one.id, one.text) for one in reading(file).requirements]


@for_all(stated=requirements)
def test_requirements_are_the_same_in_every_format(tmp_path, stated):
    rows = list(stated.items())
    for suffix, write in FORMATS.items():
        assert found_in(save(tmp_path, f"r.{suffix}", write(rows))) == rows, suffix


@for_all(6, stated=requirements)
def test_requirements_are_the_same_in_word_and_excel(tmp_path, stated):
    rows = list(stated.items())
    assert found_in(workbook(tmp_path, Sheet=[("ID", "Requirement"), *rows])) == rows
    assert found_in(word(tmp_path, lambda document: [document.add_paragraph(": ".join(row)) for row in rows])) == rows


@for_all(
    parts=st.lists(texts.filter(lambda text: not {"\r", "\0"} & {*text}), max_size=4),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
)
def test_a_text_is_the_same_however_it_is_saved(parts, encoding, line_end):
    text = "\n".join(parts)
    assert as_text(text.replace("\n", line_end).encode(encoding), "a") == tidy(text)


LABELLED = sorted(yaml.safe_load((Path(__file__).parent / "review/sentences.yaml").read_text("utf-8"))["read"])


@for_all(30, sentence=st.sampled_from(LABELLED), place=st.integers(1, 30), more=st.sampled_from(["zorp", "and zorps"]))
def test_no_word_of_a_sentence_is_dropped(sentence, place, more):
    """A word that nobody knows is left over, or is a name that the application must then be found to have."""
    words = sentence.rstrip(".").split()
    claims, leftover = read_claims(" ".join([*words[:place], more, *words[place:]]))
    assert "zorp" in " ".join([*leftover, *(said for one in claims for said in (one.actor, *one.slots.values()))])


@for_all(40, name=texts, value=texts)
def test_quoted_text_is_never_taken_for_words_of_the_step(name, value):
    quoted = [text.replace("\\", "\\\\").replace('"', '\\"') for text in (name, value)]
    phrase = read_step('I fill in "{}" with "{}"'.format(*quoted))
    assert (phrase.do, phrase.negated, phrase.args) == ("fill", False, {"name": name, "value": value})


def junit(outcomes):
    suite = Element("testsuite")
    for name, status in outcomes.items():
        case = SubElement(suite, "testcase", name=name)
        if status != "passed":
            SubElement(case, "failure" if status == "failed" else status)
    return tostring(suite, encoding="unicode")


def ctrf(outcomes):
    return json.dumps({"results": {"tests": [{"name": name, "status": status} for name, status in outcomes.items()]}})


def playwright(outcomes):
    specs = [{"title": name, "tests": [{"results": [{"status": status}]}]} for name, status in outcomes.items()]
    return json.dumps({"suites": [{"specs": specs}]})


outcomes = st.dictionaries(st.sampled_from(WORDS), st.sampled_from(["passed", "failed", "skipped"]), min_size=1)


@for_all(stated=outcomes, share=st.floats(0, 1))
def test_results_are_the_same_in_every_format_and_a_part_never_passes_for_the_whole(tmp_path, stated, share):
    for text in (junit(stated), ctrf(stated), playwright(stated)):
        assert {one.name: one.status for one in read_results([save(tmp_path, "run", text)]).tests} == stated
        with pytest.raises(InputError) as raised:
            read_results([save(tmp_path, "run", text[: int(share * (len(text) - 1))])])
        assert raised.value.code == "results_cut_off"


class Quoting(yaml.SafeDumper):
    """Quotes every text, since YAML 1.1 and 1.2 differ on which need it."""


Quoting.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=8,
)


@for_all(document=st.dictionaries(st.sampled_from(WORDS), values, min_size=1, max_size=3))
def test_a_contract_is_read_as_the_standard_parser_reads_it_and_each_key_knows_its_line(tmp_path, document):
    tree = read_tree(save(tmp_path, "a.json", text := json.dumps(document, indent=1)))
    assert tree == document
    assert all(text.split("\n")[tree.lines[key] - 1].startswith(f" {json.dumps(key)}:") for key in document)
    assert read_tree(save(tmp_path, "a.yaml", yaml.dump(document, Dumper=Quoting))) == document


runs = st.lists(st.tuples(st.sampled_from(["a.py", "my app/é.ts"]), st.integers(1, 5), st.integers(0, 2)))


@for_all(counted=runs)
def test_a_line_has_run_if_any_record_of_the_lcov_says_so(tmp_path, counted):
    counted = [*counted, ("a.py", 9, 1)]
    file = save(tmp_path, "lcov", "".join("SF:{}\nDA:{},{}\nend_of_record\n".format(*one) for one in counted))
    hits = read_lcov(file, tmp_path, tmp_path)
    assert {(path, line) for path, its in hits.items() for line in its} == {one[:2] for one in counted}
    assert {(path, line) for path, its in hits.items() for line in its if its[line]} == {
        one[:2] for one in counted if one[2]
    }


bodies = st.lists(st.sampled_from(["a = 1", "a = 2", "b(a)", "return a"]), min_size=1, max_size=4)


@for_all(old=bodies, new=bodies)
def test_a_change_to_python_has_a_place_unless_only_comments_differ(old, new):
    before, after = (
        "def f():\n" + "".join(f"    {line}{note}\n" for line in body) for body, note in ((old, ""), (new, "  # a"))
    )
    assert bool(places_of(before, after)) == (old != new)
