"""A generated application of any size. Each screen has its own address and its own controls."""

from dataclasses import dataclass, field
from html import escape
from random import Random
from urllib.parse import parse_qsl, urlsplit

_CONTROLS = (
    "<label>{0} <input name={0}></label>",
    "<label>{0} <input name={0} type=date></label>",
    "<label>{0} <select name={0}><option>North<option>South</select></label>",
    "<label><input name={0} type=checkbox> {0}</label>",
    "<button type=button>{0}</button>",
)


@dataclass
class Room:
    name: str
    path: str
    controls: str
    keeps_records: bool
    children: list["Room"] = field(default_factory=list)
    records: list[str] = field(default_factory=list)


class Warren:
    """A tree of screens under one menu, each with `branches` below it. Every `forms`th has a list, and adds to it."""

    def __init__(self, size, seed=0, branches=(3, 8), forms=50):
        self._chance, self._words = Random(seed), set()
        rooms = [Room("Home", "/", "", keeps_records=False)]
        for parent in rooms:
            for _ in range(min(self._chance.randint(*branches), size - len(rooms))):
                name, kinds = self._word(), self._chance.choices(_CONTROLS, k=self._chance.randint(1, 4))
                controls = " ".join(kind.format(self._word()) for kind in kinds)
                rooms.append(Room(name, f"{parent.path}{name.lower()}/", controls, (len(rooms) + 1) % forms == 0))
                parent.children.append(rooms[-1])
        self.rooms = {room.path: room for room in rooms}

    def _word(self):
        """A new one, and none of English."""
        word = "".join(self._chance.choice("bdfgklmnprtvz") + self._chance.choice("aou") for _ in range(4)).title()
        if word in self._words:
            return self._word()
        self._words.add(word)
        return word

    def __call__(self, request):
        if not (room := self.rooms.get(urlsplit(request.path).path)):
            return 404, "No such page"
        if request.command == "POST":
            room.records += [value for _, value in parse_qsl(request.body)]
            return 303, "", {"Location": room.path}
        body = f"<form method=get>{room.controls}</form><ul>{_links(room.children)}</ul>"
        if room.keeps_records:
            body += f"<form method=post><label>Title <input name=title></label><button>Add {room.name}</button></form>"
            body += f"<ol>{''.join(f'<li>{escape(record)}' for record in room.records)}</ol>"
        menu = f"<nav><ul>{_links([self.rooms['/'], *self.rooms['/'].children])}</ul></nav>"
        return 200, f"<html lang=en><title>{room.name}</title>{menu}<main><h1>{room.name}</h1>{body}</main>"


def _links(rooms):
    return "".join(f"<li><p><a href={room.path}>{room.name}</a></p>" for room in rooms)
