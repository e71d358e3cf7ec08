"""Asks the optional model about requirements that have no test. It proposes, and never judges."""

from .ledger import Ledger
from .meter import Meter
from .prompt import Questions
from .proposing import Proposer

__all__ = ["Ledger", "Meter", "Proposer", "Questions"]
