"""A client for GitHub's REST API and those like it, which keeps to its rules on rate limits and paging."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import httpx

from ..core.errors import RefusedError, SurveyorError

MAX_WAIT_S = 600
"""For one request, in all."""
MAX_PAGES = 100
_TRIES = 5
_UNSAID_WAIT_S = 60


class Rest:
    def __init__(self, url: str, token: str) -> None:
        self._url = httpx.URL(f"{url}/")
        self._token = token

    def ask(self, method: str, path: str, body: object = None, *, may_give: tuple[int, ...] = ()) -> Any:
        """The answer's JSON, or None for a status that is named in `may_give`."""
        response = self._send(method, self._url.join(path), body)
        return None if response.status_code in may_give else self._read(response)

    def pages(self, path: str, **query: str) -> Iterator[Any]:
        url = self._url.join(path).copy_merge_params(query | {"per_page": "100", "limit": "50"})
        for _ in range(MAX_PAGES):
            response = self._send("GET", url, None)
            yield from self._read(response) or ()
            if "next" not in response.links:
                return
            url = url.join(response.links["next"]["url"])
        raise SurveyorError("forge_failed", f"The list at {path} has more than {MAX_PAGES} pages.")

    def _send(self, method: str, url: httpx.URL, body: object) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self._token}", "User-Agent": "surveyor"}
        headers |= {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        waited, attempt = 0.0, 0
        while True:
            if (url.scheme, url.netloc) != (self._url.scheme, self._url.netloc):
                message = f"The forge leads on to {url.scheme}://{url.host}, which does not get its token."
                raise SurveyorError("forge_failed", message)
            try:
                response = httpx.request(method, url, json=body, headers=headers, timeout=30)
            except httpx.HTTPError as error:
                message = f"No answer came from the forge at {self._url} ({type(error).__name__})."
                raise SurveyorError("forge_unreachable", message) from None
            attempt += 1
            if response.is_redirect and "location" in response.headers and attempt < _TRIES:
                url = url.join(response.headers["location"])  # The repository has been renamed.
            elif (wait := _wait_of(response, attempt)) is not None:
                if (waited := waited + wait) > MAX_WAIT_S or attempt >= _TRIES:
                    message = (
                        f"The forge's rate limit is used up, and it asks for a wait of {wait:.0f} s. Try again then."
                    )
                    raise SurveyorError("rate_limited", message, seconds=round(wait))
                time.sleep(wait)
            elif response.is_server_error and method == "GET" and attempt < 3:  # A write may have been taken.
                time.sleep(attempt)
            else:
                return response

    def _read(self, response: httpx.Response) -> Any:
        request, said = response.request, "its answer is not JSON"
        with suppress(ValueError, AttributeError):
            content = response.json() if response.content else {}
            if response.is_success:
                return content
            said = str(content.get("message", "it gave no reason")).replace(self._token, "[secret]")[:200]
        message = (
            f"The forge answered {response.status_code} to {request.method} {request.url.path}: {said.rstrip('.')}."
        )
        if response.status_code in (401, 403, 404):
            raise RefusedError("forge_refused", f"{message} Check the repository, the token and its permissions.")
        raise SurveyorError("forge_failed", message)


def _wait_of(response: httpx.Response, attempt: int) -> float | None:
    """None unless a rate limit is why the request was refused."""
    headers = response.headers
    if response.status_code not in (403, 429):
        return None
    waits = [float(headers["retry-after"])] if headers.get("retry-after", "").isdecimal() else []
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
        waits.append(max(int(headers["x-ratelimit-reset"]) - time.time(), 0) + 1)
    if not waits and (response.status_code == 429 or "rate limit" in response.text.lower()):
        waits.append(_UNSAID_WAIT_S * 2 ** (attempt - 1))
    return max(waits, default=None)
