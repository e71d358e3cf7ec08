"""Claims whose kind or slots only the application, or the claims around them, can settle."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ....core.requirements import Claim
from ....core.words import split
from .script import Script, Slots, handles
from .vocabulary import NoPath, Thing, Vocabulary, bare, is_definite

REFUSALS = ("rejects_it", "error", "denied")
_PRONOUNS = ("", "it", "them")
_ACTIONS = (
    "create",
    "view",
    "update",
    "delete",
    "set_state",
    "assign",
    "grant",
    "revoke",
    "search",
    "filter_by",
    "download",
    "upload",
    "bulk",
    "sorted",
    "open",
    "act",
)


@dataclass(frozen=True)
class _Around:
    """The rest of the sentence, and the application."""

    words: Vocabulary
    before: list[Claim]
    after: list[Claim]

    @property
    def outcome(self) -> str:
        return self.after[0].kind if self.after else ""

    @property
    def action(self) -> str:
        return next((claim.kind for claim in reversed(self.before) if claim.mood != "then"), "")

    def spoken_of(self) -> list[Thing]:
        things = (self.words.find_thing(claim.slots.get("entity", "")) for claim in self.before)
        return [thing for thing in things if thing]

    def same_kind(self, one: str, other: str) -> bool:
        first, second = self.thing(one), self.thing(other)
        return bool(first and second and first.entity is second.entity)

    def thing(self, phrase: str) -> Thing | None:
        return self.words.find_thing(phrase, next((thing.entity for thing in reversed(self.spoken_of())), None))


_Rule = Callable[[Claim, _Around], Claim]
_RULES: list[tuple[tuple[str, ...], _Rule]] = []


def settled(claims: list[Claim], vocabulary: Vocabulary) -> list[Claim]:
    """Each rule, in the order of this file, may change a claim of its kinds."""
    done: list[Claim] = []
    for index, claim in enumerate(claims):
        around = _Around(vocabulary, done, claims[index + 1 :])
        for kinds, rule in _RULES:
            if claim.kind in kinds:
                claim = rule(claim, around)
        done = [*done, claim]
    return done


def settles(*kinds: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        _RULES.append((kinds, rule))
        return rule

    return register


def _as(claim: Claim, kind: str = "", **renamed: str) -> Claim:
    """A slot that is renamed to nothing is dropped."""
    slots = {new: words for name, words in claim.slots.items() if (new := renamed.get(name, name))}
    return claim.model_copy(update={"kind": kind or claim.kind, "slots": slots})


def _with(claim: Claim, **slots: str) -> Claim:
    return claim.model_copy(update={"slots": claim.slots | slots})


@handles("feature", "given", "when")
def feature(script: Script, claim: Claim, slots: Slots) -> None:
    if name := slots.take("feature"):
        raise NoPath(f"Surveyor cannot tell whether “{name}” is switched on", name, "partial")


@handles("act", "when", "can", "cannot")
@handles("open", "when", "can", "cannot")
def unsettled(script: Script, claim: Claim, slots: Slots) -> None:
    if claim.kind == "open":
        raise NoPath(f"To open {slots.take('entity')} may be to create it or to view it; say which", basis="partial")
    verb, thing = slots.take("verb"), script.words.thing(slots.take("entity"), script.entity)
    raise NoPath(f"Exploration found nothing of {thing.entity.name} that goes by the verb “{verb}”", verb)


# Verbs


@settles("act")
def _by_its_name(claim: Claim, around: _Around) -> Claim:
    """An unknown verb may name a state ("feature an article") or a record inside another ("label a ticket")."""
    verb, thing = claim.slots["verb"].lower(), around.thing(claim.slots["entity"])
    if not thing:
        return claim
    state = around.words.find_state(thing.entity, verb)
    if state and (state.is_switch or state.name.lower().endswith("ed")):  # A checkbox "Email" emails nobody.
        return _as(claim, "set_state", verb="state")
    return claim


@settles("set_state", "set_all", "bulk", "in_state")
def _ticking_off(claim: Claim, around: _Around) -> Claim:
    """To tick something off is to complete it, with a checkbox or without."""
    word, thing = claim.slots.get("state", "").lower(), around.thing(claim.slots.get("entity", ""))
    if not thing:
        return claim
    ticks = re.fullmatch(r"(un)?(?:tick|check|cross)(?:ed)?( off)?", word)
    if ticks and (ticks[2] or not around.words.find_state(thing.entity, word)):
        claim = _with(claim, state=(word := "incomplete" if ticks[1] else "complete"))
    if (reason := claim.slots.get("reason")) and around.words.find_state(thing.entity, f"{word} as {reason}"):
        return _as(_with(claim, state=f"{word} as {reason}"), reason="")
    if means := claim.slots.get("means"):
        wanted = around.words.find_state(thing.entity, word)
        made = around.words.find_state(thing.entity, "tick" if means == "checkbox" else means.lower())
        if wanted and made and (made == wanted or (means == "checkbox" and made == ~wanted)):
            return _as(claim, means="")
    return claim


@settles("assign")
def _assigning_a_person(claim: Claim, around: _Around) -> Claim:
    """To assign a user to a group is to add them to it."""
    who = claim.slots["entity"]
    if (was := claim.slots.get("was", "").strip('"')) and not is_definite(who):
        return _as(_with(claim, entity=f"a {was.lower()} {bare(who)}"), was="")
    thing = around.thing(who)
    is_person = thing.entity.account if thing else around.words.configured(who)
    return _as(claim, "grant", entity="member", value="entity") if is_person and "field" not in claim.slots else claim


@settles("open")
def _opening(claim: Claim, around: _Around) -> Claim:
    """To open a ticket is to create it or to view it."""
    thing = around.thing(claim.slots["entity"])
    makes_them = claim.mood == "can" and thing and around.words.configured(claim.actor) in thing.entity.makers
    if (
        around.outcome in ("listed", "listed_under", "was_created")
        or "parent" in claim.slots
        or (makes_them and not around.after)
    ):
        return _as(claim, "create")
    reads = around.outcome in ("page_tells", "view") or (
        around.outcome == "update" and around.after[0].mood == "cannot"
    )
    return _as(claim, "view") if reads else claim


@settles("upload")
def _uploading(claim: Claim, around: _Around) -> Claim:
    """To upload a document is to make one, where that is a kind of record."""
    is_record = around.words.find_thing(claim.slots["field"]) and "entity" not in claim.slots
    return _as(claim, "create", field="entity") if is_record else claim


@settles("create")
def _responding(claim: Claim, around: _Around) -> Claim:
    """A reply is a comment, where the application has no replies."""
    verb = re.fullmatch("(comment|reply)(?: on| to)?", claim.slots.get("entity", ""))
    return _with(claim, entity=verb[1] if around.words.find_thing(verb[1]) else "comment") if verb else claim


@settles("feature")
def _evidently_on(claim: Claim, around: _Around) -> Claim:
    """ "Where search is enabled…" holds if the search that the sentence goes on to use is there."""
    names = {
        "grant": "sharing",
        "revoke": "sharing",
        "download": "export",
        "filter_by": "filtering",
        "sorted": "sorting",
    }
    used = [
        name
        for one in around.after
        if one.mood in ("when", "can")
        for name in (names.get(one.kind, one.kind), one.slots.get("entity", ""))
    ]
    return _as(claim, feature="") if any(around.words.same(claim.slots["feature"], name) for name in used) else claim


# People


@settles(*_ACTIONS, "sign_in", "sign_out", "wrong_password", "create_flawed")
def _plain_role(claim: Claim, around: _Around) -> Claim:
    """ "A signed-in editor" is an editor, and "the project owner" the owner."""
    found = re.fullmatch(r"((?:only )?(?:(?:an?|the|any) )?)(.+) (\S+)", claim.actor, re.IGNORECASE)
    if not found or around.words.configured(claim.actor) or not around.words.configured(found[3]):
        return claim
    idle = re.fullmatch(r"(logged|signed)[- ]in|authenticated|site|system", found[2], re.IGNORECASE)
    thing = around.words.find_thing(found[2])
    of_a_record = thing and thing.entity.sharing and thing == Thing(thing.entity)
    return claim.model_copy(update={"actor": found[1] + found[3]}) if idle or of_a_record else claim


@settles("sign_in")
def _signing_in_as(claim: Claim, around: _Around) -> Claim:
    role = claim.slots.get("someone")
    unnamed = claim.actor.lower() in ("", "i", "they", "someone") or around.words.among(bare(claim.actor), "any_user")
    return _as(claim, someone="").model_copy(update={"actor": role}) if role and unnamed else claim


@settles("exists")
def _given_actor(claim: Claim, around: _Around) -> Claim:
    """ "Given an editor" brings in a person, and "given a page" a record."""
    phrase = claim.slots["entity"]
    if state := claim.slots.get("state"):
        return _as(_with(claim, entity=f"a {state.removeprefix('a ')} {bare(phrase)}"), state="")
    is_actor = around.words.configured(phrase) and not around.words.find_thing(phrase)
    return _as(claim, "signed_in", entity="someone") if is_actor else claim


@settles("grant", "revoke")
def _containment(claim: Claim, around: _Around) -> Claim:
    """Adding a task to a project reads like adding a member to it."""
    if claim.mood == "can" and around.outcome == "view":  # What follows is the very check that "can" would make.
        claim = claim.model_copy(update={"mood": "when"})
    granted = next((one for one in around.before if one.kind == "grant"), None)
    if granted and claim.slots.get("entity") == "it" and not around.thing(granted.slots["entity"]):
        claim = _with(claim, entity=granted.slots["entity"])
    member = claim.slots.get("member", "")
    added = around.thing(member) if member.lower() not in _PRONOUNS else None
    if added and added.entity.parent and "level" not in claim.slots:
        return _as(claim, "create" if claim.kind == "grant" else "delete", member="entity", entity="parent")
    return _as(claim, member="") if member.lower() == "it" and claim.actor == "someone" else claim


# Records and places


@settles(*_ACTIONS)
def _inside_any(claim: Claim, around: _Around) -> Claim:
    """ "A project's tasks" are tasks, since each has a project."""
    for name in ("entity", "listed"):
        whose, _, own = claim.slots.get(name, "").rpartition("'s ")
        inner, outer = around.thing(own), around.thing(whose) if whose else None
        if inner and outer and inner.entity.parent == outer.entity.name and "parent" not in claim.slots:
            claim = _with(claim, **{name: own, "parent": whose})
    inner = around.thing(claim.slots.get("listed") or claim.slots.get("entity", "?"))
    outer = around.thing(claim.slots.get("parent", "?"))
    any_one = inner and outer and outer == Thing(outer.entity) and inner.entity.parent == outer.entity.name
    return _as(claim, parent="") if any_one and claim.kind != "create" else claim


@settles("create")
def _typing_a_record(claim: Claim, around: _Around) -> Claim:
    """ "Types a new task and presses Enter" names the record, and no field."""
    typed = claim.slots.get("fields", "") if "key" in claim.slots else ""
    return (
        _as(_with(claim, entity=claim.slots.get("entity", f"a {typed}")), fields="")
        if typed and around.thing(typed)
        else claim
    )


@settles("search")
def _finding_it(claim: Claim, around: _Around) -> Claim:
    """ "…and finds it" is what the search before it shows."""
    found = around.action == "search" and claim.slots.keys() == {"entity"} and is_definite(claim.slots["entity"])
    return _as(claim, "only_matching").model_copy(update={"mood": "then"}) if found else claim


@settles("sorted")
def _direction(claim: Claim, around: _Around) -> Claim:
    usual = {"alphabetical": "ascending", "alphabetically": "ascending", "latest": "newest", "most recent": "newest"}
    direction = claim.slots.get("direction", "").lower()
    return _with(claim, direction=usual.get(direction, direction)) if direction else claim


@settles("abandon_edit", "set_all", "filter_by", "search", "create")
def _record_unsaid(claim: Claim, around: _Around) -> Claim:
    """With one kind of record in the whole application, there is no need to name it."""
    entities = around.words.app.entities
    unsaid = "entity" not in claim.slots and not around.spoken_of() and len(entities) == 1
    return _with(claim, entity=f"a {entities[0].name}") if unsaid else claim


@settles("view")
def _any_page(claim: Claim, around: _Around) -> Claim:
    """After a sign-out, to be kept from any page is to be asked to sign in."""
    found = re.fullmatch("(?:any|the) (?:(.+) )?pages?", claim.slots.get("entity", ""))
    general = found and (found[0].startswith("any") or found[0].endswith("s")) and not around.thing(found[0])
    if not (found and general and (claim.mood, around.action) == ("cannot", "sign_out")):
        return claim
    slots = {"everywhere": "page"} | ({"screen": found[1]} if found[1] else {})
    return claim.model_copy(update={"kind": "asks_sign_in", "mood": "then", "slots": slots})


@settles("set_state", "delete")
def _their_account(claim: Claim, around: _Around) -> Claim:
    phrase = claim.slots.get("entity", "")
    return claim if around.thing(phrase) else _with(claim, entity=re.sub("'s account$", "", phrase))


@settles("view")
def _detail(claim: Claim, around: _Around) -> Claim:
    """To read "its description" is to see a field, unless that is a kind of record or a page."""
    phrase = claim.slots.get("entity", "")
    if claim.mood != "can" or not phrase.startswith("its ") or around.words.find_thing(phrase) or "settings" in phrase:
        return claim
    return _as(claim, "page_tells", entity="fields").model_copy(update={"mood": "then"})


@settles("view", "update", "set_state")
def _after_its_deletion(claim: Claim, around: _Around) -> Claim:
    """Not to see a deleted record is to miss it in the list. Anything else would be tried on another record."""
    phrase = claim.slots.get("entity", "")
    deleted = next((one for one in around.before if one.kind == "delete" and one.mood != "cannot"), None)
    if not deleted or not is_definite(phrase) or not around.same_kind(phrase, deleted.slots.get("entity", "")):
        return claim
    own = claim.actor.lower() in ("i", "they", "someone", deleted.actor.lower())
    if claim.mood == "cannot" and own and re.search(r"\b(see|visible|seen)\b", claim.words):
        return _as(claim, "unlisted").model_copy(update={"mood": "then"})
    return _as(claim, "after_deletion")


@settles("view", "search")
def _place(claim: Claim, around: _Around) -> Claim:
    """What a list is seen in is a place in the application, unless it is a record."""
    where = claim.slots.get("parent")
    named = where and where != "there" and "place" not in claim.slots and not around.thing(where)
    return _as(claim, parent="place") if named else claim


@settles("create", "view", "update", "delete", "set_state", "assign")
def _there(claim: Claim, around: _Around) -> Claim:
    """A record is made inside the parent that was last spoken of, which is where "there" points."""
    thing = around.thing(claim.slots.get("entity", "")) if claim.slots.get("parent") == "there" else None
    inside = thing and any(other.entity.name == thing.entity.parent for other in around.spoken_of())
    return _as(claim, parent="") if inside else claim


@settles("update")
def _field_in_the_name(claim: Claim, around: _Around) -> Claim:
    """ "The project name" is the name of a project, and "the name" that of the record in hand."""
    if "place" in claim.slots and "parent" not in claim.slots:
        claim = _as(claim, place="parent")
    phrase = claim.slots.get("entity", "")
    if phrase.lower() in _PRONOUNS or "field" in claim.slots or around.thing(phrase):
        return claim
    words = bare(phrase).split()
    for cut in range(len(words) - 1, -1, -1):
        record = (
            f"a {' '.join(words[:cut])}"
            if cut and not around.before
            else f"the {' '.join(words[:cut])}"
            if cut
            else "it"
        )
        if around.thing(record):
            return _with(claim, entity=record, field=" ".join(words[cut:]))
    return claim


@settles("create_flawed")
def _record_named_later(claim: Claim, around: _Around) -> Claim:
    """In "if the title is empty, the bill is refused", it is the bill's title."""
    field = claim.slots.get("entity_field", "")
    if field and "entity" not in claim.slots and not around.words.find_thing(" ".join(bare(field).split()[:-1])):
        named = (one.slots.get("entity") or one.slots.get("absent", "") for one in around.after)
        if record := next((phrase for phrase in named if around.words.find_thing(phrase)), None):
            claim = _with(claim, entity=record)
    return _field_of_a_named_record(claim, around)


@settles("rejects", "optional", "trims")
def _field_of_a_named_record(claim: Claim, around: _Around) -> Claim:
    """A field that stands alone is one of the record in hand, or of the only kind that there is."""
    if not claim.slots.keys() & {"field", "entity_field"} and not around.thing(claim.slots.get("entity", "")):
        claim = _as(claim, entity="entity_field")  # "An empty title" reads like "an empty note".
    field = re.sub(" field$", "", bare(claim.slots.get("entity_field", "")))
    entities = [thing.entity for thing in around.spoken_of()[-1:]] or around.words.app.entities
    alone = len(entities) == 1 and len(field.split()) == 1 and not around.thing(field)
    if not field or not (alone or "entity" in claim.slots):
        return claim
    return _as(_with(claim, entity=claim.slots.get("entity") or f"a {entities[0].name}", field=field), entity_field="")


@settles("choose_filter")
def _any_filter(claim: Claim, around: _Around) -> Claim:
    """ "A filter" is one that stands for a state."""
    entities = around.words.app.entities if "any_filter" in claim.slots else []
    names = [f.name for e in entities for f in e.listing.filters if around.words.find_state(e, f.name.lower())]
    return _as(_with(claim, filter=names[-1]), any_filter="") if names else claim


# Outcomes


@settles("lands", "lands_after_writing")
def _arrival(claim: Claim, around: _Around) -> Claim:
    if around.action != "sign_in":
        screen = f"{claim.slots.get('entity', '')} page"
        named = "page" in claim.slots and not around.thing(claim.slots.get("entity", ""))
        return _as(_with(claim, screen=screen), entity="", page="") if named else _as(claim, "lands_after_writing")
    name = claim.slots.get("screen") or claim.slots.get("listed") or claim.slots.get("entity", "")
    return _as(_with(claim, screen=name), "lands", listed="", entity="", page="")


@settles("history")
def _who_changed_it(claim: Claim, around: _Around) -> Claim:
    tells = claim.slots.get("tells", "")
    return _with(claim, tells=f"who: {tells}") if re.search("editor|user|author", tells) else claim


@settles("counts")
def _what_is_left(claim: Claim, around: _Around) -> Claim:
    """The tasks that are left are those that are not complete."""
    thing = around.thing(claim.slots["entity"])
    if "left" in claim.slots and thing and not thing.states and "state" not in claim.slots:
        claim = _with(claim, state="not complete")
    return _as(claim, left="")


@settles("page_tells")
def _its_own_fields(claim: Claim, around: _Around) -> Claim:
    whose, entity = claim.slots.get("whose", ""), claim.slots.get("entity", "")
    if not whose or not around.same_kind(whose, entity or whose):
        return claim
    return _as(_with(claim, entity=entity or whose), whose="")


@settles("was_created")
def _result(claim: Claim, around: _Around) -> Claim:
    return _as(claim, "listed")


@settles("persists", "keeps", "listed")
def _what_is_kept(claim: Claim, around: _Around) -> Claim:
    """What a clearing keeps is left alone, and what a change keeps is stored."""
    cleared = any(one.kind == "clears" for one in around.before)
    return _as(claim, "keeps") if cleared else _as(claim, "persists") if claim.kind == "keeps" else claim


@settles("shows_new", "page_tells")
def _new_record(claim: Claim, around: _Around) -> Claim:
    """After "adds a comment", "the new comment" is no value of a field."""
    name = claim.slots.get("field") or claim.slots.get("fields", "")
    if around.action != "create" or not name or not around.thing(name):
        return claim
    return _with(_as(claim, "listed", entity="parent", page="", field="", fields=""), entity=f"the {name}")


@settles("listed", "unlisted", "listed_under")
def _where_it_is_seen(claim: Claim, around: _Around) -> Claim:
    slots = claim.slots
    thing = around.thing(slots.get("entity", ""))
    filtered = around.action in ("filter_by", "choose_filter") or ("filters" in slots and not around.before)
    if filtered and thing and len(thing.states) == 1:  # "Done tasks are not shown" there: only the others are.
        return _with(
            _as(claim, "only", filters="filter"), entity="non-" * (claim.kind == "unlisted") + bare(slots["entity"])
        )
    if claim.kind == "listed_under":
        return _with(claim, filters=slots["filters"].replace(" under ", " "))
    if around.action in ("search", "filter_by", "choose_filter") and "filters" not in slots:
        # That a record is in the list at all says nothing about a search or a filter.
        found = (claim.kind, around.action) == ("listed", "search")
        return _as(claim, "only_matching" if found else "seen_while_narrowed", listed="")
    if "filters" in slots and "listed" not in slots:
        claim = _as(claim, filters="listed")
    state = bare(claim.slots.get("listed", ""))
    if state and not around.thing(state) and around.thing(f"{state} ones"):  # "The closed list"
        claim = _with(claim, listed=f"{state} ones")
    return (
        _with(claim, end={"last": "end", "first": "top"}.get(slots["end"], slots["end"])) if "end" in slots else claim
    )


@settles(
    "listed",
    "unlisted",
    "shows_new",
    "in_state",
    "lands",
    "asks_sign_in",
    "leaves_view",
    "loses_access",
    "error",
    "trims",
    "focus",
    "field_emptied",
    "filter_selected",
    "struck",
    "moved",
    "asks_confirmation",
    "lands_after_writing",
)
def _promptly(claim: Claim, around: _Around) -> Claim:
    """Each check comes right after its action. But a new look at a list doesn't show that it changed in place."""
    things = around.spoken_of()
    in_place = claim.kind in ("listed", "unlisted", "shows_new", "in_state") and not (
        things and things[-1].entity.listing.link
    )
    return claim if in_place else _as(claim, at_once="")


@settles("struck", "moved", "discards")
def _about_the_record_in_hand(claim: Claim, around: _Around) -> Claim:
    phrase, things = claim.slots.get("entity", ""), around.spoken_of()
    thing = around.thing(phrase)
    if thing and things and thing == Thing(things[-1].entity):
        return _as(claim, entity="")
    return _as(claim, entity="field") if claim.kind == "struck" and not thing and "field" not in claim.slots else claim


@settles("hidden_from")
def _hidden_place(claim: Claim, around: _Around) -> Claim:
    if around.thing(claim.slots["entity"]) or claim.slots["entity"].lower() in _PRONOUNS:
        return claim
    return _as(claim, "view", actors="").model_copy(update={"mood": "cannot", "actor": claim.slots["actors"]})


@settles("erase", "optional", "create_flawed")
def _omission(claim: Claim, around: _Around) -> Claim:
    """A record with no value in a field is a mistake if a refusal follows, and otherwise a record like any other."""
    refused = claim.mood == "cannot" or any(one.kind in (*REFUSALS, "unlisted", "says") for one in around.after[:1])
    deletes = around.outcome == "unlisted" and re.search("delet|remov", around.after[0].words)
    if claim.kind == "erase" and "maybe_new" in claim.slots and refused and not deletes:
        return _as(claim, "create_flawed", maybe_new="")
    if claim.kind == "optional" and "entity_field" in claim.slots:
        *record, field = split(bare(claim.slots["entity_field"]))
        claim = _as(_with(claim, entity=" ".join(record), field=field), entity_field="")
    if claim.kind == "optional":
        return _as(claim, "create", field="omitted").model_copy(update={"mood": "can"})
    if claim.kind == "create_flawed" and not refused and claim.slots.keys() == {"entity", "field"}:
        return _as(claim, "create", field="omitted")
    return claim


@settles("view", "create", "update", "delete", "set_state")
def _denial(claim: Claim, around: _Around) -> Claim:
    """If access is denied when a guest opens it, a guest cannot open it."""
    refusals = ("denied", "asks_sign_in") if claim.kind == "view" else ("denied", "rejects_it")
    if not (claim.mood == "when" and claim.actor and around.outcome in refusals):
        return claim
    able = around.before and around.before[-1].mood == "can" and claim.actor == "someone"  # "…but any attempt to…"
    return claim.model_copy(update={"mood": "cannot", "actor": around.before[-1].actor if able else claim.actor})
