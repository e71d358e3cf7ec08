"""`surveyor assess` as MCP tools. Each that writes is the command itself, under the policy."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from pydantic import Field

from ...core.assessments.deltas import Argument, Delta, Grade, Listing, Severity
from ...core.assessments.events import Choice, Passes
from ...core.assessments.texts import Prose, Remark
from ...core.governance.actions import Intent
from ...core.record import Record
from ...core.workspace import Workspace
from ...tasks.assess.book import open_ledger
from .. import assessing
from .orders import Name
from .outcomes import ACTS, READS, WAIT_S, Outcome, Wait

Which = Annotated[Name | None, Field(description="The assessment. Without it, the open one last touched.")]
More = Annotated[bool, Field(description="More is to come, so the phase stays owed.")]
LensName = Annotated[Name | None, Field(description="ui, architecture, product, tests, copy, docs or security.")]
Rubric = Annotated[Name | None, Field(description="In place of a lens: the path of the project's own.")]
Carry = Callable[[Intent, int, Context], Awaitable[Outcome]]


def add_assessing(server: MCPServer, workspace: Workspace, carry: Carry) -> None:
    reads, acts = server.tool(annotations=READS), server.tool(annotations=ACTS)

    async def do(command: str, context: Context, wait: int = WAIT_S, **arguments: object) -> Outcome:
        if arguments["name"] is None and not (arguments.get("lens") or arguments.get("rubric")):
            # Now, or an approval would hold for whichever assessment is touched last by then.
            arguments["name"] = open_ledger(workspace, None, or_closed=command == "apply").name
        return await carry(Intent.of(f"assess {command}", arguments), wait, context)

    @reads
    def assess_list() -> dict[str, Any]:
        """The assessments: reviews in several passes, which cannot stop while a unit is ungraded."""
        return assessing.listing(workspace).document

    @reads
    def assess_status(name: Which = None) -> dict[str, Any]:
        """The lens with its dimensions and rungs, the phase that is owed, and the units that are ungraded."""
        return assessing.status(workspace, name).document

    @reads
    def assess_report(name: Which = None) -> dict[str, Any]:
        """Every unit, finding and pass."""
        return {key: value for key, value in assessing.report(workspace, name).document.items() if key != "markdown"}

    @acts
    async def assess_start(
        name: Name, context: Context, lens: LensName = None, rubric: Rubric = None,
        min_passes: Passes | None = None, max_passes: Passes | None = None,
    ) -> Outcome:  # fmt: skip
        """Open an assessment. Then: predict, survey, appraise, deliberate, revise, judge, decide."""
        return await do(
            "start", context, name=name, lens=lens, rubric=rubric, min_passes=min_passes, max_passes=max_passes
        )

    @acts
    async def assess_run(
        context: Context, name: Which = None, lens: LensName = None, rubric: Rubric = None,
        screens: bool = False, wait: Wait = WAIT_S,
    ) -> Outcome:  # fmt: skip
        """Have Surveyor list, measure and judge, until a phase needs you. A lens starts one; `screens` opens each."""
        return await do("run", context, wait, name=name, lens=lens, rubric=rubric, screens=screens)

    @acts
    async def assess_predict(
        churn: Annotated[float, Field(ge=0)], context: Context, name: Which = None, note: Remark = ""
    ) -> Outcome:
        """Begin a pass: say how many deltas for each finding you expect of it."""
        return await do("predict", context, name=name, churn=churn, note=note)

    @acts
    async def assess_survey(units: list[Listing], context: Context, name: Which = None, more: More = False) -> Outcome:
        """List all the units, in the first pass. Each must be graded before a stop."""
        return await do("survey", context, name=name, given=_json(units), more=more)

    @acts
    async def assess_appraise(
        findings: list[Grade], context: Context, name: Which = None, more: More = False
    ) -> Outcome:
        """Grade units that you have looked at, in the first pass. A sound one gets a note."""
        return await do("appraise", context, name=name, given=_json(findings), more=more)

    @acts
    async def assess_deliberate(
        context: Context, voices: list[Argument] | None = None, name: Which = None,
        skip: Annotated[Prose | None, Field(description="In place of voices: why none argues.")] = None,
    ) -> Outcome:  # fmt: skip
        """Argue as dreamer (what is missing?), builder (can it be acted on?), empath (does it matter?) and skeptic."""
        return await do(
            "deliberate", context, name=name, skip=skip, given=_json(voices or []) if voices or not skip else None
        )

    @acts
    async def assess_revise(deltas: list[Delta], context: Context, name: Which = None, more: More = False) -> Outcome:
        """Change findings and units, as a whole batch or not at all. An empty list changes nothing."""
        return await do("revise", context, name=name, given=_json(deltas), more=more)

    @acts
    async def assess_judge(context: Context, name: Which = None) -> Outcome:
        """Have the pass measured, and get the advice."""
        return await do("judge", context, name=name)

    @acts
    async def assess_decide(choice: Choice, context: Context, name: Which = None, reason: Remark = "") -> Outcome:
        """Stop or continue. Going against the advice takes a reason, and nothing stops it while a unit is ungraded."""
        return await do("decide", context, name=name, stop=choice == "stop", go_on=choice != "stop", reason=reason)

    @acts
    async def assess_abort(reason: Prose, context: Context, name: Which = None) -> Outcome:
        """Give up. The report names what was never graded."""
        return await do("abort", context, name=name, reason=reason)

    @acts
    async def assess_apply(
        context: Context, name: Which = None, severity: Severity = "could", dry_run: bool = False
    ) -> Outcome:
        """Write the open findings, down to that severity, as a plan. It changes no source."""
        if dry_run:  # It only reads, so there is nothing to ask for.
            result = assessing.apply(workspace, name, severity, dry_run=True).document
            return Outcome(request="", state="done", next="Read the result.", status=0, result=result)
        return await do("apply", context, name=name, severity=severity)


def _json(items: Sequence[Record]) -> str:
    return json.dumps([item.model_dump(exclude_defaults=True) for item in items], ensure_ascii=False)
