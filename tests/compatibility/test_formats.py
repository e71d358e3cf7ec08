"""What release 0.1 stored must open whole, and what a later release stores must be refused."""

import json
import re
from dataclasses import asdict
from importlib import import_module
from pkgutil import walk_packages

import pytest
import yaml
from apps.board import FaultyBoard, FaultySite
from governing import refused
from pydantic_core import to_jsonable_python
from released import FOLDER, PLAN, REQUEST, RUN
from rig import PASSWORD

from surveyor import core
from surveyor.core import journal
from surveyor.core.acts import load_act
from surveyor.core.assessments.ledger import Ledger
from surveyor.core.assessments.standing import standing_of
from surveyor.core.charters import Charters
from surveyor.core.config import load_config
from surveyor.core.decisions import load_decisions
from surveyor.core.generated import GeneratedFiles
from surveyor.core.governance.audit import Trails
from surveyor.core.governance.policy import load_policy
from surveyor.core.governance.requests import Requests
from surveyor.core.ideas import Ideas
from surveyor.core.lessons import load_learned
from surveyor.core.proposals import Spending
from surveyor.core.record import Stored
from surveyor.core.rulings import load_rulings
from surveyor.core.triage import load_triage
from surveyor.core.usecases import load_declarations
from surveyor.interfaces.demo.web import serving
from surveyor.sandbox.spec import load_sandbox
from surveyor.sensors.deployment import require_saved_sessions
from surveyor.sensors.support.receipts import Receipts
from surveyor.sensors.support.sessions import SavedSession
from surveyor.sensors.support.settings import Settings
from surveyor.tasks.heal.proposal import load_proposal, save_proposal
from surveyor.tasks.report import write_report
from surveyor.tasks.review import current_review

KEPT = FOLDER / "workspace"
FILES = sorted(
    path.relative_to(KEPT).as_posix()
    for path in KEPT.rglob("*.*")
    if path.suffix in (".json", ".jsonl", ".yaml") and "e2e" not in path.relative_to(KEPT).parts
)


def kinds_of(base):
    return [kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))]


for _module in walk_packages(core.__path__, "surveyor.core."):
    if ".formats" not in _module.name:
        import_module(_module.name)
STORED = {kind.file: kind for kind in kinds_of(Stored) if getattr(kind, "file", "").endswith(".json")}


def settings(workspace):
    return Settings.read(workspace.project / "surveyor.yaml")


def receipt_in(workspace, path):
    return asdict(next(one for one in Receipts(settings(workspace)).all() if path.name.startswith(one.id)))


READERS = {
    "surveyor.yaml": lambda it, _: load_config(it.project),
    "surveyor.policy.yaml": lambda it, _: load_policy(it.project),
    "usecases.yaml": lambda it, _: load_declarations(it.project),
    "sandboxes/*": lambda it, path: load_sandbox(it.project, path.stem),
    "decisions.yaml": lambda it, _: load_decisions(it.project),
    "learned.yaml": lambda it, _: load_learned(it.project),
    "repairs.yaml": lambda it, path: load_proposal(path, it.project),
    "rulings.yaml": lambda it, _: load_rulings(it.project),
    "triage.yaml": lambda it, _: load_triage(it.project),
    "charters/*": lambda it, path: Charters(it).load(path.stem),
    "ideas/*": lambda it, path: Ideas(it).load(path.stem),
    "journal/*": journal.entry_in,
    "audit/*": lambda it, path: Trails(it).read(path.stem).events,
    "plans/*": lambda it, path: dict(act := load_act(it, path.stem), token=act.token),
    "asking.json": lambda it, path: Requests(it).load(path.parent.name),
    "decision.json": lambda it, path: Requests(it).load(path.parent.name).decision,
    "ledger.jsonl": lambda it, path: Ledger.read(it, path.parent.name).entries,
    "figures.json": lambda it, path: standing_of(Ledger.read(it, path.parent.name).played()),
    "receipts/*.json": receipt_in,
    "settled/*": receipt_in,
    "sessions/*": lambda it, path: SavedSession(settings(it), path.stem).load(),
    "spending/*": lambda _, path: Spending.model_validate_json(path.read_bytes()),
}
NEVER_READ = ("figures.json", "spending/")
BY_COMMAND = {"receipts/": ["receipts"], "asking.json": ["requests"], "ideas/": ["ideas", "--only", "B-6"]}


def read(project, name):
    path = project.root / name
    if reader := next((reader for pattern, reader in READERS.items() if path.match(pattern)), None):
        return reader(project.workspace, path)
    if kind := STORED.get(f"{path.parent.name}/{{}}.json"):
        return project.workspace.load(kind, path.stem)
    return project.workspace.load(STORED[path.name], path.parent.name if "runs" in path.parts[-3] else None)


def written(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in text.splitlines()]
    return json.loads(text) if path.suffix == ".json" else yaml.safe_load(text)


def lost(stored, loaded, place=""):
    """The places at which a stored value is not there, or not the same, once it has been read."""
    if isinstance(stored, dict) and isinstance(loaded, dict):
        return [
            one for key in stored.keys() - {"version"} for one in lost(stored[key], loaded.get(key), f"{place}.{key}")
        ]
    if isinstance(stored, list) and isinstance(loaded, list) and len(stored) == len(loaded):
        return [one for pair in zip(stored, loaded, strict=True) for one in lost(*pair, f"{place}[]")]
    spellings = (loaded, str(loaded).replace("Z", "+00:00"), {"true": True, "false": False}.get(str(loaded), loaded))
    return [place] * (stored not in spellings)


def test_every_file_opens_and_loses_nothing(released):
    losses = {name: lost(written(released.root / name), to_jsonable_python(read(released, name))) for name in FILES}
    assert {name: places for name, places in losses.items() if places} == {}


def test_every_kind_of_record_has_a_sample_and_every_file_a_version():
    assert [file for file in STORED if not any(KEPT.rglob(file.format("*")))] == []
    unversioned = [name for name in FILES if not re.search(r'\bversion"?: ?\d', (KEPT / name).read_text("utf-8"))]
    assert unversioned == [f".surveyor/requests/{REQUEST}/decision.json"]  # Its folder has that of asking.json.


def test_its_verdicts_and_proofs_still_stand(released):
    assert all(stage["done"] for stage in released.ask("status").fields["stages"])
    assert released.ask("trace").fields["summary"]["verified"] == 5
    aside = ("fresh", "evidence")  # The run has aged, and its evidence was left out.
    checks = {check["name"]: check for check in released.ask("gate").fields["checks"] if check["name"] not in aside}
    assert {name: check["ids"] for name, check in checks.items() if not check["held"]} == {
        "failed": ["B-3"],
        "verified": ["B-3", "B-7", "B-8"],
        "high_risk": ["B-3"],
        "findings": ["variant-project-after-revocation"],
    }
    assert released.ask("audit", "--check").fields == {"checked": 5, "damaged": {}, "unfinished": []}
    assert released.ask("scorecard").fields["damaged"] == []
    assert [one["act"] for one in released.ask("receipts").fields["in_doubt"]] != []


def test_its_last_run_is_reported_and_shown_in_the_console(released):
    workspace, config = released.workspace, load_config(released.root)
    report = write_report(workspace, config, current_review(workspace, config), workspace.named_run(RUN))
    assert "5 verified, 1 failed, 2 unverified" in (released.root / report.markdown).read_text(encoding="utf-8")
    assert released.ask("web", "--export", "site").fields["damaged"] == []


@pytest.mark.sweep
def test_its_suite_runs_as_it_was_proved(released):
    with serving(FaultyBoard(PASSWORD), FaultySite) as url:
        released.edit("surveyor.yaml", load_config(released.root).target.url.rstrip("/"), url)
        verdicts = {name: one.determination for name, one in released.run("B-1", "B-3", "B-5").items()}
    assert verdicts == {"B-1": "verified", "B-3": "failed", "B-5": "verified"}


def make_newer(path):
    newer, count = re.subn(r'(\bversion"?: ?)\d+', r"\g<1>99", path.read_text(encoding="utf-8"))
    assert count
    path.write_text(newer, encoding="utf-8")


def test_every_format_of_a_newer_release_is_refused_with_advice_and_left_as_it_is(released):
    unread = (*NEVER_READ, "decision.json", "settled/", "sessions/")
    samples = {re.sub(r"\d{8}T[\w.-]+", "", name): name for name in FILES}.values()
    for name in (name for name in samples if not any(part in name for part in unread)):
        path, command = released.root / name, next((words for part, words in BY_COMMAND.items() if part in name), None)
        before, record = path.read_bytes(), read(released, name)
        make_newer(path)
        newer = path.read_bytes()
        if "ideas/" in name:  # As the release that wrote it would have noted it, so that it passes for no edit.
            GeneratedFiles(released.workspace).sync({name: newer.decode()}, lambda _: False)
        with refused("record_too_new") as caught:
            released.ask(*command) if command else read(released, name)
        assert (path.stem in caught.value.message, "Upgrade" in caught.value.message) == (True, True), name
        if isinstance(record, Stored):
            with refused("record_too_new"):
                if path.suffix == ".yaml":
                    save_proposal(record, released.root)
                else:
                    own = path.stem if "{}" in record.file else path.parent.name if "/runs/" in name else None
                    released.workspace.save(record, own)
        assert path.read_bytes() == newer
        path.write_bytes(before)


def test_so_are_a_saved_session_an_export_and_a_run_in_the_store(released, tmp_path):
    released.configure(actors={"sam": {"username": "sam", "sign_in": "saved"}})
    require_saved_sessions(load_config(released.root))
    make_newer(released.root / ".surveyor/sessions/sam.json")
    with refused("record_too_new"):
        require_saved_sessions(load_config(released.root))
    released.configure(team={"name": "shop", "store": {"url": str(tmp_path / "store")}})
    for path in (released.root / "site/bundle.json", tmp_path / "store/runs/shop" / PLAN):
        path.parent.mkdir(parents=True)
        path.write_text('{"version": 99, "files": {}}')
    for command in (["web", "--export", "site"], ["store", "pull"]):
        with refused("record_too_new"):
            released.ask(*command)
