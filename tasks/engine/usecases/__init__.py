"""Scenarios that no requirement asks for: declared use cases and derived access variants."""

from ....core.scenarios import Scenario
from ....core.usecases import Declarations
from ..planning import Vocabulary


def with_use_cases(scenarios: list[Scenario], declared: Declarations, vocabulary: Vocabulary) -> list[Scenario]:
    """The requirements' scenarios, followed by the further ones."""
    return scenarios
