"""Blocks that a team has saved in Prefect."""

import os
from typing import TypeVar, cast

import httpx
from prefect.blocks.core import Block
from prefect.exceptions import PrefectException
from prefect.settings import get_current_settings

from ..core.errors import InputError, SurveyorError

B = TypeVar("B", bound=Block)


def saved(kind: type[B], name: str) -> B:
    """With `Block` for its kind, the name is TYPE/NAME."""
    missing = f"No block named {name} is saved in Prefect"
    if not (
        get_current_settings().api.url or os.environ.get("PREFECT_API_URL")
    ):  # Prefect would start an empty server.
        raise InputError(
            "block_missing", f"{missing}: PREFECT_API_URL names no server.", then="export PREFECT_API_URL=..."
        )
    try:
        return cast(B, kind.load(name))
    except httpx.TransportError:
        raise SurveyorError(
            "prefect_unreachable", f"No Prefect server answers, so the block {name} was not read."
        ) from None
    except (ValueError, KeyError, RuntimeError, PrefectException):
        raise InputError("block_missing", f"{missing}, or it is not valid.", then="prefect block ls") from None
