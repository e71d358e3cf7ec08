"""The two support packages must not drift apart. Whatever generated Python can use is in both, or is listed here."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

from surveyor.sensors import support
from surveyor.tasks import automate
from surveyor.tasks.automate.typescript.counterparts import Counterparts, camel

PYTHON_ONLY = {
    "Scene.stand_in": "It is for sabotage. The translator writes the refused actor.",
    "Scene.spoiled": "It is for sabotage. The translator writes `Item.but`.",
    "declared.sustain": "It is for sabotage. The translator writes nothing.",
    "acting.Play": "Written steps are bound at run time by rules that are too many to keep alike by hand.",
    "declared.send": "Declared realizations need placeholders.",
    "declared.follow": "Declared realizations need placeholders.",
    "oracles.answers": "The HTTP oracle needs placeholders.",
    "oracles.finds": "The SQL oracle needs database drivers.",
    "oracles.Database": "The SQL oracle needs database drivers.",
}
"""A test that needs one of these is left out, unless the translator has a way round. docs/typescript.md names them."""

FOLDER = Path(automate.__file__).parent
WRITERS = [*FOLDER.glob("calls/*.yaml"), *FOLDER.glob("templates/*.py.jinja"), FOLDER / "page_objects.py"]
GENERATED = "\n".join(file.read_text() for file in WRITERS)
CLASSES = (*support.__all__, "View", "Listing", "Downloads")
MOVES = ("open", "press", "click", "double_click", "hover")
"""Page objects call these by the name of a move."""


def is_used(owner, name):
    receiver = "" if owner == "Scene" else "(?<!scene)"
    return name in MOVES or re.search(rf"({receiver}\.|def |'){name}(\(|' )", GENERATED)


def used_by_generated_code():
    """Each function, method and constructor, with the name of its module or class."""
    for found in pkgutil.iter_modules(support.__path__):
        module = importlib.import_module(f"{support.__name__}.{found.name}")
        for name, thing in vars(module).items():
            if re.search(rf"\b{found.name}\.{name}\(", GENERATED):
                yield found.name, name, thing
            elif name in CLASSES and inspect.isclass(thing):
                methods = inspect.getmembers(thing, inspect.isfunction)
                yield from ((name, method, function) for method, function in methods if is_used(name, method))
                if re.search(rf"\b{name}\(", GENERATED):
                    yield name, "constructor", thing


def lacking(known):
    for owner, name, function in used_by_generated_code():
        if (member := known.find(owner, camel(name))) is None:
            yield f"{owner}.{name}"
            continue
        there = {parameter.removeprefix("...") for parameter in (*(member.parameters or ()), *member.options)}
        for parameter in inspect.signature(function).parameters:
            if re.search(rf"\b{parameter}=", GENERATED) and camel(parameter) not in there:
                yield f"{owner}.{name}({parameter})"


def test_all_that_generated_code_uses_has_a_counterpart():
    assert set(lacking(Counterparts.read())) == set(PYTHON_ONLY)


def test_a_lost_counterpart_is_noticed():
    known = Counterparts.read()
    del known["Listing"].members["lacks"], known["Tab"].members["doubleClick"]
    known["Form"].members["constructor"] = known["Item"].members["constructor"]
    assert {"Listing.lacks", "Tab.double_click", "Form.constructor(send)"} <= set(lacking(known))
