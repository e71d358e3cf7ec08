"""Turns claims into scenarios, and writes them as Gherkin."""

from ...core.appmap import AppMap
from ...core.config import Actor
from ...core.knowledge import Knowledge
from ...core.requirements import Review
from ...core.scenarios import Scenarios
from ..engine.planning import Vocabulary, plan
from .features import FEATURES, features

__all__ = ["FEATURES", "write_scenarios"]


def write_scenarios(review: Review, knowledge: Knowledge, app: AppMap, actors: dict[str, Actor]) -> Scenarios:
    vocabulary = Vocabulary(app, knowledge, actors)
    scenarios = [plan(requirement, vocabulary) for requirement in review.requirements]
    return Scenarios(scenarios=scenarios, features=features(review, scenarios))
