"""Asking the optional model, between writing the scenarios and automating them."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..core.appmap import AppMap
from ..core.config import Config
from ..core.knowledge import Knowledge
from ..core.model import ModelConfig
from ..core.proposals import Proposal, Spending
from ..core.requirements import Review
from ..core.scenarios import Scenarios
from ..sensors.support.secrecy import Secrets
from ..sensors.support.settings import Settings
from ..tasks.engine.planning import Vocabulary
from ..tasks.engine.steps import Binder
from ..tasks.propose import Ledger, Meter, Proposer, Questions
from ..tasks.propose.meter import Model
from ..tasks.review.claims import read_claims
from .mission import LOG, Mission


@dataclass
class Consultation:
    scenarios: Scenarios
    """With the proposals bound, and with the reason in each gap that the model did not close."""
    proposals: list[Proposal]
    spending: Spending


def binder_for(config: Config, knowledge: Knowledge, app: AppMap, scenarios: Scenarios) -> Binder:
    plans = [scenario for scenario in scenarios.scenarios if scenario.steps and not scenario.written]
    return Binder(Vocabulary(app, knowledge, config.actors), read_claims, plans, config.target.avoid)


def kept_from_a_model(config: Config) -> Secrets:
    key = os.environ.get(config.model.key_env or "", "") if config.model else ""
    return Secrets([*Settings.of(config.model_dump()).passwords, key.strip()])


def connect(settings: ModelConfig, secrets: Secrets) -> Model:
    """The key joins the secrets, since that of a saved block is known only now."""
    from ..blocks import LanguageModel

    model = LanguageModel.configured(settings)
    secrets.add(model.key.get_secret_value() if model.key else "")
    return model


def consult(
    mission: Mission,
    review: Review,
    knowledge: Knowledge,
    app: AppMap,
    scenarios: Scenarios,
    replan: Callable[[], Scenarios],
    *,
    again: bool = False,
) -> Consultation:
    """`replan` makes the scenarios again, from the feature files as they then stand."""
    config, workspace = mission.config, mission.workspace
    settings = config.model
    assert settings
    secrets, ledger = kept_from_a_model(config), Ledger(workspace)
    if ledger.settle(scenarios, anew=(mission.only or list(ledger.known)) if again else ()):
        scenarios = replan()
    binder = binder_for(config, knowledge, app, scenarios)
    meter, questions = Meter(settings, workspace), Questions(app, config.actors, secrets)
    connecting = partial(connect, settings, secrets)
    proposer = Proposer(connecting, meter, ledger, questions, binder, mission.progress("propose"))
    if proposer.propose(review, scenarios, only=mission.only):
        scenarios = replan()
    if meter.spending.calls:
        LOG.info("model: %s", meter.spending.summary)
    proposals = [one for name, one in ledger.known.items() if not mission.only or name in mission.only]
    return Consultation(ledger.with_reasons(scenarios), proposals, meter.spending)
