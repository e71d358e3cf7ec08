"""What makes a generated case fit to send to a system that people use."""

import re
from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import unquote

from ...core.sensing import ApiConfig
from ...core.words import data_file, lexicon, phrases_in
from ...sensors.contract import APIOperation, Case
from ...sensors.support.bounds import signs_out
from ...sensors.support.calling import is_own_id, unused_id
from ...sensors.support.settings import first_named
from .examining import Examiner


def _cues(name: str) -> list[str]:
    return data_file(__file__, "cues.yaml")[name]


def is_write(operation: APIOperation) -> bool:
    return operation.method.upper() not in ("GET", "HEAD")


def why_left_alone(operation: APIOperation, examiner: Examiner, config: ApiConfig) -> str:
    settings, words = examiner.client.settings, f"{operation.path} {operation.definition.raw.get('summary', '')}"
    if any(fnmatchcase(operation.label, pattern) for pattern in config.exclude):
        return "api.exclude names them"
    if first_named(words, settings.avoid) or signs_out(operation.path):
        return "they are to be avoided"
    if not is_write(operation):
        return ""
    if not settings.may_write:
        return "allow_writes does not name the API"
    if phrases_in(words, [*lexicon("avoid"), *_cues("spared")]):
        return "they may pay, reach outside, change who gets in or rename a record"
    is_read_back = examiner.checker.operation_at("GET", f"{operation.path.rstrip('/')}/0")
    is_creation = operation.method.upper() == "POST" and ("201" in operation.responses.status_codes or is_read_back)
    return "" if is_creation or "{" in operation.path else "they would change something that is no sample"


def aim_at(case: Case, samples: Collection[str], parameters: Mapping[str, str]) -> None:
    """Its path names the deepest sample that fits. Beyond that, a parameter has its configured value if it has one."""
    template, values = case.path.split("/"), case.path_parameters or {}
    values.update({name: value for name, value in parameters.items() if name in values})
    for sample in sorted(samples, key=len):
        pairs = list(zip(template, parts := sample.split("/"), strict=False))
        if len(pairs) == len(parts) and all(own == its or re.fullmatch(r"\{[^{}]+\}", own) for own, its in pairs):
            values.update({own[1:-1]: unquote(its) for own, its in pairs if own != its})
    case.path_parameters = values


def mark(case: Case, marker: str, only: Collection[str] | None) -> None:
    """With `only`, it keeps just those and its texts: random values in optional ones would mostly have it refused."""
    if isinstance(body := case.body, dict):
        body = {key: one for key, one in body.items() if case.method.upper() != "PATCH" or key not in _cues("naming")}
        if case.method.upper() == "POST":  # A small id is likely to be taken, and a creation may then overwrite.
            ids = (key for key in body if is_own_id(key, case.path) and type(body[key]) is int)
            body |= dict.fromkeys(ids, unused_id(marker))
        marked = dict.fromkeys([key for key in _cues("marked") if isinstance(body.get(key), str)], marker)
        case.body = {key: one for key, one in body.items() if only is None or key in only} | marked


def harmless(value: Any) -> Any:
    """A server may fetch an address that it is given, or send mail to one."""
    if isinstance(value, dict):
        return {key: harmless(one) for key, one in value.items()}
    if isinstance(value, list):
        return [*map(harmless, value)]
    if isinstance(value, str) and re.match(r"[A-Za-z][\w+.-]*://", value):
        return "https://example.invalid/"
    return re.sub(r"(?<=.@)[\w.-]+\.\w+$", "example.invalid", value) if isinstance(value, str) else value
