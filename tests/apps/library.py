"""A library's catalogue, and a map of it that spares a test the exploration."""

from html import escape
from urllib.parse import parse_qsl

from surveyor.core.appmap import AppMap, Entity, Field, Form, Listing, Move, Realization, Screen, Target
from surveyor.core.config import Actor
from surveyor.core.record import Source
from surveyor.core.requirements import Requirement, Review
from surveyor.tasks.vet import Known


def click(name, scope="page"):
    return Move(do="click", target=Target(by="role", value="button", name=name, words=name, scope=scope))


def field(label, **more):
    target = Target(by="label", value=label, name=label, words=label)
    return Field(key=label.lower().replace(" ", "_"), label=label, target=target, **{"kind": "text"} | more)


FIELDS = [field("Title", sample="{marker}", filled=True), field("URL"), field("Large print", kind="checkbox")]
BOOK = Entity(
    name="book",
    makers=["visitor"],
    create=Form(name="new", reach=[Move(do="open", text="books/new")], fields=FIELDS, submit=[click("Save")]),
    listing=Listing(reach=[Move(do="open", text="books")], rows="tr", title="Books", fields=["title"]),
    delete=Realization(moves=[Move(do="list"), click("Delete", "row")]),
)
MAP = AppMap(may_write=True, entities=[BOOK], screens=[Screen(address="books", names=["Books"], actors=["visitor"])])
REVIEW = Review(
    requirements=[Requirement(id=f"L-{n}", text=f"Sentence {n}.", source=Source(path="r.md", line=n)) for n in (1, 2)]
)
KNOWN = Known(REVIEW, app=MAP, actors={"ann": Actor(role="librarian", username="ann", password_env="TEST_PASSWORD")})


class Library:
    def __init__(self):
        self.titles = []

    def __call__(self, request):
        if request.command == "POST":
            self.titles.append(dict(parse_qsl(request.body))["title"])
            return 303, "", {"Location": "/books"}
        if request.path == "/books/new":
            return 200, "<form method=post><label>Title <input name=title></label> <button>Save</button></form>"
        rows = "".join(f"<tr><td>{escape(title)}</tr>" for title in self.titles)
        return 200, f"<title>Books</title><h1>Books</h1><a href=/books/new>New book</a><table>{rows}</table>"
