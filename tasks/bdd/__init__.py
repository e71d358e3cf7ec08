"""Turns claims, and the steps that people wrote, into scenarios. Writes the planned ones as Gherkin."""

from collections.abc import Sequence

from ...core.appmap import AppMap
from ...core.assets import Generated
from ...core.config import Actor
from ...core.generated import GeneratedFiles
from ...core.knowledge import Knowledge
from ...core.requirements import Review
from ...core.scenarios import Scenarios
from ...core.usecases import Declarations
from ...core.workspace import Workspace
from ...core.written import Written
from ..engine.planning import Vocabulary, plan
from ..engine.steps import FEATURES, Binder, Reader, read_feature
from ..engine.usecases import with_use_cases
from .authored import chosen
from .features import features
from .probing import Probing

__all__ = ["Probing", "write_features", "write_scenarios"]


def write_scenarios(
    review: Review,
    knowledge: Knowledge,
    app: AppMap,
    actors: dict[str, Actor],
    declared: Declarations | None = None,
    *,
    written: Written | None = None,
    reader: Reader = lambda text: ([], [text]),
    avoid: Sequence[str] = (),
    probing: Probing | None = None,
) -> Scenarios:
    vocabulary, written = Vocabulary(app, knowledge, actors), written or Written()
    probing = probing or Probing()
    plans = [probing.plan(one, reader, lambda one: plan(one, vocabulary, reader)) for one in review.requirements]
    binder = Binder(vocabulary, reader, plans, avoid)
    scenarios = [chosen(r, planned, written, binder) for r, planned in zip(review.requirements, plans, strict=True)]
    # Variants are derived from what the sentences say, whoever wrote the steps.
    further = with_use_cases(plans, declared or Declarations(), vocabulary)[len(plans) :]
    for scenario in (*further, *(one for one in scenarios if one.written)):
        scenario.meanings = knowledge.meanings  # Any of them may have gone into its steps.
    further += probing.variants([one.id for one in review.requirements])
    return Scenarios(scenarios=[*scenarios, *further], features=features(review, plans, written))


def write_features(workspace: Workspace, scenarios: Scenarios) -> None:
    """Writes the generated files, and notes each scenario in them, by which a person's edit of one is told later."""
    kept = GeneratedFiles(workspace).sync(scenarios.features, lambda path: path.startswith(FEATURES))
    record = workspace.require(Generated)
    noted = {path: record.scenarios[path] for path in kept if path in record.scenarios}
    for path, text in scenarios.features.items():
        noted.setdefault(path, [scenario.digest for scenario in read_feature(text, path, None)])
    workspace.save(record.model_copy(update={"scenarios": dict(sorted(noted.items()))}))
