"""The two support packages must not drift apart. Whatever generated Python can use is in both, or is listed here."""

import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

from surveyor.core.config import Actor, TargetConfig
from surveyor.core.record import digest
from surveyor.sensors import support
from surveyor.tasks import automate
from surveyor.tasks.automate.typescript.counterparts import SUPPORT, Counterparts, camel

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

PYTHON = Path(support.__file__).parent
FOLDER = Path(automate.__file__).parent
WRITERS = [*FOLDER.glob("calls/*.yaml"), *FOLDER.glob("templates/*.py.jinja"), FOLDER / "page_objects.py"]
GENERATED = "\n".join(file.read_text() for file in WRITERS)
CLASSES = (*support.__all__, "View", "Listing", "Downloads", "Arrival")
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


def python(*names):
    return "".join((PYTHON / name).read_text() for name in names)


def test_both_fill_the_same_placeholders():
    def placeholders(source):
        return set(re.findall(r'"(\{\w+\})"', source))

    assert placeholders((SUPPORT / "items.ts").read_text()) == placeholders(python("items.py")) > {"{marker}"}


def test_both_know_the_same_keys_of_the_configuration():
    lists = dict(re.findall(r'const (\w+)_KEYS =\s+"(.*)"', (SUPPORT / "settings.ts").read_text()))
    assert set(lists["TARGET"].split()) == set(TargetConfig.model_fields)
    assert set(lists["ACTOR"].split()) == set(Actor.model_fields)


def test_the_shared_scripts_still_have_each_function_that_is_declared():
    declared = re.findall(r"^  (\w+)\(", (SUPPORT / "probe.d.ts").read_text(), re.M)
    offered = "".join(
        re.findall(r'(?:"__probe", |Object.assign\(probe, )(.*?)\n\}', python("probe.js", "door.js"), re.S)
    )
    assert declared
    assert [name for name in declared if not re.search(rf" {name}[,:]", offered)] == []


def test_no_change_to_a_mirrored_file_goes_unnoticed():
    """A change inside a method shows in no signature. Carry it over, or see that there is no need; then note it."""
    noted = json.loads(Path(__file__).with_name("mirrored.json").read_text())
    mirrored = [file.stem for file in sorted(SUPPORT.glob("*.ts"))]
    present = {name: digest(python(f"{name}.py")) for name in mirrored if (PYTHON / f"{name}.py").exists()}
    changed = {name: now for name, now in present.items() if noted.get(name) != now}
    assert not changed, f"Compare these with their .ts files, and then put {json.dumps(changed)} in mirrored.json"


def test_no_shared_script_replaces_a_function_of_another_by_accident():
    first, second = (set(re.findall(r"^    (\w+): ", python(name), re.M)) for name in ("probe.js", "door.js"))
    assert first & second == {"asksToSignIn", "offersToSignIn"}  # These two are extended, and call the first.
