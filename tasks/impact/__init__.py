"""From a change to the requirements that it bears on, each with the reason. In doubt, that is all of them."""

from .checkout import Checkout
from .recording import record_coverage
from .selection import impact_of

__all__ = ["Checkout", "impact_of", "record_coverage"]
