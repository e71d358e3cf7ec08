"""`surveyor plan --form` and `surveyor apply`."""

import math
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core import journal
from ..core.acts import PLAN_AGAIN, Act, Entry, load_act, save_act
from ..core.config import Config, load_config
from ..core.errors import InputError, RefusedError
from ..core.words import counted
from ..core.workspace import Workspace
from ..sensors.deployment import application, require_saved_sessions, require_settings
from ..sensors.forms import Part
from ..sensors.http import status_of
from ..sensors.support.browsing import Browsing
from ..sensors.support.sessions import SavedSession, Session
from ..tasks import act as acts
from ..tasks.act.naming import Form, listed
from ..tasks.act.values import FORMATS, MAX_OPTIONS
from ..tasks.explore.door import sign_everyone_in
from ..tasks.explore.entrance import find_sign_in
from ..tasks.explore.expedition import Expedition
from .output import Reply

_WORDS = {"applied": "done", "failed": "failed", "unknown": "indeterminate"}


def plan(
    workspace: Workspace,
    form: str,
    values: Sequence[str] = (),
    secrets: Sequence[str] = (),
    *,
    control: str = "",
    actor: str = "",
    check: str = "",
) -> Reply:
    """`values` are written `Label=value`, and `secrets` `Label=VARIABLE`."""
    config = load_config(workspace.project)
    if re.search("[\0\ud800-\udfff]", "".join([form, *values, *secrets, control, check])):
        raise InputError("bad_usage", "An argument is not text in UTF-8.", then=PLAN_AGAIN)
    entries = [*map(_entry, values), *map(_secret_entry, secrets)]
    with _application(config, actor):
        if not (entries or control):
            return _show(acts.look(config, _sign_in, form, actor), form, actor)
        planned = acts.plan(config, _sign_in, form, entries, control=control, actor=actor, check=check)
    act = planned.act
    path = _relative(workspace, save_act(workspace, act))
    journal.append(workspace, "command", f"made the plan {act.id}")
    unsteady = [name for name in act.blank.unsteady + act.filled.unsteady if "hidden" not in name]
    warnings = [
        *planned.warnings,
        *(f"Not compared, since it differs at each visit: {name}." for name in unsteady),
        *(f"Submitting needs {one} in target.allow_writes." for one in acts.unwritable(config, act.form, act.action)),
    ]
    environment = ["--env", act.environment] if act.environment else []
    submit = shlex.join(["surveyor", "apply", act.id, "--submit", "--token", act.token, *environment])
    lines = [f"Plan {act.id}, in {path}:", *_steps(act), *_warned(warnings), "Nothing was written. To submit it, once:"]
    fields = {"plan": act.id, "path": path, "token": act.token, "steps": act.described, "warnings": warnings}
    return Reply(f"surveyor apply {act.id}", fields | {"submit": submit}, [*lines, f"  {submit}"])


def apply(workspace: Workspace, name: str, *, submit: bool = False, token: str = "") -> Reply:
    if token and not submit:
        raise InputError("bad_usage", "--token goes with --submit.", then="surveyor apply --help")
    config, act = load_config(workspace.project), load_act(workspace, name)
    acts.require_fit(config, act)  # Before `target.start` is run, or the target is asked anything.
    if submit:
        acts.require_submittable(config, act, token)
    with _application(config, act.actor):
        if submit:
            return _submitted(workspace, act, acts.submit(workspace, config, _sign_in, act, token))
        tried = acts.try_out(workspace, config, _sign_in, act)
    journal.append(workspace, "command", f"filled the form of the plan {act.id}, without submitting")
    held = [f"Kept in the browser: {counted(tried.held, 'request')} that the page made by itself."] * bool(tried.held)
    lines = [*_steps(act)[:-1], *_warned(tried.warnings), *held, _pictured(workspace, tried.screenshot)]
    lines.append(f"ok The form holds the values. “{act.control}” was not clicked.")
    fields = {"plan": act.id, "submitted": False, "outcome": "filled", "warnings": tried.warnings, "held": tried.held}
    fields["screenshot"] = tried.screenshot and _relative(workspace, tried.screenshot)
    return Reply(f"surveyor apply {act.id} --submit --token TOKEN", fields, lines)


def _submitted(workspace: Workspace, act: Act, done: acts.Submitted) -> Reply:
    outcome, receipt = done.outcome, done.receipt
    journal.append(workspace, "command", f"submitted the plan {act.id}: {outcome.state}")
    lines = [*_steps(act), *(f"Accepted the dialog “{asked}”" for asked in done.dialogs)]
    lines += [_pictured(workspace, done.screenshot), *(f"The page objects: “{said}”" for said in outcome.objections)]
    lines += [f"Read back: {listed(outcome.read_back)}"] * bool(outcome.read_back)
    lines.append(f"{_WORDS[outcome.state]} The outcome is {outcome.state} (receipt {receipt.id}). {outcome.reason}")
    lines += ["Look in the application. Until you say what you found, this act is blocked."] * receipt.in_doubt
    fields = {
        "plan": act.id,
        "submitted": True,
        "outcome": outcome.state,
        "reason": outcome.reason,
        "objections": outcome.objections,
        "read_back": outcome.read_back,
        "dialogs": done.dialogs,
        "receipt": receipt.id,
        "screenshot": done.screenshot and _relative(workspace, done.screenshot),
    }
    then = {"applied": "surveyor receipts", "failed": PLAN_AGAIN, "unknown": receipt.command}[outcome.state]
    return Reply(then, fields, lines, int(outcome.state != "applied"))


def _show(forms: list[Form], address: str, actor: str) -> Reply:
    shown = [
        {
            "fields": [_field(form, part) for part in form.fields if part.control.visible],
            "buttons": [form.name_of(button) for button in form.buttons],
        }
        for form in forms
    ]
    others = [name for one in shown if not one["fields"] for name in one["buttons"]]
    shown = [one for one in shown if one["fields"]]
    lines = []
    for number, one in enumerate(shown, 1):
        width = max(len(field["name"]) for field in one["fields"])
        lines += [f"Form {number}", *(f"  {field['name']:<{width}}  {_about(field)}" for field in one["fields"])]
        lines += [f"  Buttons: {listed(one['buttons'])}"] * bool(one["buttons"])
    lines = (lines or ["The page has no field in sight."]) + [f"Other buttons: {listed(others)}"] * bool(others)
    then = ["surveyor", "plan", "--form", address, *(["--as", actor] if actor else []), "--set", "Label=value"]
    return Reply(shlex.join(then), {"forms": shown, "buttons": others}, lines)


def _field(form: Form, part: Part) -> dict[str, Any]:
    control = part.control
    return {
        "name": form.name_of(part),
        "kind": part.kind,
        "required": control.required,
        "editable": control.editable,
        "options": control.options,
        "value": control.checked if part.kind == "checkbox" else part.shown,
    }


def _about(field: dict[str, Any]) -> str:
    kind, value = field["kind"], field["value"]
    how = "--set-env" if kind == "password" else listed(field["options"], MAX_OPTIONS) or FORMATS.get(kind, "")
    now = f"now {'yes' if value else 'no'}" if kind == "checkbox" else value and f"now “{value[:60]}”"
    remarks = [kind + f" ({how})" * bool(how), "required" * field["required"], "locked" * (not field["editable"]), now]
    return ", ".join(filter(None, remarks))


def _entry(written: str) -> Entry:
    """At the first `=`, since a value is likelier to hold one. A label writes its own as `\\=`."""
    label, *value = re.split(r"(?<!\\)=", written, maxsplit=1)
    if not (value and label.strip()):  # It is not quoted, since it may be a secret.
        raise InputError("bad_usage", "Write --set 'Label=value', and --set-env 'Label=VARIABLE'.", then=PLAN_AGAIN)
    return Entry(field=label.replace("\\=", "=").strip(), value=re.sub(r"\r\n?", "\n", value[0]))


def _secret_entry(written: str) -> Entry:
    entry = _entry(written)
    variable = str(entry.value)
    # A name that is unset and not in capitals is likely the secret, which the next error would print.
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable, re.IGNORECASE | re.ASCII if variable in os.environ else 0):
        message = "--set-env takes the name of a variable that is set, and not the secret itself."
        raise InputError("bad_usage", message, then=PLAN_AGAIN)
    return Entry(field=entry.field, variable=variable)


@contextmanager
def _application(config: Config, actor: str) -> Iterator[None]:
    """Started if need be, and never reset. The other actors' passwords are not needed."""
    if actor:
        config.require_actor(actor)
    require_settings(alone := _with_only(config, actor))
    require_saved_sessions(alone)
    with application(config, reset=False):
        status_of(config)
        yield


def _with_only(config: Config, actor: str) -> Config:
    return config.model_copy(update={"actors": {actor: config.actors[actor]} if actor else {}, "barred": {}})


def _sign_in(browsing: Browsing, config: Config, actor: str) -> Session:
    expedition = Expedition(browsing, _with_only(config, actor), lambda _: None, math.inf)
    try:
        sign_everyone_in(expedition, find_sign_in(browsing))
        if actor in expedition.tabs:
            return expedition.tabs[actor].state()
    finally:
        for tab in expedition.tabs.values():
            tab.close()
    reason = f"{expedition.config.barred[actor]}."
    if browsing.settings.is_saved(actor):
        raise InputError("login_needed", reason, then=SavedSession(browsing.settings, actor).command, actor=actor)
    raise RefusedError("actor_shut_out", reason, actor=actor)


def _steps(act: Act) -> list[str]:
    return [f"  {line}" for line in act.described]


def _warned(warnings: list[str]) -> list[str]:
    return [f"warning {warning}" for warning in warnings]


def _pictured(workspace: Workspace, screenshot: Path | None) -> str:
    if screenshot is None:
        return "No screenshot: the page shows a secret, or could not be pictured."
    return f"Screenshot: {_relative(workspace, screenshot)}"


def _relative(workspace: Workspace, path: Path) -> str:
    return path.relative_to(workspace.project.resolve()).as_posix()
