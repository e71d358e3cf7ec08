"""Steps that people write in feature files: read, bound to calls, and proved."""

from ..planning import Reader
from .binding import Binder
from .phrasing import examples
from .proving import WrittenProof
from .reading import FEATURES, feature_paths, read_feature, read_written, tag_of

__all__ = [
    "FEATURES",
    "Binder",
    "Reader",
    "WrittenProof",
    "examples",
    "feature_paths",
    "read_feature",
    "read_written",
    "tag_of",
]
