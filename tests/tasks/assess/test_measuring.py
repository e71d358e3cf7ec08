"""docs/assessing-by-itself.md: what is listed, and what is measured."""

from datetime import UTC, datetime

import pytest
from apps.server import serve
from governing import refused
from rig import Project

from surveyor.core.appmap import AppMap, Screen
from surveyor.core.history import Snapshot
from surveyor.tasks.ingest.sources import MAX_FILES


def test_modules_are_listed_and_only_imports_at_loading_make_a_cycle(shop):
    cyclic = {
        "src/app/a.py": "from . import b",
        "src/app/b.py": "from .inner.c import thing",
        "src/app/inner/c.py": "try:\n    import app.a\nexcept ImportError:\n    pass",
        "web/x.ts": "import { y } from './y'",
        "web/y.js": "const x = require('./x')",
    }
    sound = {
        "src/app/__init__.py": "",
        "src/app/user.py": "from app.a import b\nfrom . import late, typed, html, yaml",
        "src/app/late.py": "def go():\n    from . import user",
        "src/app/typed.py": "if TYPE_CHECKING:\n    from .user import User",
        "src/app/html.py": "from . import wrapper",
        "src/app/yaml.py": "from . import wrapper",
        "src/app/wrapper.py": "import html, yaml",
        "web/p.ts": "import { q } from './q'",
        "web/q.ts": "import type { P } from './p'",
    }
    others = {
        "broken.py": "def (",
        "tests/test_a.py": "",
        "node_modules/m/i.js": "",
        "made.py": "",
        ".gitignore": "made.py",
    }
    owed, _ = shop.write(cyclic | sound | others).alone(lens="architecture")
    assert shop.units == sorted([*cyclic, *sound, "broken.py"])
    assert shop.scores("dependencies") == dict.fromkeys(cyclic, 2) | dict.fromkeys(sound, 3)
    assert shop.found("dependencies")["src/app/b.py"]["evidence"] == [
        "src/app/b.py → src/app/inner/c.py → src/app/a.py → src/app/b.py"
    ]
    assert (owed, shop.standing["ungraded"]) == ("appraise", ["broken.py"])


def test_documents_are_listed_and_links_to_files_and_headings_are_checked(shop):
    guide = "# The `gate`, again!\n## Twice\n## Twice\n<a id='Own'></a>\n\n[up](../README.md) [here](#twice)"
    alive = "[a](docs/my%20guide.md#the-gate-again) [b](<docs/my guide.md#twice-1>) [c](docs/my%20guide#own) [d](docs)"
    dead = "[far](https://example.test/x) `[code](no.md)` [site](/x)\n![gone](no.png)\n\n"
    dead += "| a |\n|-|\n| [x][y] |\n\n[y]: ../README.md#no"
    shop.write({"README.md": alive, "docs/my guide.md": guide, "docs/dead.md": dead, "docs/plain.md": "No link."})
    shop.alone(lens="docs")
    assert shop.scores("links") == {"README.md": 3, "docs/my guide.md": 3, "docs/dead.md": 2}
    assert shop.found("links")["docs/dead.md"]["evidence"] == [
        "docs/dead.md:2 leads to no.png, which is not there.",
        "docs/dead.md:6 leads to ../README.md#no, which is not there.",
    ]
    assert shop.standing["ungraded"] == ["docs/plain.md"]


def test_a_list_that_is_empty_or_would_be_cut_short_starts_nothing(shop, monkeypatch):
    with refused("empty_inventory"):
        shop.alone(lens="docs")
    with refused("stage_not_run"):
        shop.alone(lens="ui")
    monkeypatch.setitem(MAX_FILES, "document", 1)
    with refused("too_many_files"):
        shop.write({"a.md": "", "b.md": ""}).alone(lens="docs")
    assert shop.kept() == {}


def test_a_rubric_of_one_s_own_gets_the_list_and_only_the_measurements_that_it_has_a_dimension_for(shop):
    rubric = (
        "---\n{name: n, unit: u, enumerate: e, lists: documents, dimensions: {tone: q}, rungs: [a, b, c, d, e]}\n---"
    )
    shop.write({"rubric.txt": rubric, "a.md": "[x](no.md)"}).alone(rubric=str(shop.root / "rubric.txt"))
    assert (shop.standing["ungraded"], shop.report["findings"]) == (["a.md"], [])


def test_screens_are_audited_only_when_asked_and_one_that_does_not_open_gets_no_grade(shop):
    page = "<html lang=en><title>T</title><h1>Shop</h1>"
    narrow = "<style>img {display: none} @media (max-width: 500px) {img {display: block}}</style><img src=x.png>"
    pages = {"/": (200, page), "/narrow": (200, page + narrow), "/moved": (303, "", {"Location": "/"})}
    with serve(lambda request: pages.get(request.path, (404, page))) as site:
        Project.at(shop.root, site.url, "")
        screens = [Screen(address=one, names=[], actors=["visitor"]) for one in ("", "narrow", "gone", "moved")]
        shop.workspace.save(AppMap(screens=screens))
        shop.alone(lens="ui")
        assert (shop.standing["graded"], site.received) == (0, [])
        assert shop.alone(screens=True)[0] == "appraise"
    assert (shop.scores("accessibility"), shop.standing["ungraded"]) == ({"/": 3, "/narrow": 2}, ["/gone", "/moved"])
    assert "image-alt" in shop.found("accessibility")["/narrow"]["evidence"][0]


@pytest.fixture
def board_shop(shop, reported):
    shop.root = reported.root
    return shop


def test_the_screens_that_have_no_address_are_listed_too(board_shop):
    board_shop.alone(lens="ui")
    assert {"/", "/projects/new", "sign-in", "project: confirm deleting"} <= set(board_shop.units)


def test_a_requirement_is_graded_by_its_present_verdict_and_an_unverified_one_not_at_all(board_shop):
    board_shop.edit("requirements.md", "has no name", "has no title")
    board_shop.alone(lens="product")
    assert board_shop.scores("completion") == {"B-1": 3, "B-2": 3, "B-3": 1, "B-4": 3, "B-5": 3}
    assert board_shop.standing["ungraded"] == ["B-6", "B-7", "B-8"]


def test_a_test_is_graded_by_its_sabotage_while_it_is_as_proved_and_by_its_runs(board_shop):
    for number, second in enumerate(["verified evidence x", "unverified flaky x"]):
        marks = {"B-1": "verified evidence x", "B-2": second}
        board_shop.workspace.save(Snapshot(id=str(number), started=datetime.now(UTC), requirements=marks), str(number))
    board_shop.edit("e2e/test_b_5.py", "import pytest", "import pytest  # Edited")
    board_shop.write({"e2e/test_mine.py": "", "tests/a.spec.ts": "", "tests/conftest.py": ""}).alone(lens="tests")
    assert board_shop.scores("isolation") == {"e2e/test_b_1.py": 3, "e2e/test_b_2.py": 2}
    honesty = board_shop.found("honesty")
    assert (honesty["e2e/test_b_2.py"]["score"], "permitted actor" in honesty["e2e/test_b_2.py"]["evidence"][0]) == (
        5,
        True,
    )
    ungraded = [unit for unit in board_shop.standing["ungraded"] if "variant" not in unit]
    assert ungraded == ["e2e/test_b_3.py", "e2e/test_b_5.py", "e2e/test_mine.py", "tests/a.spec.ts"]
