"""The routes of the HTTP API. Each asks the pipeline or reads a record, and decides nothing."""

from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, Body, Depends, Query, Response
from fastapi.security import HTTPBearer
from pydantic import Field

from ...core.appmap import Screen
from ...core.config import load_config
from ...core.evidence import Exhibit, Locker
from ...core.explanation import Explanation
from ...core.governance.policy import Caller
from ...core.governance.requests import Request, Requests, State
from ...core.lessons import Lesson
from ...core.record import Record
from ...core.results import Determination, Run
from ...core.workspace import Workspace
from ...flows.governing import MAX_REASON, decide, submit
from .. import auditing, explaining, gating, receipts
from . import reading
from .desk import Desk, Progress
from .orders import Name, Order

MAX_WAIT_S = 30


class Fault(Record):
    code: str
    message: str
    details: dict[str, Any]


class Problem(Record):
    """The same document that the command line prints for an error."""

    ok: bool
    error: Fault
    next: str


class Reason(Record):
    reason: str = Field(default="", max_length=MAX_REASON)


def _caller(request: fastapi.Request) -> Caller:
    return request.scope["caller"]


Who = Annotated[Caller, Depends(_caller)]
Why = Annotated[Reason, Body(default_factory=Reason)]


def routes(workspace: Workspace, desk: Desk) -> APIRouter:
    api = APIRouter(
        prefix="/v1",
        dependencies=[Depends(HTTPBearer(auto_error=False))],  # For the document. The door has checked the token.
        responses={"4XX": {"model": Problem, "description": "Refused, with a code and with nothing done"}},
        generate_unique_id_function=lambda route: route.name,
    )
    requests = Requests(workspace)

    @api.get("/workspace")
    def read_workspace(caller: Who) -> reading.Overview:
        """The target, the caller's own rights, and what to do next."""
        return reading.overview(workspace, caller)

    @api.get("/requirements")
    def list_requirements(determination: Determination | None = None) -> list[reading.Standing]:
        return reading.standings(workspace, determination)

    @api.get("/requirements/{requirement:path}")
    def explain_requirement(requirement: Name) -> Explanation:
        return explaining.explanation(workspace, requirement)

    @api.get("/screens")
    def list_screens() -> list[Screen]:
        return reading.screens(workspace)

    @api.get("/runs")
    def list_runs() -> list[reading.PastRun]:
        return reading.past_runs(workspace)

    @api.get("/runs/{run}")
    def read_run(run: Name) -> Run:
        return workspace.named_run(run)

    @api.get("/runs/{run}/evidence")
    def list_evidence(run: Name) -> list[Exhibit]:
        return Locker(workspace, load_config(workspace.project).evidence).index(workspace.named_run(run))

    @api.get("/gate")
    def read_gate() -> dict[str, Any]:
        """As `surveyor gate --json`. It is worked out anew."""
        return gating.gate(workspace, None).document

    @api.get("/lessons")
    def list_lessons() -> list[Lesson]:
        return reading.lessons(workspace)

    @api.get("/files", response_class=Response, responses={200: {"content": {"application/octet-stream": {}}}})
    def read_file(path: Annotated[str, Query(max_length=1000)]) -> Response:
        """Evidence, a report, an audit or a file of the suite, by its path from the project's root."""
        return Response(reading.shared_bytes(workspace, path), media_type="application/octet-stream")

    @api.get("/receipts")
    def list_receipts() -> dict[str, Any]:
        """As `surveyor receipts --json`."""
        return receipts.listing(workspace).document

    @api.get("/audit")
    def list_audit() -> list[auditing.Audited]:
        """The latest actions."""
        return auditing.latest(workspace)

    @api.post("/requests", status_code=201)
    def plan(caller: Who, order: Annotated[Order, Body(discriminator="action")]) -> Request:
        """Plan an action, and do nothing. The request is `ready`, or `held` until somebody else approves it."""
        return submit(workspace, caller, order.intent)

    @api.get("/requests")
    def list_requests(state: State | None = None) -> list[Request]:
        return [one for one in requests.all() if state in (None, one.state)]

    @api.get("/requests/{request}")
    def read_request(request: Name) -> Request:
        return requests.load(request)

    @api.post("/requests/{request}/approve")
    def approve(caller: Who, request: Name, why: Why) -> Request:
        return decide(workspace, caller, request, approve=True, reason=why.reason)

    @api.post("/requests/{request}/reject")
    def reject(caller: Who, request: Name, why: Why) -> Request:
        return decide(workspace, caller, request, approve=False, reason=why.reason)

    @api.post("/requests/{request}/execute", status_code=202)
    def execute(caller: Who, request: Name) -> Request:
        """Start your own request, once. It is planned again first, and refused if the plan is not the same."""
        return desk.start(caller, request)

    @api.get("/requests/{request}/progress")
    def follow(
        request: Name,
        after: Annotated[int, Query(ge=0, le=10**9)] = 0,
        wait: Annotated[int, Query(ge=0, le=MAX_WAIT_S, description="Seconds to wait for news.")] = 0,
    ) -> Progress:
        return desk.follow(request, after, wait)

    return api
