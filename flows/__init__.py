"""Prefect flows: order, retries, caching and artifacts.

    from surveyor.flows import embedded, verify

    with embedded("."):
        run = verify(".")

These two names are public. Everything else in the package is internal.
"""

import os
from typing import TYPE_CHECKING, Any

from .embedding import NO_TELEMETRY, embedded

if TYPE_CHECKING:
    from .pipeline import verify

__all__ = ["embedded", "verify"]

for _name, _value in NO_TELEMETRY.items():  # Prefect reads these when it is imported.
    os.environ.setdefault(_name, _value)


def __getattr__(name: str) -> Any:
    """Importing Prefect takes over a second, which commands that run no flow don't pay."""
    if name == "verify":
        from .pipeline import verify

        return verify
    raise AttributeError(name)
