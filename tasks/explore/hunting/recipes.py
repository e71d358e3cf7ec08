"""What the map knows of a kind of record, as steps that make and change a sample of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ....core.appmap import Entity, Field, Form
from ....core.findings import Act, Step, Trail
from ....core.moves import Move, Realization
from ....core.words import article, identifier

Entries = dict[str, Act]
"""What is done to some fields, by key."""


@dataclass(frozen=True)
class Recipe:
    entity: Entity
    known: list[Entity]
    number: int = 1
    """Which of a trail's records of this kind."""

    @property
    def record(self) -> str:
        return identifier(self.entity.name, "record") + f"#{self.number}" * (self.number > 1)

    @property
    def noun(self) -> str:
        return f"the {'other ' * (self.number > 1)}{self.entity.name}"

    def another(self) -> "Recipe":
        return replace(self, number=self.number + 1)

    def trail(self, *steps: Step, tidy: Iterable["Recipe"] = ()) -> Trail:
        removals = [step for recipe in (tidy or [self]) for step in recipe.delete()]
        return Trail(actor=self.entity.makers[0], steps=[*self._holders(set()), *steps], writes=True, tidy=removals)

    def _holders(self, made: set[str]) -> Iterator[Step]:
        known = {entity.name: entity for entity in self.known}
        for name in (self.entity.parent, *self.entity.needs):
            if name in known and name not in made:
                made.add(name)
                holder = Recipe(known[name], self.known)
                yield from holder._holders(made)
                acts = holder.create().acts
                if holder.entity.listing.link:
                    acts = [*acts, *holder.acts([Move(do="record")]), Act(do="remember", args=[holder.record])]
                yield Step(meaning=f"add {article(name)}", acts=acts, prepares=holder.record)

    # Values

    def template(self, field: Field, version: int = 1, extra: str = "") -> str:
        """With `extra` after the marker. Each version has a marker of its own."""
        marker = f"{{marker:{self.record}.{field.key}{f'.{version}' * (version > 1)}}}"
        return (field.sample or "{marker}").replace("{marker}", marker + extra)

    def put(self, field: Field, template: str, quirk: str = "", simpler: Iterable[Act | None] = ()) -> Act:
        """Only what can be read back is expected to be."""
        name = [f"{self.record}.{field.key}"] * (field.kind not in ("password", "file"))
        target = field.target.model_copy(update={"words": field.label})
        return Act(do="enter", target=target, args=[template, *name], quirk=quirk, simpler=list(simpler))

    def usual(self, field: Field) -> Act | None:
        """What a new record gets."""
        source = self.entity.create.field(field.repeats) or field
        return self.put(field, self.template(source)) if source.filled and source.sample else None

    # Steps

    def create(self, entries: Entries | None = None, *, button: Act | None = None, quirk: str = "") -> Step:
        form = self.entity.create
        acts = self._filling(form, {f.key: act for f in form.fields if (act := self.usual(f))} | (entries or {}))
        acts += self._sending(form, button, quirk, awkward=bool(entries))
        meaning = f"add {article(self.entity.name)}" if self.number == 1 else f"add another {self.entity.name}"
        return Step(meaning=meaning + _by(button) + f" {quirk}" * bool(quirk), acts=acts)

    def edit(self, form: Form, entries: Entries, *, button: Act | None = None, stay: bool = False) -> Step:
        """With `stay`, from the list as it is showing."""
        acts = [*self._filling(form, entries, stay=stay), *self._sending(form, button, "", awkward=True)]
        return Step(
            meaning=(f"change {self.noun}" if entries else f"save {self.noun} as it is") + _by(button), acts=acts
        )

    def _filling(self, form: Form, entries: Entries, *, stay: bool = False) -> list[Act]:
        acts = self.acts(form.reach, stay=stay)
        for field in form.fields:
            acts += [Act(do="click", target=field.turn)] if field.turn else []
            acts += [entries[field.key]] if field.key in entries else []
        return acts

    def _sending(self, form: Form, button: Act | None, quirk: str, *, awkward: bool) -> list[Act]:
        first, *rest = self.acts(form.submit)
        sent = (button or first).model_copy(update={"quirk": quirk or (button.quirk if button else "")})
        judged = Act(do="accepted" if awkward or button or quirk else "saved", args=[self.record, form.effect])
        return [sent, *rest, judged]

    def to_list(self) -> Step:
        return Step(meaning=f"open the list of {self.entity.plural}", acts=self.acts(self.entity.listing.reach))

    def go(self, reach: list[Move], meaning: str) -> Step:
        return Step(meaning=meaning, acts=self.acts(reach))

    def check_listed(self) -> Step:
        listing = self.entity.listing
        check = Act(do="check_row", args=[listing.rows, listing.title, self.record])
        acts = [Act(do="afresh"), *self.acts(listing.reach), check]
        return Step(meaning=f"look for {self.noun} in its list, in a new context", acts=acts)

    def check_form(self, form: Form, fields: Iterable[Field]) -> Step:
        names = {field.key: f"{self.record}.{field.key}" for field in fields}
        checks = [Act(do="check_field", target=f.target, args=[names[f.key]]) for f in form.fields if f.key in names]
        acts = [Act(do="afresh"), *self.acts(form.reach), *checks]
        return Step(meaning=f"read {self.noun} back from its form, in a new context", acts=acts)

    def delete(self, *, stay: bool = False) -> list[Step]:
        if not (how := self.entity.delete):
            return []
        acts = [*self.acts(how.moves, stay=stay), Act(do="deleted", args=[self.record])]
        return [Step(meaning=f"delete {self.noun}", acts=acts)]

    def act_on_ticked(self, name: str, how: Realization) -> Step:
        """From the list as it is showing."""
        assert self.entity.listing.selection
        moves = [Move(do="list"), Move(do="tick", target=self.entity.listing.selection.box), *how.moves]
        return Step(meaning=f"tick {self.noun} and use “{name}”", acts=self.acts(moves, stay=True))

    def acts(self, moves: list[Move], *, stay: bool = False) -> list[Act]:
        return [act for move in moves for act in self._acts(move, stay)]

    def _acts(self, move: Move, stay: bool) -> list[Act]:
        listing, target = self.entity.listing, move.target
        match move.do:
            case "open" | "press":
                return [Act(do=move.do, args=[move.text])]
            case "parent":
                return [Act(do="visit", args=[identifier(self.entity.parent, "record")])]
            case "list" | "record":
                found = [*self.acts([] if stay else listing.reach), Act(do="find", args=[listing.rows, self.record])]
                return found + [Act(do="follow", target=listing.link)] * (move.do == "record" and bool(listing.link))
            case "tick":
                return [Act(do="select", target=target, args=[listing.rows])]
            case "choose":
                return [Act(do="choose", target=target, args=[move.text])]
            case "type_name":
                return [Act(do="retype", target=target, args=[f"{self.record}.{move.text}"])]
            case _:
                return [Act(do=move.do, target=target)]


def _by(button: Act | None) -> str:
    return f" with {button.quirk}" if button else ""
