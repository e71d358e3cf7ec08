"""Which configured actor plays which part in an access variant."""

from dataclasses import dataclass

from ....core.appmap import VISITOR
from ....core.words import data_file, mentions
from ..planning import Vocabulary
from ..planning.vocabulary import NoPath


@dataclass(frozen=True)
class Cast:
    words: Vocabulary
    owner: str

    @property
    def member(self) -> str:
        """Whoever is let in. An administrator, who needs no leave, would show nothing."""
        if not (ordinary := self._ordinary()):
            raise NoPath("This needs a second actor in surveyor.yaml, and not an administrator", basis="no_actor")
        role = self.words.has_role
        return min(
            ordinary, key=lambda name: (not role(name, "members"), role(name, "outsiders"), not self.is_plain(name))
        )

    @property
    def outsider(self) -> str:
        """Any other role might have rights of its own, so without that one it is the anonymous visitor."""
        outsiders = (name for name in self._ordinary() if self.words.has_role(name, "outsiders"))
        return next((name for name in outsiders if name != self.member), VISITOR)

    @property
    def reader(self) -> str:
        if name := next(filter(self._reads, self._ordinary()), None):
            return name
        raise NoPath("No actor in surveyor.yaml has the role “reader”", basis="no_actor")

    @property
    def foreigner(self) -> str:
        own = self._tenant(self.owner)
        if own and (others := [name for name in self.words.actors if self._tenant(name) not in ("", own)]):
            return others[0]
        raise NoPath(
            f"This needs a tenant for {self.owner} in surveyor.yaml, and an actor of another", basis="no_actor"
        )

    def is_plain(self, name: str) -> bool:
        """Whether the role says that the actor has no rights over other people's records."""
        return self._reads(name) or any(
            self.words.has_role(name, group) for group in ("members", "outsiders", "any_user")
        )

    def _ordinary(self) -> list[str]:
        return [
            name
            for name, actor in self.words.actors.items()
            if name != self.owner
            and not mentions(actor.role, "powerful")
            and (not self._tenant(name) or self._tenant(self.owner) in ("", self._tenant(name)))
        ]

    def _reads(self, name: str) -> bool:
        role = self.words.actors[name].role
        return any(self.words.same(role, word) for word in data_file(__file__, "variants.yaml")["readers"])

    def _tenant(self, name: str) -> str:
        return self.words.actors[name].tenant if name in self.words.actors else ""
