"""Seeded property tests, and what they draw from."""

import os
import tempfile
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from pydantic import AwareDatetime, BaseModel, JsonValue, ValidationError

_HOME = tempfile.TemporaryDirectory()
set_hypothesis_home_dir(Path(_HOME.name))

AWKWARD = ["null", "no", "007", "1.10", "~", "- a", "a: b", "# a", '"', "'", "\\", "a\nb\n", " a ", "<b>&amp;", "é👩‍💻"]
texts = st.sampled_from(AWKWARD) | st.text(max_size=8)
_PLAIN = {
    str: texts,
    int: st.integers(0, 10**6),
    float: st.floats(0, 1e9),
    bool: st.booleans(),
    NoneType: st.none(),
    date: st.dates(),
    datetime: st.datetimes(timezones=st.just(UTC)),
    AwareDatetime: st.datetimes(timezones=st.just(UTC)),
    JsonValue: st.none() | st.booleans() | texts | st.lists(st.integers(), max_size=2),
}


def for_all(examples=25, **strategies):
    """PROPERTY_EXAMPLES=500 looks harder."""
    count = int(os.environ.get("PROPERTY_EXAMPLES", examples))
    seeded = settings(
        max_examples=count, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    return lambda test: seeded(given(**strategies)(test))


@cache
def records(kind):
    """Any valid record of this kind. A field that has a default may be left at it, as the version and the seal are."""
    stored = {name: field for name, field in kind.model_fields.items() if not field.exclude}
    fields = {name: field for name, field in stored.items() if name not in ("version", "seal")}
    drawn = {name: st.deferred(lambda field=field: _values(field.annotation)) for name, field in fields.items()}
    required = {name: drawn.pop(name) for name, field in fields.items() if field.is_required()}
    return st.fixed_dictionaries(required, optional=drawn).map(lambda values: _valid(kind, values))


def _valid(kind, values):
    try:
        return kind.model_validate(values)
    except ValidationError:
        reject()


def _values(kind):
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return records(kind)
    if origin is Annotated:
        return _values(parts[0])
    if origin is Literal:
        return st.sampled_from(parts)
    if origin in (Union, UnionType):
        return st.one_of(*map(_values, parts))
    if origin is list:
        return st.lists(_values(parts[0]), max_size=2)
    if origin is dict:
        return st.dictionaries(*map(_values, parts), max_size=2)
    if origin is tuple:
        return st.tuples(*(_values(part) for part in parts if part is not ...))
    return _PLAIN[kind]
