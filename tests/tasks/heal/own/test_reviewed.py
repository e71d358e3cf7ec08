"""A reviewed proposal is anybody's text."""

from types import SimpleNamespace

import pytest

from surveyor.core.appmap import AppMap, Entity, Form, Listing
from surveyor.core.errors import InputError
from surveyor.core.generated import GeneratedFiles
from surveyor.core.moves import Move, Realization, Target
from surveyor.core.repairs import Repair, Repairs
from surveyor.core.workspace import Workspace
from surveyor.tasks.automate.page_objects import locator, page_files
from surveyor.tasks.heal.edits import between
from surveyor.tasks.heal.own.bench import Bench, Means
from surveyor.tasks.heal.own.healing import _checked, _diff

PAGE, TEST = "e2e/pages/bill.py", "e2e/test_b_1.py"


def clicks(name):
    return [Move(do="click", target=Target(by="role", value="button", name=name, words=name))]


@pytest.fixture
def bench(tmp_path):
    form = Form(name="new", reach=[], fields=[], submit=clicks("Save"))
    listing = Listing(reach=clicks("Bills"), rows="li", title="Bills", fields=[])
    bill = Entity(name="bill", makers=[], create=form, listing=listing, delete=Realization(moves=clicks("Delete")))
    app, workspace = AppMap(entities=[bill]), Workspace(tmp_path)
    test = 'def test_it(page):\n    page.get_by_role("button", name="Delete").click()\n'
    GeneratedFiles(workspace).sync(page_files(app) | {TEST: test}, lambda _: False)
    return Bench(SimpleNamespace(app=app, workspace=workspace), Means(None, page_files, locator), [])


def proposal(bench, part, edit=None, **fields):
    if edit:
        path, old, new = edit
        assert old in bench.text(path)
        fields["edits"] = between(path, bench.text(path), bench.text(path).replace(old, new))
    repair = Repair(tests=[], finding="", reason="", proof="", part=part, **fields)
    repair.diff = repair.diff or _diff(bench, repair)
    return Repairs(repairs={"H-1": repair})


REMOVE = {"entities.0.delete": Realization(moves=clicks("Remove")).model_dump(mode="json")}


@pytest.mark.parametrize(
    "repair", [{"part": "bill: delete", "ways": REMOVE}, {"part": PAGE, "edit": (PAGE, '"Delete"', '"Remove"')}]
)
def test_it_may_change_its_part_or_a_locator_in_a_page_object(bench, repair):
    assert 'name="Remove"' in bench.files(_checked(proposal(bench, **repair), bench))[PAGE]


@pytest.mark.parametrize(
    "repair",
    [
        pytest.param({"part": "bill: create", "ways": REMOVE}, id="another part"),
        pytest.param({"part": "bill: delete", "ways": REMOVE, "diff": "harmless"}, id="another diff"),
        pytest.param({"part": "bill: delete", "edit": (PAGE, '"Delete"', '"Remove"')}, id="another file"),
        pytest.param({"part": TEST, "edit": (TEST, '"Delete"', '"Remove"')}, id="a test"),
        pytest.param({"part": PAGE, "edit": (PAGE, "self.tab.click", "print")}, id="more than a locator"),
    ],
)
def test_it_may_change_nothing_else(bench, repair):
    with pytest.raises(InputError, match="H-1 is not as it was proposed"):
        _checked(proposal(bench, **repair), bench)
