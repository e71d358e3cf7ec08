"""Prefect blocks for outside services. A block never grants writes.

The classes and their fields are public. Their methods, other than Prefect's own, are internal.
"""

from .forge import Forge
from .model import LanguageModel
from .store import EvidenceStore
from .target import Credentials, Target

__all__ = ["Credentials", "EvidenceStore", "Forge", "LanguageModel", "Target"]
