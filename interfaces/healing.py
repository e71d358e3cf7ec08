"""`surveyor heal` and `surveyor decide`."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast

from ..core import journal
from ..core.appmap import AppMap
from ..core.assets import Assets
from ..core.errors import InputError
from ..core.repairs import Healing, Repairs
from ..core.rulings import Ruling, load_rulings, save_rulings
from ..core.scenarios import Scenarios
from ..core.workspace import Workspace
from ..flows.mission import LOG, Mission
from ..tasks.heal import handwritten
from ..tasks.heal.checkpoint import Checkpoint
from ..tasks.heal.proposal import PROPOSAL_FILE, load_proposal, require_fresh, save_proposal
from .output import Reply
from .running import flowing


def heal(workspace: Workspace, paths: Sequence[Path], apply: bool, checkpoint_ref: str | None, **options: Any) -> Reply:
    """Bad input is refused before Prefect, or the application, is started for it."""
    project = workspace.project.resolve()
    files = [path.resolve() for path in paths if path.suffix in (".yaml", ".yml")]
    if (files or checkpoint_ref is not None) and not apply:
        raise InputError("bad_usage", "A proposal, and --checkpoint-ref, go with --apply.", then="surveyor heal --help")
    if files and len(paths) > 1:
        raise InputError("bad_usage", "Give one proposal, or tests, and not both.", then="surveyor heal --help")
    if reviewed := load_proposal(files[0], project) if files else None:
        require_fresh(reviewed, project)
    if checkpoint := Checkpoint(Workspace(project), checkpoint_ref) if apply else None:
        checkpoint.require()
    if not paths or (reviewed and reviewed.run):
        healing = _own(project, apply, files[0] if files else None, checkpoint_ref, options)
        return _reply(healing, again="surveyor heal", check="surveyor run")
    if options["url"] or options["budget"]:
        message = "--url and --budget are for Surveyor's own suite. Hand-written tests run as they are configured."
        raise InputError("bad_usage", message, then="surveyor heal --help")
    healing = _handwritten(Workspace(project), paths, reviewed, checkpoint, options["headed"])
    return _reply(healing, again=shlex.join(["surveyor", "heal", *map(str, paths)]), check="git diff")


def _own(project: Path, apply: bool, proposal: Path | None, ref: str | None, options: dict[str, Any]) -> Healing:
    mission = Mission(project, **options)
    mission.require_access()
    for kind in (Assets, Scenarios, AppMap):
        mission.workspace.require(kind)
    with flowing(mission, "heal", live=True) as outcome:
        from ..flows.healing import run_heal

        healing = cast(Healing, run_heal(str(project), apply, proposal and str(proposal), ref, **options))
        outcome.append(healing.summary)
    return healing


def _handwritten(
    workspace: Workspace, paths: Sequence[Path], reviewed: Repairs | None, checkpoint: Checkpoint | None, headed: bool
) -> Healing:
    project = workspace.project

    def progress(line: str) -> None:
        LOG.debug("heal: %s", line)

    with workspace.exclusive():
        if proposal := reviewed:
            handwritten.require_as_proposed(project, proposal)
        else:
            proposal = handwritten.propose(project, [path.resolve() for path in paths], progress, headed=headed)
            save_proposal(proposal, project)
        healing = (
            handwritten.apply(project, proposal, progress, checkpoint.back_up)
            if checkpoint
            else Healing(proposal=proposal)
        )
        journal.append(workspace, "command", f"heal: {healing.summary}")
    return healing


def _reply(healing: Healing, *, again: str, check: str) -> Reply:
    proposal = healing.proposal
    shown = {"tests", "finding", "reason", "proof", "diff"}
    fields = {
        "repairs": [{"id": name} | repair.model_dump(include=shown) for name, repair in proposal.repairs.items()],
        **proposal.model_dump(include={"unrepaired", "questions", "left_alone"}),
        "applied": len(proposal.repairs) * bool(healing.written),
        "written": healing.written,
        "backup": healing.backup or None,
        "proposal": PROPOSAL_FILE,
    }
    if proposal.repairs and not healing.written:
        following = f"surveyor heal --apply {PROPOSAL_FILE}"
    elif proposal.questions:
        following = f"surveyor decide {proposal.questions[0].id} {'|'.join(proposal.questions[0].choices)}"
    else:
        following = check if healing.written or proposal.run else again
    return Reply(following, fields, list(_lines(healing)), int(bool(proposal.unrepaired)))


def _lines(healing: Healing) -> Iterator[str]:
    proposal = healing.proposal
    for name, repair in proposal.repairs.items():
        yield f"{'done' if healing.written else 'proposed'} {name}  {repair.finding}"
        yield from (f"    {said}" for said in (repair.reason, repair.proof))
        yield from [*textwrap.indent(repair.diff, "    ").splitlines(), ""]
    for one in proposal.left_alone:
        yield f"{one.change} {one.test}"
        yield f"    Left as it is. {' '.join(one.because)}"
    for one in proposal.unrepaired:
        yield f"warning {one.test} ({one.obstacle})"
        yield f"    {one.reason}"
    for question in proposal.questions:
        yield from ["", f"{question.id}  {question.requirement}, {question.case.replace('_', ' ')}: {question.text}"]
        yield from (f"    {answer}: {meaning}" for answer, meaning in question.choices.items())
    if healing.backup:
        yield f"Uncommitted files were backed up to {healing.backup}"
    yield healing.summary


def decide(workspace: Workspace, name: str, answer: str, reason: str) -> Reply:
    project = workspace.project
    path, rulings = project / PROPOSAL_FILE, load_rulings(project)
    asked = {one.id.lower(): one for one in (load_proposal(path, project).questions if path.exists() else [])}
    if not (question := asked.get(name.lower())):
        open_ones = f"Its questions are {', '.join(one.id for one in asked.values())}." if asked else "It asked none."
        raise InputError("unknown_question", f"The last `heal` asked no {name}. {open_ones}", then="surveyor heal")
    if (answer := answer.strip().lower()) not in question.choices:
        message = f"The answer to {question.id} is one of: {', '.join(question.choices)}."
        raise InputError("bad_usage", message, then="surveyor decide --help")
    meaning = question.choices[answer]
    known = question.model_dump(include={"requirement", "case"})
    ruling = Ruling(**known, question=question.text, answer=answer, meaning=meaning, reason=" ".join(reason.split()))
    with workspace.exclusive():
        rulings.rulings[question.id] = ruling
        save_rulings(rulings, project)
        journal.append(workspace, "command", f"decide {question.id} on {question.requirement}: {meaning}")
    following = "surveyor run" if answer in ("defect", "intent") else "surveyor heal"
    return Reply(
        following, {"question": question.id} | ruling.model_dump(exclude={"question"}), [f"Recorded: {meaning}."]
    )
