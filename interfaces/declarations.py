"""`surveyor usecases`: what is declared, what would be run, and accepting a change to an invariant."""

from ..core import journal
from ..core.appmap import AppMap
from ..core.config import load_config
from ..core.errors import InputError
from ..core.invariants import Protected
from ..core.knowledge import Knowledge
from ..core.usecases import load_declarations
from ..core.words import counted
from ..core.workspace import Workspace
from ..tasks.bdd import write_scenarios
from ..tasks.review import requirement_files, review
from ..tasks.review.claims import read_claims
from ..tasks.run.protection import accepting
from .output import Reply
from .project import MAX_NOTE


def show(workspace: Workspace) -> Reply:
    config, declared = load_config(workspace.project), load_declarations(workspace.project)
    app, knowledge = workspace.load(AppMap), workspace.load(Knowledge) or Knowledge()
    reviewed = review(requirement_files(config.requirements, workspace.project), workspace.project)
    written = app and write_scenarios(reviewed, knowledge, app, config.actors, declared, reader=read_claims)
    every = written.scenarios if written else []
    scenarios = [scenario for scenario in every if scenario.origin != "requirement"]
    changes = (workspace.load(Protected) or Protected()).changes(declared)
    lines = []
    for scenario in scenarios:
        lines.append(f"{'warning' if scenario.gap else 'ok':<7} {scenario.requirement}  {scenario.text}")
        details = [f"↳ {scenario.gap.reason}"] if scenario.gap else [f"{s.role:<7} {s.text}" for s in scenario.steps]
        lines += [f"{'':<7} {detail}" for detail in details]
    lines += [f"error   The protected invariant {name} {change}." for name, change in changes.items()]
    counts = f"{counted(len(declared.use_cases), 'use case')}, {counted(len(declared.invariants), 'invariant')}"
    lines.append(counts if app else f"{counts}; their steps are known once the application has been explored")
    fields = {
        "use_cases": declared.ids,
        "invariants": [invariant.id for invariant in declared.invariants],
        "scenarios": [
            {"id": s.requirement, "steps": [step.text for step in s.steps], "gap": s.gap and s.gap.model_dump()}
            for s in scenarios
        ],
        "changed": changes,
    }
    return Reply(next(map(accepting, changes), "surveyor verify"), fields, lines, int(bool(changes)))


def accept(workspace: Workspace, name: str, reason: str) -> Reply:
    load_config(workspace.project)
    if not 0 < len(reason := reason.strip()) <= MAX_NOTE or reason == "WHY":
        raise InputError("bad_usage", "Say why, with --reason.", then="surveyor usecases --help")
    with workspace.exclusive():
        declared, protected = load_declarations(workspace.project), workspace.load(Protected) or Protected()
        if not (change := protected.changes(declared).get(name)):
            raise InputError("bad_usage", f"No protected invariant {name} has changed.", then="surveyor usecases")
        workspace.save(protected.accepting(name, declared, reason))
        journal.append(workspace, "command", f"accepted that the invariant {name} {change}: {reason}")
    return Reply("surveyor verify", {"accepted": name}, [f"Accepted that {name} {change}."])
