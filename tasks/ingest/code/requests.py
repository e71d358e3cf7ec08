"""The addresses that a piece of code opens or calls."""

import re
from urllib.parse import urlsplit

from ....core.knowledge import Route
from ....sensors.redaction import Redactor
from .codebase import Codebase
from .outline import Call, Function, known, spelling


def request_of(codebase: Codebase, call: Call) -> Route | None:
    """Any call that has the shape of a request. Queries and whatever looks like a token are left out."""
    given, method = call.argument(0, "url"), call.name.upper()
    if call.name in ("request", "open") and isinstance(given, str) and given.lower() in known("methods"):
        given, method = call.argument(1), given.upper()
    elif call.name in ("goto", "visit", "fetch", "$fetch", "request"):
        options = codebase.options(call)
        given = options.get("url", given)
        is_hidden = call.name.endswith("fetch") and call.args[1:] and not options
        method = "*" if is_hidden else (codebase.text(options.get("method", "GET")) or "*").upper()
    elif call.name not in known("methods") or spelling(call.on) == "cy":
        return None
    if not (found := re.fullmatch(r"(https?://[^/?#\s]+|\{\})?(/[^?\s]*)(\?.*)?", codebase.text(given) or "")):
        return None
    try:
        address = urlsplit(Redactor().url(f"{found[1] if found[1] not in (None, '{}') else 'http://'}{found[2]}"))
    except ValueError:
        return None
    path = re.sub(r"(?<=[^/]){}$", "", address.path) + f"#{address.fragment}" * address.fragment.startswith("/")
    floating = found[1] == "{}"
    return Route(method=method, path=path, origin="code", source=call.source, host=address.netloc, floating=floating)


def calls_to_server(codebase: Codebase) -> list[Route]:
    """What scripts ask of their own server. A client that was made with a base address may put that before the path."""
    found = []
    for call in codebase.calls("fetch", "$fetch", *known("methods")):
        if call.scope.unit.language != "javascript" or any(isinstance(one, Function) for one in call.args):
            continue
        made = codebase.resolve(call.on)
        is_client = re.search(known("clients"), spelling(call.on)) or re.match(known("clients"), codebase.package(made))
        is_router = isinstance(made, Call) and made.name in known("applications") + known("routers")
        if (call.name.endswith("fetch") or (is_client and not is_router)) and (route := request_of(codebase, call)):
            route.floating |= not (call.name.endswith("fetch") or route.host)
            route.serves = "data"
            found.append(route)
    return found
