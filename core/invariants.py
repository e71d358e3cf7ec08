"""Protecting invariants. Each is put on record when first met, and any later change needs a person's acceptance."""

from pydantic import JsonValue

from .record import Record, Stored
from .usecases import Declarations, Invariant, SqlCheck

Terms = dict[str, JsonValue]


class Acceptance(Record):
    id: str
    before: Terms
    reason: str


class Protected(Stored):
    file = "invariants.json"
    made_by = "run"

    invariants: dict[str, Terms] = {}
    accepted: list[Acceptance] = []

    def with_new(self, declared: Declarations) -> "Protected":
        return self.model_copy(update={"invariants": _terms_by_id(declared) | self.invariants})

    def changes(self, declared: Declarations) -> dict[str, str]:
        """What became of each invariant that is not as it is on record. Which change is a weakening, nobody can say."""
        now, found = _terms_by_id(declared), {}
        for name, before in self.invariants.items():
            if name not in now:
                found[name] = "was removed"
            elif keys := sorted(key for key in {*before, *now[name]} if before.get(key) != now[name].get(key)):
                found[name] = f"was changed in {' and '.join(keys)}"
        return found

    def accepting(self, name: str, declared: Declarations, reason: str) -> "Protected":
        others = {other: terms for other, terms in self.invariants.items() if other != name}
        acceptance = Acceptance(id=name, before=self.invariants[name], reason=reason)
        return Protected(invariants=others, accepted=[*self.accepted, acceptance]).with_new(declared)


def _terms_by_id(declared: Declarations) -> dict[str, Terms]:
    return {invariant.id: _terms(invariant, declared) for invariant in declared.invariants}


def _terms(invariant: Invariant, declared: Declarations) -> Terms:
    """All that decides what an invariant demands."""
    terms = invariant.model_dump(mode="json", exclude={"id", "requirements"}, exclude_defaults=True)
    if declared.database and isinstance(invariant.check, SqlCheck):
        terms["database"] = declared.database.model_dump(exclude_defaults=True)
    return terms
