"""A depot of parts, in which each kind of defect that needs no requirement can be switched on."""

from html import escape
from urllib.parse import parse_qsl, urlencode, urlsplit

from rig import PASSWORD

FAULTS = frozenset({
    "open quote", "sort then hide", "filter then delete", "same name twice", "note is not saved",
    "dead link", "narrow script", "report is open", "no language",
})  # fmt: skip
_SIGN_IN = """<h1>Sign in</h1><form method="post" action="/login"><label>Username <input name="user"></label>
<label>Password <input type="password" name="password"></label><button>Sign in</button></form>"""
# A column's menu is opened by an icon that is no control, and its link is made up as it opens.
_MENU = """<p id="menu" hidden><a href="#">Hide this column</a></p><script>
for (const icon of document.querySelectorAll("th i")) icon.onclick = () => {
  const query = new URLSearchParams(location.search);
  query.set("hide", icon.dataset.column);
  menu.firstChild.href = "?" + query;
  menu.hidden = false;
}</script>"""


class Depot:
    def __init__(self, faults=()):
        self.faults = set(faults)
        self.parts = {1: {"name": "Spanner", "note": "Ours"}}
        self.serial = 1

    def __call__(self, request):
        url = urlsplit(request.path)
        query, form = dict(parse_qsl(url.query)), dict(parse_qsl(request.body))
        if url.path == "/login" and form.get("password") == PASSWORD:
            return 303, "", {"Location": "/parts", "Set-Cookie": "who=ann; Path=/"}
        is_open = url.path == "/parts/report" and "report is open" in self.faults
        if "who=ann" not in request.headers.get("Cookie", "") and not is_open:
            return self._page(_SIGN_IN)
        if request.command == "POST":
            return self._write(url.path, query, form)
        match url.path.split("/")[1:]:
            case [""]:
                return 303, "", {"Location": "/parts"}
            case ["parts"]:
                return self._list(query)
            case ["parts", "new"]:
                return self._form("New part", {})
            case ["parts", "report"]:
                script = "<script>if (innerWidth < 500) drawSmall()</script>" * ("narrow script" in self.faults)
                link = '<a href="/stock-2019">Earlier years</a>' * ("dead link" in self.faults)
                return self._page(f"<h1>Stock report</h1>{link}{script}")
            case ["parts", number] if number.isdigit() and int(number) in self.parts:
                return self._form("Edit part", self.parts[int(number)])
        return 404, "No such page"

    def _page(self, body):
        language = "" if "no language" in self.faults else ' lang="en"'
        return 200, f"<!doctype html><html{language}><title>Depot</title><main>{body}</main></html>"

    def _form(self, heading, part, problem=""):
        fields = "".join(
            f'<label>{key.title()} <input name="{key}" value="{escape(part.get(key, ""))}"></label>'
            for key in ("name", "note")
        )
        alert = f'<p class="error">{problem}</p>' * bool(problem)
        return self._page(f'<h1>{heading}</h1>{alert}<form method="post">{fields}<button>Save</button></form>')

    def _list(self, query):
        sought, hidden = query.get("q", ""), query.get("hide")
        if "open quote" in self.faults and sought.count('"') % 2:
            return 500, "Internal Server Error"
        if "sort then hide" in self.faults and hidden and hidden == query.get("sort"):
            return 500, "Internal Server Error"
        rows = "".join(
            f'<tr><td><input type="checkbox" name="part" value="{number}" aria-label="Select"></td>'
            f'<td><a href="/parts/{number}">{escape(part["name"])}</a></td></tr>'
            for number, part in self.parts.items()
            if sought in part["name"]
        )
        sort, stocked = (escape(urlencode(query | more)) for more in ({"sort": "name"}, {"show": "stocked"}))
        return self._page(f"""<h1>Parts</h1><a href="/parts/new">Add part</a> <a href="/parts/report">Stock report</a>
        <form method="get"><input type="search" name="q" aria-label="Search"></form><a href="?{stocked}">In stock</a>
        <form method="post"><table><thead><tr><th>Pick</th><th><a href="?{sort}">Name</a>
        <i data-column="name" style="cursor: pointer">⚙</i></th></tr></thead><tbody>{rows}</tbody></table>
        <button>Delete selected</button></form>{_MENU}""")

    def _write(self, path, query, form):
        if path == "/parts":
            if "filter then delete" in self.faults and "show" in query:
                return 500, "Internal Server Error"
            self.parts.pop(int(form.get("part", 0)), None)
            return 303, "", {"Location": "/parts"}
        last, name = path.rpartition("/")[2], form.get("name", "").strip()
        number = self.serial + 1 if last == "new" else int(last)
        taken = any(part["name"] == name for other, part in self.parts.items() if other != number)
        if taken and "same name twice" in self.faults:
            return 500, "Internal Server Error"
        if taken or not name:
            return self._form("New part", form, "That name already exists." if taken else "A name is required.")
        keeps_note = last != "new" and "note is not saved" in self.faults
        self.parts[number] = {"name": name, "note": (self.parts[number] if keeps_note else form).get("note", "")}
        self.serial = max(self.serial, number)
        return 303, "", {"Location": "/parts"}
