"""Memos that an editor writes and a reader only reads. It reports success whether or not it stored anything."""

from html import escape
from urllib.parse import parse_qsl

ACTORS = {"ann": "editor", "rob": "reader"}
SIGN_IN = """<title>Sign in</title><h1>Sign in</h1><form method=post action=/login><label>Username <input name=username>
</label><label>Password <input type=password name=password></label><button>Sign in</button></form>"""
LIST = """<title>Memos</title><nav><a href=/logout>Sign out</a></nav><h1>Memos</h1><p class=flash>{flash}</p>
<table><tr><td>Welcome<td>{rows}</table>{form}"""
FORM = "<form method=post action=/memos><label>Title <input name=title></label><button>Save</button></form>"

WIDGETS = """<h1>Widgets</h1><output></output>
<script>
  const say = (text) => document.querySelector("output").textContent = text;
  customElements.define("x-card", class extends HTMLElement { connectedCallback() {
    this.attachShadow({ mode: "open" }).innerHTML = `<label>Nickname <input oninput="say('nick ' + value)"></label>`;
  } });
</script>
<x-card></x-card>
<iframe title=Notes srcdoc="<input placeholder='A note' oninput='parent.say_(value)'><p>Framed words"></iframe>
<script>window.say_ = (text) => say("note " + text)</script>
<table><tr><td>Quantity<td><input oninput="say('quantity ' + value)"></table>
<ul><li>Apples <button onclick="say('apples go')">Remove</button>
<li>Pears <button onclick="say('pears go')">Remove</button></ul>
<button onclick="say('unstarred')">Unstar</button>
<button onclick="document.querySelector('dialog').showModal()">Archive</button>
<dialog><button onclick="say('archived'); parentElement.close()">Archive</button></dialog>
<label>Size <select onchange="say('size ' + value)"><option>Small<option>Large</select></label>
<button aria-haspopup=menu onclick="nextElementSibling.hidden = false">Colour</button
><div role=menu hidden><div role=menuitem onclick="say('teal it is')">Teal</div></div>
<label>Picture <input type=file onchange="say('file ' + files[0].name)"></label>
<ul id=kept></ul><input placeholder=Keepsake onkeydown="if (event.key == 'Enter') kept.innerHTML = `<li>${value}`">
<a download=memos.csv href="data:text/csv,Welcome">Export</a>
<button onclick="say('paid')">Pay now</button>"""


class Memos:
    def __init__(self):
        self.memos = []
        self.flash = ""
        self.faults = set()

    def __call__(self, request):
        form, user = dict(parse_qsl(request.body)), request.headers.get("Cookie", "").partition("user=")[2]
        if request.path == "/widgets":
            return 200, WIDGETS
        if request.path == "/login" and form.get("username") in ACTORS:
            return 303, "", {"Location": "/", "Set-Cookie": f"user={form['username']}"}
        if request.path == "/login":
            return 200, SIGN_IN
        if request.path == "/logout" or not user:
            return 303, "", {"Location": "/login", "Set-Cookie": "user="}
        if request.path == "/":
            rows, flash, self.flash = "".join(f"<tr><td>{escape(memo)}<td>" for memo in self.memos), self.flash, ""
            return 200, LIST.format(flash=flash, rows=rows, form=FORM * (user == "ann"))
        if request.path not in ("/memos", "/drafts"):
            return 404, "<h1>Not found</h1>"
        if user != "ann" and "open_door" not in self.faults:
            return 403, "<h1>Forbidden</h1>"
        if request.command == "GET":
            return 200, f"<h1>Drafts</h1>{FORM}"
        self.memos += [form["title"]] * (user != "ann" or "forgetful" not in self.faults)
        self.flash = f"The memo {escape(form['title'])} was saved"
        return 303, "", {"Location": "/"}
