"""A scenario as a pytest-playwright test."""

import builtins
import json
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from jinja2 import Template

from ...core.scenarios import Call, Scenario
from ...core.words import data_file, identifier, lexicon, split, unique
from ..engine.suite import SUITE
from .source import Names, literal, templates

_MODULES = ("acting", "declared", "oracles")
_RESERVED = ("scene", "play", "seen", "held", "fresh", "rows_before", "pytest", *_MODULES, *dir(builtins))


@cache
def _template(do: str) -> Template:
    tables = (data_file(str(file), file.name) for file in sorted(Path(__file__).with_name("calls").glob("*.yaml")))
    return templates().from_string(next(table[do] for table in tables if do in table))


@dataclass
class TestFile:
    __test__ = False

    scenario: Scenario
    stem: str
    names: dict[str, Names]

    @property
    def path(self) -> str:
        return f"{SUITE}/test_{self.stem}.py"

    @property
    def function(self) -> str:
        words = [word for word in split(self.scenario.text) if word not in lexicon("articles")]
        return "test_" + identifier(textwrap.shorten(" ".join(words), 60, placeholder=""), "requirement")

    @property
    def node(self) -> str:
        return f"{self.path}::{self.function}"

    @property
    def uses(self) -> list[Names]:
        entities = {call.entity for step in self.scenario.steps for call in step.calls if call.entity}
        return [self.names[entity] for entity in sorted(entities)]

    @property
    def data(self) -> dict[str, str]:
        """The file that holds what a written scenario's placeholders stand for, by its path."""
        if not (written := self.scenario.written):
            return {}
        content = {"version": 1, "templates": written.samples, "avoid": written.avoid}
        return {f"{SUITE}/data/steps/{self.stem}.json": json.dumps(content, indent=1, ensure_ascii=False) + "\n"}

    def source(self, failing: str = "") -> str:
        """With `failing`, the test is marked as expected to fail for that reason."""
        variables: dict[tuple[str, str], str] = {}
        taken = set(_RESERVED)

        def variable(kind: str, name: str) -> str:
            if (kind, name) not in variables:
                variables[kind, name] = unique(identifier(name, kind), taken)
            return variables[kind, name]

        steps = [
            (step, [line for call in step.calls for line in self._lines(call, variable)])
            for step in self.scenario.steps
        ]
        code = "\n".join(line for _, lines in steps for line in lines)
        imports = [f"from pages.{names.module} import {names.cls}" for names in self.uses if names.cls in code]
        imports += ["from support import Option"] * ("Option(" in code)
        imports += [f"from support import {module}" for module in _MODULES if re.search(rf"\b{module}\.\w+\(", code)]
        template = templates().get_template("test.py.jinja")
        return template.render(
            scenario=self.scenario, function=self.function, imports=imports, steps=steps, failing=failing
        )

    def _lines(self, call: Call, variable: Callable[[str, str], str]) -> list[str]:
        actor = variable("actor", call.actor) if call.actor else ""
        tab = f"{actor}.afresh()" if call.manner == "afresh" else actor
        values: dict[str, object] = {
            "call": call,
            "tab": tab,
            "it": variable("record", call.record) if call.record else "",
        }
        if names := self.names.get(call.entity):
            parent = f", {variable('record', call.parent)}" if call.parent else ""
            pages = f"{names.cls}({tab}{parent}){'.from_here()' * ('from_here' in call.args)}"
            values |= {"pages": pages, "afresh": f"{names.cls}({actor}.afresh(){parent})", **vars(names)}
        values |= {"actor": partial(variable, "actor"), "record": partial(variable, "record")}
        keywords = (f", {identifier(key)}={literal(said)}" for key, said in call.args.items() if key != "method")
        values |= {"data": f"steps/{self.stem}", "keywords": "".join(keywords)}
        code = _template(call.do).render(values | call.args)
        wrapped = {"held": f"held = scene.hold({actor}, lambda: {code})", "tried": f"scene.try_to(lambda: {code})"}
        return wrapped.get(call.manner, code).splitlines()
