"""A run and all that the gate holds it against, as plain records. No application is behind them."""

import json
from datetime import UTC, datetime, timedelta

from surveyor.core.assets import Assets, Lineage, Proof, VerificationAsset
from surveyor.core.config import Config
from surveyor.core.files import write_text
from surveyor.core.history import History, Snapshot
from surveyor.core.record import Source, digest
from surveyor.core.requirements import Requirement, Review
from surveyor.core.results import Observation, Outcome, Run, Verdict
from surveyor.core.workspace import Workspace
from surveyor.tasks.engine.footing import footing_of
from surveyor.tasks.engine.suite import content_of
from surveyor.tasks.report.gate import judge

URL = "http://127.0.0.1:9"
LENIENT = {"min_verified": 0, "min_verified_high_risk": 0}
_ENDINGS = {"verified": ("passed", "evidence"), "failed": ("red", "fault"), "unverified": ("lost", "blocked")}


def name_at(moment):
    return f"{moment:%Y%m%dT%H%M%S%f}"[:-3] + "-0000"


def waiver(name, **more):
    return {"id": name, "owner": "QA", "reason": "Known", "until": "2999-01-01"} | more


class Release:
    """It starts with one verified requirement, R-1, and its gate is open."""

    def __init__(self, project):
        self.project, self.workspace = project, Workspace(project)
        self.settings = {"version": 1, "target": {"url": URL}}
        self.review, self.assets, self.history, self.index = Review(requirements=[]), Assets(), History(), []
        self.declared = {"version": 1, "use_cases": [], "invariants": []}
        started = datetime.now(UTC) - timedelta(minutes=1)
        self.run = Run(id=name_at(started), started=started, url=URL, seed=0, requirements=[], seal="sealed")
        self.require("R-1")

    @property
    def config(self):
        return Config.model_validate(self.settings)

    def tested(self, name, determination="verified"):
        """The verdict of a proved test."""
        text, file, (status, basis) = f"It is as {name} says.", f"e2e/test_{name}.py", _ENDINGS[determination]
        write_text(self.project / file, text)
        lineage = Lineage(requirement=digest(text), files=[file], content=content_of(self.project, [file]))
        proofs = [Proof(sabotage="conceal", step=text, checks=[text])]
        asset = VerificationAsset(requirement=name, test=file, state="proved", checks=1, proofs=proofs, lineage=lineage)
        self.assets.assets.append(asset)
        outcome = Outcome(test=file, status=status, steps=[Observation(role="then", text=text, status=status)])
        return Verdict(
            id=name, text=text, determination=determination, basis=basis, reason="", tests=[file], outcome=outcome
        )

    def require(self, name, determination="verified", priority="low"):
        self.run.requirements.append(verdict := self.tested(name, determination))
        source = Source(path="requirements.md", line=1)
        self.review.requirements.append(Requirement(id=name, text=verdict.text, source=source, priority=priority))
        return verdict

    def declare(self, group, name, determination="verified"):
        """`group` is use_cases or invariants."""
        line = {"get": "/", "as": "ann", "shows": ["Home"]}
        self.declared[group].append(
            {"id": name, "title": name} | {"use_cases": {"steps": [line]}}.get(group, {"check": line})
        )
        write_text(self.project / "usecases.yaml", json.dumps(self.declared))
        getattr(self.run, group).append(verdict := self.tested(name, determination))
        return verdict

    def earlier(self, verdict, *determinations):
        """How it came out in runs before this one, the oldest first."""
        for number, determination in enumerate(determinations):
            then = self.run.model_copy(update={"id": f"2001-{number}"})
            then.requirements = [verdict.model_copy(update={"determination": determination})]
            self.history.snapshots.append(Snapshot.of(then))

    def finish(self):
        """The run rests on the project as it is now."""
        self.workspace.save(self.assets)
        self.run.footing = footing_of(self.workspace, self.config)
        return self

    def gate(self, **limits):
        self.settings["gate"] = limits
        return judge(self.workspace, self.config, self.review, self.run, self.history, self.index)

    def against(self, **limits):
        """The names of the checks that do not hold, with the ids that stand in their way."""
        gate, found = self.gate(**limits), {}
        for check in gate.reasons:
            found.setdefault(check.name, []).extend(check.ids)
        assert gate.is_open == (not found)
        return found
