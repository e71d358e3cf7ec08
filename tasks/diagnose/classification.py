"""The class of one failed observation."""

import errno
import re
from typing import Any

from ...core.readings import Evidence, Reading, Signs
from ...core.words import data_file

_RAISED = re.compile(
    r"^(?:<ref \*\d+> |Uncaught |Exception in thread \S+ |Caused by: )?"
    r"((?:\w+\.)*(?:[A-Z]\w*)?(?:Error|Exception)|(?:[a-z_]\w*\.)+(?:[A-Z]\w+|gaierror))(?::|$)",
    re.MULTILINE,
)
_ERRNO = re.compile(r"\[Errno (\d+)\]|\(os error (\d+)\)|\b(?:code: '|Error: (?:\w+ (?:\S+ )?)?)(E[A-Z]{3,12})\b")
_STATUS = re.compile(r"\bHTTP Error (\d{3}):|returned error: (\d{3})\b|\b(\d{3}) (?:Client|Server) Error:")
_GROUNDS = {"breaks": "a broken", "errno": "errno", "signal": "signal", "http": "HTTP status", "exception": "exception"}


def table(name: str) -> Any:
    return data_file(__file__, "classes.yaml")[name]


def weighed(reading: Reading) -> Evidence:
    signs = _with_structure(reading.signs)
    facts = signs.model_dump() | {"outcome": reading.outcome}
    facts["never_ran"] = reading.outcome == "failed_to_start" and bool(reading.signs.errno)
    rule = next((rule for rule in table("rules") if _fits(rule, facts)), None)
    return Evidence(
        **reading.model_dump(include={"sensor", "subject", "summary"}),
        about=reading.test or reading.check,
        failure_class=rule and rule["class"],
        ground=_ground(rule, facts) if rule else "",
    )


def _with_structure(signs: Signs) -> Signs:
    """A runtime's report of a crash is structure too. Only the last exception counts, and what its own line says."""
    raised = [*_RAISED.finditer(signs.words)][-1:]
    line = signs.words[raised[0].start() :] if raised else "\n".join(signs.words.splitlines()[-3:])
    number, status = _ERRNO.search(line), _STATUS.search(line)
    name = number and (number[3] or errno.errorcode.get(int(number[1] or number[2]), ""))
    found = {
        "exception": signs.exception or (raised[0][1] if raised else ""),
        "errno": signs.errno or (name if name and hasattr(errno, name) else ""),
        "http": signs.http or (int(status[status.lastindex or 0]) if status else 0),
    }
    return signs.model_copy(update=found)


def _fits(rule: dict[str, Any], facts: dict[str, Any]) -> bool:
    def holds(key: str, wanted: Any) -> bool:
        if isinstance(wanted, str):
            return bool(re.search(wanted, facts[key]))
        return facts[key] in wanted if isinstance(wanted, list) else facts[key] == wanted

    return all(holds(key, wanted) for key, wanted in rule.items() if key != "class")


def _ground(rule: dict[str, Any], facts: dict[str, Any]) -> str:
    names = _GROUNDS | {"exit": "exit status", "outcome": "the outcome"}
    if key := next((key for key in names if key in rule), None):
        return f"{names[key]} {facts[key]}"
    found = re.search(rule["words"], facts["words"])
    return f"the words “{found[0] if found else ''}”"
