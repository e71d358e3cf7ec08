"""New ways under old names, and the ones that a person must see first."""

from pathlib import Path

import pytest
import yaml

from surveyor.core.appmap import AppMap, Entity, Field, Filter, Form, Listing
from surveyor.core.elements import Element
from surveyor.core.moves import Move, Realization, Target
from surveyor.core.rulings import Ruling
from surveyor.core.scenarios import Call
from surveyor.core.sightings import Candidate, Miss
from surveyor.tasks import automate
from surveyor.tasks.heal import own
from surveyor.tasks.heal.own.grafting import counterpart
from surveyor.tasks.heal.own.meaning import goes_the_old_way, named_and_gone
from surveyor.tasks.heal.own.parts import parts_for, patched
from surveyor.tasks.heal.own.refinding import refind
from surveyor.tasks.heal.own.stops import Stop


def button(name, **more):
    return Target(by="role", value="button", name=name, words=name, **more)


def clicks(*names):
    return [Move(do="click", target=button(name)) for name in names]


def field(key, label):
    return Field(key=key, label=label, kind="text", target=Target(by="label", value="", name=label), filled=True)


def bills(name="bill", fields=(("title", "Title"), ("payee", "Payee")), submit=None, filters=(), delete=("Delete",)):
    form = Form(name="new", reach=[], fields=[field(*one) for one in fields], submit=submit or clicks("Save"))
    tabs = [Filter(name=one, target=button(one)) for one in filters]
    listing = Listing(reach=[], rows="li", title="Bills", fields=[], filters=tabs)
    entity = Entity(name=name, makers=[], create=form, listing=listing, delete=Realization(moves=clicks(*delete)))
    return AppMap(entities=[entity])


def grafted(before, learned, do, **args):
    part = parts_for([Call(do=do, entity="bill", args=args)], before)[0]
    values = counterpart(part, before, learned)
    return part, values and patched(before, part.ways(values))


def test_fields_keep_their_keys_and_a_new_required_one_is_filled():
    _, after = grafted(bills(), bills(fields=[("to", "Payee"), ("title", "Heading"), ("due", "Due")]), "create")
    found = [(one.key, one.target.name, one.filled) for one in after.entities[0].create.fields]
    assert found == [("payee", "Payee", True), ("title", "Heading", True), ("due", "Due", True)]


def test_a_filter_is_known_by_its_name_and_never_by_its_place():
    before = bills(filters=["Paid", "Unpaid"])
    _, after = grafted(before, bills(filters=["Overdue", "UNPAID", "PAID"]), "narrow", filter=0)
    assert [(one.name, one.target.name) for one in after.entities[0].listing.filters] == [
        ("Paid", "PAID"),
        ("Unpaid", "Unpaid"),
    ]
    assert grafted(before, bills(filters=["Overdue", "Unpaid"]), "narrow", filter=0)[1] is None


def test_a_renamed_entity_is_known_by_its_fields():
    learned = bills("invoice", delete=["Remove"])
    learned.entities.append(bills().entities[0].model_copy(update={"unfinished": True}))
    _, after = grafted(bills(), learned, "delete")
    assert after.entities[0].delete.moves == clicks("Remove")


@pytest.mark.parametrize(
    ("requirement", "old", "new", "gone"),
    [
        ("A clerk can save a bill.", {}, {"submit": clicks("Keep")}, ""),
        ("A clerk adds a bill with the Save button.", {}, {"submit": clicks("Keep")}, "Save"),
        ('A clerk adds a bill with "save".', {}, {"submit": clicks("Keep")}, "Save"),
        ('A clerk adds a bill with "Save".', {}, {"submit": clicks("Save bill")}, ""),
        ("A clerk adds a bill by pressing Enter.", {"submit": [Move(do="press", text="Enter")]}, {}, "Enter"),
        ("A clerk can add a bill with a payee.", {}, {"fields": [("title", "Title")]}, "Payee"),
        ("A clerk can add a bill with a title.", {}, {"fields": [("title", "Title")]}, ""),
    ],
)
def test_what_the_requirement_names_is_part_of_its_meaning(requirement, old, new, gone):
    part, after = grafted(before := bills(**old), bills(**new), "create")
    assert named_and_gone(requirement, part, before, after) == gone


@pytest.mark.parametrize(("moves", "same"), [(["Delete", "Yes"], True), (["Select", "Delete selected"], False)])
def test_a_further_step_is_the_old_way_and_another_route_is_not(moves, same):
    part, after = grafted(bills(), bills(delete=moves), "delete")
    assert goes_the_old_way(part, bills(), after) == same


def test_the_parts_name_only_calls_that_exist():
    calls = [yaml.safe_load(file.read_text()) for file in Path(automate.__file__).with_name("calls").glob("*.yaml")]
    kinds = yaml.safe_load(Path(own.__file__).with_name("parts.yaml").read_text())
    named = {name for group in kinds.values() for names in group.values() for name in names}
    assert named <= {name for table in calls for name in table}


def miss(*targets):
    candidates = [Candidate(element=Element(role="button", name=one.name), target=one) for one in targets]
    return Miss(
        target=button("Save"), found=0, was=Element(role="button", name="Save"), newcomers=[], candidates=candidates
    )


@pytest.mark.parametrize(
    ("names", "taken"),
    [(["Keep"], "Keep"), (["Help", "Save changes"], "Save changes"), (["Delete"], None), (["Pay now"], None),
     (["Launch"], None), (["Keep", "Help"], None), ([], None)],
)  # fmt: skip
def test_a_lost_button_is_taken_to_be_only_what_can_be_it_and_is_safe_to_press(names, taken):
    found = refind(miss(*map(button, names)), None, ["launch"])
    assert (found and found[0].name) == taken


@pytest.mark.parametrize(
    ("href", "avoid", "is_taken"), [("/pin", [], True), ("/factory", [], False), ("/pin", ["reset"], False)]
)
def test_alarming_words_on_a_link_to_the_same_address_are_no_bar(href, avoid, is_taken):
    lost = miss(button("Reset PIN"))
    lost.was = Element(role="link", name="this page", href="/pin")
    lost.candidates[0].element = Element(role="link", name="Reset PIN", href=href)
    assert bool(refind(lost, None, avoid)) == is_taken


def test_no_repair_crosses_into_a_frame():
    with pytest.raises(Stop) as raised:
        refind(miss(button("Save", frames=["iframe"])), None, [])
    assert raised.value.obstacle == "frame"


def test_between_equals_a_person_chooses():
    twins = miss(button("Keep", nth=0), button("Keep", nth=1))
    with pytest.raises(Stop) as raised:
        refind(twins, None, [])
    ruling = Ruling(
        requirement="R", case="ambiguous_verdict", question="", answer="2", meaning=raised.value.candidates[1]
    )
    assert refind(twins, ruling, [])[0].nth == 1
