import pytest

from surveyor.core.errors import InputError
from surveyor.tasks.ingest import Sources, sources

CODE = "def pay(): ..."


def test_what_is_not_the_projects_own_is_left_out(read, tmp_path):
    others = ["node_modules/a", ".surveyor", "e2e", "e2e-ts", "env/lib", "out", "legacy", "web/made"]
    files = {f"{folder}/x.py": CODE for folder in [*others, "shop", "web/e2e"]}
    files |= {"env/pyvenv.cfg": "", ".gitignore": "/out/\n!\n", "web/.gitignore": "made", "shop/a.min.js": "a()"}
    files |= {"package.json": '{"swagger": "2.0.1"}', "shop/templates/a.html": "<p>", "notes.txt": "Notes"}
    read(files)
    (outside := tmp_path.parent / "outside.py").write_text(CODE)
    (tmp_path / "linked.py").symlink_to(outside)
    (tmp_path / "loop").symlink_to(tmp_path)
    found = Sources(tmp_path, ["."], ["legacy/"]).files
    assert [(file.name, file.kind) for file in found] == [("shop/x.py", "code"), ("web/e2e/x.py", "test")]
    assert "node_modules/a/x.py" not in [file.name for file in Sources(tmp_path, ["**/*.py"]).files]


def test_what_is_named_is_read_wherever_it_is(read):
    knowledge = read({"venv/site-packages/shop/x.py": CODE, "y.py": CODE}, "venv/site-packages/shop")
    assert [str(module.source) for module in knowledge.modules] == ["venv/site-packages/shop/x.py:1"]


def test_a_missing_source_is_a_warning_and_a_missing_argument_an_error(read):
    assert read({}, "gone").skipped == ["Cannot read gone: there is no such file or folder."]
    with pytest.raises(InputError, match=r"no such file.* a\.png is no document"):
        read({"a.png": ""}, "gone", "a.png", strict=True)


def test_beyond_a_limit_shallow_files_come_first_and_the_rest_are_counted(read, monkeypatch):
    monkeypatch.setitem(sources.MAX_FILES, "code", 3)
    monkeypatch.setattr(sources, "MAX_CODE_BYTES", 2 * len(CODE))
    knowledge = read({"a/a.py": CODE, "a/b.py": CODE, "y.py": CODE, "z.py": CODE})
    assert [module.source.path for module in knowledge.modules] == ["y.py", "z.py"]
    assert knowledge.skipped == [
        "1 code file beyond the first 3 went unread.",
        "1 file beyond the first 28 bytes of code went unread.",
    ]


def test_half_a_character_can_still_be_stored(read):
    knowledge = read({"a.py": '"""Half \\ud83d."""\ndef pay(): ...'})
    assert knowledge.model_dump_json().count("Half ?.") == 1
