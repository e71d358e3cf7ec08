"""The replies of `surveyor continuous`."""

from ..core.impact import Impact, Loop
from ..core.words import counted, some_of
from ..core.workspace import Workspace
from ..flows.continuous import Terms, Turn
from ..flows.governing import require_granted
from ..flows.mission import Mission
from ..reports.continuous import headline_of
from ..tasks.impact import Checkout, record_coverage
from .output import Reply
from .running import call


def record(workspace: Workspace) -> Reply:
    mission, checkout = Mission(workspace.project), Checkout.of(workspace)
    require_granted(workspace, resets=bool(mission.config.target.reset))
    mission.require_access()
    with workspace.exclusive():
        coverage, left_out = record_coverage(checkout, mission.config, mission.progress("record"))
        workspace.save(coverage)
    lines = [
        f"warning {name} stopped early, and will be selected by every change. {why}" for name, why in left_out.items()
    ]
    files = f"lines of {counted(len(coverage.measured), 'file')}, " * bool(coverage.measured)
    lines.append(f"Recorded the {files}pages and requests of {counted(len(coverage.tests), 'test')}.")
    fields = {"tests": list(coverage.tests), "files": list(coverage.measured), "left_out": left_out}
    return Reply(f"git add .surveyor/{coverage.file}", fields, lines, int(bool(left_out)))


def changes(workspace: Workspace, base: str | None) -> Reply:
    terms = Terms.of(workspace, base)
    since = terms.checkout.now.fork_from(terms.base)
    found = since.changes_to(terms.checkout.now)
    lines = [
        *(f"{one.state:<8} {one.path}" for one in found),
        f"{counted(len(found), 'file')} since {since.commit[:12]}",
    ]
    return Reply(
        "surveyor continuous impact", {"base": since.commit, "changes": [one.model_dump() for one in found]}, lines
    )


def impact(workspace: Workspace, base: str | None) -> Reply:
    found = _turn(workspace, base).loop.impact
    return Reply("surveyor continuous gaps", found.model_dump() | {"features": found.features}, _impact_lines(found))


def gaps(workspace: Workspace, base: str | None) -> Reply:
    found = _turn(workspace, base).loop.impact
    lines = [*_gap_lines(found), f"{counted(len(found.gaps), 'gap')} in what this change touches"]
    return Reply("surveyor continuous propose", {"gaps": [gap.model_dump() for gap in found.gaps]}, lines)


def propose(workspace: Workspace, base: str | None, mode: int | None) -> Reply:
    (turn := _turn(workspace, base, mode)).propose()
    lines = [*_gap_lines(turn.loop.impact), *_step_lines(turn.loop)]
    return Reply("surveyor continuous pull-request", turn.loop.model_dump(), lines)


def pull_request(workspace: Workspace, base: str | None, into: str | None) -> Reply:
    (turn := _turn(workspace, base)).open_pull_request(into)
    (step,), loop = turn.loop.steps, turn.loop
    is_refused = step.state == "held" or (step.state == "skipped" and loop.mode < 3)
    return Reply("surveyor continuous check", loop.model_dump(), _step_lines(loop), 3 if is_refused else 0)


def check(workspace: Workspace, base: str | None, mode: int | None, into: str | None, *, offer: bool) -> Reply:
    (turn := _turn(workspace, base, mode)).whole(into=into, pull_request=offer)
    loop = turn.loop
    lines = [*_impact_lines(loop.impact), *_gap_lines(loop.impact), "", *_step_lines(loop)]
    verdicts = {one.id: one for one in workspace.named_run(loop.run).verdicts} if loop.run else {}
    lines += [f"{one.determination} {one.id}: {one.reason}" for one in filter(None, map(verdicts.get, loop.unmet))]
    lines += [f"warning As in the base, not verified: {some_of(loop.excused, 10)}"] * bool(loop.excused)
    lines.append(f"{headline_of(loop).capitalize()}. {loop.doubt}".strip())
    then = "surveyor web" if loop.run else "surveyor run" if loop.impact.ids else "surveyor continuous gaps"
    return Reply(then, loop.model_dump(), lines, int(loop.blocks))


def _turn(workspace: Workspace, base: str | None, mode: int | None = None) -> Turn:
    return Turn(Terms.of(workspace, base, mode), call)


def _impact_lines(found: Impact) -> list[str]:
    if found.everything:
        causes = {why.says: None for one in found.requirements for why in one.reasons if why.ground == "unknown"}
        return [*causes, f"All {found.suite} requirements are affected."]
    lines = [
        line
        for one in found.requirements
        for line in (f"{one.id}  {one.text}", *(f"  ↳ {why.says}" for why in one.reasons))
    ]
    features = f", in {some_of(found.features)}" * bool(found.features)
    return [*lines, f"{len(found.ids)} of {found.suite} requirements are affected{features}."]


def _gap_lines(found: Impact) -> list[str]:
    return [f"warning {gap.message} {gap.proposal}" for gap in found.gaps]


def _step_lines(loop: Loop) -> list[str]:
    lines = [f"Mode {loop.mode}. {' '.join(loop.lowered)}".strip()]
    lines += [f"{step.state:<8} {step.name:<13} {step.says}" for step in loop.steps]
    return lines + [loop.pull_request] * bool(loop.pull_request)
