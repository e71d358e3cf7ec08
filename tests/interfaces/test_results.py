from pathlib import Path

from rig import Project

from surveyor.interfaces.results import reply

RUN = """<testsuite name="cart">
<testcase name="adds">{}</testcase><testcase name="saves">{}</testcase><testcase name="empties">{}</testcase>
<testcase name="sums"/></testsuite>"""
REFUSED = '<error message="Refused by db:{}"/>'


def test_the_text_gives_causes_history_and_the_count(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("1.xml").write_text(RUN.format("", "", "<failure/>"))
    Path("2.xml").write_text(RUN.format("", REFUSED.format(5001), "<failure/>"))
    Path("3.xml").write_text(RUN.format(REFUSED.format(5002), "", ""))
    assert reply([Path()]).lines == [
        "2 tests: Refused by db:5002",
        "  errored  cart › adds  (regressed: passed, passed, errored)",
        "  flaky    cart › saves  (flaky: passed, errored, passed)",
        "",
        "1 test failed earlier, and passed since",
        "  fixed    cart › empties  (last red in 2.xml)",
        "",
        "4 tests in 3 files: 2 passed, 1 errored, 1 flaky",
    ]


def test_the_command_needs_no_project_exits_0_on_red_tests_and_leaves_nothing(tmp_path):
    (tmp_path / "a.xml").write_text(RUN.format("<failure/>", "", "<skipped/>"))
    done = Project(tmp_path).surveyor("results", "a.xml", "--json")
    assert (done.status, done.json["ok"]) == (0, True)
    assert {"name": "cart › adds", "status": "failed", "attempts": 1}.items() <= done.json["tests"][0].items()
    assert done.json["summary"] == {"passed": 2, "failed": 1, "errored": 0, "flaky": 0, "skipped": 1}
    assert [path.name for path in tmp_path.iterdir()] == ["a.xml"]
    missing = Project(tmp_path).surveyor("results", "a.xml", "b.xml", "--json")
    assert (missing.status, missing.code, "tests" in missing.json) == (2, "unreadable_file", False)
