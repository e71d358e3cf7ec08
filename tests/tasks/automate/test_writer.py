"""Calls whose code depends on which arguments they have."""

import pytest

from surveyor.core.appmap import Entity, Form, Listing
from surveyor.core.scenarios import Call, Scenario, Step
from surveyor.tasks.automate.source import Names
from surveyor.tasks.automate.writer import TestFile

NOTE = Entity(
    name="note",
    makers=["ann"],
    create=Form(name="new", reach=[], fields=[], submit=[]),
    listing=Listing(reach=[], rows="li", title="", fields=[]),
)


@pytest.mark.parametrize(
    ("do", "args", "ending"),
    [
        ("history_tells", {"label": "Name", "who": ""}, '.history(new).says_in_one_line("Name")'),
        ("history_tells", {"label": "Name", "who": "bo"}, '.says_in_one_line(bo.username, "Name")'),
        ("history_tells", {"who": "", "key": "name", "old": "old"}, '.says_in_one_line(old["name"], new["name"])'),
        ("history_tells", {"who": "", "options": ["a"], "on_page": True}, '.visit(new).says_in_one_line("a")'),
        ("create", {}, ".fill(new).submit()"),
        ("create", {"button": "Publish"}, '.fill(new).submit_with("Publish")'),
    ],
)
def test_a_call_is_written_from_its_own_arguments_alone(do, args, ending):
    call = Call(do=do, actor="ann", entity="note", record="new", args=args)
    scenario = Scenario(requirement="R-1", text="Some text.", steps=[Step(role="then", text="it holds", calls=[call])])
    source = TestFile(scenario, "r_1", {"note": Names(NOTE, set())}).source()
    assert source.rstrip().endswith(ending)
