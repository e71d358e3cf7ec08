"""A small site with a choice of doors. It locks an account at the third failure, and refuses a code used twice."""

import base64
import json
import secrets
from collections import Counter
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl, urlsplit

import pyotp
from rig import PASSWORD

TOTP = "otpauth://totp/lobby?secret=JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP&period=2"
HOME = "<title>Lobby</title><h1>Notices</h1><p>Hello, {user}</p><a href=/rota>Rota</a> {way_out}"
MENUS = {
    "hover": """<style>li ul { display: none } li:hover ul { display: block }</style>
    <nav><ul><li><a href=/rota>Me</a><ul><li><a href=/out>Sign out</a></ul></ul></nav>""",
    "drawn": """<nav><button onclick="this.nextSibling.innerHTML = '<a href=/out>Sign ' + 'out</a>'">Hi, USER</button
    ><div></div><button aria-haspopup=menu>Help</button></nav>""",
}
NAME = "<label>Email <input name=user></label>"
SECRET = "<label>Password <input type=password name=password></label>"
FURTHER = """<label>Company <input name=company></label> {}
<label>Region <select name=region><option>North<option>South</select></label>
<label><input type=checkbox name=terms required> I accept the terms</label>"""
FORM = """<h1>Sign in</h1><p class=error>{error}</p>
<form method=post action={action}>{fields}<button>{button}</button></form>"""
DIALOG = """<h1>Welcome</h1><button onclick="document.querySelector('dialog').showModal()">Log in</button>
<dialog>{}</dialog>"""
BOXES = "".join(
    f"<input name=d{n} maxlength=1 aria-label='Digit {n}' oninput='this.nextSibling.focus()'>" for n in range(6)
)
SINGLE_PAGE = """<title>Lobby</title><main></main><script>
const main = document.querySelector("main");
async function draw() {
  const answer = await fetch("/api/me", { headers: { Authorization: `Bearer ${STORAGE.accessToken}` } });
  main.innerHTML = answer.ok ? `<h1>Notices</h1><button onclick="STORAGE.clear(); draw()">Sign out</button>`
    : `<div><input placeholder=Email id=u><input type=password placeholder=Password id=p>
       <button onclick="enter()">Log in</button></div>`;
}
async function enter() {
  const answer = await fetch("/api/in", { method: "POST", body: JSON.stringify({ user: u.value, password: p.value }) });
  if (answer.ok) STORAGE.accessToken = await answer.text();
  draw();
}
draw();
</script>"""


class Lobby:
    def __init__(self, door="form", *, code="", provider=""):
        self.door, self.code, self.provider = door, code, provider
        self.sessions, self.pending, self.used_codes = {}, {}, []
        self.failures, self.passwords_sent = Counter(), Counter()
        self.warns = False

    def __call__(self, request):
        url, form = urlsplit(request.path), dict(parse_qsl(request.body))
        cookie = SimpleCookie(request.headers.get("Cookie", "")).get("session")
        key = cookie.value if cookie else ""
        if self.door.endswith("Storage"):
            return self.single_page(request, url.path)
        if self.door == "basic":
            return self.basic(request)
        if url.path == "/name":
            return 200, self.form(f"<input type=hidden name=user value='{form['user']}'>{SECRET}")
        if url.path == "/in":
            return self.sign_in(form)
        if url.path == "/code":
            return self.check_code(key, "".join(form.values()))
        if url.path == "/back":
            return self.admit(form["SAMLResponse"], self.sessions)
        if url.path == "/out":
            self.sessions.pop(key, None)
            return 303, "", {"Location": "/"}
        if key in self.sessions:
            user = self.sessions[key]
            way_out = MENUS.get(self.door, "<a href=/out>Sign out</a>").replace("USER", user)
            return 200, HOME.format(user=user, way_out=way_out).replace("Notices", url.path[1:].title() or "Notices")
        return (200, self.code_form()) if key in self.pending else self.turn_away(url.path)

    def turn_away(self, path):
        match self.door:
            case "provider":
                return 302, "", {"Location": self.provider}
            case "wall":
                return 403, "<h1>One moment</h1><p>Verify you are human.</p><div class=cf-turnstile></div>"
            case "captcha":
                return 200, self.form(f"{NAME}{SECRET}<div class=g-recaptcha data-sitekey=k></div>")
            case "steps":
                return 200, self.form(NAME, action="/name", button="Next")
            case "dialog":
                return 200, DIALOG.format(self.form(NAME + SECRET))
            case "further":
                return 401, self.form(FURTHER.format(NAME + SECRET))
            case "forbidden" if path != "/account":
                return 403, "<h1>Members only</h1><a href=/account>Sign in</a>"
        return 200, self.form(NAME + SECRET)

    def form(self, fields, error="", action="/in", button="Sign in"):
        return FORM.format(fields=fields, error=error, action=action, button=button)

    def code_form(self, error=""):
        fields = BOXES if self.code == "boxes" else "<label>Authentication code <input name=code></label>"
        return self.form(fields, error, "/code", "Verify").replace("Sign in", "One more step")

    def is_right(self, user, password):
        self.passwords_sent[user] += 1
        self.failures[user] += password != PASSWORD
        return password == PASSWORD

    def sign_in(self, form):
        user, right = form["user"], self.is_right(form["user"], form["password"])
        if self.failures[user] >= 3:
            return 200, self.form(NAME + SECRET, "Your account has been locked after too many invalid passwords.")
        if self.door == "further":
            right &= (form.get("company"), form["region"], form.get("terms")) == ("Acme", "South", "on")
        if not right:
            left = f" {3 - self.failures[user]} attempts left before your account is locked." * self.warns
            return 200, self.form(NAME + SECRET, f"Wrong email or password.{left}")
        return self.admit(user, self.pending if self.code else self.sessions)

    def check_code(self, key, code):
        seen = (self.pending[key], code) in self.used_codes
        self.used_codes.append((self.pending[key], code))
        if seen or not pyotp.parse_uri(TOTP).verify(code, valid_window=3):
            return 200, self.code_form("Invalid code.")
        return self.admit(self.pending.pop(key), self.sessions)

    def admit(self, user, among):
        among[key := secrets.token_hex(12)] = user
        return 303, "", {"Location": "/", "Set-Cookie": f"session={key}; HttpOnly"}

    def basic(self, request):
        given = base64.b64decode(request.headers.get("Authorization", "")[6:]).decode().split(":", 1)
        if len(given) == 2 and (given[1] == PASSWORD or self.is_right(*given)):
            return 200, f"<title>Lobby</title><h1>Notices</h1><p>Hello, {given[0]}</p>"
        return 401, "Unauthorized", {"WWW-Authenticate": 'Basic realm="lobby", charset="UTF-8"'}

    def single_page(self, request, path):
        if path == "/api/in":
            if not self.is_right(**(given := json.loads(request.body))):
                return 401, ""
            self.sessions[token := secrets.token_hex(12)] = given["user"]
            return 200, token
        if path == "/api/me":
            return 200 if request.headers["Authorization"][7:] in self.sessions else 401, ""
        return 200, SINGLE_PAGE.replace("STORAGE", self.door)


class Provider:
    """A sign-on service. While a `person` is there, they pick their account after a moment."""

    def __init__(self):
        self.site, self.person = "", ""

    def __call__(self, request):
        pick = "<script>setTimeout(() => document.forms[0].submit(), 700)</script>" if self.person else ""
        answer = f"<input type=hidden name=SAMLResponse value={self.person}>"
        return 200, f"<h1>Pick an account</h1><form method=post action={self.site}/back>{answer}</form>{pick}"
