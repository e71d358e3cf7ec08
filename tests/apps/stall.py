"""A market stall, with the habits of older consoles: one script for each verb, and the record in the query."""

from urllib.parse import parse_qsl, urlsplit

NEW = """<h1>Add a ware to your stall</h1><form method=post><table>
<tr><td><label>Name</label><td><input name=name>
<tr><td><label>Unit price</label><td><input name=price type=number>
<tr><td><label>Fragile</label><td><label><input type=checkbox name="value[f]"></label>
</table><button>Save</button></form>"""
EDIT = "<h1>Edit</h1><form method=post><label>Name <input name=name value={name}></label><button>Save</button></form>"
WARE = """<h1>{name}</h1><table><tr><td>A delivery of this ware, which came in by cart last spring
<td><a href="/edit?kind=delivery&id={number}">edit</a></table>
<span onclick="this.lastChild.hidden = false">…<form hidden method=post action="/drop?id={number}">
<label>Type its name <input name=name></label><button>Delete</button></form></span>"""
ROW = """<li><a href="/ware?id={number}">{name}</a> <a href="/edit?kind=ware&id={number}">edit</a>
<form method=post action="/shelve?id={number}"><button>Shelve</button></form>
<form method=post action="/auction?id={number}"><button>Auction</button></form>"""


class Stall:
    def __init__(self):
        self.wares = {}
        self.shelves = True

    def __call__(self, request):
        path, query = urlsplit(request.path).path, dict(parse_qsl(urlsplit(request.path).query))
        number, sent = query.get("id"), dict(parse_qsl(request.body))
        if request.command == "POST":
            if path == "/shelve":
                self.wares[number] = {} if self.shelves else self.wares[number]
            elif path != "/drop":
                self.wares.setdefault(number or str(len(self.wares) + 1), {}).update(sent)
            elif sent.get("name") == self.wares[number]["name"]:
                self.wares[number] = {}
            return 303, "", {"Location": "/"}
        if path == "/new":
            return 200, NEW
        if query.get("kind") == "delivery":
            return 200, "<h1>Deliveries cannot be changed</h1>"
        if number:
            return 200, (EDIT if path == "/edit" else WARE).format(number=number, **self.wares[number])
        rows = "".join(ROW.format(number=number, **ware) for number, ware in self.wares.items() if ware)
        return 200, f"<h1>Wares</h1><a href=/new>Add</a><ul>{rows}</ul>"
