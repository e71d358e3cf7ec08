"""Requirements in YAML: lists of sentences, ids with their sentences, or mappings of fields, grouped in any way."""

from pathlib import Path

from ....core.formats import Block
from ....core.formats.trees import Node, read_trees
from .cues import obliges, ranked_role, role_of, states_a_need, zone_of
from .entries import Entry, Haul
from .labels import Labels, looks_like_id
from .rows import Row

_WORDING = ("text", "title", "wish")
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


class _Reader:
    def __init__(self) -> None:
        self.haul, self._labels = Haul(), Labels()

    def walk(self, node: Node, area: str, parent: Entry | None, *, asked: bool, name: str = "") -> None:
        """`asked` says that what is here counts whatever its words, as under the key `requirements`."""
        name = next((one for one in (node.key, name) if looks_like_id(one) or one.replace(".", "").isdigit()), "")
        fields = [child for child in node.children if self._is_field(child)]
        below = [child for child in node.children if not self._is_field(child)]
        if node.text:
            values = [("id", name), ("text", node.text)]
            stated = obliges(node.text) if role_of(node.key) else states_a_need(node.text)
            if name or stated or self._labels.starts(node.text) or (asked and not node.key):
                self._add(node, values, area, parent)
            else:
                self.haul.skipped.append((_at(node), "It states no need."))
            return
        row = [(role_of(one.key), self._value(one)) for one in sorted(fields, key=lambda one: ranked_role(one.key)[1])]
        wording = " ".join(value for role, value in row if role in _WORDING)
        named = name or any(role == "id" for role, _ in row)
        groups = any(child.children and zone_of(child.key.replace("_", " ")) == "requirements" for child in below)
        stated = obliges(wording) if groups and not named else states_a_need(wording)
        marked = asked or (named and any(role == "text" for role, _ in row))
        if wording and (stated or any(role == "criteria" for role, _ in row) or (marked and not groups)):
            extras = [
                ("text", one.text)
                for one in below
                if one.text and states_a_need(one.text) and not states_a_need(wording)
            ]
            parent = self._add(node, [*row, ("id", name), *extras], area, parent)
            below, asked = [child for child in below if child.children], False
        else:
            title = next((value for role, value in row if role in ("title", "area")), "")
            is_container = node.key.lower() in _CONTAINERS or zone_of(node.key.replace("_", " ")) == "requirements"
            area = title or (area if is_container else node.key)
            below = [
                child for child in node.children if not (child.text and role_of(child.key) in ("title", "area", "id"))
            ]
        for child in below:
            zone = zone_of(child.key.replace("_", " "))
            if zone == "outside":
                self.haul.skipped.append((_at(child), f"It is under “{child.key}”."))
            else:
                self.walk(child, area, parent, asked=zone == "requirements" or (asked and zone != "background"))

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
