"""A finding as a pytest-playwright test, which is red while the defect stands."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment

from ....core.findings import Act, Finding
from ....core.moves import Target
from ....core.words import identifier
from ....sensors import samples, walk, watch
from ...engine.suite import SUITE

_TEMPLATE = Path(__file__).with_name("regression.py.jinja")


@dataclass(frozen=True)
class RegressionTest:
    finding: Finding
    templates: Environment
    locator: Callable[[Target, str], str]
    """This and the templates' filters are the suite's own ways to write a page's text as code."""

    @property
    def function(self) -> str:
        return f"test_{self.finding.kind}_{identifier(self.finding.id)}"

    @property
    def path(self) -> str:
        return f"{SUITE}/regressions/{self.function}.py"

    @property
    def node(self) -> str:
        return f"{self.path}::{self.function}"

    @property
    def source(self) -> str:
        trail = self.finding.trail
        assert trail
        steps = [(step.words, list(self._lines(step.acts))) for step in trail.steps]
        tidy = [list(self._lines(step.acts)) for step in trail.tidy]
        uses_re = any(
            act.target.name_is_pattern for step in (*trail.steps, *trail.tidy) for act in step.acts if act.target
        )
        template = self.templates.from_string(_TEMPLATE.read_text(encoding="utf-8"))
        return template.render(finding=self.finding, function=self.function, steps=steps, tidy=tidy, uses_re=uses_re)

    @property
    def companions(self) -> dict[str, str]:
        """The modules that play the steps, as they stand beside the suite's `support`."""
        files = [Path(inspect.getfile(module)) for module in (samples, walk, watch)]
        texts = {file.name: file.read_text(encoding="utf-8").replace("from .support", "from support") for file in files}
        texts["__init__.py"] = (
            '"""What the regression tests stand on. Surveyor finds and replays with the same code."""\n'
        )
        return {f"{SUITE}/walking/{name}": text for name, text in texts.items()}

    def _lines(self, acts: list[Act]) -> Iterator[str]:
        """The calls that playing.py makes."""
        literal = self.templates.filters["py"]
        for act in acts:
            within = "walk.row" if act.target and act.target.scope == "row" else "walk.page"
            control = [self.locator(act.target, within)] if act.target else []
            call = f"walk.{act.do}({', '.join([*control, *map(literal, act.args)])})"
            if act.do == "accepted":
                yield from (f"if not {call}:", "    return  # To refuse such input is one way to mend it.")
            else:
                yield call
