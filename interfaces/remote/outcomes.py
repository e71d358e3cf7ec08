"""What the MCP tools share: whether one only reads, and what one that acts gives back."""

from typing import Annotated, Any

from mcp_types import ToolAnnotations
from pydantic import Field

from ...core.governance.requests import State
from ...core.record import Record

READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
ACTS = ToolAnnotations(read_only_hint=False, destructive_hint=False)

Wait = Annotated[int, Field(ge=0, le=3600, description="Seconds to wait for the end. `proceed` waits on.")]
WAIT_S = 45  # Many clients give a tool one minute.


class Outcome(Record):
    request: str
    state: State
    next: str
    """What to do now."""
    plan: list[str] = []
    progress: list[str] = []
    status: int | None = None
    """0 done and all is well; 1 something failed or is unverified; 2 bad input; 3 refused; 4 Surveyor's trouble."""
    result: dict[str, Any] | None = None
