"""`surveyor explain`: one requirement, from the records alone."""

import shlex
from collections.abc import Iterator

from ..core.appmap import AppMap
from ..core.config import Config, load_config
from ..core.explanation import Explanation
from ..core.knowledge import Knowledge
from ..core.requirements import Review
from ..core.scenarios import Scenarios
from ..core.workspace import Workspace
from ..reports.advice import advice_for
from ..tasks import vet
from ..tasks.bdd import Probing, write_scenarios
from ..tasks.engine.steps import read_written
from ..tasks.ingest import load_contracts
from ..tasks.review import current_review
from ..tasks.review.claims import read_claims
from .output import Reply


def explanation(workspace: Workspace, name: str) -> Explanation:
    config = load_config(workspace.project)
    reviewed, app = current_review(workspace, config), workspace.load(AppMap)
    requirement = reviewed.named(name)
    scenarios = scenarios_now(workspace, config, reviewed, app).scenarios if app else []
    return vet.explain(workspace, requirement, next((one for one in scenarios if one.requirement == name), None))


def explain(workspace: Workspace, name: str) -> Reply:
    told = explanation(workspace, name)
    lines = [f"{told.id}  {told.text}", f"  at {told.source}"]
    for heading, section in _SECTIONS.items():
        if body := [f"  {line}" for line in section(told)]:
            lines += ["", heading, *body]
    return Reply(_next(told), told.model_dump(mode="json"), lines)


def scenarios_now(workspace: Workspace, config: Config, reviewed: Review, app: AppMap) -> Scenarios:
    """What the bdd stage would make of the requirements and the feature files as they stand. Nothing is stored."""
    written = read_written(workspace, [requirement.id for requirement in reviewed.requirements])
    knowledge, avoid = workspace.load(Knowledge) or Knowledge(), config.target.avoid
    probing = Probing(config, load_contracts(config, live=False))
    return write_scenarios(
        reviewed, knowledge, app, config.actors, written=written, reader=read_claims, avoid=avoid, probing=probing
    )


def _next(told: Explanation) -> str:
    if not (told.last and told.last.current):
        return f"surveyor verify --only {shlex.quote(told.id)}"
    advice = advice_for(told.last.verdict)
    if advice and not advice.command.startswith("surveyor explain"):
        return advice.command
    return f"surveyor {'verify' if advice else 'run'} --only {shlex.quote(told.id)}"


def _claims(told: Explanation) -> Iterator[str]:
    for claim in told.claims:
        slots = {"actor": claim.actor} | claim.slots
        yield f"“{claim.words}”"
        yield f"    {claim.mood} {claim.kind}" + "".join(f", {key}: {words}" for key, words in slots.items() if words)
    if not told.claims:
        yield "None could be read."
    if told.read_as:
        yield f"By its words alone, it was taken to mean “{told.read_as}”"


def _leftover(told: Explanation) -> Iterator[str]:
    yield from (f"“{words}”" for words in told.leftover)
    if not told.leftover:
        yield "None."


def _review(told: Explanation) -> Iterator[str]:
    return (f"{one.message} [{one.rule}]" for one in told.findings if one.stands or one.rule == "motive")


def _path(told: Explanation) -> Iterator[str]:
    if told.written:
        by = "Proposed, and not yet approved," if told.written.proposed else "Written by a person"
        yield f"{by} at {', '.join(map(str, told.written.sources))}"
    for step in told.path:
        yield f"{step.number:>2} {step.role:<8} {step.text}"
        yield from (f"{'':<14}{action.do}: {' → '.join(action.how)}" for action in step.actions if action.how)
    if told.gap:
        yield f"None ({told.gap.basis}). {told.gap.reason}"
    elif not told.explored:
        yield "None yet: the application has not been explored."


def _checks(told: Explanation) -> Iterator[str]:
    for check in told.checks:
        yield f"{check.step:>2} {check.text}"
        yield f"     {'went' if check.seen_to_fail else 'has yet to go'} red when {check.sabotage or 'it is sabotaged'}"


def _proof(told: Explanation) -> Iterator[str]:
    if proof := told.proof:
        yield f"{proof.state if proof.current else f'Out of date (was {proof.state})'}: {proof.test}"
        yield from filter(None, [proof.reason])
        yield from (f"Healed by {one.repair}, after run {one.run}: {one.change}" for one in proof.adaptations)
    else:
        yield "None: no test has been tried."


def _verdict(told: Explanation) -> Iterator[str]:
    if not (last := told.last):
        yield "None: no run has covered it."
        return
    verdict = f"{last.verdict.determination} ({last.verdict.basis})"
    yield f"{verdict if last.current else f'Out of date (was {verdict})'}: {last.verdict.reason}"
    yield from [f"{last.verdict.change}: {' '.join(last.verdict.because)}"] * bool(last.verdict.because)
    yield f"{last.started:%Y-%m-%d %H:%M} UTC, at {last.url}, in .surveyor/runs/{last.run}"
    if last.current and (advice := advice_for(last.verdict)):
        yield advice.advice


def _proposal(told: Explanation) -> Iterator[str]:
    if told.proposal:
        yield told.proposal.reason


def _ways(told: Explanation) -> Iterator[str]:
    for number, way in enumerate(told.ways_on, 1):
        yield f"{number}. {way.name.capitalize()}. {way.advice}"
        yield f"     {way.command}"


_SECTIONS = {
    "Out of date": lambda told: told.stale,
    "Claims": _claims,
    "Words left over": _leftover,
    "Review": _review,
    "Path": _path,
    "Checks": _checks,
    "Proof": _proof,
    "Last verdict": _verdict,
    "Model": _proposal,
    "Ways on": _ways,
}
