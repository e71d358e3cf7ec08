import pytest

from surveyor.core.errors import InputError
from surveyor.tasks.results import documents, read_results, reading

XML = """<?xml version="1.0" encoding="{}"?>
<testsuites><testsuite name="pytest"><testcase name="café &amp; tea"/></testsuite><!-- next -->
<testsuite><testcase name="b"><failure message="no"><![CDATA[<p>]]></failure></testcase></testsuite></testsuites>"""
JSON = r"""{"results": {"tests": [{"name": "caf\u00e9", "status": "passed", "flaky": false, "duration": -1.5e+3},
{"name": "b\"", "status": "failed", "trace": null, "flaky": true}]}}"""


def refusal(read, *contents):
    with pytest.raises(InputError) as refused:
        read(*contents)
    return refused.value


@pytest.mark.parametrize("whole", [XML.format("UTF-8").encode(), JSON.encode()])
def test_a_file_cut_off_anywhere_is_an_error(read, whole):
    assert len(read(whole).tests) == 2
    assert {refusal(read, whole[:length]).code for length in range(len(whole))} == {"results_cut_off"}
    assert refusal(read, whole, whole[:-1]).code == "results_cut_off"


@pytest.mark.parametrize(
    "data",
    [
        XML.format("UTF-8").encode("utf-8-sig"),
        XML.format("UTF-8").encode("utf-16"),
        XML.format("UTF-16").encode("utf-16-be"),
        XML.format("UTF-16").encode(),
        XML.format("UTF-8").encode("cp1252"),
        XML.format("cp850").encode("cp850"),
        XML.format("no-such").encode("cp1252"),
        XML.format("UTF-8").encode().replace(b"<p>", b"\xff\x81"),
        f"\r\n {XML.format('UTF-8')}\r\n\0\0".encode(),
    ],
)
def test_a_file_as_it_is_saved(read, data):
    assert [(test.name, test.status) for test in read(data).tests] == [("café & tea", "passed"), ("b", "failed")]


@pytest.mark.parametrize("escape", ["\x1b", "&#27;", "&#x1B;", "#x1B"])
def test_control_characters_lose_no_test(read, escape):
    found = read(
        f'<testsuite><testcase name="a\x01"><failure message="{escape}[31mno\0row{escape}[0m&#xD83D;"/></testcase>'
        '<testcase name="a&#2;"/></testsuite>'
    )
    assert [(test.name, test.status, test.message) for test in found.tests] == [
        ("a␁", "failed", "no␀row\ufffd"),
        ("a␂", "passed", ""),
    ]


def test_control_characters_in_json_lose_no_test(read):
    found = read('{"results": {"tests": [{"name": "a\\ud83d", "status": "failed", "message": "\x1b[1mno\x07"}]}}')
    assert [(test.name, test.message) for test in found.tests] == [("a\ufffd", "no␇")]


def test_no_entity_is_expanded_or_fetched(read, tmp_path):
    (tmp_path / "outside.dtd").write_text('<!ENTITY word "expanded">')
    suite = '<testsuite><testcase name="a"><failure>it &word;</failure></testcase></testsuite>'
    assert "DOCTYPE" in refusal(read, f'<!DOCTYPE testsuite [<!ENTITY word "expanded">]>{suite}').message
    assert read(f'<!DOCTYPE testsuite SYSTEM "{tmp_path}/outside.dtd">{suite}').tests[0].message == "it"


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        ('<testsuite tests="6" failures="1"/>', "results_cut_off", "lists none"),
        ("<testsuite/>\n<testsuite/>", "results_invalid", "after its document ends, at line 2"),
        (JSON + JSON, "results_invalid", "after its document ends"),
        ('<testsuite>\n<testcase name="a & b"/></testsuite>', "results_invalid", "line 2"),
        ('{"results": nonsense}', "results_invalid", "line 1, column 13"),
        ("> shop test\n{\n}", "results_invalid", "other output before line 2"),
        pytest.param("[" * 100_000, "results_invalid", "too deeply", id="deep JSON"),
        pytest.param("<testsuite>" * 201, "file_too_large", "200 levels", id="deep XML"),
        ("<test-run><test-case/></test-run>", "unsupported_format", "NUnit 3"),
        ("<phpunit><testsuites><testsuite/></testsuites></phpunit>", "unsupported_format", "<phpunit>"),
        ('{"testResults": []}', "unsupported_format", "Jest"),
        ("[]", "unsupported_format", "JSON of another kind"),
        ("ok 1 - adds", "unsupported_format", "neither XML nor JSON"),
        (b"PK\x03\x04", "unsupported_format", "archive"),
    ],
)
def test_a_refusal_names_its_cause(read, content, code, cause):
    error = refusal(read, content)
    assert (error.code, cause in error.message) == (code, True)


@pytest.mark.parametrize(
    ("module", "limit", "code"),
    [
        (documents, "MAX_BYTES", "file_too_large"),
        (documents, "MAX_ELEMENTS", "file_too_large"),
        (reading, "MAX_FILES", "too_many_files"),
    ],
)
def test_limits(read, monkeypatch, module, limit, code):
    monkeypatch.setattr(module, limit, 1)
    assert refusal(read, XML.format("UTF-8"), JSON).code == code


def test_a_loop_of_links_is_unreadable(tmp_path):
    (loop := tmp_path / "a.xml").symlink_to(loop)
    assert refusal(read_results, [loop]).code == "unreadable_file"


def test_a_run_of_no_tests_is_read_with_a_warning(read):
    found = read("<testsuites/>")
    assert (found.tests, "not a pass" in found.warnings[0]) == ([], True)


def test_a_folder_stands_for_its_results_and_hides_no_broken_one(tmp_path):
    (tmp_path / "summary.xml").write_text("<failsafe-summary/>")
    assert refusal(read_results, [tmp_path]).code == "no_results"
    (tmp_path / "unit").mkdir()
    (report := tmp_path / "unit/a.json").write_text(JSON)
    found = read_results([tmp_path, report, tmp_path / "unit/../unit/a.json"])
    assert ([test.attempts for test in found.tests], "summary.xml" in found.warnings[0]) == ([1, 1], True)
    (tmp_path / "b.xml").write_text("<testsuite>")
    assert refusal(read_results, [tmp_path]).code == "results_cut_off"
