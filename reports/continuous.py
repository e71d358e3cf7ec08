"""A turn of the continuous loop as Markdown, and as the annotations of a job."""

from collections.abc import Iterator
from typing import NamedTuple

from ..core.assets import VerificationAsset
from ..core.impact import Loop
from ..core.requirements import Review
from ..core.results import Run
from .markdown import MAX_CHARACTERS
from .rendering import render

_HEADLINES = {
    "passed": "what this change touches is verified",
    "failed": "what this change touches is not verified",
    "unchecked": "this change has not been checked",
    "advised": "advice only, and nothing was run",
    "unaffected": "no test is affected, and nothing was run",
}


def headline_of(loop: Loop) -> str:
    is_partial = loop.excused or any(gap.kind != "unknown" for gap in loop.impact.gaps)
    if loop.outcome == "passed" and is_partial:
        return "nothing new has failed, but not all of this change is verified"
    return _HEADLINES[loop.outcome]


def loop_markdown(loop: Loop, run: Run | None) -> str:
    """Cut until it fits into a comment. What stands in the way comes first."""
    verdicts = {one.id: one for one in run.verdicts} if run else {}
    rows = sorted(loop.impact.requirements, key=lambda one: one.id not in loop.unmet)
    values = {"turn": loop, "headline": headline_of(loop), "verdicts": verdicts, "rows": rows}
    texts = (render("loop.md.jinja", most=most, **values) for most in (100, 20, 3))
    return next((text for text in texts if len(text) <= MAX_CHARACTERS), f"# Surveyor: {headline_of(loop)}\n")


def proposal_markdown(assets: list[VerificationAsset], review: Review) -> str:
    return render("proposal.md.jinja", assets=assets, texts={one.id: one.text[:500] for one in review.requirements})


class Annotation(NamedTuple):
    level: str
    title: str
    message: str
    path: str = ""
    line: int = 0

    def __str__(self) -> str:
        """As a workflow command, in which no text can end a property or start a further command."""
        named = {"file": self.path, "line": str(self.line or ""), "title": self.title}
        properties = (
            f"{key}={_escaped(text).replace(':', '%3A').replace(',', '%2C')}" for key, text in named.items() if text
        )
        return f"::{self.level} {','.join(properties)}::{_escaped(self.message)}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def annotations_of(loop: Loop | None, run: Run | None, folder: str) -> Iterator[Annotation]:
    """The worst first, since a step shows only ten of a level. `folder` is the project's, from the checkout's top."""
    problems = [one for one in run.verdicts if one.determination != "verified"] if run else []
    for one in sorted(problems, key=lambda one: one.determination != "failed"):
        is_error = one.id in loop.unmet if loop else one.determination == "failed"
        place = (f"{folder}{one.source.path}", one.source.line) if one.source else ("", 0)
        yield Annotation("error" if is_error else "warning", f"{one.id} is {one.determination}", one.reason, *place)
    if loop:
        yield from (Annotation("warning", f"Surveyor ran in mode {loop.mode}", why) for why in loop.lowered)
        for gap in loop.impact.gaps:
            yield Annotation("notice", "Not covered", f"{gap.message} {gap.proposal}", gap.path, gap.line)
