"""A server-rendered application that objects to one field at a time, and keeps a row's actions in a menu."""

from itertools import count
from urllib.parse import parse_qsl, urlsplit

FORM = """<h1>New ticket: Ticket</h1><p class=error>{error}</p><form method=post action=/tickets>
<label>Title <input name=title></label> <label>Duplicate of <input name=duplicate></label>
<label>Urgency <select name=urgency><option value=-1>-- choose --<option value=1>High</select></label>
{extra} <button>Save</button></form>"""
ROW = """<tr><td>{title}<td><button aria-label="More actions" onclick="this.nextSibling.hidden = false">⋮</button
><div hidden><form method=post action=/tickets/{number}/delete><button>Delete</button></form></div>"""
LIST = """<title>Tickets</title><form method=get action=/everything><input type=search name=q></form>
<h1>List of tickets</h1><a href=/tickets/new>New ticket</a>
<form method=get action=/><input type=search name=q></form><table><tbody>{rows}</table>"""


class Desk:
    def __init__(self):
        self.tickets = {}
        self.numbers = count(1)

    def __call__(self, request):
        url, form = urlsplit(request.path), dict(parse_qsl(request.body))
        if url.path == "/":
            wanted = dict(parse_qsl(url.query)).get("q", "")
            rows = [ROW.format(number=n, **ticket) for n, ticket in self.tickets.items() if wanted in ticket["title"]]
            return 200, LIST.format(rows="".join(rows))
        if url.path == "/tickets/new":
            return 200, FORM.format(error="", extra="")
        if request.command != "POST":
            return 200, "<h1>Nothing found</h1>"
        if url.path.endswith("/delete"):
            del self.tickets[int(url.path.split("/")[2])]
        elif error := self.objection(form):
            return 200, FORM.format(error=error, extra="<label>Remark <input name=remark></label>")
        else:
            self.tickets[next(self.numbers)] = form
        return 303, "", {"Location": "/"}

    def objection(self, form):
        if not form.get("duplicate", "0").isdigit():
            return "Duplicate of is not a ticket"
        return "Urgency is required" if form["urgency"] == "-1" else ""
