"""What must hold before a repair is written."""

import subprocess

import pytest
from rig import Project

from surveyor.core.errors import InputError, RefusedError
from surveyor.core.repairs import Repair, Repairs
from surveyor.core.workspace import Workspace
from surveyor.tasks.heal import handwritten
from surveyor.tasks.heal.checkpoint import MAX_BACKUP_MB, Checkpoint
from surveyor.tasks.heal.edits import Misfit, applied, between
from surveyor.tasks.heal.proposal import PROPOSAL_FILE, basis_of, load_proposal, require_fresh, save_proposal, shown

TEST = 'def test_it(page):\r\n\tpage.get_by_label("Né").fill("Ada")\r\n\tassert page.title() == "Ada"\r\n'


@pytest.fixture
def checkout(tmp_path):
    (root := tmp_path / "shop").mkdir()
    (root / "test_it.py").write_bytes(TEST.encode())
    (tmp_path / ".gitignore").write_text("*.log\n")
    for step in (
        ["init", "-q"],
        ["add", "-A"],
        ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm."],
    ):
        subprocess.run(["git", *step], cwd=tmp_path, check=True)
    return root


def proposal_for(root, old, new, path="test_it.py"):
    after = TEST.replace(old, new)
    said = {"finding": "", "reason": "", "proof": "", "diff": shown({path: (TEST, after)})}
    repair = Repair(tests=["test_it.py::test_it"], edits=between(path, TEST, after), **said)
    return Repairs(repairs={"H-1": repair}, basis=basis_of(root, [path]))


def test_a_dirty_checkout_is_refused_unless_it_is_backed_up(checkout):
    (checkout / ".surveyor/runs/1").mkdir(parents=True)
    for harmless in (".surveyor/runs/1/run.json", PROPOSAL_FILE, "debug.log", "../beside.txt"):
        (checkout / harmless).write_text("")
    assert Checkpoint(Workspace(checkout), None).require() == []
    (checkout / "test_it.py").write_text("changed")
    (checkout / "new é.txt").write_text("new")
    with pytest.raises(RefusedError, match="2 uncommitted files"):
        Checkpoint(Workspace(checkout), None).require()
    backup = checkout / Checkpoint(Workspace(checkout), "HEAD").back_up()
    assert {file.name: file.read_text() for file in backup.iterdir()} == {"test_it.py": "changed", "new é.txt": "new"}
    assert Checkpoint(Workspace(checkout), "HEAD").require() == ["new é.txt", "test_it.py"]


def test_too_much_to_back_up_is_refused(checkout):
    with (checkout / "video.bin").open("wb") as sparse:
        sparse.truncate(MAX_BACKUP_MB * 2**20 + 1)
    with pytest.raises(RefusedError, match="over 200 MB"):
        Checkpoint(Workspace(checkout), "HEAD").back_up()


@pytest.mark.parametrize("ref", ["nowhere", "--output=x", ""])
def test_a_checkpoint_is_a_commit(checkout, ref):
    with pytest.raises(InputError, match="no commit called"):
        Checkpoint(Workspace(checkout), ref).require()


def test_without_git_nothing_is_applied(tmp_path):
    (tmp_path / "test_it.py").write_text(TEST)
    done = Project(tmp_path).surveyor("heal", "test_it.py", "--apply", "--checkpoint-ref", "HEAD", "--json")
    assert (done.status, done.code) == (3, "no_checkout")


def test_a_proposal_comes_back_from_its_file_and_goes_stale_with_what_it_edits(checkout):
    save_proposal(proposal := proposal_for(checkout, '"Né"', '"Name"'), checkout)
    assert load_proposal(checkout / PROPOSAL_FILE, checkout) == proposal
    require_fresh(proposal, checkout)
    handwritten.require_as_proposed(checkout, proposal)
    (checkout / "test_it.py").write_text(TEST + "# More\n")
    with pytest.raises(RefusedError, match="stale"):
        require_fresh(proposal, checkout)


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [('== "Ada"', '!= ""', "test_it.py"), ('fill("Ada")', 'fill("Bob")', "test_it.py"), ('"Né"', '"Name"', "../it.py")],
)
def test_a_reviewed_file_changes_nothing_but_locators_in_the_project(checkout, old, new, path):
    (checkout.parent / "it.py").write_bytes(TEST.encode())
    with pytest.raises(InputError, match="not as it was proposed"):
        handwritten.require_as_proposed(checkout, proposal_for(checkout, old, new, path))


def test_a_repair_with_which_its_test_does_not_pass_is_taken_back(checkout):
    broken = TEST.replace("(page)", "(no_such_fixture)").encode()
    (checkout / "test_it.py").write_bytes(broken)
    healing = handwritten.apply(checkout, proposal_for(checkout, '"Né"', '"Name"'), lambda _: None, lambda: "")
    assert (healing.written, healing.proposal.repairs, (checkout / "test_it.py").read_bytes()) == ([], {}, broken)
    assert [one.obstacle for one in healing.proposal.unrepaired] == ["unproved"]


def test_edits_fit_only_the_lines_that_they_were_made_for():
    before, after = "a\n'\u2028'\nb\nc", "a\n'\u2028'\nB\nc\nd"
    edits = between("f", before, after)
    assert applied(before, edits) == after
    with pytest.raises(Misfit):
        applied(after, edits)
    with pytest.raises(Misfit):
        applied(before, edits * 2)
