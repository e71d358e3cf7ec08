"""A server-rendered application whose list is behind an index, whose editor is saved from a toolbar behind a tour, and
whose rows park their actions off the screen. Each reader has stars of their own.
"""

from http.cookies import SimpleCookie
from itertools import count
from urllib.parse import parse_qsl, urlsplit

ACTORS = {"ada": "author", "ben": "reader"}
DOOR = """<form method=post action=/login><label>Username <input name=user></label>
<label>Password <input type=password name=password></label><button>Sign in</button></form>"""
FRAME = """<title>{title} ‹ Journal</title><style>p {{ min-height: 1em }} .acts {{ position: relative; left: -9999px }}
li:hover .acts {{ left: 0 }}</style><nav><a href=/articles>Articles</a> <a href=/write>New article</a>
<a href=/starred>Starred articles</a> <a href=/logout>Sign out</a></nav>
<form method=get action=/find><input type=search name=q></form><main><h1>{title}</h1>{body}</main>"""
EDITOR = """<div>
<button onclick="fetch('/alive', {method: 'POST', body: 'ping'}); panel.hidden = false">Publish</button>
<button id=panel hidden onclick="fetch('/write', {method: 'POST', body: 'title=' + words.innerText})">Publish</button>
</div><section><ul></ul><p contenteditable id=words aria-label="Add title"></p></section>
<dialog id=tour>Welcome to the editor <button onclick=tour.close()>Got it</button></dialog>
<script>tour.showModal()</script>"""
ROW = """<li><a href=/article/{0}>{1}</a>
<form class=acts method=post action=/article/{0}/delete><button>Move to Trash</button></form>"""
ARTICLE = """<form method=post action=/article/{0}/star><button>{1}</button></form>
<a href=/article/{0}/people>People</a>"""
PEOPLE = """<form method=post action=/article/{0}/look><label>User <input name=who></label>
<button>Apply</button></form>"""


class Journal:
    def __init__(self):
        self.articles = {}
        self.stars = set()
        self.numbers = count(1)

    def __call__(self, request):
        url, form = urlsplit(request.path), dict(parse_qsl(request.body))
        _, first, number, act = [*url.path.split("/"), "", ""][:4]
        user = getattr(SimpleCookie(request.headers.get("Cookie", "")).get("user"), "value", "")
        if first in ("login", "logout"):
            return 303, "", {"Location": "/", "Set-Cookie": f"user={form.get('user', '')}; Path=/"}
        if not user:
            return 200, DOOR
        if request.command == "POST":
            if first == "write":
                self.articles[str(next(self.numbers))] = form["title"]
            elif act == "delete":
                del self.articles[number]
            elif act == "star":
                self.stars ^= {(user, number)}
            return 303, "", {"Location": request.headers["Referer"]}
        title, body = self.page(user, first, number, act, dict(parse_qsl(url.query)).get("q", ""))
        return 200, FRAME.format(title=title, body=body)

    def page(self, user, first, number, act, wanted):
        def rows(template, fits):
            return "".join(template.format(*one) for one in self.articles.items() if fits(*one))

        if first == "article":
            own = ARTICLE.format(number, "Unstar" if (user, number) in self.stars else "Star")
            return self.articles[number], PEOPLE.format(number) if act else own
        plain = "<dt><a href=/article/{0}>{1}</a>"
        return {
            "": ("Home", ""),
            "write": ("New article", EDITOR),
            "articles": ("Articles", "<a href=/report/1>Recent articles</a>"),
            "report": ("Report", f"<ul id=all>{rows(ROW, lambda *_: True)}</ul>"),
            "find": ("Results", f"<dl id=hits>{rows(plain, lambda _, title: wanted in title)}</dl>"),
            "starred": ("Starred articles", f"<dl>{rows(plain, lambda key, _: (user, key) in self.stars)}</dl>"),
        }.get(first, ("Nothing", ""))
