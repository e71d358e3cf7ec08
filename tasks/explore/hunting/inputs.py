"""The awkward input that is tried."""

from typing import Any

from ....core.words import data_file


def inputs(group: str) -> Any:
    return data_file(__file__, "inputs.yaml")[group]
