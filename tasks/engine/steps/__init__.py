"""Steps that people write in feature files: read, bound to calls, and proved."""

from .binding import Binder
from .domain import Reader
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
