"""Whose result stands when tests run side by side."""

from pathlib import Path

import pytest

from surveyor.core.appmap import AppMap
from surveyor.core.assets import Assets, Lineage, VerificationAsset
from surveyor.core.config import Config
from surveyor.core.results import Observation, Outcome
from surveyor.core.scenarios import Call, Scenario, Scenarios, Step
from surveyor.sensors.support.steps import Job
from surveyor.tasks.engine.courses import Course, run_courses
from surveyor.tasks.engine.lanes import Answer
from surveyor.tasks.engine.sharing import keeps_to_its_own, lanes_for, loners

RUN, PROOF = [Job(), Job()], [Job(), Job(), Job("skip", 0, 0)]


class Scripted:
    """A lane whose jobs end as it is told. `noticed` is a sabotaged job whose check went red."""

    def __init__(self, endings, may_repeat=True):
        self.endings, self.may_repeat, self.did = endings.split(), may_repeat, []

    def do(self, test, number, job):
        self.did.append(f"{number}{'+' * bool(job.turns)}")
        ending = self.endings.pop(0)
        status, last = ("passed", "red") if ending == "noticed" else (ending, ending)
        steps = [Observation(role="then", text="it is so", status=last)]
        return Answer(Outcome(test=test, job=number, status=status, steps=steps), self.may_repeat)

    def close(self):
        pass

    abort = close


def ran(jobs, lane):
    course = Course("test", jobs, on_trouble=jobs is RUN)
    return " ".join(one.status for one in run_courses([lane], [course], [course], Path("turns")))


@pytest.mark.parametrize(
    ("jobs", "endings", "did", "stands"),
    [
        (RUN, "passed", "0+", "passed skipped"),
        (RUN, "red passed", "0+ 1", "red passed"),
        (RUN, "blocked passed", "0+ 0", "passed skipped"),
        (RUN, "lost lost lost", "0+ 0 1", "lost lost"),
        (RUN, "in_doubt", "0+", "in_doubt skipped"),
        (PROOF, "passed passed noticed", "0+ 1+ 2+", "passed passed passed"),
        (PROOF, "red red red", "0+ 0 1", "red red skipped"),
        (PROOF, "passed passed passed passed passed noticed", "0+ 1+ 2+ 0 1 2", "passed passed passed"),
        (PROOF, "passed passed blocked passed passed noticed", "0+ 1+ 2+ 0 1 2", "passed passed passed"),
        (PROOF, "passed in_doubt", "0+ 1+", "passed in_doubt skipped"),
    ],
)
def test_what_did_not_go_as_expected_in_company_is_settled_alone(jobs, endings, did, stands):
    assert (ran(jobs, lane := Scripted(endings)), " ".join(lane.did)) == (stands, did)


@pytest.mark.parametrize("ending", ["blocked", "red"])
def test_a_test_that_changed_more_than_samples_is_not_run_again(ending):
    assert (ran(RUN, lane := Scripted(ending, may_repeat=False)), lane.did) == (f"{ending} skipped", ["0+"])


@pytest.mark.parametrize(
    ("call", "is_sociable"),
    [
        (Call(do="create"), True),
        (Call(do="sign_in", args={"wrong": ""}), True),
        (Call(do="sign_in", args={"wrong": "password"}), False),
        (Call(do="count_before"), False),
        (Call(do="api_act"), False),
    ],
)
def test_a_test_that_sees_or_disturbs_others_runs_alone(call, is_sociable):
    scenario = Scenario.model_construct(steps=[Step.model_construct(calls=[call])])
    assert keeps_to_its_own(scenario, AppMap()) is is_sociable


@pytest.mark.parametrize(
    ("actor", "workers", "jobs", "lanes"),
    [
        ({"password_env": "P"}, 4, 100, 4),
        ({"password_env": "P"}, 4, 2, 2),
        ({"password_env": "P"}, None, 9, 1),
        ({"password_env": "P", "totp_env": "T"}, 4, 100, 1),
        ({"sign_in": "saved"}, 4, 100, 1),
    ],
)
def test_lanes_are_as_many_as_can_be_used(actor, workers, jobs, lanes):
    actors = {"ann": {"role": "clerk", "username": "ann"} | actor}
    config = Config(version=1, target={"url": "http://127.0.0.1:1/"}, actors=actors, workers=workers)
    assert lanes_for(config, jobs) == lanes


def test_a_test_that_counts_or_was_edited_is_a_loner():
    scenarios, assets = [], []
    for name, do in {"plain": "create", "counting": "count_before", "edited": "create"}.items():
        scenarios.append(Scenario(requirement=name, text="", steps=[Step(role="when", text="", calls=[Call(do=do)])]))
        lineage = Lineage.model_construct(edited=name == "edited")
        assets.append(VerificationAsset.model_construct(requirement=name, test=name, lineage=lineage))
    assert loners(Scenarios(scenarios=scenarios), Assets(assets=assets), AppMap()) == {"counting", "edited"}
