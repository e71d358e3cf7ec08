"""What Surveyor might know of a library's application, for tests that need records and no browser."""

from surveyor.core.appmap import AppMap, Entity, Field, Form, Listing, Move, Realization, Screen, Target
from surveyor.core.config import Actor
from surveyor.core.record import Source
from surveyor.core.requirements import Requirement, Review
from surveyor.tasks.assess import Known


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
