"""Writing Python safely. Text from a person or a page only ever becomes a literal or a cleaned name."""

import textwrap
from functools import cache
from pathlib import Path

import inflection
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...core.appmap import AppMap, Entity
from ...core.words import identifier, unique


def literal(value: object) -> str:
    if not isinstance(value, str):
        return repr(value)
    if "\\" in value and '"' not in value and value.isprintable() and not value.endswith("\\"):
        return f'r"{value}"'
    return (
        '"'
        + "".join('\\"' if letter == '"' else "'" if letter == "'" else repr(letter)[1:-1] for letter in value)
        + '"'
    )


def docstring(text: str) -> str:
    escaped = "".join("\\" + letter if letter in '"\\' else letter if letter.isprintable() else " " for letter in text)
    lines = textwrap.wrap(escaped, 112, break_long_words=False, break_on_hyphens=False)
    return '"""' + "\n".join(lines) + ("\n" if len(lines) > 1 else "") + '"""'


@cache
def templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters |= {"py": literal, "name": identifier, "docstring": docstring}
    return environment


class Names:
    """What an entity's page object, and the things in it, are called."""

    def __init__(self, entity: Entity, modules: set[str]) -> None:
        self.module = unique(identifier(entity.name, "record"), modules)
        self.cls = f"{inflection.camelize(self.module)}Pages"
        taken: set[str] = set()
        several = len({known.group for known in entity.listing.filters}) > 1
        self.filters = [
            unique(identifier(f"filter {known.group if several else ''} {known.name}"), taken)
            for known in entity.listing.filters
        ]
        openers = [bulk.moves[0].target for bulk in entity.listing.bulk]
        self.bulks = [unique(identifier(f"use {target.words if target else ''}"), taken) for target in openers]
        listing, selection = entity.listing, entity.listing.selection
        self.selections = [
            unique(identifier(f"use {name}"), taken) for name in (selection.actions if selection else ())
        ]
        self.commands = [unique(identifier(f"use {command.verb}"), taken) for command in entity.commands]
        self.exports = [unique(identifier(f"export {export.format}"), taken) for export in listing.exports]
        self.sorts = [unique(identifier(f"sort by {column.name}"), taken) for column in listing.sorts]
        self.subpages = [unique(identifier(f"address of {page.name}"), taken) for page in entity.pages]


def names_of(app: AppMap) -> dict[str, Names]:
    modules = {"sign_in"}
    return {entity.name: Names(entity, modules) for entity in app.entities}
