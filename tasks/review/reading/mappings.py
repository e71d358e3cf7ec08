"""Requirements in YAML: lists of sentences, ids with their sentences, or mappings of fields, grouped in any way."""

from pathlib import Path

from ....core.formats import Block
from ....core.formats.trees import Node, read_trees
from .cues import obliges, ranked_role, role_of, states_a_need, zone_of
from .entries import Entry, Haul
from .labels import Labels, looks_like_id
from .rows import WORDING, Row
from .selection import NO_NEED

_CONTAINERS = ("", "items", "children", "sections", "groups", "features", "epics")


def read_mappings(path: Path) -> Haul:
    reader = _Reader()
    for root in read_trees(path):
        if any(child.key in ("openapi", "swagger") for child in root.children):
            reader.haul.skipped.append((Block("row", root.line, [path.name]), "It is an OpenAPI description."))
            continue
        # Doorstop keeps one requirement a file, and its id in the file's name.
        reader.walk(root, "", None, asked=not root.children or not root.children[0].key, name=path.stem)
    return reader.haul


def _at(node: Node) -> Block:
    return Block("row", node.line, [f"{node.key}: {node.text}" if node.key and node.text else node.key or node.text])


def _flat(node: Node) -> str:
    """A field's value as the text of a cell."""
    if not node.children:
        return node.text
    if node.children[0].key:
        return "\n".join(f"{child.key.capitalize()} {_flat(child)}" for child in node.children)
    return "\n".join(f"- {_flat(child)}" for child in node.children)


def _links(node: Node) -> str:
    named = [child.key or child.text or _links(child) for child in node.children]
    return "\n".join(named) or node.text


def _zone(node: Node) -> str:
    return zone_of(node.key.replace("_", " ")) if node.children else ""


def _wording(row: Row) -> str:
    return " ".join(value for role in WORDING for value in row.held[role])


def _is_requirement(row: Row, *, asked: bool, has_groups: bool) -> bool:
    """Otherwise the mapping is a group of them, or something else."""
    wording, named = _wording(row), bool(row.held["id"])
    stated = obliges(wording) if has_groups and not named else states_a_need(wording)
    if stated or (wording and row.held["criteria"]):
        return True
    return not has_groups and (bool(wording or named) if asked else named and bool(row.held["text"]))


class _Reader:
    def __init__(self) -> None:
        self.haul, self._labels = Haul(), Labels()

    def walk(self, node: Node, area: str, parent: Entry | None, *, asked: bool, name: str = "") -> None:
        """`asked` says that what is here counts whatever its words, as under the key `requirements`."""
        name = next((one for one in (node.key, name) if looks_like_id(one) or one.replace(".", "").isdigit()), "")
        if node.text:
            self._sentence(node, name, area, parent, asked)
            return
        fields = sorted(filter(self._is_field, node.children), key=lambda one: ranked_role(one.key)[1])
        values = [*((role_of(one.key), self._value(one)) for one in fields), ("id", name)]
        below = [child for child in node.children if not self._is_field(child)]
        row = Row(_at(node), values)
        if _is_requirement(row, asked=asked, has_groups=any(_zone(one) == "requirements" for one in below)):
            # The sentence may be under a key of the author's own.
            others = [] if states_a_need(_wording(row)) else [one.text for one in below if states_a_need(one.text)]
            parent = self._add(node, [*values, *(("text", text) for text in others)], area, parent)
            below, asked = [child for child in below if child.children], False
        else:
            is_container = node.key.lower() in _CONTAINERS or _zone(node) == "requirements"
            area = row.first("title") or row.first("area") or (area if is_container else node.key)
            below += [child for child in fields if role_of(child.key) == "text"]
        for child in below:
            if (zone := _zone(child)) == "outside":
                self.haul.skipped.append((_at(child), f"It is under “{child.key}”."))
            else:
                self.walk(child, area, parent, asked=zone == "requirements" or (asked and zone != "background"))

    def _sentence(self, node: Node, name: str, area: str, parent: Entry | None, asked: bool) -> None:
        # The description of a group is no requirement just because it says "will".
        stated = obliges(node.text) if role_of(node.key) else states_a_need(node.text)
        if name or stated or self._labels.starts(node.text) or (asked and not node.key):
            self._add(node, [("id", name), ("text", node.text)], area, parent)
        else:
            self.haul.skipped.append((_at(node), NO_NEED))

    @staticmethod
    def _is_field(node: Node) -> bool:
        role = role_of(node.key)
        return role not in ("", "other") and (not node.children or role in ("criteria", "tags", "references", "notes"))

    @staticmethod
    def _value(node: Node) -> str:
        return _links(node) if role_of(node.key) == "references" else _flat(node)

    def _add(self, node: Node, values: list[tuple[str, str]], area: str, parent: Entry | None) -> Entry | None:
        entry = Row(_at(node), values).read(self.haul, area, self._labels)
        if entry:
            entry.parent = entry.parent or parent or ""
        return entry
