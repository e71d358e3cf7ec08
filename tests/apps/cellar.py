"""Jars whose form has many buttons, a list that keeps its search and its filter, and a map of both."""

from html import escape
from itertools import count
from urllib.parse import parse_qsl, urlencode, urlsplit

from surveyor.core.appmap import AppMap, Entity, Field, Filter, Form, Listing, Move, Realization, Screen, Target

BUTTONS = ("Save", "Save & continue", "Save and add another", "Save as new")
LIST = """<form><input name=q aria-label=Search value="{q}"></form><a href=/jars?sealed=1 class={chosen}>Sealed</a>
<table>{rows}</table>"""
FORM = """<form method=post action=/notes><button>Save and add another</button></form>
<form method=post><label>Label <input name=label value="{label}"></label>
<label><input type=checkbox name=sealed {checked}> Sealed</label>{buttons} <a href="{back}">Cancel</a></form>
<a href="{path}/delete?{query}">Delete</a>"""
QUESTION = """Are you sure? <form method=post><button>Yes</button> <a href="{back}">No, it’s needed</a></form>"""


def page(title, body, status=200):
    return status, f"<title>Cellar</title><h1>{title}</h1>{body}"


class Cellar:
    def __init__(self):
        self.jars, self.numbers = {}, count(1)
        self.sends_to = ""
        """Where every write leads, if not where its button should."""
        self.forgetful = False

    def __call__(self, request):
        url, form = urlsplit(request.path), dict(parse_qsl(request.body))
        query, path = dict(parse_qsl(url.query)), url.path.strip("/").split("/")
        back = f"/jars?{urlencode(query)}"
        match request.command, path:
            case "GET", [""]:
                return page("Welcome", "<a href=/jars>Jars</a>")
            case "GET", ["jars"]:
                return self.listing(query)
            case "GET", ["jars", key] if key == "new" or key in self.jars:
                label, sealed = self.jars.get(key, ("", False))
                buttons = "".join(f'<button name=do value="{escape(one)}">{escape(one)}</button>' for one in BUTTONS)
                more = {"checked": "checked" * sealed, "buttons": buttons, "path": url.path, "query": url.query}
                return page("Jar", FORM.format(label=escape(label), back=back, **more))
            case "GET", ["jars", _, "delete"]:
                return page("Delete", QUESTION.format(back=back))
            case "POST", ["jars", key, "delete"]:
                del self.jars[key]
                return 303, "", {"Location": self.sends_to or back}
            case "POST", ["jars", key]:
                key = str(next(self.numbers)) if key == "new" or form["do"] == "Save as new" else key
                self.jars |= {} if self.forgetful else {key: (form["label"], "sealed" in form)}
                onward = {"Save & continue": f"/jars/{key}", "Save and add another": "/jars/new"}
                return 303, "", {"Location": self.sends_to or onward.get(form["do"], back)}
        return page("Error", "<p class=error>That page is missing.", 404)

    def listing(self, query):
        rows = "".join(
            f'<tr><td><a href="/jars/{key}?{urlencode(query)}">{escape(label)}</a>'
            for key, (label, sealed) in self.jars.items()
            if query.get("q", "") in label and (sealed or "sealed" not in query)
        )
        chosen = "selected" if "sealed" in query else "plain"
        return page("Jars", LIST.format(q=escape(query.get("q", "")), chosen=chosen, rows=rows))


def cellar_map():
    def named(role, name):
        return Target(by="role", value=role, name=name, words=name)

    def click(role, name):
        return Move(do="click", target=named(role, name))

    def form(name, reach):
        fields = [
            Field(
                key="label",
                label="Label",
                kind="text",
                target=named("textbox", "Label"),
                sample="{marker}",
                filled=True,
            ),
            Field(
                key="sealed", label="Sealed", kind="checkbox", target=named("checkbox", "Sealed"), sample="{checked}"
            ),
        ]
        return Form(name=name, reach=[reach], fields=fields, submit=[click("button", "Save")])

    listing = Listing(
        reach=[Move(do="open", text="jars")],
        rows="tr",
        title="Cellar",
        fields=["label"],
        link=Target(by="css", value="a", scope="row"),
        search=named("textbox", "Search"),
        searched=["label"],
        filters=[Filter(name="Sealed", target=named("link", "Sealed"))],
    )
    jar = Entity(
        name="jar",
        makers=["visitor"],
        create=form("new", Move(do="open", text="jars/new")),
        edits=[form("edit", Move(do="record"))],
        listing=listing,
        page_fields=["label"],
        delete=Realization(moves=[Move(do="record"), click("link", "Delete"), click("button", "Yes")], confirmation=2),
    )
    welcome = Screen(address="", names=["Welcome"], signs=["Welcome"], actors=["visitor"])
    return AppMap(may_write=True, entities=[jar], screens=[welcome])
