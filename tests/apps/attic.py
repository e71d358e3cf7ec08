"""Boxes with things in them, and keepers: paged lists, a filter for closed boxes, and a map that describes them."""

from dataclasses import dataclass
from html import escape
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from surveyor.core.appmap import Account, AppMap, Entity, Field, Filter, Form, Listing, Move, Realization, Target

ACTORS = {"ada": "keeper", "ben": "keeper"}
PAGE_SIZE = 4
LOGIN = """<form method=post action=/login><label>Username <input name=u></label>
<label>Password <input type=password name=p></label><button>Log in</button></form>"""


@dataclass
class Entry:
    kind: str
    name: str
    note: str = ""
    owner: str = "ada"
    box: int = 0
    closed: bool = False
    fate: str = ""
    """What deleting it comes to, if not to its going: `refused`, `ignored`, or the number of another that goes too."""


class Attic:
    def __init__(self):
        self.entries, self.numbers, self.deleted = {}, count(1), []
        self.broken = False

    def add(self, *values, **more):
        self.entries[number := next(self.numbers)] = Entry(*values, **more)
        return number

    @property
    def names(self):
        return sorted(entry.name for entry in self.entries.values())

    def __call__(self, request):
        url, user = urlsplit(request.path), request.headers.get("Cookie", "").removeprefix("who=")
        query, path = dict(parse_qsl(url.query)), url.path.strip("/").split("/")
        if request.body.startswith("u="):
            return 303, "", {"Location": "/", "Set-Cookie": f"who={dict(parse_qsl(request.body))['u']}"}
        match path:
            case _ if not user:
                return 200, LOGIN
            case [""] | ["keepers"] if self.broken and self.deleted:
                return 500, "No"
            case [""]:
                return self.listing("box", query, lambda e: e.owner == user and e.closed == ("closed" in query))
            case ["keepers"]:
                return self.listing("keeper", query, lambda e: True)
            case ["boxes", number] if int(number) in self.entries:
                return self.listing("thing", query, lambda e: e.box == int(number), self.form(int(number)))
            case [_, number, "delete"] if int(number) in self.entries:
                return self.delete(request.command, int(number))
        return 404, "No"

    def form(self, number):
        box = self.entries[number]
        fields = f'<input name=name value="{escape(box.name)}"><input name=note value="{escape(box.note)}">'
        return f"<form>{fields}</form><a href=/boxes/{number}/delete>Delete box</a>"

    def listing(self, kind, query, shows, above=""):
        found = [(n, entry) for n, entry in self.entries.items() if entry.kind == kind and shows(entry)]
        start = int(query.get("from", 0))
        rows = "".join(self.row(*pair) for pair in found[start : start + PAGE_SIZE]) or "<tr><td>Nothing here yet"
        more = f'<a rel=next href="?{"closed=1&" * ("closed" in query)}from={start + PAGE_SIZE}">Next</a>'
        links = "<a href=/?closed=1>Closed</a> <a href=/out>Log out</a>" + more * (len(found) > start + PAGE_SIZE)
        return 200, f"<title>Attic</title>{above}<table><tbody>{rows}</table>{links}"

    def row(self, number, entry):
        if entry.kind == "box":
            return f"<tr><td><a href=/boxes/{number}>{escape(entry.name)}</a><td>{escape(entry.note)}"
        button = f"<form method=post action=/entries/{number}/delete><button>Delete</button></form>"
        return f"<tr><td>{escape(entry.name)}<td>{escape(entry.note)}<td>{button}"

    def delete(self, method, number):
        entry = self.entries[number]
        also = [int(entry.fate)] if entry.fate.isdigit() else []
        if method == "GET":
            listed = "".join(f"<li><a href=/boxes/{other}>{escape(self.entries[other].name)}</a>" for other in also)
            return 200, f"<p>Are you sure?<ul>{listed}</ul><form method=post><button>Yes</button></form>"
        if entry.fate == "refused":
            return 403, "No"
        if entry.fate != "ignored":
            self.deleted.append(entry.name)
            self.entries = {n: e for n, e in self.entries.items() if number not in (n, e.box) and n not in also}
        return 303, "", {"Location": f"/boxes/{entry.box}" if entry.box else "/"}


def attic_map():
    def click(role, name, scope="page"):
        return Move(do="click", target=Target(by="role", value=role, name=name, scope=scope))

    def entity(name, reach, delete, **more):
        fields = [
            Field(key=key, label=key, kind="text", target=Target(by="css", value=f"[name={key}]"), sample="{marker}")
            for key in ("name", "note")
        ]
        form = Form(name="create", reach=[Move(do="record")], fields=fields, submit=[])
        listing = Listing(reach=[reach], rows="tbody > tr", title="Attic", fields=["name"])
        return Entity(name=name, makers=[*ACTORS], create=form, listing=listing, delete=delete, **more)

    in_row = Realization(moves=[Move(do="list"), click("button", "Delete", "row")])
    asking = Realization(moves=[Move(do="record"), click("link", "Delete box"), click("button", "Yes")], confirmation=2)
    box = entity("box", Move(do="open"), asking)
    box.edits = [box.create]
    box.listing.link = Target(by="css", value="a", scope="row")
    box.listing.filters = [Filter(name="Closed", target=Target(by="role", value="link", name="Closed"))]
    keeper = entity("keeper", Move(do="open", text="keepers"), in_row, account=Account(username="name", password=""))
    return AppMap(may_write=True, entities=[keeper, box, entity("thing", Move(do="parent"), in_row, parent="box")])
