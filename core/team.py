"""The key `team` of `surveyor.yaml`."""

from .record import Record


class TeamConfig(Record):
    pass
