"""Turns claims into scenarios, and writes them as Gherkin."""

from ...core.appmap import AppMap
from ...core.config import Actor
from ...core.generated import GeneratedFiles
from ...core.knowledge import Knowledge
from ...core.requirements import Review
from ...core.scenarios import Scenarios
from ...core.usecases import Declarations
from ...core.workspace import Workspace
from ..engine.planning import Vocabulary, plan
from ..engine.usecases import with_use_cases
from .features import FEATURES, features

__all__ = ["write_features", "write_scenarios"]


def write_scenarios(
    review: Review, knowledge: Knowledge, app: AppMap, actors: dict[str, Actor], declared: Declarations | None = None
) -> Scenarios:
    vocabulary = Vocabulary(app, knowledge, actors)
    scenarios = [plan(requirement, vocabulary) for requirement in review.requirements]
    every = with_use_cases(scenarios, declared or Declarations(), vocabulary)
    return Scenarios(scenarios=every, features=features(review, scenarios))


def write_features(workspace: Workspace, scenarios: Scenarios) -> list[str]:
    """Returns the files that were left alone because a person has edited them."""
    return GeneratedFiles(workspace).sync(scenarios.features, lambda path: path.startswith(FEATURES))
