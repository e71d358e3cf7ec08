"""Scenarios that no requirement asks for: declared use cases and derived access variants."""

from ....core.errors import InputError
from ....core.scenarios import Scenario
from ....core.usecases import USE_CASES_FILE, Declarations
from ..planning import Vocabulary
from .cases import declared_scenarios, wording
from .variants import variant, variant_scenarios, variants_in

__all__ = ["variant", "variants_in", "with_use_cases", "wording"]


def with_use_cases(scenarios: list[Scenario], declared: Declarations, vocabulary: Vocabulary) -> list[Scenario]:
    """The requirements' scenarios, followed by the further ones."""
    taken = {scenario.requirement for scenario in scenarios}
    for one in (*declared.use_cases, *declared.invariants):
        if one.id in taken:
            raise _invalid(f"{one.id} is also the id of a requirement.", one.id)
        if unknown := [name for name in one.requirements if name not in taken]:
            raise _invalid(f"{one.id} names the requirement {unknown[0]}, and there is none with that id.", one.id)
    variants = [one for one in variant_scenarios(scenarios, declared, vocabulary) if one.requirement not in taken]
    return [*scenarios, *declared_scenarios(declared, vocabulary), *variants]


def _invalid(problem: str, name: str) -> InputError:
    return InputError("usecases_invalid", f"{USE_CASES_FILE}: {problem}", then="surveyor review", id=name)
