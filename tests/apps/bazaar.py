"""A small shop with several areas, and one fault of each kind in that of its orders."""

import time
from html import escape
from urllib.parse import parse_qsl, urlsplit

SESSION = "c00kie-0f-the-sess10n"
NAV = """<nav><a href=/suppliers/>Suppliers</a> <a href=/orders/>Orders</a> <a href=/office/>Office</a>
<a href=/logout>Log out</a></nav>"""
PAGES = {
    "/": "<h1>Bazaar</h1>",
    "/suppliers/": "<h1>Suppliers</h1><form method=post><input aria-label=Name><button>Add supplier</button></form>",
    "/office/": "<h1>Office</h1><a href=/office/coupons/>Coupons</a>",
    "/office/coupons/": "<h1>Coupons</h1><input aria-label=Code>",
    "/orders/new": "<h1>New order</h1><form method=post><input name=title title=Title><button>Save</button></form>",
    "/orders/labels": "<h1>Labels</h1><input aria-label=Size><img src=http://cdn.invalid/logo.png>",
    "/orders/refunds": """<h1>Refunds</h1><input aria-label=Sum><script>
        console.error("no rates for", document.cookie); fetch("/api/rates?token=t0k3n"); undefinedTotal()</script>""",
}
FAULTS = """<a href=/orders/labels>Labels</a> <a href=/orders/old>Old ones</a> <a href=/orders/totals>Totals</a>
<a href=/orders/audit>Audit</a> <a href=/orders/refunds>Refunds</a>"""
LOGIN = """<h1>Welcome</h1><form method=post action=/login><label>Username <input name=u></label>
<label>Password <input type=password name=p></label><button>Log in</button></form>"""


class Bazaar:
    def __init__(self, password=None, *, faulty=True):
        """Without a password, nobody need sign in."""
        self.password, self.faulty = password, faulty
        self.orders = ["Two brooms"]

    def __call__(self, request):
        path, form = urlsplit(request.path).path, dict(parse_qsl(request.body))
        if path == "/login":
            if form.get("p") == self.password:
                return 303, "", {"Location": "/", "Set-Cookie": f"visit={SESSION}; Path=/"}
            return 200, LOGIN
        if self.password and SESSION not in request.headers.get("Cookie", ""):
            return 303, "", {"Location": "/login"}
        if request.command == "POST":
            self.orders += [form["title"]] if path == "/orders/new" else []
            return 303, "", {"Location": "/orders/"}
        if path == "/orders/":
            rows = "".join(f"<li>{escape(title)}" for title in self.orders)
            return 200, f"{NAV}<h1>Orders</h1><a href=/orders/new>New order</a> {FAULTS * self.faulty}<ul>{rows}</ul>"
        if path in PAGES:
            return 200, NAV + PAGES[path]
        return {"/orders/totals": 500, "/orders/audit": 403, "/api/rates": 503}.get(path, 404), "No"


def endless(request):
    """Each page of orders is another kind of page, and links to more."""
    time.sleep(0.1)
    word = "".join(chr(97 + int(digit)) for digit in str(time.monotonic_ns()))
    more = "".join(f'<a href="/orders/{word}-{side}/">Add more</a>' for side in ("left", "right"))
    return 200, f"<h1>Orders</h1><input aria-label={word}>{more}<a rel=next href=?after={word}>Next</a>"
