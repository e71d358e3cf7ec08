"""The console's pages, by name. The server and the static bundle show the same ones."""

import base64
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from ...core.appmap import AppMap
from ...core.config import Config, load_config
from ...core.energy import POINTS, EnergyLog
from ...core.errors import InputError, SurveyorError
from ...core.evidence import Exhibit, Locker
from ...core.findings import Findings
from ...core.governance.policy import Caller
from ...core.governance.requests import Requests
from ...core.history import History
from ...core.lessons import Lessons
from ...core.triage import load_triage
from ...core.workspace import MAX_RUNS, Workspace
from ...reports.overview import needing_attention
from ...reports.page import run_page
from ...reports.rendering import render
from ...tasks.learn.ranking import ranking
from ...tasks.learn.scorecard import scorecard
from ...tasks.report import brief
from ...tasks.review import current_review
from ..gating import current_gate
from ..project import next_step
from ..visualizing import KINDS, drawn
from . import units
from .index import Index, Query, Unit

MAX_EXPORTED_RUNS = 10
MENU = {
    "index": "Dashboard", "requirements": "Requirements", "findings": "Findings", "map": "Map",
    "diagrams": "Diagrams", "runs": "Runs", "evidence": "Evidence", "tests": "Tests", "lessons": "Lessons",
    "journal": "Journal", "audit": "Audit", "approvals": "Approvals",
}  # fmt: skip
Values = dict[str, Any]


@dataclass
class Site:
    """Made anew for each request. It only reads."""

    workspace: Workspace
    index: Index
    caller: Caller | None = None
    """Without one it is the static bundle, where nothing can be done."""
    query: Query = field(default_factory=Query)
    linked: set[str] = field(default_factory=set)
    """The files of evidence that its pages have linked to."""

    @property
    def names(self) -> list[str]:
        return [*self._menu, *(f"diagram-{kind}" for kind in KINDS), *(f"run-{name}" for name in self._runs)]

    def page(self, name: str) -> str:
        if name not in self.names:
            raise InputError("unknown_route", "The console has no such page.", then="surveyor web")
        template, _, which = name.partition("-")
        if template == "run":
            briefing = brief(
                self.workspace, self._config, self.workspace.named_run(which), History.read(self.workspace)
            )
            return run_page(briefing, self._source, **self._frame("runs"))
        contents: dict[str, Callable[[], Values]] = {
            "index": self._dashboard,
            "requirements": lambda: self._listed(units.requirements(self.workspace, self._config)),
            "findings": self._findings,
            "map": lambda: {"app": self.workspace.load(AppMap)},
            "diagrams": partial(self._diagram, "infographic"),
            "diagram": partial(self._diagram, which),
            "runs": lambda: self._listed(units.runs(self.workspace)),
            "evidence": self._evidence,
            "tests": self._tests,
            "lessons": lambda: {"lessons": self.workspace.load(Lessons) or Lessons(), "learned": self._config.learned},
            "journal": lambda: self._listed(units.notes(self.workspace)),
            # Each export is audited, so one that showed those audits could never be repeated.
            "audit": lambda: self._listed(units.audits(self.workspace, without="" if self.caller else "web")),
            "approvals": lambda: {"requests": Requests(self.workspace).all()[::-1]},
        }
        here = "diagrams" if template == "diagram" else template
        return render(f"console/{here}.html.jinja", **contents[template](), **self._frame(here))

    def page_of(self, error: SurveyorError, name: str) -> str:
        return render("console/trouble.html.jinja", error=error, **self._frame(name))

    @cached_property
    def _config(self) -> Config:
        return load_config(self.workspace.project)

    @cached_property
    def _runs(self) -> list[str]:
        """Those that have a page, the latest first."""
        return self.workspace.run_ids()[::-1][: None if self.caller else MAX_EXPORTED_RUNS]

    @property
    def _menu(self) -> list[str]:
        return [name for name in MENU if self.caller or name != "approvals"]

    def _frame(self, here: str) -> Values:
        """It must hold also around a page that says what is damaged."""
        waiting, target = {}, ""
        with suppress(SurveyorError):
            target = " · ".join(filter(None, [self._config.target.title, self._config.environment]))
            waiting["approvals"] = sum(one.state == "held" for one in Requests(self.workspace).all())
            waiting["lessons"] = len((self.workspace.load(Lessons) or Lessons()).inbox)
        menu = [(name, MENU[name], waiting.get(name, 0)) for name in self._menu]
        shown = {"menu": menu, "here": here, "target": target, "runs": self._runs, "query": self.query}
        return shown | {"live": bool(self.caller), "who": self.caller}

    def _source(self, exhibit: Exhibit) -> str:
        self.linked.add(name := exhibit.file.removeprefix(".surveyor/"))
        return f"files/{name}"

    def _listed(self, its: list[Unit]) -> Values:
        return {"found": self.index.search(its, self.query)}

    def _dashboard(self) -> Values:
        """Where the last run cannot be read, the gate says so."""
        values: Values = {"briefing": None, "problems": [], "step": None}
        review = None
        with suppress(SurveyorError):
            if run := next(self.workspace.runs_in(self._config.environment), None):
                review = current_review(self.workspace, self._config)
                values["briefing"] = brief(self.workspace, self._config, run, History.read(self.workspace), review)
                values["problems"] = needing_attention(run)
            values["step"] = next_step(self.workspace, review)
        gate = values["briefing"].gate if values["briefing"] else current_gate(self.workspace, self._config)
        return values | {"gate": gate}

    def _findings(self) -> Values:
        """A partial run says nothing of what it left out, so those before it count, back to a full one."""
        app, hunted, last = self.workspace.load(AppMap), self.workspace.load(Findings), {}
        for run in self.workspace.runs_in(self._config.environment):
            last = {one.id: (one, run.id) for one in run.verdicts} | last
            if not run.only:
                break
        return {
            "findings": (hunted or Findings()).with_those_of(app.findings if app else []),
            "failures": [(one, run) for one, run in last.values() if one.determination == "failed"],
            "has_looked": bool(app or hunted or last),
            "triage": load_triage(self.workspace.project),
        }

    def _diagram(self, kind: str) -> Values:
        picture = drawn(self.workspace, self._config, kind)
        source = f"data:image/svg+xml;base64,{base64.b64encode(picture.svg.encode()).decode()}"
        return {"picture": picture, "source": source, "kinds": KINDS}

    def _evidence(self) -> Values:
        """Of the run that was chosen. Without a choice, a search goes through all, and otherwise the last is shown."""
        chosen = [name for name in self._runs if name == self.query.facet]
        names = chosen or self._runs[: MAX_RUNS if self.query.words.strip() else 1]
        found = self.index.search(units.evidence(self.workspace, names), replace(self.query, facet=""))
        locker = Locker(self.workspace, self._config.evidence)
        exhibits = [
            locker.examine(Exhibit(**one["exhibit"]), datetime.fromisoformat(one["made"])) for one in found.entries
        ]
        return {"found": found, "exhibits": exhibits, "source": self._source}

    def _tests(self) -> Values:
        history, log = History.read(self.workspace), EnergyLog.read(self.workspace)
        tests, query = ranking(self.workspace, log), self.query
        return {
            "measures": scorecard(self.workspace, history, log),
            "suggested": [one for one in tests if one.retire],
            "tests": tests[(query.page - 1) * query.size :][: query.size],
            "total": len(tests),
            "retired": load_triage(self.workspace.project).retired,
            "points": POINTS,
            "damaged": [*history.damaged, *log.damaged],
        }
