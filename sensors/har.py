"""HTTP archives. Tools differ in what they leave out, so only an entry's time, method and address are required."""

import re
from datetime import datetime
from typing import Annotated, Any
from urllib.parse import urljoin, urlsplit

from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field, model_validator

from ..core.observations import Observation, Resource
from .notebook import Notebook, failure_of, resource_of

_MAX_BODY_READ = 100_000


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class _Pair(_Part):
    name: str = ""
    value: str = ""


class _Body(_Part):
    kind: str = Field(default="", alias="mimeType")
    text: str = ""
    params: list[_Pair] = []


class _Message(_Part):
    headers: list[_Pair] = []
    cookies: list[_Pair] = []

    def header(self, name: str) -> str:
        return next((header.value for header in self.headers if header.name.lower() == name), "")


def _check_address(url: str) -> str:
    urlsplit(url)
    return url


class _Request(_Message):
    method: str = Field(pattern=r"^[A-Za-z-]{1,20}$")
    url: Annotated[str, AfterValidator(_check_address)]
    body: _Body = Field(default=_Body(), alias="postData")


class _Response(_Message):
    status: int = 0
    body: _Body = Field(default=_Body(), alias="content")
    redirect: Annotated[str, AfterValidator(_check_address)] = Field(default="", alias="redirectURL")
    error: str | dict[str, Any] = Field(default="", validation_alias=AliasChoices("_failureText", "_error"))


class _Timings(_Part):
    send: float = 0
    wait: float = 0
    receive: float = 0


class Entry(_Part):
    started: datetime = Field(alias="startedDateTime")
    request: _Request
    response: _Response = _Response()
    time: float = 0
    timings: _Timings = _Timings()
    page: str = Field(default="", alias="pageref")
    kind: str = Field(default="", alias="_resourceType")
    clock_ms: float | None = Field(default=None, alias="_monotonicTime")


class _Page(_Part):
    id: str = ""
    title: str = ""


class Log(_Part):
    pages: list[_Page] = []
    entries: list[Entry]


def read_har(log: Log, notebook: Notebook) -> None:
    """An archive doesn't say which tab a request was from, so it is read as one tab's."""
    titles = {page.id: page.title for page in log.pages if "://" not in page.title}
    loads: dict[str, list[Observation]] = {}
    for entry in sorted(log.entries, key=lambda entry: entry.started.timestamp()):
        seen = note_entry(entry, notebook, entry.started.timestamp(), 0, first=entry.page not in loads)
        if seen and seen.resource == "document" and not seen.redirect:
            loads.setdefault(entry.page, []).append(seen)
    for page, (load, *others) in loads.items():
        load.text = "" if others else titles.get(page, "")  # One title for several loads may be that of any.
    notebook.gaps.append("A HAR holds requests alone: no clicks, typing, console messages or screenshots.")


def note_entry(entry: Entry, notebook: Notebook, at: float, tab: int, *, first: bool = False) -> Observation | None:
    """`first` says that no document has been loaded for the entry's page yet."""
    request, response = entry.request, entry.response
    _learn_secrets(entry, notebook)
    if not request.url.startswith(("http://", "https://")):
        return None
    resource, timings = _resource(entry, first), entry.timings
    # Time in the browser's own queue is not the application's, and a stream is meant to stay open.
    took = sum(max(part, 0) for part in (timings.send, timings.wait, timings.receive)) or max(entry.time, 0)
    location = (response.redirect or response.header("location")) if 300 <= response.status < 400 else ""
    error = response.error if isinstance(response.error, str) else str(response.error.get("message", ""))
    return notebook.add(
        Observation(
            type="network_request",
            at=at,
            tab=tab,
            signed_in=True if request.header("authorization") else None,
            url=request.url,
            page=request.header("referer") if resource == "document" else "",
            method=request.method.upper(),
            status=max(response.status, 0),
            resource=resource,
            took_ms=0 if "event-stream" in response.body.kind else round(min(took, 1e9)),
            redirect=urljoin(request.url, location) if location else "",
            failure=failure_of(error),
        )
    )


def _resource(entry: Entry, first: bool) -> Resource:
    request, kind = entry.request, entry.response.body.kind.lower()
    if named := request.header("sec-fetch-dest") or entry.kind:
        return resource_of(named)
    if request.header("x-requested-with") or "json" in kind:
        return "data"
    if re.search(r"script|css", kind) or urlsplit(request.url).path.endswith((".js", ".css")):
        return "code"
    # An error page is HTML whatever was asked for, so the answer's type decides only for a page's first request.
    if request.header("accept").startswith("text/html") or (first and "html" in kind):
        return "document" if first or not entry.page or request.method != "GET" else "media"
    return "media" if request.method == "GET" else "data"


def _learn_secrets(entry: Entry, notebook: Notebook) -> None:
    redactor = notebook.redactor
    for message in (entry.request, entry.response):
        for header in message.headers:
            redactor.header(header.name, header.value)
        for cookie in message.cookies:
            redactor.cookie(cookie.name, cookie.value)
    for field in entry.request.body.params:
        redactor.field(field.name, field.value)
    answer = entry.response.body.text if "json" in entry.response.body.kind else ""
    for text in (urlsplit(entry.request.url).query, entry.request.body.text, answer):
        if 0 < len(text) < _MAX_BODY_READ:
            redactor.body(text)
