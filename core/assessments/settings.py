"""The key `assess` of `surveyor.yaml`."""

from ..record import Record


class AssessConfig(Record):
    pass
