"""Experiments that write. Each makes a record of its own, touches no other, and removes it again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random

from ....core.appmap import Field, Form
from ....core.findings import Act, Step, Trail
from ....core.moves import Move
from ....core.words import mentions
from ....sensors.page import read_page
from ....sensors.support.items import MARKER
from ..live import LivePages
from ..sheets import sheets
from . import narrowing
from .awkward import Awkward, is_marked, own_fields
from .chase import Chase, Job
from .gestures import by_name
from .playing import Play
from .recipes import Entries, Recipe
from .trespass import is_closed, trespassing

_MAX_BUTTONS = 3
_WALK_STEPS = 5


class Bench:
    def __init__(self, chase: Chase, recipe: Recipe) -> None:
        self._chase, self.recipe, self._entity = chase, recipe, recipe.entity
        self._edits = [form for form in self._entity.edits if self._own(form)]

    def _own(self, form: Form) -> list[Field]:
        return own_fields(self._chase.expedition, self._entity, form)

    @contextmanager
    def _playing(self, trail: Trail) -> Iterator[Play]:
        """Plays the trail, and lets the caller go on from its end. A fault that stops it is a finding, and no gap."""
        chase, player = self._chase, self._chase.player
        chase.tried["experiments that write"] += 1
        with chase.playing(trail) as play, player.tidying(play):
            with player.stopping(play):
                player.go_on(play, trail.steps)
            with player.stopping(play):
                yield play
        if play.stopped and not play.sightings:
            chase.expedition.gap(f"Could not {play.trail.steps[-1].words}: {play.stopped}.")

    def _takes(self, *steps: Step, tidy: tuple[Recipe, ...] = ()) -> bool:
        """Whether the application refused none of the input."""
        with self._playing(self.recipe.trail(*steps, tidy=tidy)) as play:
            return not play.refused

    def _read_back(self, form: Form | None = None) -> list[Step]:
        return [self.recipe.check_form(one, self._own(one)) for one in ([form] if form else self._edits[:1])]

    def _farewell(self) -> list[Step]:
        return [*self.recipe.delete(), self.recipe.check_listed()] if self._entity.delete else []

    def _changes(self, fields: list[Field], version: int) -> Entries:
        templates = {"checkbox": "{unchecked}" if version > 2 else "{checked}"}
        recipe = self.recipe
        return {f.key: recipe.put(f, templates.get(f.kind) or recipe.template(f, version), "", [None]) for f in fields}

    def create_awkwardly(self, kind: Callable[[Awkward], Iterator[list[Entries]]]) -> None:
        recipe = self.recipe
        resave = [recipe.edit(form, {}) for form in self._edits[:1]]
        for first, *others in kind(Awkward(recipe, self._own(self._entity.create))):
            blank = any(not act.args[0].strip() for act in first.values())
            after = (
                [recipe.to_list()] if blank else [recipe.check_listed(), *self._read_back(), *resave, *recipe.delete()]
            )
            if not self._takes(recipe.create(first), *after):
                for entries in others:
                    self._takes(recipe.create(entries), *after)

    def edit_awkwardly(self) -> None:
        recipe = self.recipe
        for form in self._edits[:2]:
            awkward = Awkward(recipe, self._own(form), editing=True)
            for first, *_ in (*awkward.texts(), *awkward.numbers(), *awkward.lengths(), *awkward.blanks()):
                self._takes(recipe.create(), recipe.edit(form, first), *self._read_back(form))

    def change_all(self) -> None:
        """Fill in all that a form has, and then take back what is optional. A guessed value may well be refused."""
        recipe = self.recipe
        for form in self._edits[:2]:
            every, needed = self._own(form), {field.key for field in self._entity.create.fields if field.filled}
            sure = [field for field in every if is_marked(field) or field.kind != "text"]
            tiers = [every, sure, [field for field in sure if field.key in needed and is_marked(field)]]
            for fields in [tier for number, tier in enumerate(tiers) if tier and tier not in tiers[:number]]:
                undone = self._changes([field for field in fields if field.kind == "checkbox"], 3)
                optional = [field for field in fields if is_marked(field) and field.key not in needed]
                undone = {**undone, **{field.key: recipe.put(field, "", "nothing", [None]) for field in optional}}
                steps = [recipe.create(), recipe.edit(form, self._changes(fields, 2)), *self._read_back(form)]
                with self._playing(recipe.trail(*steps)) as play:
                    if not play.refused:
                        again = [recipe.edit(form, undone), *self._read_back(form)]
                        self._chase.player.go_on(play, [] if play.stopped else [*again, *self._farewell()])
                        break

    def save_twice(self) -> None:
        recipe = self.recipe
        self._takes(recipe.create(), recipe.create(quirk="a second time"), recipe.to_list(), tidy=(recipe, recipe))

    def clash(self) -> None:
        recipe, other = self.recipe, self.recipe.another()
        for form in self._edits[:1]:
            fields = [
                field for field in self._own(form) if is_marked(field) and field.key in self._entity.listing.fields
            ]
            entries = {f.key: other.put(f, recipe.template(f), "the first one's value", [None]) for f in fields}
            if entries:
                self._takes(recipe.create(), other.create(), other.edit(form, entries), tidy=(recipe, recipe, other))

    def use_other_buttons(self) -> None:
        """Such as "Save and add another", and "Preview"."""
        recipe, form, buttons = self.recipe, self._entity.create, list[Act]()
        with self._playing(recipe.trail(recipe.go(form.reach, f"open the form for {self._entity.plural}"))) as play:
            labels = {field.label for field in form.fields}
            sheet = max(
                sheets(read_page(play.tab)), key=lambda s: sum(f.label in labels for f in s.fields), default=None
            )
            for button in sheet.buttons if sheet and not (play.stopped or form.submit[1:]) else ():
                saves = mentions(button.name, "submit") or "preview" in button.name.lower()
                barred = self._chase.expedition.avoids(button.name) or mentions(button.name, "acting")
                if button.submits and saves and not barred and sheet and button != sheet.submit:
                    buttons.append(
                        Act(do="click", target=LivePages(play.tab).describe(button), quirk=f"“{button.name}”")
                    )
        for button in buttons[:_MAX_BUTTONS]:
            self._takes(recipe.create(button=button))

    def filter_then_act(self) -> None:
        """A record is under more filters once it has something chosen in each of its lists."""
        recipe, listing = self.recipe, self._entity.listing
        chosen = {field.key for field in self._entity.create.fields if field.filled}
        lists = [
            (form, [f for f in self._own(form) if f.kind == "choice" and f.key not in chosen]) for form in self._edits
        ]
        enrich = [recipe.edit(form, self._changes(fields, 2)) for form, fields in lists[:1] if fields]
        actions = list(listing.selection.actions.items()) if listing.selection else []
        endings = [recipe.act_on_ticked(name, how) for name, how in actions]
        endings += [recipe.edit(form, {}, stay=True) for form in self._edits[:1]] or recipe.delete(stay=True)
        filters: list[Step] = []
        for number, ending in enumerate(endings):
            with self._playing(recipe.trail(recipe.create(), *enrich, recipe.to_list())) as play:
                if play.stopped or play.refused:
                    return
                self._chase.player.go_on(play, filters)
                filters = filters if number else narrowing.narrow(self._chase, play, recipe)
                play.take(ending)
                if number < len(actions):
                    narrowing.see_through(play, recipe, deletes=mentions(ending.meaning, "delete"))

    def look_around(self) -> None:
        """The links on a record's own page, and its form as those who may not see its list."""
        chase, recipe, listing = self._chase, self.recipe, self._entity.listing
        if not listing.link:
            return
        with self._playing(
            recipe.trail(recipe.create(), recipe.go([Move(do="record")], f"open {recipe.noun}"))
        ) as play:
            page = read_page(play.tab)
            named = [link for link in page.visible if link.name and not (link.in_chrome or play.stopped)]
            links = {link.href: link for link in named if chase.may_ask(link.href, link.name)}
            own = play.walk.samples.item(recipe.record)
            mine = [url for url, link in links.items() if link.in_row_of(own) or not MARKER.search(link.row)]
            chase.sound_out(play, mine, lambda url, _: [by_name(play.tab, links[url])], linked=True)
        for form in self._edits[:1] if len(listing.reach) == 1 and listing.reach[0].do == "open" else ():
            field = next((f for f in self._own(form) if is_marked(f) and f.key in listing.fields), None)
            others = [actor for actor in chase.expedition.tabs if actor not in self._entity.makers]
            for actor in others if field and not self._entity.parent else ():
                if field and is_closed(chase, actor, listing.reach[0].text):
                    there = recipe.go(form.reach, f"open the form of {recipe.noun}")
                    self._trespass(recipe.create(), there, *trespassing(recipe.template(field), actor, "record"))

    def _trespass(self, create: Step, there: Step, attempt: Step) -> None:
        """A form that opens on the record's public page says nothing about who may see that page."""
        with self._playing(self.recipe.trail(create, there)) as play:
            address, listed = play.tab.address, self._entity.listing.reach[0].text.partition("?")[0]
            if not play.stopped and (mentions(address, "edit") or (listed and address.startswith(listed))):
                self._chase.player.go_on(play, [attempt])

    def wander(self) -> None:
        """Seeded steps over two records. After each, the list and the form must show just what was last saved."""
        chance = Random(f"{self._chase.expedition.config.seed} {self._entity.name}")
        pair, alive, steps = (self.recipe, self.recipe.another()), set[int](), list[Step]()
        for version in range(2, 2 + _WALK_STEPS):
            recipe = chance.choice(pair)
            if recipe.number not in alive:
                alive.add(recipe.number)
                steps.append(recipe.create())
            elif self._edits and (chance.random() < 0.7 or not self._entity.delete):
                form = self._edits[0]
                texts = [field for field in self._own(form) if is_marked(field)]
                entries = {
                    f.key: recipe.put(f, recipe.template(f, version)) for f in chance.sample(texts, len(texts[:1]))
                }
                steps += [recipe.edit(form, entries), recipe.check_form(form, self._own(form))]
            elif self._entity.delete:
                alive.remove(recipe.number)
                steps += recipe.delete()
            steps += [one.check_listed() for one in pair]
        self._chase.tried["random walks"] += 1
        self._takes(*steps, tidy=pair)


EXPERIMENTS: dict[str, Callable[[Bench], None]] = {
    "filter and then act on": Bench.filter_then_act,
    "put awkward text in": partial(Bench.create_awkwardly, kind=Awkward.texts),
    "save twice": Bench.save_twice,
    "change every field of": Bench.change_all,
    "put long text in": partial(Bench.create_awkwardly, kind=Awkward.lengths),
    "put awkward numbers in": partial(Bench.create_awkwardly, kind=Awkward.numbers),
    "visit the pages of": Bench.look_around,
    "leave a field blank in": partial(Bench.create_awkwardly, kind=Awkward.blanks),
    "use the other buttons of": Bench.use_other_buttons,
    "give one name to two of": Bench.clash,
    "take a random walk with": Bench.wander,
    "make awkward changes to": Bench.edit_awkwardly,
}


def experimenting(chase: Chase) -> Iterator[Job]:
    """Each experiment is made with every kind of record before the next. Rich lists, and cheap records, go first."""
    entities = [entity for entity in chase.app.entities if entity.makers[0] in chase.expedition.tabs]
    entities.sort(key=lambda entity: (bool(entity.parent), -len(entity.listing.filters)))
    benches = [Bench(chase, Recipe(entity, chase.app.entities)) for entity in entities]
    for what, experiment in EXPERIMENTS.items() if chase.expedition.browsing.settings.may_write else ():
        for bench in benches:
            form = chase.app.outermost(bench.recipe.entity).create
            yield Job(f"{what} {bench.recipe.entity.name}", form.reach[0].text, partial(experiment, bench))
