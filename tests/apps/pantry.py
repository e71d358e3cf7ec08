"""A site just after its redesign, for suites that were written before it. It keeps nothing between requests."""

from html import escape
from urllib.parse import parse_qsl, urlsplit

from rig import PASSWORD

DOOR = """<form method=post action=/shelf>
<label>Password <input type=password name=password></label> <button>Sign in</button></form>"""
SHELF = """<h1>Shelf</h1>
<nav><a href=/jars>Jars</a> <a href=/racks>Spice racks</a> <a href=#help>Help</a> <a href=/archive>Bulk stock</a></nav>
<p id=notice-bar onclick="this.hidden = true">We close at six.</p>
<form action=/shelf><input id=item-name name=item aria-label=Item>
<button>Save</button> <button name=more>Save and add another</button></form>
<ul class=stock-list><li>Rice <button>Remove</button><li>Salt <button>Remove</button>{added}</ul>
<p>Left for you: {password}</p><iframe srcdoc="<button>Pay</button>"></iframe>"""


def pantry(request):
    address = urlsplit(request.path)
    given = dict(parse_qsl(request.body or address.query))
    if address.path == "/" or given.get("password", PASSWORD) != PASSWORD:
        return 200, DOOR
    if address.path != "/shelf":
        return 200, f"<h1>{escape(address.path[1:].title())}</h1>"
    added = f"<li>{escape(given['item'])}" if "item" in given else ""
    return 200, SHELF.format(added=added, password=escape(PASSWORD))
