"""A list of jars on plain pages, with redesigns and defects that can be switched on."""

from html import escape
from itertools import count
from urllib.parse import parse_qsl, urlsplit


class Larder:
    def __init__(self):
        self.changes = set()
        self.jars = {}
        self._numbers = count(1)

    def __call__(self, request):
        url = urlsplit(request.path)
        sent = dict(parse_qsl(request.body or url.query))
        match request.command, url.path.strip("/").split("/"):
            case "GET", [""]:
                return self.page("Jars", self.listing(sent.get("q", "")))
            case "GET", ["jars", "new"]:
                return self.page("New jar", self.form("/jars/new", ""))
            case "POST", ["jars", "new"]:
                self.jars[str(next(self._numbers))] = sent.get("label", "")
            case _, ["jars", number, *rest] if number in self.jars:
                if request.command == "GET":
                    return self.of_jar(number, rest)
                self.change(number, rest, sent)
            case _:
                return 404, "<h1>Not found</h1>"
        return 303, "", {"Location": "/"}

    def page(self, title, body):
        return 200, f"<!doctype html><title>{title}</title><h1>{title}</h1>{body}"

    def listing(self, sought):
        rows = "".join(
            f'<li><a href="/jars/{number}">{escape(label)}</a></li>'
            for number, label in self.jars.items()
            if sought.lower() in label.lower()
        )
        search = '<form><input type="search" name="q" aria-label="Search"></form>'
        if "two searches" in self.changes:
            search = 2 * search.replace('"Search"', '"Search jars"')
        return f'<a href="/jars/new">Add jar</a>{search}<ul class="jars">{rows}</ul>'

    def form(self, action, label):
        word = "Keep" if "button renamed" in self.changes else "Save"
        field = f'<label>Label <input name="label" required value="{escape(label)}"></label>'
        return f'<form method="post" action="{action}">{field}<button>{word}</button></form>'

    def of_jar(self, number, rest):
        delete = f'<form method="post" action="/jars/{number}/delete"><button>Delete</button></form>'
        moved = "delete moved" in self.changes
        if rest == ["edit"]:
            return self.page("Edit jar", self.form(f"/jars/{number}/edit", self.jars[number]) + delete * moved)
        here = not moved and "delete removed" not in self.changes
        return self.page(
            "Jar", f'<p>{escape(self.jars[number])}</p><a href="/jars/{number}/edit">Edit</a>{delete * here}'
        )

    def change(self, number, rest, sent):
        if rest == ["delete"]:
            del self.jars[number]
        elif "edit lost once" in self.changes:
            self.changes.remove("edit lost once")
        elif "edit lost" not in self.changes:
            self.jars[number] = sent.get("label", "")
