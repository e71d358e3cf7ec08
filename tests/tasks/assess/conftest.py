import pytest
from assessing import Desk
from governing import ME

from surveyor.core.files import write_text
from surveyor.core.governance.actions import Intent
from surveyor.flows.assignment import Assignment
from surveyor.flows.governing import governed


class Shop(Desk):
    def write(self, files):
        for name, text in files.items():
            write_text(self.root / name, text)
        return self

    def alone(self, **options):
        """What the flow does, less Prefect. Gives the phase that is owed, and why."""
        with governed(self.workspace, ME, Intent.of("assess run", options)):
            conductor, waiting = Assignment(self.root, **options).begin(), ""
            while conductor.assessment.owed and not (waiting := conductor.step()):
                pass
        return conductor.assessment.owed, waiting

    @property
    def units(self):
        return [unit["id"] for unit in self.report["units"]]

    def found(self, dimension):
        live = (one for one in self.report["findings"] if one["status"] != "retracted")
        return {one["unit"]: one for one in live if one["dimension"] == dimension}

    def scores(self, dimension):
        return {unit: finding["score"] for unit, finding in self.found(dimension).items()}


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)
