"""From claims about a command to steps. Only a program that the configuration names is ever run."""

import re
import shlex
from collections.abc import Mapping
from itertools import groupby
from pathlib import PurePosixPath

from ...core.requirements import Claim
from ...core.scenarios import Step
from ...core.target import TargetConfig
from ...sensors.support.programs import launcher
from ..engine.planning.vocabulary import NoPath
from .drafting import Draft

_QUOTED = re.compile(r"'[^']*'|\"(?:[^\"\\]|\\.)*\"|\\.")
_FOR_A_SHELL = re.compile(r"[|;&<>*$]|(?:^| )~")
_STATUS = ("command_status", "command_succeeds", "command_fails")
_WHERE = {"output": "", "error": " on standard error", "either": ""}


def command_steps(claims: list[Claim], parts: Mapping[str, TargetConfig]) -> list[Step]:
    draft, run = Draft("command"), 0
    for is_check, group in groupby(enumerate(claims), key=lambda one: one[1].mood == "then"):
        numbered = list(group)
        if is_check:
            _check(draft, numbered, run)
            continue
        for number, claim in numbered:
            draft.clause, is_checked = number, number == numbered[-1][0]
            if is_checked:
                _look_before(draft, claims[number + 1 :])
            run = _act(draft, claim, parts, is_checked=is_checked)
    return draft.steps


def _act(draft: Draft, claim: Claim, parts: Mapping[str, TargetConfig], *, is_checked: bool) -> int:
    slots = claim.slots
    if claim.kind == "file_given":
        text = f"a file {slots['path']}" + f" that holds “{slots.get('text')}”" * ("text" in slots)
        return draft.add("given", text, "write", name=_inside(slots["path"]), text=slots.get("text"))
    words = _words(command := slots["command"])
    owners = [name for name, part in parts.items() if launcher(part.model_dump(), words[0])]
    if not owners:
        known = [PurePosixPath(words[0]).name for part in parts.values() for words in part.commands]
        raise NoPath(f"No command in surveyor.yaml has the program {words[0]}", command, offers=known)
    text = f"“{command}” is run" + f" with the input “{slots.get('given')}”" * ("given" in slots)
    role = "when" if is_checked else "given"
    index = draft.add(role, text, "run", component=owners[0], words=words, given=slots.get("given"))
    if not is_checked:
        draft.add("control", "that succeeds", "exits_with", status=0)
    return index


def _look_before(draft: Draft, claims: list[Claim]) -> None:
    """A file that is said to be made was not there, and one that is said to be removed was."""
    for claim in claims:
        if claim.mood != "then":
            return
        if claim.kind == "file_removed":
            draft.add("control", f"{claim.slots['path']} is there", "has", name=_inside(claim.slots["path"]))
        elif claim.kind == "file_made" and "not" not in claim.slots:
            draft.add("control", f"there is no {claim.slots['path']} yet", "lacks", name=_inside(claim.slots["path"]))


def _check(draft: Draft, numbered: list[tuple[int, Claim]], run: int) -> None:
    claims = [claim for _, claim in numbered]
    stated = [claim for claim in claims if claim.kind in _STATUS]
    fails = any(claim.kind == "command_fails" or claim.slots.get("status", "0") != "0" for claim in stated)
    for draft.clause, claim in numbered:
        if claim.kind.startswith("file"):
            _check_file(draft, claim, run)
        elif claim.kind == "command_fails":
            draft.check("it fails", "fails", ("skip", run))
        elif claim.kind in _STATUS:
            status = int(claim.slots.get("status", 0))
            if not status and re.search(r"\bfail", claim.words):
                raise NoPath("A command that exits with status 0 has not failed", claim.words, "partial")
            broken_by = ("skip", run) if status else ("plant", None)
            draft.check(f"it exits with status {status}", "exits_with", broken_by, status=status)
        else:
            _check_output(draft, claim, run, fails=fails)
    draft.clause = None
    printed = [claim for claim in claims if claim.kind == "command_prints"]
    if printed and all("not" in claim.slots for claim in claims if claim.kind not in _STATUS):
        draft.add("control", "it does print something", "printed_something")
    # What a program prints or leaves undone as it breaks down is not the behaviour that the sentence means.
    if not stated and any(_stream(claim, "") == "error" and "not" not in claim.slots for claim in printed):
        draft.add("control", "it does not crash", "ends_by_itself")
    elif not stated:
        draft.add("control", "it succeeds, since the sentence does not say otherwise", "exits_with", status=0)


def _stream(claim: Claim, otherwise: str) -> str:
    said = claim.slots.get("stream", "").lower()
    if re.search("err|warn", said):
        return "error" if re.search("standard|std|output", said) else "either" if otherwise else "error"
    return "output" if said in ("standard output", "stdout") else otherwise


def _check_output(draft: Draft, claim: Claim, run: int, *, fails: bool) -> None:
    text, is_absence = claim.slots.get("text", ""), "not" in claim.slots or claim.kind == "command_silent"
    stream = _stream(claim, "either" if fails or is_absence else "output")
    where = _WHERE[stream]
    if claim.kind == "command_silent":
        draft.check(f"it prints nothing{where}", "prints_nothing", ("plant", None), stream=stream)
    elif is_absence:
        draft.check(f"it does not print “{text}”{where}", "never_prints", ("plant", None), text=text, stream=stream)
    else:
        only, method = ("only ", "prints_only") if "only" in claim.slots else ("", "prints")
        draft.check(f"it prints {only}“{text}”{where}", method, ("skip", run), text=text, stream=stream)


def _check_file(draft: Draft, claim: Claim, run: int) -> None:
    name, text, denied = _inside(claim.slots["path"]), claim.slots.get("text"), "not" in claim.slots
    if claim.kind == "file_removed":
        draft.check(f"{name} is gone", "lacks", ("skip", run), name=name)
    elif denied and text:
        draft.check(f"{name} does not hold “{text}”", "does_not_hold", ("plant", None), name=name, text=text)
    elif denied:
        draft.check(f"there is no {name}", "lacks", ("plant", None), name=name)
    elif text:
        draft.check(f"{name} holds “{text}”", "holds", ("skip", run), name=name, text=text)
    else:
        kind = "file" if claim.slots["kind"].lower() == "file" else "folder"
        draft.check(f"there is a {kind} {name}", "has", ("skip", run), name=name, kind=kind)


def _words(command: str) -> list[str]:
    if found := _FOR_A_SHELL.search(_QUOTED.sub("", command)):
        reason = f"“{found[0].strip()}” means something only to a shell, and a command never passes through one"
        raise NoPath(reason, command, "partial")
    try:
        if words := shlex.split(command):
            return words
    except ValueError:
        pass
    raise NoPath(f"The quotes in “{command}” do not pair up, or it is empty", command, "partial")


def _inside(name: str) -> str:
    if (path := PurePosixPath(name)).is_absolute() or ".." in path.parts or name.startswith("~"):
        raise NoPath(f"A test has a folder of its own, and {name} is outside it", name)
    return name
