"""A scenario's calls as the pages and controls that the application's map gives for them, in words."""

from collections.abc import Sequence

from ...core.appmap import AppMap, Entity, Form, Move, Target
from ...core.scenarios import Call
from .sources import rubric

_PLACES = {"list": "find its row in the list", "record": "open its page", "parent": "open the page of its parent"}
_SCOPES = {"page": "", "row": " in its row", "member": " beside the member"}
_MANNERS = {
    "afresh": "in a new browser context",
    "held": "with its requests held back, to be sent by the refused actor",
    "tried": "as far as the pages allow",
}


def realization(call: Call, app: AppMap) -> list[str]:
    """Empty for a call that touches no page, such as one that draws sample values."""
    if "method" in call.args:
        return _of_written(call)
    entity = next((one for one in app.entities if one.name == call.entity), None)
    how = _of_entity(call, entity) if entity else []
    how = how or _of_door(call, app) or _of_address(call)
    return [_MANNERS[call.manner], *how] if how and call.manner in _MANNERS else how


def _of_written(call: Call) -> list[str]:
    """A written step names its control, which is found on the page each time the test runs."""
    parts = [f"{name} “{call.args[name]}”" for name in ("address", "name", "text", "holding") if name in call.args]
    return [f"{call.args['method']}, by {' and '.join(parts)}"] if parts else []


def _of_entity(call: Call, entity: Entity) -> list[str]:
    listing, key = entity.listing, call.args.get("key")
    if edit := next((form for form in entity.edits if form.name == call.args.get("form")), None):
        return _form(edit, [str(key)]) if call.do == "update" else _moves(edit.reach)
    if call.do.startswith("switch") and (switch := next((one for one in entity.switches if one.key == key), None)):
        target = switch.on if call.args.get("on") else switch.off or switch.on
        return [*_moves(switch.reach), f"{'click' if call.do == 'switch' else 'look at'} {_control(target)}"]
    match call.do, call.args:
        case "create", _:
            return _form(entity.create, [field.key for field in entity.create.fields if field.filled])
        case "delete" | "ask_to_delete", _ if entity.delete:
            return _moves(entity.delete.moves[: None if call.do == "delete" else entity.delete.confirmation])
        case "grant", _ if entity.sharing:
            return _form(entity.sharing.grant, [field.key for field in entity.sharing.grant.fields])
        case "revoke", _ if entity.sharing and entity.sharing.revoke:
            return _moves(entity.sharing.revoke.moves)
        case "search", _ if listing.search:
            return [*_moves(listing.reach), f"type in {_control(listing.search)}"]
        case "narrow" | "look_under", {"filter": int(index)} if index < len(listing.filters):
            return [*_moves(listing.reach), f"click {_control(listing.filters[index].target)}"]
        case "bulk", {"index": int(index)} if index < len(listing.bulk):
            return [*_moves(listing.reach), *_moves(listing.bulk[index].moves)]
        case "history_tells", _ if entity.history:
            return _moves(entity.history.reach)
        case "look_at" | "page_shows", _:
            return ["open the record's own address"]
        case do, _ if do in rubric("reads_list"):
            return [*_moves(listing.reach), "read the rows"]
    return []


def _of_door(call: Call, app: AppMap) -> list[str]:
    if (door := app.sign_in) and call.do in ("signed_in", "sign_in", "account_signed_in"):
        asked = "the password" if door.is_by_key else "the username and the password"
        return [*_moves(door.reach), f"fill in {asked}", *_moves(door.submit)]
    return _moves(door.sign_out.moves) if door and door.sign_out and call.do == "sign_out" else []


def _of_address(call: Call) -> list[str]:
    return [_open(address)] if isinstance(address := call.args.get("address"), str) else []


def _open(address: str) -> str:
    return f"open {address}" if address else "open the start page"


def _form(form: Form, keys: list[str]) -> list[str]:
    labels = ", ".join(f"“{field.label}”" for field in form.fields if field.key in keys)
    return [*_moves(form.reach), *[f"fill in {labels}"] * bool(labels), *_moves(form.submit)]


def _moves(moves: Sequence[Move]) -> list[str]:
    return list(map(_move, moves))


def _move(move: Move) -> str:
    if move.do == "open":
        return _open(move.text)
    if move.target is None:
        return _PLACES.get(move.do, f"{move.do} {move.text}".strip())
    return f"{'type its name in' if move.do == 'type_name' else move.do.replace('_', '-')} {_control(move.target)}"


def _control(target: Target) -> str:
    name = target.words if target.name_is_pattern else target.name or target.words
    kind = {"role": target.value, "css": "element", "text": "text"}.get(target.by, "field")
    exact = f" ({target.value})" * (target.by == "css")
    return f"the {kind}{f' “{name}”' * bool(name)}{exact}{_SCOPES.get(target.scope, '')}"
