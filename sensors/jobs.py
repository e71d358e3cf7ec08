"""The pull request that a job of GitHub Actions runs for."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import InputError


@dataclass(frozen=True)
class PullRequest:
    number: int
    base: str
    """The commit that it would be merged into."""
    head: str
    is_from_fork: bool


def pull_request_of_job() -> PullRequest | None:
    """None outside a job, and in one that something else has started."""
    if not os.environ.get("GITHUB_EVENT_NAME", "").startswith("pull_request"):
        return None
    try:
        event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())["pull_request"]
        head, base = event["head"], event["base"]
        if not all(re.fullmatch("[0-9a-f]{40,64}", one["sha"]) for one in (head, base)):
            raise ValueError
        home = (head.get("repo") or {}).get("full_name")  # A fork that has been deleted has none.
        return PullRequest(int(event["number"]), base["sha"], head["sha"], home != base["repo"]["full_name"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        message = "The job is for a pull request, and the file at GITHUB_EVENT_PATH does not describe one."
        raise InputError("event_invalid", message, then="surveyor continuous check --help") from None
