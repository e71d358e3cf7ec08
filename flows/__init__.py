"""Prefect flows: order, retries, caching and artifacts.

    from surveyor.flows import embedded, verify

    with embedded("."):
        run = verify(".")

These two names are public, and so are `check`, `share` and `watch`, the entry points of deployments. Everything else
in the package is internal.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..core.naming import NO_TELEMETRY
from .embedding import embedded

if TYPE_CHECKING:
    from .pipeline import verify
    from .team.checking import check
    from .team.share import share
    from .team.watching import watch

__all__ = ["check", "embedded", "share", "verify", "watch"]
_FLOWS = {"verify": ".pipeline", "check": ".team.checking", "share": ".team.share", "watch": ".team.watching"}

for _name, _value in NO_TELEMETRY.items():  # Prefect reads these when it is imported.
    os.environ.setdefault(_name, _value)


def __getattr__(name: str) -> Any:
    """Importing Prefect takes over a second, which commands that run no flow don't pay."""
    if name in _FLOWS:
        return getattr(import_module(_FLOWS[name], __name__), name)
    raise AttributeError(name)
