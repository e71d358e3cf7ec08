"""What to do about a verdict on a use case, an invariant, an access variant or a sensor's check."""

import shlex
from dataclasses import replace

from ..core.results import Run, Verdict
from ..core.words import data_file
from .advice import Advice, advice_for


def further_advice(verdict: Verdict, run: Run) -> Advice | None:
    """A requirement's advice, but for the bases that call for other words here."""
    if not (advice := advice_for(verdict)):
        return None
    if verdict in run.checks:
        advice = replace(advice, **data_file(__file__, "further.yaml")["check"].get(verdict.basis, {}))
        command = advice.command.format(id=verdict.id)
        # The traffic is that of the tests, so it cannot be checked by itself.
        return replace(advice, command=command.partition(" --only")[0] if verdict.sensor == "traffic" else command)
    own = data_file(__file__, "further.yaml")["variant" if verdict in run.variants else "declared"]
    if verdict not in run.use_cases:  # Only a use case can be run by itself.
        advice = replace(advice, command=advice.command.removesuffix(f" --only {shlex.quote(verdict.id)}"))
    return replace(advice, **own.get(verdict.basis, {}))
