"""The application's map as page objects and data files."""

import json
import re

from ...core.appmap import AppMap, Entity, Move, Target
from ..engine.suite import SUITE
from .source import literal, names_of, templates

SIGN_IN = f"{SUITE}/pages/sign_in.py"


def locator(target: Target, within: str = "") -> str:
    """The source of the calls that sensors/locators.py makes."""
    scope = within or ("self.row(item)" if target.scope == "row" else "self.page")
    scope += "".join(f".locator({literal(frame)}).content_frame" for frame in target.frames)
    name = f"re.compile({literal(target.name)})" if target.name_is_pattern else f"{literal(target.name)}, exact=True"
    if target.by == "css":
        found = f"{scope}.locator({literal(target.value)})"
    elif target.by == "role":
        found = f"{scope}.get_by_role({literal(target.value)}{f', name={name}' if target.name else ''})"
    else:
        found = f"{scope}.get_by_{target.by}({name})"
    found += "" if target.nth is None else ".first" if target.nth == 0 else f".nth({target.nth})"
    return f"self.beside({found}, member)" if target.scope == "member" else found


def statement(move: Move) -> str:
    match move.do, move.target:
        case "open" | "press", _:
            return f"self.tab.{move.do}({literal(move.text)})"
        case "type_name", Target() as target:
            return f"self.type_name({locator(target)}, item, {literal(move.text)})"
        case "tick", Target() as target:
            return f"self.tick({locator(target)})"
        case "choose", Target() as target:
            return f"self.choose({locator(target)}, {literal(move.text)})"
        case _, Target() as target:
            return f"self.tab.{move.do}({locator(target)})"
        case _:
            return {"list": "self.find_row(item)", "record": "self.visit(item)", "parent": "self.visit_parent()"}[
                move.do
            ]


def _render(template: str, **values: object) -> str:
    body = templates().get_template(template).render(locator=locator, statement=statement, **values)
    head, _, rest = body.partition("IMPORTS\n")
    used = [
        name
        for name in ("Form", "Item", "Option", "Pages", "SignInPage", "Switch", "Tab")
        if re.search(rf"\b{name}\(|\({name}\)", rest)
    ]
    return head + "import re\n\n" * ("re.compile(" in rest) + f"from support import {', '.join(used)}\n" + rest


def page_files(app: AppMap) -> dict[str, str]:
    files = {f"{SUITE}/pages/__init__.py": '"""How things are done. What must be true is in the tests."""\n'}
    if app.sign_in:
        files[SIGN_IN] = _render("sign_in.py.jinja", door=app.sign_in)
    for entity, names in zip(app.entities, names_of(app).values(), strict=True):
        files[f"{SUITE}/pages/{names.module}.py"] = _render("pages.py.jinja", entity=entity, names=names)
        files[f"{SUITE}/data/{names.module}.json"] = _data(entity)
    return files


def _data(entity: Entity) -> str:
    samples = {field.key: field.sample for field in entity.fields if field.sample}
    filled = [field.key for field in entity.create.fields if field.filled and field.key in samples]
    return json.dumps({"version": 1, "filled": filled, "templates": samples}, indent=2, ensure_ascii=False) + "\n"
