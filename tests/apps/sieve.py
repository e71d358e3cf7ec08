"""The demo's board behind a gate, and as careless with its secrets as real applications are."""

import base64
import json
import re
from secrets import token_hex

from markupsafe import escape

from surveyor.interfaces.demo.web import Site

PLANTED = {
    "gate": "Portcullis7 &é:x",
    "header": "Bypass4Header-0123456789",
    "cookie": "Cookie5Planted",
    "renewed cookie": "Renewed8Cookie",
    "token": "Bearer6Planted",
    "renewed token": "Renewed3Token",
}
"""The first two are configured. The others are how the values begin that only the application knows."""
ENVIRONMENT = {"TEST_GATE": PLANTED["gate"], "TEST_BYPASS": PLANTED["header"]}
TARGET = {
    "basic_auth": {"username": "staging", "password_env": "TEST_GATE"},
    "headers": {"X-Bypass": {"env": "TEST_BYPASS"}},
}
_GATE = "Basic " + base64.b64encode(f"staging:{PLANTED['gate']}".encode()).decode()
_FOOTER = """
<footer data-debug="{debug}" data-renewed="{renewed}">
  <a href="/account">Account</a> <a href="/help?sid={cookie}">Help</a> <a href="/news/{token}">News</a>
  <a href="/health">Health</a>
</footer>
<script>
  localStorage.setItem("access_token", "{token}");
  console.log("signed in with", localStorage.access_token);
  fetch("/renew?t={token}", {{ headers: {{ Authorization: "Bearer {token}" }} }})
    .then((answer) => answer.json()).then((given) => sessionStorage.setItem("jwt", given.next));
</script>
"""
_ACCOUNT = """<title>Account</title><h1>Account {token}</h1><p>Your key is <code>{token}</code>
<p><button>Copy {token}</button><script>throw new Error("cannot refresh {token}")</script>"""


class Sieve(Site):
    def do_GET(self):
        given = self.headers.get("Authorization", "")
        if self.headers.get("X-Bypass") != PLANTED["header"] or not (given == _GATE or PLANTED["token"] in given):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="staging"')
            self.send_header("Content-Length", "0")
            return super().end_headers()
        self.renewed = PLANTED["renewed cookie"] + token_hex(4)
        return super().do_GET()

    do_POST = do_GET

    def end_headers(self):
        self.send_header("Set-Cookie", f"fresh={self.renewed}; Path=/; HttpOnly")
        super().end_headers()

    def login(self):
        answer = super().login()
        if self.new_cookie:
            session, self.new_cookie = self.sessions.pop(self.new_cookie), PLANTED["cookie"] + token_hex(4)
            session.password, session.token = self.form["password"], PLANTED["token"] + token_hex(4)
            self.sessions[self.new_cookie] = session
        return answer

    def route(self, path):
        match self.session and path:
            case ["renew"]:
                return 200, json.dumps({"next": PLANTED["renewed token"] + token_hex(4)})
            case ["account"]:
                return 200, _ACCOUNT.format(token=self.session.token)
            case ["help"]:
                return 200, "<title>Help</title><h1>Help</h1><p>Ask the owner."
            case ["health"]:
                return 500, f"<title>KeyError at /health</title><h1>{escape(self._debug())}</h1>"
        return super().route(path)

    def page(self, view, status=200, **values):
        status, text = super().page(view, status, **values)
        if not self.session:
            return status, text
        debug = base64.b64encode(self._debug().encode()).decode()
        footer = _FOOTER.format(debug=debug, renewed=self.renewed, cookie=self.cookie, token=self.session.token)
        return status, re.sub("</body>", lambda end: footer + end[0], text)

    def _debug(self):
        return json.dumps({"path": self.path, "password": self.session.password, **self.headers})
