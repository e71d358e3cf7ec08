"""Keeping secrets and private arguments out of plans, requests and the audit."""

import os
from contextlib import suppress
from pathlib import Path

from ...core.assessments.settings import MIRROR_URL_VARIABLE
from ...core.config import load_config
from ...core.errors import InputError
from ...core.governance.actions import Arguments, Intent, action_of
from ...core.governance.policy import Caller, Policy
from ...sensors.support.secrecy import Secrets
from ...sensors.support.settings import Settings

_PRIVATE = "[private]"
_UNGUESSABLE = 20


def masked(intent: Intent, secrets: Secrets) -> Intent:
    """As it may be written down. An address may hold a password or a token, so the plan has its origin alone."""
    private = {"url", *action_of(intent).private}
    arguments: Arguments = {}
    for name, value in intent.arguments.items():
        if name in private or value is True:
            arguments[name] = _PRIVATE if name in private else value
        else:
            arguments[name] = list(map(secrets.scrub, value)) if isinstance(value, list) else secrets.scrub(value)
    return intent.model_copy(update={"arguments": arguments})


def secrets_of(project: Path, policy: Policy, caller: Caller) -> Secrets:
    """Those to take out of what this caller says, which must not cost an audit its ordinary words.

    A remote caller sees what was taken out, and could try passwords that way, so there only the long ones count.
    """
    values = {os.environ.get(token.env, "") for token in policy.tokens.values()}
    values.add(os.environ.get(MIRROR_URL_VARIABLE, "").strip())
    with suppress(InputError):
        for environment in ("", *load_config(project, "").environments):
            config = load_config(project, environment)
            values |= Settings.of(config.model_dump()).passwords
            values.add(os.environ.get(config.model.key_env or "", "") if config.model else "")
    return Secrets(
        value for value in values if len(value) >= (_UNGUESSABLE if caller.is_remote else 8 * value.isalpha())
    )
